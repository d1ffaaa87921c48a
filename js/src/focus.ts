// Follows the focus, and catches it when its element vanishes: on the page's body, keys would go to the notebook.
import type { Session } from "./session";

export function watchFocus(root: HTMLElement, session: Session): () => void {
  let current: HTMLElement | null = null;
  let beforeDialog: HTMLElement | null = null;

  const listening = new AbortController();
  const listen = (type: string, listener: (target: HTMLElement) => void) =>
    root.addEventListener(type, (event) => listener(event.target as HTMLElement), { signal: listening.signal });
  listen("focusin", (target) => {
    current = target;
    if (!target.closest(".vs-dialog")) beforeDialog = target;
    const id = target.dataset.hex;
    if (!id) return;
    session.walking ||= target.matches(":focus-visible") && !root.matches(":active");
    session.change(session.walking ? { focused: id, pointed: id, touch: false } : { focused: id });
  });
  listen("focusout", (target) =>
    setTimeout(() => {
      if (current === target && target.isConnected && !target.matches(":focus")) current = null;
    }),
  );

  const observer = new MutationObserver(() => {
    if (!current || current.isConnected) return;
    const pasture = session.walking ? root.querySelector<HTMLElement>("[data-hex][tabindex='0']") : null;
    const heir = beforeDialog?.isConnected ? beforeDialog : (pasture ?? root);
    if (document.activeElement === document.body) heir.focus({ preventScroll: true });
    else current = null;
  });
  observer.observe(root, { childList: true, subtree: true });
  return () => {
    listening.abort();
    observer.disconnect();
  };
}
