// The whole board: heading, field, bar, side panel, and whatever lies over them.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Bar } from "./bar";
import { Blocks } from "./blocks";
import { Press } from "./controls";
import { Field } from "./field";
import { watchFocus } from "./focus";
import { onKey, watchTurnKey } from "./keys";
import { Alerts, Overlay } from "./messages";
import { Badge } from "./painter";
import { screenHeight, toggleFullScreen, useSize, watchScreen } from "./screen";
import { type Session, SessionContext, useSession } from "./session";
import { watchTaps } from "./taps";

/** Up to these widths, the panel goes under the field, and then only the way to the full screen is left. */
const NARROW_PX = 680;
const SLIVER_PX = 200;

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
    return () => life.abort();
  }, [session]);
  const { view, dialog, link, fillsScreen } = session;
  function preview(event: Event): void {
    const previewed = (event.target as Element).closest<HTMLElement>("[data-move]")?.dataset.move ?? null;
    if (previewed !== session.previewed) session.change({ previewed });
  }
  return (
    <SessionContext.Provider value={session}>
      <div>
        {/* biome-ignore lint/a11y/noStaticElementInteractions: it gathers the events of the controls inside it */}
        <div
          class="vs-root"
          ref={root}
          lang={session.language}
          style={{ "--vs-screen": screenHeight() }}
          data-alone={link.alone || undefined}
          data-full={fillsScreen || undefined}
          data-narrow={(width > 0 && width <= (fillsScreen ? height : NARROW_PX)) || undefined}
          data-sliver={(width > 0 && width <= SLIVER_PX && !fillsScreen) || undefined}
          data-mode={view.mode}
          data-revision={view.revision}
          tabIndex={-1}
          onKeyDown={(event) => onKey(session, event)}
          onPointerDown={() => session.walking && session.change({ walking: false })}
          onPointerOver={preview}
          onFocusIn={preview}
          onPointerEnter={() => link.health === "fine" && link.tell({ seen: view.revision })}
          onPointerLeave={(event) => event.pointerType !== "touch" && preview(event)}
        >
          <div class="vs-layout">
            <div class={view.stage.length ? "vs-table vs-staged" : "vs-table"}>
              <Heading />
              <Alerts />
              {view.stage.length ? (
                // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll
                <div class="vs-stage" tabIndex={0}>
                  <Blocks blocks={view.stage} />
                </div>
              ) : (
                <Field />
              )}
              <Bar />
            </div>
            {view.panel.length + view.tools.length > 0 && (
              <div class="vs-side">
                <div class="vs-panel">
                  <Blocks blocks={view.panel} />
                </div>
                <div class="vs-tools">
                  <Blocks blocks={view.tools} />
                </div>
              </div>
            )}
          </div>
          <p class="vs-unseen" role="status">
            {session.say(view.announcement)}
          </p>
          {dialog && <Overlay dialog={dialog} />}
        </div>
      </div>
    </SessionContext.Provider>
  );
}

function Heading(): JSX.Element {
  const session = useSession();
  const { view, camera, full } = session;
  function showAll(): void {
    camera.showAll();
    session.redraw();
  }
  return (
    <div class="vs-heading">
      {view.seat !== null && <Badge seat={view.seat} />}
      <div>
        <div class="vs-status">
          <span>{session.say(view.status)}</span>
          {view.busy && <i class="vs-thinking" />}
        </div>
        {view.news && <p class={view.is_bad_news ? "vs-news vs-bad" : "vs-news"}>{session.say(view.news)}</p>}
      </div>
      {camera.zoomed && !view.stage.length && (
        <Press label={session.phrase("wholeField")} icon="whole" look="icon" onPress={showAll} />
      )}
      {(!session.link.alone || document.fullscreenEnabled) && (
        <Press
          label={session.phrase(full ? "leaveFullScreen" : "fullScreen")}
          icon={full ? "shrink" : "grow"}
          look="icon"
          keys={["F"]}
          onPress={() => toggleFullScreen(session)}
        />
      )}
    </div>
  );
}
