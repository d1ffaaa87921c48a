"""Values tiles by finishing the field at random and searching the start of the game on it."""

from contextlib import suppress
from math import inf, nan
from random import Random

from vollschaf._engine.search.budget import Budget, OutOfBudgetError, Steps, mover_of
from vollschaf._engine.search.kernel.tree import INFINITY
from vollschaf._engine.search.memory import Tables, final_field_size
from vollschaf._engine.search.searcher import Searcher
from vollschaf._rules import LayTile, Move, Position
from vollschaf._rules.field import around
from vollschaf._rules.limits import TILE_SIZE
from vollschaf._rules.tiles import random_tile
from vollschaf.hexes import Hex

FIELD_COST = 1000
"""Setting up a field counts as this many nodes."""
FINALISTS = 4


class TileContest:
    """Each round tries every tile that is left on one more field, and keeps the better half.

    The first round starts with the tiles that fit most snugly, in case it can't be finished.
    """

    def __init__(self, position: Position, rng: Random) -> None:
        self._position, self._rng = position, rng
        tiles = [move for move in position.legal_moves() if isinstance(move, LayTile)]
        rng.shuffle(tiles)
        tiles.sort(key=lambda tile: -sum(len(position.cells.intersection(around(cell))) for cell in tile.cells))
        self._tiles, self._left = tiles, len(tiles)
        self._samples: dict[LayTile, list[int]] = {tile: [] for tile in tiles}
        self.rounds = self.depth = 0

    def run(self, budget: Budget, rounds: float = inf) -> Steps[bool]:
        """Goes on until so many `rounds` have been played in all. Says whether the budget lasted."""
        with Tables(self._position, min(budget.table_entries(), 1 << 16)) as tables, suppress(OutOfBudgetError):
            while self.rounds < rounds:
                yield from self._play_round(tables, budget)
            return True
        return False

    def ranking(self) -> list[tuple[Move, float]]:
        """Every tile with its value for the mover, best first. One that was never tried has the value NaN."""
        ranking: list[tuple[Move, float]] = []
        for tile in self._tiles if self.rounds else sorted(self._tiles, key=self._mean, reverse=True):
            ceiling = ranking[-1][1] if ranking else INFINITY  # A tile that dropped out stays behind those that didn't.
            ranking.append((tile, min(self._mean(tile), ceiling) if self._samples[tile] else nan))
        return ranking

    def _play_round(self, tables: Tables, budget: Budget) -> Steps[None]:
        position, tiles = self._position, self._tiles[: self._left]
        is_last_tile = len(position.cells) + TILE_SIZE == final_field_size(position)
        self.depth = position.players + min(self.rounds, final_field_size(position) if is_last_tile else 3)
        hero, seed = mover_of(position), self._rng.getrandbits(64)
        found: list[int] = []
        for tile in tiles:
            field = yield from _finished_field(position, tile, Random(seed), budget)
            start = Position.from_stacks(field, {}, players=position.players, rules=position.rules)
            value = yield from Searcher(start, tables, budget).look_ahead(self.depth, hero=hero)
            # After the first round, only whole rounds count: some fields flatter every tile.
            (found if self.rounds else self._samples[tile]).append(value if hero == 0 else -value)
            budget.visited += FIELD_COST
        for tile, value in zip(tiles, found, strict=False):
            self._samples[tile].append(value)
        self._tiles[: self._left] = sorted(tiles, key=self._mean, reverse=True)
        self._left, self.rounds = max(self._left // 2, min(self._left, FINALISTS)), self.rounds + 1

    def _mean(self, tile: LayTile) -> float:
        """Later rounds look deeper and count for more."""
        values = self._samples[tile]
        weighted = sum(weight * value for weight, value in enumerate(values, 1))
        return weighted / sum(range(len(values) + 1)) if values else -INFINITY


def _finished_field(position: Position, tile: LayTile, rng: Random, budget: Budget) -> Steps[frozenset[Hex]]:
    field = position.cells.union(tile.cells)
    while len(field) < final_field_size(position):
        budget.check()
        yield from budget.pause()
        field = field.union(random_tile(field, rng))
    return field
