"""What is to be seen, as plain data. Both painters draw it in this order: ground, cells, under, stacks, over."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from vollschaf._base.text import Words, joined
from vollschaf._drawing import geometry
from vollschaf._drawing.artwork import ART
from vollschaf._records.marks import PALETTE, Marks
from vollschaf._rules.moves import cell_text
from vollschaf.hexes import Hex

Data: TypeAlias = dict[str, Any]
CellKind: TypeAlias = Literal["meadow", "plain", "wall", "table"]

_FILLS = {"meadow": ART["meadow"][0], "plain": "#f5f3ea", "wall": "#4b4f58", "table": "transparent"}
_SEAMS = {"meadow": ART["seam"], "plain": "#a9a594", "wall": "#2c2f38", "table": "#8885"}
# These three are equally dark, so as marks they also carry a white line: whole, in dashes, or in dots.
_PATTERNS = {PALETTE["red"]: "none", PALETTE["blue"]: "11 10", PALETTE["purple"]: "0 8.4"}


def path(d: str, **attributes: object) -> Data:
    style = {"fill": "none", "stroke_linejoin": "round", "stroke_linecap": "round"} | attributes
    return {"d": d} | {name.replace("_", "-"): value for name, value in style.items()}


def text(words: str, x: float, y: float, size: float, *, fill: str = ART["ink"], halo: str = "#fff") -> Data:
    """Centred on the point, and readable on any background."""
    return {
        "text": words,
        "x": round(x, 1),
        "y": round(y + 0.35 * size, 1),
        "font-size": round(size, 1),
        "fill": fill,
        "stroke": halo,
        "stroke-width": round(size / 5, 1),
    }


def paint(colour: str) -> str:
    return PALETTE.get(colour, colour)


@dataclass
class Scene:
    """A cell's data may also get `stack` ([seat, sheep]), `note` (read out with its name) and `tip` (on hover)."""

    flat: bool = False
    cells: dict[Hex, Data] = field(default_factory=dict)
    ground: list[Data] = field(default_factory=list)
    under: list[Data] = field(default_factory=list)
    over: list[Data] = field(default_factory=list)
    in_view: set[Hex] = field(default_factory=set)
    meadow: "Scene | None" = None  # The bare field that this began as, which others share.

    def centre(self, cell: Hex) -> geometry.Point:
        return geometry.centre(cell, self.flat)

    def add_cells(self, cells: Iterable[Hex], kind: CellKind = "plain", *, in_view: bool = True) -> None:
        """A `"table"` cell is no part of the field, but can be clicked."""
        for cell in cells:
            self.cells[cell] = _bare_cell(cell, kind, self.flat).copy()
            if in_view:
                self.in_view.add(cell)

    def tint(self, cells: Iterable[Hex], colour: str, opacity: float = 0.7) -> None:
        cells = sorted(cells)
        self.in_view.update(cells)
        if cells:
            shape = "".join(geometry.hexagon(cell, self.flat, 47) for cell in cells)
            self.under.append(path(shape, fill=paint(colour), fill_opacity=opacity))

    def outline(self, cells: Collection[Hex], colour: str, *, width: float = 6, dashed: bool = False) -> None:
        if cells:
            shape = geometry.outline(cells, self.flat, inset=width / 2 + 2)
            dashes = {"stroke_dasharray": "9 11"} if dashed else {}
            halo = ART["ink"] if paint(colour) in ("#ffffff", ART["seats"][3]["face"]) else "#fff"
            self.under.append(path(shape, stroke=halo, stroke_width=width + 3, stroke_opacity=0.8, **dashes))
            self.under.append(path(shape, stroke=paint(colour), stroke_width=width, **dashes))

    def line(self, cells: Sequence[Hex], colour: str, *, width: float = 5) -> None:
        """Through the centres of `cells`."""
        if cells:
            shape = geometry.polyline(map(self.centre, cells))
            self.under.append(path(shape, stroke=paint(colour), stroke_width=width))

    def arrow(self, origin: Hex, target: Hex, colour: str, *, label: str = "", width: float = 13) -> None:
        self.in_view.update((origin, target))
        self._arrow(self.centre(origin), self.centre(target), colour, label, width)

    def _arrow(self, start: geometry.Point, end: geometry.Point, colour: str, label: str, width: float = 13) -> None:
        shape = geometry.arrow(start, end, width)
        self.over.append(path(shape, fill=paint(colour), stroke="#fff", stroke_width=1.5, opacity=0.88))
        if label:
            # Just past the tip, where it hides neither the arrow nor the stack that it leaves.
            reach = 1 + 12 / ((end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2) ** 0.5
            x, y = (first + (last - first) * reach for first, last in zip(start, end, strict=True))
            self.over.append(text(label, x, y, _size_to_fit(label, 28)))

    def label(self, cell: Hex, label: str, *, size: float = 28, colour: str = ART["ink"]) -> None:
        """Up to three lines; below the sheep, if there are any."""
        (x, y), lines = self.centre(cell), label.split("\n")
        self.in_view.add(cell)
        if "stack" in self.cells.get(cell, ()):
            y, size = y + 32, min(size, 20)
        size = min(66 / len(lines), *(_size_to_fit(line, size) for line in lines))
        for number, line in enumerate(lines):
            self.over.append(text(line, x, y + (number - (len(lines) - 1) / 2) * size, size, fill=paint(colour)))

    def add_note(self, cell: Hex, note: Words) -> None:
        self.cells[cell]["note"] = joined([self.cells[cell].get("note", ""), note], ", ")

    def show_coordinates(self) -> None:
        for data in self.cells.values():
            if data["kind"] != "table":
                self.over.append(text(data["id"], data["x"], data["y"] + 31, 16) | {"class": "vs-coordinate"})

    def show_marks(self, marks: Marks) -> None:
        for cell, colour in marks.colours.items():
            self.tint([cell], colour)
            self.under += _pattern(geometry.hexagon(cell, self.flat, 42), colour)
        # Splits along one line would cover each other. So one colour shares an arrow, and colours lie side by side.
        lanes: dict[tuple[Hex, Hex], dict[str, list[str]]] = {}
        for arrow in marks.arrows:
            lanes.setdefault((arrow.origin, arrow.target), {}).setdefault(arrow.colour, []).append(arrow.label)
        for (origin, target), colours in lanes.items():
            self.in_view.update((origin, target))
            for place, (colour, labels) in enumerate(colours.items()):
                across = min(32, 64 / len(colours)) * (place - (len(colours) - 1) / 2)
                start, end = geometry.shifted(self.centre(origin), self.centre(target), across)
                self._arrow(start, end, colour, ", ".join(filter(None, labels)))
                self.over += _pattern(geometry.shaft(start, end), colour)
        for cell, label in marks.labels.items():
            self.label(cell, label)
            if cell in self.cells:
                self.cells[cell]["label"] = label

    def data(self) -> Data:
        return {
            "flat": self.flat,
            "view": _frame(frozenset(self.in_view), self.flat),
            "ground": self.ground,
            "cells": [self.cells[cell] for cell in sorted(self.cells, key=lambda cell: (cell.r, cell.q))],
            "under": self.under,
            "over": self.over,
        }


@lru_cache(maxsize=2048)
def _bare_cell(cell: Hex, kind: CellKind, flat: bool) -> Data:
    x, y = geometry.centre(cell, flat)
    data: Data = {"id": cell_text(cell), "x": x, "y": y, "kind": kind, "fill": _FILLS[kind], "seam": _SEAMS[kind]}
    if kind == "meadow":
        data["decor"] = (7 * cell.q + 5 * cell.r + cell.q * cell.r) % len(ART["decor"])
    return data


def _pattern(along: str, colour: str) -> list[Data]:
    dashes = _PATTERNS.get(paint(colour))
    return [path(along, stroke="#fff", stroke_width=4, stroke_dasharray=dashes)] if dashes else []


@lru_cache(maxsize=64)
def _frame(cells: frozenset[Hex], flat: bool) -> tuple[float, ...]:
    return tuple(geometry.bounds((geometry.centre(cell, flat) for cell in cells), margin=62))


def _size_to_fit(line: str, size: float) -> float:
    return max(11, min(size, 135 / max(1, len(line))))
