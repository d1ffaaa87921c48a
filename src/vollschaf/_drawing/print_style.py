"""Turns a picture into black and white, for a printer or a photocopier."""

import re

from vollschaf._drawing.scene import Data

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
