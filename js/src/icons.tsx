import type { JSX } from "preact";
import { Memoised } from "./painter";

const ICONS: Record<string, string> = {
  undo: "M8 5L3 10l5 5M3 10h11a5 5 0 0 1 0 10h-3",
  redo: "M16 5l5 5-5 5M21 10H10a5 5 0 0 0 0 10h3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  first: "M6 5v14M18 5l-7 7 7 7",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  turnBack: "M11 5l-7 7 7 7M19 5l-7 7 7 7",
  turnOn: "M13 5l7 7-7 7M5 5l7 7-7 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  check: "M4 13l5 5L20 6",
  cross: "M6 6l12 12M18 6L6 18",
  turn: "M20 4v6h-6M20 10a8 8 0 1 0-1 7",
  open: "M3 19V5h6l2 3h10v11z",
  save: "M12 3v12M7 10l5 5 5-5M4 20h16",
  help: "M8 8a4 4 0 1 1 6 3.5c-2 1-2 2-2 3.5M12 20v.1",
  grid: "M9 4L7 20M17 4l-2 16M4 9h17M3 15h17",
  pen: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  dice: "M4 4h16v16H4zM8.5 8.5v.1M12 12v.1M15.5 15.5v.1",
  look: "M10 3a7 7 0 1 0 .1 0M15 15l6 6",
  hex: "M12 2l9 5v10l-9 5-9-5V7z",
  tile: "M8 6h14l-6 12H2zM15 6L9 18M5 12h14",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  up: "M12 20V5M6 11l6-6 6 6",
  star: "M12 3l2.7 6 6.3.6-4.8 4.3 1.5 6.4L12 17l-5.7 3.3 1.5-6.4L3 9.6 9.3 9z",
  grow: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  shrink: "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5",
  whole: "M10 3a7 7 0 1 0 .1 0M15 15l6 6M7 10h6",
  sound: "M3 9h4l5-4v14l-5-4H3zM16 9q2 3 0 6M19 6q4.5 6 0 12",
  mute: "M3 9h4l5-4v14l-5-4H3zM16 9.5l5 5M21 9.5l-5 5",
  speak: "M6 4h12q3 0 3 3v7q0 3-3 3h-7l-5 4v-4q-3 0-3-3V7q0-3 3-3zM8 9.5v2M12 7.5v6M16 9.5v2",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  clock: "M12 3a9 9 0 1 0 .1 0M12 7v5l3 3",
};

export class Icon extends Memoised<{ name: string }> {
  render(): JSX.Element {
    const { name } = this.props;
    return (
      <svg class="vs-icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[name]} />
      </svg>
    );
  }
}
