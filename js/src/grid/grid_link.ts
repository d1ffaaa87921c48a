// The plain grid's connection to Python, shared by all its views.
import type { AnyModel } from "@anywidget/types";
import type { Download, Playback, SceneData, Words } from "../types";
import { download } from "./files";
import { type EmptyField, Frames, type Patch, parser, patched } from "./frames";
import { isSavedCopy, surviveSlowStart } from "./jupyter_model";
import { Player } from "./player";

export type Look = { scene: SceneData; caption?: string | null };
type Settings = {
  languages: string[];
  panel: boolean;
  playback: Omit<Playback, "frame">;
  /** Whether Python listens for these. */
  clicks: boolean;
  hovers: boolean;
  drags: boolean;
  alert: Words;
  printed: string;
};
type News = { hovered?: string | null; dragged?: string[]; markers?: Record<string, string> };
type Message = { heard?: number; behind?: number; download?: Download; reader?: string };

const TEXTS = ["_field", "_scene", "_frames", "_followed", "_settings", "_phrases", "caption", "selected"];
const LOST_NEWS_MS = 5000;

export class GridLink {
  settings!: Settings;
  phrases!: Record<string, Words>;
  /** Whether the grid never had a kernel, as in a published notebook. */
  readonly isStill: boolean;
  /** Whether its kernel has gone. */
  isGone = false;
  readonly player = new Player(() => this.frameChanged());
  private own!: Look;
  private ownSources: unknown[] = [];
  private frames = new Frames<Look>([]);
  private followed = new Frames<Look>([]);
  private followedCells: string[] = [];
  private readonly parsers = new Map<string, (text: string) => unknown>();
  private readonly listeners = new Set<() => void>();
  private readonly reader = Math.random().toString(36).slice(2);
  private news: News | null = null;
  private newsSent = 0;
  private newsTimer = 0;
  private waiting: [news: number, settle: () => void][] = [];

  constructor(private readonly model: AnyModel) {
    this.isStill = isSavedCopy(model);
    this.update();
    for (const name of TEXTS) model.on(`change:${name}`, () => this.update());
    model.on("change:frame", () => {
      if (model.get("frame") === this.player.frame) return;
      // Python or a link has moved it, and that pauses the animation.
      this.player.frame = Math.max(0, Math.min(Math.round(model.get("frame")), this.player.last));
      this.player.playing &&= this.parsed<Settings>("_settings").playback.jumps !== this.player.playback?.jumps;
      this.update();
    });
    model.on("msg:custom", (message) => this.receive(message));
    if (!this.isStill) surviveSlowStart(model, () => this.tell({ resend: true }));
  }

  get alone(): boolean {
    return !!this.model.get("_alone");
  }

  get hasPython(): boolean {
    return !this.isStill && !this.isGone;
  }

  get selected(): string | null {
    return this.model.get("selected")?.join(",") ?? null;
  }

  get caption(): string {
    return this.model.get("caption");
  }

  /** What is shown while the pointer is on this cell. */
  look(pointed: string | null): Look {
    return this.followed.at(this.followedCells.indexOf(pointed ?? "")) ?? this.frames.at(this.player.frame) ?? this.own;
  }

  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    this.player.runClock(true);
    return () => {
      this.listeners.delete(listener);
      this.player.runClock(this.listeners.size > 0);
    };
  }

  /** The trait tells links. The message tells Python, also of a second click on the same cell. */
  click(cell: string): void {
    this.sendNews();
    this.tell({ clicked: cell });
    this.write("selected", cell.split(",").map(Number));
  }

  save(kind: string, language: string): void {
    this.tell({ save: kind, language, reader: this.reader });
  }

  /** While Python has not heard the last news, newer news is gathered. Resolves when Python has heard it. */
  report(news: News): Promise<void> {
    const before = this.news;
    const dragged = [...(before?.dragged ?? []), ...(news.dragged ?? [])];
    this.news = { ...before, ...news, dragged, markers: { ...before?.markers, ...news.markers } };
    const heard = new Promise<void>((settle) => this.waiting.push([this.newsSent + 1, settle]));
    if (!this.newsTimer) this.sendNews();
    return heard;
  }

  private sendNews(): void {
    if (!this.news) return;
    const news = ++this.newsSent;
    clearTimeout(this.newsTimer);
    this.newsTimer = window.setTimeout(() => this.receive({ heard: news }), LOST_NEWS_MS);
    this.tell({ ...this.news, news });
    this.news = null;
  }

  private receive({ heard = 0, behind, download: file, reader }: Message): void {
    if (behind) setTimeout(() => this.tell({}), behind);
    if (file && reader === this.reader) download(file.name, file.text);
    for (const [news, settle] of this.waiting) if (news <= heard) settle();
    this.waiting = this.waiting.filter(([news]) => news > heard);
    if (!heard || heard !== this.newsSent) return;
    clearTimeout(this.newsTimer);
    this.newsTimer = 0;
    this.sendNews();
  }

  private tell(message: Record<string, unknown>): void {
    if (!this.hasPython) return;
    try {
      this.model.send(message);
    } catch {
      this.isGone = true;
      this.notify();
    }
  }

  private write(name: string, value: unknown): void {
    this.model.set(name, value);
    if (this.hasPython) this.model.save_changes();
  }

  private frameChanged(): void {
    this.write("frame", this.player.frame);
    this.notify();
  }

  private parsed<Parsed>(name: string): Parsed {
    if (!this.parsers.has(name)) this.parsers.set(name, parser());
    return this.parsers.get(name)?.(this.model.get(name)) as Parsed;
  }

  private update(): void {
    const [field, changes] = [this.parsed<EmptyField>("_field"), this.parsed<Patch>("_scene")];
    if (field !== this.ownSources[0] || changes !== this.ownSources[1]) {
      this.ownSources = [field, changes];
      this.own = { scene: patched(field.scene, changes) as SceneData };
    }
    const renewed = (frames: Frames<Look>, patches: Patch[]) =>
      frames.patches === patches && frames.before === this.own ? frames : new Frames<Look>(patches, this.own);
    const [cells, patches] = this.parsed<[string[], Patch[]]>("_followed");
    this.followedCells = cells;
    this.followed = renewed(this.followed, patches);
    this.frames = renewed(this.frames, this.parsed("_frames"));
    this.settings = this.parsed("_settings");
    this.phrases = this.parsed("_phrases");

    const { playback } = this.settings;
    const hasJumped = !!this.player.playback && playback.jumps !== this.player.playback.jumps;
    this.player.follow({ ...playback, count: playback.count || 1, frame: this.model.get("frame") });
    // A frame that this page wrote just before the jump may still be on its way to Python.
    if (hasJumped) this.tell({ frame: this.player.frame, jumps: playback.jumps });
    this.notify();
  }

  private notify(): void {
    this.player.runClock(this.listeners.size > 0);
    for (const listener of this.listeners) listener();
  }
}
