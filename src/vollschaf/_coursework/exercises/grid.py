"""Exercises on the bare grid."""

from collections.abc import Set

from vollschaf import hexes
from vollschaf._base.text import _
from vollschaf._coursework.exercises import cases
from vollschaf._coursework.exercises.answers import (
    CELL,
    CELLS,
    GROUPS,
    NUMBER,
    NUMBER_OR_NONE,
    PAIR,
    PATH,
    TRIPLE,
    TRUTH,
    draw_path,
)
from vollschaf._coursework.exercises.parts import Case, Exercise
from vollschaf._grid.scene import Scene
from vollschaf.hexes import Hex

ONLY_AT_ORIGIN = _("That is right around (0, 0) only. Add the cell that you were given.")
NEGATIVE_DIFFERENCE = _(
    "A difference of -2 is as far as one of 2. Each of the three needs abs(), before you take the largest."
)


def _single_cells() -> list[Case]:
    return [(cell,) for cell in cases.cells()]


def _centres_and_radii() -> list[Case]:
    return [(centre, radius) for radius in (1, 0, 2, 3, 4) for centre in (cases.ORIGIN, Hex(1, 0), Hex(-2, 1))]


def _fields() -> list[Case]:
    return [(field,) for field in cases.fields()]


def _starts() -> list[Case]:
    return [(start, field) for field in cases.fields() for start in sorted({min(field), max(field)})]


def _journeys() -> list[Case]:
    there = [(min(field), goal, field) for field in cases.fields() for goal in sorted(field)[::-4]]
    return there + [(start, max(field), field) for field in cases.fields()[-2:] for start in sorted(field)[::9]]


def _in_line(a: Hex, b: Hex) -> bool:
    return a.q == b.q or a.r == b.r or a.s == b.s


def _is_line(answer: list[Hex], a: Hex, b: Hex) -> bool:
    """Where the straight line runs exactly between two cells, either of them is right."""
    choices = list(zip(hexes.line(a, b), hexes.line(a, b, other_side=True), strict=True))
    return len(answer) == len(choices) and all(cell in two for cell, two in zip(answer, choices, strict=True))


def _walking_distance(start: Hex, goal: Hex, cells: Set[Hex]) -> int | None:
    path = hexes.breadth_first(start, goal, cells)
    return len(path) - 1 if path else None


def _show_way(scene: Scene, start: Hex, goal: Hex, cells: Set[Hex] | None = None) -> None:
    draw_path(scene, hexes.line(start, goal) if cells is None else hexes.breadth_first(start, goal, cells) or [])


def _square(centre: Hex, radius: int) -> list[Hex]:
    span = range(-radius, radius + 1)
    return [centre + Hex(q, r) for q in span for r in span]


def _any_edge(cells: Set[Hex]) -> list[Hex]:
    return [cell for cell in cells if any(beside not in cells for beside in hexes.neighbours(cell))]


def _pinholes(cells: Set[Hex]) -> list[frozenset[Hex]]:
    return [hole for hole in hexes.holes(cells) if len(hole) == 1]


EXERCISES = [
    Exercise(
        "to_cube",
        ("cell",),
        TRIPLE,
        _single_cells,
        hexes.to_cube,
        {lambda c: (*c, c.q + c.r): _("q + r + s has to come to 0.")},
    ),
    Exercise(
        "neighbours",
        ("cell",),
        CELLS,
        _single_cells,
        hexes.neighbours,
        {
            lambda cell: hexes.DIRECTIONS: ONLY_AT_ORIGIN,
            lambda cell: set(_square(cell, 1)) - {cell}: _("A square has eight cells around it, a hexagon only six."),
            lambda cell: [Hex(q, -r) + cell for q, r in hexes.DIRECTIONS]: _(
                "When q and r both change, one goes up and the other down."
            ),
        },
    ),
    Exercise("diagonals", ("cell",), CELLS, _single_cells, hexes.diagonals),
    Exercise(
        "to_offset",
        ("cell",),
        PAIR,
        _single_cells,
        hexes.to_offset,
        {
            lambda cell: (cell.q + int(cell.r / 2), cell.r): _(
                "int(-0.5) is 0, but you need -1. The operator // always rounds down."
            ),
            lambda cell: hexes.to_offset(cell)[::-1]: _("The column comes first, then the row."),
        },
    ),
    Exercise(
        "rotate",
        ("cell",),
        CELL,
        _single_cells,
        hexes.rotate,
        {lambda cell: hexes.rotate(cell, -1): _("Yours turns clockwise. Go the other way.")},
    ),
    Exercise(
        "distance",
        ("a", "b"),
        NUMBER,
        cases.pairs,
        hexes.distance,
        {
            lambda a, b: sum(map(abs, b - a)): _("One step can change q and r at once, and you count it as two."),
            lambda a, b: max(map(abs, b - a)): _("You have thought of q and r. What about s?"),
            lambda a, b: 2 * hexes.distance(a, b): _("Every step changes two of the three coordinates."),
            lambda a, b: max(hexes.to_cube(b - a)): NEGATIVE_DIFFERENCE,
            lambda a, b: max(hexes.to_cube(a - b)): NEGATIVE_DIFFERENCE,
        },
        evidence=_show_way,
    ),
    Exercise(
        "within",
        ("centre", "radius"),
        CELLS,
        _centres_and_radii,
        hexes.within,
        {
            _square: _("You have thought of q and r. What about s?"),
            lambda centre, radius: hexes.within(cases.ORIGIN, radius): ONLY_AT_ORIGIN,
        },
    ),
    Exercise("ring", ("centre", "radius"), CELLS, _centres_and_radii, hexes.ring),
    Exercise(
        "in_line",
        ("a", "b"),
        TRUTH,
        lambda: [(a, b) for a, b in cases.pairs() if a != b],
        _in_line,
        {lambda a, b: a.q == b.q or a.r == b.r: _("You have thought of q and r. What about s?")},
        evidence=_show_way,
    ),
    Exercise("line", ("a", "b"), PATH, cases.pairs, hexes.line, also_right=_is_line),
    Exercise(
        "flood_fill",
        ("start", "cells"),
        CELLS,
        _starts,
        hexes.flood_fill,
        {
            lambda start, cells: cells & set(hexes.within(start, 1)): _(
                "The neighbours have neighbours too. Go on until nothing new turns up."
            )
        },
    ),
    Exercise("groups", ("cells",), GROUPS, _fields, hexes.groups),
    Exercise("holes", ("cells",), GROUPS, _fields, hexes.holes, {_pinholes: _("A hole can be bigger than one cell.")}),
    Exercise(
        "outer_edge",
        ("cells",),
        CELLS,
        _fields,
        hexes.outer_edge,
        {_any_edge: _("The rim of a hole is not the outer edge. Which missing cells can be reached from outside?")},
    ),
    Exercise(
        "walking_distance",
        ("start", "goal", "cells"),
        NUMBER_OR_NONE,
        _journeys,
        _walking_distance,
        {lambda start, goal, cells: hexes.distance(start, goal): _("You may only step on the given cells.")},
        evidence=_show_way,
    ),
]
