"""Still and moving pictures as files: SVG, PNG and GIF."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BytesIO
from xml.etree import ElementTree

from vollschaf._base.extras import needs
from vollschaf._base.files import FilePath, save_as
from vollschaf._grid.geometry import bounds
from vollschaf._grid.margins import on_paper
from vollschaf._grid.scene import Data
from vollschaf._grid.svg import paint_animation, paint_svg

_MOST_GIF_FRAMES = 1000  # Each is painted separately, and all are held in memory.
_ZOOM = 3  # Sharp on a slide.
_MAX_PIXELS = 6000
# The renderer leaves out text for which it finds no font, and knows no system's default.
_FONTS = ("Arial", "DejaVu Sans", "Liberation Sans", "Noto Sans", "FreeSans", "Cantarell", "Roboto")
_SAMPLE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" font-family="sans-serif">{}</svg>'


@dataclass(frozen=True)
class Picture:
    """Shows itself in a notebook. `svg` is its text."""

    svg: str

    def save(self, path: FilePath) -> None:
        """Writes an `.svg` file, or with the extra `vollschaf[png]` a `.png` of three times the size."""
        save_picture(path, self.svg)

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Picture: {len(self.svg)} characters of SVG>"


@dataclass(frozen=True)
class MovingPicture:
    """`frame(number)` gives a scene and its caption. No more than two of them are in memory at a time."""

    frame: Callable[[int], tuple[Data, str]]
    count: int
    seconds: float
    title: str
    language: str = "en"

    def svg(self) -> str:
        return paint_animation(self._scenes(), self.count, self.seconds, self.title)

    def gif(self) -> bytes:
        if self.count > _MOST_GIF_FRAMES:
            raise ValueError(f"A GIF can have {_MOST_GIF_FRAMES:,} frames, not {self.count:,}. Save as .html.")
        images, file = needs("PIL.Image", "png", package="pillow"), BytesIO()
        pictures = (png_of(paint_svg(scene, self.title), zoom=1.5, background="#fff") for scene in self._scenes())
        first, *rest = (images.open(BytesIO(png)).convert("RGB").quantize() for png in pictures)
        first.save(file, "GIF", save_all=True, append_images=rest, duration=max(20, 1000 * self.seconds), loop=0)
        return file.getvalue()

    def _scenes(self) -> Iterator[Data]:
        """The scenes in one common view."""
        boxes = {tuple(scene["view"]) for scene in self._on_paper()}
        view = bounds([point for x, y, across, down in boxes for point in ((x, y), (x + across, y + down))], margin=0)
        return (scene | {"view": view} for scene in self._on_paper())

    def _on_paper(self) -> Iterator[Data]:
        return (on_paper(*self.frame(number), self.language) for number in range(self.count))


def save_picture(path: FilePath, svg: str) -> None:
    save_as(path, {".svg": lambda: svg, ".png": lambda: png_of(svg)})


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
