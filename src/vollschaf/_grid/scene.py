"""What is to be seen, as plain data.

Both painters draw it in this order: `ground`, the cells, `under`, the stacks, `over`, the cells' own texts and the
markers. The legend lies outside the view, so that the cells stay where they are when it appears.
"""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib.resources import files
from math import dist
from typing import Any, Literal, Self, TypeAlias

from vollschaf._base.text import Words, joined
from vollschaf._grid import geometry
from vollschaf._grid.systems import numbers, valid_system
from vollschaf.hexes import Hex
from vollschaf.hexes._hex import cell_text

ART: dict[str, Any] = json.loads(files(__package__).joinpath("artwork.json").read_text(encoding="utf-8"))


Data: TypeAlias = dict[str, Any]
CellKind: TypeAlias = Literal["meadow", "plain", "wall", "table"]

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

_SOIL = "#7a5a36"
_HEDGE = "#4c8334"
_FILLS = {"meadow": ART["meadow"][0], "plain": "#f5f3ea", "wall": "#4b4f58", "table": "transparent"}
_SEAMS = {"meadow": ART["seam"], "plain": "#a9a594", "wall": "#2c2f38", "table": "#8885"}
# These three colours are equally dark, so marks in them also carry a white line: solid, dashed or dotted.
_PATTERNS = {PALETTE["red"]: "none", PALETTE["blue"]: "11 10", PALETTE["purple"]: "0 8.4"}
# The widths of characters in the widest of the usual bold fonts, as shares of the font's size.
_WIDTHS = dict.fromkeys(",.:;' iljI", 0.38) | dict.fromkeys("-()ftr", 0.48) | dict.fromkeys("+−=<>", 0.84)
_WIDTHS |= dict.fromkeys("0123456789abcdeghknopqsuvxyz", 0.7)
_MOST_CELLS_WITH_PATTERNS = 400  # On a larger field the lines are too fine to see, and slow to paint.


def path(d: str, **attributes: object) -> Data:
    style = {"fill": "none", "stroke_linejoin": "round", "stroke_linecap": "round"} | attributes
    return {"d": d} | {name.replace("_", "-"): value for name, value in style.items()}


def hexagons(cells: Iterable[Hex], flat: bool, radius: float = 47, **attributes: object) -> Data:
    """One shape for many cells. The painters repeat the path `d` at each of the points in `at`."""
    points = " ".join([geometry.centre_text(cell, flat) for cell in cells])
    return path(geometry.relative_hexagon(flat, radius), at=points, **attributes)


def text(words: str, x: float, y: float, size: float, *, fill: str = ART["ink"], halo: str = "#fff") -> Data:
    """A text that is centred on the point. Its halo makes it readable on any background."""
    return {
        "text": words,
        "x": round(x, 1),
        "y": round(y + 0.35 * size, 1),
        "font-size": round(size, 1),
        "fill": fill,
        "stroke": halo,
        "stroke-width": round(size / 5, 1),
    }


def as_numbers(texts: Iterable[Data]) -> list[Data]:
    """Lets the page write these texts with the decimal sign of its language."""
    return [shape | {"class": "vs-decimal"} for shape in texts]


def paint(colour: str) -> str:
    return PALETTE.get(colour, colour)


@dataclass
class Scene:
    """A cell's data may also get `stack` ([seat, sheep]), `note` (read out), `tip` (shown on hover) and `texts`."""

    flat: bool = False
    cells: dict[Hex, Data] = field(default_factory=dict)
    ground: list[Data] = field(default_factory=list)
    under: list[Data] = field(default_factory=list)
    over: list[Data] = field(default_factory=list)
    in_view: set[Hex] = field(default_factory=set)
    base: "Scene | None" = None  # The cached empty field that this scene is a copy of.
    system: str = "none"  # The coordinates that a game's cells show.
    lines: list[tuple[list[geometry.Point], Data]] = field(default_factory=list)  # They get gaps where texts stand.
    corners: list[geometry.Point] = field(default_factory=list)  # Points beside the cells that are in view too.
    markers: list[Data] = field(default_factory=list)
    legend: list[Data] = field(default_factory=list)  # Each entry has a `name`, and `signs` drawn around (0, 0).
    scale: Data | None = None  # A heat map's `strips`, each a look, and the texts of its `ticks`.
    values: dict[str, str] = field(default_factory=dict)  # The numbers of a heat map, by the cell's id.

    def copy(self, *, deep: bool = True) -> Self:
        """A scene to draw on. This one becomes its `base`, which is sent to the page only once.

        A copy that is not `deep` shares each cell's data, so only `change_cell` may change it.
        """
        scene = replace(self, base=self, in_view=self.in_view.copy())
        scene.cells = {cell: data.copy() for cell, data in self.cells.items()} if deep else self.cells.copy()
        for name in ("ground", "under", "over", "lines", "corners", "markers", "legend"):
            setattr(scene, name, getattr(self, name).copy())
        return scene

    def change_cell(self, cell: Hex, **changes: object) -> None:
        self.cells[cell] = self.cells[cell] | changes

    def centre(self, cell: Hex) -> geometry.Point:
        return geometry.centre(cell, self.flat)

    def add_cells(self, cells: Iterable[Hex], kind: CellKind = "plain", *, in_view: bool = True) -> None:
        """A `"table"` cell is no part of the field, but can be clicked."""
        for cell in cells:
            self.cells[cell] = _bare_cell(cell, kind, self.flat).copy()
            if in_view:
                self.in_view.add(cell)

    def add_meadow(self, cells: frozenset[Hex], hedges: str = "") -> None:
        """Grass on a slab of soil. `hedges` is a path; by default a hedge runs round the edge."""
        self.add_cells(cells, "meadow")
        edge = geometry.outline(cells, self.flat)
        self.ground.append(path(edge, fill=_SOIL, stroke=_SOIL, stroke_width=3, transform="translate(0 9)"))
        self.under.append(path(hedges or edge, stroke=_HEDGE, stroke_width=3))

    def tint(self, cells: Iterable[Hex], colour: str, opacity: float = 0.7) -> None:
        cells = sorted(cells)
        self.in_view.update(cells)
        if cells:
            self.under.append(hexagons(cells, self.flat, fill=paint(colour), fill_opacity=opacity))

    def outline(self, cells: Collection[Hex], colour: str, *, width: float = 6, dashed: bool = False) -> None:
        if cells:
            shape = geometry.outline(cells, self.flat, inset=width / 2 + 2)
            dashes = {"stroke_dasharray": "9 11"} if dashed else {}
            halo = ART["ink"] if paint(colour) in ("#ffffff", ART["seats"][3]["face"]) else "#fff"
            self.under.append(path(shape, stroke=halo, stroke_width=width + 3, stroke_opacity=0.8, **dashes))
            self.under.append(path(shape, stroke=paint(colour), stroke_width=width, **dashes))

    def line(self, cells: Sequence[Hex], colour: str, *, width: float = 5) -> None:
        """Draws a line through the centres of `cells`."""
        if cells:
            shape = geometry.polyline(map(self.centre, cells))
            self.under.append(path(shape, stroke=paint(colour), stroke_width=width))

    def arrow(self, origin: Hex, target: Hex, colour: str, *, label: str = "", width: float = 13) -> None:
        self.in_view.update((origin, target))
        self._arrow(*self._ends_of_arrow(origin, target), colour, label, self._has_stack(target), width)

    def _has_stack(self, cell: Hex) -> bool:
        return "stack" in self.cells.get(cell, ())

    def _ends_of_arrow(self, origin: Hex, target: Hex) -> tuple[geometry.Point, geometry.Point]:
        """The cells' centres, but moved inwards where a stack stands, so that the arrow leaves its number in sight."""
        (x, y), (to_x, to_y) = start, end = self.centre(origin), self.centre(target)
        length = dist(start, end)
        head = 22 if self._has_stack(target) else 0
        is_cramped = length - head < 80
        tail = (0 if is_cramped else 12) if self._has_stack(origin) else (-head if is_cramped else 0)
        across, down = (to_x - x) / length, (to_y - y) / length
        return (x + tail * across, y + tail * down), (to_x - head * across, to_y - head * down)

    def _arrow(
        self,
        start: geometry.Point,
        end: geometry.Point,
        colour: str,
        label: str,
        ends_at_stack: bool,
        width: float = 13,
    ) -> None:
        shape = geometry.arrow(start, end, width)
        self.over.append(path(shape, fill=paint(colour), stroke="#fff", stroke_width=1.5, opacity=0.88))
        if label:
            # Just past the tip, where it hides neither the arrow nor the stack that it leaves.
            # An arrow that stops short of a stack has its label on its shaft, or that would cover the stack's number.
            reach = 0.6 if ends_at_stack else 1 + 12 / ((end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2) ** 0.5
            x, y = (first + (last - first) * reach for first, last in zip(start, end, strict=True))
            self.over.append(text(label, x, y, _size_to_fit(label, 28)))

    def label(self, cell: Hex, label: str, *, size: float = 28, colour: str = ART["ink"]) -> None:
        """Writes up to three lines in the cell, or below its sheep if it has any."""
        (x, y), lines = self.centre(cell), label.split("\n")
        self.in_view.add(cell)
        if "stack" in self.cells.get(cell, ()):
            y, size = y + 32, min(size, 20)
            coordinates = _coordinates(cell, self.system, self.flat)  # They would be in the same place.
            self.over[:] = [shape for shape in self.over if shape != coordinates]
        elif len(lines) == 1:
            lines = _broken_if_long(label)
        size = min(66 / len(lines), *(_size_to_fit(line, size) for line in lines))
        for number, line in enumerate(lines):
            self.over.append(text(line, x, y + (number - (len(lines) - 1) / 2) * size, size, fill=paint(colour)))

    def add_note(self, cell: Hex, note: Words) -> None:
        self.change_cell(cell, note=joined([self.cells[cell].get("note", ""), note], ", "))

    def show_coordinates(self, system: str | bool = True) -> None:
        self.system = valid_system(system)
        if self.system != "none":
            shown = [cell for cell, data in self.cells.items() if data["kind"] != "table"]
            self.over += [_coordinates(cell, self.system, self.flat) for cell in shown]

    def fill(self, cells: Iterable[Hex], colour: str) -> None:
        """Colours cells. Sheep and heat maps show through."""
        cells = sorted(cells)
        self.in_view.update(cells)
        self.under += self.filling(cells, colour)

    def filling(self, cells: Sequence[Hex], colour: str) -> list[Data]:
        look = {"fill": paint(colour), "fill_opacity": self.fill_opacity(), "class": "vs-mark"}
        shapes = [hexagons(cells, self.flat, 47, **look)]
        if paint(colour) in _PATTERNS and len(self.cells) <= _MOST_CELLS_WITH_PATTERNS:
            shapes.append(hexagons(cells, self.flat, 42, **_pattern(colour)))
        return shapes

    def fill_opacity(self) -> float:
        return 0.7

    def arrows_side_by_side(self, origin: Hex, target: Hex, labels_by_colour: dict[str, str]) -> None:
        self.in_view.update((origin, target))
        count = len(labels_by_colour)
        for place, (colour, label) in enumerate(labels_by_colour.items()):
            across = min(32, 64 / count) * (place - (count - 1) / 2)
            start, end = geometry.shifted(*self._ends_of_arrow(origin, target), across)
            self._arrow(start, end, colour, label, self._has_stack(target))
            if paint(colour) in _PATTERNS:
                self.over.append(path(geometry.shaft(start, end), **_pattern(colour)))

    def view_box(self) -> tuple[float, ...]:
        """The left, top, width and height of all that is in view."""
        left, top, width, height = box = _box_around(frozenset(self.in_view), self.flat)
        corners = [(left, top), (left + width, top + height), *self.corners]
        return tuple(geometry.bounds(corners, margin=0)) if self.corners else box

    def data(self) -> Data:
        cells = list(map(self.cells.__getitem__, _row_by_row(tuple(self.cells))))
        return {
            "flat": self.flat,
            "view": self.view_box(),
            "values": self.values,
            "ground": self.ground,
            "cells": cells,
            "under": self.under + self._lines_around_texts(cells),
            "over": self.over,
            "markers": self.markers,
            "legend": self.legend,
            "scale": self.scale,
        }

    def _lines_around_texts(self, cells: list[Data]) -> list[Data]:
        if not self.lines:
            return []
        shapes = [*self.over, *(shape for cell in cells for shape in cell.get("texts", ()))]
        obstacles = geometry.Obstacles(_room_for(shape) for shape in shapes if isinstance(shape.get("text"), str))
        return [path(obstacles.line_around(points), **look) for points, look in self.lines]


@lru_cache(maxsize=2048)
def _bare_cell(cell: Hex, kind: CellKind, flat: bool) -> Data:
    x, y = geometry.centre(cell, flat)
    data: Data = {"id": cell_text(cell), "x": x, "y": y, "kind": kind, "fill": _FILLS[kind], "seam": _SEAMS[kind]}
    if kind == "meadow":
        data["decor"] = (7 * cell.q + 5 * cell.r + cell.q * cell.r) % len(ART["decor"])
    return data


def _pattern(colour: str) -> Data:
    return {"stroke": "#fff", "stroke_width": 4, "stroke_dasharray": _PATTERNS[paint(colour)], "class": "vs-pattern"}


@lru_cache(maxsize=64)
def _box_around(cells: frozenset[Hex], flat: bool) -> tuple[float, ...]:
    return tuple(geometry.bounds((geometry.centre(cell, flat) for cell in cells), margin=62))


def _broken_if_long(label: str) -> list[str]:
    """Breaks a label that would have to shrink, at the space nearest its middle."""
    spaces = [index for index, character in enumerate(label) if character == " "]
    if len(label) <= 5 or not spaces:
        return [label]
    middle = min(spaces, key=lambda index: abs(2 * index + 1 - len(label)))
    return [label[:middle], label[middle + 1 :]]


def _size_to_fit(line: str, size: float) -> float:
    return max(11, min(size, 135 / max(1, len(line))))


@lru_cache(maxsize=16)
def _row_by_row(cells: tuple[Hex, ...]) -> list[Hex]:
    return sorted(cells, key=lambda cell: (cell.r, cell.q))


def _coordinates(cell: Hex, system: str, flat: bool) -> Data:
    x, y = geometry.centre(cell, flat)
    return text(",".join(map(str, numbers(cell, system))), x, y + 31, 16) | {"class": "vs-coordinate"}


def text_width(words: str) -> float:
    """How wide the words are at most, as a multiple of the font's size."""
    return sum(_WIDTHS.get(character, 1.0) for character in words)


def _room_for(shape: Data) -> geometry.Box:
    """The box around a text, with a margin for the round end of a line."""
    size, margin = shape["font-size"], 6
    half, middle = text_width(shape["text"]) * size / 2, shape["y"] - 0.35 * size
    return (
        shape["x"] - half - margin,
        middle - size / 2 - margin,
        shape["x"] + half + margin,
        middle + size / 2 + margin,
    )
