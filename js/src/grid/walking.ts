// The keys that every grid has: walking, dragging, zooming and the full screen.
import type { CellData } from "../types";
import { dragByKey } from "./drags";
import { toggleFullScreen } from "./screen";
import type { Viewpoint } from "./viewpoint";

export const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOM_STEP = 1.3;
const PAN_STEP_PX = 80;

/** With Ctrl or Cmd, these save, open VS Code's palettes, and zoom its window. */
const HOST_COMMANDS = ["s", "p", "P", "+", "=", "-", "0"];

/** Whether the key runs the cell or is a harmless one of the host's. No other gets through: "dd" would delete the cell. */
export function isForNotebook({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const command = ctrlKey || metaKey;
  return (key === "Enter" && (shiftKey || command)) || (command && HOST_COMMANDS.includes(key)) || /^F\d/.test(key);
}

export function walkTo(viewpoint: Viewpoint, id: string | undefined): void {
  viewpoint.walking = true;
  viewpoint.root?.querySelector<SVGElement>(`[data-hex="${id}"]`)?.focus({ preventScroll: true });
  viewpoint.root?.querySelector(".vs-field")?.scrollIntoView({ block: "nearest" });
}

/** Shift and an arrow key drag, or else move an enlarged field. Says whether they did. */
export function shiftArrow(viewpoint: Viewpoint, event: KeyboardEvent): boolean {
  const arrow = ARROWS[event.key];
  if (!arrow || !event.shiftKey) return false;
  const here = viewpoint.cell((event.target as HTMLElement).dataset.hex);
  const next = here && nearest(viewpoint, here, arrow);
  if (here && next && dragByKey(viewpoint, here, next)) walkTo(viewpoint, next.id);
  else if (viewpoint.camera.zoomed) {
    viewpoint.camera.pan(-PAN_STEP_PX * arrow[0], -PAN_STEP_PX * arrow[1]);
    viewpoint.redraw();
  } else return false;
  return true;
}

/** Says whether the key was one of these. */
export function moveAbout(viewpoint: Viewpoint, key: string, here: CellData | undefined): boolean {
  const arrow = ARROWS[key];
  if (arrow && here) walkTo(viewpoint, nearest(viewpoint, here, arrow)?.id);
  else if (key.toLowerCase() === "f") toggleFullScreen(viewpoint);
  else if ("+=-".includes(key)) {
    viewpoint.camera.zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    if (here) viewpoint.camera.reveal(here);
    viewpoint.redraw();
  } else return false;
  return true;
}

/** The cell that an arrow key leads to. Along a row it jumps over gaps; across rows it zigzags to go straight on. */
function nearest(viewpoint: Viewpoint, from: CellData, [right, down]: [number, number]): CellData | undefined {
  const { cells, flat } = viewpoint.scene;
  const alongRow = flat ? down !== 0 : right !== 0;
  const lean = Math.round((flat ? from.x : from.y) / 75) % 2 ? -1 : 1;
  const cost = (cell: CellData) => {
    const ahead = (cell.x - from.x) * right + (cell.y - from.y) * down;
    const aside = Math.abs((right ? cell.y - from.y : cell.x - from.x) - (alongRow ? 0 : lean));
    return ahead < 1 || (alongRow && aside > 1) ? Infinity : 1000 * ahead + aside;
  };
  const best = cells.reduce((one, other) => (cost(other) < cost(one) ? other : one), from);
  return best === from ? undefined : best;
}
