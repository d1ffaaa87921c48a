"""The shape of a field: what lies beside what, and where its outer edge runs."""

from functools import lru_cache

from vollschaf.hexes import Hex, neighbours
from vollschaf.hexes._fence import outer_fence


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
    """The pastures that touch the space around the field."""
    return frozenset(cell for cell, _ in outer_fence(field, around))
