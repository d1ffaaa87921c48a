// What one view of a grid or a board knows that Python doesn't: the pointer, the focus and the camera.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { CellData, SceneData, Words } from "../types";
import { Camera, type Point } from "./camera";

/** A marker that is being dragged, or that Python has yet to move. `index` is its place among the scene's markers. */
export type Carried = Point & { index: number; isHeld: boolean };

export abstract class Viewpoint {
  /** The cell under the mouse or the keyboard's focus, or last tapped. */
  pointed: string | null = null;
  /** The cell that the Tab key leads to. */
  focused: string | null = null;
  touch = matchMedia("(hover: none)").matches;
  /** Whether the arrow keys walk over the cells, as they do once the Tab key has led there. */
  walking = false;
  /** Whether the person has asked for the full screen. */
  full = false;
  carried: Carried | null = null;
  /** The cells of the drag that is going on. */
  stroke: string[] = [];
  root: HTMLElement | null = null;
  readonly camera = new Camera();
  redraw: () => void = () => {};
  private indexed: [cells: CellData[], byId: Map<string, CellData>] = [[], new Map()];

  abstract get scene(): SceneData;
  abstract get languages(): string[];
  abstract get phrases(): Record<string, Words>;
  /** Whether the widget is all that its page holds. */
  abstract get alone(): boolean;
  /** Whether a drag over cells paints. */
  abstract get paints(): boolean;
  /** Whether a marker can be dragged. */
  abstract get movesMarkers(): boolean;

  /** The stroke has reached the `added` cells. */
  abstract paint(added: string[]): void;
  abstract endStroke(isCancelled: boolean): void;
  /** Resolves when Python has answered. */
  abstract moveMarker(key: string, cell: string): Promise<unknown>;
  /** Called after every change, since the pointed cell may be another. */
  protected abstract reportHover(): void;

  get fillsScreen(): boolean {
    return this.full || this.alone;
  }

  get language(): string {
    const { languages } = this;
    if (languages.length === 1) return `${languages[0]}`;
    const read = navigator.languages.map((tag) => tag.replace(/-.*/, ""));
    return read.find((code) => languages.includes(code)) ?? "en";
  }

  get decimalSign(): string {
    return this.phrase("decimal");
  }

  /** The heat map's number for the cell that is pointed at. */
  get pointedValue(): string | undefined {
    return this.scene.values[this.pointed ?? ""]?.replace(".", this.decimalSign);
  }

  say(words: Words | undefined): string {
    return typeof words === "object" ? (words[this.language] ?? words.en ?? "") : (words ?? "");
  }

  phrase(key: string, gaps: Record<string, string | number> = {}): string {
    return this.say(this.phrases[key]).replace(/\{(\w+)\}/g, (_, name) => `${gaps[name]}`);
  }

  cell(id: string | null | undefined): CellData | undefined {
    const { cells } = this.scene;
    if (cells !== this.indexed[0]) this.indexed = [cells, new Map(cells.map((cell) => [cell.id, cell]))];
    return this.indexed[1].get(id ?? "");
  }

  change(changes: Partial<Viewpoint>): void {
    Object.assign(this, changes);
    this.reportHover();
    this.redraw();
  }
}

export const ViewpointContext = createContext<Viewpoint>(null as never);
export const useViewpoint = (): Viewpoint => useContext(ViewpointContext);
