// The buttons and the slider of an animation.
import type { JSX } from "preact";
import type { View } from "../types";
import type { Player } from "./player";
import { Press } from "./press";
import { useViewpoint } from "./viewpoint";

export const PLAYER_KEYS: Record<string, (player: Player, turns: View["loop_turns"]) => void> = {
  Home: (player) => player.goTo(0),
  "<": (player, turns) => turns && player.goTo(turns[0]),
  ",": (player) => player.goTo(player.frame - 1),
  p: (player) => player.toggle(),
  ".": (player) => player.goTo(player.frame + 1),
  ">": (player, turns) => turns && player.goTo(turns[1]),
  End: (player) => player.goTo(player.last),
};

export function PlaybackControls({
  player,
  turns = null,
}: {
  player: Player;
  turns?: View["loop_turns"];
}): JSX.Element {
  const viewpoint = useViewpoint();
  const { frame, last, playing } = player;
  const button = (name: string, key: string, disabled = false) => (
    <Press
      label={viewpoint.phrase(name)}
      icon={name}
      look="icon"
      keys={[key]}
      disabled={disabled}
      onPress={() => PLAYER_KEYS[key]?.(player, turns)}
    />
  );
  return (
    <>
      {button(playing ? "pause" : "play", "p")}
      {turns && button("turnBack", "<", frame === 0)}
      {button("previous", ",", frame === 0)}
      {button("next", ".", frame === last)}
      {turns && button("turnOn", ">", frame === last)}
      <input
        type="range"
        aria-label={viewpoint.phrase("frame")}
        max={last}
        value={frame}
        onInput={(event) => player.goTo(event.currentTarget.valueAsNumber)}
      />
      <span class="vs-counter" style={{ minWidth: `${2 * `${last}`.length + 1}ch` }}>
        {frame}/{last}
      </span>
    </>
  );
}
