// The field: its cells as buttons, and the mouse and fingers on them.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Camera, fit, type Point, type Size, widen } from "./camera";
import { Choices, Pointer, Stacks } from "./cues";
import { activate, turnTile } from "./moves";
import { art, Pasture, Shapes } from "./painter";
import { type Session, useSession } from "./session";
import type { Cell } from "./types";

const cellOf = (event: Event): string | null =>
  (event.target as Element).closest<SVGElement>("[data-hex]")?.dataset.hex ?? null;

function nameOf(session: Session, cell: Cell, offered: boolean): string {
  const [seat, sheep] = cell.stack ?? [];
  const name = session.say(session.view.names[seat ?? -1]);
  const kind = sheep === undefined ? cell.kind : sheep === 1 ? "single" : "stack";
  const cue =
    cell.id === session.origin ? "selected" : offered && (session.origin ? "landing" : session.view.choices.kind);
  const parts = [session.phrase(kind, { cell: cell.id, name, sheep: sheep ?? 0 }), cue && session.phrase(cue)];
  return [...parts, cell.label, session.say(cell.note)].filter(Boolean).join(", ");
}

function useSize(element: { current: Element | null }): Size {
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry?.contentRect.width && setSize(entry.contentRect));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

export function Field(): JSX.Element {
  const session = useSession();
  const { scene, growing, choices } = session.view;
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame);
  const memory = useRef<{
    mouse?: Point;
    camera?: Camera;
    size?: Size;
    framing?: string;
    dragFrom?: string | null;
    sentAt?: string | null;
  }>({}).current;

  const framing = `${scene.view} ${growing}`;
  const resized = memory.size !== size;
  if (!growing || !memory.mouse || !memory.camera || resized) memory.camera = fit(scene.view, size, growing);
  else if (memory.framing !== framing) memory.camera = widen(memory.camera, scene.view, size, memory.mouse);
  Object.assign(memory, { size, framing });
  const { x, y, scale } = memory.camera;

  const offered = new Set(session.offered);
  const tabStop = session.cell(session.focused)?.id ?? session.offered[0] ?? scene.cells[0]?.id;

  function onClick(event: MouseEvent): void {
    const id = cellOf(event);
    if (!id) return;
    if (session.touch && choices.kind === "lay" && !session.pen) {
      if (id === session.pointed) turnTile(session);
      else session.change({ pointed: id, message: "" });
    } else if (event.detail < 2 || id !== memory.sentAt) {
      // The second half of a double click must not act on what the first half did.
      const sends = !session.pen && (choices.kind === "lay" || choices.kind === "place" || id === session.target);
      memory.sentAt = sends ? id : null;
      session.pointed = id;
      activate(session, id);
    }
  }

  function onPointerMove(event: PointerEvent): void {
    if (event.pointerType === "touch" || !frame.current) return;
    const { left, top } = frame.current.getBoundingClientRect();
    memory.mouse = { x: event.clientX - left, y: event.clientY - top };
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
    <div class="vs-field" ref={frame}>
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
          memory.mouse = undefined;
          if (event.pointerType !== "touch") session.change({ pointed: null });
        }}
        onContextMenu={(event) => {
          event.preventDefault();
          event.stopPropagation();
        }}
      >
        <g class="vs-camera" key={size.width > 0} style={{ transform: `translate(${x}px,${y}px) scale(${scale})` }}>
          <g class="vs-decor" aria-hidden="true">
            <Shapes shapes={scene.ground} />
          </g>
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
          <g class="vs-decor" aria-hidden="true">
            <Shapes shapes={scene.under} />
            <Choices />
            <Stacks />
            <Shapes shapes={scene.over} />
            <Pointer />
          </g>
        </g>
      </svg>
    </div>
  );
}
