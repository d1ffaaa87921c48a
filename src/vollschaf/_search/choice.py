"""Chooses one move: deeper and deeper lookahead, and a proof once the end is in sight."""

from contextlib import suppress
from random import Random

from vollschaf._rules import Move, Position
from vollschaf._search.budget import Budget, OutOfBudgetError, Steps
from vollschaf._search.kernel.tree import INFINITY
from vollschaf._search.machine import Machine, full_depth
from vollschaf._search.memory import Tables
from vollschaf._search.solver import Prover, is_solvable
from vollschaf._search.tiles import rank_tiles

WINDOW = 24
"""How close to the last depth's value the next is first looked for."""


def choose(position: Position, budget: Budget, rng: Random) -> Steps[Move]:
    """The best move that can be found within `budget`. Only tiles are left to chance."""
    if position.phase == "laying":
        ranking, _ = yield from rank_tiles(position, budget, rng)
        return ranking[0][0]
    with Tables(budget.table_entries()) as tables:
        machine, best = Machine(position, tables, budget), None
        with suppress(OutOfBudgetError):
            value = 0
            for depth in range(1, full_depth(position) + 1):
                low, high = (value - WINDOW, value + WINDOW) if depth > 3 else (-INFINITY, INFINITY)
                while not low < (value := (yield from machine.look_ahead(depth, window=(low, high)))) < high:
                    if value >= high:
                        best, high = machine.best_move, INFINITY
                    else:
                        low = -INFINITY
                best = machine.best_move
                if machine.progress[1] == 1:
                    break
            else:
                if is_solvable(position):
                    prover = Prover(position, tables, budget)
                    yield from prover.find_grade()
                    return (yield from _keep_if_as_good(best, prover))
        return machine.improvement or best or position.legal_moves()[0]


def _keep_if_as_good(move: Move | None, prover: Prover) -> Steps[Move]:
    """Of moves that are equal under best play, the lookahead's choice is the more natural."""
    assert prover.best is not None
    if move and (yield from Prover(prover.position, prover.tables, prover.budget, move).reaches(prover.low)):
        return move
    return prover.best
