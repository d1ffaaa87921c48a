// Guards against accidental taps.
import type { Session } from "./session";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 20;

export function watchTaps(root: HTMLElement, session: Session, signal: AbortSignal): void {
  let last = { x: 0, y: 0, time: -Infinity, name: "" };
  let [byTouch, shown] = [false, ""];
  const options = { signal, capture: true };
  function onPress(event: PointerEvent): void {
    byTouch = event.pointerType === "touch";
  }
  function onClick(event: MouseEvent): void {
    if (!event.detail) return;
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const button = (event.target as Element).closest("button");
    const name = button?.getAttribute("aria-label") ?? button?.textContent ?? "";
    const near = time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX;
    // The second half of a double tap must not press what has appeared under the first.
    const slipped = near && (byTouch || event.detail > 1) && name !== last.name && !!button;
    // A finger can't point, so its first tap shows a suggested move, and the second makes it.
    const move = (byTouch && button?.dataset.move) || "";
    if (slipped || (move && move !== shown)) {
      event.preventDefault();
      event.stopPropagation();
    }
    if (move) session.change({ previewed: move });
    shown = move;
    if (!slipped) last = { x, y, time, name };
  }
  root.addEventListener("pointerdown", onPress, options);
  root.addEventListener("click", onClick, options);
}
