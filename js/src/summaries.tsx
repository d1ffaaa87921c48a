// The players, the moves and the course of the game.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { asImage } from "./grid/files";
import { Icon } from "./grid/icons";
import { Badge, Memoised, seatLook } from "./grid/painter";
import { spoken } from "./grid/press";
import { useSession } from "./session";
import type { Block, Player } from "./types";

export function Players({ players, compact }: { players: Player[]; compact: boolean }): JSX.Element {
  const session = useSession();
  return (
    <table class={compact ? "vs-players vs-compact" : "vs-players"}>
      <thead>
        <tr>
          <th scope="col">
            <span class="vs-unseen">{session.phrase("player")}</span>
          </th>
          <th scope="col">{session.phrase("pastures")}</th>
          <th scope="col">{session.phrase("herd")}</th>
        </tr>
      </thead>
      <tbody>
        {players.map(({ name, detail, pastures, herd, state, face }, seat) => (
          <tr key={seat} data-state={state} aria-current={state === "turn"}>
            <th scope="row">
              <div>
                <Badge seat={seat} />
                {face && <img class="vs-face" src={asImage(face)} alt="" />}
                <span>
                  <b>{session.say(name)}</b>
                  {state === "winner" && <Icon name="star" />}
                  <small>{state === "out" || state === "winner" ? session.phrase(state) : session.say(detail)}</small>
                </span>
              </div>
            </th>
            <td>{pastures}</td>
            <td>{herd}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

type EntryProps = {
  node: number;
  ply: number;
  comment?: string;
  seat: number;
  depth: number;
  text: string;
  move: string;
  current: boolean;
  clickable: boolean;
};

class Entry extends Memoised<EntryProps> {
  render(): JSX.Element {
    const { node, ply, comment, seat, depth, text, move, current, clickable } = this.props;
    const content = [
      <span key="ply" class="vs-ply">{`${ply}. `}</span>,
      <Badge key="seat" seat={seat} plain />,
      text,
      <span key="spoken" class="vs-unseen">
        {spoken(move)}
      </span>,
    ];
    return (
      <li
        aria-current={current}
        data-move={move}
        class={depth ? "vs-variation" : undefined}
        style={{ marginLeft: `${Math.min(depth, 6)}em` }}
      >
        {clickable ? (
          <button type="button" data-node={node} tabIndex={current ? 0 : -1}>
            {content}
          </button>
        ) : (
          <span>{content}</span>
        )}
        {comment && <p class="vs-comment">{comment}</p>}
      </li>
    );
  }
}

export function Moves({ entries, current, clickable }: Extract<Block, { kind: "moves" }>): JSX.Element {
  const session = useSession();
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    // Measuring forces a layout, so leave it to the frame; scrollIntoView would scroll the notebook too.
    requestAnimationFrame(() => {
      const entry = list.current?.querySelector<HTMLElement>("[aria-current=true]");
      list.current?.scrollTo(0, entry ? entry.offsetTop - list.current.clientHeight / 2 : 0);
    });
  }, [current]);
  function goTo(event: MouseEvent): void {
    const node = (event.target as Element).closest<HTMLElement>("[data-node]")?.dataset.node;
    if (node) session.ask({ type: "visit", node: Number(node) });
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex lint/a11y/useKeyWithClickEvents: it scrolls, and holds buttons
    <ol class="vs-moves" ref={list} aria-label={session.phrase("moves")} tabIndex={0} onClick={goTo}>
      {entries.map(({ node, ply, seat, label, move, depth, mark, comment }) => (
        <Entry
          key={node}
          node={node}
          ply={ply}
          comment={comment}
          move={move}
          seat={seat}
          depth={depth ?? 0}
          text={`${session.say(label)} ${mark ?? ""}`}
          current={node === current}
          clickable={clickable}
        />
      ))}
    </ol>
  );
}

export function Meter({ label, share, seats }: Extract<Block, { kind: "meter" }>): JSX.Element {
  const session = useSession();
  const [filled, rest] = seats?.map((seat) => seatLook(seat)?.face) ?? [];
  return (
    <div class="vs-meter">
      <div aria-hidden="true" class={seats ? "vs-balance" : undefined} style={{ background: rest }}>
        <div style={{ width: `${100 * share}%`, background: filled }} />
      </div>
      <span>{session.say(label)}</span>
    </div>
  );
}
