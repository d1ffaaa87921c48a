"""Recognises the values that can be drawn on a grid, and writes any value briefly. All values are snapshots."""

import reprlib
from collections.abc import Iterable
from itertools import chain
from numbers import Real
from typing import Any, Literal, TypeAlias

from vollschaf._base.text import Words, joined, ngettext
from vollschaf._coursework.trace.snapshots import OwnCell, OwnObject, OwnTuple
from vollschaf._rules import Position, Split
from vollschaf._rules.sentences import situation
from vollschaf.hexes import Hex

Kind: TypeAlias = Literal["", "cell", "position", "move", "set", "queue", "entries", "groups", "arrows", "labels"]
"""`entries` are tuples that each hold a cell, as in a priority queue. `groups` are collections of collections."""

_BRACKETS: dict[type, str] = {dict: "{{{}}}", set: "{{{}}}", frozenset: "{{{}}}", tuple: "({})"}
_GROUPS = (set, frozenset, list, tuple)
_PREVIEWED = 3


def is_cell(value: Any) -> bool:
    """A named tuple without `q` and `r`, such as a score, is no cell."""
    return type(value) in (Hex, tuple, OwnCell) and len(value) == 2 and all(type(part) is int for part in value)


def cell_in(entry: Any) -> Any:
    """The first cell in a tuple, or None."""
    return next(filter(is_cell, entry), None) if isinstance(entry, tuple) else None


def kind_of(container: type | None, items: tuple[Any, ...]) -> Kind:
    """Judges a collection by its first and last items, because this runs at every change."""
    if container is None:
        [value] = items
        kinds: dict[type, Kind] = {Position: "position", Split: "move"}
        return "cell" if is_cell(value) else kinds.get(type(value), "")
    sample = items[:2] + items[-2:]
    if not sample:
        return ""
    if container is dict:
        if not all(is_cell(key) for key, _ in sample):
            return ""
        return "arrows" if all(value is None or is_cell(value) for _, value in sample) else "labels"
    if all(map(is_cell, sample)):
        return "set" if container in (set, frozenset) else "queue"
    if all(isinstance(group, set | frozenset | list) and all(map(is_cell, group)) for group in sample):
        return "groups" if any(sample) else ""
    return "entries" if all(map(cell_in, sample)) else ""


def cells_among(kind: Kind, items: Iterable[Any]) -> Iterable[Any]:
    """The cells in some items of a value of this kind."""
    match kind:
        case "cell" | "set" | "queue":
            return filter(is_cell, items)
        case "entries" | "labels":
            return filter(None, map(cell_in, items))
        case "arrows" | "groups":
            return filter(is_cell, chain.from_iterable(item for item in items if type(item) in _GROUPS))
    return ()


def in_queue_order(entries: tuple[Any, ...]) -> list[Any]:
    """The cells of `entries`. If those form a heap of (priority, …) tuples, they leave it by priority."""
    tuples = [entry for entry in entries if cell_in(entry)]
    if all(isinstance(entry[0], Real) for entry in tuples):
        keys = [tuple(part for part in entry if isinstance(part, Real) or is_cell(part)) for entry in tuples]
        if all(keys[(place - 1) // 2][0] <= keys[place][0] for place in range(1, len(keys))):
            tuples = [entry for _, entry in sorted(zip(keys, tuples, strict=True), key=lambda pair: _flat(pair[0]))]
    return list(map(cell_in, tuples))


def _flat(key: tuple[Any, ...]) -> list[Any]:
    return [number for part in key for number in (part if isinstance(part, tuple) else [part])]


class _BriefRepr(reprlib.Repr):
    """reprlib looks for a method that is named after the value's class."""

    def repr_Hex(self, cell: Hex, level: int) -> str:
        return f"({cell.q},\N{NO-BREAK SPACE}{cell.r})"

    def repr_Split(self, move: Split, level: int) -> str:
        return f"Split({tuple(move.origin)}, {tuple(move.target)}, {move.sheep})"

    def repr_Position(self, position: Position, level: int) -> str:
        return "Position(…)"

    def repr_OwnObject(self, value: OwnObject, level: int) -> str:
        shown = [f"{name}={self.repr1(part, level - 1)}" for name, part in value.fields[:4]] if level > 0 else []
        more = ["…"] if len(shown) < len(value.fields) else []
        return f"{value.kind.__name__}({', '.join(shown + more)})"

    def repr_OwnCell(self, value: OwnCell, level: int) -> str:
        return self.repr_OwnObject(value.original, max(level, 1))

    def repr_OwnTuple(self, value: OwnTuple, level: int) -> str:
        return self.repr_OwnObject(value.original, level)

    def repr_int(self, number: int, level: int) -> str:
        """Python refuses to write thousands of digits."""
        return super().repr_int(number, level) if number.bit_length() < 2000 else "…"


_BRIEF = _BriefRepr()
_BRIEF.maxother = _BRIEF.maxstring = 60
_BRIEF.maxlevel, _BRIEF.fillvalue = 2, "…"


def preview(container: type | None, items: tuple[Any, ...]) -> Words:
    """A long collection shows its first and last items, and how many it has."""
    if container is None:
        return situation(items[0]) if type(items[0]) is Position else _BRIEF.repr(items[0])
    if not items and container in (set, frozenset):
        return "set()"

    def written(some: tuple[Any, ...]) -> list[str]:
        return [": ".join(map(_BRIEF.repr, item)) if container is dict else _BRIEF.repr(item) for item in some]

    shown = _PREVIEWED - (container is dict)
    is_long = len(items) > 2 * shown
    parts = [*written(items[:shown]), "…", *written(items[-shown:])] if is_long else written(items)
    bracketed = _BRACKETS.get(container, "[{}]").format(", ".join(parts))
    return joined([bracketed, ngettext("({count} item)", "({count} items)", len(items)) if is_long else ""])
