// Measures the board, switches the full screen on and off, and scrolls the board into view.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Size } from "./camera";
import type { Session } from "./session";

type Ref = { current: HTMLElement | null };

/** The height of a browser's toolbars. */
const BROWSER_BARS_PX = 130;
const SETTLE_MS = 150;

export const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion)").matches;

export function useSize(element: Ref): Size {
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry?.contentRect.width && setSize(entry.contentRect));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** In a frame that grows with its content, as Colab's does, 100vh is the board's own height. */
export const screenHeight = (): string | undefined =>
  window.self === window.top ? undefined : `${screen.availHeight - BROWSER_BARS_PX}px`;

/** An iPhone has no Fullscreen API. A popover, too, lies above the page and outside of whatever clips the board. */
export async function toggleFullScreen(session: Session): Promise<void> {
  const { root } = session;
  if (!root?.parentElement) return;
  const full = !session.full;
  root.parentElement.style.height = full ? `${root.offsetHeight}px` : "";
  session.change({ full });
  if (!full) {
    root.removeAttribute("popover");
    if (root.matches(":fullscreen")) await document.exitFullscreen();
    return;
  }
  try {
    await root.requestFullscreen();
  } catch {
    root.popover = "manual";
    root.showPopover?.();
  }
  if (!root.matches(":focus-within")) root.focus({ preventScroll: true });
}

export function watchScreen(root: HTMLElement, session: Session, signal: AbortSignal): void {
  const left = () => session.full && !root.matches(":fullscreen") && toggleFullScreen(session);
  root.addEventListener("fullscreenchange", left, { signal });
  // A board whose top is on the screen has just been run, and is scrolled into full view. Others come from "Run All".
  setTimeout(() => {
    if (session.compact) return;
    const { top, height } = root.getBoundingClientRect();
    if (top > 0 && top < innerHeight && height && !signal.aborted && !screenHeight())
      (height < innerHeight ? root : root.querySelector(".vs-table"))?.scrollIntoView({ block: "nearest" });
  }, SETTLE_MS);
}

/** Scrolls to a new message, if the person is at this board. */
export function useSeen(element: Ref, message: string): void {
  useLayoutEffect(() => {
    if (message && element.current?.closest(".vs-root:focus-within"))
      element.current.scrollIntoView({ block: "nearest" });
  }, [element, message]);
}
