"""What the user has chosen in the explorer, and the Python that stands for those choices."""

from dataclasses import dataclass

from vollschaf import hexes
from vollschaf._drawing import geometry
from vollschaf._drawing.grid import Grid, conversion
from vollschaf._rules import Position
from vollschaf.hexes import Hex


@dataclass(frozen=True)
class Query:
    """A tool takes its arguments from the attributes of this."""

    grid: Grid
    cell: Hex
    start: Hex
    radius: int = 2
    turns: int = 1
    axis: str = "q"
    x: int = 60
    y: int = -30

    @property
    def cells(self) -> frozenset[Hex]:
        return self.grid.free

    @property
    def field(self) -> frozenset[Hex]:
        return self.grid.field

    @property
    def point(self) -> tuple[int, int]:
        return self.x, self.y

    @property
    def size(self) -> int:
        return geometry.RADIUS

    @property
    def orientation(self) -> str:
        return self.grid.orientation


def as_position(grid: Grid) -> Position:
    """The grid as a position, in which the walls are holes."""
    position = grid.position
    if position is None:
        return Position.from_stacks(grid.field, {})
    if not grid.walls:
        return position
    seat = position.to_move or 0
    return Position.from_stacks(
        grid.field, position.stacks, players=position.players, to_move=seat, rules=position.rules
    )


def cell_code(grid: Grid, cell: Hex) -> str:
    """Python for `cell`, in the numbers that the picture shows."""
    kind, layout = conversion(grid.system) or ("", [])
    return f"hexes.from_{kind}({', '.join([grid.name(cell), *map(repr, layout)])})" if kind else grid.name(cell)


def cells_code(grid: Grid, cells: frozenset[Hex]) -> str:
    """Python for the set `cells`."""
    radius = max(hexes.distance((0, 0), cell) for cell in grid.cells)
    if len(grid.cells) != 3 * radius * (radius + 1) + 1:
        return _set_code(cells)
    whole, missing = f"set(hexes.within((0, 0), {radius}))", grid.cells - cells
    return f"{whole} - {_set_code(missing)}" if missing else whole


def _set_code(cells: frozenset[Hex]) -> str:
    return f"{{{', '.join(str(tuple(cell)) for cell in sorted(cells))}}}" if cells else "set()"
