// The clock of an animation, which plays without asking Python.
import type { Playback } from "../types";

export class Player {
  frame = 0;
  playing = false;
  playback: Playback | null = null;
  private timer = 0;

  constructor(private readonly onChange: () => void) {}

  get last(): number {
    return (this.playback?.count ?? 1) - 1;
  }

  /** Takes in what Python has sent. */
  follow(playback: Playback | null): void {
    if (playback?.jumps !== this.playback?.jumps) {
      this.frame = playback?.frame ?? 0;
      this.playing = !!playback?.plays && !matchMedia("(prefers-reduced-motion)").matches;
    }
    this.playback = playback;
    this.frame = Math.min(this.frame, this.last);
  }

  goTo(frame: number, playing = false): void {
    this.frame = Math.max(0, Math.min(frame, this.last));
    this.playing = playing && this.frame < this.last;
    this.onChange();
  }

  toggle(): void {
    this.goTo(this.frame < this.last ? this.frame : 0, !this.playing);
  }

  /** The clock runs only while the animation is playing and on the page. */
  runClock(shown: boolean): void {
    if (!shown || !this.playing) {
      cancelAnimationFrame(this.timer);
      this.timer = 0;
    } else if (!this.timer) {
      let since = performance.now();
      const tick = (now: number) => {
        const interval = 1000 * (this.playback?.seconds ?? 1);
        this.timer = requestAnimationFrame(tick);
        if (now - since < interval) return;
        // After a delay it carries on from there, and doesn't hurry to catch up.
        since = now - since < 2 * interval ? since + interval : now;
        this.goTo(this.frame + 1, true);
      };
      this.timer = requestAnimationFrame(tick);
    }
  }
}
