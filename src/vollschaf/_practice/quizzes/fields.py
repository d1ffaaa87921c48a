"""Small positions to ask about."""

from random import Random

from vollschaf._engine.game_trees.minimax import count_positions, grow, result, search
from vollschaf._rules import Position, Rules
from vollschaf.hexes import Hex, neighbours, within

ORIGIN = Hex(0, 0)


def grid(rng: Random) -> Position:
    return Position.from_stacks(within(ORIGIN, 2), {})


def _round_field(rng: Random, size: int) -> list[Hex]:
    """Returns joined cells in a roughly round shape."""
    cells = [ORIGIN]
    while len(cells) < size:
        rim = [beside for cell in cells for beside in neighbours(cell) if beside not in cells]
        cells.append(max(rng.sample(rim, 2), key=rim.count))
    return cells


def field_with_hole(rng: Random) -> Position:
    """Returns a field without sheep. About half of these fields have a hole."""
    cells = {*within(ORIGIN, 1), *_round_field(rng, rng.randint(14, 18))}
    if rng.random() < 0.5:
        cells = {*cells, *neighbours(rng.choice(neighbours(ORIGIN)))} - {ORIGIN}
    return Position.from_stacks(cells, {})


def meadow_with_sheep(rng: Random) -> Position:
    """Red has one tall stack, and single sheep stand in its way."""
    cells = _round_field(rng, rng.randint(19, 23))
    tall, *singles = rng.sample(cells, 5)
    return Position.from_stacks(cells, {tall: (0, rng.randint(3, 8))} | dict.fromkeys(singles, (1, 1)))


def shape(rng: Random) -> Position:
    """Returns a grid with three sheep side by side, left of the middle."""
    room = [cell for cell in within(ORIGIN, 3) if 2 * cell.q + cell.r < -1]
    cells = [rng.choice(room)]
    while len(cells) < 3:
        cells.append(
            rng.choice(
                [beside for cell in cells for beside in neighbours(cell) if beside in room and beside not in cells]
            )
        )
    return Position.from_stacks(within(ORIGIN, 3), dict.fromkeys(cells, (0, 1)))


def finished_game(rng: Random) -> Position:
    position = Position.random(seed=rng.getrandbits(32), rules=Rules(sheep=8, tiles=2))
    while moves := position.legal_moves():
        position = position.after(rng.choice(moves))
    return position


def tiny_duel(rng: Random) -> Position:
    """Returns a position whose game tree fits on a phone, and in which the first move decides the result."""
    for _ in range(20_000):
        cells = _round_field(rng, 5)
        red, blue = rng.sample(cells, 2)
        position = Position.from_stacks(cells, {red: (0, rng.randint(2, 3)), blue: (1, 2)})
        if position.to_move == 0 and 5 <= count_positions(position, 9) <= 8:
            search(root := grow(position), result, prune=False)
            if (
                len({child.value for child in root.children}) > 1
                and sum(not node.children for node in root.walk()) <= 3
            ):
                return position
    raise RuntimeError("No tiny duel turned up.")
