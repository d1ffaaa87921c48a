"""The three kinds of move, and their text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from operator import index
from typing import TypeAlias

from vollschaf._base.checks import as_whole, excerpt
from vollschaf._rules.errors import NotationError
from vollschaf._rules.typed_text import CELL, plain
from vollschaf.hexes import Cell, Hex
from vollschaf.hexes._hex import as_hex as as_hex
from vollschaf.hexes._hex import cell_text as cell_text


@dataclass(frozen=True, slots=True, init=False)
class LayTile:
    """Lay a tile on four `cells`, which are kept sorted. As text: `0,0+0,1+1,0+1,1`."""

    cells: tuple[Hex, ...]

    def __init__(self, cells: Iterable[Cell]) -> None:
        object.__setattr__(self, "cells", tuple(sorted(map(as_hex, cells))))

    def __str__(self) -> str:
        return "+".join(map(cell_text, self.cells))

    def __repr__(self) -> str:
        return f"LayTile({[tuple(cell) for cell in self.cells]})"


@dataclass(frozen=True, slots=True, init=False)
class PlaceStack:
    """Put all one's sheep on `cell`. As text: `@0,0`."""

    cell: Hex

    def __init__(self, cell: Cell) -> None:
        object.__setattr__(self, "cell", as_hex(cell))

    def __str__(self) -> str:
        return f"@{cell_text(self.cell)}"

    def __repr__(self) -> str:
        return f"PlaceStack({tuple(self.cell)})"


@dataclass(frozen=True, slots=True, init=False)
class Split:
    """Slide `sheep` sheep from `origin` to `target`. As text: `0,0>3,0:5`."""

    origin: Hex
    target: Hex
    sheep: int

    def __init__(self, origin: Cell, target: Cell, sheep: int) -> None:
        if not isinstance(sheep, int) and as_whole(sheep) is None:
            raise TypeError(f"The number of sheep is a whole number, not {excerpt(sheep)}.")
        object.__setattr__(self, "origin", as_hex(origin))
        object.__setattr__(self, "target", as_hex(target))
        object.__setattr__(self, "sheep", index(sheep))

    def __str__(self) -> str:
        return f"{cell_text(self.origin)}>{cell_text(self.target)}:{self.sheep}"

    def __repr__(self) -> str:
        return f"Split({tuple(self.origin)}, {tuple(self.target)}, {self.sheep})"

    def _repr_arrow_(self) -> tuple[Hex, Hex, int]:
        return self.origin, self.target, self.sheep


Move: TypeAlias = LayTile | PlaceStack | Split

_SPLIT = re.compile(rf"{CELL} ?(?:-?>|→) ?{CELL} ?[:x×] ?([0-9]{{1,9}})")
_PLACE = re.compile(rf"@ ?{CELL}")
_TILE = re.compile(r" ?\+ ?".join([CELL] * 4))


def as_move(move: Move | str) -> Move:
    """`move` itself, or the move that the text names."""
    if isinstance(move, Move):
        return move
    if not isinstance(move, str):
        raise TypeError(f"A move is a LayTile, a PlaceStack, a Split or the text of one, not {excerpt(move)}.")
    text = " ".join(plain(move).lower().split())
    if found := _SPLIT.fullmatch(text):
        q, r, to_q, to_r, sheep = map(int, found.groups())
        return Split((q, r), (to_q, to_r), sheep)
    if found := _PLACE.fullmatch(text):
        return PlaceStack((int(found[1]), int(found[2])))
    if found := _TILE.fullmatch(text):
        numbers = list(map(int, found.groups()))
        return LayTile(zip(numbers[::2], numbers[1::2], strict=True))
    raise NotationError("bad_move", text=excerpt(move))
