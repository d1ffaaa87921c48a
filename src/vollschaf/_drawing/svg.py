"""The static painter. js/src/painter.tsx is its live twin."""

from html import escape

from vollschaf._drawing.artwork import ART
from vollschaf._drawing.scene import Data, Scene

_PIXELS_PER_UNIT = 0.56
_MAX_PIXELS = 720


def paint_svg(scene: Scene, title: str, width: float | None = None) -> str:
    data = scene.data()
    _, _, view_width, view_height = data["view"]
    scale = width / view_width if width else min(_PIXELS_PER_UNIT, _MAX_PIXELS / max(view_width, view_height))
    cells = [cell for cell in data["cells"] if cell["kind"] != "table"]
    bare_table = [] if cells else data["cells"]
    content = [
        *(_at(cell, _hexagon(cell | {"fill": "none"}, scene.flat)) for cell in bare_table),
        *map(paint_shape, data["ground"]),
        *(paint_cell(cell, scene.flat) for cell in cells),
        *map(paint_shape, data["under"]),
        *(_at(cell, paint_stack(*cell["stack"])) for cell in cells if "stack" in cell),
        *map(paint_shape, data["over"]),
    ]
    attributes = {
        "xmlns": "http://www.w3.org/2000/svg",
        "viewBox": " ".join(map(str, data["view"])),
        "width": round(view_width * scale),
        "height": round(view_height * scale),
        "role": "img",
        "aria-label": title,
        "font-family": ART["font"],
        "style": "max-width:100%;height:auto",
    }
    return _element("svg", attributes, "".join(content))


def _element(tag: str, attributes: Data, content: str = "") -> str:
    listed = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())
    return f"<{tag}{listed}>{content}</{tag}>" if content else f"<{tag}{listed}/>"


def paint_shape(shape: Data) -> str:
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


def paint_stack(seat: int, sheep: int) -> str:
    look = ART["seats"][seat]
    layers = sum(sheep >= height for height in ART["layerHeights"])
    chip = {"d": look["shape"], "stroke": look["edge"], "stroke-width": 1.3}
    lifts = [f"translate(0 {ART['chipBase'] - layer * ART['chipStep']:.1f})" for layer in range(layers + 1)]
    sides = "".join(_element("path", chip | {"fill": look["side"], "transform": lift}) for lift in lifts[:-1])
    number = ART["number"] | (ART["longNumber"] if sheep > 99 else {})
    count = _element("text", number, str(sheep)) if sheep > 1 else ART["curls"]
    face = _element("path", chip | {"fill": look["face"]}) + ART["sheep"] + count
    return sides + _element("g", {"transform": lifts[-1]}, face)
