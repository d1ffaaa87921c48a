"""Paints a scene as SVG text. js/src/painter.tsx paints the same scenes in the page."""

from collections.abc import Sequence
from html import escape

from vollschaf._base.checks import one_of, real_number
from vollschaf._drawing.artwork import ART
from vollschaf._drawing.print_style import PATTERNS, for_print, in_greys
from vollschaf._drawing.scene import Data, Scene

_PIXELS_PER_UNIT = 0.56
_MAX_PIXELS = 720


def paint_svg(scene: Scene | Data, title: str, width: float | None = None, style: str = "colour") -> str:
    data = scene.data() if isinstance(scene, Scene) else scene
    if one_of("style", style, ("colour", "print")) == "print":
        return _document(data["view"], title, width, PATTERNS + in_greys("".join(_layers(for_print(data)))))
    return _document(data["view"], title, width, "".join(_layers(data)))


def paint_animation(scenes: Sequence[Data], seconds: float, title: str) -> str:
    """An SVG that shows scenes of one size in turn, over and over, without a script."""
    layers: dict[str, int] = {}  # A layer that several scenes share is written once.
    groups = []
    for number, scene in enumerate(scenes):
        uses = [f'<use href="#layer{layers.setdefault(layer, len(layers))}"/>' for layer in _layers(scene) if layer]
        timing = {
            "attributeName": "display",
            "values": "none;inline;none",
            "keyTimes": f"0;{number / len(scenes):.6f};{(number + 1) / len(scenes):.6f}",
            "dur": f"{seconds * len(scenes):.3f}s",
            "calcMode": "discrete",
            "repeatCount": "indefinite",
        }
        # A program that doesn't animate shows the last scene.
        shown = {"display": "inline" if number == len(scenes) - 1 else "none"}
        groups.append(_element("g", shown, _element("animate", timing) + "".join(uses)))
    shared = "".join(f'<g id="layer{number}">{layer}</g>' for layer, number in layers.items())
    return _document(scenes[0]["view"], title, None, f"<defs>{shared}</defs>{''.join(groups)}")


def _layers(scene: Data) -> list[str]:
    cells = [cell for cell in scene["cells"] if cell["kind"] != "table"]
    bare_table = [] if cells else scene["cells"]
    layers = [
        (_at(cell, _hexagon(cell | {"fill": "none"}, scene["flat"])) for cell in bare_table),
        map(paint_shape, scene["ground"]),
        (paint_cell(cell, scene["flat"]) for cell in cells),
        map(paint_shape, scene["under"]),
        (_at(cell, paint_stack(*cell["stack"]) + _fence(cell)) for cell in cells if "stack" in cell),
        map(paint_shape, scene["over"]),
        (paint_shape(shape) for cell in cells for shape in cell.get("texts", ())),
    ]
    return ["".join(layer) for layer in layers]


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
    return _element("svg", attributes, content)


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
