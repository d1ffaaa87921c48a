// The plain grid: a caption, the cells, a legend, and the buttons of an animation.
import type { AnyModel } from "@anywidget/types";
import { type JSX, render } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { CellData, SceneData, Words } from "../types";
import { watchFocus, wrapTab } from "./focus";
import { pointIn } from "./gestures";
import { GridLink, type Look } from "./grid_link";
import { at, Chips } from "./painter";
import { PLAYER_KEYS, PlaybackControls } from "./playback";
import { Press } from "./press";
import { fullKind, screenHeight, toggleFullScreen, useSize, watchScreen } from "./screen";
import { describe, Legend, pointedNews, Surface } from "./surface";
import { Viewpoint, ViewpointContext } from "./viewpoint";
import { ARROWS, isForNotebook, moveAbout, shiftArrow } from "./walking";

const SEATS = ["red", "blue", "black", "white"];
/** Room for a caption and a legend, and for the cells that a slider may add. */
const LEAST_SIZE = { width: 400, height: 280 };

class GridViewpoint extends Viewpoint {
  isSaving = false;
  /** The alert and the prints that the person has closed. */
  dismissed = "";
  private hovered: string | null = null;

  constructor(readonly link: GridLink) {
    super();
  }

  get look(): Look {
    return this.link.look(this.pointed);
  }

  get scene(): SceneData {
    return this.look.scene;
  }

  get languages(): string[] {
    return this.link.settings.languages;
  }

  get phrases(): Record<string, Words> {
    return this.link.phrases;
  }

  get alone(): boolean {
    return this.link.alone;
  }

  get paints(): boolean {
    return this.link.settings.drags && this.link.hasPython;
  }

  get movesMarkers(): boolean {
    return this.link.hasPython;
  }

  paint(dragged: string[]): void {
    this.link.report({ dragged });
  }

  endStroke(): void {}

  moveMarker(key: string, cell: string): Promise<void> {
    return this.link.report({ markers: { [key]: cell } });
  }

  protected reportHover(): void {
    const hovered = this.link.settings.hovers ? this.pointed : null;
    if (hovered !== this.hovered) this.link.report({ hovered });
    this.hovered = hovered;
  }

  showSaving(isSaving: boolean): void {
    this.isSaving = isSaving;
    this.redraw();
  }
}

/** The size of the field if nothing around it decides otherwise. */
function naturalSize([, , width, height]: SceneData["view"], hasPanel: boolean): [width: number, height: number] {
  const scale = Math.min(0.68, 480 / height, 900 / width);
  const least = hasPanel ? LEAST_SIZE : { width: 0, height: 0 };
  return [Math.max(width * scale, least.width), Math.max(height * scale, least.height)];
}

function onKey(viewpoint: GridViewpoint, event: KeyboardEvent): void {
  if (isForNotebook(event)) return;
  event.stopPropagation();
  const { key } = event;
  const element = event.target as HTMLElement;
  const here = viewpoint.cell(element.dataset.hex);
  const { link, root } = viewpoint;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (element.matches("input") && (key in ARROWS || key === "Home" || key === "End")) return;
  if (key === "Tab") {
    viewpoint.walking = true;
    if (!viewpoint.full || !root || !wrapTab(root, element, event.shiftKey)) return;
  } else if (key === "Escape") {
    if (viewpoint.isSaving) viewpoint.showSaving(false);
    else if (viewpoint.full) toggleFullScreen(viewpoint);
  } else if (here && (key === "Enter" || key === " ")) {
    if (!event.repeat && viewpoint.paints) viewpoint.paint([here.id]);
    if (!event.repeat) link.click(here.id);
  } else if (link.player.last > 0 && key in PLAYER_KEYS) PLAYER_KEYS[key]?.(link.player, null);
  else if (!shiftArrow(viewpoint, event) && !moveAbout(viewpoint, key, here)) return;
  event.preventDefault();
}

function Grid({ viewpoint }: { viewpoint: GridViewpoint }): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const [, redraw] = useState({});
  const size = useSize(root);
  useLayoutEffect(() => {
    const life = new AbortController();
    viewpoint.redraw = () => redraw({});
    viewpoint.root = root.current;
    life.signal.addEventListener(
      "abort",
      viewpoint.link.watch(() => viewpoint.change({})),
    );
    for (const watch of [watchFocus, watchScreen]) if (root.current) watch(root.current, viewpoint, life.signal);
    return () => life.abort();
  }, [viewpoint]);
  const { link, scene, camera } = viewpoint;
  const { panel } = link.settings;
  const caption = viewpoint.look.caption ?? link.caption;
  // The size is chosen once, so that the grid never grows or shrinks under the pointer.
  const [width, height] = useMemo(() => naturalSize(scene.view, panel), [panel]);

  function onClick(event: MouseEvent, id: string, frame: HTMLElement): void {
    const finger = viewpoint.touch && event.detail > 0 && pointIn(frame, event);
    const onlyZooms = finger && !viewpoint.paints && camera.enlargeFor(finger, false, true);
    viewpoint.change({ pointed: id });
    if (!onlyZooms) link.click(id);
  }

  const nameOf = (cell: CellData) => describe(viewpoint, cell, viewpoint.phrase(`${SEATS[cell.stack?.[0] ?? 0]}`));
  const stacks = scene.cells.flatMap((cell) =>
    cell.stack ? (
      <g key={cell.id} data-stack={cell.id} transform={at(cell)}>
        <Chips seat={cell.stack[0]} sheep={cell.stack[1]} />
      </g>
    ) : (
      []
    ),
  );
  return (
    <ViewpointContext.Provider value={viewpoint}>
      <div class="vs-grid-holder">
        {/* biome-ignore lint/a11y/noStaticElementInteractions: it gathers the events of the controls inside it */}
        <div
          class="vs-root vs-grid"
          ref={root}
          lang={viewpoint.language}
          style={{
            "--vs-screen": screenHeight(),
            "--vs-natural": `${width}px`,
            "--vs-width": `${size.width}px`,
            "--vs-height": `${size.height}px`,
          }}
          data-mode="grid"
          data-bare={!panel || undefined}
          data-full={fullKind(viewpoint)}
          data-selected={link.selected}
          tabIndex={-1}
          onKeyDown={(event) => onKey(viewpoint, event)}
          onPointerDown={() => viewpoint.walking && viewpoint.change({ walking: false })}
        >
          <div class="vs-table">
            {panel && <Heading viewpoint={viewpoint} caption={caption} />}
            <Surface nameOf={nameOf} aspect={width / height} stacks={stacks} onClick={onClick}>
              <Notes viewpoint={viewpoint} />
            </Surface>
            <Legend />
            {panel && link.player.last > 0 && (
              <div class="vs-playback">
                <PlaybackControls player={link.player} />
              </div>
            )}
          </div>
          <p class="vs-unseen" role="status">
            {!link.player.playing && (pointedNews(viewpoint) ?? caption)}
          </p>
        </div>
      </div>
    </ViewpointContext.Provider>
  );
}

function Heading({ viewpoint, caption }: { viewpoint: GridViewpoint; caption: string }): JSX.Element {
  const { link, camera, full, isSaving } = viewpoint;
  const button = (phrase: string, icon: string, onPress: () => void) => (
    <Press label={viewpoint.phrase(phrase)} icon={icon} look="icon" onPress={onPress} />
  );
  function showAll(): void {
    camera.showAll();
    viewpoint.redraw();
  }
  function save(kind: string): void {
    link.save(kind, viewpoint.language);
    viewpoint.showSaving(false);
  }
  return (
    <div class="vs-heading">
      <div class="vs-status" title={caption}>
        {caption}
      </div>
      {camera.zoomed && button("wholeField", "whole", showAll)}
      {link.hasPython && button("save", "save", () => viewpoint.showSaving(!isSaving))}
      {isSaving && (
        <div class="vs-menu">
          {["png", "svg", "print", "html", ...(link.player.last ? ["moving"] : [])].map((kind) => (
            <Press label={viewpoint.phrase(kind)} onPress={() => save(kind)} />
          ))}
        </div>
      )}
      {(!link.alone || document.fullscreenEnabled) &&
        button(full ? "leaveFullScreen" : "fullScreen", full ? "shrink" : "grow", () => toggleFullScreen(viewpoint))}
    </div>
  );
}

/** Errors and prints lie over a corner of the field, and let the pointer through. */
function Notes({ viewpoint }: { viewpoint: GridViewpoint }): JSX.Element {
  const { settings, isGone, isStill } = viewpoint.link;
  const isMissed = isGone && (settings.clicks || settings.hovers || settings.drags);
  const alert = isMissed ? viewpoint.phrase("gone") : viewpoint.say(settings.alert);
  const all = alert + settings.printed;
  function close(): void {
    viewpoint.dismissed = all;
    viewpoint.redraw();
  }
  return (
    <div class="vs-notes" role="alert">
      {all && all !== viewpoint.dismissed && !isStill && (
        <>
          <div>
            {settings.printed && <p class="vs-output-text">{settings.printed}</p>}
            {alert && <p class="vs-alert">{alert}</p>}
          </div>
          <Press label={viewpoint.phrase("close")} icon="cross" look="icon" onPress={close} />
        </>
      )}
    </div>
  );
}

export default () => {
  let link: GridLink | undefined;
  return {
    initialize({ model }: { model: AnyModel }): void {
      link = new GridLink(model);
    },
    render({ model, el }: { model: AnyModel; el: HTMLElement }): () => void {
      link ??= new GridLink(model);
      el.classList.add("vs-grid-host");
      render(<Grid viewpoint={new GridViewpoint(link)} />, el);
      return () => render(null, el);
    },
  };
};
