"""Values tiles by finishing the field at random and searching the start of the game on it."""

from contextlib import suppress
from random import Random

from vollschaf._rules import LayTile, Move, Position
from vollschaf._rules.field import around
from vollschaf._rules.limits import TILE_SIZE, TILES_EACH
from vollschaf._rules.tiles import random_tile
from vollschaf._search.budget import Budget, OutOfBudgetError, Steps, mover_of
from vollschaf._search.kernel.tree import INFINITY
from vollschaf._search.machine import Machine
from vollschaf._search.memory import Tables
from vollschaf.hexes import Hex

FIELD_COST = 1000
"""Setting up a field counts as this many nodes."""
FINALISTS = 4


def rank_tiles(position: Position, budget: Budget, rng: Random) -> Steps[tuple[list[tuple[Move, float]], int]]:
    """Every tile with its value for the mover, best first, and the depth that the best were searched to.

    Each round tries every tile that is left on one more field, and keeps the better half. The first round starts with
    the tiles that fit most snugly, in case it can't be finished.
    """
    hero, tiles = mover_of(position), [move for move in position.legal_moves() if isinstance(move, LayTile)]
    rng.shuffle(tiles)
    tiles.sort(key=lambda tile: -sum(len(position.cells.intersection(around(cell))) for cell in tile.cells))
    samples: dict[LayTile, list[int]] = {tile: [] for tile in tiles}
    left, depth, rounds = len(tiles), 0, 0

    def mean(tile: LayTile) -> float:
        """Later rounds look deeper and count for more."""
        values = samples[tile]
        weighted = sum(weight * value for weight, value in enumerate(values, 1))
        return weighted / sum(range(len(values) + 1)) if values else -INFINITY

    with Tables(min(budget.table_entries(), 1 << 16)) as tables, suppress(OutOfBudgetError):
        last_tile = len(position.cells) + TILE_SIZE == _field_size(position)
        while rounds < 64:
            depth = position.players + (rounds if last_tile else min(rounds, 3))
            seed, found = rng.getrandbits(64), []
            for tile in tiles[:left]:
                start = Position.from_stacks(
                    _finished_field(position, tile, Random(seed)), {}, players=position.players
                )
                value = yield from Machine(start, tables, budget).look_ahead(depth, hero=hero)
                found.append(value if hero == 0 else -value)
                budget.visited += FIELD_COST
                if rounds == 0:
                    samples[tile].append(found.pop())
            for tile, value in zip(tiles, found, strict=False):
                samples[tile].append(value)
            tiles[:left] = sorted(tiles[:left], key=mean, reverse=True)
            left, rounds = max(left // 2, min(left, FINALISTS)), rounds + 1
    if rounds == 0:
        tiles.sort(key=mean, reverse=True)
    # A tile that dropped out, or was never tried, is valued no higher than those ahead of it.
    ranking: list[tuple[Move, float]] = []
    for tile in tiles:
        ceiling = ranking[-1][1] if ranking else INFINITY
        ranking.append((tile, min(mean(tile), ceiling) if samples[tile] else ceiling if ranking else 0))
    return ranking, depth


def _field_size(position: Position) -> int:
    return position.players * TILES_EACH * TILE_SIZE


def _finished_field(position: Position, tile: LayTile, rng: Random) -> frozenset[Hex]:
    field = position.cells.union(tile.cells)
    while len(field) < _field_size(position):
        field = field.union(random_tile(field, rng))
    return field
