// The keyboard. No key but those that run or save gets through to the notebook, where "dd" would delete the cell.
import { wrapTab } from "./focus";
import { activate, cancel, confirmSplit, setSheep, turnTile } from "./moves";
import { PLAYER_KEYS } from "./playback";
import { toggleFullScreen } from "./screen";
import type { Session } from "./session";
import type { Block, Button, Cell } from "./types";

const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const NEXT_DIGIT_MS = 1200;
const ZOOM_STEP = 1.3;
const PAN_STEP_PX = 80;
let lastDigit = { at: 0, number: 0, target: "" };

export function onKey(session: Session, event: KeyboardEvent): void {
  const command = event.ctrlKey || event.metaKey;
  const element = event.target as HTMLElement;
  if ((event.key === "Enter" && (event.shiftKey || command)) || (command && event.key === "s")) return;
  event.stopPropagation();
  const enclosure = element.closest(session.full ? "dialog,.vs-root" : "dialog");
  const arrow = ARROWS[event.key];
  if (event.key === "Tab") {
    session.walking = true;
    if (!enclosure || !wrapTab(enclosure, element, event.shiftKey)) return;
  } else if (event.key === "Escape" && session.dialog) session.change({ dialog: null, message: "" });
  else if (command || event.altKey || session.dialog || element.matches("textarea,select,input:not([type=range])"))
    return;
  else if (arrow && event.shiftKey && session.camera.zoomed) {
    session.camera.pan(-PAN_STEP_PX * arrow[0], -PAN_STEP_PX * arrow[1]);
    session.redraw();
  } else if (!handle(session, event.key, element, event.repeat)) return;
  event.preventDefault();
}

/** R turns the tile under the mouse even if the board has no focus yet, unless the person has gone on typing. */
export function watchTurnKey(root: HTMLElement, session: Session, signal: AbortSignal): void {
  let aiming = false;
  function aim(event: PointerEvent): void {
    aiming = event.type === "pointermove";
  }
  function turn(event: KeyboardEvent): void {
    aiming &&= ["r", "R", "Shift"].includes(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (!aiming || event.key === "Shift" || session.view.choices.kind !== "lay" || root.matches(":focus-within"))
      return;
    event.preventDefault();
    event.stopImmediatePropagation();
    turnTile(session);
  }
  for (const type of ["pointermove", "pointerleave"] as const) root.addEventListener(type, aim, { signal });
  addEventListener("keydown", turn, { signal, capture: true });
}

function handle(session: Session, key: string, element: HTMLElement, repeat: boolean): boolean {
  const here = session.cell(element.dataset.hex);
  const arrow = ARROWS[key];
  const shortcut = findShortcut([...session.view.actions, ...session.view.panel, ...session.view.tools], key);
  const { root } = session;
  const goTo = (id: string | undefined) => {
    session.walking = true;
    root?.querySelector<SVGElement>(`[data-hex="${id}"]`)?.focus({ preventScroll: true });
    root?.querySelector(".vs-field")?.scrollIntoView({ block: "nearest" });
  };
  if (element.matches("input") && (arrow || key === "Home" || key === "End")) return false;
  if (key === "Escape" && session.full && !session.origin && !session.pen) toggleFullScreen(session);
  else if (key === "Escape") cancel(session);
  else if (key === "Enter" || key === " ") {
    if (element.matches("button,summary")) return false;
    if (repeat) return true;
    if (session.target && (!here || !session.walking)) confirmSplit(session);
    else if (here) {
      activate(session, here.id);
      session.reportClick(here.id);
    }
  } else if (session.view.playback && key in PLAYER_KEYS) {
    PLAYER_KEYS[key]?.(session.link.player, session.view.loop_turns);
  } else if (session.target && /^\d$/.test(key)) typeDigit(session, Number(key));
  else if (session.target && "+=-".includes(key)) setSheep(session, session.sheep + (key === "-" ? -1 : 1));
  else if (key.toLowerCase() === "r") turnTile(session);
  else if (key.toLowerCase() === "n") {
    const { offered } = session;
    const at = offered.indexOf(here?.id ?? "");
    goTo(offered.at(key === "n" ? (at + 1) % offered.length : Math.max(at, 0) - 1));
  } else if (shortcut && !(arrow && here && session.walking)) {
    if (!shortcut.disabled) session.ask(shortcut.request);
  } else if (arrow && here) goTo(nearest(session, here, arrow)?.id);
  else if (key.toLowerCase() === "f") toggleFullScreen(session);
  else if ("+=-".includes(key)) {
    session.camera.zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    if (here) session.camera.reveal(here);
    session.redraw();
  } else return false;
  return true;
}

function typeDigit(session: Session, digit: number): void {
  const target = `${session.view.revision} ${session.target}`;
  const continued = lastDigit.target === target && performance.now() - lastDigit.at < NEXT_DIGIT_MS;
  const longer = 10 * lastDigit.number + digit;
  const number = continued && longer <= (session.stack?.most ?? 0) ? longer : digit;
  lastDigit = { at: performance.now(), number, target };
  setSheep(session, number);
}

function findShortcut(blocks: Block[], key: string): Button | undefined {
  for (const block of blocks) {
    if (block.kind === "button" && block.keys?.includes(key)) return block;
    const found = block.kind === "row" && findShortcut(block.blocks, key);
    if (found) return found;
  }
}

/** The cell that an arrow key leads to. Along a row it jumps over gaps; across rows it zigzags to go straight on. */
function nearest(session: Session, from: Cell, [right, down]: [number, number]): Cell | undefined {
  const { cells, flat } = session.view.scene;
  const alongRow = flat ? down !== 0 : right !== 0;
  const lean = Math.round((flat ? from.x : from.y) / 75) % 2 ? -1 : 1;
  const cost = (cell: Cell) => {
    const ahead = (cell.x - from.x) * right + (cell.y - from.y) * down;
    const aside = Math.abs((right ? cell.y - from.y : cell.x - from.x) - (alongRow ? 0 : lean));
    return ahead < 1 || (alongRow && aside > 1) ? Infinity : 1000 * ahead + aside;
  };
  const best = cells.reduce((one, other) => (cost(other) < cost(one) ? other : one), from);
  return best === from ? undefined : best;
}
