// A minimal replacement for the widget's model, for pages that show a board without Jupyter.
import type { AnyModel } from "@anywidget/types";
import board from "./board.js";

export type Message = Record<string, unknown>;
export type Delivery = { state: Record<string, string>; messages: Message[] };

export class StandIn {
  private readonly values: Record<string, unknown> = { _alone: true, _record: "" };
  private readonly listeners: [event: string, listener: (message?: Message) => void][] = [];
  private shown = false;

  /** `send` carries a message to Python. The board appears in `element` with the first view. */
  constructor(
    private readonly element: HTMLElement,
    readonly send: (message: Message) => void,
  ) {}

  get(name: string): unknown {
    return this.values[name];
  }

  set(name: string, value: unknown): void {
    this.values[name] = value;
  }

  save_changes(): void {
    this.send({ request: this.values._request });
  }

  on(event: string, listener: (message?: Message) => void): void {
    this.listeners.push([event, listener]);
  }

  deliver({ state, messages }: Delivery): void {
    Object.assign(this.values, state);
    if (!this.shown && this.values._view) {
      this.shown = true;
      board().render({ model: this as unknown as AnyModel, el: this.element });
    }
    if (state._view || state._frames) this.emit("change:_view");
    for (const message of messages) this.emit("msg:custom", message);
  }

  private emit(name: string, message?: Message): void {
    for (const [event, listener] of this.listeners) if (event === name) listener(message);
  }
}
