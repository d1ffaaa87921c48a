// The connection to Python, shared by all views of one board. docs/architecture.md explains the protocol.
import type { AnyModel } from "@anywidget/types";
import { download } from "./grid/files";
import { type EmptyField, Frames, type Patch, parser, patched } from "./grid/frames";
import { isInJupyter, isSavedCopy, surviveSlowStart } from "./grid/jupyter_model";
import { Player } from "./grid/player";
import { Tour } from "./tour";
import type { Envelope, Request, SceneData, Verdict, View, Words } from "./types";

/** The `highlight` is a move that the page draws by itself. */
export type Shown = View & Envelope & { highlight?: string };
type Stamp = { seat: number | null; language: string };
export type Health = "fine" | "waiting" | "silent" | "gone";
type Pending = { request: Request & { id: string }; settle: (verdict: Verdict | null) => void };
type Texts = Record<string, string>;
type Message = { state?: Texts; verdict?: Verdict; tock?: number; behind?: number; heard?: boolean };

const RESEND_MS = 700;
const SILENT_MS = 5000;
const MAX_RESEND_MS = 20_000;
const LOST_TICK_MS = 5000;
const MAX_QUEUE = 40;
const LOST_NEWS_MS = 5000;
const FRAME_NEWS_MS = 200;

export class Link {
  view: Shown;
  health: Health = "fine";
  /** Whether a request has waited so long that it was sent again, as it does for a large download. */
  isSlow = false;
  phrases: Record<string, Words>;
  /** Whether the board never had a kernel, as in a published notebook. */
  readonly isStill: boolean;
  /** Whether it is a game in progress that can go on once its cell is run again. */
  readonly awaitsKernel: boolean;
  readonly tour: Tour | null;
  readonly player = new Player(() => this.frameChanged());
  /** The view as Python sent it, before the player's frame is laid over it. */
  private received: Shown;
  private news: Record<string, unknown> | null = null;
  private newsTimer = 0;
  private frameToldAt = 0;
  private framesText = "";
  private frames = new Frames<Partial<View>>([]);
  /** The cell whose frame is shown, where the frames follow the pointer. */
  private followedCell: string | null = null;
  private pointed: string | null = null;
  private readonly listeners = new Set<() => void>();
  private readonly queue: Pending[] = [];
  private readonly prefix = Math.random().toString(36).slice(2);
  private sent = 0;
  private reported = false;
  private viewText: string;
  private fieldText = "";
  private readonly parseField = parser<EmptyField | null>();
  private resendTimer = 0;
  private tickTimer = 0;
  /** The texts of a board with secrets. They come as messages, since the model is saved with the notebook. */
  private privateTexts: Texts | null = null;

  constructor(private readonly model: AnyModel) {
    this.isStill = isSavedCopy(model);
    const tour = this.isStill && model.get("_tour");
    this.tour = tour ? new Tour(tour, () => this.showTour()) : null;
    // The game may have gone on since its tour was made.
    if (this.tour?.record !== undefined && this.tour.record !== model.get("_record")) this.tour = null;
    this.viewText = model.get("_view");
    const sent: Shown | undefined = this.viewText ? this.onItsField(JSON.parse(this.viewText)) : undefined;
    this.view = this.received = (this.tour?.view ?? sent) as Shown;
    this.awaitsKernel = this.isStill && isInJupyter(model) && sent?.mode === "play" && !sent.ending;
    this.showFrame();
    this.phrases = JSON.parse(model.get("_phrases"));
    for (const name of ["_view", "_field", "_frames"]) model.on(`change:${name}`, () => this.update());
    addEventListener("pagehide", () => this.report(false));
    addEventListener("pageshow", () => this.report(true));
    model.on("change:_verdict", () => this.receive({ verdict: model.get("_verdict") }));
    model.on("msg:custom", (message) => this.receive(message));
    if (this.isStill) this.health = "gone";
    else surviveSlowStart(model, () => this.tell({ resend: true }));
    if (model.get("_private")) this.tell({ resend: true });
  }

  private text(name: string): string {
    return this.privateTexts?.[name] ?? this.model.get(name);
  }

  /** Whether the board is all that its page holds. Then the page itself says when the connection is lost. */
  get alone(): boolean {
    return !!this.model.get("_alone");
  }

  get record(): string {
    return this.text("_record");
  }

  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    this.report(true);
    this.keepTicking();
    this.player.runClock(true);
    return () => {
      this.listeners.delete(listener);
      this.player.runClock(this.listeners.size > 0);
      this.report(false);
    };
  }

  /** Tells Python whether the board is on the page, and in which languages. Bots stop while it is not. */
  private report(here: boolean): void {
    const shown = here && this.listeners.size > 0;
    if (shown !== this.reported)
      this.tell({ shown, reader: this.prefix, languages: navigator.languages, site: location.origin });
    this.reported = shown;
  }

  /** Resolves to null if the request was never sent, or can't be answered. */
  ask(request: Request, stamp: Stamp): Promise<Verdict | null> {
    if (this.tour && request.type === "download") download("game.sheep", this.record);
    else if (this.tour) return Promise.resolve(this.tour.answer(request) ? { id: "", ok: true, message: "" } : null);
    const secondMove = request.type === "move" && this.queue.some((pending) => pending.request.type === "move");
    if (secondMove || this.health === "gone" || this.queue.length >= MAX_QUEUE) return Promise.resolve(null);
    return new Promise((settle) => {
      const stamped = { ...request, ...stamp, id: `${this.prefix}-${this.sent++}`, revision: this.view.revision };
      // A dragged slider only needs to deliver its last value.
      const last = this.queue.at(-1)?.request;
      const subject = (one?: object) => JSON.stringify({ ...one, value: 0, id: 0, revision: 0, seat: 0 });
      const superseded = this.queue.length > 1 && "value" in request && subject(last) === subject(stamped);
      if (superseded) this.queue.pop()?.settle(null);
      if (this.queue.push({ request: stamped, settle }) === 1) this.post();
    });
  }

  /** Sends news that needs no verdict. Only this kind of message shows that the kernel is gone. */
  tell(message: Record<string, unknown>): void {
    if (this.health === "gone") return;
    try {
      this.model.send(message);
    } catch {
      clearTimeout(this.resendTimer);
      this.isSlow = false;
      for (const pending of this.queue.splice(0)) pending.settle(null);
      this.setHealth("gone");
    }
  }

  /** For news of which only the latest matters. While Python has not heard the last, newer news replaces older. */
  tellLatest(news: Record<string, unknown>): void {
    this.news = { ...this.news, ...news };
    if (!this.newsTimer) this.sendNews();
  }

  private sendNews(): void {
    const { news } = this;
    clearTimeout(this.newsTimer);
    [this.news, this.newsTimer] = [null, news ? window.setTimeout(() => this.sendNews(), LOST_NEWS_MS) : 0];
    if (news) this.tell({ news });
  }

  private frameChanged(): void {
    const { frame, playing, playback } = this.player;
    if (!playing || performance.now() - this.frameToldAt > FRAME_NEWS_MS) {
      this.frameToldAt = performance.now();
      this.tellLatest({ frame, jumps: playback?.jumps });
    }
    this.showFrame();
    this.notify();
  }

  pointAt(cell: string | null): void {
    const { followed } = this.received;
    if (cell === this.pointed) return;
    this.pointed = cell;
    if (!cell && followed?.stays) return;
    this.followedCell = cell;
    if (!followed) return;
    this.showFrame();
    this.notify();
  }

  private showTour(): void {
    this.received = this.tour?.view ?? this.received;
    this.showFrame();
    this.notify();
  }

  private showFrame(): void {
    const { playback, followed } = this.received;
    if (this.framesText !== this.text("_frames")) {
      this.framesText = this.text("_frames");
      this.frames = new Frames(JSON.parse(this.framesText || "[]"));
    }
    this.player.follow(playback);
    this.player.runClock(this.listeners.size > 0);
    const frame = playback ? this.player.frame : (followed?.cells.indexOf(this.followedCell ?? "") ?? -1);
    this.view = { ...this.received, ...this.frames.at(frame) };
  }

  private post(): void {
    const pending = this.queue[0];
    if (!pending) return;
    const resendAfter = (delay: number) => {
      this.resendTimer = window.setTimeout(() => {
        this.isSlow = true;
        if (this.alone) this.notify();
        else this.setHealth(delay > SILENT_MS ? "silent" : "waiting");
        if (this.listeners.size) resendAfter(Math.min(2 * delay, MAX_RESEND_MS));
        this.tell({ request: pending.request });
      }, delay);
    };
    resendAfter(RESEND_MS);
    if (this.privateTexts || this.model.get("_private")) this.tell({ request: pending.request });
    else {
      this.model.set("_request", pending.request);
      this.model.save_changes();
    }
  }

  private receive({ state, verdict, tock, behind, heard }: Message): void {
    if (state) {
      this.privateTexts = state;
      this.update();
    }
    if (heard) this.sendNews();
    if (behind) setTimeout(() => this.tell({ resend: true }), behind);
    if (tock !== undefined) this.tickAfter(tock);
    if (!verdict || verdict.id !== this.queue[0]?.request.id) return;
    clearTimeout(this.resendTimer);
    this.isSlow = false;
    this.update();
    this.setHealth("fine");
    this.queue.shift()?.settle(verdict);
    // Wait until the model's change event is over. During it, the model would not send our write to Python.
    const next = this.queue[0];
    if (next) queueMicrotask(() => this.post());
  }

  private update(): void {
    const known = { _view: this.viewText, _field: this.fieldText, _frames: this.framesText };
    if (Object.entries(known).every(([name, text]) => text === this.text(name))) return;
    this.viewText = this.text("_view");
    const view = this.onItsField(JSON.parse(this.viewText));
    if (`${view.languages}` !== `${this.view.languages}`) this.phrases = JSON.parse(this.text("_phrases"));
    if (view.select[0] !== this.received.select[0] || !view.followed) this.followedCell = this.pointed;
    this.received = view;
    this.showFrame();
    this.keepTicking();
    this.notify();
  }

  /** Puts the empty field, which Python sends only when it changes, back under the scene. */
  private onItsField(view: Shown): Shown {
    if (view.followed?.paused && !this.isStill) view.followed = null;
    this.fieldText = this.text("_field");
    const field = this.parseField(this.fieldText);
    if (view.field && field?.serial !== view.field) {
      this.tell({ resend: true });
      return { ...view, scene: this.received?.scene ?? field?.scene };
    }
    return { ...view, scene: patched(field?.scene, view.scene as unknown as Patch) as SceneData };
  }

  /** Where Python has no threads, it thinks in short steps, each of which we ask for. */
  private keepTicking(): void {
    if (!this.tickTimer && this.view.tick) this.tickAfter(0);
  }

  private tickAfter(delay: number): void {
    clearTimeout(this.tickTimer);
    this.tickTimer = window.setTimeout(() => {
      this.tickTimer = 0;
      if (!this.view.tick || !this.listeners.size || this.health === "gone") return;
      this.tickAfter(LOST_TICK_MS);
      this.tell({ tick: true });
    }, delay);
  }

  private setHealth(health: Health): void {
    if (health === this.health) return;
    this.health = health;
    this.notify();
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}
