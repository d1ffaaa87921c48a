// The hand that shows a beginner where to tap next.
import type { JSX } from "preact";
import { at } from "./grid/painter";
import { type Session, useSession } from "./session";

type Aim = { cell?: string; button?: "fewer" | "more" | "main" };

/** The tip of the finger is at the origin. */
const HAND = "M-5 5a5 5 0 0 1 10 0v12q7-4 9 3q7-3 8 4q7-2 7 6v8q0 8-5 14h-25l-15-19q-3-9 5-7l6 6z";

function aim(session: Session): Aim {
  const { hand, choices } = session.view;
  if (!hand || session.pen || session.dialog || session.drawer) return {};
  const [first, second] = hand.cells;
  if (session.target) {
    const lacking = Math.min(hand.sheep ?? session.sheep, session.stack?.most ?? 1) - session.sheep;
    return { button: lacking > 0 ? "more" : lacking < 0 ? "fewer" : "main" };
  }
  if (session.origin) return { cell: second ?? session.offered[0] };
  if (choices.kind !== "lay") return first ? { cell: first } : { button: "main" };
  if (session.touch && session.offered.includes(session.pointed ?? "")) return { button: "main" };
  return { cell: first && session.offered.includes(first) ? first : session.offered.at(-1) };
}

export function HandOnCell(): JSX.Element | undefined {
  const session = useSession();
  const cell = session.cell(aim(session).cell ?? null);
  const size = Math.max(0.85, 0.75 / (session.camera.shot.scale || 1)); // It stays large on a large field.
  return (
    cell && (
      <g data-hand={cell.id} transform={`${at(cell)}translate(10 12)rotate(-25)scale(${size})`}>
        <path class="vs-hand" d={HAND} />
      </g>
    )
  );
}

/** It points at the element before it, from above. */
export function Hand(): JSX.Element {
  return (
    <span class="vs-hand-place" aria-hidden="true">
      <svg viewBox="-20 -2 52 58" aria-hidden="true">
        <path class="vs-hand" d={HAND} />
      </svg>
    </span>
  );
}

export function HandOnButton({ name }: { name: Aim["button"] }): JSX.Element | null {
  return aim(useSession()).button === name ? <Hand /> : null;
}
