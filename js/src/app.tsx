// The whole board: heading, field, bar, side panel, and whatever lies over them.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Bar, nextTap, WholeField } from "./bar";
import { Blocks } from "./blocks";
import { countEnds } from "./ending";
import { Field } from "./field";
import { watchFocus } from "./grid/focus";
import { ICONS } from "./grid/icons";
import { Badge } from "./grid/painter";
import { Press } from "./grid/press";
import { fullKind, revealNewBoard, screenHeight, toggleFullScreen, useSize, watchScreen } from "./grid/screen";
import { Legend, pointedNews } from "./grid/surface";
import { ViewpointContext } from "./grid/viewpoint";
import { useBackToMenu } from "./history";
import { onKey, watchTurnKey } from "./keys";
import type { Shown } from "./link";
import { ReadAloud, SoundSwitch } from "./listening";
import { Alerts, Overlay } from "./messages";
import { RivalStrip } from "./rival";
import { type Session, useSession } from "./session";
import { watchTaps } from "./taps";

/** Up to these widths, the panel goes under the field, and then only the way to the full screen is left. */
const NARROW_PX = 680;
const SLIVER_PX = 200;
/** A sentence with more letters than this is set smaller. */
const LONG_SENTENCE = 64;

/** The width that a compact board has if nothing around it decides otherwise. */
function naturalWidth({ scene, playback, status, bare }: Shown): number {
  const [, , width, height] = scene.view;
  return Math.max(width * Math.min(0.68, 480 / height, 900 / width), !bare && (playback || status) ? 400 : 0);
}

export function App({ session }: { session: Session }): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const [, redraw] = useState({});
  const { width, height } = useSize(root);
  useLayoutEffect(() => {
    const life = new AbortController();
    session.redraw = () => redraw({});
    session.root = root.current;
    life.signal.addEventListener(
      "abort",
      session.link.watch(() => session.catchUp()),
    );
    for (const watch of [watchFocus, watchScreen, watchTaps, watchTurnKey])
      if (root.current) watch(root.current, session, life.signal);
    if (root.current && !session.compact) revealNewBoard(root.current, life.signal);
    return () => life.abort();
  }, [session]);
  useBackToMenu(session);
  const { view, dialog, link, fillsScreen, compact, isSimple } = session;
  const drawer = isSimple && session.drawer;
  const natural = useMemo(() => naturalWidth(view), [view.bare]);
  const tools = compact || view.bare ? [] : view.tools;
  const narrow = !compact && width > 0 && width <= (fillsScreen ? height : NARROW_PX);
  // Under the field, a newcomer would not see the offer to learn the rules.
  const offer = view.panel.find(
    (block) => narrow && !isSimple && block.kind === "button" && block.request.type === "learn",
  );
  const panel = [...(view.bare ? [] : view.panel.filter((block) => block !== offer)), ...view.printed];
  // The engine's lines change under a pointer that stands still. After a move, it has to point again.
  useLayoutEffect(() => {
    const previewed = root.current?.querySelector<HTMLElement>(".vs-line > :hover")?.dataset.move;
    if (previewed && session.previewed && !session.touch && previewed !== session.previewed)
      session.change({ previewed });
  }, [session, view]);
  function preview(event: Event): void {
    const previewed = (event.target as Element).closest<HTMLElement>("[data-move]")?.dataset.move ?? null;
    if (previewed !== session.previewed) session.change({ previewed });
  }
  return (
    <ViewpointContext.Provider value={session}>
      <div class="vs-holder">
        {/* biome-ignore lint/a11y/noStaticElementInteractions: it gathers the events of the controls inside it */}
        <div
          class="vs-root"
          ref={root}
          lang={session.language}
          style={{
            "--vs-screen": screenHeight(),
            "--vs-width": `${width}px`,
            "--vs-height": `${height}px`,
            "--vs-counted": view.ending ? countEnds(view.ending) : "0s",
            "--vs-natural": compact ? `${natural}px` : undefined,
          }}
          data-compact={compact || undefined}
          data-simple={isSimple || undefined}
          data-drawer={drawer || undefined}
          data-bare={view.bare || undefined}
          data-alone={link.alone || undefined}
          data-full={fullKind(session)}
          data-roomy={(fillsScreen && width >= 1000 && height >= 560) || undefined}
          data-narrow={narrow || undefined}
          data-sliver={(!compact && width > 0 && width <= SLIVER_PX && !fillsScreen) || undefined}
          data-ended={view.ending ? (session.sawEnding ? "now" : "earlier") : undefined}
          data-mode={view.mode}
          data-revision={view.revision}
          tabIndex={-1}
          onKeyDown={(event) => onKey(session, event)}
          onPointerDown={() => session.walking && session.change({ walking: false })}
          onPointerOver={(event) => event.pointerType === "touch" && preview(event)}
          onPointerMove={(event) => !event.buttons && preview(event)}
          onClick={(event) =>
            drawer && (event.target as Element).matches(".vs-layout") && session.change({ drawer: false })
          }
          onFocusIn={preview}
          onPointerEnter={() => link.health === "fine" && link.tell({ seen: view.revision })}
          onPointerLeave={(event) => event.pointerType !== "touch" && preview(event)}
        >
          <div class="vs-layout" inert={!!dialog}>
            <div class={view.stage.length ? "vs-table vs-staged" : "vs-table"} inert={drawer}>
              {!view.bare && <Heading />}
              <Alerts />
              {!view.bare && <RivalStrip>{offer && <Blocks blocks={[offer]} />}</RivalStrip>}
              {view.stage.length ? (
                // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll
                <div class="vs-stage" tabIndex={0}>
                  <Blocks blocks={view.stage} />
                </div>
              ) : (
                <>
                  <Field />
                  <Legend />
                </>
              )}
              <Bar />
            </div>
            {panel.length + tools.length > 0 && (
              <div class="vs-side">
                {isSimple && <DrawerHead />}
                <div class="vs-panel">
                  <Blocks blocks={panel} />
                </div>
                <div class="vs-tools">
                  <Blocks blocks={tools} />
                </div>
              </div>
            )}
          </div>
          <p class="vs-unseen" role="status">
            {!link.player.playing && (pointedNews(session) ?? session.say(view.announcement))}
          </p>
          {dialog && <Overlay dialog={dialog} />}
        </div>
      </div>
    </ViewpointContext.Provider>
  );
}

function Heading(): JSX.Element {
  const session = useSession();
  const { view, camera, isSimple } = session;
  return (
    <div class="vs-heading">
      {view.cheers ? (
        <svg class="vs-star" viewBox="1 1 22 22" aria-hidden="true">
          <path d={ICONS.star} />
        </svg>
      ) : (
        view.seat !== null && <Badge seat={view.seat} />
      )}
      <div>{isSimple ? <Sentence /> : <Status />}</div>
      {camera.zoomed && !view.stage.length && !isSimple && <WholeField />}
      {session.compact && <Blocks blocks={view.tools} />}
      {(!isSimple || view.mode === "learn") && <ReadAloud />}
      {!isSimple && <Switches />}
    </div>
  );
}

function Status(): JSX.Element {
  const session = useSession();
  const { view } = session;
  return (
    <>
      <div class="vs-status">
        <span>{session.say(view.status)}</span>
        {view.busy && <i class="vs-thinking" />}
      </div>
      {view.news && <p class={view.is_bad_news ? "vs-news vs-bad" : "vs-news"}>{session.say(view.news)}</p>}
    </>
  );
}

/** All that a child's screen says. A first step's task stays while its move is made. */
function Sentence(): JSX.Element {
  const session = useSession();
  const { view, link, dialog } = session;
  const message = link.health === "waiting" ? session.phrase("waiting") : !dialog && session.say(session.message);
  const text = message || (view.mode !== "learn" && nextTap(session)) || session.say(view.sentence ?? "");
  return (
    <div class="vs-status" data-long={text.length > LONG_SENTENCE || undefined} aria-live="polite">
      <span class={message ? "vs-refused" : undefined}>{text}</span>
      {view.busy && <i class="vs-thinking" />}
    </div>
  );
}

function Switches(): JSX.Element {
  const session = useSession();
  const { full } = session;
  return (
    <>
      <SoundSwitch />
      {(!session.link.alone || document.fullscreenEnabled) && (
        <Press
          label={session.phrase(full ? "leaveFullScreen" : "fullScreen")}
          icon={full ? "shrink" : "grow"}
          look="icon"
          keys={["F"]}
          onPress={() => toggleFullScreen(session)}
        />
      )}
    </>
  );
}

/** The drawer takes the focus when it opens, and hands it back when it closes, so that keys stay with the board. */
function DrawerHead(): JSX.Element {
  const session = useSession();
  const head = useRef<HTMLDivElement>(null);
  const { drawer } = session;
  useLayoutEffect(() => {
    if (!drawer) return;
    head.current?.querySelector<HTMLElement>("button:last-child")?.focus({ preventScroll: true });
    return () => session.root?.focus({ preventScroll: true });
  }, [drawer]);
  return (
    <div class="vs-switches" ref={head}>
      {session.view.mode !== "learn" && <ReadAloud />}
      <Switches />
      <Press
        label={session.phrase("close")}
        icon="cross"
        look="icon"
        onPress={() => session.change({ drawer: false })}
      />
    </div>
  );
}
