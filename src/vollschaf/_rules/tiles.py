"""Tiles: their shape, and where one can go."""

from functools import lru_cache
from math import floor
from random import Random
from typing import TypeAlias

from vollschaf._rules.errors import IllegalMoveError
from vollschaf._rules.field import around, shared
from vollschaf._rules.limits import MAX_COORDINATE
from vollschaf._rules.moves import LayTile, Move
from vollschaf.hexes import Hex

Tile: TypeAlias = tuple[Hex, ...]

SHAPES: tuple[Tile, ...] = (
    (Hex(0, 0), Hex(0, 1), Hex(1, 0), Hex(1, 1)),
    (Hex(0, 0), Hex(0, 1), Hex(1, -1), Hex(1, 0)),
    (Hex(0, 0), Hex(1, -1), Hex(1, 0), Hex(2, -1)),
)
"""The three orientations, each sorted and with its first cell at the origin."""


@lru_cache(maxsize=4096)
def tiles_covering(cell: Hex) -> tuple[Tile, ...]:
    """The twelve ways to put a tile on `cell`."""
    return tuple(_tile_at(cell - anchor, shape) for shape in SHAPES for anchor in shape)


@lru_cache(maxsize=8192)
def _tile_at(first: Hex, shape: Tile) -> Tile:
    return tuple(shared(first + part) for part in shape)


def tile_moves(field: frozenset[Hex]) -> list[Move]:
    return list(map(_move, tiles_that_fit(field)))


def tiles_that_fit(field: frozenset[Hex]) -> list[Tile]:
    """Every way to add a tile to `field`, sorted by cells."""
    if not field:
        return list(SHAPES)
    rim = set[Hex]().union(*map(around, field)) - field
    touching = set[Tile]().union(*map(_on_the_table, rim))
    return sorted(filter(field.isdisjoint, touching))


def check_tile(field: frozenset[Hex], tile: Tile) -> None:
    if not tile or tile not in tiles_covering(tile[0]):
        raise IllegalMoveError("not_a_tile")
    if tile not in _on_the_table(tile[0]):
        raise IllegalMoveError("tile_too_far", limit=MAX_COORDINATE)
    if not field.isdisjoint(tile):
        raise IllegalMoveError("tile_overlaps")
    if field and field.isdisjoint(_rim(tile)):
        raise IllegalMoveError("tile_does_not_touch")


def random_tile(field: frozenset[Hex], rng: Random) -> Tile:
    """A tile that fits: the snugger of two that are drawn, so that fields are compact, and wide rather than tall.

    Uses `rng.random()` alone, the only stream that Python promises to keep from version to version.
    """
    if not field:
        return _tile_at(Hex(0, 0), SHAPES[int(rng.random() * 3)])
    cells = sorted(field)
    one, other = _draw_tile(field, cells, rng), _draw_tile(field, cells, rng)
    return one if _snugness(field, one) >= _snugness(field, other) else other


def _snugness(field: frozenset[Hex], tile: Tile) -> int:
    return 2 * len(field & _rim(tile)) - abs(tile[2].r)


@lru_cache(maxsize=4096)
def _rim(tile: Tile) -> frozenset[Hex]:
    return frozenset[Hex]().union(*map(around, tile)).difference(tile)


def _draw_tile(field: frozenset[Hex], cells: list[Hex], rng: Random) -> Tile:
    chance, count = rng.random, float(len(cells))
    while True:
        beside = around(cells[floor(chance() * count)])[floor(chance() * 6.0)]
        if beside not in field:
            tile = tiles_covering(beside)[floor(chance() * 12.0)]
            if field.isdisjoint(tile) and tile in _on_the_table(beside):
                return tile


@lru_cache(maxsize=4096)
def _on_the_table(cell: Hex) -> frozenset[Tile]:
    return frozenset(tile for tile in tiles_covering(cell) if all(map(within_limits, tile)))


def within_limits(cell: Hex) -> bool:
    return abs(cell.q) <= MAX_COORDINATE and abs(cell.r) <= MAX_COORDINATE


_move = lru_cache(maxsize=8192)(LayTile)
