"""The cells, fields and positions that exercises are tried on. They never vary, and the smallest come first.

These are the plain ones. `tools/find_cases.py` adds those that are far, large or long, and those that catch mistakes.
"""

from functools import cache
from random import Random

from vollschaf._engine.game_trees.minimax import count_positions
from vollschaf._rules import Position
from vollschaf.hexes import Hex, distance, neighbours, ring, spiral

ORIGIN = Hex(0, 0)
_DECIDED_BY_A_SKIPPED_TURN = ("-2,0:r2.b4/-2,1:r1./-3,2:.. 2 r", "1,-1:./0,0:r1r4/0,1:b3/-2,2:.../-2,3:. 2 r")


def cells(radius: int = 3) -> list[Hex]:
    return spiral(ORIGIN, radius)


def pairs() -> list[tuple[Hex, Hex]]:
    """Some pairs start away from the origin, to catch code that only works there."""
    found = [(start, start + way) for start in (ORIGIN, Hex(2, -1), Hex(-1, -2)) for way in cells(4)]
    return sorted(found, key=lambda pair: distance(*pair))


def random_field(rng: Random, size: int) -> list[Hex]:
    """Returns joined cells, often with bays and sometimes with a hole."""
    blob = [ORIGIN]
    while len(blob) < size:
        cell = neighbours(blob[int(rng.random() * len(blob))])[int(rng.random() * 6)]
        if cell not in blob:
            blob.append(cell)
    return blob


@cache
def fields() -> list[frozenset[Hex]]:
    """Returns fields with islands, bays and holes, and one with an island in a hole."""
    rng = Random(1)
    chosen = [[ORIGIN], [ORIGIN, Hex(1, 0)], [ORIGIN, Hex(2, 0)], [ORIGIN, Hex(1, 1)], cells(1)]
    chosen += [ring(ORIGIN, 1), ring(ORIGIN, 1)[1:], ring(ORIGIN, 2), [ORIGIN, *ring(ORIGIN, 2)], cells(2)[1:]]
    chosen += [[*ring(ORIGIN, 1), Hex(2, -1), Hex(2, 0), Hex(1, 1)], [*ring(ORIGIN, 2), *ring(ORIGIN, 3)]]
    chosen += [random_field(rng, size) for size in range(3, 12)]
    chosen += [
        [cell for cell in cells(radius) if rng.random() < 0.7] for radius in (1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3)
    ]
    return sorted(map(frozenset, chosen), key=len)


def _scattered(rng: Random, size: int, stacks: int, tallest: int) -> Position:
    field = random_field(rng, size)
    places = sorted(field, key=lambda _: rng.random())[:stacks]
    sheep = {cell: (number % 2, 1 + int(rng.random() * tallest)) for number, cell in enumerate(places)}
    return Position.from_stacks(field, sheep, to_move=int(rng.random() * 2))


def game(players: int, seed: int) -> list[Position]:
    """Returns every position of a game of random moves, from placing the stacks to the end."""
    rng, positions = Random(seed), [Position.random(players, seed=seed)]
    while moves := positions[-1].legal_moves():
        positions.append(positions[-1].after(moves[int(rng.random() * len(moves))]))
    return positions


@cache
def positions() -> list[Position]:
    """Returns positions in which the stacks are placed. In some of them the game is over."""
    rng = Random(2)
    rows = ["0,0:r2./0,1:b1 2 r", "0,0:r3..b2 2 r", "0,0:r2.b2. 2 r", "0,0:r2.r1./0,1:b2 2 r", "0,0:r2./3,0:.b2 2 b"]
    small = [_scattered(rng, size, stacks, 4) for size in range(5, 13) for stacks in (2, size // 2, size - 1)]
    found = [*map(Position.parse, rows), *small, *game(2, 3)[4::8], *game(3, 4)[20::10]]
    return sorted(found + turned(small[::3]), key=lambda position: len(position.cells))


def turned(positions: list[Position]) -> list[Position]:
    """Returns the positions with the other side to move. A table of known answers must tell the two apart."""
    return [position.with_turn(1 - (position.to_move or 0)) for position in positions]


@cache
def finished() -> list[Position]:
    """Returns finished games: some won on pastures, some won on the largest herd, and some tied."""
    rng = Random(3)
    found = [_scattered(rng, size, stacks, 1) for size in range(2, 11) for stacks in (size, size, max(2, size - 1))]
    for position in found[-4:]:  # The same field, with the colours swapped.
        swapped = {cell: (1 - stack.player, stack.sheep) for cell, stack in position.stacks.items()}
        found.append(Position.from_stacks(position.cells, swapped))
    return [*found, game(2, 1)[-1], game(2, 2)[-1]]


@cache
def endgames() -> list[Position]:
    """Returns positions that are small enough for a slow minimax."""
    rng = Random(4)
    drawn = [_scattered(rng, size, 2 + extra % 3, 4) for size in range(4, 9) for extra in range(14)]
    drawn += map(Position.parse, _DECIDED_BY_A_SKIPPED_TURN)
    sizes = {position: count_positions(position, 400) for position in drawn}
    return sorted((position for position, size in sizes.items() if size < 400), key=sizes.__getitem__)
