// What one view of a board knows that Python doesn't: the move being made, the pen, the open dialog.

import { download } from "./grid/files";
import { useViewpoint, Viewpoint } from "./grid/viewpoint";
import type { Link, Shown } from "./link";
import { Running } from "./running";
import type { Dialog, Request, SceneData, Words } from "./types";

const MOST_PAINTED = 100;

export class Session extends Viewpoint {
  origin: string | null = null;
  target: string | null = null;
  sheep = 1;
  /** The text of a move that is being pointed at in a list. */
  previewed: string | null = null;
  turn = 0;
  pen: { colour: string; label: string; from: string | null } | null = null;
  message: Words = "";
  dialog: Dialog | null = null;
  /** Whether a child's screen is showing its panel and tools. */
  drawer = false;
  /** Whether tiles have been laid from this view. */
  lays = false;
  readonly running = new Running(this);
  /** Whether the game has ended while this view was showing it. Only then is the ending played out. */
  sawEnding = false;
  private seen: Shown;
  private strokeName = "";
  private hovered: string | null = null;

  constructor(readonly link: Link) {
    super();
    this.seen = link.view;
    this.lays = this.view.choices.kind === "lay";
    this.select(this.view.select[1], false);
  }

  get view(): Shown {
    return this.seen;
  }

  get scene(): SceneData {
    return this.seen.scene;
  }

  get languages(): string[] {
    return this.seen.languages;
  }

  get phrases(): Record<string, Words> {
    return this.link.phrases;
  }

  get alone(): boolean {
    return this.link.alone;
  }

  /** On an enlarged field, a drag moves the camera. */
  get paints(): boolean {
    const { choices } = this.view;
    return (
      choices.kind === "click" && !!(choices.paints || choices.strokes) && this.movesMarkers && !this.camera.zoomed
    );
  }

  get movesMarkers(): boolean {
    return !this.pen && this.link.health !== "gone";
  }

  get isGame(): boolean {
    return ["play", "learn", "puzzle"].includes(this.view.mode);
  }

  /** Whether it is a child's screen. */
  get isSimple(): boolean {
    return this.view.sentence !== null && !this.compact;
  }

  /** Whether the board takes its size from the field. */
  get compact(): boolean {
    return (this.view.compact || this.view.bare) && !this.view.stage.length;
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
    if (this.pen || (this.link.health === "gone" && !this.link.tour)) return [];
    if (this.stack) return this.stack.paths.flatMap((path) => path.slice(-1));
    if (choices.kind === "split") return Object.keys(choices.stacks);
    if (choices.kind === "lay") return choices.fits[this.turn] ?? [];
    return choices.kind === "place" ? choices.cells : [];
  }

  /** Takes in Python's newest view. */
  catchUp(): void {
    const before = this.seen;
    this.seen = this.link.view;
    this.lays ||= this.view.choices.kind === "lay";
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
    if (before.mode !== this.view.mode) [this.pen, this.drawer] = [null, false];
    if (before.edition !== this.view.edition) void this.refreshDialog();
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

  override change(changes: Partial<Session>): void {
    super.change(changes);
  }

  /** Resolves to whether Python accepted. */
  async ask(request: Request): Promise<boolean> {
    this.drawer = false;
    const verdict = await this.link.ask(request, { seat: this.view.acting, language: this.language });
    if (!verdict) return false;
    if (verdict.download) void download(verdict.download.name, verdict.download.text);
    this.change({ message: verdict.message ?? "", dialog: verdict.dialog ?? this.dialog });
    return verdict.ok;
  }

  /** The answer is dropped if the dialog has been closed or left meanwhile. */
  private async refreshDialog(): Promise<void> {
    const request = this.dialog?.refresh;
    if (!request) return;
    const verdict = await this.link.ask(request, { seat: this.view.acting, language: this.language });
    if (verdict?.dialog && this.dialog?.refresh) this.change({ dialog: verdict.dialog });
  }

  /** Tells Python about the cell under the pointer, if it has changed and Python wants to know. */
  protected reportHover(): void {
    this.link.pointAt(this.pointed);
    const hovered = this.view.reports.includes("hovered") ? this.pointed : null;
    if (hovered !== this.hovered) this.link.tellLatest({ hovered });
    this.hovered = hovered;
  }

  /** A stroke of one cell is a click. */
  paint(added: string[]): void {
    const { choices } = this.view;
    if (added.length === this.stroke.length) this.strokeName = Math.random().toString(36);
    if (this.stroke.length < 2 || choices.kind !== "click") return;
    if (choices.strokes) this.ask({ type: "stroke", name: this.strokeName, value: this.stroke.join(" ") });
    else this.change({ previewed: this.paintedCells.join("+") });
  }

  endStroke(isCancelled: boolean): void {
    const { choices } = this.view;
    if (this.stroke.length < 2 || choices.kind !== "click" || !choices.paints) return;
    this.change({ previewed: null });
    if (!isCancelled) this.ask({ type: "paint", cells: this.paintedCells });
  }

  private get paintedCells(): string[] {
    return [...new Set(this.stroke)].slice(0, MOST_PAINTED);
  }

  moveMarker(name: string, value: string): Promise<boolean> {
    return this.ask({ type: "marker", name, value });
  }

  reportClick(clicked: string): void {
    if (this.view.reports.includes("clicked") && !this.pen) this.link.tell({ clicked });
  }
}

export const useSession = (): Session => useViewpoint() as Session;
