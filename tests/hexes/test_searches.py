from itertools import pairwise
from random import Random

import networkx as nx
import pytest

import vollschaf as vs
from vollschaf import hexes

CENTRE = (0, 0)


def ragged(seed):
    rng = Random(seed)
    return {cell for cell in hexes.within(CENTRE, 5) if rng.random() < 0.62 or cell == CENTRE}


def graph(cells):
    return nx.Graph({cell: [beside for beside in hexes.neighbours(cell) if beside in cells] for cell in cells})


@pytest.mark.parametrize("seed", range(12))
def test_searches_agree_with_networkx(seed):
    cells = ragged(seed)
    steps = nx.shortest_path_length(graph(cells), CENTRE)
    assert hexes.flood_fill(CENTRE, cells) == set(steps)
    assert set(hexes.groups(cells)) == set(map(frozenset, nx.connected_components(graph(cells))))
    for goal in cells:
        for search in (hexes.breadth_first, hexes.a_star):
            path = search(CENTRE, goal, cells)
            if goal not in steps:
                assert path is None
                continue
            assert (path[0], path[-1], len(path)) == (CENTRE, goal, steps[goal] + 1)
            assert all(b in cells and hexes.distance(a, b) == 1 for a, b in pairwise(path))


@pytest.mark.parametrize("seed", range(12))
def test_steps_tell_the_story_of_the_search(seed):
    cells = ragged(seed)
    goal = max(hexes.flood_fill(CENTRE, cells))
    for steps, path in (
        (list(hexes.breadth_first_steps(CENTRE, goal, cells)), hexes.breadth_first(CENTRE, goal, cells)),
        (list(hexes.a_star_steps(CENTRE, goal, cells)), hexes.a_star(CENTRE, goal, cells)),
    ):
        assert steps[-1].path == path
        assert all(now.frontier[0] == then.current for now, then in pairwise(steps))
        for number, step in enumerate(steps, 1):
            assert sorted(step.came_from) == sorted([done.current for done in steps[:number]] + list(step.frontier))
    flood = list(hexes.flood_fill_steps(CENTRE, cells))
    assert sorted(step.current for step in flood) == sorted(hexes.flood_fill(CENTRE, cells))
    assert flood[-1].frontier == ()


def test_a_star_heads_straight_across_open_ground():
    cells = hexes.within(CENTRE, 6)
    assert len(list(hexes.a_star_steps(CENTRE, (3, 3), cells))) == 7
    assert len(list(hexes.breadth_first_steps(CENTRE, (3, 3), cells))) > 91


def test_a_search_may_start_on_a_wall_but_not_end_on_one():
    assert hexes.a_star(CENTRE, (1, 0), [(1, 0)]) == [CENTRE, (1, 0)]
    assert hexes.breadth_first((1, 0), CENTRE, [(1, 0)]) is None


def test_a_hole_is_closed_and_a_bay_is_not():
    ring = hexes.ring(CENTRE, 2)
    assert hexes.holes(ring) == [set(hexes.within(CENTRE, 1))]
    assert hexes.holes(ring[1:]) == hexes.holes([]) == []
    assert hexes.holes([*ring, CENTRE]) == [set(hexes.ring(CENTRE, 1))]
    assert hexes.outer_edge([*ring, CENTRE]) == set(ring)


@pytest.mark.parametrize("seed", range(40))
def test_holes_and_edge_agree_with_a_flood_from_outside_and_with_the_rules(seed):
    cells = ragged(seed)
    missing = set(hexes.within(CENTRE, 6)) - cells
    outside = hexes.flood_fill((6, 0), missing)
    assert hexes.holes(cells) == hexes.groups(missing - outside)
    assert hexes.outer_edge(cells) == {cell for cell in cells if outside.intersection(hexes.neighbours(cell))}
    assert hexes.outer_edge(cells) == vs.Position.from_stacks(cells, {}).outer_pastures()


def test_a_wall_casts_a_shadow():
    cells = set(hexes.within(CENTRE, 3)) - {(1, 0)}
    assert cells - hexes.field_of_view(CENTRE, cells) == {(2, 0), (3, 0), (3, -1), (2, 1)}


@pytest.mark.parametrize("seed", range(4))
def test_sight_is_mutual_and_favours_no_side(seed):
    cells = ragged(seed)
    seen = hexes.field_of_view(CENTRE, cells)
    assert seen == {cell for cell in cells if CENTRE in hexes.field_of_view(cell, cells)}
    mirrored = hexes.field_of_view(CENTRE, [hexes.reflect(cell, "q") for cell in cells])
    assert mirrored == {hexes.reflect(cell, "q") for cell in seen}
