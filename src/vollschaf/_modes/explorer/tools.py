"""The explorer's tools. Each makes one call of the library, and draws what that call returns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from vollschaf import hexes
from vollschaf._base.text import Words
from vollschaf._drawing.grid import Grid
from vollschaf._drawing.scene import Scene
from vollschaf._modes.explorer import drawing, formulas
from vollschaf._modes.explorer.query import Query, as_position, cell_code, cells_code
from vollschaf._rules import SightLine
from vollschaf.hexes import Hex, SearchStep


def abridged(result: object) -> str:
    written = repr(result)
    if isinstance(result, frozenset) and result:
        written = f"{{{', '.join(map(repr, sorted(result)))}}}"
    return written if len(written) <= 110 else f"{written[:110]}…"


@dataclass(frozen=True, eq=False)
class Tool:
    """`arguments` and the values of `options` name attributes of a `Query`."""

    function: Callable[..., Any]
    arguments: tuple[str, ...]
    draw: Callable[[Scene, Query, Any], Words]
    options: dict[str, str] = field(default_factory=dict)
    stepwise: Callable[..., Iterable[SearchStep]] | None = None
    details: Callable[[Query, Any], Words] | None = None
    formula: Callable[[Query], formulas.Rows] | None = None

    def uses(self, name: str) -> bool:
        return name in (*self.arguments, *self.options.values())

    @property
    def follows_pointer(self) -> bool:
        return self.uses("cell") and not self.stepwise

    @lru_cache(maxsize=16)  # noqa: B019  # The tools live as long as the module.
    def code_and_result(self, query: Query) -> tuple[str, Any]:
        names = "Position, hexes" if self.uses("grid") else "hexes"
        code = "\n".join([f"from vollschaf import {names}", *self._preparation(query), self.call(query)])
        options = {keyword: getattr(query, name) for keyword, name in self.options.items()}
        return code, self.function(*self._values(query), **options)

    @lru_cache(maxsize=4)  # noqa: B019
    def steps(self, query: Query) -> list[SearchStep]:
        return list(self.stepwise(*self._values(query))) if self.stepwise else []

    def call(self, query: Query) -> str:
        def code(name: str) -> str:
            value = getattr(query, name)
            if isinstance(value, frozenset):
                return "cells"
            if isinstance(value, Hex):
                return str(tuple(value)) if self.function is hexes.to_cube else cell_code(query.grid, value)
            return repr(value)

        if self.uses("grid"):
            return f"position.sight_lines({code('cell')})"
        listed = [*map(code, self.arguments), *(f"{keyword}={code(name)}" for keyword, name in self.options.items())]
        return f"hexes.{self.function.__name__}({', '.join(listed)})"

    def _preparation(self, query: Query) -> list[str]:
        """The lines that `call` needs before it, besides the import."""
        if self.uses("grid"):
            return [f"position = {as_position(query.grid)!r}"]
        sets = [value for value in self._values(query) if isinstance(value, frozenset)]
        return [f"cells = {cells_code(query.grid, cells)}" for cells in sets]

    def _values(self, query: Query) -> list[Any]:
        return [getattr(query, name) for name in self.arguments]


def _sight_lines(grid: Grid, cell: Hex) -> list[SightLine]:
    return as_position(grid).sight_lines(cell)


_SCREEN = {"size": "size", "orientation": "orientation"}
_CENTRE = {"centre": "start"}
_FROM_TO = ("start", "cell", "cells")

TOOLS = {
    "coordinates": Tool(
        hexes.to_cube, ("cell",), drawing.coordinates, details=drawing.in_every_system, formula=formulas.zero_sum
    ),
    "neighbours": Tool(hexes.neighbours, ("cell",), drawing.listed, formula=formulas.neighbours),
    "diagonals": Tool(hexes.diagonals, ("cell",), drawing.listed),
    "distance": Tool(hexes.distance, ("start", "cell"), drawing.distance, formula=formulas.distance),
    "line": Tool(hexes.line, ("start", "cell"), drawing.line, formula=formulas.line),
    "within": Tool(hexes.within, ("cell", "radius"), drawing.area, formula=formulas.within),
    "ring": Tool(hexes.ring, ("cell", "radius"), drawing.in_order, formula=formulas.ring),
    "spiral": Tool(hexes.spiral, ("cell", "radius"), drawing.in_order, formula=formulas.within),
    "rotate": Tool(hexes.rotate, ("cell", "turns"), drawing.rotation, _CENTRE, formula=formulas.rotation),
    "reflect": Tool(hexes.reflect, ("cell", "axis"), drawing.reflection, _CENTRE, formula=formulas.reflection),
    "to_pixel": Tool(hexes.to_pixel, ("cell",), drawing.to_pixel, _SCREEN, formula=formulas.to_pixel),
    "from_pixel": Tool(hexes.from_pixel, ("point",), drawing.from_pixel, _SCREEN),
    "flood_fill": Tool(hexes.flood_fill, ("cell", "cells"), drawing.flooded, stepwise=hexes.flood_fill_steps),
    "groups": Tool(hexes.groups, ("cells",), drawing.outlined_groups),
    "outer_edge": Tool(hexes.outer_edge, ("field",), drawing.area),
    "holes": Tool(hexes.holes, ("field",), drawing.outlined_groups),
    "field_of_view": Tool(hexes.field_of_view, ("cell", "cells"), drawing.field_of_view),
    "breadth_first": Tool(hexes.breadth_first, _FROM_TO, drawing.found_way, stepwise=hexes.breadth_first_steps),
    "a_star": Tool(hexes.a_star, _FROM_TO, drawing.found_way, stepwise=hexes.a_star_steps),
    "sight_lines": Tool(_sight_lines, ("grid", "cell"), drawing.sight, details=drawing.what_stops),
}
