// Alerts and dialogs, which appear where the person is looking.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Blocks } from "./blocks";
import { download } from "./grid/files";
import { Press } from "./grid/press";
import { useHiddenTop, useSeen } from "./grid/screen";
import { useSession } from "./session";
import type { Dialog } from "./types";

export function Alerts(): JSX.Element {
  const session = useSession();
  const { view, link } = session;
  const box = useRef<HTMLDivElement>(null);
  const alerts = view.alerts.map((alert) => session.say(alert));
  if (view.saves_in_browser && !link.alone && !isSecureContext) alerts.push(session.phrase("notKept"));
  useSeen(box, alerts.join());
  // A dialog may have asked for a file that takes long to make, and shows by itself that it is waiting.
  const hasStopped = link.health === "gone" || (link.health === "silent" && !session.dialog);
  return (
    <div role="alert" class="vs-alerts" ref={box} tabIndex={alerts.length ? 0 : undefined}>
      {alerts.map((alert) => (
        <p key={alert} class="vs-alert">
          {alert}
        </p>
      ))}
      {hasStopped && (link.awaitsKernel || !link.isStill) && <Rescue />}
    </div>
  );
}

function Rescue(): JSX.Element {
  const session = useSession();
  const { health, record } = session.link;
  const name = record.includes("\n") ? "game.sheep" : "position.txt";
  return (
    <div class="vs-alert vs-rescue">
      <p class="vs-text">{session.phrase(health)}</p>
      {record && !session.link.tour && (
        <Press label={session.phrase("download")} icon="save" onPress={() => download(name, record)} />
      )}
    </div>
  );
}

/** It lies in the board's own box. A modal one would be placed in the window, which in VS Code is far off screen. */
export function Overlay({ dialog }: { dialog: Dialog }): JSX.Element {
  const session = useSession();
  const box = useRef<HTMLDialogElement>(null);
  const alert = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.focus({ preventScroll: true });
    box.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
  }, []);
  useSeen(alert, session.say(session.message));
  const hidden = useHiddenTop(session.root);
  const close = () => session.change({ dialog: null, message: "" });
  return (
    <dialog
      class="vs-dialog"
      ref={box}
      style={{ "--vs-hidden": `${hidden}px` }}
      aria-label={session.say(dialog.title)}
      tabIndex={-1}
      open
    >
      <div class="vs-status">
        <span>{session.say(dialog.title)}</span>
        {session.link.isSlow && <i class="vs-thinking" />}
        <Press label={session.phrase("close")} icon="cross" look="icon" onPress={close} />
      </div>
      <Blocks blocks={dialog.blocks} />
      <div role="alert" ref={alert}>
        {session.message && <p class="vs-alert">{session.say(session.message)}</p>}
      </div>
    </dialog>
  );
}
