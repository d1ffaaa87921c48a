"""Positions for the engine's tests, and the slow but obvious way to solve them."""

import json
from functools import cache
from pathlib import Path
from random import Random

import pytest

from vollschaf import Position, warm_up
from vollschaf._engine.search import backends, compiler

ENDGAMES = json.loads((Path(__file__).parents[1] / "vectors/endgames.json").read_text())


def use_backend(monkeypatch, name):
    """From now on, searches run on the backend of that name."""
    monkeypatch.setenv("VOLLSCHAF_JIT", "0" if name == "plain Python" else "1")
    monkeypatch.setattr(compiler, "_HAS_NUMBA", name == "numba")
    if name != "plain Python":
        pytest.importorskip("numba" if name == "numba" else "wasmtime")
        warm_up()
    assert backends.new_backend(32).name == name


def position_of(row):
    stacks = {(q, r): (seat, sheep) for q, r, seat, sheep in row["stacks"]}
    return Position.from_stacks(map(tuple, row["cells"]), stacks, to_move=row["to_move"])


def check_solution(row, solution):
    assert solution.result == row["result"]
    if "best" in row:
        assert [*solution.best.origin, *solution.best.target, solution.best.sheep] in row["best"]
    end = play_out(solution.position, solution.line)
    assert end.phase == "over"
    assert result_and_lead(final_grade(end, row["to_move"]))[0] == row["result"]


def random_game(players, seed):
    """Every position of a random game, from the first placing to the end."""
    rng, position = Random(seed), Position.random(players, seed=seed)
    positions = [position]
    while position.to_move is not None:
        position = position.after(rng.choice(position.legal_moves()))
        positions.append(position)
    return positions


def scattered(seed, *, free, players=2, tallest=4, movers=None):
    """A small ragged field with stacks strewn over it, on which someone can move. Only `movers` have spare sheep."""
    rng = Random(seed)
    while True:
        cells = rng.sample([(q, r) for q in range(5) for r in range(4)], free + 4 * players - players // 3 * players)
        stacks = {}
        for number, cell in enumerate(cells[free:]):
            seat = number % players
            spare = (movers is None or seat in movers) and rng.random() < 0.6
            stacks[cell] = seat, rng.randint(2, tallest) if spare else 1
        position = Position.from_stacks(cells, stacks, players=players, to_move=rng.randrange(players))
        if position.phase == "splitting":
            return position


def final_grade(position, seat):
    """Twice the lead in pastures, plus 1 for a win or minus 1 for a loss."""
    scores = position.scores()
    mine, rival = scores[seat], max(score for other, score in enumerate(scores) if other != seat)
    return 2 * (mine.pastures - rival.pastures) + (mine > rival) - (mine < rival)


@cache
def true_grade(position, seat, final=final_grade):
    if position.to_move is None:
        return final(position, seat)
    choose = max if position.to_move == seat else min
    return choose(true_grade(position.after(move), seat, final) for move in position.legal_moves())


def result_and_lead(grade):
    return "win" if grade > 0 else "loss" if grade < 0 else "draw", int(grade / 2)


def play_out(position, moves):
    for move in moves:
        position = position.after(move)
    return position
