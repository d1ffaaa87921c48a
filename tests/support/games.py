"""Games and positions to test with."""

import json
from pathlib import Path
from random import Random

from hypothesis import strategies as st

import vollschaf as vs

SMALL = vs.Position.parse("0,0:r6..../0,1:...../0,2:....b6 2 r")


def vectors(name):
    return json.loads((Path(__file__).parents[1] / "vectors" / f"{name}.json").read_text(encoding="utf-8"))


def random_game(start, seed, moves=10_000):
    game, rng = vs.Game(start), Random(seed)
    while game.ply < moves and game.position.legal_moves():
        game.play(rng.choice(game.position.legal_moves()))
    return game


seeds = st.integers(0, 2**32)
cells = st.tuples(st.integers(-4, 4), st.integers(-4, 4))


@st.composite
def odd_positions(draw):
    """Fields with islands and gaps, and stacks that no real game has."""
    field, players = draw(st.lists(cells, min_size=1, max_size=50, unique=True)), draw(st.integers(2, 4))
    stack = st.tuples(st.integers(0, players - 1), st.sampled_from([1, 2, 3, 7, 16, 120]))
    stacks = draw(st.dictionaries(st.sampled_from(field), stack, max_size=8))
    return vs.Position.from_stacks(field, stacks, players=players, to_move=draw(st.integers(0, players - 1)))


games = st.builds(random_game, st.builds(vs.Position.empty, st.integers(2, 4)), seeds, st.integers(0, 80))
positions = games.map(lambda game: game.position) | odd_positions()
