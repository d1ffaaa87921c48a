"""The fence between a set of cells and the space around it."""

from collections.abc import Callable, Iterable, Sequence, Set

from vollschaf.hexes._hex import Hex, neighbours

EAST, WEST = 0, 3


def in_rows(cells: Iterable[Hex]) -> list[Hex]:
    """In reading order."""
    return sorted(cells, key=lambda cell: (cell.r, cell.q))


def outer_fence(field: Set[Hex], around: Callable[[Hex], Sequence[Hex]] = neighbours) -> set[tuple[Hex, int]]:
    """Each `(cell, direction)` in which `field` borders on the outside.

    Walks along the fence instead of flooding the outside, which is vast around a long, thin field.
    """
    fence: set[tuple[Hex, int]] = set()
    previous: Hex | None = None
    for start in in_rows(field):
        if previous is None or previous.r != start.r or (previous, EAST) in fence:
            cell, side = start, WEST
            while (cell, side) not in fence:
                fence.add((cell, side))
                ahead = around(cell)[(side + 1) % 6]
                cell, side = (ahead, (side - 1) % 6) if ahead in field else (cell, (side + 1) % 6)
        previous = start
    return fence
