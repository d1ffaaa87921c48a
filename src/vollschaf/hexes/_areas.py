"""What a set of cells encloses, where it ends, and what can be seen across it."""

from collections.abc import Iterable
from itertools import pairwise

from vollschaf.hexes._fence import EAST, in_rows, outer_fence
from vollschaf.hexes._hex import Cell, Hex, distance, groups
from vollschaf.hexes._options import check_size
from vollschaf.hexes._shapes import line


def holes(cells: Iterable[Cell]) -> list[frozenset[Hex]]:
    """The groups of missing cells that `cells` close in, largest first."""
    field = {Hex(*cell) for cell in cells}
    fence = outer_fence(field)
    # A hole is made of gaps within rows: those that don't begin at the outer fence.
    gaps = [(left, right) for left, right in pairwise(in_rows(field)) if (left, EAST) not in fence]
    check_size(sum(right.q - left.q - 1 for left, right in gaps))
    return groups((q, left.r) for left, right in gaps for q in range(left.q + 1, right.q))


def outer_edge(cells: Iterable[Cell]) -> frozenset[Hex]:
    """Those of `cells` that touch the space around them. Touching a hole doesn't count."""
    return frozenset(cell for cell, _ in outer_fence({Hex(*cell) for cell in cells}))


def field_of_view(eye: Cell, cells: Iterable[Cell]) -> frozenset[Hex]:
    """Those of `cells` that can be seen from `eye`. Whatever is not in `cells` is a wall.

    A look that runs exactly between two cells gets through if either is open.
    """
    clear = {Hex(*cell) for cell in cells}

    def in_sight(cell: Hex) -> bool:
        if distance(eye, cell) > len(clear):
            return False  # There are too few open cells for so long a look.
        return any(clear.issuperset(line(eye, cell, other_side=side)[1:]) for side in (False, True))

    return frozenset(filter(in_sight, clear))
