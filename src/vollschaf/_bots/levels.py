"""The built-in bots."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from random import Random
from typing import TypeAlias

from vollschaf._bots.casual import casual_move, easy_move
from vollschaf._rules import Move, Position
from vollschaf._rules.errors import excerpt
from vollschaf._search.budget import Budget, Steps, check_limits, finish, mover_of
from vollschaf._search.choice import choose

Bot: TypeAlias = Callable[[Position], Move]

LEVELS = ("random", "easy", "normal", "strong")
STRONG_SECONDS = 1.0


@dataclass(frozen=True, repr=False)
class BuiltInBot:
    """Made by `bot`. It keeps nothing between moves, so one can play many games at once."""

    level: str
    seconds: float | None
    nodes: int | None
    seed: int | None

    def __call__(self, position: Position) -> Move:
        return finish(self._steps(position))

    def __repr__(self) -> str:
        options = {"seconds": self.seconds, "nodes": self.nodes, "seed": self.seed}
        given = "".join(f", {name}={value!r}" for name, value in options.items() if value is not None)
        return f"bot({self.level!r}{given})"

    def _steps(self, position: Position) -> Steps[Move]:
        mover_of(position)
        unlimited = self.seconds is None and self.nodes is None
        budget = Budget(STRONG_SECONDS if unlimited and self.level == "strong" else self.seconds, self.nodes)
        rng = self._dice(position)
        if self.level == "random":
            return rng.choice(position.legal_moves())
        play = {"easy": easy_move, "normal": casual_move, "strong": choose}[self.level]
        return (yield from play(position, budget, rng))

    def _dice(self, position: Position) -> Random:
        if self.seed is None:
            return Random()
        stacks = [(*cell, *position.stacks.get(cell, ())) for cell in sorted(position.cells)]
        return Random(repr((self.seed, position.players, position.to_move, stacks)))


def bot(level: str, *, seconds: float | None = None, nodes: int | None = None, seed: int | None = None) -> BuiltInBot:
    """A player of level `"random"`, `"easy"`, `"normal"` or `"strong"`: call it with a position to get its move.

    `strong` thinks until `seconds` or `nodes` run out, and for one second if given neither. The others need little and
    play the same on every machine; for them these are only upper limits. With a `seed` and no `seconds` to cut it
    short, the move depends on the position alone.
    """
    if level not in LEVELS:
        raise ValueError(f"There is no level {excerpt(level)}. The levels are {', '.join(LEVELS)}.")
    check_limits(seconds, nodes)
    if seed is not None and not isinstance(seed, Integral):
        raise TypeError(f"seed is a whole number, not {excerpt(seed)}.")
    return BuiltInBot(
        level,
        None if seconds is None else float(seconds),
        None if nodes is None else int(nodes),
        None if seed is None else int(seed),
    )


def bot_steps(bot: Bot, position: Position) -> Steps[Move]:
    """The move of any bot: a built-in one's in steps of a few milliseconds, any other's in a single step."""
    if isinstance(bot, BuiltInBot):
        return (yield from bot._steps(position))
    return bot(position)
