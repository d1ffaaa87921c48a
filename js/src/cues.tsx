// What the board shows of the move being made: choices, lines, and the ghost tile.
import type { JSX } from "preact";
import { at, Chips, seatLook } from "./grid/painter";
import { lastMove } from "./grid/press";
import { Ring } from "./grid/surface";
import { useSession } from "./session";
import type { CellData } from "./types";

/** Where a player's sheep could stand. */
function Spot({ id, seat, size }: { id: string; seat: number; size: number }): JSX.Element | undefined {
  const cell = useSession().cell(id);
  const { shape, face, edge } = seatLook(seat);
  return cell && <path d={shape} fill={face} stroke={edge} stroke-width="4" transform={`${at(cell)}scale(${size})`} />;
}

/** The hints that are drawn beneath the stacks. */
export function Choices(): JSX.Element {
  const session = useSession();
  const { choices } = session.view;
  const origin = session.cell(session.origin);
  const aimed = session.target ?? session.pointed;
  return (
    <g>
      {choices.kind !== "lay" &&
        session.offered.map((id) => (
          <Ring key={id} id={id} look={session.cell(id)?.stack ? "vs-offer vs-movable" : "vs-offer"} />
        ))}
      {choices.kind === "place" &&
        session.offered
          .filter((id) => !session.cell(id)?.note)
          .map((id) => <Spot key={id} id={id} seat={choices.seat} size={0.26} />)}
      <Ring id={session.origin ?? session.pen?.from ?? null} look="vs-chosen" />
      {choices.kind === "split" &&
        session.stack?.paths.map((path) => {
          const end = session.cell(path.at(-1));
          if (!origin || !end) return null;
          return (
            <g key={end.id} class={end.id === aimed ? "vs-way vs-aimed" : "vs-way"}>
              <path class="vs-track" d={`M${origin.x} ${origin.y}L${end.x} ${end.y}`} />
              <Spot id={end.id} seat={choices.seat} size={0.5} />
            </g>
          );
        })}
    </g>
  );
}

/** The hints that are drawn above the stacks. */
export function Pointer(): JSX.Element {
  const session = useSession();
  const { choices } = session.view;
  const cell = session.cell(session.ghost);
  const shape = choices.kind === "lay" && !session.pen ? choices.shapes[session.turn] : undefined;
  const previewed = session.previewed ?? session.view.highlight;
  const fits = cell && session.offered.includes(cell.id);
  return (
    <g>
      {cell && shape && (
        <g class="vs-ghost" data-fits={fits} transform={at(cell)}>
          <path d={shape.hexagons} />
          <path class="vs-ghost-edge" d={shape.outline} />
          <path class="vs-ghost-sign" d={fits ? "M-14 0l10 11L15-12" : "M-12-12L12 12M12-12L-12 12"} />
        </g>
      )}
      {cell && fits && choices.kind === "place" && (
        <g opacity=".75" transform={at(cell)}>
          <Chips seat={choices.seat} sheep={choices.sheep} />
        </g>
      )}
      {previewed && <Preview move={lastMove(previewed)} />}
    </g>
  );
}

/** A line that stops at the rims of two cells, so that it covers no stack's number. */
function betweenRims(from: CellData, to: CellData): string {
  const share = 40 / Math.hypot(to.x - from.x, to.y - from.y);
  const [x, y] = [share * (to.x - from.x), share * (to.y - from.y)];
  return `M${from.x + x} ${from.y + y}L${to.x - x} ${to.y - y}`;
}

/** A move from a list: its cells, and for a split the way between them. */
function Preview({ move }: { move: string }): JSX.Element {
  const session = useSession();
  const ids = move.match(/-?\d+,-?\d+/g) ?? [];
  const [from, to] = ids.map((id) => session.cell(id));
  return (
    <g class="vs-preview">
      {ids.map((id) => (
        <Ring key={id} id={id} look="vs-shown" />
      ))}
      {move.includes(">") && from && to && <path class="vs-shown" d={betweenRims(from, to)} />}
    </g>
  );
}
