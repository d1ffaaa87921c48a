"""Stacks: where one may be placed, and how it splits and slides."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from vollschaf._rules.errors import IllegalMoveError
from vollschaf._rules.field import around, outer_pastures
from vollschaf._rules.limits import FLOCK
from vollschaf._rules.moves import Move, PlaceStack, Split
from vollschaf.hexes import DIRECTIONS, Hex


class Stack(NamedTuple):
    player: int
    sheep: int


Stacks: TypeAlias = Mapping[Hex, Stack]


def place_moves(field: frozenset[Hex], stacks: Stacks) -> list[Move]:
    return [_placing(cell) for cell in sorted(outer_pastures(field)) if cell not in stacks]


def check_placing(field: frozenset[Hex], stacks: Stacks, cell: Hex) -> None:
    if cell not in field:
        raise IllegalMoveError("not_a_pasture")
    if cell in stacks:
        raise IllegalMoveError("occupied")
    if cell not in outer_pastures(field):
        raise IllegalMoveError("not_outer" if field.issuperset(around(cell)) else "only_beside_hole")


def slide(free: frozenset[Hex], cell: Hex, direction: int) -> Hex:
    """Where sheep that leave `cell` come to rest: on `cell` itself if the way is blocked."""
    while (ahead := around(cell)[direction]) in free:
        cell = ahead
    return cell


def has_room(field: frozenset[Hex], stacks: Stacks, cell: Hex) -> bool:
    for beside in around(cell):  # noqa: SIM110 (any() takes twice as long)
        if beside in field and beside not in stacks:
            return True
    return False


def can_split(field: frozenset[Hex], stacks: Stacks, player: int) -> bool:
    for cell, stack in stacks.items():
        if stack.player == player and stack.sheep > 1 and has_room(field, stacks, cell):
            return True
    return False


def split_moves(field: frozenset[Hex], stacks: Stacks, player: int) -> list[Move]:
    moves: list[Move] = []
    free = field.difference(stacks)
    for origin in sorted([cell for cell, stack in stacks.items() if stack.player == player and stack.sheep > 1]):
        spare = stacks[origin].sheep - 1
        for direction, beside in enumerate(around(origin)):
            if beside in free:
                moves += _splits(origin, slide(free, beside, direction), FLOCK if spare < FLOCK else spare)[:spare]
    return moves


def check_origin(field: frozenset[Hex], stacks: Stacks, player: int, origin: Hex) -> None:
    stack = stacks.get(origin)
    if stack is None:
        raise IllegalMoveError("no_stack" if origin in field else "not_a_pasture")
    if stack.player != player:
        raise IllegalMoveError("not_your_stack")
    if stack.sheep == 1:
        raise IllegalMoveError("single_sheep")
    if not has_room(field, stacks, origin):
        raise IllegalMoveError("boxed_in")


def check_split(field: frozenset[Hex], stacks: Stacks, player: int, move: Split) -> None:
    origin, target = move.origin, move.target
    check_origin(field, stacks, player, origin)
    if move.sheep < 1:
        raise IllegalMoveError("takes_no_sheep")
    if move.sheep >= stacks[origin].sheep:
        raise IllegalMoveError("leaves_no_sheep", most=stacks[origin].sheep - 1)
    if target == origin:
        raise IllegalMoveError("does_not_move")
    if target not in field:
        raise IllegalMoveError("not_a_pasture")
    direction = direction_towards(origin, target)
    if direction is None:
        raise IllegalMoveError("not_straight")
    landing = slide(field.difference(stacks), origin, direction)
    if landing == target:
        return
    if target in stacks:
        raise IllegalMoveError("occupied")
    if direction_towards(target, landing) == direction:
        raise IllegalMoveError("stops_short")
    raise IllegalMoveError("jumps_stack" if around(landing)[direction] in stacks else "jumps_gap")


@lru_cache(maxsize=32768)
def direction_towards(origin: Hex, target: Hex) -> int | None:
    """The direction of the straight line from `origin` to another cell, if there is such a line."""
    offset = target - origin
    steps = max(abs(offset.q), abs(offset.r))
    return next((number for number, step in enumerate(DIRECTIONS) if step * steps == offset), None)


# Moves and stacks are immutable, so positions share them instead of making their own.
stack_of = lru_cache(maxsize=None)(Stack)
_placing = lru_cache(maxsize=4096)(PlaceStack)


@lru_cache(maxsize=8192)
def _splits(origin: Hex, target: Hex, most: int) -> list[Split]:
    return [Split(origin, target, sheep) for sheep in range(1, most + 1)]
