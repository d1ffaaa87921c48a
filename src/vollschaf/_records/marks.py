"""What people draw on a position: arrows, coloured pastures and labels."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Protocol, TypeAlias

from vollschaf._rules import NotationError, Split
from vollschaf._rules.errors import excerpt
from vollschaf._rules.validation import valid_cell
from vollschaf.hexes import Cell, Hex

PALETTE = {
    "green": "#0b6b3a",
    "red": "#e5383b",
    "blue": "#1d6fe0",
    "yellow": "#ffd426",
    "orange": "#ff8c1a",
    "purple": "#9b4dd6",
    "pink": "#ff8fc2",
    "cyan": "#2fd0e0",
    "brown": "#8a5a2b",
    "grey": "#8a8f98",
    "gray": "#8a8f98",
    "black": "#22252b",
    "white": "#ffffff",
}
MAX_LABEL = 80

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class ByCell(Protocol):
    """Anything that maps cells to values, such as a dictionary or a pandas Series."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


def by_cell(what: str, given: ByCell) -> dict[Hex, Any]:
    """`given` as a dictionary of checked cells. `what` starts the error message, such as "Colours"."""
    if not hasattr(given, "items") or hasattr(given, "columns"):
        raise TypeError(f"{what} are dictionaries by cell, or one column of a table, not {excerpt(given)}.")
    checked: dict[Hex, Any] = {}
    for key, value in given.items():
        if (cell := valid_cell(key)) in checked:
            raise ValueError(f"{what} name the cell {tuple(cell)} twice.")
        checked[cell] = value
    return checked


@lru_cache(maxsize=4096)
def _colour_named(text: str) -> str:
    name = text.lower()
    return name if name in PALETTE or re.fullmatch("#([0-9a-f]{3}){1,2}", name) else ""


def valid_colour(colour: str) -> str:
    name = _colour_named(colour) if isinstance(colour, str) else ""
    if not name:
        raise ValueError(f"{excerpt(colour)} is not a colour. Use '#rrggbb' or one of: {', '.join(PALETTE)}.")
    return name


def valid_text(text: str, limit: int) -> str:
    """`text` with plain line ends, and a replacement sign for each character that no page or file can hold."""
    if not isinstance(text, str):
        raise TypeError(f"Expected text, not {excerpt(text)}.")
    if len(text) > limit:
        raise NotationError("too_long", limit=limit)
    return _UNPRINTABLE.sub("\ufffd", re.sub("\r\n?", "\n", text))


def valid_label(label: object) -> str:
    return " ".join(valid_text(str(label), MAX_LABEL).split())


@dataclass(frozen=True, slots=True, init=False)
class Arrow:
    """An arrow between two cells. `colour` is a name such as `"red"`, or `"#rrggbb"`."""

    origin: Hex
    target: Hex
    colour: str
    label: str

    def __init__(self, origin: Cell, target: Cell, *, colour: str = "green", label: object = "") -> None:
        object.__setattr__(self, "origin", valid_cell(origin))
        object.__setattr__(self, "target", valid_cell(target))
        object.__setattr__(self, "colour", valid_colour(colour))
        object.__setattr__(self, "label", valid_label(label))
        if self.origin == self.target:
            raise ValueError(f"An arrow needs two different cells, not {tuple(self.origin)} twice.")


ArrowLike: TypeAlias = Arrow | Split | tuple[Cell, Cell]


def as_arrow(arrow: ArrowLike) -> Arrow:
    match arrow:
        case Arrow():
            return arrow
        case Split():
            return Arrow(arrow.origin, arrow.target, label=arrow.sheep)
        case (origin, target):
            return Arrow(origin, target)
    raise TypeError(f"An arrow is an Arrow, a Split or a pair of cells, not {excerpt(arrow)}.")


@dataclass(frozen=True, slots=True)
class Marks:
    arrows: tuple[Arrow, ...] = ()
    colours: Mapping[Hex, str] = field(default_factory=dict)
    labels: Mapping[Hex, str] = field(default_factory=dict)

    def changed(
        self,
        *,
        arrows: Iterable[ArrowLike] | None = None,
        colours: ByCell | None = None,
        labels: ByCell | None = None,
    ) -> "Marks":
        """Returns a copy in which each kind of mark that is given has been checked, and replaces the old ones."""
        marks = self
        if arrows is not None:
            marks = replace(marks, arrows=tuple(map(as_arrow, arrows)))
        if colours is not None:
            names = by_cell("Colours", colours)
            marks = replace(marks, colours={cell: valid_colour(name) for cell, name in names.items()})
        if labels is not None:
            texts = {cell: valid_label(label) for cell, label in by_cell("Labels", labels).items()}
            marks = replace(marks, labels={cell: text for cell, text in texts.items() if text})
        return marks


NO_MARKS = Marks()
