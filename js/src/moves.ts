// Turns clicks on cells into requests. What is allowed is looked up in the view; anything else Python explains.
import type { Session } from "./session";

const PREVIEW_LINGERS_MS = 150;

export const coordinates = (id: string): [q: number, r: number] => id.split(",").map(Number) as [number, number];

export function activate(session: Session, id: string): void {
  const { choices } = session.view;
  if (session.pen) draw(session, id);
  else if (choices.kind === "watch") return;
  else if (choices.kind === "click") session.ask({ type: "click", cell: id });
  else if (choices.kind === "place") play(session, `@${id}`);
  else if (choices.kind === "lay") layTile(session, id);
  else if (choices.kind === "none") session.ask({ type: "probe", cell: id, origin: null });
  else if (id === session.origin) session.select(null);
  else if (id in choices.stacks) session.select(id);
  else if (id === session.target) confirmSplit(session);
  else if (session.stack && session.offered.includes(id)) {
    const sheep = session.target ? session.sheep : Math.ceil(session.stack.most / 2);
    session.change({ target: id, sheep, message: "" });
  } else session.ask({ type: "probe", cell: id, origin: session.origin });
}

export function confirmSplit(session: Session): void {
  const { origin, target, sheep } = session;
  if (origin && target) session.running.start({ origin, target, sheep }, play(session, `${origin}>${target}:${sheep}`));
}

export function setSheep(session: Session, sheep: number): void {
  session.change({ sheep: Math.max(1, Math.min(sheep, session.stack?.most ?? 1)) });
}

export function turnTile(session: Session): void {
  const { choices } = session.view;
  if (choices.kind === "lay") session.change({ turn: (session.turn + 1) % choices.shapes.length, message: "" });
}

export function layTile(session: Session, anchor: string): void {
  const { choices } = session.view;
  const [q, r] = coordinates(anchor);
  const shape = choices.kind === "lay" ? choices.shapes[session.turn] : undefined;
  if (shape) play(session, shape.offsets.map(([right, down]) => `${q + right},${r + down}`).join("+"));
}

export function cancel(session: Session): void {
  if (session.pen) session.change({ pen: session.pen.from ? { ...session.pen, from: null } : null });
  else if (session.target) session.change({ target: null });
  else session.select(null);
}

function play(session: Session, move: string): Promise<boolean> {
  const answer = session.ask({ type: "move", move });
  // The selection is gone at once, but stays on the screen for a moment: painting now would hold up Python's answer.
  session.origin = session.target = null;
  setTimeout(session.redraw, PREVIEW_LINGERS_MS);
  return answer;
}

function draw(session: Session, id: string): void {
  const { pen } = session;
  if (!pen) return;
  const from = pen.label ? id : pen.from;
  if (from) session.ask({ type: "mark", origin: from, target: id, colour: pen.colour, label: pen.label });
  session.change({ pen: { ...pen, from: from ? null : id } });
}
