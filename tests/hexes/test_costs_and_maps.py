from itertools import pairwise
from math import inf, nan
from random import Random

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from vollschaf import Hex, hexes

SEARCHES = [hexes.breadth_first, hexes.dijkstra, hexes.best_first, hexes.a_star]


def random_map(seed):
    rng = Random(seed)
    prices = rng.choice([[1], [1, 5, 9], [0.1, 0.2, 0.3, 2.5], [0, 1, 2], [1e-12, 3e-12]])
    costs = {cell: rng.choice(prices) for cell in hexes.within((0, 0), 4) if rng.random() > 0.15}
    fences = [(cell, near) for cell in costs for near in hexes.neighbours(cell) if rng.random() < 0.12]
    graph = nx.DiGraph()
    graph.add_nodes_from(costs)
    for cell in costs:
        for near in costs.keys() & hexes.neighbours(cell):
            if (cell, near) not in fences and (near, cell) not in fences:
                graph.add_edge(cell, near, weight=costs[near])
    return costs, fences, graph, *rng.sample(sorted(costs), 2)


@pytest.mark.parametrize("seeds", [range(first, first + 50) for first in range(0, 200, 50)])
def test_the_searches_agree_with_networkx_on_random_maps(seeds):
    for seed in seeds:
        costs, fences, graph, start, goal = random_map(seed)
        least = nx.single_source_dijkstra_path_length(graph, start)
        assert hexes.costs_from(start, costs, fences=fences) == pytest.approx(least, rel=1e-9, abs=0)
        assert hexes.flood_fill(start, costs, fences=fences) == least.keys()
        paths = {search: search(start, goal, costs, fences=fences) for search in SEARCHES}
        for search, path in paths.items():
            steps = list(getattr(hexes, f"{search.__name__}_steps")(start, goal, costs, fences=fences))
            if goal not in least:
                assert path is None
                assert {step.current for step in steps} == least.keys()
                continue
            assert (path[0], path[-1], steps[-1].path) == (start, goal, path)
            assert nx.is_path(graph, path)
            assert all(step.frontier[0] == after.current for step, after in pairwise(steps))
            if search in (hexes.dijkstra, hexes.a_star):
                assert nx.path_weight(graph, path, "weight") == pytest.approx(least[goal], rel=1e-9, abs=0)
            if search is hexes.breadth_first:
                assert len(path) - 1 == nx.shortest_path_length(graph, start, goal)


@pytest.mark.parametrize("cost", [1, 0.1])
@pytest.mark.parametrize("search", SEARCHES)
def test_on_open_ground_a_path_follows_the_straight_line(search, cost):
    cells, start = dict.fromkeys(hexes.within((0, 0), 7), cost), Hex(-3, -2)
    for goal in hexes.ring((0, 0), 7):
        assert set(search(start, goal, cells)) <= {*hexes.line(start, goal), *hexes.line(start, goal, other_side=True)}


def test_a_limit_gives_the_movement_range():
    costs = {(0, 0): 7, (1, 0): 0.1, (2, 0): 0.2, (3, 0): 0.1, (-1, 0): inf}
    assert hexes.costs_from((0, 0), costs, limit=0.3) == {(0, 0): 0, (1, 0): 0.1, (2, 0): 0.3}
    assert (-1, 0) not in hexes.costs_from((0, 0), pd.Series(costs))


def test_a_heuristic_of_ones_own_is_used():
    cells = hexes.within((0, 0), 4)
    blind = list(hexes.a_star_steps((0, 0), (3, 0), cells, heuristic=lambda cell, goal: 0))
    assert len(blind) > 19 > len(list(hexes.a_star_steps((0, 0), (3, 0), cells))) == 4


def test_a_dictionary_without_numbers_is_only_its_cells():
    assert hexes.a_star((0, 0), (1, 0), {(0, 0): "home", (1, 0): "wood"}) == [(0, 0), (1, 0)]


@pytest.mark.parametrize("search", [*SEARCHES, hexes.a_star_steps])
@pytest.mark.parametrize(
    ("cells", "fences", "said"),
    [
        ({(0, 0): 1, (1, 0): -1}, (), r"\(1, 0\) has -1"),
        ({(0, 0): 1, (1, 0): nan}, (), "has nan"),
        ({(0, 0): 1, (1, 0): "wood"}, (), "has 'wood'"),
        ([], [((0, 0), (2, 0))], "not neighbours"),
        ([], [(0, 0), (1, 0)], "a pair of neighbours"),
    ],
)
def test_bad_costs_and_fences_are_named(search, cells, fences, said):
    with pytest.raises((TypeError, ValueError), match=said):
        search((0, 0), (1, 0), cells, fences=fences)


@pytest.mark.parametrize("layout", ["odd-r", "even-r", "odd-q", "even-q"])
def test_the_shapes_of_maps(layout):
    places = [(column, row) for row in range(3) for column in range(4)]
    assert [hexes.to_offset(cell, layout) for cell in hexes.rectangle(4, 3, layout=layout)] == places
    assert hexes.parallelogram(4, 3) == places
    assert hexes.triangle(2) == [(0, 0), (1, 0), (0, 1)]


@pytest.mark.parametrize("radius", range(6))
def test_wrapping_agrees_with_the_copies_of_the_map(radius):
    one, other = Hex(2 * radius + 1, -radius), hexes.rotate((2 * radius + 1, -radius))
    for cell in hexes.within((0, 0), radius):
        for a, b in [*hexes.within((0, 0), 2), (10**20, -7)]:
            assert hexes.wrap(cell + one * a + other * b, radius) == cell


@pytest.mark.parametrize("kind", [np.uint8, np.int8, np.uint64])
@pytest.mark.parametrize(
    "call",
    [
        hexes.distance,
        hexes.line,
        lambda a, b: (Hex(*a) - b, Hex(-1, -1) + b, Hex(-90, 9) * b[0], -Hex(*b), Hex(*b).s),
        lambda a, b: (hexes.neighbours(a), hexes.diagonals(a), hexes.ring(a, 2), hexes.within(a, 1)),
        lambda a, b: (hexes.to_cube(b), hexes.to_doubled(b), hexes.to_offset(b), hexes.to_pixel(b), hexes.nearest(*b)),
        lambda a, b: (hexes.from_offset((a[0], b[1])), hexes.from_doubled((a[0], b[1])), hexes.wrap(b, 3)),
        lambda a, b: (hexes.rotate(b, centre=a), hexes.reflect(a, "q", centre=b), hexes.canonical([a, b])),
        lambda a, b: hexes.costs_from((-1, 0), {a: b[0], (1, 0): b[0], (2, 0): b[0]}),
    ],
)
def test_numpys_small_integers_work_like_pythons(kind, call):
    a, b = (0, 0), (100, 100)
    assert call(tuple(map(kind, a)), tuple(map(kind, b))) == call(a, b)
