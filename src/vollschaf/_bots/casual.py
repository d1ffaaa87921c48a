"""The levels that people are meant to beat."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import TypeAlias

from vollschaf._rules import LayTile, Move, PlaceStack, Position, Split
from vollschaf._rules.field import around
from vollschaf._rules.stacks import slide
from vollschaf._rules.tiles import random_tile
from vollschaf._search.budget import Budget, OutOfBudgetError, Steps
from vollschaf._search.kernel.evaluation import PASTURE
from vollschaf._search.memory import Tables
from vollschaf._search.searcher import Searcher
from vollschaf._search.solver import Prover, is_alone, proof_entries
from vollschaf.hexes import Hex, distance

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
