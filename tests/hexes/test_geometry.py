from itertools import pairwise, product
from math import dist, sqrt
from random import Random

import pytest

from vollschaf import Hex, hexes

GRID = [Hex(q, r) for q, r in product(range(-5, 6), repeat=2)]
OFFSETS = ["odd-r", "even-r", "odd-q", "even-q"]


@pytest.mark.parametrize(
    ("cell", "odd_r", "even_r", "odd_q", "even_q", "width", "height"),
    [
        ((0, 0), (0, 0), (0, 0), (0, 0), (0, 0), (0, 0), (0, 0)),
        ((0, 1), (0, 1), (1, 1), (0, 1), (0, 1), (1, 1), (0, 2)),
        ((0, -1), (-1, -1), (0, -1), (0, -1), (0, -1), (-1, -1), (0, -2)),
        ((-1, 0), (-1, 0), (-1, 0), (-1, -1), (-1, 0), (-2, 0), (-1, -1)),
        ((1, 2), (2, 2), (2, 2), (1, 2), (1, 3), (4, 2), (1, 5)),
        ((-3, -3), (-5, -3), (-4, -3), (-3, -5), (-3, -4), (-9, -3), (-3, -9)),
    ],
)
def test_known_coordinates(cell, odd_r, even_r, odd_q, even_q, width, height):
    for layout, place in zip(OFFSETS, (odd_r, even_r, odd_q, even_q), strict=True):
        assert hexes.to_offset(cell, layout) == place
        assert hexes.from_offset(place, layout) == cell
    for layout, place in (("width", width), ("height", height)):
        assert hexes.to_doubled(cell, layout) == place
        assert hexes.from_doubled(place, layout) == cell


@pytest.mark.parametrize("layout", OFFSETS)
def test_an_offset_layout_pushes_what_its_name_says(layout):
    push = 0.5 if layout.startswith("odd") else -0.5
    for cell in GRID:
        column, row = hexes.to_offset(cell, layout)
        if layout.endswith("r"):
            assert hexes.to_pixel(cell) == pytest.approx((sqrt(3) * (column + push * (row % 2)), 1.5 * row))
        else:
            expected = (1.5 * column, sqrt(3) * (row + push * (column % 2)))
            assert hexes.to_pixel(cell, orientation="flat") == pytest.approx(expected)
        assert hexes.from_offset((column, row), layout) == cell


def test_cube_coordinates():
    assert hexes.to_cube((2, -5)) == (2, -5, 3)
    assert hexes.from_cube((2, -5, 3)) == Hex(2, -5)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hexes.from_cube((1, 1, 1)), "add up to 3"),
        (lambda: hexes.from_doubled((1, 0)), "between two cells"),
        (lambda: hexes.to_offset((0, 0), "odd"), "'odd-r'"),
        (lambda: hexes.from_offset((0, 0), "odd"), "'even-q'"),
        (lambda: hexes.to_doubled((0, 0), "wide"), "'width'"),
        (lambda: hexes.from_doubled((0, 0), "wide"), "'height'"),
        (lambda: hexes.corners((0, 0), orientation="round"), "'pointy'"),
        (lambda: hexes.from_pixel((0, 0), orientation="round"), "'flat'"),
        (lambda: hexes.from_pixel((0, 0), size=0), "more than 0"),
        (lambda: hexes.reflect((0, 0), "x"), "'q'"),
        (lambda: hexes.ring((0, 0), -1), "0 or more"),
        (lambda: hexes.within((0, 0), -1), "0 or more"),
        (lambda: hexes.spiral((0, 0), -1), "0 or more"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_distance_counts_steps():
    wave, seen = {Hex(2, -1)}, set()
    for steps in range(6):
        assert {hexes.distance((2, -1), cell) for cell in wave} == {steps}
        assert sorted(hexes.ring((2, -1), steps)) == sorted(wave)
        seen |= wave
        assert sorted(hexes.within((2, -1), steps)) == sorted(hexes.spiral((2, -1), steps)) == sorted(seen)
        wave = {beside for cell in wave for beside in hexes.neighbours(cell)} - seen


def test_rings_and_spirals_are_in_walking_order():
    ring = hexes.ring((0, 0), 3)
    assert ring[:2] == [(3, 0), (3, -1)]
    assert all(hexes.distance(a, b) == 1 for a, b in pairwise([*ring, ring[0]]))
    assert hexes.spiral((4, 4), 1) == [(4, 4), *hexes.neighbours((4, 4))]


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_corners_point_at_diagonals(orientation):
    x, y = hexes.to_pixel((1, 2), size=7, orientation=orientation)
    for corner, cell in zip(
        hexes.corners((1, 2), size=7, orientation=orientation), hexes.diagonals((1, 2)), strict=True
    ):
        far_x, far_y = hexes.to_pixel(cell, size=7, orientation=orientation)
        assert corner == pytest.approx((x + (far_x - x) / 3, y + (far_y - y) / 3))


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_a_pixel_belongs_to_the_nearest_centre(orientation):
    rng = Random(1)
    centres = {cell: hexes.to_pixel(cell, size=10, orientation=orientation) for cell in GRID}
    for _ in range(500):
        point = rng.uniform(-40, 40), rng.uniform(-40, 40)
        closest = min(GRID, key=lambda cell: dist(centres[cell], point))
        assert hexes.from_pixel(point, size=10, orientation=orientation) == closest


def test_known_lines():
    assert hexes.line((3, 3), (3, 3)) == [(3, 3)]
    assert hexes.line((0, 0), (1, -5)) == [(0, 0), (0, -1), (0, -2), (1, -3), (1, -4), (1, -5)]
    assert {hexes.line((0, 0), (1, 1), other_side=side)[1] for side in (False, True)} == {(0, 1), (1, 0)}


@pytest.mark.parametrize("end", [*GRID[::3], Hex(700, 700), Hex(-999, 400)])
def test_lines_are_unbroken_and_the_same_both_ways(end):
    line = hexes.line((-1, 2), end)
    assert (line[0], line[-1], len(line)) == ((-1, 2), end, hexes.distance((-1, 2), end) + 1)
    assert all(hexes.distance(a, b) == 1 for a, b in pairwise(line))
    assert hexes.line(end, (-1, 2)) == line[::-1]


def test_rotation():
    assert [hexes.rotate((1, 0), turns) for turns in range(6)] == list(hexes.DIRECTIONS)
    assert hexes.rotate((1, -3), -1) == (3, -2)
    assert hexes.rotate((3, 1), 3, centre=(1, 1)) == (-1, 1)


def test_reflection():
    assert [hexes.reflect((1, -3), axis) for axis in "qrs"] == [(1, 2), (2, -3), (-3, 1)]
    assert hexes.reflect((3, 1), "r", centre=(1, 1)) == (-1, 1)
