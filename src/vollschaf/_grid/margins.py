"""Lays out a picture's caption above the cells, and its legend below them. In a page, CSS does that."""

from textwrap import wrap

from vollschaf._base.text import in_language
from vollschaf._grid.geometry import bounds
from vollschaf._grid.scene import ART, Data, path, text, text_width

_USUAL_SIZE = 620  # In a larger view, the margins grow so that they keep their size on the screen.
_LEAST_WIDTH = 420
_SCALE_WIDTH = 300
_FONT = 21
_SIGN = 30
_ROW = 38


def on_paper(scene: Data, caption: str = "", language: str = "en") -> Data:
    """The scene with its caption and its legend as shapes, in a view that takes them in."""
    left, top, width, height = scene["view"]
    scene = scene | {"over": [_translated(shape, language) for shape in scene["over"]]}
    if not (caption or scene["scale"] or scene["legend"]):
        return scene
    sheet = _Margins(scene, max(1, width / _USUAL_SIZE, height / _USUAL_SIZE))
    if caption:
        sheet.add_caption(caption)
    if scene["scale"]:
        sheet.add_scale(scene["scale"])
    sheet.add_legend([(in_language(entry["name"], language), entry["signs"]) for entry in scene["legend"]])
    corners = [(sheet.middle - sheet.width / 2, sheet.top), (sheet.middle + sheet.width / 2, sheet.bottom)]
    view = bounds([(left, top), (left + width, top + height), *corners], margin=0)
    return scene | {"view": view, "under": sheet.under, "over": sheet.over, "scale": None, "legend": []}


class _Margins:
    def __init__(self, scene: Data, zoom: float) -> None:
        left, self.top, width, height = scene["view"]
        self.zoom = zoom
        self.middle = left + width / 2
        self.bottom = self.top + height
        self.width = max(width, _LEAST_WIDTH * zoom)
        self.under: list[Data] = scene["under"].copy()
        self.over: list[Data] = scene["over"].copy()

    def add_caption(self, caption: str) -> None:
        size = 26 * self.zoom
        letters = max(10, int(len(caption) * self.width / (size * text_width(caption))))
        for line in reversed([line for part in caption.split("\n") for line in wrap(part, letters)]):
            self.top -= 1.3 * size
            self.over.append(text(line, self.middle, self.top + 0.75 * size, min(size, self.width / text_width(line))))

    def add_scale(self, scale: Data) -> None:
        zoom, strips, ticks = self.zoom, scale["strips"], scale["ticks"]
        width = _SCALE_WIDTH * zoom
        left = self.middle - width / 2
        for number, look in enumerate(strips):
            # Each strip reaches to the right end and is covered by the next, so that no seams show.
            start = left + width * number / len(strips)
            self.under.append(
                path(f"M{start:.1f} {self.bottom:.1f}H{left + width:.1f}v{16 * zoom:.1f}H{start:.1f}z", **look)
            )
        for share, tick in zip((0, 0.5, 1) if len(ticks) > 1 else (0.5,), ticks, strict=True):
            self.over.append(text(tick, left + share * width, self.bottom + 34 * zoom, _FONT * zoom))
        self.bottom += 54 * zoom

    def add_legend(self, entries: list[tuple[str, list[Data]]]) -> None:
        rows: list[list[tuple[str, list[Data]]]] = []
        for entry in entries:
            if not rows or sum(self._width_of(name) for name, _ in [*rows[-1], entry]) > self.width:
                rows.append([])
            rows[-1].append(entry)
        for row in rows:
            width = sum(self._width_of(name) for name, _ in row)
            self.width = max(self.width, width)
            left = self.middle - width / 2
            for name, signs in row:
                self._add_entry(name, signs, left)
                left += self._width_of(name)
            self.bottom += _ROW * self.zoom

    def _add_entry(self, name: str, signs: list[Data], left: float) -> None:
        zoom = self.zoom
        x, y = left + (10 + _SIGN / 2) * zoom, self.bottom + _ROW / 2 * zoom
        place = f"translate({x:.1f} {y:.1f}) scale({zoom * _SIGN / 100:.3f})"
        self.under += [sign | {"transform": f"{place} {sign.get('transform', '')}".strip()} for sign in signs]
        words = text(name, x + (_SIGN / 2 + 6) * zoom, y, _FONT * zoom, fill=ART["ink"])
        self.over.append(words | {"text-anchor": "start", "font-weight": 400})

    def _width_of(self, name: str) -> float:
        return (_SIGN + 26 + 0.85 * _FONT * text_width(name)) * self.zoom


def _translated(shape: Data, language: str) -> Data:
    return shape | {"text": in_language(shape["text"], language)} if "text" in shape else shape
