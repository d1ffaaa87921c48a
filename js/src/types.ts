// The data that Python sends. Its makers are _drawing/scene.py, _modes/mode.py and _modes/controls.py.

/** One wording for everybody, or one for each language. */
export type Words = string | Record<string, string>;
export type Request = { type: string } & Record<string, unknown>;
export type Shape = { text?: string } & Record<string, string | number>;
export type Point = { x: number; y: number };

export interface Cell extends Point {
  id: string;
  kind: "meadow" | "plain" | "wall" | "table";
  fill: string;
  seam: string;
  decor?: number;
  stack?: [seat: number, sheep: number];
  label?: string;
  note?: Words;
  tip?: Words;
}

export interface Scene {
  flat: boolean;
  view: [left: number, top: number, width: number, height: number];
  cells: Cell[];
  ground: Shape[];
  under: Shape[];
  over: Shape[];
}

export interface TileShape {
  offsets: [q: number, r: number][];
  hexagons: string;
  outline: string;
}

export type Choices =
  | { kind: "none" }
  | { kind: "click"; axes?: string[] }
  | { kind: "place"; seat: number; sheep: number; cells: string[] }
  | { kind: "lay"; shapes: TileShape[]; fits: string[][] }
  | { kind: "split"; seat: number; stacks: Record<string, { most: number; paths: string[][] }> };

export interface Dialog {
  title: Words;
  blocks: Block[];
}

export interface Button {
  kind: "button";
  label: Words;
  request: Request;
  icon?: string;
  seat?: number;
  look?: "primary" | "icon" | "tool" | "link";
  disabled?: boolean;
  pressed?: boolean;
  keys?: string[];
}

export interface Field {
  kind: "field";
  control: "select" | "text" | "lines" | "number" | "slider";
  name: string;
  label: Words;
  value: string | number;
  /** Sent with the value as soon as it changes. A field without one belongs to a form. */
  request?: Request;
  options?: [value: string, label: Words][];
  least?: number;
  most?: number;
  seat?: number;
  bare?: boolean;
}

export interface Player {
  name: Words;
  detail: Words;
  pastures: number;
  herd: number;
  state: "turn" | "out" | "winner" | "";
}

export interface MoveEntry {
  node: number;
  ply: number;
  seat: number;
  label: Words;
  depth?: number;
  mark?: string;
}

export interface Chart {
  kind: "chart";
  label: Words;
  first: number;
  last: number;
  duel: boolean;
  current: number;
  lines: { seat: number; points: [ply: number, height: number][] }[];
  flags: [ply: number, height: number][];
  request: Request;
}

export type Block =
  | Button
  | Field
  | Chart
  | { kind: "row"; blocks: Block[]; look?: "tabs" }
  | { kind: "slots"; blocks: Block[]; count: number }
  | { kind: "text"; text: Words; look?: string }
  | { kind: "code"; text: string; label: Words }
  | { kind: "meter"; label: Words; share: number; seats?: [number, number] }
  | { kind: "players"; players: Player[]; compact: boolean }
  | { kind: "moves"; label: Words; entries: MoveEntry[]; current: number; clickable: boolean }
  | { kind: "form"; blocks: Block[]; submit: Words; request: Request }
  | { kind: "open"; label: Words }
  | { kind: "draw"; label: Words };

export interface View {
  revision: number;
  mode: string;
  language: string | null;
  scene: Scene;
  choices: Choices;
  status: Words;
  seat: number | null;
  busy: boolean;
  growing: boolean;
  drawable: boolean;
  prompt: Words;
  announcement: Words;
  alerts: Words[];
  names: Words[];
  slide: [origin: string, target: string] | null;
  select: [serial: number, cell: string | null];
  actions: Block[];
  panel: Block[];
  tools: Block[];
  tick: boolean;
}

export interface Verdict {
  id: string;
  ok: boolean;
  message?: Words;
  dialog?: Dialog;
  download?: { name: string; text: string };
}
