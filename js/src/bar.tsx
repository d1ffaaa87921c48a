// The bar under the field: what to do next, and the controls for the move being made.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Blocks } from "./blocks";
import { PlaybackControls } from "./grid/playback";
import { Press } from "./grid/press";
import { useSeen } from "./grid/screen";
import { HandOnButton } from "./hand";
import { cancel, confirmSplit, layTile, setSheep, turnTile } from "./moves";
import { type Session, useSession } from "./session";

const PEN_COLOURS = ["green", "red", "blue", "yellow"];

/** What the page itself has to say about the move or the drawing that is being made. */
export function nextTap(session: Session): string {
  if (session.pen) return session.phrase(session.pen.label ? "labelling" : session.pen.from ? "drawEnd" : "drawStart");
  if (session.target) {
    if (session.isSimple) return session.phrase("howManyRun");
    return session.phrase("howMany", { go: session.sheep, stay: (session.stack?.most ?? 0) + 1 - session.sheep });
  }
  return session.origin ? session.phrase("chooseTarget") : "";
}

function advice(session: Session): string {
  const { choices, prompt } = session.view;
  const told = nextTap(session) || session.say(session.cell(session.pointed)?.tip || prompt);
  return told || (choices.kind === "lay" ? session.phrase(session.touch ? "layByTouch" : "layByMouse") : "");
}

export function Bar(): JSX.Element | null {
  const session = useSession();
  const message = session.dialog ? "" : session.say(session.message);
  const waiting = session.link.health === "waiting" && session.phrase("waiting");
  const { choices, growing, cheers } = session.view;
  // The tile buttons stay while others lay, so that no other button slides into their place.
  const laying = choices.kind === "lay" || (choices.kind === "none" && growing && session.lays && !cheers);
  const line = useRef<HTMLParagraphElement>(null);
  useSeen(line, message);
  const { playback, actions, bare } = session.view;
  // A compact board has a bar only while there is something to put in it.
  const needed = message || waiting || session.pen || session.target || (laying && session.touch);
  const isQuiet = session.compact || session.view.mode === "explorer";
  if (isQuiet && !needed && (bare || !(playback || actions.length))) return null;
  return (
    <div class="vs-bar">
      {!session.isSimple && (
        <p ref={line} class={message || waiting ? "vs-advice vs-refusal" : "vs-advice"} aria-live="polite">
          <span>{waiting || message || advice(session)}</span>
        </p>
      )}
      <div class="vs-row">
        {session.pen ? (
          <Pen />
        ) : session.target ? (
          <Stepper />
        ) : (
          <>
            {laying && <TileButtons />}
            {playback && <PlaybackControls player={session.link.player} turns={session.view.loop_turns} />}
            <Blocks blocks={actions} />
            <HandOnButton name="main" />
            {session.isSimple && <FourthButton />}
          </>
        )}
      </div>
    </div>
  );
}

/** A child's screen has no room for a fifth. */
function FourthButton(): JSX.Element {
  const session = useSession();
  if (session.camera.zoomed && !session.view.stage.length) return <WholeField />;
  return <Press label={session.phrase("drawer")} icon="menu" onPress={() => session.change({ drawer: true })} />;
}

export function WholeField(): JSX.Element {
  const session = useSession();
  function showAll(): void {
    session.camera.showAll();
    session.redraw();
  }
  return <Press label={session.phrase("wholeField")} icon="whole" look="icon" onPress={showAll} />;
}

function Stepper(): JSX.Element {
  const session = useSession();
  const { sheep } = session;
  const most = session.stack?.most ?? 1;
  const step = (by: number) => () => setSheep(session, session.sheep + by);
  return (
    <>
      <Press label={session.phrase("fewer")} icon="minus" look="icon" disabled={sheep === 1} onPress={step(-1)} />
      <HandOnButton name="fewer" />
      <input
        type="range"
        aria-label={session.phrase("sheep")}
        min={1}
        max={most}
        value={sheep}
        onInput={(event) => setSheep(session, event.currentTarget.valueAsNumber)}
      />
      <Press label={session.phrase("more")} icon="plus" look="icon" disabled={sheep === most} onPress={step(1)} />
      <HandOnButton name="more" />
      <Press
        label={session.phrase("go", { sheep })}
        icon="check"
        look="primary"
        onPress={() => confirmSplit(session)}
      />
      <HandOnButton name="main" />
      {!session.isSimple && (
        <Press label={session.phrase("cancel")} icon="cross" look="icon" onPress={() => cancel(session)} />
      )}
    </>
  );
}

function TileButtons(): JSX.Element {
  const session = useSession();
  const { ghost, touch } = session;
  const waiting = session.view.choices.kind !== "lay";
  return (
    <>
      <Press
        label={session.phrase("turn")}
        icon="turn"
        keys={["R"]}
        disabled={waiting}
        onPress={() => turnTile(session)}
      />
      {touch && (
        <Press
          label={session.phrase("layHere")}
          icon="check"
          look="primary"
          disabled={waiting || !ghost}
          onPress={() => ghost && layTile(session, ghost)}
        />
      )}
    </>
  );
}

function Pen(): JSX.Element {
  const session = useSession();
  const adjust = (changes: object) => session.pen && session.change({ pen: { ...session.pen, ...changes } });
  return (
    <>
      {PEN_COLOURS.map((colour) => (
        <button
          key={colour}
          type="button"
          class={`vs-swatch vs-${colour}`}
          aria-label={session.phrase(colour)}
          aria-pressed={session.pen?.colour === colour}
          onClick={() => adjust({ colour })}
        />
      ))}
      <input
        type="text"
        maxLength={12}
        aria-label={session.phrase("label")}
        placeholder={session.phrase("label")}
        value={session.pen?.label}
        onInput={(event) => adjust({ label: event.currentTarget.value })}
      />
      <Press label={session.phrase("wipe")} icon="trash" look="icon" onPress={() => session.ask({ type: "wipe" })} />
      <Press label={session.phrase("done")} icon="check" look="icon" onPress={() => session.change({ pen: null })} />
    </>
  );
}
