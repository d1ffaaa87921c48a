"""What a set of cells encloses, where it ends, and what can be seen across it."""

from collections.abc import Iterable
from itertools import pairwise

from vollschaf.hexes._hex import Cell, Hex, groups, neighbours
from vollschaf.hexes._shapes import line


def holes(cells: Iterable[Cell]) -> list[frozenset[Hex]]:
    """The groups of missing cells that `cells` close in, largest first."""
    field = {Hex(*cell) for cell in cells}
    # Only a gap within a row can be part of a hole: any other missing cell has a clear run to the outside.
    in_rows = sorted(field, key=lambda cell: (cell.r, cell.q))
    gaps = {
        Hex(q, left.r) for left, right in pairwise(in_rows) if left.r == right.r for q in range(left.q + 1, right.q)
    }
    inside = field | gaps
    return [group for group in groups(gaps) if all(inside.issuperset(neighbours(cell)) for cell in group)]


def outer_edge(cells: Iterable[Cell]) -> frozenset[Hex]:
    """Those of `cells` that touch the space around them. Touching a hole doesn't count."""
    field = {Hex(*cell) for cell in cells}
    filled = field.union(*holes(field))
    return frozenset(cell for cell in field if not filled.issuperset(neighbours(cell)))


def field_of_view(eye: Cell, cells: Iterable[Cell]) -> frozenset[Hex]:
    """Those of `cells` that can be seen from `eye`. Whatever is not in `cells` is a wall.

    A look that runs exactly between two cells gets through if either is open.
    """
    clear = {Hex(*cell) for cell in cells}

    def in_sight(cell: Hex) -> bool:
        return any(clear.issuperset(line(eye, cell, other_side=side)[1:]) for side in (False, True))

    return frozenset(filter(in_sight, clear))
