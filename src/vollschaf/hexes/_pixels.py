"""From cells to the screen and back. `size` runs from a hexagon's centre to a corner, and y grows downwards."""

from math import cos, radians, sin, sqrt
from typing import Literal, TypeAlias, get_args

from vollschaf.hexes._hex import Cell, Hex, plain
from vollschaf.hexes._options import unknown

Orientation: TypeAlias = Literal["pointy", "flat"]
Point: TypeAlias = tuple[float, float]


def to_pixel(cell: Cell, *, size: float = 1, orientation: Orientation = "pointy") -> Point:
    """The centre of `cell`, as `(x, y)`. Neighbours lie √3 sizes apart, and rows of them 1.5 sizes."""
    q, r = Hex(*cell)
    apart, row = sqrt(3) * plain(size), 1.5 * plain(size)
    match orientation:
        case "pointy":
            return apart * (q + r / 2), row * r
        case "flat":
            return row * q, apart * (r + q / 2)
    raise unknown("orientation", orientation, *get_args(Orientation))


def from_pixel(point: Point, *, size: float = 1, orientation: Orientation = "pointy") -> Hex:
    """The cell in which `(x, y)` lies: `to_pixel` solved for q and r, then rounded."""
    if size <= 0:
        raise ValueError(f"The size of a hexagon is more than 0, not {size!r}.")
    x, y = point
    apart, row = sqrt(3) * plain(size), 1.5 * plain(size)
    match orientation:
        case "pointy":
            return nearest(x / apart - y / row / 2, y / row)
        case "flat":
            return nearest(x / row, y / apart - x / row / 2)
    raise unknown("orientation", orientation, *get_args(Orientation))


def nearest(q: float, r: float) -> Hex:
    """The cell in which a point with fractional coordinates lies.

    Rounding all three coordinates may spoil their sum, so the one that moved most is worked out from the other two.
    """
    s = -plain(q) - plain(r)
    moved_q, moved_r, moved_s = (abs(value - round(value)) for value in (q, r, s))
    if moved_s >= max(moved_q, moved_r):
        return Hex(round(q), round(r))
    if moved_r >= moved_q:
        return Hex(round(q), -round(q) - round(s))
    return Hex(-round(r) - round(s), round(r))


def corners(cell: Cell, *, size: float = 1, orientation: Orientation = "pointy") -> list[Point]:
    """The six corners of `cell`, anticlockwise. Corner n points at diagonal n."""
    x, y = to_pixel(cell, size=size, orientation=orientation)
    first = 30 if orientation == "pointy" else 0
    angles = [radians(first + 60 * corner) for corner in range(6)]
    return [(x + size * cos(angle), y - size * sin(angle)) for angle in angles]
