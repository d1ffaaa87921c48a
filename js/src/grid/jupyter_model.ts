// Two workarounds that need the ipywidgets model behind anywidget's proxy.
import type { AnyModel } from "@anywidget/types";

interface JupyterModel {
  _handle_comm_msg?: (message: unknown) => Promise<void>;
  comm?: { on_msg: (handler: (message: unknown) => void) => void };
}

/** Writing the value that is there changes nothing, and returns the model behind anywidget's proxy. */
function behind(model: AnyModel): JupyterModel | undefined {
  if (!model.widget_manager) return;
  const inner = model.set("_phrases", model.get("_phrases")) as unknown as JupyterModel | undefined;
  return inner?._handle_comm_msg ? inner : undefined;
}

/** A widget that comes from a saved page or from a notebook's saved state has no kernel. Sending fails silently. */
export function isSavedCopy(model: AnyModel): boolean {
  const inner = behind(model);
  return inner ? !inner.comm : !!model.get("_still");
}

/**
 * anywidget 0.11 gives a module two seconds to load. On a busy page it then still draws the widget, but drops every
 * message for it, for good. This hands such a model's messages straight to the ipywidgets class beneath.
 */
export function surviveSlowStart(model: AnyModel, onRescue: () => void): void {
  const inner = behind(model);
  inner?._handle_comm_msg?.({ content: { data: {} } })?.catch?.(() => {
    const beneath: JupyterModel = Object.getPrototypeOf(Object.getPrototypeOf(inner));
    inner.comm?.on_msg((message) => beneath._handle_comm_msg?.call(inner, message));
    onRescue();
  });
}

/** Whether the page could start a kernel, as JupyterLab can and a published notebook can't. */
export const isInJupyter = (model: AnyModel): boolean => !!model.widget_manager && "kernel" in model.widget_manager;
