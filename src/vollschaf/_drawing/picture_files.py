"""A picture as an SVG or PNG file."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from xml.etree import ElementTree

from vollschaf._base.extras import needs
from vollschaf._base.files import FilePath, save_as

_NO_PICTURE_FORMAT = (".txt", ".xml", ".bak", ".tmp", ".htm")
_ZOOM = 3  # Sharp on a slide.
_MAX_PIXELS = 6000
# The renderer leaves out text for which it finds no font, and knows no system's default.
_FONTS = ("Arial", "DejaVu Sans", "Liberation Sans", "Noto Sans", "FreeSans", "Cantarell", "Roboto")
_SAMPLE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" font-family="sans-serif">{}</svg>'


def save_picture(path: FilePath, svg: str) -> None:
    save_in_format(path, {".svg": lambda: svg, ".png": lambda: png_of(svg)})


def save_in_format(path: FilePath, formats: Mapping[str, Callable[[], str | bytes]]) -> None:
    """Picture formats are too many to list, so this refuses every suffix that could name one that we can't write."""
    suffix = Path(path).suffix.lower()
    if re.fullmatch(r"\.\d?[a-z]{2,}\d?|\.jp2", suffix) and suffix not in (*formats, *_NO_PICTURE_FORMAT):
        raise ValueError(f"This can't be saved as {suffix}. End the file's name with {' or '.join(formats)}.")
    save_as(path, formats)


def png_of(svg: str, *, zoom: float = _ZOOM, background: str | None = None) -> bytes:
    try:
        render = needs("resvg_py", "png").svg_to_bytes
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"{error} Or save the picture as .svg, which needs nothing.") from None
    blank, lettered = render(_SAMPLE.format("")), _SAMPLE.format('<text y="9">8</text>')
    # The renderer falls back on its serif font, which would make a missing font look as if it were there.
    font = next((font for font in _FONTS if render(lettered, sans_serif_family=font, serif_family=font) != blank), None)
    if font is None:
        raise ValueError(f"A PNG needs one of the fonts {', '.join(_FONTS)}. Install one, or save the picture as .svg.")
    size = ElementTree.fromstring(svg).attrib
    zoom = min(zoom, _MAX_PIXELS / max(float(size["width"]), float(size["height"]), 1))
    return bytes(
        render(svg, zoom=zoom, background=background, sans_serif_family=font, serif_family=font, font_family=font)
    )
