"""`playouts` and `evaluate`."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise

import pytest
from support.engine import random_game, scattered, use_backend

import vollschaf as vs

SMALL = [
    *(scattered(seed, free=4, players=players) for players in (2, 3, 4) for seed in range(4)),
    vs.Position.parse("0,0:r3../0,1:..b4 2 r last_move"),
    vs.Position.parse("0,0:r3../0,1:..b4 2 b last_move"),
    vs.Position.parse("0,0:.../0,1:... 2 r sheep 3"),
    vs.Position.parse("0,0:.../0,1:... 2 r sheep 3 last_move"),
    vs.Position.parse("0,0:.../0,1:.. 3 b sheep 2"),
]
FULL = vs.Position.random(4, seed=1)  # Its 64 pastures use the sign bit.


@cache
def chances(position):
    """By the public rules, over every game."""
    if outcome := position.outcome():
        return [(seat in outcome.winners) / len(outcome.winners) for seat in range(position.players)]
    later = [chances(position.after(move)) for move in position.legal_moves()]
    return [sum(shares) / len(later) for shares in zip(*later, strict=True)]


@pytest.mark.parametrize("position", SMALL)
def test_the_shares_are_those_of_uniformly_random_games(wasm, position):
    shares = vs.playouts(position, 200_000, seed=1)
    assert shares == pytest.approx(chances(position), abs=0.005)
    assert sum(shares) == pytest.approx(1)


def test_neighbouring_seeds_give_independent_games(wasm):
    position = SMALL[-3]
    firsts = [vs.playouts(position, 1, seed=seed)[0] for seed in range(4000)]
    mean = chances(position)[0]
    assert sum(firsts) / 4000 == pytest.approx(mean, abs=0.03)
    assert sum(a * b for a, b in pairwise(firsts)) / 3999 == pytest.approx(mean**2, abs=0.03)


def test_every_backend_gives_the_same_answers(wasm, monkeypatch):
    positions = [*SMALL, FULL, *random_game(4, 1)[3:-1:9], *random_game(2, 1)[:-1:5]]

    def answers():
        return [(vs.playouts(position, 20, seed=-5), vs.evaluate(position)) for position in positions]

    compiled = answers()
    use_backend(monkeypatch, "plain Python")
    assert answers() == compiled


def test_threads_and_other_fields_in_between_change_nothing(wasm):
    def answer(position):
        return vs.playouts(position, 5000, seed=2), vs.evaluate(position)

    positions = [FULL, *SMALL] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer, positions)) == list(map(answer, positions))


def test_the_evaluation_is_the_one_that_the_search_uses(wasm):
    for position in random_game(2, 3)[2:6]:
        for entry in vs.analyse(position, nodes=1).moves:
            assert vs.evaluate(position.after(entry.move), player=position.to_move) == entry.value


def test_finished_games_bare_tables_and_vast_fields():
    over = vs.Position.parse("0,0:r1r1b1 2 -")
    assert (vs.playouts(over, 3), vs.evaluate(over, player=1)) == ((1, 0), -1)
    bare = vs.Position.empty(rules=vs.Rules(4, 1))
    assert vs.playouts(bare, 20, seed=1) == vs.playouts(bare, 20, seed=1) != (1, 0)
    vast = vs.Position.from_stacks([(q, r) for q in range(10) for r in range(7)], {(0, 0): (0, 2), (5, 3): (1, 9)})
    assert (vs.playouts(vast, 5)[1] > 0, vs.evaluate(vast) < 0) == (True, True)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: vs.playouts(FULL, 0), "count"),
        (lambda: vs.playouts(FULL, 5, seed="a"), "seed"),
        (lambda: vs.playouts(vs.Game(), 5), "Expected a Position"),
        (lambda: vs.evaluate(vs.Position.empty()), "tiles are laid"),
        (lambda: vs.evaluate(vs.Position.parse("0,0:r1r1b1 2 -")), "player=0"),
        (lambda: vs.evaluate(FULL, player=4), "no seat 4"),
    ],
)
def test_bad_arguments_are_named(call, says):
    with pytest.raises((TypeError, ValueError), match=says):
        call()
