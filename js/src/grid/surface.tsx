// The cells as buttons, with the scene's layers around them, and the mouse and fingers on them.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { CellData } from "../types";
import { watchDrags } from "./drags";
import { pointIn, watchGestures } from "./gestures";
import { art, at, Pasture, Shapes } from "./painter";
import { prefersStillness, useSize } from "./screen";
import { useViewpoint, type Viewpoint } from "./viewpoint";

/** The size of text in a notebook, in px. */
const USUAL_TEXT = 14;

export const cellOf = (event: Event): string | null =>
  (event.target as Element).closest<SVGElement>("[data-hex]")?.dataset.hex ?? null;

/** What a screen reader says of a cell. `owner` is the name of the player whose sheep stand on it. */
export function describe(viewpoint: Viewpoint, cell: CellData, owner: string, ...cues: (string | false)[]): string {
  const sheep = cell.stack?.[1] ?? 0;
  const kind = sheep ? (sheep === 1 ? "single" : "stack") : cell.kind;
  const what = viewpoint.phrase(kind, { cell: cell.id, name: owner, sheep });
  return [what, ...cues, cell.label, viewpoint.say(cell.note)].filter(Boolean).join(", ");
}

/** Caches the accessible names of empty cells, which stay the same objects from view to view. */
const plainNames = new WeakMap<CellData, [phrases: object, name: string]>();

function plainName(viewpoint: Viewpoint, cell: CellData): string {
  const { phrases } = viewpoint;
  if (plainNames.get(cell)?.[0] !== phrases) plainNames.set(cell, [phrases, describe(viewpoint, cell, "")]);
  return `${plainNames.get(cell)?.[1]}`;
}

export function Ring({ id, look }: { id: string | null; look: string }): JSX.Element | null {
  const viewpoint = useViewpoint();
  const cell = viewpoint.cell(id);
  if (!cell) return null;
  const turned = viewpoint.scene.flat ? "rotate(30)" : "";
  return (
    <path
      class={look}
      d={art.hex}
      transform={`${at(cell)}${turned}scale(${look.includes("vs-movable") ? 0.97 : 0.91})`}
    />
  );
}

type SurfaceProps = {
  /** The field may change shape, and must not slip from under the pointer when it does. */
  growing?: boolean;
  offered?: string[];
  /** Names the cells that have sheep or are offered. It is asked again when `namesKey` changes. */
  nameOf: (cell: CellData, isOffered: boolean) => string;
  namesKey?: string;
  hidesHover?: boolean;
  aspect?: number;
  /** What lies between the marks under the stacks and those over them. */
  stacks: ComponentChildren;
  /** What lies over the whole scene. */
  top?: ComponentChildren;
  children?: ComponentChildren;
  onClick: (event: MouseEvent, id: string, frame: HTMLElement) => void;
  onRightDrag?: (event: PointerEvent, from: string | null, to: string | null) => void;
};

export function Surface(props: SurfaceProps): JSX.Element {
  const viewpoint = useViewpoint();
  const { scene, camera } = viewpoint;
  const { offered = [], nameOf } = props;
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame);
  const memory = useRef<{ dragFrom?: string | null; flat?: boolean }>({}).current;
  useLayoutEffect(() => {
    const life = new AbortController();
    for (const watch of [watchDrags, watchGestures]) if (frame.current) watch(frame.current, viewpoint, life.signal);
    return () => life.abort();
  }, [viewpoint]);

  const text = useMemo(() => frame.current && Number.parseFloat(getComputedStyle(frame.current).fontSize), [size]);
  camera.frame(scene.view, size, !!props.growing, (text || USUAL_TEXT) / USUAL_TEXT);
  const { x, y, scale } = camera.shot;
  const tabStop = viewpoint.cell(viewpoint.focused)?.id ?? offered[0] ?? scene.cells[0]?.id;

  const pastures = useMemo(() => {
    const offers = new Set(offered);
    return (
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
            name={cell.stack || offers.has(cell.id) ? nameOf(cell, offers.has(cell.id)) : plainName(viewpoint, cell)}
            flat={scene.flat}
            tabStop={cell.id === tabStop}
            offered={offers.has(cell.id)}
          />
        ))}
      </>
    );
  }, [scene.cells, tabStop, `${offered}`, props.namesKey, viewpoint.phrases]);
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
    if (id && frame.current) props.onClick(event, id, frame.current);
  }

  function onPointerMove(event: PointerEvent): void {
    if (event.pointerType === "touch" || !frame.current) return;
    camera.pointer = pointIn(frame.current, event);
    if (cellOf(event) !== viewpoint.pointed) viewpoint.change({ pointed: cellOf(event), touch: false });
  }

  const isOnMarker = viewpoint.movesMarkers && scene.markers.some(({ cell }) => cell === viewpoint.pointed);
  return (
    <div
      class="vs-field"
      ref={frame}
      style={{ "--vs-aspect": props.aspect, cursor: viewpoint.carried?.isHeld ? "grabbing" : isOnMarker ? "grab" : "" }}
      data-zoomed={camera.zoomed || undefined}
      data-paints={viewpoint.paints || undefined}
    >
      {/* biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useSemanticElements: the root takes the keys */}
      <svg
        role="group"
        aria-label={viewpoint.phrase("board")}
        font-family={art.font}
        onClick={onClick}
        onPointerMove={onPointerMove}
        onPointerUp={(event) =>
          event.button === 2 && props.onRightDrag?.(event, memory.dragFrom ?? null, cellOf(event))
        }
        onPointerDown={(event) => {
          memory.dragFrom = cellOf(event);
          viewpoint.touch = event.pointerType === "touch";
        }}
        onPointerLeave={(event) => {
          if (event.pointerType === "touch") return;
          camera.pointer = null;
          viewpoint.change({ pointed: null });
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
              {props.stacks}
              <g style={{ "--vs-scale": scale || 1 }}>
                <Shapes shapes={scene.over} decimalSign={viewpoint.decimalSign} language={viewpoint.language} />
              </g>
              <Shapes shapes={texts} />
              {props.top}
              {!props.hidesHover && !viewpoint.touch && <Ring id={viewpoint.pointed} look="vs-hover" />}
              <Ring id={viewpoint.focused} look="vs-focus" />
              <Markers />
              <PointedValue />
            </g>
          </g>
        </g>
      </svg>
      {props.children}
    </div>
  );
}

/** On a large grid a marker is drawn larger than its cell, so that it can still be found. */
function Markers(): JSX.Element {
  const { scene, carried, camera } = useViewpoint();
  const size = Math.max(1, 0.33 / (camera.shot.scale || 1));
  return (
    <g>
      {scene.markers.map((marker, index) => (
        <path
          {...marker.shape}
          data-marker={marker.key}
          transform={`${at(carried?.index === index ? carried : marker)}scale(${size})`}
        />
      ))}
    </g>
  );
}

function PointedValue(): JSX.Element | null {
  const viewpoint = useViewpoint();
  const [cell, value] = [viewpoint.cell(viewpoint.pointed), viewpoint.pointedValue];
  if (!cell || !value) return null;
  return (
    <g class="vs-value" transform={`${at(cell)}scale(${1 / (viewpoint.camera.shot.scale || 1)})`}>
      <rect x={-5 * value.length - 6} y="-12" width={10 * value.length + 12} height="24" rx="8" />
      <text y="5">{value}</text>
    </g>
  );
}

/** What a screen reader hears of the pointed cell besides its name: its value, and any marker on it. */
export function pointedNews(viewpoint: Viewpoint): string | undefined {
  const marker = viewpoint.walking && viewpoint.scene.markers.find(({ cell }) => cell === viewpoint.pointed);
  return marker ? viewpoint.phrase("marker", { name: viewpoint.say(marker.name) }) : viewpoint.pointedValue;
}

export function Legend(): JSX.Element {
  const viewpoint = useViewpoint();
  const { legend, scale } = viewpoint.scene;
  const ticks = scale?.ticks.map((tick) => tick.replace(".", viewpoint.decimalSign)) ?? [];
  return (
    <div class="vs-legend">
      {scale && (
        <span class="vs-heat">
          <svg viewBox={`0 0 ${scale.strips.length} 1`} preserveAspectRatio="none" aria-hidden="true">
            {scale.strips.map(({ fill }, index) => (
              <rect x={index} width={scale.strips.length - index} height="1" fill={`${fill}`} />
            ))}
          </svg>
          <span>
            {ticks.map((tick) => (
              <span>{tick}</span>
            ))}
          </span>
        </span>
      )}
      {legend.map(({ name, signs }) => (
        <span>
          <svg viewBox="-54 -54 108 108" aria-hidden="true">
            <Shapes shapes={signs} />
          </svg>
          {viewpoint.say(name)}
        </span>
      ))}
    </div>
  );
}
