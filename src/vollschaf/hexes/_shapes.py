"""Lines, rings, ranges and the usual shapes of maps, and how to turn, mirror and wrap them."""

from collections.abc import Callable
from typing import Literal, TypeAlias, get_args

from vollschaf._base.checks import excerpt, whole_number
from vollschaf.hexes._coordinates import Offset, from_offset
from vollschaf.hexes._hex import DIRECTIONS, Cell, Hex, distance
from vollschaf.hexes._options import check_size, unknown
from vollschaf.hexes._pixels import nearest

Axis: TypeAlias = Literal["q", "r", "s"]


def line(a: Cell, b: Cell, *, other_side: bool = False) -> list[Hex]:
    """The cells from `a` to `b`, both included, that keep closest to a ruler laid between their centres.

    A ruler that runs exactly between two cells is nudged to one side, or to the `other_side`.
    """
    steps, way = distance(a, b), Hex(*b) - a
    check_size(steps + 1)
    if steps == 0:
        return [Hex(*a)]
    nudge = (-0.01 if other_side else 0.01) / steps
    return [nearest(way.q * n / steps + nudge, way.r * n / steps + 2 * nudge) + a for n in range(steps + 1)]


def within(centre: Cell, radius: int) -> list[Hex]:
    """The range of `centre`: every cell at most `radius` steps away, row by row."""
    radius = _radius(radius)
    span = range(-radius, radius + 1)
    return [Hex(q, r) + centre for r in span for q in span if abs(q + r) <= radius]


def ring(centre: Cell, radius: int) -> list[Hex]:
    """The cells exactly `radius` steps from `centre`, anticlockwise from direction 0."""
    radius = _radius(radius, size=lambda radius: 6 * radius)
    if radius == 0:
        return [Hex(*centre)]
    cells = []
    for side in range(6):
        corner, along = DIRECTIONS[side] * radius + centre, DIRECTIONS[(side + 2) % 6]
        cells += [corner + along * step for step in range(radius)]
    return cells


def spiral(centre: Cell, radius: int) -> list[Hex]:
    """The cells of `within`, ring by ring from the centre out."""
    return [cell for steps in range(_radius(radius) + 1) for cell in ring(centre, steps)]


def rectangle(columns: int, rows: int, *, layout: Offset = "odd-r") -> list[Hex]:
    """A map with square corners, row by row. In the offset `layout`, its places run from `(0, 0)` upwards."""
    return [from_offset(place, layout) for place in parallelogram(columns, rows)]


def parallelogram(columns: int, rows: int) -> list[Hex]:
    """The cells with `q` from 0 to `columns - 1` and `r` from 0 to `rows - 1`, row by row."""
    columns, rows = whole_number("columns", columns), whole_number("rows", rows)
    check_size(max(columns, 1) * rows)
    return [Hex(q, r) for r in range(rows) for q in range(columns)]


def triangle(size: int) -> list[Hex]:
    """A triangle with `size` cells along each side and a corner at `(0, 0)`, row by row."""
    size = whole_number("The size", size)
    check_size(size * (size + 1) // 2)
    return [Hex(q, r) for r in range(size) for q in range(size - r)]


def wrap(cell: Cell, radius: int) -> Hex:
    """The same cell on the map `within((0, 0), radius)`, if each of its sides is joined to the opposite one.

    Copies of the map tile the plane. This finds the four copies around `cell`, and then the one that holds it.
    """
    cell, radius = Hex(*cell), whole_number("A radius", radius)
    across, down = Hex(2 * radius + 1, -radius), Hex(radius, radius + 1)  # The centres of two copies.
    area = across.q * down.r - across.r * down.q
    columns, rows = (cell.q * down.r - cell.r * down.q) // area, (across.q * cell.r - across.r * cell.q) // area
    centres = [across * (columns + right) + down * (rows + below) for right in (0, 1) for below in (0, 1)]
    return cell - min(centres, key=lambda centre: distance(cell, centre))


def rotate(cell: Cell, turns: int = 1, *, centre: Cell = (0, 0)) -> Hex:
    """`cell` turned about `centre`, 60° anticlockwise for each of `turns`. Negative turns go clockwise."""
    arm = Hex(*cell) - centre
    for _ in range(turns % 6):
        arm = Hex(-arm.s, -arm.q)
    return arm + centre


def reflect(cell: Cell, axis: Axis, *, centre: Cell = (0, 0)) -> Hex:
    """The mirror image of `cell`: seen from `centre`, the coordinate `axis` stays and the other two swap."""
    arm = Hex(*cell) - centre
    match axis:
        case "q":
            return Hex(arm.q, arm.s) + centre
        case "r":
            return Hex(arm.s, arm.r) + centre
        case "s":
            return Hex(arm.r, arm.q) + centre
    raise unknown("axis", axis, *get_args(Axis))


def _radius(radius: int, size: Callable[[int], int] = lambda radius: 3 * radius * (radius + 1) + 1) -> int:
    radius = whole_number("A radius", radius, least=None)
    if radius < 0:
        raise ValueError(f"A radius is 0 or more, not {excerpt(radius)}.")
    check_size(size(radius))
    return radius
