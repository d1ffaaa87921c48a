"""The built-in bots: four named levels, and a ladder of ten rungs. A bot is a function from a position to a move."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, NamedTuple, TypeAlias

from vollschaf._base.checks import as_whole, excerpt, real_number, valid_seed, whole_number
from vollschaf._base.text import _, pgettext
from vollschaf._engine.search.budget import Budget, OutOfBudgetError, Steps, finish, mover_of
from vollschaf._engine.search.choice import choose
from vollschaf._engine.search.kernel.evaluation import PASTURE
from vollschaf._engine.search.memory import Tables
from vollschaf._engine.search.searcher import Searcher
from vollschaf._engine.search.solver import Prover, is_alone, proof_entries
from vollschaf._rules import LayTile, Move, PlaceStack, Position, Split
from vollschaf._rules.field import around
from vollschaf._rules.stacks import slide
from vollschaf._rules.tiles import random_tile
from vollschaf.hexes import Hex, distance

RUNG_NAMES = {
    1: _("Lambkin"),
    2: _("Daisy"),
    3: _("Woolly"),
    4: pgettext("a sheep", "Clover"),
    5: _("Skipper"),
    6: _("Bella"),
    7: _("Scout"),
    8: _("Professor Fleece"),
    9: _("Captain Ram"),
    10: _("Queen Merino"),
}

Strategy: TypeAlias = Callable[[Position, Budget, Random], Steps[Move]]

TIMID_SHEEP = 3
EASY_RANDOMNESS = 1.0
"""How much chance counts with `easy`, beside the appeal of a move."""
NORMAL_NODES = 1500
NORMAL_ERROR = 0.5
"""`normal` misjudges each move by about this many pastures."""
CANDIDATES = 4


def mixed_strategy(share: float, attentive: Strategy, usual: Strategy) -> Strategy:
    """A player who pays attention on that `share` of the turns."""
    return lambda position, budget, rng: (attentive if rng.random() < share else usual)(position, budget, rng)


def random_move(position: Position, budget: Budget, rng: Random) -> Steps[Move]:
    yield from ()
    return rng.choice(position.legal_moves())


def timid_move(position: Position, budget: Budget, rng: Random) -> Steps[Move]:
    """Plays like a child in a first game: loves a long run, sends only a few sheep on it, and sees no danger."""
    if position.phase != "splitting" or is_alone(position):
        return (yield from easy_move(position, budget, rng))
    move = max(_natural_splits(position, rng), key=lambda move: distance(move.origin, move.target) + 3 * rng.random())
    return Split(move.origin, move.target, min(move.sheep, 1 + int(TIMID_SHEEP * rng.random())))


def easy_move(position: Position, budget: Budget, rng: Random) -> Steps[Move]:
    """Plays like a beginner: saves cramped stacks, likes open meadow and even halves, and never thinks ahead."""
    if position.phase == "laying":
        return LayTile(random_tile(position.cells, rng))
    if move := (yield from _best_move_when_alone(position, budget)):
        return move
    if position.phase == "placing":
        places = [move for move in position.legal_moves() if isinstance(move, PlaceStack)]
        return max(places, key=lambda move: min(_exits(position, move.cell), 3) + 2 * rng.random())
    return max(
        _natural_splits(position, rng), key=lambda move: _appeal(position, move) + EASY_RANDOMNESS * rng.random()
    )


def _appeal(position: Position, move: Split) -> float:
    spare, exits = position.stacks[move.origin].sheep - 1, _exits(position, move.origin)
    return min(spare, 6) / exits + _exits(position, move.target) / 2


def casual_move(
    position: Position, budget: Budget, rng: Random, *, error: float = NORMAL_ERROR, depths: tuple[int, ...] = (1, 2)
) -> Steps[Move]:
    """Judges each move to within about `error` pastures, then thinks further about the few that look best."""
    if position.phase == "laying":
        return LayTile(random_tile(position.cells, rng))
    if move := (yield from _best_move_when_alone(position, budget)):
        return move
    moves = position.legal_moves() if position.phase == "placing" else [*_natural_splits(position, rng)]
    errors = {move: (rng.random() + rng.random() - 1) * 2.5 * error * PASTURE for move in moves}
    budget.nodes = min(budget.nodes, budget.visited + NORMAL_NODES)
    with Tables(position, NORMAL_NODES) as tables, suppress(OutOfBudgetError):
        searcher = Searcher(position, tables, budget)
        for depth in depths:
            values = {}
            for move in moves:
                values[move] = errors[move] + (yield from searcher.look_ahead(depth, only=move))
            moves = sorted(moves, key=values.__getitem__, reverse=True)[:CANDIDATES]
    return moves[0]


def _best_move_when_alone(position: Position, budget: Budget) -> Steps[Move | None]:
    """Once nobody else can move, even a beginner takes all the pastures there are to take."""
    if not is_alone(position):
        return None
    budget.nodes = min(budget.nodes, NORMAL_NODES)
    with Tables(position, proof_entries(position, budget)) as tables:
        prover = Prover(position, tables, budget)
        with suppress(OutOfBudgetError):
            yield from prover.find_grade()
        return prover.best


def _exits(position: Position, cell: Hex) -> int:
    stacks = position.stacks
    return sum(other in position.cells and other not in stacks for other in around(cell))


def _natural_splits(position: Position, rng: Random) -> list[Split]:
    """Each slide with about half of the stack, or with the obvious number where one end is a dead end."""
    free, splits = position.cells.difference(position.stacks), []
    for origin, (player, sheep) in sorted(position.stacks.items()):
        if player != position.to_move or sheep == 1:
            continue
        for target in (slide(free, origin, direction) for direction in range(6)):
            if target == origin:
                continue
            if not _exits(position, target):
                leaving = 1
            elif _exits(position, origin) == 1 and target in around(origin):
                leaving = sheep - 1
            else:
                leaving = min(max(round(sheep * (0.3 + 0.4 * rng.random())), 1), sheep - 1)
            splits.append(Split(origin, target, leaving))
    return splits


Bot: TypeAlias = Callable[[Position], Move]


class Level(NamedTuple):
    play: Strategy
    seconds: float | None = None
    """How long it thinks if it is given no limit. Only a level that has this plays by the clock."""
    nodes: int | None = None
    """What it never exceeds."""


_one_move_ahead = partial(casual_move, error=1.0, depths=(1,))

# After a change to a rung or to the search, measure the rating's `STEPS` again.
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
        name, __, value = word.partition("=")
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
