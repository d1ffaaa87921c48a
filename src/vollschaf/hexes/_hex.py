"""A hexagon's address, and the steps that lead away from it."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

Cell: TypeAlias = tuple[int, int]
"""A `Hex`, or a plain `(q, r)`."""


class Hex(NamedTuple):
    """Axial coordinates: `q` grows to the right, `r` downwards. Equal to `(q, r)`, but `+ - *` treat it as a vector."""

    q: int
    r: int

    @property
    def s(self) -> int:
        """The third cube coordinate: `q + r + s == 0`."""
        return -self.q - self.r

    def __add__(self, other: Cell) -> "Hex":  # type: ignore[override]
        q, r = other
        return Hex(self.q + q, self.r + r)

    def __radd__(self, other: Cell) -> "Hex":
        return self + other

    def __sub__(self, other: Cell) -> "Hex":
        q, r = other
        return Hex(self.q - q, self.r - r)

    def __rsub__(self, other: Cell) -> "Hex":
        return -self + other

    def __neg__(self) -> "Hex":
        return Hex(-self.q, -self.r)

    def __mul__(self, factor: int) -> "Hex":  # type: ignore[override]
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
