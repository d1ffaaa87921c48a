"""Wherever a number goes in, NumPy's does just what Python's does."""

import numpy as np
import pytest

import vollschaf as vs
from vollschaf import hexes
from vollschaf._rules import Rules
from vollschaf.env import env

SMALL = vs.Position.parse("0,0:r3..b2 2 r")


def first_step(n):
    game = env(n(2), rules=Rules(n(4), n(2)))
    game.reset(seed=n(1))
    game.step(n(game.last()[0]["action_mask"].argmax()))
    return game.unwrapped.position


CALLS = {
    "Rules": lambda n: (rules := Rules([n(3), n(4)], n(2)), rules.sheep_for(n(1))),
    "empty": lambda n: vs.Position.empty(n(3), first_tile=n(2)),
    "random": lambda n: vs.Position.random(n(2), seed=n(5)),
    "named": lambda n: vs.Position.named("pond", n(3)),
    "from_stacks": lambda n: vs.Position.from_stacks(
        [(n(0), n(0)), (1, 0)], {(n(0), n(0)): (n(1), n(2))}, to_move=n(1)
    ),
    "parse": lambda n: vs.Position.parse("0,0:r3..b2 2 r", to_move=n(1)),
    "queries": lambda n: (SMALL.perft(n(2)), SMALL.herds(n(1)), SMALL.with_turn(n(1)), SMALL.sight_lines((n(0), n(0)))),
    "moves": lambda n: (vs.Split((n(0), n(0)), (n(2), n(0)), n(1)), vs.PlaceStack((n(1), n(2)))),
    "bot": lambda n: (bot := vs.bot(n(3), seconds=n(9), nodes=n(99), seed=n(1)), bot(SMALL)),
    "solve": lambda n: vs.solve(SMALL, seconds=n(9), nodes=n(99)),
    "analyse": lambda n: vs.analyse(SMALL, nodes=n(99)),
    "game_tree": lambda n: vs.game_tree(SMALL, depth=n(1)).svg,
    "generate": lambda n: vs.puzzles.generate(n(1), kind="solo", difficulty=n(1), seed=n(1)),
    "pack": lambda n: vs.puzzles.pack(difficulty=n(2)),
    "from_position": lambda n: vs.puzzles.from_position("0,0:r4...b1 2 r", seconds=n(60)),
    "shapes": lambda n: [shape((0, 0), n(2)) for shape in (hexes.within, hexes.ring, hexes.spiral)],
    "rotate": lambda n: hexes.rotate((1, 0), n(2)),
    "env": lambda n: first_step(np.int64 if n is np.uint8 else n),
}


@pytest.mark.parametrize("kind", [np.int64, np.uint8])
@pytest.mark.parametrize("name", CALLS)
def test_whole_numbers(name, kind):
    assert repr(CALLS[name](kind)) == repr(CALLS[name](int))


def test_arrays_and_fractions():
    assert Rules(np.array([3, 4])) == Rules((3, 4))
    assert repr(vs.bot("strong", seconds=np.float32(0.5))) == "bot('strong', seconds=0.5)"
    assert vs.Position.from_stacks(np.array([[0, 0], [1, 0]]), {}) == vs.Position.parse("0,0:.. 2 r")


def test_a_numpy_number_times_a_cell_is_a_cell_and_an_array_plus_a_cell_stays_an_array():
    assert {np.int64(3) * vs.Hex(1, 0)} == {vs.Hex(3, 0)}
    assert (np.zeros((3, 2)) + vs.Hex(1, 2)).tolist() == [[1, 2]] * 3
