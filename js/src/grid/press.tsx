import type { JSX } from "preact";
import type { Button } from "../types";
import { Icon } from "./icons";
import { Badge } from "./painter";

/** A line of moves is written with spaces between them. */
export const lastMove = (line: string): string => line.replace(/.* /, "");

/** The cells of a move, for screen readers. */
export const spoken = (move: string): string => lastMove(move).replace(">", " → ").replace(/:.*|@/, "");

type PressProps = Omit<Button, "kind" | "request" | "label"> & { label: string; onPress: (event: MouseEvent) => void };

/** A button. It uses aria-disabled, because a disabled button loses the focus, and keys would go to the notebook. */
export function Press({ label, icon, seat, look, disabled, pressed, keys, move, onPress }: PressProps): JSX.Element {
  return (
    <button
      type="button"
      class={`vs-button vs-${look ?? "plain"}-look`}
      title={look === "icon" || keys ? [label, keys?.[0] && `(${keys[0]})`].filter(Boolean).join(" ") : undefined}
      aria-label={look === "icon" ? label : undefined}
      aria-disabled={disabled || undefined}
      aria-pressed={pressed}
      data-move={move}
      onClick={(event) => disabled || onPress(event)}
    >
      {icon && <Icon name={icon} />}
      {seat !== undefined && <Badge seat={seat} plain={look === "link"} />}
      {look !== "icon" && <span>{label}</span>}
      {move && <span class="vs-unseen">{spoken(move)}</span>}
    </button>
  );
}
