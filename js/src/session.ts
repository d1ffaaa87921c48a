// What one view of a board knows that Python doesn't: the move being made, the pen, the open dialog.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Camera } from "./camera";
import { download } from "./files";
import type { Link, Shown } from "./link";
import { Running } from "./running";
import type { Cell, Dialog, Request, Words } from "./types";

export class Session {
  origin: string | null = null;
  target: string | null = null;
  sheep = 1;
  /** The cell under the mouse or the keyboard's focus, or last tapped. */
  pointed: string | null = null;
  /** The cell that the Tab key leads to. */
  focused: string | null = null;
  /** The text of a move that is being pointed at in a list. */
  previewed: string | null = null;
  turn = 0;
  touch = matchMedia("(hover: none)").matches;
  /** Whether the arrow keys walk over the pastures, as they do once the Tab key has led there. */
  walking = false;
  pen: { colour: string; label: string; from: string | null } | null = null;
  message: Words = "";
  dialog: Dialog | null = null;
  /** Whether the person has asked for the full screen. */
  full = false;
  /** Whether tiles have been laid from this view. */
  lays = false;
  root: HTMLElement | null = null;
  readonly camera = new Camera();
  readonly running = new Running(this);
  /** Whether the game has ended while this view was showing it. Only then is the ending played out. */
  sawEnding = false;
  redraw: () => void = () => {};
  private seen: Shown;
  private hovered: string | null = null;
  private cellsById = new Map<string, Cell>();

  constructor(readonly link: Link) {
    this.seen = link.view;
    this.index();
    this.select(this.view.select[1], false);
  }

  get view(): Shown {
    return this.seen;
  }

  get isGame(): boolean {
    return ["play", "learn", "puzzle"].includes(this.view.mode);
  }

  get fillsScreen(): boolean {
    return this.full || this.link.alone;
  }

  /** Whether the board takes its size from the field. */
  get compact(): boolean {
    return (this.view.compact || this.view.bare) && !this.view.stage.length;
  }

  get language(): string {
    const { languages } = this.view;
    if (languages.length === 1) return `${languages[0]}`;
    return navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => languages.includes(code)) ?? "en";
  }

  get decimalSign(): string {
    return this.language === "de" ? "," : ".";
  }

  /** The heat map's number for the cell that is pointed at. */
  get pointedValue(): string | undefined {
    return this.view.scene.values[this.pointed ?? ""]?.replace(".", this.decimalSign);
  }

  say(words: Words | undefined): string {
    return typeof words === "object" ? (words[this.language] ?? words.en ?? "") : (words ?? "");
  }

  phrase(key: string, gaps: Record<string, string | number> = {}): string {
    return this.say(this.link.phrases[key]).replace(/\{(\w+)\}/g, (_, name) => `${gaps[name]}`);
  }

  cell(id: string | null | undefined): Cell | undefined {
    return this.cellsById.get(id ?? "");
  }

  /** The selected stack's choices. */
  get stack(): { most: number; paths: string[][] } | undefined {
    const { choices } = this.view;
    return choices.kind === "split" && this.origin ? choices.stacks[this.origin] : undefined;
  }

  /** Where the ghost tile is. On the bare table it waits in the middle. */
  get ghost(): string | null {
    return this.pointed ?? (this.view.scene.cells.every((cell) => cell.kind === "table") ? "0,0" : null);
  }

  /** The cells on which a click does something now. */
  get offered(): string[] {
    const { choices } = this.view;
    if (this.pen || this.link.health === "gone") return [];
    if (this.stack) return this.stack.paths.flatMap((path) => path.slice(-1));
    if (choices.kind === "split") return Object.keys(choices.stacks);
    if (choices.kind === "lay") return choices.fits[this.turn] ?? [];
    return choices.kind === "place" ? choices.cells : [];
  }

  /** Takes in Python's newest view. */
  catchUp(): void {
    const before = this.seen;
    this.seen = this.link.view;
    if (before !== this.seen) this.index(before);
    this.running.follow(before.revision !== this.view.revision);
    this.sawEnding = !!this.view.ending && (before.ending ? this.sawEnding : before.mode === this.view.mode);
    if (before.revision !== this.view.revision) {
      this.origin = this.target = this.previewed = null;
      this.message = "";
      if (this.touch) this.pointed = null;
      this.camera.moveMade();
    }
    const suggested = (view: Shown) => (view.choices.kind === "lay" ? view.choices.suggested : undefined);
    const tile = suggested(this.view);
    if (tile && !suggested(before)) {
      [this.turn, this.pointed] = tile;
      this.camera.showAll();
    }
    if (before.mode !== this.view.mode) this.pen = null;
    if (before.select[0] !== this.view.select[0]) this.select(this.view.select[1], false);
    this.change({});
  }

  select(id: string | null, report = true): void {
    const { choices } = this.view;
    const origin = choices.kind === "split" && id && id in choices.stacks ? id : null;
    this.running.skipReturn();
    if (report && origin !== this.origin) this.link.tell({ selected: origin });
    this.change({ origin, target: null, message: "" });
  }

  change(changes: Partial<Session>): void {
    Object.assign(this, changes);
    this.reportHover();
    this.redraw();
  }

  /** Resolves to whether Python accepted. */
  async ask(request: Request): Promise<boolean> {
    const verdict = await this.link.ask(request, { seat: this.view.acting, language: this.language });
    if (!verdict) return false;
    if (verdict.download) void download(verdict.download.name, verdict.download.text);
    this.change({ message: verdict.message ?? "", dialog: verdict.dialog ?? this.dialog });
    return verdict.ok;
  }

  /** Tells Python about the cell under the pointer, if it has changed and Python wants to know. */
  reportHover(): void {
    const hovered = this.view.reports.includes("hovered") ? this.pointed : null;
    if (hovered !== this.hovered) this.link.tellLatest({ hovered });
    this.hovered = hovered;
  }

  reportClick(clicked: string): void {
    if (this.view.reports.includes("clicked") && !this.pen) this.link.tell({ clicked });
  }

  private index(before?: Shown): void {
    this.lays ||= this.view.choices.kind === "lay";
    if (before?.scene.cells === this.view.scene.cells) return;
    this.cellsById = new Map(this.view.scene.cells.map((cell) => [cell.id, cell]));
  }
}

export const SessionContext = createContext<Session>(null as never);
export const useSession = (): Session => useContext(SessionContext);
