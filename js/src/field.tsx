// The field of a board: the grid's surface, with the moves that can be made on it.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Choices, Pointer } from "./cues";
import { Cheers, Count, Petals } from "./ending";
import { pointIn } from "./grid/gestures";
import { describe, Surface } from "./grid/surface";
import { HandOnCell } from "./hand";
import { activate, turnTile } from "./moves";
import { useSession } from "./session";
import { Stacks } from "./stacks";
import type { CellData } from "./types";

export function Field(): JSX.Element {
  const session = useSession();
  const { scene, growing, choices, ending, names } = session.view;
  const { camera } = session;
  const memory = useRef({ sent: false, aspect: scene.view[2] / scene.view[3] }).current;

  function nameOf(cell: CellData, isOffered: boolean): string {
    const cue = cell.id === session.origin ? "selected" : isOffered && (session.origin ? "landing" : choices.kind);
    const owner = session.say(names[cell.stack?.[0] ?? -1]);
    return describe(session, cell, owner, cue && session.phrase(cue), !!cell.shut_in && session.phrase("shutIn"));
  }

  function onClick(event: MouseEvent, id: string, frame: HTMLElement): void {
    const sends = !session.pen && (choices.kind === "lay" || choices.kind === "place" || id === session.target);
    const finger = session.touch && event.detail > 0 && pointIn(frame, event);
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

  function onRightDrag(event: PointerEvent, origin: string | null, target: string | null): void {
    if (choices.kind === "lay") turnTile(session);
    else if (origin && target && session.view.drawable) {
      const colour = session.pen?.colour ?? (event.altKey ? "blue" : event.ctrlKey ? "red" : "green");
      session.ask({ type: "mark", origin, target, colour, label: "" });
    }
  }

  return (
    <Surface
      growing={growing}
      offered={session.offered}
      nameOf={nameOf}
      namesKey={`${choices.kind} ${session.origin}`}
      hidesHover={choices.kind === "lay" && !session.pen}
      aspect={memory.aspect}
      stacks={
        <>
          <Choices />
          <Stacks />
        </>
      }
      top={
        <>
          {ending && <Count ending={ending} />}
          <Pointer />
          <HandOnCell />
        </>
      }
      onClick={onClick}
      onRightDrag={onRightDrag}
    >
      {ending?.celebrates && session.sawEnding && <Petals />}
      {session.view.cheers && <Cheers />}
    </Surface>
  );
}
