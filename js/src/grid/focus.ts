// Tracks the focus. If the focused element is removed, another takes over, or keys would go to the notebook.
import type { Viewpoint } from "./viewpoint";

export function watchFocus(root: HTMLElement, viewpoint: Viewpoint, signal: AbortSignal): void {
  let current: HTMLElement | null = null;
  let beforeDialog: HTMLElement | null = null;

  const listen = (type: string, listener: (target: HTMLElement) => void) =>
    root.addEventListener(type, (event) => listener(event.target as HTMLElement), { signal });
  listen("focusin", (target) => {
    current = target;
    if (!target.closest(".vs-dialog")) beforeDialog = target;
    const cell = viewpoint.cell(target.dataset.hex);
    if (!cell) return;
    viewpoint.walking ||= target.matches(":focus-visible") && !root.matches(":active");
    if (viewpoint.walking) viewpoint.camera.reveal(cell);
    viewpoint.change(viewpoint.walking ? { focused: cell.id, pointed: cell.id, touch: false } : { focused: cell.id });
  });
  listen("focusout", (target) =>
    setTimeout(() => {
      if (current === target && target.isConnected && !target.matches(":focus")) current = null;
      if (viewpoint.walking && viewpoint.pointed === target.dataset.hex && !target.matches(":focus,:hover"))
        viewpoint.change({ pointed: null });
    }),
  );

  const observer = new MutationObserver(() => {
    if (!current || current.isConnected) return;
    const pasture = viewpoint.walking ? root.querySelector<HTMLElement>("[data-hex][tabindex='0']") : null;
    const next = root.querySelector("dialog") ?? (beforeDialog?.isConnected ? beforeDialog : (pasture ?? root));
    if (document.activeElement === document.body) next.focus({ preventScroll: true });
    else current = null;
  });
  observer.observe(root, { childList: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Leads the Tab key from the last control in `box` to the first, and back. Says whether it had to. */
export function wrapTab(box: Element, from: Element, backwards: boolean): boolean {
  const stops = [...box.querySelectorAll<HTMLElement>("button,input,select,textarea,summary,[tabindex]")].filter(
    (stop) => stop.tabIndex >= 0 && stop.getClientRects().length && !stop.matches("details:not([open]) > div *"),
  );
  const [first, last] = backwards ? [stops.at(-1), stops[0]] : [stops[0], stops.at(-1)];
  if (from !== last && from !== box) return false;
  first?.focus();
  return true;
}
