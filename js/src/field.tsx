// The field: its cells as buttons, and the mouse and fingers on them.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Choices, Pointer } from "./cues";
import { Count, Petals } from "./ending";
import { pointIn, watchGestures } from "./gestures";
import { activate, turnTile } from "./moves";
import { art, Pasture, Shapes } from "./painter";
import { prefersStillness, useSize } from "./screen";
import { type Session, useSession } from "./session";
import { Stacks } from "./stacks";
import type { Cell } from "./types";

/** The size of text in a notebook, in px. */
const USUAL_TEXT = 14;

const cellOf = (event: Event): string | null =>
  (event.target as Element).closest<SVGElement>("[data-hex]")?.dataset.hex ?? null;

/** Caches the accessible names of empty cells, which stay the same objects from move to move. */
const plainNames = new WeakMap<Cell, [phrases: object, name: string]>();

function nameOf(session: Session, cell: Cell, offered: boolean): string {
  if (offered || cell.stack) return describe(session, cell, offered);
  const { phrases } = session.link;
  if (plainNames.get(cell)?.[0] !== phrases) plainNames.set(cell, [phrases, describe(session, cell, false)]);
  return `${plainNames.get(cell)?.[1]}`;
}

function describe(session: Session, cell: Cell, offered: boolean): string {
  const [seat, sheep] = cell.stack ?? [];
  const name = session.say(session.view.names[seat ?? -1]);
  const kind = sheep === undefined ? cell.kind : sheep === 1 ? "single" : "stack";
  const cue =
    cell.id === session.origin ? "selected" : offered && (session.origin ? "landing" : session.view.choices.kind);
  const parts = [session.phrase(kind, { cell: cell.id, name, sheep: sheep ?? 0 }), cue && session.phrase(cue)];
  return [...parts, cell.shut_in && session.phrase("shutIn"), cell.label, session.say(cell.note)]
    .filter(Boolean)
    .join(", ");
}

export function Field(): JSX.Element {
  const session = useSession();
  const { scene, growing, choices, ending } = session.view;
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame);
  const { camera } = session;
  const memory = useRef<{ dragFrom?: string | null; sent?: boolean; flat?: boolean }>({}).current;
  useLayoutEffect(() => {
    const life = new AbortController();
    if (frame.current) watchGestures(frame.current, session, life.signal);
    return () => life.abort();
  }, [session]);

  const text = useMemo(() => frame.current && Number.parseFloat(getComputedStyle(frame.current).fontSize), [size]);
  camera.frame(scene.view, size, growing, (text || USUAL_TEXT) / USUAL_TEXT);
  const { x, y, scale } = camera.shot;

  const offered = new Set(session.offered);
  const tabStop = session.cell(session.focused)?.id ?? session.offered[0] ?? scene.cells[0]?.id;

  const pastures = useMemo(
    () => (
      <>
        {scene.cells.map((cell) => (
          <Pasture
            key={cell.id}
            id={cell.id}
            x={cell.x}
            y={cell.y}
            kind={cell.kind}
            fill={cell.fill}
            seam={cell.seam}
            decor={cell.stack ? undefined : cell.decor}
            name={nameOf(session, cell, offered.has(cell.id))}
            flat={scene.flat}
            tabStop={cell.id === tabStop}
            offered={offered.has(cell.id)}
          />
        ))}
      </>
    ),
    [scene.cells, tabStop, `${session.offered}`, choices.kind, session.origin, session.link.phrases],
  );
  const texts = useMemo(() => scene.cells.flatMap((cell) => cell.texts ?? []), [scene.cells]);

  // A flat grid is a pointy one turned by 30 degrees, and a switch between them shows that.
  const turning = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    if (memory.flat === !scene.flat && !prefersStillness())
      turning.current?.animate(
        { rotate: [scene.flat ? "-30deg" : "30deg", "0deg"] },
        { duration: 700, easing: "ease" },
      );
    memory.flat = scene.flat;
  }, [scene.flat]);

  function onClick(event: MouseEvent): void {
    const id = cellOf(event);
    if (!id || !frame.current) return;
    const sends = !session.pen && (choices.kind === "lay" || choices.kind === "place" || id === session.target);
    const finger = session.touch && event.detail > 0 && pointIn(frame.current, event);
    const anyCell = choices.kind === "click" || choices.kind === "watch";
    if (finger) camera.pointer = anyCell ? finger : null;
    const tooSmall = finger && camera.enlargeFor(finger, !anyCell, session.compact && anyCell);
    let counts = true;
    if (tooSmall) memory.sent = false;
    if (session.touch && choices.kind === "lay" && !session.pen) {
      if (id === session.pointed && !tooSmall) turnTile(session);
      else session.change({ pointed: id, message: "" });
    } else if (tooSmall && (sends || session.pen || !session.offered.includes(id))) {
      counts = false; // This tap has only zoomed in.
      session.change({ pointed: id });
    } else if (event.detail < 2 || !memory.sent) {
      // The second half of a double click must not act on what the first half did.
      memory.sent = sends;
      session.pointed = id;
      activate(session, id);
      if (finger) session.change({});
    }
    if (counts) session.reportClick(id);
  }

  function onPointerMove(event: PointerEvent): void {
    if (event.pointerType === "touch" || !frame.current) return;
    camera.pointer = pointIn(frame.current, event);
    if (cellOf(event) !== session.pointed) session.change({ pointed: cellOf(event), touch: false });
  }

  function onPointerUp(event: PointerEvent): void {
    const [origin, target] = [memory.dragFrom, cellOf(event)];
    if (event.button !== 2) return;
    if (choices.kind === "lay") turnTile(session);
    else if (origin && target && session.view.drawable) {
      const colour = session.pen?.colour ?? (event.altKey ? "blue" : event.ctrlKey ? "red" : "green");
      session.ask({ type: "mark", origin, target, colour, label: "" });
    }
  }

  return (
    <div
      class="vs-field"
      ref={frame}
      style={{ "--vs-aspect": scene.view[2] / scene.view[3] }}
      data-zoomed={camera.zoomed || undefined}
    >
      {/* biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useSemanticElements: the root takes the keys */}
      <svg
        role="group"
        aria-label={session.phrase("board")}
        font-family={art.font}
        onClick={onClick}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onPointerDown={(event) => {
          memory.dragFrom = cellOf(event);
          session.touch = event.pointerType === "touch";
        }}
        onPointerLeave={(event) => {
          if (event.pointerType === "touch") return;
          camera.pointer = null;
          session.change({ pointed: null });
        }}
        onContextMenu={(event) => {
          event.preventDefault();
          event.stopPropagation();
        }}
      >
        <g
          class={camera.direct ? undefined : "vs-gliding"}
          key={size.width > 0}
          style={{ transform: `translate(${x}px,${y}px) scale(${scale})` }}
        >
          <g ref={turning}>
            <g class="vs-decor" aria-hidden="true">
              <Shapes shapes={scene.ground} />
            </g>
            {pastures}
            <g class="vs-decor" aria-hidden="true">
              <Shapes shapes={scene.under} />
              <Choices />
              <Stacks />
              <g style={{ "--vs-scale": scale || 1 }}>
                <Shapes shapes={scene.over} decimalSign={session.decimalSign} />
              </g>
              <Shapes shapes={texts} />
              {ending && <Count ending={ending} />}
              <Pointer />
            </g>
          </g>
        </g>
      </svg>
      {ending?.celebrates && session.sawEnding && <Petals />}
    </div>
  );
}
