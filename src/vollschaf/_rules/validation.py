"""Turns what a caller says about a position into checked values."""

from collections.abc import Iterable, Mapping
from itertools import islice
from operator import index

from vollschaf._base.checks import as_whole, excerpt
from vollschaf._rules.errors import InvalidPositionError
from vollschaf._rules.limits import MAX_COORDINATE, MAX_PASTURES, MAX_SHEEP
from vollschaf._rules.moves import as_hex, cell_text
from vollschaf._rules.stacks import Stack
from vollschaf._rules.tiles import within_limits
from vollschaf.hexes import Cell, Hex


def valid_players(players: int) -> int:
    if as_whole(players) not in (2, 3, 4):
        raise InvalidPositionError("players", players=excerpt(players))
    return index(players)


def valid_seat(seat: int, players: int) -> int:
    if (int(seat) if isinstance(seat, bool) else as_whole(seat)) not in range(players):  # As in `not seat`.
        raise InvalidPositionError("seat", seat=excerpt(seat), players=players, last=players - 1)
    return index(seat)


def valid_cell(cell: Cell) -> Hex:
    try:
        checked = as_hex(cell)
    except TypeError:
        raise InvalidPositionError("not_a_cell", cell=excerpt(cell)) from None
    if not within_limits(checked):
        raise InvalidPositionError("too_far", cell=excerpt(tuple(checked)), limit=MAX_COORDINATE)
    return checked


def valid_field(cells: Iterable[Cell]) -> frozenset[Hex]:
    remaining = iter(cells)
    field: set[Hex] = set()
    while batch := list(islice(remaining, MAX_PASTURES)):
        field.update(map(valid_cell, batch))
        if len(field) > MAX_PASTURES:
            raise InvalidPositionError("too_many_pastures", limit=MAX_PASTURES)
    return frozenset(field)


def valid_stacks(stacks: Mapping[Cell, tuple[int, int]], field: frozenset[Hex], players: int) -> dict[Hex, Stack]:
    checked = {}
    for place, stack in stacks.items():
        cell = valid_cell(place)
        try:
            player, sheep = map(index, stack)
        except (TypeError, ValueError):
            raise InvalidPositionError("not_a_stack", cell=cell_text(cell), stack=excerpt(stack)) from None
        if cell not in field:
            raise InvalidPositionError("stack_off_field", cell=cell_text(cell))
        if not 0 <= player < players:
            raise InvalidPositionError("stack_owner", cell=cell_text(cell), players=players)
        if not 1 <= sheep <= MAX_SHEEP:
            raise InvalidPositionError("stack_height", cell=cell_text(cell), limit=MAX_SHEEP)
        checked[cell] = Stack(player, sheep)
    return checked
