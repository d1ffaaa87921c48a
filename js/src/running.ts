// Sheep on their way. A move that is made here runs before Python has answered, and runs back if it is not played.
import type { Point } from "./grid/camera";
import { prefersStillness } from "./grid/screen";
import type { Session } from "./session";
import { playLanding, playRefusal } from "./sounds";

const CELL_WIDTH = 86.6;
const HOP_HEIGHT = 13;
/** The share of a run's time that the landing takes. */
const LANDING = 0.2;

export type SentMove = { origin: string; target: string; sheep: number };

/** One hop for each pasture on the way, and then a soft landing. The offsets are measured from the target. */
function keyframes(from: Point, to: Point, hops: number): Keyframe[] {
  const hopping = Array.from({ length: 2 * hops + 1 }, (_, half) => {
    const left = 1 - half / (2 * hops);
    const [x, y] = [left * (from.x - to.x), left * (from.y - to.y) - (half % 2) * HOP_HEIGHT];
    return { offset: (1 - left) * (1 - LANDING), transform: `translate(${x}px,${y}px) scale(1)` };
  });
  return [...hopping, { transform: "translate(0,4px) scale(1.1,.88)" }, { transform: "translate(0,0) scale(1)" }];
}

export class Running {
  /** The split that is shown as made, although the view doesn't have it. */
  sent: SentMove | null = null;
  private stage: "asked" | "granted" | "returning" = "asked";
  private sentFrom: unknown;
  private animation: Animation | undefined;
  private standing: Set<string> | null = null;

  constructor(private readonly session: Session) {}

  /** Moves the stack that previews the split. That takes no redraw, which would hold up Python's answer. */
  async start(move: SentMove, answer: Promise<boolean>): Promise<void> {
    if (this.sent) return;
    [this.sent, this.stage, this.sentFrom] = [move, "asked", this.session.view];
    this.standing?.add(move.target);
    this.animation = this.run(move.origin, move.target, false);
    const granted = await answer;
    if (this.sent !== move) return;
    this.stage = "granted";
    if (granted) this.follow(false);
    else this.runBack();
  }

  /** Takes in a new view. A granted move may still not be played, because the coach warns of it. */
  follow(positionChanged: boolean): void {
    const { view } = this.session;
    if (!this.sent) return;
    if (positionChanged) this.forget();
    else if (this.stage === "granted" && view !== this.sentFrom && !view.busy) this.runBack();
  }

  /** Lets a new move begin while the last one is still running back. */
  skipReturn(): void {
    if (this.sent && this.stage === "returning") this.forget();
  }

  /** Call this once a view is drawn. In a game, the move that has arrived with it is a rival's, and runs slowly. */
  showArrival(): void {
    const { scene, slide } = this.session.view;
    const before = this.standing;
    this.standing = new Set(
      scene.cells.filter((cell) => cell.stack || cell.id === this.sent?.target).map(({ id }) => id),
    );
    if (!before) return;
    if (slide && !before.has(slide[1])) this.run(...slide, this.session.isGame);
    else if (!slide && this.standing.size === before.size + 1) playLanding(this.session, 0, 0);
  }

  private forget(): void {
    if (this.stage === "returning") this.animation?.cancel();
    this.sent = null;
  }

  private runBack(): void {
    const { animation, sent, session } = this;
    this.stage = "returning";
    this.standing?.delete(`${sent?.target}`);
    playRefusal(session);
    const arrive = () => {
      if (this.sent === sent) this.forget();
      session.redraw();
    };
    animation?.reverse();
    if (animation) animation.onfinish = arrive;
    else arrive();
  }

  private run(origin: string, target: string, slowly: boolean): Animation | undefined {
    const { session } = this;
    const [from, to] = [session.cell(origin), session.cell(target)];
    if (!from || !to) return;
    const hops = Math.min(8, Math.round(Math.hypot(from.x - to.x, from.y - to.y) / CELL_WIDTH));
    const duration = slowly ? Math.min(450 + 150 * hops, 1200) : Math.min(240 + 70 * hops, 560);
    const still = prefersStillness();
    playLanding(session, still ? 0 : hops, still ? 0 : (duration * (1 - LANDING)) / 1000);
    if (still) return;
    const stack = session.root?.querySelector(`[data-stack="${target}"]>g`);
    return stack?.animate(keyframes(from, to, hops), { duration, fill: "backwards" });
  }
}
