"""Other ways to number the same cells. Python's `//` rounds down, so each formula holds below zero too."""

from typing import Literal, TypeAlias, get_args

from vollschaf.hexes._hex import Cell, Hex, plain
from vollschaf.hexes._options import unknown

Offset: TypeAlias = Literal["odd-r", "even-r", "odd-q", "even-q"]
Doubled: TypeAlias = Literal["width", "height"]


def to_cube(cell: Cell) -> tuple[int, int, int]:
    """`(q, r, s)`, which add up to zero."""
    q, r = Hex(*cell)
    return q, r, -q - r


def from_cube(cube: tuple[int, int, int]) -> Hex:
    """The cell at `(q, r, s)`."""
    q, r, s = map(plain, cube)
    if q + r + s != 0:
        raise ValueError(f"Cube coordinates add up to 0, but {q}, {r} and {s} add up to {q + r + s}.")
    return Hex(q, r)


def to_offset(cell: Cell, layout: Offset = "odd-r") -> tuple[int, int]:
    """`(column, row)`. The layout names what is pushed half a cell: rows (r) to the right, or columns (q) down."""
    q, r = Hex(*cell)
    match layout:
        case "odd-r":
            return q + r // 2, r
        case "even-r":
            return q + (r + 1) // 2, r
        case "odd-q":
            return q, r + q // 2
        case "even-q":
            return q, r + (q + 1) // 2
    raise unknown("layout", layout, *get_args(Offset))


def from_offset(place: tuple[int, int], layout: Offset = "odd-r") -> Hex:
    """The cell at `(column, row)` in an offset layout."""
    column, row = map(plain, place)
    match layout:
        case "odd-r":
            return Hex(column - row // 2, row)
        case "even-r":
            return Hex(column - (row + 1) // 2, row)
        case "odd-q":
            return Hex(column, row - column // 2)
        case "even-q":
            return Hex(column, row - (column + 1) // 2)
    raise unknown("layout", layout, *get_args(Offset))


def to_doubled(cell: Cell, layout: Doubled = "width") -> tuple[int, int]:
    """`(column, row)`, counting in half cells across (`"width"`, for pointy tops) or down (`"height"`, for flat)."""
    q, r = Hex(*cell)
    match layout:
        case "width":
            return 2 * q + r, r
        case "height":
            return q, 2 * r + q
    raise unknown("layout", layout, *get_args(Doubled))


def from_doubled(place: tuple[int, int], layout: Doubled = "width") -> Hex:
    """The cell at `(column, row)` in a doubled layout."""
    column, row = map(plain, place)
    if (column + row) % 2:
        raise ValueError(f"Doubled coordinates are both even or both odd: ({column}, {row}) lies between two cells.")
    match layout:
        case "width":
            return Hex((column - row) // 2, row)
        case "height":
            return Hex(column, (row - column) // 2)
    raise unknown("layout", layout, *get_args(Doubled))
