"""The explorer's tools. Each makes one call of the library, and draws what that call returns."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import cycle
from typing import Any

from vollschaf import hexes
from vollschaf._base.text import Words, joined
from vollschaf._drawing import geometry
from vollschaf._drawing.scene import Scene, path
from vollschaf._modes.explorer import words
from vollschaf._modes.explorer.grid import SYSTEMS, Grid
from vollschaf._rules import SightLine
from vollschaf.hexes import Hex, SearchStep


@dataclass(frozen=True)
class Query:
    """What the user has chosen. `step` is None for the end of a search."""

    grid: Grid
    cell: Hex
    start: Hex
    radius: int = 2
    turns: int = 1
    axis: str = "q"
    x: int = 60
    y: int = -30
    step: int | None = None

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
        return "flat" if self.grid.flat else "pointy"


def abridged(result: object) -> str:
    written = repr(result)
    if isinstance(result, frozenset) and result:
        written = f"{{{', '.join(map(repr, sorted(result)))}}}"
    return written if len(written) <= 110 else f"{written[:110]}…"


@dataclass(frozen=True)
class Tool:
    """`arguments` and the values of `options` name attributes of a `Query`."""

    function: Callable[..., Any]
    arguments: tuple[str, ...]
    draw: Callable[[Scene, Query, Any], Words]
    options: dict[str, str] = field(default_factory=dict)
    stepwise: Callable[..., Iterable[SearchStep]] | None = None
    details: Callable[[Query, Any], Words] | None = None
    """More to say, apart from the result."""

    def uses(self, name: str) -> bool:
        return name in (*self.arguments, *self.options.values())

    @property
    def draws_lines(self) -> bool:
        return bool(self.stepwise) or self.draw in (
            _distance,
            _line,
            _rotation,
            _reflection,
            _to_pixel,
            _from_pixel,
            _sight,
        )

    def result(self, query: Query) -> Any:
        options = {keyword: getattr(query, name) for keyword, name in self.options.items()}
        return self.function(*self._values(query), **options)

    def steps(self, query: Query) -> list[SearchStep]:
        return _all_steps(self.stepwise, *self._values(query)) if self.stepwise else []

    def call(self, query: Query) -> str:
        def code(name: str) -> str:
            value = getattr(query, name)
            if isinstance(value, frozenset):
                return "cells"
            if isinstance(value, Hex):
                return str(tuple(value)) if self.function is hexes.to_cube else query.grid.cell_code(value)
            return repr(value)

        if self.uses("grid"):
            return f"position.sight_lines({code('cell')})"
        listed = [*map(code, self.arguments), *(f"{keyword}={code(name)}" for keyword, name in self.options.items())]
        return f"hexes.{self.function.__name__}({', '.join(listed)})"

    def preparation(self, query: Query) -> list[str]:
        """The lines that `call` needs before it, besides the import."""
        if self.uses("grid"):
            return [f"position = {query.grid.as_position()!r}"]
        sets = [value for value in self._values(query) if isinstance(value, frozenset)]
        return [f"cells = {query.grid.cells_code(cells)}" for cells in sets]

    def _values(self, query: Query) -> list[Any]:
        return [getattr(query, name) for name in self.arguments]


@lru_cache(maxsize=4)
def _all_steps(stepwise: Callable[..., Iterable[SearchStep]], *arguments: object) -> list[SearchStep]:
    return list(stepwise(*arguments))


def mark(scene: Scene, cells: Iterable[Hex], note: Words = words.MARKED, colour: str = "yellow") -> None:
    """Only cells of the grid, so that the picture keeps its size."""
    shown = {cell for cell in cells if cell in scene.cells}
    scene.tint(shown, colour, 0.6)
    scene.outline({cell for cell in shown if "stack" in scene.cells[cell]}, colour, width=8)
    for cell in shown:
        scene.add_note(cell, note)


def write(scene: Scene, cell: Hex, label: object) -> None:
    if cell in scene.cells:
        scene.label(cell, str(label))
        scene.cells[cell]["label"] = str(label)


def _cube(scene: Scene, query: Query, cube: tuple[int, int, int]) -> Words:
    return words.IS_AT(q=cube[0], r=cube[1], s=cube[2])


def _in_every_system(query: Query, cube: object) -> Words:
    rows = (joined([words.SYSTEMS[name], str(query.grid.numbers(query.cell, name))], ": ") for name in SYSTEMS[:-1])
    return joined(rows, "\n")


def _area(scene: Scene, query: Query, cells: Sequence[Hex]) -> Words:
    mark(scene, cells)
    shown = sum(cell in scene.cells for cell in cells)
    return joined(
        [words.cell_count(shown), words.MORE_OFF_GRID(count=len(cells) - shown) if shown < len(cells) else ""]
    )


def _listed(scene: Scene, query: Query, cells: list[Hex]) -> Words:
    mark(scene, cells)
    return " ".join(map(query.grid.name, cells))


def _in_order(scene: Scene, query: Query, cells: list[Hex]) -> Words:
    for number, cell in enumerate(cells):
        write(scene, cell, number)
    return _area(scene, query, cells)


def _distance(scene: Scene, query: Query, steps: int) -> Words:
    way = hexes.line(query.start, query.cell)
    mark(scene, way)
    scene.line(way, "orange")
    return words.DISTANCE(start=query.grid.name(query.start), cell=query.grid.name(query.cell), steps=steps)


def _line(scene: Scene, query: Query, cells: list[Hex]) -> Words:
    said = _area(scene, query, cells)
    scene.line([query.start, query.cell], "orange", width=4)
    return said


def _image(scene: Scene, query: Query, image: Hex) -> Words:
    mark(scene, [image])
    if image != query.cell and image in scene.cells:
        scene.arrow(query.cell, image, "orange", width=6)
    return f"{query.grid.name(query.cell)} → {query.grid.name(image)}"


def _rotation(scene: Scene, query: Query, image: Hex) -> Words:
    scene.line([query.cell, query.start, image], "grey", width=3)
    return _image(scene, query, image)


def _reflection(scene: Scene, query: Query, image: Hex) -> Words:
    along = hexes.DIAGONALS["qrs".index(query.axis)]
    mirror = [cell for cell in (query.start + along * n for n in range(-20, 21)) if cell in scene.cells]
    scene.line(mirror, "grey", width=3)
    return _image(scene, query, image)


def _show_point(scene: Scene, x: float, y: float) -> None:
    legs = geometry.polyline([(0, 0), (x, 0), (x, y)])
    scene.under.append(path(legs, stroke="#e07b00", stroke_width=3, stroke_dasharray="6 6"))
    scene.over.append(path(f"M{x:.1f} {y:.1f}h0", stroke="#b3151a", stroke_width=13))


def _to_pixel(scene: Scene, query: Query, point: tuple[float, float]) -> Words:
    _show_point(scene, *point)
    return f"{query.grid.name(query.cell)} → x = {point[0]:.1f}, y = {point[1]:.1f}"


def _from_pixel(scene: Scene, query: Query, cell: Hex) -> Words:
    mark(scene, [cell])
    _show_point(scene, query.x, query.y)
    return f"x = {query.x}, y = {query.y} → {query.grid.name(cell)}"


def _groups(scene: Scene, query: Query, groups: list[frozenset[Hex]]) -> Words:
    for number, (group, colour) in enumerate(zip(groups, cycle(("yellow", "cyan", "pink", "orange"))), 1):
        mark(scene, group, words.IN_GROUP(number=number), colour)
        scene.outline(group, colour, width=5)
    return words.GROUP_SIZES(count=len(groups), sizes=", ".join(str(len(group)) for group in groups[:12]) or "–")


def _view(scene: Scene, query: Query, seen: frozenset[Hex]) -> Words:
    mark(scene, query.cells - seen, words.HIDDEN, "grey")
    return _area(scene, query, sorted(seen))


def _flooded(scene: Scene, query: Query, cells: frozenset[Hex]) -> Words:
    return words.cell_count(len(cells))


def _way(scene: Scene, query: Query, way: list[Hex] | None) -> Words:
    if way is None:
        return words.NO_WAY
    scene.line(way, "red", width=9)
    return words.WAY_FOUND(steps=len(way) - 1)


def draw_step(scene: Scene, query: Query, tool: Tool, steps: list[SearchStep], number: int) -> Words:
    """After `number` cells have been looked around. The frontier shows its order; for A*, what decides that order."""
    first = steps[0].current
    step = steps[number - 1] if number else SearchStep(first, (first,), {first: None})
    mark(scene, set(step.came_from).difference(step.frontier), words.DONE, "cyan")
    mark(scene, step.frontier, words.IN_FRONTIER, "orange")
    for cell, before in step.came_from.items():
        if before is not None:
            scene.line([before, cell], "#16808c", width=3)
    for place, cell in enumerate(step.frontier, 1):
        walked = len(step._replace(current=cell).path) - 1
        write(scene, cell, f"{walked}+{hexes.distance(cell, query.cell)}" if tool.function is hexes.a_star else place)
    if 0 < number < len(steps):
        scene.outline([step.current], "black", width=5, dashed=True)
    return words.SO_FAR(reached=len(step.came_from), frontier=len(step.frontier))


def _sight_lines(grid: Grid, cell: Hex) -> list[SightLine]:
    return grid.as_position().sight_lines(cell)


def _sight(scene: Scene, query: Query, lines: list[SightLine]) -> Words:
    for line in lines:
        mark(scene, line.path)
        if line.target:
            scene.arrow(query.cell, line.target, "green", width=6)
    return words.CAN_MOVE(count=sum(bool(line.path) for line in lines))


def _what_stops(query: Query, lines: list[SightLine]) -> Words:
    arrows = "↘↗↑↖↙↓" if query.grid.flat else "→↗↖←↙↘"
    rows = (words.STOPPED[line.stopped_by](arrow=arrows[line.direction], count=len(line.path)) for line in lines)
    return joined(rows, "\n")


_SCREEN = {"size": "size", "orientation": "orientation"}

TOOLS = {
    "coordinates": Tool(hexes.to_cube, ("cell",), _cube, details=_in_every_system),
    "neighbours": Tool(hexes.neighbours, ("cell",), _listed),
    "diagonals": Tool(hexes.diagonals, ("cell",), _listed),
    "distance": Tool(hexes.distance, ("start", "cell"), _distance),
    "line": Tool(hexes.line, ("start", "cell"), _line),
    "within": Tool(hexes.within, ("cell", "radius"), _area),
    "ring": Tool(hexes.ring, ("cell", "radius"), _in_order),
    "spiral": Tool(hexes.spiral, ("cell", "radius"), _in_order),
    "rotate": Tool(hexes.rotate, ("cell", "turns"), _rotation, {"centre": "start"}),
    "reflect": Tool(hexes.reflect, ("cell", "axis"), _reflection, {"centre": "start"}),
    "to_pixel": Tool(hexes.to_pixel, ("cell",), _to_pixel, _SCREEN),
    "from_pixel": Tool(hexes.from_pixel, ("point",), _from_pixel, _SCREEN),
    "flood_fill": Tool(hexes.flood_fill, ("cell", "cells"), _flooded, stepwise=hexes.flood_fill_steps),
    "groups": Tool(hexes.groups, ("cells",), _groups),
    "outer_edge": Tool(hexes.outer_edge, ("field",), _area),
    "holes": Tool(hexes.holes, ("field",), _groups),
    "field_of_view": Tool(hexes.field_of_view, ("cell", "cells"), _view),
    "breadth_first": Tool(hexes.breadth_first, ("start", "cell", "cells"), _way, stepwise=hexes.breadth_first_steps),
    "a_star": Tool(hexes.a_star, ("start", "cell", "cells"), _way, stepwise=hexes.a_star_steps),
    "sight_lines": Tool(_sight_lines, ("grid", "cell"), _sight, details=_what_stops),
}
