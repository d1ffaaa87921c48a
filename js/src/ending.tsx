// The end of a game: the pastures are counted out on the field, and then the winner is celebrated.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { art, at, seatLook } from "./grid/painter";
import { useSession } from "./session";
import { playCount, playEnding } from "./sounds";
import type { Ending } from "./types";

/** In seconds. The count waits for the last sheep to land. */
const COUNT_STARTS = 0.8;
const LONGEST_GAP = 0.2;
const LONGEST_COUNT = 2;
const CHEERS_START = 0.5;
const PETALS = 44;
const PETAL_COLOURS = ["#f2c230", "#fff", "#f0897f", "#8fd0f5", "#c9a7f0"];

function timing({ pastures }: Ending): { most: number; gap: number; end: number } {
  const most = Math.max(1, ...pastures.map((cells) => cells.length));
  const gap = Math.min(LONGEST_GAP, LONGEST_COUNT / most);
  return { most, gap, end: COUNT_STARTS + most * gap };
}

export const countEnds = (ending: Ending): string => `${timing(ending).end}s`;

/** What happens to the stack on a cell after the count: it jumps for joy, or steps back behind the deciding herds. */
export function stackRole(ending: Ending | null, id: string, seat: number): string | undefined {
  if (ending?.herds.length && !ending.herds.includes(id)) return "vs-stray";
  return ending?.winners.includes(seat) ? "vs-cheering" : undefined;
}

/** A number on each pasture. Each player's last number, which is the score, is larger. */
export function Count({ ending }: { ending: Ending }): JSX.Element {
  const session = useSession();
  const { most, gap, end } = timing(ending);
  useEffect(() => {
    if (!session.sawEnding) return;
    playCount(session, most, COUNT_STARTS, gap);
    playEnding(session, ending.celebrates, end + 0.15);
  }, []);
  const numbers = ending.pastures.flatMap((ids, seat) =>
    ids.map((id, index) => ({ cell: session.cell(id), seat, index, isLast: index === ids.length - 1 })),
  );
  return (
    <g class="vs-count">
      {numbers
        .sort((one, other) => +one.isLast - +other.isLast)
        .map(
          ({ cell, seat, index, isLast }) =>
            cell && (
              <g key={cell.id} transform={`${at(cell)}${isLast ? "translate(0 -2)scale(1.75)" : "translate(-19 -27)"}`}>
                <g style={{ animationDelay: `${COUNT_STARTS + index * gap}s` }}>
                  <circle r="16" fill={seatLook(seat).disc} stroke={seatLook(seat).onDisc} stroke-width="2.5" />
                  <text y="7" fill={seatLook(seat).onDisc}>
                    {index + 1}
                  </text>
                </g>
                {isLast && ending.winners.includes(seat) && <path class="vs-crown" d={art.crown} />}
              </g>
            ),
        )}
    </g>
  );
}

/** The small celebration of a finished step or puzzle. */
export function Cheers(): JSX.Element {
  const session = useSession();
  useEffect(() => playEnding(session, true, CHEERS_START), []);
  return <Petals count={PETALS / 2} />;
}

/** Blossoms that drift down over the field once. Multiples of irrational numbers scatter them evenly. */
export function Petals({ count = PETALS }: { count?: number }): JSX.Element {
  return (
    <div class="vs-petals" aria-hidden="true">
      {Array.from({ length: count }, (_, index) => (
        <svg
          key={index}
          viewBox="-12 -12 24 24"
          aria-hidden="true"
          style={{
            left: `${((index * 0.7549) % 1) * 96}%`,
            "--vs-lag": (index * 0.5698) % 1,
            "--vs-sway": (index % 7) - 3,
          }}
        >
          <path d={art.blossom} fill={PETAL_COLOURS[index % PETAL_COLOURS.length]} />
          <circle r="3" fill="#d98a1f" />
        </svg>
      ))}
    </div>
  );
}
