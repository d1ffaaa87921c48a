"""The kinds of mark, in one table that serves grids, games, frames and pictures.

A kind is one row of `KINDS`: how what a user gives is checked, and what it adds to a scene.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from math import isnan
from typing import Any, NamedTuple, Protocol, TypeAlias

from vollschaf._base.checks import excerpt, real_number
from vollschaf._base.text import Words, printable
from vollschaf._grid import layers
from vollschaf._grid.heat_map import draw_heat_map, scale_ends
from vollschaf._grid.scene import PALETTE, Scene
from vollschaf.hexes import Cell, Hex
from vollschaf.hexes._hex import as_hex, as_side

MAX_COORDINATE = 1000
MAX_LABEL = 80
MAX_NAMED_CELLS = 100_000


class ByCell(Protocol):
    """Anything that maps cells to values, such as a dictionary or a pandas Series."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


class Pointing(Protocol):
    """Anything that is drawn as an arrow, such as a split."""

    def _repr_arrow_(self) -> tuple[Hex, Hex, object]:
        """Where the arrow starts and ends, and its label."""


def valid_cell(cell: Cell) -> Hex:
    try:
        checked = as_hex(cell)
    except TypeError:
        raise ValueError(f"{excerpt(cell)} is not a cell. A cell is two whole numbers, q and r.") from None
    if abs(checked.q) > MAX_COORDINATE or abs(checked.r) > MAX_COORDINATE:
        span = f"-{MAX_COORDINATE} to {MAX_COORDINATE}"
        raise ValueError(f"The cell {excerpt(tuple(checked))} is too far out: coordinates go from {span}.")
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


def tidy_text(text: str, limit: int) -> str:
    """`text` with plain line ends, and nothing that can't be printed."""
    if len(text) > limit:
        raise ValueError(f"The text {excerpt(text)} is too long: the limit is {limit} characters.")
    return printable(re.sub("\r\n?", "\n", text))


def tidy_label(label: object) -> str:
    return "" if is_gap(label) else " ".join(tidy_text(str(label), MAX_LABEL).split())


def is_gap(value: Any) -> bool:
    """Whether this is None, NaN, or another of the values with which pandas fills a gap."""
    if isinstance(value, str):
        return False
    return value is None or type(value).__name__ in ("NAType", "NaTType") or _is_nan(value)


def _is_nan(value: Any) -> bool:
    try:
        return isnan(value)
    except (TypeError, ValueError, OverflowError):
        return False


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
        object.__setattr__(self, "label", tidy_label(label))
        if self.origin == self.target:
            raise ValueError(f"An arrow needs two different cells, not {tuple(self.origin)} twice.")


ArrowLike: TypeAlias = Arrow | Pointing | tuple[Cell, Cell]


def as_arrow(arrow: Any) -> Arrow:
    if isinstance(arrow, Arrow):
        return arrow
    if hasattr(arrow, "_repr_arrow_"):
        origin, target, label = arrow._repr_arrow_()
        return Arrow(origin, target, label=label)
    if isinstance(arrow, tuple | list) and len(arrow) == 2:
        return Arrow(*arrow)
    raise TypeError(f"An arrow is an Arrow, a Split or a pair of cells, not {excerpt(arrow)}.")


@dataclass(frozen=True, slots=True)
class Marks:
    """All that is drawn on a grid. Use `changed` for anything that comes from a user."""

    arrows: tuple[Arrow, ...] = ()
    colours: Mapping[Hex, str] = field(default_factory=dict)
    labels: Mapping[Hex, str] = field(default_factory=dict)
    values: Mapping[Hex, float] = field(default_factory=dict)
    diverging: bool = False
    value_range: tuple[float, float] | None = None
    edges: Mapping[tuple[Hex, Hex], str] = field(default_factory=dict)
    areas: Mapping[Words, frozenset[Hex]] = field(default_factory=dict)
    paths: Mapping[Words, tuple[Hex, ...]] = field(default_factory=dict)
    markers: Mapping[Words, Hex | None] = field(default_factory=dict)
    legend: Mapping[str, Words] = field(default_factory=dict)

    def changed(self, **given: Any) -> "Marks":
        """Returns a copy in which each kind that is not None has been checked, and replaces the old marks."""
        return replace(self, **{name: KINDS[name].read(value) for name, value in given.items() if value is not None})

    def over(self, other: "Marks") -> "Marks":
        """These marks, and of each kind that they lack, those of `other`."""
        return replace(other, **{name: value for name in KINDS if (value := getattr(self, name))})

    def draw(self, scene: Scene) -> None:
        for name, kind in KINDS.items():
            if kind.draw and getattr(self, name):
                kind.draw(scene, self)


NO_MARKS = Marks()


@dataclass(frozen=True)
class Entries:
    """Checks a dictionary. An entry whose value is a gap, or an empty text, is left out."""

    what: str
    key: Callable[[Any], Any]
    value: Callable[[Any], Any]

    def __call__(self, given: Any) -> dict[Any, Any]:
        return {key: value for key, value in self.with_gaps(given).items() if value is not None}

    def edit(self, entries: dict[Any, Any], changed: dict[Any, Any], removed: Iterable[Any]) -> None:
        """Changes `entries` in place. Only the changes are checked, which keeps a loop quick."""
        for key, value in (dict.fromkeys(self._known(removed)) | self.with_gaps(changed)).items():
            if value is None:
                dict.pop(entries, key, None)
            else:
                dict.__setitem__(entries, key, value)

    def _known(self, keys: Iterable[Any]) -> Iterator[Any]:
        for key in keys:
            with suppress(TypeError, ValueError):
                yield self.key(key)

    def with_gaps(self, given: Any) -> dict[Any, Any]:
        if not hasattr(given, "items") and not (hasattr(given, "__len__") and len(given)) and not given:
            return {}
        if not hasattr(given, "items") or hasattr(given, "columns"):
            raise TypeError(f"{self.what} are a dictionary, or one column of a table, not {excerpt(given)}.")
        checked: dict[Any, Any] = {}
        for raw, value in given.items():
            key = self.key(raw)
            if key in checked and (self.key is valid_cell or checked[key] != self.value(value)):
                raise ValueError(f"{self.what} name {excerpt(raw)} twice.")
            try:
                checked[key] = None if is_gap(value) else self.value(value)
            except (TypeError, ValueError) as error:
                error.add_note(f"That is what {self.what.lower()} have for {excerpt(raw)}.")
                raise
        return checked


def _number(value: Any) -> float:
    try:
        if not isinstance(value, str | bytes):
            number = float(value)
            return value if type(value) is int else number
    except (TypeError, ValueError, OverflowError):
        pass
    raise TypeError(f"Values are numbers, not {excerpt(value)}. Use labels for text.")


def _range(limits: Any) -> tuple[float, float] | None:
    if limits is None:
        return None
    if not isinstance(limits, tuple | list) or len(limits) != 2:
        raise TypeError(f"value_range is two numbers, such as (0, 10), or None; not {excerpt(limits)}.")
    low = real_number("The start of value_range", limits[0])
    return low, real_number("The end of value_range", limits[1], above=low)


def _side(pair: Any) -> tuple[Hex, Hex]:
    one, other = as_side(pair)
    return valid_cell(one), valid_cell(other)


def _name(name: object) -> str:
    if not (text := tidy_label(name)):
        raise ValueError(f"A mark needs a name, not {excerpt(name)}.")
    return text


def _cells(cells: Any) -> tuple[Hex, ...]:
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        raise TypeError(f"An area or a path is some cells, such as [(0, 0), (1, 0)]; not {excerpt(cells)}.")
    keys = cells.keys() if hasattr(cells, "keys") else cells  # Iterating over a pandas Series gives its values.
    checked = tuple(map(valid_cell, islice(keys, MAX_NAMED_CELLS + 1)))
    if len(checked) > MAX_NAMED_CELLS:
        raise ValueError(f"An area or a path can have at most {MAX_NAMED_CELLS:,} cells.")
    return checked


def _arrows(arrows: Any) -> tuple[Arrow, ...]:
    return () if arrows is None else tuple(map(as_arrow, arrows))


def _draw_values(scene: Scene, marks: Marks) -> None:
    ends = marks.value_range or scale_ends(marks.values.values(), diverging=marks.diverging)
    draw_heat_map(scene, marks.values, ends, diverging=marks.diverging)


def _draw_colours(scene: Scene, marks: Marks) -> None:
    by_colour: dict[str, list[Hex]] = {}
    for cell, colour in marks.colours.items():
        by_colour.setdefault(colour, []).append(cell)
    for colour, cells in sorted(by_colour.items()):
        scene.fill(cells, colour)


def _draw_legend(scene: Scene, marks: Marks) -> None:
    """A colour that only edges have is shown as a line."""
    of_edges = set(marks.edges.values()).difference(marks.colours.values())
    for colour, name in marks.legend.items():
        signs = layers.edge_shapes("M0-40V40", colour, 16) if colour in of_edges else layers.colour_sign(scene, colour)
        layers.add_to_legend(scene, name, signs)


def _draw_arrows(scene: Scene, marks: Marks) -> None:
    """Arrows along one line would cover each other. So one colour shares an arrow, and colours lie side by side."""
    lanes: dict[tuple[Hex, Hex], dict[str, list[str]]] = {}
    for arrow in marks.arrows:
        lanes.setdefault((arrow.origin, arrow.target), {}).setdefault(arrow.colour, []).append(arrow.label)
    for (origin, target), colours in lanes.items():
        labels = {colour: ", ".join(filter(None, texts)) for colour, texts in colours.items()}
        scene.arrows_side_by_side(origin, target, labels)


def _draw_labels(scene: Scene, marks: Marks) -> None:
    for cell, label in marks.labels.items():
        scene.label(cell, label)
        if cell in scene.cells:
            scene.change_cell(cell, label=label)


class MarkKind(NamedTuple):
    """A kind that draws nothing is a setting of another kind, and no part of a frame."""

    help: str
    read: Callable[[Any], Any]
    draw: Callable[[Scene, Marks], None] | None = None


# They are drawn in this order.
KINDS = {
    "values": MarkKind(
        "Numbers by cell, drawn as a heat map with a scale.", Entries("Values", valid_cell, _number), _draw_values
    ),
    "diverging": MarkKind("Whether the heat map runs from blue to red, with 0 in the middle.", bool),
    "value_range": MarkKind("The ends of the heat map's scale; None fits the values.", _range),
    "colours": MarkKind("Colours by cell.", Entries("Colours", valid_cell, valid_colour), _draw_colours),
    "legend": MarkKind(
        "What each colour means.",
        Entries("Legends", valid_colour, lambda text: tidy_label(text) or None),
        _draw_legend,
    ),
    "areas": MarkKind(
        "Sets of cells by name, outlined and lightly tinted.",
        Entries("Areas", _name, lambda cells: frozenset(_cells(cells))),
        lambda scene, marks: layers.draw_areas(scene, marks.areas),
    ),
    "edges": MarkKind(
        "Colours for the sides between pairs of neighbours.",
        Entries("Edges", _side, valid_colour),
        lambda scene, marks: layers.draw_edges(scene, marks.edges),
    ),
    "paths": MarkKind(
        "Lists of cells by name, each drawn as a line through their centres.",
        Entries("Paths", _name, _cells),
        lambda scene, marks: layers.draw_paths(scene, marks.paths),
    ),
    "arrows": MarkKind("Set it to Arrows, splits or pairs of cells.", _arrows, _draw_arrows),
    "labels": MarkKind(
        "Short texts by cell.", Entries("Labels", valid_cell, lambda label: tidy_label(label) or None), _draw_labels
    ),
    "markers": MarkKind(
        "Cells by name, each shown as a piece that the reader can drag.",
        Entries("Markers", _name, valid_cell),
        lambda scene, marks: layers.draw_markers(scene, marks.markers),
    ),
}
