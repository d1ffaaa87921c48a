import type { JSX } from "preact";
import { Memoised } from "./painter";

/** A board adds its own to these. */
export const ICONS: Record<string, string> = {
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  turnBack: "M11 5l-7 7 7 7M19 5l-7 7 7 7",
  turnOn: "M13 5l7 7-7 7M5 5l7 7-7 7",
  cross: "M6 6l12 12M18 6L6 18",
  save: "M12 3v12M7 10l5 5 5-5M4 20h16",
  grow: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  shrink: "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5",
  whole: "M10 3a7 7 0 1 0 .1 0M15 15l6 6M7 10h6",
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
