// Which part of the table is in sight.
import type { SceneData } from "./types";

export type Point = { x: number; y: number };

/** A point of the scene is shown at `x + scale * point.x`, and likewise for y. */
export type Camera = Point & { scale: number };
export type Size = { width: number; height: number };

const CLOSEST = 1.05;
const CLOSEST_WHILE_GROWING = 0.6;
const MOST_ZOOM_OUT = 0.75;

export function fit([left, top, width, height]: SceneData["view"], size: Size, growing: boolean): Camera {
  const scale = Math.min(size.width / width, size.height / height, growing ? CLOSEST_WHILE_GROWING : CLOSEST);
  return { scale, x: size.width / 2 - scale * (left + width / 2), y: size.height / 2 - scale * (top + height / 2) };
}

/** Zooms out just enough to take in `view`, around the pointer, so that what is under it stays there. */
export function widen(
  camera: Camera,
  [left, top, width, height]: SceneData["view"],
  size: Size,
  pointer: Point,
): Camera {
  const shrink = (at: number, start: number, length: number, room: number) =>
    Math.min(start < 0 ? at / (at - start) : 1, start + length > room ? (room - at) / (start + length - at) : 1);
  const needed = Math.min(
    shrink(pointer.x, camera.x + camera.scale * left, camera.scale * width, size.width),
    shrink(pointer.y, camera.y + camera.scale * top, camera.scale * height, size.height),
  );
  const factor = Math.min(
    1,
    Math.max(needed, (MOST_ZOOM_OUT * fit([left, top, width, height], size, true).scale) / camera.scale),
  );
  return {
    scale: camera.scale * factor,
    x: pointer.x + (camera.x - pointer.x) * factor,
    y: pointer.y + (camera.y - pointer.y) * factor,
  };
}
