"""A value for every legal move."""

import math
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, groupby
from random import Random

from vollschaf._engine.search.budget import Budget, OutOfBudgetError, Steps, check_limits, finish, mover_of
from vollschaf._engine.search.kernel.evaluation import PASTURE, VICTORY
from vollschaf._engine.search.lines import estimated_line, proved_line
from vollschaf._engine.search.memory import Tables
from vollschaf._engine.search.results import Analysis, MoveValue, result_of
from vollschaf._engine.search.searcher import Searcher, full_depth, moves_left
from vollschaf._engine.search.solver import Prover, is_solvable, nodes_before_proof
from vollschaf._engine.search.tiles import TileContest
from vollschaf._rules import Move, Position, Split

DEFAULT_SECONDS = 1.0
FREE_EFFORT = 8192
"""Moves times pastures that get a first estimate whatever the limit: every move of any game from the box."""

LINES = 8
"""So many of the best moves get a line before their values are exact."""

_RANK = {"win": 1, None: 0, "draw": 0, "loss": -1}


def analyse(position: Position, *, seconds: float | None = None, nodes: int | None = None) -> Analysis:
    """Values every legal move for the player to move, within `seconds` and `nodes`; with neither, in one second.

    Values can be exact wherever `solve` applies. In a game from the box, every placing and split gets at least a first
    estimate, whatever the limit. Any other move that there was no time for comes last, and is not `searched`.
    """
    return finish(analysis_steps(position, seconds=seconds, nodes=nodes))


def analysis_steps(
    position: Position, *, seconds: float | None = None, nodes: int | None = None
) -> Generator[Analysis | None, None, Analysis]:
    """`analyse`, a few milliseconds at a time. Yields each better analysis as it is complete, and None in between."""
    seconds, nodes = check_limits(seconds, nodes)
    mover_of(position)
    budget = Budget(DEFAULT_SECONDS if seconds is None and nodes is None else seconds, nodes)
    if position.phase == "laying":
        return (yield from _analyse_tiles(position, budget))
    budget.use_cores()
    with Tables(position, budget.table_entries()) as tables:
        known = yield from _first_estimates(position, tables, budget)
        depth, enough = 1, nodes_before_proof(position)
        with suppress(OutOfBudgetError):
            yield (analysis := _ranked(position, known, depth))
            while depth < full_depth(position) and budget.visited < enough:
                moves = [entry.move for entry in analysis.moves]
                values = yield from estimate_moves(position, moves, depth + 1, tables, budget)
                known, depth = {move: MoveValue(move, lead(value)) for move, value in values.items()}, depth + 1
                for entry in _in_need_of_lines(_ranked(position, known, depth).moves):
                    known[entry.move] = replace(entry, line=estimated_line(position, entry.move, depth, tables))
                yield (analysis := _ranked(position, known, depth))
            if is_solvable(position):
                yield from _prove_results(position, known, depth, tables, budget)
                yield (analysis := _ranked(position, known, depth))
                yield from _prove_leads(analysis, known, tables, budget)
                depth = max(depth, moves_left(position))
                yield _ranked(position, known, depth)
    return _ranked(position, known, depth)


def _analyse_tiles(position: Position, budget: Budget) -> Generator[Analysis | None, None, Analysis]:
    contest = TileContest(position, Random(0))
    while True:
        goes_on = yield from contest.run(budget, 2 * contest.rounds + 1)
        values = tuple(MoveValue(tile, lead(value)) for tile, value in contest.ranking())
        analysis = Analysis(position, mover_of(position), values, contest.depth)
        if not goes_on:
            return analysis
        yield analysis


def _first_estimates(position: Position, tables: Tables, budget: Budget) -> Steps[dict[Move, MoveValue]]:
    """A value for as many moves as the budget allows, starting with the even split of each slide."""
    moves, values = position.legal_moves(), dict[Move, float]()
    slides = [list(group) for _, group in groupby(moves, _slide_of)]
    middles = [slide[len(slide) // 2] for slide in slides]
    searcher, free = Searcher(position, tables, Budget()), FREE_EFFORT // len(position.cells)
    with suppress(OutOfBudgetError):
        for move in chain(middles, moves):
            if len(values) == free:
                searcher = Searcher(position, tables, budget)
            if move not in values:
                values[move] = lead((yield from searcher.look_ahead(1, only=move)))
    known = dict[Move, MoveValue]()
    for slide in slides:
        known |= {move: MoveValue(move, values.get(move, math.nan)) for move in slide}
        yield from budget.pause()
    return known


def _slide_of(move: Move) -> object:
    return (move.origin, move.target) if isinstance(move, Split) else move


def estimate_moves(
    position: Position, moves: list[Move], depth: int, tables: Tables, budget: Budget
) -> Steps[dict[Move, int]]:
    """The lookahead's value of each of `moves`."""
    searcher, values = Searcher(position, tables, budget), {}
    for move in moves:
        values[move] = yield from searcher.look_ahead(depth, only=move)
    return values


def lead(value: float) -> float:
    """A value of the lookahead in pastures, with the bonus for winning taken out smoothly."""
    return round((value - VICTORY * math.tanh(value / PASTURE)) / PASTURE, 2) + 0.0


def _prove_results(
    position: Position, known: dict[Move, MoveValue], depth: int, tables: Tables, budget: Budget
) -> Steps[None]:
    provers = {}
    for move, entry in sorted(known.items(), key=lambda item: -item[1].value):
        prover = provers[move] = Prover(position, tables, budget, move)
        yield from prover.find_result(entry.value)
        low, high = prover.lead(prover.low), prover.lead(prover.high)
        known[move] = MoveValue(move, min(max(entry.value, low), high), low == high, result_of(prover.sign))
        # Each proof changes which moves are the best: a proved loss falls behind every move that is still open.
        for best in _in_need_of_lines(_ranked(position, known, depth).moves):
            if len(best.line) == 1 and best.result:
                yield from _add_proved_line(known, provers[best.move])
            elif len(best.line) == 1:
                known[best.move] = replace(best, line=estimated_line(position, best.move, depth, tables))


def _prove_leads(analysis: Analysis, known: dict[Move, MoveValue], tables: Tables, budget: Budget) -> Steps[None]:
    for entry in analysis.moves:
        prover = Prover(analysis.position, tables, budget, entry.move)
        yield from prover.find_grade()
        known[entry.move] = MoveValue(entry.move, prover.lead(prover.low), True, entry.result)
        yield from _add_proved_line(known, prover)


def _add_proved_line(known: dict[Move, MoveValue], prover: Prover) -> Steps[None]:
    assert prover.only is not None
    entry = known[prover.only]
    line = yield from proved_line(prover, margin=entry.exact and prover.position.rules.victory == "pastures")
    known[entry.move] = replace(entry, line=line)


def distinct_moves(moves: Iterable[MoveValue]) -> list[MoveValue]:
    """The moves that look different on the board: of the splits that end on one pasture, only the first."""
    distinct: dict[object, MoveValue] = {}
    for entry in moves:
        distinct.setdefault(entry.move.target if isinstance(entry.move, Split) else entry.move, entry)
    return list(distinct.values())


def _in_need_of_lines(ranked: Sequence[MoveValue]) -> list[MoveValue]:
    return list(dict.fromkeys([*ranked[:LINES], *distinct_moves(ranked)[:LINES]]))


def _ranked(position: Position, known: dict[Move, MoveValue], depth: int) -> Analysis:
    moves = sorted(
        known.values(), key=lambda entry: (-_RANK[entry.result], -entry.value if entry.searched else math.inf)
    )
    return Analysis(position, mover_of(position), tuple(moves), depth)
