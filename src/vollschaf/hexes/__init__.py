"""Hex-grid geometry, in functions short enough to project: try `vs.hexes.ring??` in a notebook."""

from vollschaf.hexes._areas import field_of_view, holes, outer_edge
from vollschaf.hexes._coordinates import from_cube, from_doubled, from_offset, to_cube, to_doubled, to_offset
from vollschaf.hexes._hex import DIAGONALS, DIRECTIONS, Cell, Hex, diagonals, distance, groups, neighbours
from vollschaf.hexes._pixels import corners, from_pixel, nearest, to_pixel
from vollschaf.hexes._searches import (
    SearchStep,
    a_star,
    a_star_steps,
    breadth_first,
    breadth_first_steps,
    flood_fill,
    flood_fill_steps,
)
from vollschaf.hexes._shapes import line, reflect, ring, rotate, spiral, within
from vollschaf.hexes._symmetry import canonical

__all__ = [
    "DIAGONALS",
    "DIRECTIONS",
    "Cell",
    "Hex",
    "SearchStep",
    "a_star",
    "a_star_steps",
    "breadth_first",
    "breadth_first_steps",
    "canonical",
    "corners",
    "diagonals",
    "distance",
    "field_of_view",
    "flood_fill",
    "flood_fill_steps",
    "from_cube",
    "from_doubled",
    "from_offset",
    "from_pixel",
    "groups",
    "holes",
    "line",
    "nearest",
    "neighbours",
    "outer_edge",
    "reflect",
    "ring",
    "rotate",
    "spiral",
    "to_cube",
    "to_doubled",
    "to_offset",
    "to_pixel",
    "within",
]
