// Drags over cells, which paint, and drags of markers.
import type { CellData } from "../types";
import type { Point } from "./camera";
import { pointIn } from "./gestures";
import type { Viewpoint } from "./viewpoint";

/** In the scene's units. Two points this close lie in one cell or in two neighbours. */
const STEP = 4;
const CELL_WIDTH = 86.6025;
const ROW_HEIGHT = 75;

/** The id of the cell in which a point of the scene lies. */
function cellAt({ x, y }: Point, flat: boolean): string {
  const row = (flat ? x : y) / ROW_HEIGHT;
  const along = (flat ? y : x) / CELL_WIDTH - row / 2;
  const exact = flat ? [row, along, -row - along] : [along, row, -row - along];
  const rounded = exact.map(Math.round) as [number, number, number];
  const moved = exact.map((value, axis) => Math.abs(value - (rounded[axis] as number)));
  const worst = moved.indexOf(Math.max(...moved)) as 0 | 1 | 2;
  rounded[worst] -= rounded[0] + rounded[1] + rounded[2];
  return `${rounded[0]},${rounded[1]}`;
}

/** A quick drag reports few points, so the way between them is looked at too. */
function extendStroke(viewpoint: Viewpoint, from: Point, to: Point): void {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STEP) || 1;
  const { stroke, scene } = viewpoint;
  const before = stroke.length;
  for (let step = 0; step <= steps; step++) {
    const point = { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps };
    const id = cellAt(point, scene.flat);
    if (id !== stroke.at(-1) && viewpoint.cell(id)) stroke.push(id);
  }
  if (stroke.length > before) viewpoint.paint(stroke.slice(before));
}

function endStroke(viewpoint: Viewpoint, isCancelled: boolean): void {
  if (viewpoint.stroke.length) viewpoint.endStroke(isCancelled);
  viewpoint.stroke = [];
}

const markerOn = (viewpoint: Viewpoint, id: string): number =>
  viewpoint.movesMarkers ? viewpoint.scene.markers.map(({ cell }) => cell).lastIndexOf(id) : -1;

/** The marker stays where it was put down until Python has moved it there, or has refused to. */
async function putDown(viewpoint: Viewpoint, index: number, cell: CellData): Promise<void> {
  const carried = { x: cell.x, y: cell.y, index, isHeld: false };
  viewpoint.change({ carried });
  await viewpoint.moveMarker(viewpoint.scene.markers[index]?.key ?? "", cell.id);
  if (viewpoint.carried === carried) viewpoint.change({ carried: null });
}

/** Says whether there was anything to drag. */
export function dragByKey(viewpoint: Viewpoint, from: CellData, to: CellData): boolean {
  const { carried, stroke } = viewpoint;
  const index = carried?.x === from.x && carried.y === from.y ? carried.index : markerOn(viewpoint, from.id);
  if (index >= 0 && !stroke.length) putDown(viewpoint, index, to);
  else if (viewpoint.paints) extendStroke(viewpoint, from, to);
  else return false;
  return true;
}

export function watchDrags(frame: HTMLElement, viewpoint: Viewpoint, signal: AbortSignal): void {
  let drag: { pointer: number; last: Point; cell: CellData; marker: number } | null = null;
  let hasLeftItsCell = false;
  const options = { signal, capture: true, passive: false };

  function inScene(event: PointerEvent): Point {
    const { x, y } = pointIn(frame, event);
    const { shot } = viewpoint.camera;
    return { x: (x - shot.x) / shot.scale, y: (y - shot.y) / shot.scale };
  }

  function begin(event: PointerEvent): void {
    if (drag) finish(event); // A second finger pinches.
    hasLeftItsCell = false;
    const last = inScene(event);
    const cell = viewpoint.cell(cellAt(last, viewpoint.scene.flat));
    if (!cell || !event.isPrimary || event.button !== 0 || !(event.target as Element).closest("svg")) return;
    const marker = markerOn(viewpoint, cell.id);
    if (marker < 0 && !viewpoint.paints) return;
    drag = { pointer: event.pointerId, last, cell, marker };
    viewpoint.camera.isHeld = true;
    endStroke(viewpoint, false);
    if (marker < 0) extendStroke(viewpoint, last, last);
  }

  function extend(event: PointerEvent): void {
    if (drag?.pointer !== event.pointerId) return;
    const { marker } = drag;
    const events = event.getCoalescedEvents?.() ?? [];
    for (const point of (events.length ? events : [event]).map(inScene)) {
      if (marker < 0) extendStroke(viewpoint, drag.last, point);
      drag.last = point;
    }
    if (marker >= 0) viewpoint.change({ carried: { ...drag.last, index: marker, isHeld: true } });
    const cell = viewpoint.cell(cellAt(drag.last, viewpoint.scene.flat));
    hasLeftItsCell ||= viewpoint.stroke.length > 1;
    if (!cell || cell.id === drag.cell.id) return;
    drag.cell = cell;
    hasLeftItsCell = true;
    if (marker >= 0) viewpoint.moveMarker(viewpoint.scene.markers[marker]?.key ?? "", cell.id);
  }

  function finish(event: PointerEvent): void {
    if (!drag) return;
    if (drag.marker < 0) endStroke(viewpoint, event.type !== "pointerup");
    else if (hasLeftItsCell) putDown(viewpoint, drag.marker, drag.cell);
    else viewpoint.change({ carried: null });
    drag = null;
    viewpoint.camera.isHeld = false;
  }

  frame.addEventListener("pointerdown", begin, options);
  addEventListener("pointermove", extend, options);
  for (const type of ["pointerup", "pointercancel"] as const) addEventListener(type, finish, options);
  // A finger that drags must not scroll the page.
  frame.addEventListener("touchmove", (event) => drag && event.cancelable && event.preventDefault(), options);
  frame.addEventListener("click", (event) => hasLeftItsCell && event.detail && event.stopPropagation(), options);
  frame.addEventListener("keyup", (event) => event.key === "Shift" && !drag && endStroke(viewpoint, false), options);
}
