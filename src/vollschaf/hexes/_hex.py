"""A hexagon's address, and the steps that lead away from it."""

from collections.abc import Iterable
from operator import index
from typing import Any, NamedTuple, Self, TypeAlias

from vollschaf._base.checks import excerpt

Cell: TypeAlias = tuple[int, int]
"""A `Hex`, or a plain `(q, r)`."""


class _Pair(NamedTuple):
    q: int
    r: int


def plain(number: Any) -> Any:
    """Turns a NumPy integer into Python's. NumPy's small ones wrap around, so that 0 - 2 can be 254."""
    return index(number) if hasattr(number, "__index__") and not getattr(number, "ndim", 0) else number


class Hex(_Pair):
    """Axial coordinates: `q` grows to the right, `r` downwards. Equal to `(q, r)`, but `+ - *` treat it as a vector."""

    __slots__ = ()

    def __new__(cls, q: int, r: int) -> Self:
        return tuple.__new__(cls, (q, r) if type(q) is int and type(r) is int else (plain(q), plain(r)))

    @property
    def s(self) -> int:
        """The third cube coordinate: `q + r + s == 0`."""
        return -self.q - self.r

    def __add__(self, other: Cell) -> "Hex":  # type: ignore[override]
        q, r = other if type(other) is Hex else Hex(*other)
        return Hex(self.q + q, self.r + r)

    def __radd__(self, other: Cell) -> "Hex":
        return self + other

    def __sub__(self, other: Cell) -> "Hex":
        q, r = other if type(other) is Hex else Hex(*other)
        return Hex(self.q - q, self.r - r)

    def __rsub__(self, other: Cell) -> "Hex":
        return -self + other

    def __neg__(self) -> "Hex":
        return Hex(-self.q, -self.r)

    def __mul__(self, factor: int) -> "Hex":  # type: ignore[override]
        factor = plain(factor)
        return Hex(self.q * factor, self.r * factor)

    def __rmul__(self, factor: int) -> "Hex":  # type: ignore[override]
        return self * factor

    def __repr__(self) -> str:
        return f"Hex({self.q}, {self.r})"


# This is above NumPy's numbers and below its arrays: `np.int64(3) * cell` is a Hex, and `array + cell` stays an array.
Hex.__array_priority__ = -1.0  # type: ignore[attr-defined]

DIRECTIONS = (Hex(1, 0), Hex(1, -1), Hex(0, -1), Hex(-1, 0), Hex(-1, 1), Hex(0, 1))
"""East first, then anticlockwise."""

DIAGONALS = (Hex(2, -1), Hex(1, -2), Hex(-1, -1), Hex(-2, 1), Hex(-1, 2), Hex(1, 1))
"""Each is a direction plus the next one."""


def neighbours(cell: Cell) -> list[Hex]:
    """The six cells that share a side with `cell`, in the order of `DIRECTIONS`."""
    return [direction + cell for direction in DIRECTIONS]


def diagonals(cell: Cell) -> list[Hex]:
    """The six cells that the corners of `cell` point at, in the order of `DIAGONALS`."""
    return [diagonal + cell for diagonal in DIAGONALS]


def distance(a: Cell, b: Cell) -> int:
    """The fewest steps from `a` to `b`. A step changes each of q, r and s by at most one."""
    way = Hex(*b) - a
    return max(abs(way.q), abs(way.r), abs(way.s))


def groups(cells: Iterable[Cell]) -> list[frozenset[Hex]]:
    """`cells` divided into groups that are joined side to side, largest first."""
    unseen = {Hex(*cell) for cell in cells}
    found = []
    while unseen:
        group = [unseen.pop()]
        for cell in group:
            joined = unseen.intersection(neighbours(cell))
            unseen -= joined
            group += joined
        found.append(frozenset(group))
    return sorted(found, key=lambda group: (-len(group), min(group)))


def as_hex(cell: Cell) -> Hex:
    try:
        q, r = cell
        if type(cell) is Hex and type(q) is int and type(r) is int:
            return cell
        return Hex(index(q), index(r))
    except (TypeError, ValueError):
        raise TypeError(f"A cell is two whole numbers (q, r), not {excerpt(cell)}.") from None


def cell_text(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def as_side(pair: tuple[Cell, Cell]) -> tuple[Hex, Hex]:
    """The side between two neighbours, with the lesser cell first."""
    try:
        one, other = sorted(map(as_hex, pair))
    except (TypeError, ValueError):
        raise TypeError(f"A side is a pair of neighbours, such as ((0, 0), (1, 0)); not {excerpt(pair)}.") from None
    if distance(one, other) != 1:
        raise ValueError(f"There is no side between {tuple(one)} and {tuple(other)}: they are not neighbours.")
    return one, other
