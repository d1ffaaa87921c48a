"""The explorer's empty grid, with its pale coordinates, and the ways in which a figure writes on it."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache

from vollschaf._base.text import Words, _
from vollschaf._grid import geometry
from vollschaf._grid.grid import Grid, small_coordinates
from vollschaf._grid.marks import Marks
from vollschaf._grid.scene import Data, Scene, text, text_width
from vollschaf._grid.systems import AXIS_COLOURS, numbers
from vollschaf.hexes import Hex

ANSWER = "#ffe073"

_PALE_AXES = ("#6fa487", "#7f9fd2", "#c183bd")
_CUBE_PLACES = ((0, -20), (-19, 13), (19, 13))
_SIZE = 23  # On a projector of 1280 by 720, that is at least 16 px up to a radius of 4.
_LARGEST_WITH_NUMBERS = 830


@lru_cache(maxsize=16)
def blank(grid: Grid, walls: frozenset[Hex], *, numbered: bool) -> Scene:
    """Call `copy(deep=False)` on it before you draw."""
    scene = replace(grid, system="none").scene()
    scene.add_cells(walls, "wall")
    for cell, data in scene.cells.items() if grid.system != "none" else ():
        if grid.system != "axial":  # A screen reader hears the cell's id, which is axial, and then this.
            scene.add_note(cell, grid.name(cell))
        if numbered and not is_large(scene) and data["kind"] != "wall":
            scene.change_cell(cell, texts=_coordinates(scene, grid, cell, ()))
    return scene


def is_large(scene: Scene) -> bool:
    """Whether numbers that fit into a cell would be too small to read."""
    __, __, width, height = scene.view_box()
    return max(height, width / 1.25) > _LARGEST_WITH_NUMBERS


def stand_out(scene: Scene, grid: Grid, cells: Iterable[Hex], axes: Collection[int] = (0, 1, 2)) -> None:
    """Makes the cells' coordinates on these axes bold, if the grid shows coordinates."""
    for cell in cells:
        if "texts" in scene.cells.get(cell, ()) and "label" not in scene.cells[cell]:
            scene.change_cell(cell, texts=_coordinates(scene, grid, cell, axes))


def call_out(scene: Scene, grid: Grid, cell: Hex) -> None:
    """Makes one cell's coordinates stand out. Where the grid is too large for numbers, they stand above the cell."""
    if "texts" in scene.cells.get(cell, ()):
        stand_out(scene, grid, [cell])
    elif cell in scene.cells and grid.system != "none":
        (x, y), (left, top, width, height) = scene.centre(cell), scene.view_box()
        written, size = ",".join(map(str, numbers(cell, grid.system))), max(height, width / 1.25) / 30
        half = size * text_width(written) / 2
        above = y - 50 - size / 2 if y - 50 - size > top else y + 50 + size / 2
        scene.over.append(text(written, max(left + half, min(x, left + width - half)), above, size))


def hush(scene: Scene, cells: Iterable[Hex]) -> None:
    """Takes the coordinates off cells on which something else is drawn."""
    for cell in cells:
        if "texts" in scene.cells.get(cell, ()) and "label" not in scene.cells[cell]:
            scene.change_cell(cell, texts=[])


def mark(scene: Scene, cells: Iterable[Hex], note: Words = _("marked"), colour: str = ANSWER) -> None:
    """Leaves out cells beyond the grid, so that the picture keeps its size."""
    shown = [cell for cell in cells if cell in scene.cells]
    Marks(colours=dict.fromkeys(shown, colour)).draw(scene)
    for cell in shown:
        scene.add_note(cell, note)


def write(scene: Scene, cell: Hex, label: object) -> None:
    if cell in scene.cells:
        scene.label(cell, str(label))


def _coordinates(scene: Scene, grid: Grid, cell: Hex, bold: Collection[int]) -> list[Data]:
    if "stack" in scene.cells[cell]:
        return [small_coordinates(cell, grid.system, grid.flat, 31)]
    (x, y), shown = geometry.centre(cell, grid.flat), [str(number) for number in numbers(cell, grid.system)]
    size: float = _SIZE
    places: Iterable[tuple[float, float]] = _CUBE_PLACES
    if len(shown) == 2:
        shown[0] += ","
        first, second = map(text_width, shown)
        size = min(size, 80 / (first + second))
        places = [(-size * second / 2, 0), (size * first / 2, 0)]
    is_on_grass = scene.cells[cell]["kind"] == "meadow"
    return [
        text(
            number, x + right, y + down, size, fill=(AXIS_COLOURS if axis in bold or is_on_grass else _PALE_AXES)[axis]
        )
        | {"stroke-width": 0, "font-weight": 700 if axis in bold else 400}
        for axis, (number, (right, down)) in enumerate(zip(shown, places, strict=True))
    ]
