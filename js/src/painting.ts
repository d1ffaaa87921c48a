// Dragging over cells, where the view's choices allow it. They are outlined on the way, and sent when the drag ends.
import type { Session } from "./session";

const STEP_PX = 8;
const MOST_CELLS = 100;

export function watchPainting(root: HTMLElement, session: Session, signal: AbortSignal): void {
  let cells: string[] = [];
  let last = { x: 0, y: 0 };
  let hasPainted = false;
  const options = { signal, capture: true };
  const cellAt = (x: number, y: number) =>
    (root.getRootNode() as Document).elementFromPoint(x, y)?.closest<SVGElement>("[data-hex]")?.dataset.hex;

  function begin(event: PointerEvent): void {
    const { choices } = session.view;
    last = { x: event.clientX, y: event.clientY };
    // On an enlarged field, a drag moves the camera.
    const paints = choices.kind === "click" && choices.paints && !session.pen && !session.camera.zoomed;
    const first = paints && event.isPrimary && event.button === 0 && cellAt(last.x, last.y);
    [cells, hasPainted] = [first ? [first] : [], false];
  }

  function extend({ clientX: x, clientY: y, buttons }: PointerEvent): void {
    if (!buttons) cells = [];
    if (!cells.length) return;
    // A quick drag reports few points, so the way between them is looked at too.
    const steps = Math.floor(Math.hypot(x - last.x, y - last.y) / STEP_PX);
    for (let step = 1; step <= steps; step++) {
      const cell = cellAt(last.x + ((x - last.x) * step) / steps, last.y + ((y - last.y) * step) / steps);
      if (cell && !cells.includes(cell) && cells.length < MOST_CELLS) cells.push(cell);
    }
    if (steps) last = { x, y };
    if (cells.length > 1) session.change({ previewed: cells.join("+") });
  }

  function finish(event: PointerEvent): void {
    hasPainted = cells.length > 1;
    if (hasPainted) session.change({ previewed: null });
    if (hasPainted && event.type === "pointerup") session.ask({ type: "paint", cells });
    cells = [];
  }

  root.addEventListener("pointerdown", begin, options);
  root.addEventListener("pointermove", extend, options);
  for (const type of ["pointerup", "pointercancel"] as const) root.addEventListener(type, finish, options);
  root.addEventListener("click", (event) => hasPainted && event.detail && event.stopPropagation(), options);
}
