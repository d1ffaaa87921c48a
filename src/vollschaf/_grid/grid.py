"""A hex grid whose cells show their coordinates and a label, laid out so that the two never overlap."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Any, Protocol, TypeAlias

from vollschaf import hexes
from vollschaf._base.checks import as_whole, excerpt, one_of, whole_number
from vollschaf._grid import geometry
from vollschaf._grid.marks import valid_cell
from vollschaf._grid.scene import ART, Data, Scene, paint, text, text_width
from vollschaf._grid.systems import AXIS_COLOURS, FLAT_SYSTEMS, ORIENTATIONS, POINTY_SYSTEMS, numbers, valid_system
from vollschaf.hexes import Hex

MAX_RADIUS = 57
MAX_CELLS = 10_000

_QUIET_INK = "#55594e"  # Coordinates stand back from labels.
_CUBE_PLACES = ((0, -21), (-19, 12), (19, 12))


class Pasture(Protocol):
    """Anything that is drawn as a meadow with stacks on it, such as a position."""

    def _repr_stacks_(self) -> tuple[Iterable[Hex], Mapping[Hex, tuple[int, int]]]:
        """Its cells, and each stack's seat and height by cell."""


CellsLike: TypeAlias = int | Iterable[hexes.Cell] | Pasture


class CellSet(frozenset[Hex]):
    """A grid's cells. Those of a meadow also know the `stacks` that stand on them."""

    stacks: tuple[tuple[Hex, tuple[int, int]], ...] | None = None

    def __repr__(self) -> str:
        return repr(frozenset(self))


def read_cells(subject: Any) -> CellSet:
    """`subject` is a radius, any cells, or a pasture."""
    if isinstance(subject, CellSet):
        return subject
    if hasattr(subject, "_repr_stacks_"):
        cells, stacks = subject._repr_stacks_()
        meadow = CellSet(cells)
        meadow.stacks = tuple(stacks.items())
        return meadow
    if as_whole(subject) is not None:
        subject = hexes.within((0, 0), whole_number("The radius", subject, most=MAX_RADIUS))
    elif hasattr(subject, "keys"):  # Iterating over a pandas Series gives its values.
        subject = subject.keys()
    if isinstance(subject, str) or not isinstance(subject, Iterable):
        raise TypeError(f"A grid is made from a radius, some cells or a position, not {excerpt(subject)}.")
    checked = CellSet(map(valid_cell, islice(subject, 10 * MAX_CELLS)))
    if len(checked) > MAX_CELLS:
        raise ValueError(f"A grid can have at most {MAX_CELLS:,} cells.")
    return checked


@dataclass(frozen=True)
class Grid:
    """The cells, what stands on them, and the coordinate system in which they are numbered."""

    cells: frozenset[Hex] = frozenset()
    stacks: tuple[tuple[Hex, tuple[int, int]], ...] | None = None  # A grid that can have stacks is a meadow.
    system: str = "axial"
    flat: bool = False

    @property
    def orientation(self) -> str:
        return ORIENTATIONS[self.flat]

    def with_cells(self, subject: CellsLike) -> "Grid":
        cells = read_cells(subject)
        return replace(self, cells=cells, stacks=cells.stacks)

    def with_system(self, system: str | bool) -> "Grid":
        """Each offset and doubled system belongs to one orientation, so choosing it also sets that."""
        name = valid_system(system)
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
        return _empty_scene(self).copy(deep=False)


@dataclass
class GridScene(Scene):
    def fill_opacity(self) -> float:
        return 0.7 if self.ground or self.values else 1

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
        self.change_cell(cell, texts=[*coordinates, written], label=label)
        return None


def fitted_text(
    words: str, x: float, y: float, size: float, room: float, fill: str = ART["ink"], least: float = 9
) -> Data:
    """A text of at most `size` that is at most `room` wide. It is cut short to keep the size `least`."""
    while len(words) > 2 and text_width(words) * least > room:
        words = words[:-2] + "…"
    return text(words, x, y, min(size, room / max(text_width(words), 0.1)), fill=fill)


@lru_cache(maxsize=4096)
def small_coordinates(cell: Hex, system: str, flat: bool, down: float = 17) -> Data:
    """The coordinates on one line, `down` from the middle. The further out they are, the less room they have."""
    x, y = geometry.centre(cell, flat)
    size, room = 18 if abs(down) < 25 else 16, 98 - 1.7 * abs(down)
    return fitted_text(",".join(map(str, numbers(cell, system))), x, y + down, size, room, _QUIET_INK, least=0)


def _large_coordinates(cell: Hex, system: str, flat: bool, size: float) -> list[Data]:
    (x, y), shown = geometry.centre(cell, flat), numbers(cell, system)
    if system != "cube":
        return [fitted_text(",".join(map(str, shown)), x, y, size, 78, _QUIET_INK)]
    places = zip(shown, AXIS_COLOURS, _CUBE_PLACES, strict=True)
    return [fitted_text(str(n), x + right, y + down, min(size, 27.5), 34, fill) for n, fill, (right, down) in places]


@lru_cache(maxsize=16)
def _empty_scene(grid: Grid) -> GridScene:
    scene = GridScene(grid.flat, system=grid.system)
    if grid.stacks is None:
        scene.add_cells(grid.cells)
    else:
        scene.add_meadow(grid.cells)
    for cell, stack in grid.stacks or ():
        scene.change_cell(cell, stack=list(stack))
    size = min(max(23, scene.view_box()[3] / 24), 34)  # At least 20 px on a projector, up to a radius of 4.
    for cell, data in scene.cells.items() if grid.system != "none" else ():
        if grid.system != "axial":  # A screen reader hears the cell's id, which is axial, and then this.
            data["note"] = grid.name(cell)
        if "stack" in data:
            data["texts"] = [small_coordinates(cell, grid.system, grid.flat, 31)]
        else:
            data["texts"] = _large_coordinates(cell, grid.system, grid.flat, size)
    return scene
