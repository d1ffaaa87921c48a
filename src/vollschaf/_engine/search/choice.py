"""Chooses one move: deeper and deeper lookahead, and a proof once the end is in sight."""

from contextlib import suppress
from random import Random

from vollschaf._engine.search.budget import Budget, OutOfBudgetError, Steps
from vollschaf._engine.search.kernel.tree import INFINITY
from vollschaf._engine.search.memory import Tables
from vollschaf._engine.search.searcher import Searcher, full_depth
from vollschaf._engine.search.solver import Prover, is_solvable, nodes_before_proof
from vollschaf._engine.search.tiles import TileContest
from vollschaf._rules import Move, Position, Split
from vollschaf._rules.stacks import slide

WINDOW = 24
"""How close to the last depth's value the next is first looked for."""


def choose(position: Position, budget: Budget, rng: Random) -> Steps[Move]:
    """The best move that can be found within `budget`. Only tiles are left to chance."""
    if position.phase == "laying":
        contest = TileContest(position, rng)
        yield from contest.run(budget)
        return contest.ranking()[0][0]
    budget.use_cores()
    with Tables(position, budget.table_entries()) as tables:
        searcher, best, value = Searcher(position, tables, budget), None, 0
        try:
            for depth in range(1, full_depth(position) + 1):
                low, high = (value - WINDOW, value + WINDOW) if depth > 3 else (-INFINITY, INFINITY)
                while not low < (value := (yield from searcher.look_ahead(depth, window=(low, high)))) < high:
                    if value >= high:
                        best, high = searcher.best_move, INFINITY
                    else:
                        low = -INFINITY
                best = searcher.best_move
                if budget.visited >= nodes_before_proof(position):
                    break
        except OutOfBudgetError:
            return searcher.improvement or best or first_move(position)
        assert best is not None
        return (yield from _proved_best(best, position, tables, budget)) if is_solvable(position) else best


def first_move(position: Position) -> Move:
    """The first legal move, without listing the others: tall stacks can have a million."""
    if position.phase == "splitting":
        free = position.cells.difference(position.stacks)
        for origin, (seat, sheep) in sorted(position.stacks.items()):
            for direction in range(6 if seat == position.to_move and sheep > 1 else 0):
                if (target := slide(free, origin, direction)) != origin:
                    return Split(origin, target, 1)
    return position.legal_moves()[0]


def _proved_best(move: Move, position: Position, tables: Tables, budget: Budget) -> Steps[Move]:
    """`move`, unless another can be proved better in time."""
    own, others = Prover(position, tables, budget, move), Prover(position, tables, budget)
    with suppress(OutOfBudgetError):
        yield from own.find_result()
        if own.sign <= 0:  # Saving the game comes before the margin.
            others.low = own.low
            yield from others.reaches(own.sign + 1)
        if others.best is None:
            yield from own.find_grade()
            others.low = own.low
        yield from others.find_grade()
    return others.best or move
