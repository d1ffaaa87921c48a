// The stacks on the field, as they will be after the move that is being made or pointed at.
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { stackRole } from "./ending";
import { Artwork, art, at, Chips } from "./grid/painter";
import { type Session, useSession } from "./session";
import type { CellData } from "./types";

function previewed(session: Session, cell: CellData): CellData["stack"] {
  const later = session.view.previews[session.previewed ?? ""];
  if (later) return later[cell.id] ?? cell.stack;
  const move = session.running.sent ?? session;
  const [seat, sheep] = (move.target && session.cell(move.origin)?.stack) || [];
  if (seat === undefined || sheep === undefined) return cell.stack;
  if (cell.id === move.origin) return [seat, sheep - move.sheep];
  return cell.id === move.target ? [seat, move.sheep] : cell.stack;
}

export function Stacks(): JSX.Element {
  const session = useSession();
  const { scene, slide, ending, previews } = session.view;
  useLayoutEffect(() => session.running.showArrival(), [scene, slide, session]);
  return (
    <g class={previews[session.previewed ?? ""] && "vs-later"}>
      {scene.cells.flatMap((cell, index) => {
        const stack = previewed(session, cell);
        if (!stack) return [];
        return (
          <g
            key={cell.id}
            class={stackRole(ending, cell.id, stack[0])}
            style={ending ? { "--vs-lag": index % 4 } : undefined}
            data-stack={cell.id}
            transform={at(cell)}
            opacity={cell.id === session.target ? 0.85 : 1}
          >
            <Chips seat={stack[0]} sheep={stack[1]} />
            {cell.shut_in && <Artwork markup={art.fence} />}
          </g>
        );
      })}
    </g>
  );
}
