// Pinching, dragging and the wheel, which move the camera.
import type { Point } from "./camera";
import { fullKind } from "./screen";
import type { Viewpoint } from "./viewpoint";

const DRAG_PX = 9;

export function pointIn(frame: Element, event: MouseEvent): Point {
  const { left, top } = frame.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

const distance = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y);

/** In a notebook, one finger and the bare wheel scroll the page for as long as the whole field is in sight. */
export function watchGestures(frame: HTMLElement, viewpoint: Viewpoint, signal: AbortSignal): void {
  const { camera } = viewpoint;
  const held = new Map<number, Point>();
  let dragged = false;
  const listen = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => unknown,
  ) => frame.addEventListener(type, listener, { signal, capture: true, passive: false });
  const follow = (move: () => void) => {
    camera.direct = true;
    move();
    viewpoint.redraw();
  };

  listen("pointerdown", (event) => {
    if (event.isPrimary) held.clear();
    dragged = held.size > 0;
    if (event.button === 0) held.set(event.pointerId, pointIn(frame, event));
  });
  listen("pointermove", (event) => {
    const before = held.get(event.pointerId);
    if (!before || !event.buttons) return;
    const now = pointIn(frame, event);
    const other = [...held.values()].find((point) => point !== before);
    dragged ||= camera.zoomed && !camera.isHeld && distance(before, now) > DRAG_PX;
    if (!dragged) return;
    held.set(event.pointerId, now);
    follow(() => {
      if (other) camera.zoom(distance(now, other) / (distance(before, other) || 1), other);
      // With the zoom above, this keeps the same point of the field midway between the two fingers.
      if (other) camera.pan(...aside(before, now, other));
      else camera.pan(now.x - before.x, now.y - before.y);
    });
  });
  for (const type of ["pointerup", "pointercancel"] as const) listen(type, (event) => held.delete(event.pointerId));
  listen("click", (event) => dragged && event.detail && event.stopPropagation());
  // Safari would take two fingers for scrolling, whatever touch-action says, and Chrome a quick drag for a fling
  // that swallows the next tap.
  listen("touchmove", (event) => (dragged || event.touches.length > 1) && event.cancelable && event.preventDefault());
  listen("wheel", (event) => {
    if (fullKind(viewpoint) !== "screen" && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixels = Math.max(-40, Math.min(event.deltaY * (event.deltaMode ? 16 : 1), 40));
    follow(() => camera.zoom(Math.exp(-pixels / 160), pointIn(frame, event)));
  });
}

/** Half of the finger's movement that a zoom around `fixed` doesn't account for. */
function aside(before: Point, now: Point, fixed: Point): [number, number] {
  const factor = distance(now, fixed) / (distance(before, fixed) || 1);
  return [(now.x - fixed.x - factor * (before.x - fixed.x)) / 2, (now.y - fixed.y - factor * (before.y - fixed.y)) / 2];
}
