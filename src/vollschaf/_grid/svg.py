"""Paints a scene as SVG text. js/src/painter.tsx paints the same scenes in the page."""

import re
from collections.abc import Callable, Iterable, Sequence
from html import escape

from vollschaf._base.checks import one_of, real_number
from vollschaf._base.text import printable
from vollschaf._grid.margins import on_paper
from vollschaf._grid.scene import ART, Data, Scene

_HATCHINGS = (
    "M0 12 12 0M-3 3 3-3M9 15l6-6",
    "M6 5v2M5 6h2",
    "M0 6h12",
    "M0 0l12 12M12 0 0 12",
    "M6 0v12",
    "M0 0l12 12M-3 9l6 6M9-3l6 6",
    "M0 6h12M6 0v12",
    "M3 3h6v6H3z",
)
PATTERNS = "<defs>{}</defs>".format(
    "".join(
        f'<pattern id="vs-hatching-{number}" width="12" height="12" patternUnits="userSpaceOnUse">'
        f'<path d="{lines}" fill="none" stroke="#000" stroke-width="1.6"/></pattern>'
        for number, lines in enumerate(_HATCHINGS)
    )
)


def for_print(scene: Data) -> Data:
    """Cells become white, and each colour that marks cells gets a hatching, as does a diverging map's low half."""
    hatchings: dict[str, int] = {}
    under = []
    for shape in scene["under"]:
        kind, colour = shape.get("class"), shape.get("fill")
        if kind == "vs-mark" and 0.2 < _lightness(colour) < 0.95:
            number = hatchings.setdefault(colour, len(hatchings))
            paper = "#fff" if number < len(_HATCHINGS) else "#bbb"
            under += [shape | {"fill": paper, "fill-opacity": 1}, _hatched(shape, number % len(_HATCHINGS))]
        elif kind != "vs-pattern":
            under += [shape, _hatched(shape, 0)] if kind == "vs-below" else [shape]
    cells = [
        cell if cell["kind"] in ("wall", "table") else _without(cell, "decor") | {"fill": "#fff", "seam": "#000"}
        for cell in scene["cells"]
    ]
    return scene | {"ground": [], "cells": cells, "under": under}


def in_greys(markup: str) -> str:
    """Users' text is safe from this, because its quotation marks have been escaped."""
    return re.sub(
        r'(fill|stroke)="(#[0-9a-f]{3,8})"',
        lambda found: f'{found[1]}="#{bytes([round(255 * _lightness(found[2]))] * 3).hex()}"',
        markup,
    )


def _hatched(shape: Data, number: int) -> Data:
    return shape | {"fill": f"url(#vs-hatching-{number})", "fill-opacity": 1}


def _without(cell: Data, key: str) -> Data:
    return {name: value for name, value in cell.items() if name != key}


def _lightness(colour: str) -> float:
    digits = colour[1:] if len(colour) > 5 else "".join(2 * digit for digit in colour[1:])
    red, green, blue = bytes.fromhex(digits[:6])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


_PIXELS_PER_UNIT = 0.56
_MAX_PIXELS = 720


def paint_svg(
    scene: Scene | Data,
    title: str,
    width: float | None = None,
    style: str = "colour",
    *,
    caption: str = "",
    language: str = "en",
) -> str:
    data = on_paper(scene.data() if isinstance(scene, Scene) else scene, caption, language)
    is_print = one_of("style", style, ("colour", "print")) == "print"
    content = "".join(paint(item) for items, paint in _layers(for_print(data) if is_print else data) for item in items)
    return _document(data["view"], title, width, PATTERNS + in_greys(content) if is_print else content)


def paint_animation(scenes: Iterable[Data], count: int, seconds: float, title: str) -> str:
    """An SVG that shows `count` scenes of one size in turn, over and over, without a script."""
    parts, groups = _SharedParts(), []
    for number, scene in enumerate(scenes):
        timing = {
            "attributeName": "display",
            "values": "none;inline;none",
            "keyTimes": f"0;{number / count:.6f};{(number + 1) / count:.6f}",
            "dur": f"{seconds * count:.3f}s",
            "calcMode": "discrete",
            "repeatCount": "indefinite",
        }
        # A program that doesn't animate shows the last scene.
        shown = {"display": "inline" if number == count - 1 else "none"}
        groups.append(_element("g", shown, _element("animate", timing) + parts.uses_for(scene)))
    return _document(scene["view"], title, None, parts.definitions() + "".join(groups))


class _SharedParts:
    """Writes what several scenes have in common only once, and paints again only what differs from the last scene."""

    _RUN = 100

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._last: dict[tuple[int, int], tuple[Sequence[Data], str]] = {}

    def uses_for(self, scene: Data) -> str:
        uses = []
        for layer, (items, paint) in enumerate(_layers(scene)):
            runs = []
            for start in range(0, len(items), self._RUN):
                run, known = items[start : start + self._RUN], self._last.get((layer, start))
                if not known or known[0] != run:
                    known = self._last[layer, start] = run, self._use("".join(map(paint, run)))
                runs.append(known[1])
            uses.append(self._use("".join(runs)) if len(runs) > 1 else "".join(runs))
        return "".join(uses)

    def definitions(self) -> str:
        return _element("defs", {}, "".join(f'<g id="part{n}">{markup}</g>' for markup, n in self._numbers.items()))

    def _use(self, markup: str) -> str:
        return markup and f'<use href="#part{self._numbers.setdefault(markup, len(self._numbers))}"/>'


def _layers(scene: Data) -> list[tuple[Sequence[Data], Callable[[Data], str]]]:
    """What there is to paint, from the bottom up, each with the function that paints it."""
    cells, flat = scene["cells"], scene["flat"]
    is_bare = all(cell["kind"] == "table" for cell in cells)
    return [
        (cells if is_bare else [], lambda cell: _at(cell, _hexagon(cell | {"fill": "none"}, flat))),
        (scene["ground"], paint_shape),
        (cells, lambda cell: "" if cell["kind"] == "table" else paint_cell(cell, flat)),
        (scene["under"], paint_shape),
        (cells, lambda cell: _at(cell, paint_stack(*cell["stack"]) + _fence(cell)) if "stack" in cell else ""),
        (scene["over"], paint_shape),
        (cells, lambda cell: "".join(map(paint_shape, cell.get("texts", ())))),
        (scene["markers"], lambda marker: _at(marker, paint_shape(marker["shape"]))),
    ]


def _document(view: Sequence[float], title: str, width: float | None, content: str) -> str:
    _, _, view_width, view_height = view
    scale = min(_PIXELS_PER_UNIT, _MAX_PIXELS / max(view_width, view_height))
    if width is not None:
        scale = real_number("The width", width, above=0) / view_width
    attributes = {
        "xmlns": "http://www.w3.org/2000/svg",
        "viewBox": " ".join(map(str, view)),
        "width": round(view_width * scale),
        "height": round(view_height * scale),
        "role": "img",
        "aria-label": title,
        "font-family": ART["font"],
        "style": "max-width:100%;height:auto",
    }
    return printable(_element("svg", attributes, content))


def _element(tag: str, attributes: Data, content: str = "") -> str:
    listed = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())
    return f"<{tag}{listed}>{content}</{tag}>" if content else f"<{tag}{listed}/>"


def paint_shape(shape: Data) -> str:
    if "at" in shape:
        repeated = "".join(f"M{point}{shape['d']}" for point in shape["at"].split())
        return _element("path", {name: value for name, value in shape.items() if name != "at"} | {"d": repeated})
    if "text" not in shape:
        return _element("path", shape)
    attributes = {name: value for name, value in shape.items() if name != "text"}
    return _element("text", ART["label"] | attributes, escape(shape["text"]))


def _at(cell: Data, content: str, **attributes: str) -> str:
    return _element("g", {"transform": f"translate({cell['x']} {cell['y']})", **attributes}, content)


def _hexagon(cell: Data, flat: bool) -> str:
    look = {"d": ART["hex"], "fill": cell["fill"], "stroke": cell["seam"], "stroke-width": 1.5}
    return _element("path", look | ({"transform": "rotate(30)"} if flat else {}))


def paint_cell(cell: Data, flat: bool) -> str:
    decor = ART["decor"][cell["decor"]] if "decor" in cell and "stack" not in cell else ""
    return _at(cell, _hexagon(cell, flat) + decor, **{"data-hex": cell["id"]})


def _fence(cell: Data) -> str:
    return str(ART["fence"]) if cell.get("shut_in") else ""


def paint_stack(seat: int, sheep: int) -> str:
    look = ART["seats"][seat]
    layers = sum(sheep >= height for height in ART["layerHeights"])
    chip = {"d": look["shape"], "stroke": look["edge"], "stroke-width": look["rim"]}
    lifts = [f"translate(0 {ART['chipBase'] - layer * ART['chipStep']:.1f})" for layer in range(layers + 1)]
    sides = "".join(_element("path", chip | {"fill": look["side"], "transform": lift}) for lift in lifts[:-1])
    number = ART["number"] | (ART["longNumber"] if sheep > 99 else {})
    count = _element("text", number, str(sheep)) if sheep > 1 else ART["curls"]
    face = _element("path", chip | {"fill": look["face"]}) + ART["sheep"] + count
    return sides + _element("g", {"transform": lifts[-1]}, face)
