// The whole board: status, field, bar, side panel, and whatever lies over them.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Bar } from "./bar";
import { Blocks } from "./blocks";
import { Code, Press } from "./controls";
import { Field } from "./field";
import { download } from "./files";
import { watchFocus } from "./focus";
import { onKey } from "./keys";
import { Badge } from "./painter";
import { type Session, SessionContext, useSession } from "./session";
import type { Dialog } from "./types";

export function App({ session }: { session: Session }): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    session.redraw = () => redraw({});
    const stops = [session.link.watch(() => session.catchUp()), root.current && watchFocus(root.current, session)];
    return () => stops.map((stop) => stop?.());
  }, [session]);
  const { view, dialog, link } = session;
  function preview(event: Event): void {
    const previewed = (event.target as Element).closest<HTMLElement>("[data-move]")?.dataset.move ?? null;
    if (previewed !== session.previewed) session.change({ previewed });
  }
  return (
    <SessionContext.Provider value={session}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it gathers the events of the controls inside it */}
      <div
        class="vs-root"
        ref={root}
        lang={session.language}
        data-alone={link.alone || undefined}
        data-mode={view.mode}
        data-revision={view.revision}
        tabIndex={-1}
        onKeyDown={(event) => onKey(session, event)}
        onPointerDown={() => session.walking && session.change({ walking: false })}
        onPointerOver={preview}
        onFocusIn={preview}
        onPointerEnter={() => link.health === "fine" && link.tell({ seen: view.revision })}
      >
        <div class="vs-layout" inert={!!dialog}>
          <div class="vs-table">
            <div class="vs-status">
              {view.seat !== null && <Badge seat={view.seat} />}
              <span>{session.say(view.status)}</span>
              {view.busy && <i class="vs-thinking" />}
            </div>
            {view.news && <p class="vs-news">{session.say(view.news)}</p>}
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
          <div class="vs-side">
            <div class="vs-panel">
              <Blocks blocks={view.panel} />
            </div>
            <div class="vs-tools">
              <Blocks blocks={view.tools} />
            </div>
          </div>
        </div>
        <div role="alert">
          {view.alerts.map((alert) => (
            <p key={session.say(alert)} class="vs-alert">
              {session.say(alert)}
            </p>
          ))}
          {(link.health === "gone" || link.health === "silent") && <Rescue />}
        </div>
        <p class="vs-unseen" role="status">
          {session.say(view.announcement)}
        </p>
        {dialog && <Overlay dialog={dialog} />}
      </div>
    </SessionContext.Provider>
  );
}

function Rescue(): JSX.Element {
  const session = useSession();
  const { health, record } = session.link;
  const name = record.includes("\n") ? "game.sheep" : "position.txt";
  return (
    <div class="vs-alert vs-rescue">
      <p class="vs-text">{session.phrase(health)}</p>
      {record && <Code text={record} label={session.phrase("record")} />}
      {record && <Press label={session.phrase("download")} icon="save" onPress={() => download(name, record)} />}
    </div>
  );
}

function Overlay({ dialog }: { dialog: Dialog }): JSX.Element {
  const session = useSession();
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);
  const close = () => session.change({ dialog: null, message: "" });
  return (
    <div class="vs-overlay">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll */}
      <div class="vs-dialog" ref={box} role="dialog" aria-label={session.say(dialog.title)} tabIndex={0}>
        <div class="vs-status">
          <span>{session.say(dialog.title)}</span>
          <Press label={session.phrase("close")} icon="cross" look="icon" onPress={close} />
        </div>
        <Blocks blocks={dialog.blocks} />
        <div role="alert">{session.message && <p class="vs-alert">{session.say(session.message)}</p>}</div>
      </div>
    </div>
  );
}
