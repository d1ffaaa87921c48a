// The keyboard. Only a few harmless keys get through to the notebook, where "dd" would delete the cell.
import { wrapTab } from "./grid/focus";
import { PLAYER_KEYS } from "./grid/playback";
import { toggleFullScreen } from "./grid/screen";
import { ARROWS, isForNotebook, moveAbout, shiftArrow, walkTo } from "./grid/walking";
import { activate, cancel, confirmSplit, setSheep, turnTile } from "./moves";
import type { Session } from "./session";
import type { Block, Button } from "./types";

const NEXT_DIGIT_MS = 1200;
let lastDigit = { at: 0, number: 0, target: "" };

export function onKey(session: Session, event: KeyboardEvent): void {
  const command = event.ctrlKey || event.metaKey;
  const element = event.target as HTMLElement;
  if (isForNotebook(event)) return;
  event.stopPropagation();
  const enclosure = element.closest(session.full ? "dialog,.vs-root" : "dialog");
  if (event.key === "Tab") {
    session.walking = true;
    if (!enclosure || !wrapTab(enclosure, element, event.shiftKey)) return;
  } else if (event.key === "Escape" && session.dialog) session.change({ dialog: null, message: "" });
  else if (event.key === "Escape" && session.drawer) session.change({ drawer: false });
  else if (command || event.altKey || session.dialog || element.matches("textarea,select,input:not([type=range])"))
    return;
  else if (!shiftArrow(session, event) && !handle(session, event.key, element, event.repeat)) return;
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
    walkTo(session, offered.at(key === "n" ? (at + 1) % offered.length : Math.max(at, 0) - 1));
  } else if (shortcut && !(arrow && here && session.walking)) {
    if (!shortcut.disabled) session.ask(shortcut.request);
  } else return moveAbout(session, key, here);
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
