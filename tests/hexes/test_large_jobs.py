from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import seeds

import vollschaf as vs
from vollschaf import hexes

COLUMNS = {(q, r) for q in (-1000, 1000) for r in range(500)}


@given(seeds, st.floats(0.2, 0.9))
def test_holes_and_edges_agree_with_flooding_the_outside(seed, density):
    rng = Random(seed)
    field = {(q, r) for q in range(9) for r in range(9) if rng.random() < density}
    missing = {(q, r) for q in range(-1, 10) for r in range(-1, 10)} - field
    outside = hexes.flood_fill((-1, -1), missing)
    assert hexes.holes(field) == hexes.groups(missing - outside)
    assert hexes.outer_edge(field) == {cell for cell in field if outside.intersection(hexes.neighbours(cell))}


def test_the_space_between_cells_costs_nothing():
    far = {(q * 10**9, r) for q, r in COLUMNS}
    assert (hexes.holes(far), hexes.outer_edge(far)) == ([], far)
    assert hexes.field_of_view((0, 0), far | {(1, 0)}) == {(1, 0)}


def test_a_field_too_wide_for_a_diagram_still_reads_back():
    position = vs.Position.from_stacks(COLUMNS, {})
    assert vs.Position.parse(str(position)) == position
    with pytest.raises(vs.NotationError, match="too large"):
        position.notation(format="grid")


@pytest.mark.parametrize(
    "job",
    [
        lambda: hexes.within((0, 0), 10**6),
        lambda: hexes.ring((0, 0), 10**6),
        lambda: hexes.spiral((0, 0), 10**6),
        lambda: hexes.line((0, 0), (10**9, 0)),
        lambda: hexes.holes(hexes.ring((0, 0), 1200)),
    ],
)
def test_an_answer_of_too_many_cells_is_refused(job):
    with pytest.raises(ValueError, match="at most 4,000,000 cells"):
        job()
