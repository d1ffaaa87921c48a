// Puts scenes and frames together from patches, which _grid/frames.py describes.
import type { SceneData } from "../types";

export type Patch = [] | [unknown] | [number, number, string | unknown[]] | { [key: string]: Patch };

/** Every so many frames are kept whole, so that a jump applies only a few patches. */
const CHECKPOINT_EVERY = 64;

/** Leaves `old` as it is, and shares its unchanged parts, which then need no repainting. */
export function patched(old: unknown, patch: Patch): unknown {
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

/** The empty field, which Python sends only when it changes. */
export type EmptyField = { serial: number; scene: SceneData };

/** Parses a text again only if it is not the one from last time. */
export function parser<Parsed>(): (text: string | undefined) => Parsed {
  let last: [text: string | undefined, parsed: Parsed] | undefined;
  return (text) => {
    if (!last || last[0] !== text) last = [text, JSON.parse(text || "null")];
    return last[1];
  };
}

export class Frames<Look> {
  private readonly checkpoints: unknown[];
  private built: [frame: number, look: unknown] = [-1, {}];

  /** The first patch applies to `before`, and each other to the frame before it. */
  constructor(
    readonly patches: Patch[],
    readonly before: object = {},
  ) {
    this.checkpoints = [patched(before, patches[0] ?? {})];
  }

  at(frame: number): Look | undefined {
    if (frame < 0 || frame >= this.patches.length) return;
    const kept = Math.min(Math.floor(frame / CHECKPOINT_EVERY), this.checkpoints.length - 1);
    let [at, look] = this.built;
    if (at > frame || at < kept * CHECKPOINT_EVERY) [at, look] = [kept * CHECKPOINT_EVERY, this.checkpoints[kept]];
    while (at < frame) {
      look = patched(look, this.patches[++at] as Patch);
      if (at % CHECKPOINT_EVERY === 0) this.checkpoints[at / CHECKPOINT_EVERY] = look;
    }
    this.built = [at, look];
    return look as Look;
  }
}
