"""The scene of a position: meadow, stacks, the last move, and the herds when they decide."""

from collections.abc import Mapping
from functools import lru_cache

from vollschaf._grid import geometry
from vollschaf._grid.scene import ART, Scene, path
from vollschaf._rules import LayTile, Move, PlaceStack, Position, Split
from vollschaf._rules.field import around
from vollschaf._rules.position import known_tiles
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


_LAST_MOVE = "#1f4d2b"  # Dark, because bright colours are kept for what can be moved.


def position_scene(position: Position, last_move: Move | None = None, *, flat: bool = False) -> Scene:
    scene = field_scene(position.cells, position.stacks, known_tiles(position), flat=flat)
    show_move(scene, last_move)
    show_deciding_herds(scene, position)
    return scene


def show_move(scene: Scene, move: Move | None) -> None:
    match move:
        case LayTile(cells):
            scene.tint(cells, _LAST_MOVE, 0.2)
        case PlaceStack(cell):
            scene.tint([cell], _LAST_MOVE, 0.4)
        case Split(origin, target):
            scene.tint([origin, target], _LAST_MOVE, 0.4)
            trail = geometry.polyline([scene.centre(origin), scene.centre(target)])
            scene.under.append(path(trail, stroke=_LAST_MOVE, stroke_width=8, stroke_dasharray="0 17", opacity=0.5))


def show_deciding_herds(scene: Scene, position: Position) -> None:
    for seat, herd in deciding_herds(position).items():
        show_herd(scene, herd, seat)


def deciding_herds(position: Position) -> dict[int, frozenset[Hex]]:
    """Returns the largest herd of each leading seat, if the game has ended level on pastures."""
    outcome = position.outcome()
    if not outcome or outcome.reason not in ("largest_herd", "tie") or position.rules.victory != "pastures":
        return {}
    scores = position.scores()
    most = max(scores).pastures
    return {seat: position.herds(seat)[0] for seat, score in enumerate(scores) if score.pastures == most > 0}


def show_shut_in(scene: Scene, position: Position) -> None:
    """Puts a fence in front of each stack that has sheep to spare and no way out."""
    free = position.cells.difference(position.stacks)
    for cell, (_, sheep) in position.stacks.items():
        if sheep > 1 and free.isdisjoint(around(cell)):
            scene.cells[cell]["shut_in"] = True


def field_scene(
    cells: frozenset[Hex],
    stacks: Mapping[Hex, tuple[int, int]],
    tiles: tuple[Tile, ...] | None = None,
    *,
    flat: bool = False,
) -> Scene:
    """Pastures and stacks that need not be a valid position. With `tiles` None, no seams between tiles are shown."""
    scene = _meadow(cells, tiles, flat).copy()
    for cell, stack in stacks.items():
        scene.cells[cell]["stack"] = list(stack)
    return scene


def seat_colour(seat: int) -> str:
    return str(ART["seats"][seat]["face"])


def show_herd(scene: Scene, herd: frozenset[Hex], seat: int) -> None:
    scene.tint(herd, ART["seats"][seat]["side"], 0.85)
    scene.outline(herd, seat_colour(seat), width=5)


def add_table(scene: Scene, field: frozenset[Hex], *, reach: int, in_view: int) -> None:
    """Clickable cells up to `reach` steps around the field, of which the view takes in `in_view` steps."""
    ring = set(field)
    if not field:
        ring = {Hex(0, 0)}
        scene.add_cells(ring, "table")
    for step in range(1, reach + 1):
        ring = {beside for cell in ring for beside in around(cell)}.difference(scene.cells)
        scene.add_cells(ring, "table", in_view=step <= in_view)


@lru_cache(maxsize=64)
def _meadow(cells: frozenset[Hex], tiles: tuple[Tile, ...] | None, flat: bool) -> Scene:
    scene = Scene(flat)
    if tiles is not None and 4 * len(tiles) != len(cells):
        tiles = find_tiles(cells)
    scene.add_meadow(cells, "".join(_tile_edge(tile, flat) for tile in tiles or ()))
    shades = ART["meadow"]
    for number, tile in enumerate(tiles or ()):
        for cell in tile:
            scene.cells[cell]["fill"] = shades[number % len(shades)]
    return scene


_tile_edge = lru_cache(maxsize=1024)(geometry.outline)
