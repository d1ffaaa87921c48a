"""Translates between the rules' positions and moves and the kernel's numbers."""

from collections.abc import Iterable, Mapping
from functools import lru_cache, reduce
from math import inf
from typing import NamedTuple

from vollschaf._engine.search.kernel.board import HISTORY, SearchBoard, pack_move, unpack_move
from vollschaf._engine.search.kernel.evaluation import PASTURE
from vollschaf._engine.search.kernel.primitives import mix
from vollschaf._engine.search.weights import weight_vectors
from vollschaf._rules import Move, PlaceStack, Position, Split
from vollschaf._rules.field import outer_pastures
from vollschaf._rules.position import lead_for, turn_of
from vollschaf.hexes import Hex

# The first three lead to cells that sort later.
_DIRECTIONS = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))


class Stacks(NamedTuple):
    """The part of a `SearchBoard` that differs between the positions on one field."""

    bias: int
    free: int
    tall: int
    own: list[int]
    sheep: list[int]
    unplaced: int


class Layout:
    """A field's cells, numbered, and the kernel's tables for it. Never changed, so searches can share it."""

    def __init__(self, field: frozenset[Hex]) -> None:
        self.cells = sorted(field)
        self.numbers: dict[tuple[int, int], int] = {cell: number for number, cell in enumerate(self.cells)}
        self.key = reduce(mix, (q % 4096 << 12 | r % 4096 for q, r in self.cells), 1)
        self.outer = self.set_of(outer_pastures(field))
        self.near, self.rays = [0] * len(field), [0] * (6 * len(field))
        for direction, (dq, dr) in enumerate(_DIRECTIONS):
            # Each ray is its first cell and that cell's ray, so the far end comes first.
            for q, r in reversed(self.cells) if direction < 3 else self.cells:
                if (ahead := self.numbers.get((q + dq, r + dr))) is not None:
                    cell = self.numbers[q, r]
                    self.near[cell] |= 1 << ahead
                    self.rays[6 * cell + direction] = 1 << ahead | self.rays[6 * ahead + direction]
        self.ways: list[int] = []
        for cell, near in enumerate(self.near):
            self.ways += sorted(self.rays[6 * cell : 6 * cell + 6], key=lambda ray: ray & near or inf)
        self.near_byte: list[int] = []
        for start in range(0, max(len(field), 32), 8):
            unions = [0]
            for near in self.near[start : start + 8]:
                unions += [union | near for union in unions]
            self.near_byte += unions + [0] * (256 - len(unions))

    def set_of(self, cells: Iterable[Hex]) -> int:
        return sum(1 << self.numbers[cell] for cell in cells)

    def encode(self, move: Move, flock: int) -> int:
        """`flock` is the height of the mover's starting stack."""
        if isinstance(move, Split):
            return pack_move(self.numbers[move.origin], self.numbers[move.target], move.sheep)
        assert isinstance(move, PlaceStack), "the kernel lays no tiles"
        return pack_move(self.numbers[move.cell], self.numbers[move.cell], flock)

    def decode(self, move: int) -> Move:
        origin, target, sheep = unpack_move(move)
        if origin == target:
            return PlaceStack(self.cells[origin])
        return Split(self.cells[origin], self.cells[target], sheep)

    def stacks(self, position: Position, seats: Mapping[int, int]) -> Stacks:
        """`seats` says which seat on the board each player takes. The stacks of any others are just in the way."""
        numbers = self.numbers
        own, sheep, tall, taken = [0] * len(seats), [0] * len(numbers), 0, 0
        for cell, (player, height) in position.stacks.items():
            number = numbers[cell]
            taken |= 1 << number
            if player in seats:
                own[seats[player]] |= 1 << number
                sheep[number] = height
                if height > 1:
                    tall |= 1 << number
        unplaced = own.count(0) if position.phase == "placing" else 0
        return Stacks(_bias(position), (1 << len(numbers)) - 1 - taken, tall, own, sheep, unplaced)

    def board(self, position: Position, seats: Mapping[int, int]) -> SearchBoard:
        count, stacks = len(self.cells), self.stacks(position, seats)
        flocks = [position.rules.sheep_for(player) for player in sorted(seats, key=seats.__getitem__)]
        flock = max(flocks) + sum(height - 1 for height in stacks.sheep if height)
        return SearchBoard(
            **stacks._asdict(),
            players=len(seats),
            cells=count,
            most_moves=max(6 * flock, count),
            field_key=mix(self.key, stacks.bias % 2**32) if stacks.bias else self.key,
            flocks=flocks,
            outer=self.outer,
            near=self.near,
            near_byte=self.near_byte,
            rays=self.rays,
            ways=self.ways,
            passes=0,
            weights=weight_vectors(),
            hero=0,
            mover=0,
            dice=0,
            wins=[0] * 4,
            landings=[0] * count,
            openings=[0] * count,
            reach=[0] * count,
            history=[0] * HISTORY,
        )


def head_start(position: Position) -> int:
    """Where the last move wins: what to add to seat 0's final lead in pastures, so that it wins if the sum is above 0.

    The kernel always skips a side that can't move and plays on. That changes no winner: each move takes one pasture, so
    whoever splits next has the last move if and only if they would take more of the pastures that are left.
    """
    while position.phase == "placing":
        position = position.after(position.legal_moves()[0])
    return (turn_of(position) == 1) - lead_for(position, 0)


def _bias(position: Position) -> int:
    return head_start(position) * PASTURE - PASTURE // 2 if position.rules.victory == "last_move" else 0


@lru_cache(maxsize=16)
def layout_of(field: frozenset[Hex]) -> Layout:
    return Layout(field)
