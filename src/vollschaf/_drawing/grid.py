"""A hex grid whose cells show their coordinates and a label, laid out so that the two never overlap."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Any

from vollschaf import hexes
from vollschaf._base.checks import as_whole, excerpt, one_of, whole_number
from vollschaf._drawing import geometry
from vollschaf._drawing.artwork import ART
from vollschaf._drawing.position_scene import field_scene
from vollschaf._drawing.scene import Data, Scene, paint, text
from vollschaf._records import Game
from vollschaf._rules import Position
from vollschaf._rules.validation import valid_cell
from vollschaf.hexes import Hex

AXIS_COLOURS = ("#0b6b3a", "#1558c0", "#a1259b")
POINTY_SYSTEMS = ("odd-r", "even-r", "doubled-width")
FLAT_SYSTEMS = ("odd-q", "even-q", "doubled-height")
SYSTEMS = ("axial", "cube", *POINTY_SYSTEMS, *FLAT_SYSTEMS, "none")
ORIENTATIONS = ("pointy", "flat")
MAX_RADIUS = 57
MAX_CELLS = 10_000

_QUIET_INK = "#55594e"  # Coordinates stand back from labels.
_CUBE_PLACES = ((0, -21), (-19, 12), (19, 12))
# The widths of characters in the widest of the usual bold fonts, as shares of the font's size.
_WIDTHS = dict.fromkeys(",.:;' iljI", 0.38) | dict.fromkeys("-()ftr", 0.48) | dict.fromkeys("+−=<>", 0.84)
_WIDTHS |= dict.fromkeys("0123456789abcdeghknopqsuvxyz", 0.7)


@dataclass(frozen=True)
class Grid:
    """The cells, what stands on them, and the coordinate system in which they are numbered."""

    cells: frozenset[Hex]
    position: Position | None = None
    walls: frozenset[Hex] = frozenset()
    system: str = "axial"
    flat: bool = False
    small_numbers: bool = False  # Leaves the middle of every cell free.

    @property
    def orientation(self) -> str:
        return ORIENTATIONS[self.flat]

    @property
    def field(self) -> frozenset[Hex]:
        return self.cells - self.walls

    @property
    def free(self) -> frozenset[Hex]:
        return self.field.difference(self.position.stacks if self.position else ())

    def with_cells(self, subject: Any) -> "Grid":
        """`subject` is a radius, any cells, a position or a game."""
        if isinstance(subject, Game):
            subject = subject.position
        if isinstance(subject, Position):
            return replace(self, cells=subject.cells, position=subject)
        if as_whole(subject) is not None:
            subject = hexes.within((0, 0), whole_number("The radius", subject, most=MAX_RADIUS))
        elif hasattr(subject, "keys"):  # Iterating over a pandas Series gives its values.
            subject = subject.keys()
        if isinstance(subject, str) or not isinstance(subject, Iterable):
            raise TypeError(f"A grid is made from a radius, some cells or a position, not {excerpt(subject)}.")
        cells = frozenset(map(valid_cell, islice(subject, 10 * MAX_CELLS)))
        if len(cells) > MAX_CELLS:
            raise ValueError(f"A grid can have at most {MAX_CELLS:,} cells.")
        return replace(self, cells=cells, position=None)

    def with_system(self, system: str | bool) -> "Grid":
        """Each offset and doubled system belongs to one orientation, so choosing it also sets that."""
        name = ("axial" if system else "none") if isinstance(system, bool) else one_of("system", system, SYSTEMS)
        return replace(self, system=name, flat=name in FLAT_SYSTEMS or (self.flat and name not in POINTY_SYSTEMS))

    def with_orientation(self, orientation: str) -> "Grid":
        """An offset or doubled system is replaced by its twin for that orientation."""
        flat = one_of("orientation", orientation, ORIENTATIONS) == "flat"
        twins = zip(POINTY_SYSTEMS, FLAT_SYSTEMS, strict=True)
        return replace(self, system=next((pair[flat] for pair in twins if self.system in pair), self.system), flat=flat)

    def laid_out(self, system: str | bool, orientation: str | None) -> "Grid":
        """Sets both, and refuses a pair that doesn't go together."""
        grid = self.with_system(system)
        turned = grid if orientation is None else grid.with_orientation(orientation)
        if turned.system != grid.system:
            raise ValueError(f"{system!r} is not for {orientation} hexagons. Its twin for those is {turned.system!r}.")
        return turned

    def name(self, cell: Hex) -> str:
        return f"({', '.join(map(str, numbers(cell, self.system)))})"

    def scene(self) -> "GridScene":
        return _empty_scene(self).copy()


@dataclass
class GridScene(Scene):
    system: str = "none"

    def label(self, cell: Hex, label: str, *, size: float = 28, colour: str = ART["ink"]) -> None:
        """Replaces any label that the cell has. The coordinates shrink to make room; beside sheep they give way."""
        data = self.cells.get(cell)
        if data is None:
            return super().label(cell, label, size=size, colour=colour)
        coordinates: list[Data] = []
        if "stack" in data:
            down, size, room = 32, 18, 50
        elif self.system == "none":
            down, size, room = 0, 34, 76
        else:
            down, size, room, coordinates = -12, size, 68, [small_coordinates(cell, self.system, self.flat)]
        written = fitted_text(label, data["x"], data["y"] + down, size, room, paint(colour))
        data["texts"], data["label"] = [*coordinates, written], label
        return None


def conversion(system: str) -> tuple[str, list[str]] | None:
    """How the names of the `to_` and `from_` functions for `system` end, and the layout that they take."""
    if system in ("axial", "none"):
        return None
    if system == "cube":
        return "cube", []
    return ("doubled", [system.removeprefix("doubled-")]) if system.startswith("doubled") else ("offset", [system])


def numbers(cell: Hex, system: str) -> tuple[int, ...]:
    kind, layout = conversion(system) or ("", [])
    return tuple(getattr(hexes, f"to_{kind}")(cell, *layout) if kind else cell)


def fitted_text(
    words: str, x: float, y: float, size: float, room: float, fill: str = ART["ink"], least: float = 9
) -> Data:
    """A text of at most `size` that is at most `room` wide. It is cut short to keep the size `least`."""
    while len(words) > 2 and _width(words) * least > room:
        words = words[:-2] + "…"
    return text(words, x, y, min(size, room / max(_width(words), 0.1)), fill=fill)


@lru_cache(maxsize=4096)
def small_coordinates(cell: Hex, system: str, flat: bool, down: float = 17) -> Data:
    """The coordinates on one line, `down` from the middle. The further out they are, the less room they have."""
    x, y = geometry.centre(cell, flat)
    size, room = 18 if abs(down) < 25 else 16, 98 - 1.7 * abs(down)
    return fitted_text(",".join(map(str, numbers(cell, system))), x, y + down, size, room, _QUIET_INK, least=0)


def _width(words: str) -> float:
    return sum(_WIDTHS.get(character, 1.0) for character in words)


def _large_coordinates(cell: Hex, system: str, flat: bool, size: float) -> list[Data]:
    (x, y), shown = geometry.centre(cell, flat), numbers(cell, system)
    if system != "cube":
        return [fitted_text(",".join(map(str, shown)), x, y, size, 78, _QUIET_INK)]
    places = zip(shown, AXIS_COLOURS, _CUBE_PLACES, strict=True)
    return [fitted_text(str(n), x + right, y + down, min(size, 27.5), 34, fill) for n, fill, (right, down) in places]


@lru_cache(maxsize=16)
def _empty_scene(grid: Grid) -> GridScene:
    scene = GridScene(grid.flat, system=grid.system)
    if grid.position:
        meadow = field_scene(grid.cells, grid.position.stacks, flat=grid.flat)
        scene = replace(scene, cells=meadow.cells, ground=meadow.ground, under=meadow.under, in_view=meadow.in_view)
    else:
        scene.add_cells(sorted(grid.cells, key=lambda cell: (cell.r, cell.q)))
    scene.add_cells(grid.walls, "wall")
    size = min(max(23, scene.view_box()[3] / 24), 34)  # At least 20 px on a projector, up to a radius of 4.
    for cell, data in scene.cells.items() if grid.system != "none" else ():
        if grid.system != "axial":  # A screen reader hears the cell's id, which is axial, and then this.
            data["note"] = grid.name(cell)
        if "stack" in data:
            data["texts"] = [small_coordinates(cell, grid.system, grid.flat, 31)]
        elif grid.small_numbers:
            data["texts"] = [small_coordinates(cell, grid.system, grid.flat, 22)]
        else:
            data["texts"] = _large_coordinates(cell, grid.system, grid.flat, size)
    return scene
