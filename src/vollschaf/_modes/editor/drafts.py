"""Changes to the editor's draft. Each returns a new draft."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any, Literal

from vollschaf._base.checks import excerpt
from vollschaf._base.text import Text
from vollschaf._modes.editor import words
from vollschaf._records import Arrow, Marks
from vollschaf._records.notation import Setup
from vollschaf._rules import IllegalMoveError, Position
from vollschaf._rules.position import skips_placing, turn_of
from vollschaf._rules.tiles import Tile, check_tile
from vollschaf._rules.validation import valid_cell
from vollschaf.hexes import Hex, nearest, reflect, rotate


def draft_of(position: Position) -> Setup:
    if not isinstance(position, Position):
        raise TypeError(f"Expected a Position, not {excerpt(position)}.")
    cells, laying = set(position.cells), position.phase == "laying"
    stacks: dict[Hex, tuple[int, int]] = dict(position.stacks)
    return Setup(
        cells, stacks, position.players, turn_of(position) or 0, laying, position.rules, skips_placing(position)
    )


def copy_of(draft: Setup, **changes: Any) -> Setup:
    return replace(replace(draft, cells=set(draft.cells), stacks=dict(draft.stacks)), **changes)


def painted(draft: Setup, cells: Sequence[Hex], stack: tuple[int, int] | None) -> tuple[Setup, Text]:
    """Does to all `cells` what a click would do to the first, and says what that was.

    With no `stack`, a click takes away a stack, or else its pasture, or else adds one. With one, it sets or lifts that.
    """
    draft, first = copy_of(draft, laying=False), cells[0]
    if first in draft.stacks and stack in (None, draft.stacks[first]):
        draft.stacks = {cell: other for cell, other in draft.stacks.items() if cell not in cells}
        return draft, words.STACK_REMOVED
    if first in draft.cells and not stack:
        draft.cells -= set(cells) - draft.stacks.keys()
        return draft, words.PASTURE_REMOVED
    for cell in cells:
        draft.cells.discard(cell)
        draft.add(cell, stack)
    return draft, words.STACK_SET if stack else words.PASTURE_ADDED


def with_tile(draft: Setup, tile: Tile) -> Setup:
    """The tile need not touch the field, so that a real table can be copied in any order."""
    check_tile(frozenset(), tile)
    if not draft.cells.isdisjoint(tile):
        raise IllegalMoveError("tile_overlaps")
    draft = copy_of(draft, laying=False)
    for cell in tile:
        draft.add(cell)
    return draft


def transformed(draft: Setup, marks: Marks, how: Literal["turn", "mirror"]) -> tuple[Setup, Marks]:
    """Turns the field 60° clockwise about its middle, or swaps its left and right. The marks go with it."""
    middle = nearest(*(fmean(numbers) for numbers in zip(*draft.cells or [(0, 0)], strict=True)))
    image: Callable[[Hex], Hex] = (
        partial(rotate, turns=-1, centre=middle) if how == "turn" else partial(reflect, axis="r", centre=middle)
    )
    moved = copy_of(
        draft,
        cells={valid_cell(image(cell)) for cell in draft.cells},
        stacks={image(cell): stack for cell, stack in draft.stacks.items()},
    )
    return moved, marks.changed(
        arrows=[Arrow(image(a.origin), image(a.target), colour=a.colour, label=a.label) for a in marks.arrows],
        colours={image(cell): colour for cell, colour in marks.colours.items()},
        labels={image(cell): label for cell, label in marks.labels.items()},
    )
