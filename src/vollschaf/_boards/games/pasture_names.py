"""Short names for pastures, such as C2, by which a move in a list is found on the field."""

from collections.abc import Container
from functools import lru_cache
from itertools import groupby
from string import ascii_uppercase

from vollschaf._base.text import Words, _
from vollschaf._grid.scene import Scene, text
from vollschaf._rules import LayTile, Move, PlaceStack, Position
from vollschaf._rules.sentences import move_entry
from vollschaf.hexes import Hex


@lru_cache(maxsize=16)
def pasture_names(field: frozenset[Hex]) -> dict[Hex, str]:
    """A letter for the row from the top, and a number for the place in that row from the left."""
    rows = groupby(sorted(field, key=lambda cell: (cell.r, cell.q)), key=lambda cell: cell.r)
    return {
        cell: f"{_letters(row)}{place}" for row, (__, cells) in enumerate(rows) for place, cell in enumerate(cells, 1)
    }


def _letters(number: int) -> str:
    """A to Z, and then AA, AB and so on."""
    before, last = divmod(number, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]


def move_label(move: Move, field: frozenset[Hex], coordinates: bool) -> Words:
    """With `coordinates`, those stand on the field and in the label in place of the names."""
    if coordinates or isinstance(move, LayTile):
        return move_entry(move)
    names = pasture_names(field)
    if isinstance(move, PlaceStack):
        return _("Stack on {cell}", cell=names[move.cell])
    return f"{names[move.origin]}→{names[move.target]}\N{NO-BREAK SPACE}×{move.sheep}"


def show_pasture_names(scene: Scene, position: Position, labelled: Container[Hex]) -> None:
    """They are largest at the stacks that have sheep to move. While tiles are laid, they would still change."""
    if position.phase == "laying":
        return
    for cell, name in pasture_names(position.cells).items():
        if cell in labelled and cell in position.stacks:
            continue  # The user's label stands in the same place.
        x, y = scene.centre(cell)
        stack = position.stacks.get(cell)
        size = 20 if stack and stack.sheep > 1 else 15
        scene.over.append(text(name, x, y + 33, size) | {"class": "vs-name", "opacity": 1 if stack else 0.6})
