// The course of a game, with its scale.
import type { JSX } from "preact";
import { seatLook } from "./grid/painter";
import { useSession } from "./session";
import type { Chart } from "./types";

const [WIDTH, HEIGHT, MARGIN] = [240, 110, 8];

export function Course({ label, first, last, duel, current, lines, flags, proved, scale = [] }: Chart): JSX.Element {
  const session = useSession();
  const x = (ply: number) => MARGIN + ((WIDTH - 2 * MARGIN) * (ply - first)) / (last - first);
  const y = (height: number) => HEIGHT / 2 - (HEIGHT / 2 - MARGIN) * height;
  function goTo(event: MouseEvent): void {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    const share = (((event.clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
    session.ask({ type: "chart", value: Math.max(first, Math.min(last, first + Math.round(share * (last - first)))) });
  }
  return (
    <div class="vs-course">
      <div class="vs-scale">
        {scale.map(([height, words]) => (
          <span key={height} style={{ top: `${(100 * y(height)) / HEIGHT}%` }}>
            {session.say(words)}
          </span>
        ))}
      </div>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the slider and the list of mistakes do the same by keyboard */}
      <svg
        class="vs-chart"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={session.say(label)}
        onClick={goTo}
      >
        {duel &&
          [0, 1].map((seat) => (
            <rect key={seat} y={y(0) * seat} width={WIDTH} height={y(0)} fill={seatLook(seat).face} opacity=".2" />
          ))}
        {proved && <rect x={x(proved[0] - 0.5)} width={WIDTH} height={HEIGHT} fill="currentColor" opacity=".13" />}
        <path d={scale.map(([height]) => `M0 ${y(height)}H${WIDTH}`).join("")} stroke="#8886" stroke-width=".7" />
        <path d={`M0 ${y(0)}H${WIDTH}`} stroke="#888" stroke-dasharray="2 3" />
        <path d={`M${x(current)} 0V${HEIGHT}`} stroke="currentColor" />
        {lines.map(({ seat, points }) => {
          const course = points.map(([ply, height]) => `${x(ply)} ${y(height)}`).join(" ");
          // The edge is in the text's colour, so that black shows on a dark page, and white on a light one.
          return (
            <g key={seat} fill="none" stroke-linejoin="round">
              <polyline points={course} stroke="currentColor" stroke-width={duel ? 2.4 : 4.4} />
              {!duel && <polyline points={course} stroke={seatLook(seat).face} stroke-width="2.6" />}
            </g>
          );
        })}
        {flags.map(([ply, height]) => (
          <g key={ply} stroke-linecap="round">
            <path d={`M${x(ply)} ${y(height)}h0`} stroke="#222" stroke-width="10" />
            <path d={`M${x(ply)} ${y(height)}h0`} stroke="#ffd426" stroke-width="8" />
          </g>
        ))}
      </svg>
      <div class="vs-plies">
        <span>{first}</span>
        <span>{session.phrase("moves")}</span>
        <span>{proved ? `${session.say(proved[1])}: ${[...new Set([proved[0], last])].join("–")}` : last}</span>
      </div>
    </div>
  );
}
