"""The game as a PettingZoo environment, for reinforcement learning. Needs the extra `vollschaf[env]`."""

from math import ceil, sqrt
from random import Random
from typing import Any, ClassVar

from vollschaf._base.checks import excerpt, valid_seed, whole_number
from vollschaf._base.extras import needs
from vollschaf._records.exports import to_numpy
from vollschaf._rules import Move, PlaceStack, Position, Rules, Split
from vollschaf._rules.stacks import direction_towards
from vollschaf._rules.validation import valid_players
from vollschaf._rules.variants import field_size, flocks, valid_rules
from vollschaf.hexes import DIRECTIONS, Hex

needs("pettingzoo", "env")

import numpy as np  # noqa: E402
from gymnasium import spaces  # noqa: E402
from pettingzoo import AECEnv  # noqa: E402
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # noqa: E402

__all__ = ["env"]


def env(
    players: int = 2, *, start: Position | None = None, render_mode: str | None = None, rules: Rules | None = None
) -> Any:
    """An AEC environment. Each episode begins at `start`, or else on a new random field with the stacks to place.

    `rules` are for the random fields; a `start` brings its own.
    """
    return OrderEnforcingWrapper(_Environment(valid_players(players), start, render_mode, rules))


class _Environment(AECEnv):  # type: ignore[misc]
    """The field lies in the corner of a square grid, with axial r for rows and q for columns.

    Each cell of the grid has the same run of actions: place the stack here, then for each direction send 1, 2, ...
    sheep from here.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "vollschaf_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    position: Position

    def __init__(self, players: int, start: Position | None, render_mode: str | None, rules: Rules | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is None, 'ansi' or 'human', not {excerpt(render_mode)}.")
        self.render_mode = render_mode
        self._start, self._rng = start, Random()
        if start is not None:
            if not isinstance(start, Position) or start.players != players or start.phase in ("laying", "over"):
                raise ValueError(f"start is a position for {players} players, with the tiles laid and a move to make.")
            if rules not in (None, start.rules):
                raise ValueError(f"start has rules of its own, {start.rules}. Give it others, or leave out rules=.")
        self._rules = start.rules if start else valid_rules(rules, players)
        self._side, self._flock = ceil(2 * sqrt(field_size(self._rules, players))), max(flocks(self._rules))
        if start is not None:
            self._side = max(self._side, *to_numpy(start).shape[:2])
            self._flock = max([self._flock, *(stack.sheep for stack in start.stacks.values())])
        self._actions_a_cell = 1 + 6 * (self._flock - 1)
        self._actions = self._side**2 * self._actions_a_cell
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(self._actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, self._flock, (self._side, self._side, 1 + players), np.int16),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(valid_seed(seed))
        self.position = self._start or self._random_field()
        self._corner = Hex(min(q for q, _ in self.position.cells), min(r for _, r in self.position.cells))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self.agent_selection = self.agents[self.position.to_move or 0]

    def _random_field(self) -> Position:
        while True:
            field = Position.random(len(self.possible_agents), seed=int(self._rng.random() * 2**53), rules=self._rules)
            if max(to_numpy(field).shape[:2]) <= self._side:
                return field

    def observe(self, agent: str) -> dict[str, Any]:
        """Plane 0 is the field, plane 1 the agent's own sheep; the others follow in the order of play."""
        seat, planes = self.possible_agents.index(agent), to_numpy(self.position)
        planes[:, :, 1:] = np.roll(planes[:, :, 1:], -seat, axis=2)
        grid = np.zeros((self._side, self._side, planes.shape[2]), np.int16)
        grid[: planes.shape[0], : planes.shape[1]] = planes
        mask = np.zeros(self._actions, np.int8)
        if seat == self.position.to_move:
            mask[[self.action_of(move) for move in self.position.legal_moves()]] = 1
        return {"observation": grid, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.position = self.position.after(self.move_of(action))
        if outcome := self.position.outcome():
            players = self.position.players
            for seat, agent in enumerate(self.possible_agents):
                share = (seat in outcome.winners) / len(outcome.winners)
                self.rewards[agent] = (share * players - 1) / (players - 1)
                self.terminations[agent] = True
                self.infos[agent] = self.position.scores()[seat]._asdict()
            self._accumulate_rewards()
        self.agent_selection = self.possible_agents[self.position.to_move or 0]
        if self.render_mode == "human":
            self.render()

    def action_of(self, move: Move) -> int:
        """The number of a legal move, so that any bot can be an opponent."""
        if isinstance(move, PlaceStack):
            cell, choice = move.cell, 0
        elif isinstance(move, Split) and (direction := direction_towards(move.origin, move.target)) is not None:
            cell, choice = move.origin, direction * (self._flock - 1) + move.sheep
        else:
            raise ValueError(f"There is no action for {excerpt(move)}.")
        column, row = cell - self._corner
        return (row * self._side + column) * self._actions_a_cell + choice

    def move_of(self, action: Any) -> Move:
        """The move that an action stands for in the current position."""
        place, choice = divmod(whole_number("An action", action, most=self._actions - 1), self._actions_a_cell)
        cell = self._corner + Hex(place % self._side, place // self._side)
        if choice == 0:
            return PlaceStack(cell)
        direction, sheep = divmod(choice - 1, self._flock - 1)
        # Where the way is blocked, the rules say by what.
        return Split(cell, self.position.sight_lines(cell)[direction].target or cell + DIRECTIONS[direction], sheep + 1)

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position)
        return str(self.position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
