"""Every field that a few tiles can make."""

from vollschaf._base.checks import whole_number
from vollschaf._rules.position import Position, with_tiles
from vollschaf._rules.tiles import SHAPES, Tile, tiles_that_fit
from vollschaf._rules.variants import Rules
from vollschaf.hexes import Hex
from vollschaf.hexes._symmetry import images

MOST_TILES = 5
"""Each tile makes about thirty times as many fields, and six would fill a small computer's memory."""


def fields(tiles: int, *, rules: Rules | None = None) -> list[Position]:
    """Each field of that many tiles once, up to symmetry, with the stacks yet to be placed.

    There are 8 fields of two tiles, 157 of three and 4,337 of four. They are for two players, unless `rules` gives
    sheep to more seats. Each is its own `canonical()`, and their order is always the same.
    """
    count = whole_number("tiles", tiles, least=1, most=MOST_TILES)
    players = len(rules.sheep) if isinstance(rules, Rules) and isinstance(rules.sheep, tuple) else 2
    with_tiles(SHAPES[:1], players, rules)  # Bad rules are refused before the work starts.
    layouts: list[tuple[Tile, ...]] = [()]
    for _ in range(count):
        shapes: dict[tuple[tuple[int, int], ...], tuple[Tile, ...]] = {}
        for layout in layouts:
            cells = [cell for tile in layout for cell in tile]
            for tile in tiles_that_fit(frozenset[Hex](cells)):
                shapes.setdefault(tuple(min(map(sorted, images([*cells, *tile])))), (*layout, tile))
        layouts = [shapes[shape] for shape in sorted(shapes)]
    return [with_tiles(layout, players, rules).canonical() for layout in layouts]
