"""The shape of a field: what lies beside what, and where its outer edge runs."""

from functools import lru_cache

from vollschaf.hexes import Hex, neighbours

EAST, WEST = 0, 3


@lru_cache(maxsize=16384)
def shared(cell: Hex) -> Hex:
    """One object for all equal cells, since a set finds an object faster than its equal."""
    return cell


class _Neighbours(dict[Hex, tuple[Hex, ...]]):
    """Works out what it lacks. The rules ask for little else, and this answers sooner than `lru_cache`."""

    def __missing__(self, cell: Hex) -> tuple[Hex, ...]:
        if len(self) > 8192:
            self.clear()
        return self.setdefault(cell, tuple(map(shared, neighbours(cell))))


around = _Neighbours().__getitem__
"""The neighbours of a cell, by direction."""


@lru_cache(maxsize=256)
def outer_pastures(field: frozenset[Hex]) -> frozenset[Hex]:
    """The pastures that touch the space around the field.

    Walks along the fence instead of flooding that space, which is vast around a long, thin field.
    """
    fence: set[tuple[Hex, int]] = set()
    previous: Hex | None = None
    for cell in sorted(field, key=lambda cell: (cell.r, cell.q)):
        if previous is None or previous.r != cell.r or (previous, EAST) in fence:
            _walk_fence(field, cell, WEST, fence)
        previous = cell
    return frozenset(cell for cell, _ in fence)


def _walk_fence(field: frozenset[Hex], cell: Hex, side: int, fence: set[tuple[Hex, int]]) -> None:
    """Adds to `fence` every side met on the way round, from one open side of `cell`."""
    while (cell, side) not in fence:
        fence.add((cell, side))
        ahead = around(cell)[(side + 1) % 6]
        if ahead in field:
            cell, side = ahead, (side - 1) % 6
        else:
            side = (side + 1) % 6
