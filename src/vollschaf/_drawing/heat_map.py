"""Numbers by cell, drawn as colours with a legend."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from math import isfinite, isnan
from typing import Any

from vollschaf._base.checks import excerpt, real_number
from vollschaf._drawing.scene import Scene, as_numbers, hexagons, path, text
from vollschaf._records.marks import ByCell, by_cell
from vollschaf._rules.moves import cell_text
from vollschaf.hexes import Hex

# Points on the viridis scale, whose lightness rises evenly; and blue to red, which colour-blind readers tell apart.
_SEQUENTIAL = ("#440154", "#472d7b", "#3b528b", "#2c728e", "#21918c", "#28ae80", "#5ec962", "#addc30", "#fde725")
_DIVERGING = ("#1d4f9c", "#6fa8d6", "#dcdcdc", "#ee9160", "#a8182b")
_TOP_LEVEL = 64
_LEGEND_WIDTH = 300


@dataclass(frozen=True)
class HeatMap:
    """Without `limits`, the scale reaches from the least value to the greatest; if `diverging`, evenly around 0."""

    values: dict[Hex, float] = field(default_factory=dict)
    diverging: bool = False
    limits: tuple[float, float] | None = None

    def with_values(self, values: ByCell | None) -> "HeatMap":
        """Cells whose value is missing (None, NaN or pandas' NA) are left out."""
        numbers = {} if values is None else by_cell("Values", values)
        checked = ((cell, _number(cell, value)) for cell, value in numbers.items())
        return replace(self, values={cell: number for cell, number in checked if number is not None})

    def with_limits(self, limits: Any) -> "HeatMap":
        if limits is None:
            return replace(self, limits=None)
        if not isinstance(limits, tuple | list) or len(limits) != 2:
            raise TypeError(f"value_range is two numbers, such as (0, 10), or None; not {excerpt(limits)}.")
        low = real_number("The start of value_range", limits[0])
        return replace(self, limits=(low, real_number("The end of value_range", limits[1], above=low)))

    def ends_for(self, numbers: Iterable[float]) -> tuple[float, float]:
        """The two ends of the scale on which `numbers` are shown. Infinite ones get the colour of an end."""
        low, high = extremes(numbers) or (0, 0)
        return self.limits or ((-max(-low, high), max(-low, high)) if self.diverging else (low, high))

    def draw(self, scene: Scene, *, ends: tuple[float, float] | None = None) -> None:
        """Call this when the scene has all of its cells, because the legend goes below them."""
        if not self.values and not ends:
            return
        low, high = ends or self.ends_for(self.values.values())
        levels: dict[int, list[Hex]] = {}
        for cell, value in self.values.items():
            levels.setdefault(_level(value, low, high), []).append(cell)
        for level, cells in sorted(levels.items()):
            scene.under.append(hexagons(cells, scene.flat, 48.5, **self._look(level)))
        scene.in_view.update(self.values)
        scene.values = {cell_text(cell): number_text(value, 6) for cell, value in self.values.items()}
        self._draw_legend(scene, low, high)

    def _look(self, level: int) -> dict[str, Any]:
        is_below = self.diverging and level < _TOP_LEVEL / 2
        return {"fill": _colours(self.diverging)[level]} | ({"class": "vs-below"} if is_below else {})

    def _draw_legend(self, scene: Scene, low: float, high: float) -> None:
        view_left, view_top, view_width, view_height = scene.view_box()
        zoom = max(1, view_width / 620, view_height / 620)  # It keeps its size on the screen.
        width, middle, top = _LEGEND_WIDTH * zoom, view_left + view_width / 2, view_top + view_height
        left = middle - width / 2
        for level in range(0, _TOP_LEVEL + 1, 2) if high > low else [_TOP_LEVEL // 2]:
            # Each strip reaches to the right end and is covered by the next, so that no seams show.
            start = left + width * level / (_TOP_LEVEL + 2) * (high > low)
            strip = f"M{start:.1f} {top:.1f}H{left + width:.1f}v{16 * zoom:.1f}H{start:.1f}z"
            scene.under.append(path(strip, **self._look(level)))
        ticks = {0: low, 0.5: low / 2 + high / 2, 1: high} if high > low else {0.5: low}
        digits = next((n for n in range(3, 9) if len({number_text(v, n) for v in ticks.values()}) == len(ticks)), 9)
        scene.over += as_numbers(
            text(number_text(value, digits), left + share * width, top + 34 * zoom, 21 * zoom)
            for share, value in ticks.items()
        )
        scene.legend_corners = [(left - 62 * zoom, top), (left + width + 62 * zoom, top + 54 * zoom)]


def extremes(numbers: Iterable[float]) -> list[float]:
    """The least and the greatest of the finite numbers, if there are any."""
    finite = [*filter(isfinite, numbers)]
    return [min(finite), max(finite)] if finite else []


def number_text(number: float, digits: int) -> str:
    """Writes whole numbers below a million in full, and others with that many significant digits."""
    in_full = 1 <= abs(number) < 10**6 and (number == int(number) or abs(number) >= 10**digits)
    return f"{number:.0f}" if in_full else f"{number + 0:.{digits}g}"


def _number(cell: Hex, value: Any) -> float | None:
    if value is None or type(value).__name__ == "NAType":
        return None
    try:
        if isinstance(value, str | bytes):
            raise TypeError
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        raise TypeError(f"Values are numbers, but {tuple(cell)} has {excerpt(value)}. Use labels for text.") from None
    return None if isnan(number) else value if type(value) is int else number


def _level(value: float, low: float, high: float) -> int:
    if low == high == value:
        return _TOP_LEVEL // 2
    if not low < value < high:
        return _TOP_LEVEL * (value > low)
    return round(_TOP_LEVEL * ((value / 2 - low / 2) / (high / 2 - low / 2)))


@cache
def _colours(diverging: bool) -> list[str]:
    points = [bytes.fromhex(colour[1:]) for colour in (_DIVERGING if diverging else _SEQUENTIAL)]
    colours = []
    for level in range(_TOP_LEVEL + 1):
        place = level / _TOP_LEVEL * (len(points) - 1)
        index = min(int(place), len(points) - 2)
        mixed = (a + (b - a) * (place - index) for a, b in zip(points[index], points[index + 1], strict=True))
        colours.append("#" + bytes(map(round, mixed)).hex())
    return colours
