// The zoom and position at which the field is shown.
import type { SceneData } from "../types";

export type Point = { x: number; y: number };
export type Size = { width: number; height: number };
type Box = SceneData["view"];
/** A point of the scene is shown at `x + scale * point.x`, and likewise for y. */
type Shot = Point & { scale: number };

/** At this scale a pasture is 40 px wide, which a finger can hit. */
const TAPPABLE = 40 / 86.6;
const BARELY_TAPPABLE = 24 / 86.6;
const TAPPED = 0.52;
const CLOSEST = 1.05;
const CLOSEST_WHILE_GROWING = 0.6;
const CLOSEST_BY_HAND = 3;
/** To keep the same cell under the pointer, a growing field may shrink to this share of its fitted size. */
const MOST_ZOOM_OUT = 0.82;
const CELL_RADIUS = 55;

function around({ x, y, scale }: Shot, point: Point, factor: number): Shot {
  return { scale: scale * factor, x: point.x + (x - point.x) * factor, y: point.y + (y - point.y) * factor };
}

export class Camera {
  /** Where the pointer is in the frame, while it is there. */
  pointer: Point | null = null;
  /** Whether it follows a finger or the wheel, and so must not glide. */
  direct = false;
  /** While a drag paints or carries a marker, it does not move the camera. */
  isHeld = false;
  private whole: Shot = { x: 0, y: 0, scale: 0 };
  private close: Shot | null = null;
  private forOneMove = false;
  private size: Size = { width: 0, height: 0 };
  private box: Box = [0, 0, 1, 1];

  get shot(): Shot {
    return this.close ?? this.whole;
  }

  get zoomed(): boolean {
    return !!this.close;
  }

  /** Fits `box` into the frame. `growth` is the size of the text, compared with its size in a notebook. */
  frame(box: Box, size: Size, growing: boolean, growth: number): void {
    const [left, top, width, height] = box;
    const closest = growth * (growing ? CLOSEST_WHILE_GROWING : CLOSEST);
    const scale = Math.min(size.width / width, size.height / height, closest);
    const fit = {
      scale,
      x: size.width / 2 - scale * (left + width / 2),
      y: size.height / 2 - scale * (top + height / 2),
    };
    const held = growing && this.pointer && size === this.size && this.widened(box, this.pointer);
    const changed = size.width !== this.size.width || `${box}` !== `${this.box}`;
    if (size.width !== this.size.width || (changed && !growing)) this.close = null;
    [this.size, this.box] = [size, box];
    this.whole = held && held.scale >= MOST_ZOOM_OUT * scale ? held : fit;
    if (changed) this.direct = false;
  }

  /** Zoomed out just enough to take in `box`, around the pointer, so that what is under it stays there. */
  private widened([left, top, width, height]: Box, pointer: Point): Shot {
    const { x, y, scale } = this.whole;
    const shrink = (at: number, start: number, length: number, room: number) =>
      Math.min(start < -1 ? at / (at - start) : 1, start + length > room + 1 ? (room - at) / (start + length - at) : 1);
    const across = shrink(pointer.x, x + scale * left, scale * width, this.size.width);
    const down = shrink(pointer.y, y + scale * top, scale * height, this.size.height);
    return around(this.whole, pointer, Math.min(across, down));
  }

  zoom(factor: number, point: Point = { x: this.size.width / 2, y: this.size.height / 2 }): void {
    const { scale } = this.shot;
    const wanted = Math.min(scale * factor, Math.max(CLOSEST_BY_HAND, 2 * this.whole.scale));
    this.forOneMove = false;
    if (wanted > this.whole.scale * 1.001) this.moveTo(around(this.shot, point, wanted / scale));
    else this.showAll();
  }

  pan(right: number, down: number): void {
    const { x, y, scale } = this.shot;
    if (this.close) this.moveTo({ x: x + right, y: y + down, scale });
  }

  /** Some of the field always stays in the middle of the frame. */
  private moveTo({ x, y, scale }: Shot): void {
    const [left, top, width, height] = this.box;
    const within = (at: number, start: number, length: number, room: number) =>
      Math.max(room / 2 - scale * (start + length), Math.min(at, room / 2 - scale * start));
    this.close = { scale, x: within(x, left, width, this.size.width), y: within(y, top, height, this.size.height) };
  }

  showAll(): void {
    this.close = null;
    this.direct = false;
  }

  /** Zooms in on cells that are too small for a finger, and says whether it did. */
  enlargeFor(finger: Point, forOneMove: boolean, harmless: boolean): boolean {
    if (this.shot.scale >= (harmless ? BARELY_TAPPABLE : TAPPABLE)) return false;
    this.close = around(this.shot, finger, TAPPED / this.shot.scale);
    [this.direct, this.forOneMove] = [false, forOneMove];
    return true;
  }

  moveMade(): void {
    if (this.forOneMove) this.showAll();
  }

  /** Pans as little as it takes to have this cell in the frame. */
  reveal(cell: Point): void {
    const { x, y, scale } = this.shot;
    const margin = scale * CELL_RADIUS;
    const shift = (at: number, room: number) => Math.max(margin, Math.min(at, room - margin)) - at;
    const [right, down] = [shift(x + scale * cell.x, this.size.width), shift(y + scale * cell.y, this.size.height)];
    if (!right && !down) return;
    this.forOneMove ||= !this.close;
    [this.close, this.direct] = [{ x: x + right, y: y + down, scale }, false];
  }
}
