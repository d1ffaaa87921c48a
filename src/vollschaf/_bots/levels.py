"""The built-in bots: four named levels, and a ladder of ten rungs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, NamedTuple, TypeAlias

from vollschaf._base.checks import as_whole, excerpt, real_number, valid_seed, whole_number
from vollschaf._bots.casual import Strategy, casual_move, easy_move, mixed_strategy, random_move, timid_move
from vollschaf._rules import Move, Position
from vollschaf._search.budget import Budget, Steps, finish, mover_of
from vollschaf._search.choice import choose

Bot: TypeAlias = Callable[[Position], Move]


class Level(NamedTuple):
    play: Strategy
    seconds: float | None = None
    """How long it thinks if it is given no limit. Only a level that has this plays by the clock."""
    nodes: int | None = None
    """What it never exceeds."""


_one_move_ahead = partial(casual_move, error=1.0, depths=(1,))

_TABLE: dict[str | int, Level] = {
    "random": Level(random_move),
    "easy": Level(easy_move),
    "normal": Level(casual_move),
    "strong": Level(choose, seconds=1.0),
    1: Level(timid_move),
    2: Level(mixed_strategy(0.47, easy_move, timid_move)),
    3: Level(mixed_strategy(0.28, _one_move_ahead, easy_move)),
    4: Level(mixed_strategy(0.78, _one_move_ahead, easy_move)),
    5: Level(partial(_one_move_ahead, error=0.62)),
    6: Level(partial(casual_move, error=0.53)),
    7: Level(partial(casual_move, error=0.15)),
    8: Level(choose, nodes=700),
    9: Level(choose, nodes=4_500),
    10: Level(choose, nodes=100_000),
}
LEVELS = tuple(level for level in _TABLE if isinstance(level, str))
RUNGS = tuple(level for level in _TABLE if isinstance(level, int))

_OPTIONS = {"seconds": float, "nodes": int, "seed": int}


@dataclass(frozen=True, repr=False)
class BuiltInBot:
    """Made by `bot`. It keeps nothing between moves, so one can play many games at once."""

    level: str | int
    seconds: float | None
    nodes: int | None
    seed: int | None

    def __call__(self, position: Position) -> Move:
        return finish(self._steps(position))

    def __repr__(self) -> str:
        return f"bot({', '.join([repr(self.level), *self._options()])})"

    def _options(self) -> list[str]:
        return [f"{name}={value!r}" for name in _OPTIONS if (value := getattr(self, name)) is not None]

    def _steps(self, position: Position) -> Steps[Move]:
        mover_of(position)
        level = _TABLE[self.level]
        seconds = level.seconds if self.seconds is None and self.nodes is None else self.seconds
        budget = Budget(seconds, min(filter(None, (self.nodes, level.nodes)), default=None))
        return (yield from level.play(position, budget, self._rng_for(position)))

    def _rng_for(self, position: Position) -> Random:
        if self.seed is None:
            return Random()
        stacks = [(*cell, *position.stacks.get(cell, ())) for cell in sorted(position.cells)]
        return Random(repr((self.seed, position.players, position.to_move, stacks)))


def bot(
    level: str | int, *, seconds: float | None = None, nodes: int | None = None, seed: int | None = None
) -> BuiltInBot:
    """A player of level `"random"`, `"easy"`, `"normal"` or `"strong"`, or on rung 1 to 10 of the ladder.

    Call it with a position to get its move. `strong` thinks until `seconds` or `nodes` run out, and for one second if
    given neither. The others play the same on every machine; for them these are only upper limits. With a `seed` and
    no `seconds` to cut it short, the move depends on the position alone.
    """
    if not is_level(level):
        choices = f"{', '.join(LEVELS)}, and the rungs {RUNGS[0]} to {RUNGS[-1]}"
        raise ValueError(f"There is no level {excerpt(level)}. The levels are {choices}.")
    return BuiltInBot(
        str(level) if isinstance(level, str) else int(level),
        None if seconds is None else real_number("seconds", seconds, above=0),
        None if nodes is None else whole_number("nodes", nodes, least=1),
        valid_seed(seed),
    )


def is_level(value: object) -> bool:
    """Whether `bot` takes it: the name of a level, or the number of a rung."""
    return (value if isinstance(value, str) else as_whole(value)) in _TABLE


def is_timed(bot: BuiltInBot) -> bool:
    """Whether it would use all the seconds that it is given."""
    return _TABLE[bot.level].seconds is not None


def write_bot(bot: BuiltInBot) -> str:
    """As in `easy`, `3` or `strong nodes=500 seed=1`."""
    return " ".join([str(bot.level), *bot._options()])


def read_bot(text: str) -> BuiltInBot:
    """The bot that `write_bot` has described. Raises `ValueError` for any other text."""
    level, *words = text.lower().replace(",", " ").split() or [""]
    options: dict[str, Any] = {}
    for word in words:
        name, _, value = word.partition("=")
        try:
            options[name] = _OPTIONS[name](value)
        except (KeyError, ValueError):
            raise ValueError(f"A bot's options look like seconds=0.5 nodes=500 seed=1, not {excerpt(word)}.") from None
    return bot({str(rung): rung for rung in RUNGS}.get(level, level), **options)


def bot_steps(bot: Bot, position: Position) -> Steps[Move]:
    """The move of any bot: a built-in one's in steps of a few milliseconds, any other's in a single step."""
    if isinstance(bot, BuiltInBot):
        return (yield from bot._steps(position))
    return bot(position)
