// The button under a failed check. _coursework/exercises/step_through.py is its other half.
import type { AnyModel } from "@anywidget/types";
import { isInJupyter, isSavedCopy } from "./grid/jupyter_model";

function render({ model, el }: { model: AnyModel; el: HTMLElement }): void {
  if (isSavedCopy(model) && !isInJupyter(model)) return;
  const button = Object.assign(document.createElement("button"), { textContent: model.get("label") });
  const note = Object.assign(document.createElement("p"), { role: "alert" });
  button.className = "jupyter-widgets jupyter-button widget-button";
  button.addEventListener("click", () => {
    try {
      if (isSavedCopy(model)) note.textContent = model.get("_phrases");
      else model.send({});
    } catch {
      note.textContent = model.get("_phrases");
    }
  });
  el.append(button, note);
}

export default { render };
