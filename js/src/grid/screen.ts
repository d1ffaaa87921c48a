// Measures the board, switches the full screen on and off, and scrolls the board into view.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Size } from "./camera";
import type { Viewpoint } from "./viewpoint";

type Ref = { current: HTMLElement | null };

/** The height of a browser's toolbars. */
const BROWSER_BARS_PX = 130;
const SETTLE_MS = 150;
const EVERY_PERCENT = Array.from({ length: 101 }, (_, percent) => percent / 100);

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

/** A frame's height says nothing about the screen: Colab's grows with its content, and VS Code's is 15,000 px tall. */
export const isFramed = (): boolean => window.self !== window.top;

export const screenHeight = (): string | undefined =>
  isFramed() ? `${screen.availHeight - BROWSER_BARS_PX}px` : undefined;

/** "frame" is for a frame that may not fill the screen. There the board grows where it stands. */
export function fullKind(viewpoint: Viewpoint): "screen" | "frame" | undefined {
  if (viewpoint.fillsScreen) return viewpoint.alone || !isFramed() || document.fullscreenEnabled ? "screen" : "frame";
}

/** An iPhone has no Fullscreen API. A popover, too, lies above the page and outside of whatever clips the board. */
export async function toggleFullScreen(viewpoint: Viewpoint): Promise<void> {
  const { root } = viewpoint;
  if (!root?.parentElement) return;
  const full = !viewpoint.full;
  if (isFramed() && !document.fullscreenEnabled) {
    viewpoint.change({ full });
    return;
  }
  root.parentElement.style.height = full ? `${root.offsetHeight}px` : "";
  viewpoint.change({ full });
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

export function watchScreen(root: HTMLElement, viewpoint: Viewpoint, signal: AbortSignal): void {
  const left = () => viewpoint.full && !root.matches(":fullscreen") && toggleFullScreen(viewpoint);
  root.addEventListener("fullscreenchange", left, { signal });
  // VS Code would scroll the notebook behind the full screen.
  const keepWheel = (event: Event) => fullKind(viewpoint) === "screen" && event.stopPropagation();
  root.addEventListener("wheel", keepWheel, { signal, passive: true });
}

/** How many pixels at the board's top are scrolled out of sight in a frame. VS Code lets no output scroll them back. */
export function useHiddenTop(root: HTMLElement | null): number {
  const [hidden, setHidden] = useState(0);
  useLayoutEffect(() => {
    if (!root || !isFramed()) return;
    const observer = new IntersectionObserver(
      (entries) => {
        const last = entries.at(-1);
        if (last?.isIntersecting) setHidden(last.intersectionRect.top - last.boundingClientRect.top);
      },
      { threshold: EVERY_PERCENT },
    );
    observer.observe(root);
    return () => observer.disconnect();
  }, [root]);
  return hidden;
}

/** A board whose top is on the screen has just been run, and is scrolled into full view. Others come from "Run All". */
export function revealNewBoard(root: HTMLElement, signal: AbortSignal): void {
  setTimeout(() => {
    const { top, height } = root.getBoundingClientRect();
    if (top > 0 && top < innerHeight && height && !signal.aborted && !isFramed())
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
