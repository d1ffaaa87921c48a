"""A picture as an SVG or PNG file."""

from xml.etree import ElementTree

from vollschaf._base.extras import needs
from vollschaf._base.files import FilePath, save_as

_ZOOM = 3  # Sharp on a slide.
_MAX_PIXELS = 6000
# The renderer leaves out text for which it finds no font, and knows no system's default.
_FONTS = ("Arial", "DejaVu Sans", "Liberation Sans", "Noto Sans", "FreeSans", "Cantarell", "Roboto")
_SAMPLE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" font-family="sans-serif">{}</svg>'


def save_picture(path: FilePath, svg: str) -> None:
    save_as(path, {".svg": lambda: svg, ".png": lambda: _png(svg)})


def _png(svg: str) -> bytes:
    try:
        render = needs("resvg_py", "png").svg_to_bytes
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"{error} Or save the picture as .svg, which needs nothing.") from None
    blank, lettered = render(_SAMPLE.format("")), _SAMPLE.format('<text y="9">8</text>')
    font = next((font for font in _FONTS if render(lettered, sans_serif_family=font) != blank), None)
    if font is None:
        raise ValueError(f"A PNG needs one of the fonts {', '.join(_FONTS)}. Install one, or save the picture as .svg.")
    size = ElementTree.fromstring(svg).attrib
    zoom = min(_ZOOM, _MAX_PIXELS / max(float(size["width"]), float(size["height"]), 1))
    return bytes(render(svg, zoom=zoom, sans_serif_family=font, font_family=font))
