// Plays an animation without asking Python. _drawing/frames.py describes the patches from which frames are built.
import type { Playback, View } from "./types";

type Patch = [] | [unknown] | [number, number, string | unknown[]] | { [key: string]: Patch };

/** Every so many frames are kept whole, so that a jump applies only a few patches. */
const CHECKPOINT_EVERY = 64;

/** Leaves `old` as it is, and shares its unchanged parts, which then need no repainting. */
function patched(old: unknown, patch: Patch): unknown {
  if (Array.isArray(patch)) {
    if (patch.length !== 3) return patch[0];
    const before = old as unknown[];
    return before.slice(0, patch[0]).concat(patch[2], before.slice(patch[1]));
  }
  const copy = (Array.isArray(old) ? [...old] : { ...(old as object) }) as Record<string, unknown>;
  for (const [key, part] of Object.entries(patch)) {
    copy[key] = patched(copy[key], part);
    if (copy[key] === undefined) delete copy[key];
  }
  return copy;
}

export class Player {
  frame = 0;
  playing = false;
  playback: Playback | null = null;
  private text = "";
  private patches: Patch[] = [];
  private checkpoints: unknown[] = [];
  private built: [frame: number, look: unknown] = [-1, {}];
  private timer = 0;

  constructor(private readonly onChange: () => void) {}

  get last(): number {
    return (this.playback?.count ?? 1) - 1;
  }

  /** The parts of the view that the current frame replaces. */
  get look(): Partial<View> {
    if (!this.playback || this.frame >= this.patches.length) return {};
    const kept = Math.min(Math.floor(this.frame / CHECKPOINT_EVERY), this.checkpoints.length - 1);
    let [at, look] = this.built;
    if (at > this.frame || at < kept * CHECKPOINT_EVERY) [at, look] = [kept * CHECKPOINT_EVERY, this.checkpoints[kept]];
    while (at < this.frame) {
      look = patched(look, this.patches[++at] as Patch);
      if (at % CHECKPOINT_EVERY === 0) this.checkpoints[at / CHECKPOINT_EVERY] = look;
    }
    this.built = [at, look];
    return look as Partial<View>;
  }

  /** Takes in what Python has sent. */
  follow(playback: Playback | null, text: string): void {
    if (text !== this.text) {
      [this.text, this.patches] = [text, JSON.parse(text || "[]")];
      [this.checkpoints, this.built] = [[patched({}, this.patches[0] ?? {})], [-1, {}]];
    }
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
