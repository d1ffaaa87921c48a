// The connection to Python, shared by all views of one board. docs/architecture.md explains the protocol.
import type { AnyModel } from "@anywidget/types";
import { isSavedCopy, surviveSlowStart } from "./jupyter_model";
import { Player } from "./player";
import type { Frame, Request, StaticField, Verdict, View, Words } from "./types";

export type Shown = View & Frame;
type Stamp = { seat: number | null; language: string };
export type Health = "fine" | "waiting" | "silent" | "gone";
type Pending = { request: Request & { id: string }; settle: (verdict: Verdict | null) => void };
type Message = { verdict?: Verdict; tock?: number; behind?: number; heard?: boolean };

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
  phrases: Record<string, Words>;
  readonly player = new Player(() => this.frameChanged());
  /** The view as Python sent it, before the player's frame is laid over it. */
  private received: Shown;
  private news: Record<string, unknown> | null = null;
  private newsTimer = 0;
  private frameToldAt = 0;
  private framesText = "";
  private readonly listeners = new Set<() => void>();
  private readonly queue: Pending[] = [];
  private readonly prefix = Math.random().toString(36).slice(2);
  private sent = 0;
  private reported = false;
  private viewText: string;
  private fieldText = "";
  private field: StaticField | null = null;
  private resendTimer = 0;
  private tickTimer = 0;

  constructor(private readonly model: AnyModel) {
    this.viewText = model.get("_view");
    this.view = this.received = this.onItsField(JSON.parse(this.viewText));
    this.showFrame();
    this.phrases = JSON.parse(model.get("_phrases"));
    for (const name of ["_view", "_field", "_frames"]) model.on(`change:${name}`, () => this.update());
    addEventListener("pagehide", () => this.report(false));
    addEventListener("pageshow", () => this.report(true));
    model.on("change:_verdict", () => this.receive({ verdict: model.get("_verdict") }));
    model.on("msg:custom", (message) => this.receive(message));
    if (isSavedCopy(model)) this.health = "gone";
    else surviveSlowStart(model, () => this.tell({ resend: true }));
  }

  /** Whether the board is all that its page holds. Then the page itself says when the connection is lost. */
  get alone(): boolean {
    return !!this.model.get("_alone");
  }

  get record(): string {
    return this.model.get("_record");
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

  private showFrame(): void {
    this.framesText = this.model.get("_frames");
    this.player.follow(this.received.playback, this.framesText ?? "");
    this.player.runClock(this.listeners.size > 0);
    this.view = { ...this.received, ...this.player.look };
  }

  private post(): void {
    const pending = this.queue[0];
    if (!pending) return;
    const resendAfter = (delay: number) => {
      this.resendTimer = window.setTimeout(() => {
        if (!this.alone) this.setHealth(delay > SILENT_MS ? "silent" : "waiting");
        if (this.listeners.size) resendAfter(Math.min(2 * delay, MAX_RESEND_MS));
        this.tell({ request: pending.request });
      }, delay);
    };
    resendAfter(RESEND_MS);
    this.model.set("_request", pending.request);
    this.model.save_changes();
  }

  private receive({ verdict, tock, behind, heard }: Message): void {
    if (heard) this.sendNews();
    if (behind) setTimeout(() => this.tell({ resend: true }), behind);
    if (tock !== undefined) this.tickAfter(tock);
    if (!verdict || verdict.id !== this.queue[0]?.request.id) return;
    clearTimeout(this.resendTimer);
    this.update();
    this.setHealth("fine");
    this.queue.shift()?.settle(verdict);
    // Wait until the model's change event is over. During it, the model would not send our write to Python.
    const next = this.queue[0];
    if (next) queueMicrotask(() => this.post());
  }

  private update(): void {
    const known = { _view: this.viewText, _field: this.fieldText, _frames: this.framesText };
    if (Object.entries(known).every(([name, text]) => text === this.model.get(name))) return;
    this.viewText = this.model.get("_view");
    const view = this.onItsField(JSON.parse(this.viewText));
    if (`${view.languages}` !== `${this.view.languages}`) this.phrases = JSON.parse(this.model.get("_phrases"));
    this.received = view;
    this.showFrame();
    this.keepTicking();
    this.notify();
  }

  /** Puts the empty field, which Python sends only when it changes, back under the scene. */
  private onItsField(view: Shown): Shown {
    if (this.fieldText !== this.model.get("_field")) {
      this.fieldText = this.model.get("_field");
      this.field = JSON.parse(this.fieldText || "null");
    }
    if (!view.field) return view;
    if (this.field?.serial !== view.field.serial) {
      this.tell({ resend: true });
      return view;
    }
    const { changes } = view.field;
    const plain = this.field.cells;
    const cells = Object.keys(changes).length
      ? plain.map((cell) => (changes[cell.id] ? { ...cell, ...changes[cell.id] } : cell))
      : plain;
    const under = [...this.field.under, ...view.scene.under];
    return { ...view, scene: { ...view.scene, cells, ground: this.field.ground, under } };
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
