"""The hex-grid explorer as a widget."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from vollschaf._base.checks import excerpt, whole_number
from vollschaf._boards.traits import ModeTrait
from vollschaf._boards.widget import AnimatedBoard
from vollschaf._grid.grid import Grid
from vollschaf._practice.explorer.mode import Explorer
from vollschaf._practice.explorer.query import Land
from vollschaf._records import Game
from vollschaf._rules import Position
from vollschaf._rules.validation import valid_field
from vollschaf.hexes import Cell, Hex

MAX_RADIUS = 17


class HexExplorer(AnimatedBoard):
    """Made by `explore_hexes`. Each trait can be observed. Those that show a result, such as `code`, are read-only."""

    selected = ModeTrait[Hex | None](help="The cell that was last clicked.")
    tool = ModeTrait[str](
        help="The name of a function of `hexes`; or 'coordinates', 'array', 'compare', 'sight_lines' or 'show'."
    )
    coordinates = ModeTrait[Any](help="The system in which the cells are numbered.")
    orientation = ModeTrait[str](help="'pointy' or 'flat'.")
    start = ModeTrait[Hex](help="Where lines and paths begin; also the centre of turning and mirroring.")
    walls = ModeTrait[frozenset[Hex]](help="The cells that searches and sight can't cross.")
    forest = ModeTrait[frozenset[Hex]](help="The cells that cost 3 to step onto.")
    water = ModeTrait[frozenset[Hex]](help="The cells that cost 8 to step onto.")
    fences = ModeTrait[frozenset[tuple[Hex, Hex]]](help="The pairs of neighbours between which searches can't step.")
    show = ModeTrait[Callable[[Hex], object] | None](help="Your own function of the clicked cell.")
    code = ModeTrait[str](help="Python that works out what is drawn.")
    result = ModeTrait[Any](help="What the tool's function returns.")

    def _settle(self) -> None:
        cast(Explorer, self._viewer.mode).catch_up_frames()
        super()._settle()


def explore_hexes(
    subject: Position | Game | Iterable[Cell] | None = None,
    *,
    radius: int = 4,
    tool: str | None = None,
    coordinates: str = "axial",
    orientation: str | None = None,
    walls: Iterable[Cell] = (),
    forest: Iterable[Cell] = (),
    water: Iterable[Cell] = (),
    fences: Iterable[tuple[Cell, Cell]] = (),
    show: Callable[[Hex], object] | None = None,
    language: str | None = None,
    diagram: bool = False,
) -> HexExplorer:
    """A grid on which to try the functions of `hexes`: a position, any cells, or else a blank one of `radius`.

    `coordinates` is `"axial"`, `"cube"`, `"odd-r"`, `"even-r"`, `"odd-q"`, `"even-q"`, `"doubled-width"`,
    `"doubled-height"` or `"none"`. `show` is called with the clicked cell: cells that it returns are marked, a
    dictionary labels its cells, and any other value is written on the clicked one. A `diagram` is small and has no
    menus, to show one idea beside a text. `walls`, `forest`, `water` and `fences` are the terrain of the searches.
    """
    if isinstance(subject, Game):
        subject = subject.position
    grid = _grid_of(subject, radius).laid_out(coordinates, orientation)
    mode = Explorer(Land(grid, subject if isinstance(subject, Position) else None), diagram=bool(diagram))
    mode.set_forest(forest)
    mode.set_water(water)
    mode.set_fences(fences)
    mode.set_walls(walls)
    mode.set_show(show)
    if tool is not None:
        mode.set_tool(tool)
    mode.prepare()
    return HexExplorer(mode, language=language)


def _grid_of(subject: Position | Game | Iterable[Cell] | None, radius: int) -> Grid:
    radius = whole_number("The radius", radius, most=MAX_RADIUS)
    if not isinstance(subject, Position | Game | Iterable | None):
        raise TypeError(f"Explore a position or some cells, or give radius= or show=; not {excerpt(subject)}.")
    grid = Grid().with_cells(radius if subject is None else subject)
    valid_field(grid.cells)
    if not grid.cells:
        raise ValueError("There is nothing to explore: the field has no cells yet.")
    return grid
