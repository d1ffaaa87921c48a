"""Numbers by cell, drawn as colours with a legend."""

from collections.abc import Iterable, Mapping
from functools import cache
from math import isfinite

from vollschaf._grid.scene import Scene, hexagons
from vollschaf.hexes import Hex
from vollschaf.hexes._hex import cell_text

# Points on the viridis scale, whose lightness rises evenly; and blue to red, which colour-blind readers tell apart.
_SEQUENTIAL = ("#440154", "#472d7b", "#3b528b", "#2c728e", "#21918c", "#28ae80", "#5ec962", "#addc30", "#fde725")
_DIVERGING = ("#1d4f9c", "#6fa8d6", "#dcdcdc", "#ee9160", "#a8182b")
_TOP_LEVEL = 64


def scale_ends(numbers: Iterable[float], *, diverging: bool) -> tuple[float, float]:
    """From the least number to the greatest; if `diverging`, evenly around 0. Infinite ones get an end's colour."""
    low, high = extremes(numbers) or (0, 0)
    return (-max(-low, high), max(-low, high)) if diverging else (low, high)


def draw_heat_map(scene: Scene, values: Mapping[Hex, float], ends: tuple[float, float], *, diverging: bool) -> None:
    low, high = ends
    levels: dict[int, list[Hex]] = {}
    for cell, value in values.items():
        levels.setdefault(_level(value, low, high), []).append(cell)
    for level, cells in sorted(levels.items()):
        scene.under.append(hexagons(cells, scene.flat, 48.5, **_look(level, diverging)))
    scene.in_view.update(values)
    scene.values = {cell_text(cell): number_text(value, 6) for cell, value in values.items()}
    strips = range(0, _TOP_LEVEL + 1, 2) if high > low else [_TOP_LEVEL // 2]
    ticks = [low, low / 2 + high / 2, high] if high > low else [low]
    digits = next((n for n in range(3, 9) if len({number_text(tick, n) for tick in ticks}) == len(ticks)), 9)
    scene.scale = {
        "strips": [_look(level, diverging) for level in strips],
        "ticks": [number_text(tick, digits) for tick in ticks],
    }


def _look(level: int, diverging: bool) -> dict[str, str]:
    look = {"fill": _colours(diverging)[level]}
    if diverging and level < _TOP_LEVEL / 2:
        look["class"] = "vs-below"
    return look


def extremes(numbers: Iterable[float]) -> list[float]:
    """The least and the greatest of the finite numbers, if there are any."""
    finite = [*filter(isfinite, numbers)]
    return [min(finite), max(finite)] if finite else []


def number_text(number: float, digits: int) -> str:
    """Writes whole numbers below a million in full, and others with that many significant digits."""
    in_full = 1 <= abs(number) < 10**6 and (number == int(number) or abs(number) >= 10**digits)
    return f"{number:.0f}" if in_full else f"{number + 0:.{digits}g}"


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
