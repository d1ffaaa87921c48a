// Answers a board's requests where there is no Python, from the views that _boards/tours.py has worked out.
import { type Patch, patched } from "./grid/frames";
import type { Shown } from "./link";
import type { Request, View } from "./types";

/** The stacks that a move changes, by cell: first the one that it leaves, and then the one that it makes. */
type Step = Record<string, [seat: number, sheep: number]>;
/** The steps that answer a move, the view at which they end, and the number of any verdict that is laid over it. */
type Lead = [steps: Step[], view: number, verdict: number | null];
type Stop = Shown & { leads?: Record<string, Lead> };
type TourData = { start: number; views: [like: number, patch: Patch][]; verdicts?: Partial<View>[]; record?: string };

const REPLY_MS = 900;

export class Tour {
  view: Stop;
  private readonly data: TourData;
  private readonly built = new Map<number, Stop>();
  private number: number;
  private timer = 0;
  private revision = 0;

  constructor(
    text: string,
    private readonly onChange: () => void,
  ) {
    this.data = JSON.parse(text);
    this.number = this.data.start;
    this.view = this.at(this.number);
  }

  /** The text of the game that it was made from, where that may have changed since. */
  get record(): string | undefined {
    return this.data.record;
  }

  answer(request: Request): boolean {
    const lead = request.type === "move" && this.view.leads?.[request.move];
    if (lead) this.play(lead, 1);
    else if (request.type === "visit") {
      clearTimeout(this.timer);
      if (request.node >= 0) this.number = request.node;
      this.show(this.at(this.number));
    } else return false;
    return true;
  }

  /** Shows the lead's first `count` steps, and the next one after a pause. */
  private play(lead: Lead, count: number): void {
    const [steps, end, verdict] = lead;
    const isLast = count === steps.length;
    const turn = this.at(this.number);
    const stacks: Step = Object.assign({}, ...steps.slice(0, count));
    const moved = Object.keys(steps[count - 1] ?? {});
    const shown = { slide: moved.length > 1 ? (moved as [string, string]) : null, highlight: moved.join(">") };
    if (isLast && verdict === null) {
      this.number = end;
      this.show({ ...this.at(end), ...shown });
      return;
    }
    const cells = turn.scene.cells.map((cell) => (stacks[cell.id] ? { ...cell, stack: stacks[cell.id] } : cell));
    const over = isLast ? this.data.verdicts?.[verdict ?? -1] : { prompt: "", actions: [] };
    this.show({ ...turn, ...shown, scene: { ...turn.scene, cells }, choices: { kind: "watch" }, leads: {}, ...over });
    if (!isLast) this.timer = window.setTimeout(() => this.play(lead, count + 1), REPLY_MS);
  }

  private show(view: Stop): void {
    this.view = { ...view, revision: --this.revision };
    this.onChange();
  }

  /** Nothing here recurses, since a game may be very long. */
  private at(number: number): Stop {
    const chain: number[] = [];
    for (let at = number; at >= 0 && !this.built.has(at); at = this.data.views[at]?.[0] ?? -1) chain.push(at);
    for (const at of chain.reverse()) {
      const [like, patch] = this.data.views[at] ?? [-1, {}];
      this.built.set(at, patched(this.built.get(like), patch) as Stop);
    }
    return this.built.get(number) as Stop;
  }
}
