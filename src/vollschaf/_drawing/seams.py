"""Works out tiles for a field that was read from text, which doesn't say how it was laid."""

from vollschaf._rules.tiles import SHAPES, Tile
from vollschaf.hexes import Hex

_MAX_TRIES = 3000


def find_tiles(field: frozenset[Hex]) -> tuple[Tile, ...]:
    """Tiles that cover `field` exactly; none if there are none, or if they are hard to find."""
    pending: list[tuple[frozenset[Hex], tuple[Tile, ...]]] = [(field, ())] if len(field) % 4 == 0 else []
    for _ in range(_MAX_TRIES if len(field) <= 64 else 0):
        if not pending:
            break
        left, tiles = pending.pop()
        if not left:
            return tiles
        corner = min(left)
        for shape in SHAPES:
            tile = tuple(corner + part for part in shape)
            if left.issuperset(tile):
                pending.append((left.difference(tile), (*tiles, tile)))
    return ()
