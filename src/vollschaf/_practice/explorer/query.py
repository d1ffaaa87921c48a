"""What the user has chosen in the explorer, and the Python that stands for those choices."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

from vollschaf import hexes
from vollschaf._grid import geometry
from vollschaf._grid.grid import Grid
from vollschaf._grid.systems import conversion
from vollschaf._rules import Position
from vollschaf.hexes import Hex
from vollschaf.hexes._hex import as_side
from vollschaf.hexes._searches import Terrain

COSTS = {"forest": 3, "water": 8}
Side: TypeAlias = tuple[Hex, Hex]


@dataclass(frozen=True)
class Land:
    """The grid, and all that has been painted on it."""

    grid: Grid
    position: Position | None = None
    walls: frozenset[Hex] = frozenset()
    forest: frozenset[Hex] = frozenset()
    water: frozenset[Hex] = frozenset()
    fences: frozenset[Side] = frozenset()

    @cached_property
    def field(self) -> frozenset[Hex]:
        return self.grid.cells - self.walls

    @cached_property
    def free(self) -> frozenset[Hex]:
        return self.field.difference(self.position.stacks if self.position else ())

    @cached_property
    def costs(self) -> dict[Hex, int]:
        dear = {cell: cost for kind, cost in COSTS.items() for cell in getattr(self, kind) & self.free}
        return dict.fromkeys(self.free, 1) | dear

    @cached_property
    def terrain(self) -> Terrain:
        return Terrain(self.costs, self.fences)

    @cached_property
    def radius(self) -> int:
        return max(hexes.distance((0, 0), cell) for cell in self.grid.cells)

    def painted(self, kind: str, cells: frozenset[Hex]) -> "Land":
        """`cells` become all the walls, the forest or the water, and stop being anything else."""
        kinds = {name: cells if name == kind else getattr(self, name) - cells for name in ("walls", *COSTS)}
        return replace(self, **kinds)  # type: ignore[arg-type]

    def as_position(self) -> Position:
        """The walls are holes in it."""
        position = self.position
        if position is None:
            return Position.from_stacks(self.field, {})
        if not self.walls:
            return position
        seat = position.to_move or 0
        return Position.from_stacks(
            self.field, position.stacks, players=position.players, to_move=seat, rules=position.rules
        )

    def cells_code(self, cells: frozenset[Hex]) -> str:
        """Python for the set `cells`."""
        if len(self.grid.cells) != 3 * self.radius * (self.radius + 1) + 1:
            return _set_code(cells)
        whole, missing = f"set(hexes.within((0, 0), {self.radius}))", self.grid.cells - cells
        return f"{whole} - {_set_code(missing)}" if missing else whole

    def costs_code(self) -> list[str]:
        dear = {cost: getattr(self, kind) & self.free for kind, cost in COSTS.items()}
        lines = [f"costs |= dict.fromkeys({_set_code(cells)}, {cost})" for cost, cells in dear.items() if cells]
        return [f"costs = dict.fromkeys({self.cells_code(self.free)}, 1)", *lines]


@dataclass(frozen=True)
class Query:
    """A tool takes its arguments from the attributes of this."""

    land: Land
    cell: Hex
    start: Hex
    radius: int = 2
    limit: int = 3
    turns: int = 1
    axis: str = "q"
    x: int = 60
    y: int = -30

    @property
    def grid(self) -> Grid:
        return self.land.grid

    @property
    def cells(self) -> frozenset[Hex]:
        return self.land.free

    @property
    def costs(self) -> dict[Hex, int]:
        return self.land.costs

    @property
    def fences(self) -> frozenset[Side]:
        return self.land.fences

    @property
    def field(self) -> frozenset[Hex]:
        return self.land.field

    @property
    def point(self) -> tuple[int, int]:
        return self.x, self.y

    @property
    def size(self) -> int:
        return geometry.RADIUS

    @property
    def orientation(self) -> str:
        return self.grid.orientation


def sides_on_the_left(stroke: Sequence[Hex]) -> frozenset[Side]:
    """The unbroken fence that has the cells of a stroke on its right. A step that jumps is left out."""
    steps = [(cell, to) for cell, to in pairwise(stroke) if hexes.distance(cell, to) == 1]
    sides = set()
    for cell, to in steps:
        left = cell + hexes.rotate(to - cell)
        sides |= {as_side((cell, left)), as_side((to, left))}
    for (before, cell), (same, after) in pairwise(steps):
        beside = hexes.rotate(after, centre=cell)
        while cell == same and before not in (beside, after):  # Round the outside of a bend.
            sides.add(as_side((cell, beside)))
            beside = hexes.rotate(beside, centre=cell)
    return frozenset(sides.difference(map(as_side, steps)))


def cell_code(grid: Grid, cell: Hex) -> str:
    """Python for `cell`, in the numbers that the picture shows."""
    kind, layout = conversion(grid.system) or ("", [])
    return f"hexes.from_{kind}({', '.join([grid.name(cell), *map(repr, layout)])})" if kind else grid.name(cell)


def _set_code(cells: frozenset[Hex]) -> str:
    return f"{{{', '.join(str(tuple(cell)) for cell in sorted(cells))}}}" if cells else "set()"
