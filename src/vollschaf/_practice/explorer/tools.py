"""The explorer's tools. Each makes one call of the library, and draws what that call returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from vollschaf import hexes
from vollschaf._base.text import Words, _
from vollschaf._grid.grid import Grid
from vollschaf._grid.scene import Scene
from vollschaf._grid.systems import conversion, numbers
from vollschaf._practice.explorer import drawing, formulas, searches
from vollschaf._practice.explorer.query import Land, Query, cell_code
from vollschaf._practice.explorer.searches import SEARCH_NAMES
from vollschaf._rules import SightLine
from vollschaf.hexes import Hex


def abridged(result: object) -> str:
    written = repr(result)
    if isinstance(result, frozenset) and result:
        written = f"{{{', '.join(map(repr, sorted(result)))}}}"
    return written if len(written) <= 110 else f"{written[:110]}…"


@dataclass(frozen=True, eq=False)
class Tool:
    """`arguments` and the values of `options` name attributes of a `Query`.

    A tool with `searches` is drawn step by step, and has no `draw`. With `own_call`, it is more than one plain call.
    """

    name: Words
    function: Callable[..., Any]
    arguments: tuple[str, ...]
    draw: Callable[[Scene, Query, Any], Words] | None = None
    formula: Callable[[Query], formulas.Rows] | None = None
    options: dict[str, str] = field(default_factory=dict)
    searches: tuple[str, ...] = ()
    own_call: Callable[[Query], str] | None = None

    def uses(self, name: str) -> bool:
        return name in (*self.arguments, *self.options.values())

    @property
    def follows_pointer(self) -> bool:
        return self.uses("cell") and not self.searches

    def frame_count(self, query: Query) -> int:
        return 1 + max((searches.last_moment(name, query).number for name in self.searches), default=0)

    @lru_cache(maxsize=16)  # noqa: B019  # The tools live as long as the module.
    def result(self, query: Query) -> Any:
        if self.searches and self.uses("start"):  # The picture has run these searches already.
            ways = [searches.way_of(searches.last_moment(name, query), query) for name in self.searches]
            return ways if len(ways) > 1 else ways[0]
        options = {keyword: getattr(query, name) for keyword, name in self.options.items()}
        return self.function(*(getattr(query, name) for name in self.arguments), **options)

    def code(self, query: Query) -> str:
        """Python that runs as it is. Its last line gives the result."""
        land, lines = query.land, ["from vollschaf import hexes"]
        if self.function is _sight_lines:
            lines = ["from vollschaf import Position, hexes", f"position = {land.as_position()!r}"]
        lines += [f"cells = {land.cells_code(getattr(query, name))}" for name in ("cells", "field") if self.uses(name)]
        if self.uses("costs"):
            lines += land.costs_code()
        if self.uses("fences") and land.fences:
            lines.append(f"fences = {[(tuple(one), tuple(other)) for one, other in sorted(land.fences)]}")
        if len(self.searches) > 1:
            lines.append(f"searches = {', '.join(f'hexes.{name}' for name in self.searches)}")
        return "\n".join([*lines, self.call(query)])

    def call(self, query: Query) -> str:
        def code(name: str) -> str:
            value = getattr(query, name)
            if isinstance(value, Hex):
                return str(tuple(value)) if self.function is hexes.to_cube else cell_code(query.grid, value)
            return _VARIABLES.get(name) or repr(value)

        if self.own_call:
            return self.own_call(query)
        options = [f"{key}={code(name)}" for key, name in self.options.items() if name != "fences" or query.fences]
        listed = ", ".join([*map(code, self.arguments), *options])
        if len(self.searches) > 1:
            return f"[search({listed}) for search in searches]"
        return f"hexes.{self.function.__name__}({listed})"


def _sight_lines(land: Land, cell: Hex) -> list[SightLine]:
    return land.as_position().sight_lines(cell)


def _sight_call(query: Query) -> str:
    return f"position.sight_lines({cell_code(query.grid, query.cell)})"


def _wrap(land: Land, cell: Hex, radius: int) -> list[Hex]:
    return [hexes.wrap(near, land.radius) for near in hexes.within(cell, radius)]


def _wrap_call(query: Query) -> str:
    cells = f"hexes.within({cell_code(query.grid, query.cell)}, {query.radius})"
    return f"[hexes.wrap(cell, {query.land.radius}) for cell in {cells}]"


def _array_place(grid: Grid, cell: Hex) -> tuple[int, ...]:
    return numbers(cell, grid.system)[:2]


def _array_call(query: Query) -> str:
    kind, layout = conversion(query.grid.system) or ("cube", [])
    call = f"hexes.to_{kind}({', '.join(map(repr, [tuple(query.cell), *layout]))})"
    return f"{call}[:2]" if kind == "cube" else call


def _search(name: str, order: Words) -> Tool:
    return Tool(SEARCH_NAMES[name], getattr(hexes, name), _FROM_TO, None, formulas.rank(order), _FENCES, (name,))


_VARIABLES = {"cells": "cells", "field": "cells", "costs": "costs", "fences": "fences"}
_SCREEN = {"size": "size", "orientation": "orientation"}
_CENTRE = {"centre": "start"}
_FENCES = {"fences": "fences"}
_FROM_TO = ("start", "cell", "costs")
_FIRST_IN = _("the longest waiting")

TOOLS = {
    "coordinates": Tool(_("Coordinates"), hexes.to_cube, ("cell",), drawing.coordinates, formulas.zero_sum),
    "neighbours": Tool(_("Neighbours"), hexes.neighbours, ("cell",), drawing.area, formulas.neighbours),
    "diagonals": Tool(_("Diagonals"), hexes.diagonals, ("cell",), drawing.area),
    "distance": Tool(_("Distance"), hexes.distance, ("start", "cell"), drawing.distance, formulas.distance),
    "line": Tool(_("Line"), hexes.line, ("start", "cell"), drawing.line, formulas.line),
    "within": Tool(_("Range"), hexes.within, ("cell", "radius"), drawing.area, formulas.within),
    "ring": Tool(_("Ring"), hexes.ring, ("cell", "radius"), drawing.in_order, formulas.ring),
    "spiral": Tool(_("Spiral"), hexes.spiral, ("cell", "radius"), drawing.in_order, formulas.within),
    "rotate": Tool(_("Rotation"), hexes.rotate, ("cell", "turns"), drawing.rotation, formulas.rotation, _CENTRE),
    "reflect": Tool(_("Reflection"), hexes.reflect, ("cell", "axis"), drawing.reflection, formulas.reflection, _CENTRE),
    "to_pixel": Tool(_("Cell to pixel"), hexes.to_pixel, ("cell",), drawing.to_pixel, formulas.to_pixel, _SCREEN),
    "from_pixel": Tool(_("Pixel to cell"), hexes.from_pixel, ("point",), drawing.from_pixel, options=_SCREEN),
    "array": Tool(
        _("Map and array"), _array_place, ("grid", "cell"), drawing.array, formulas.array, own_call=_array_call
    ),
    "wrap": Tool(
        _("Wrap-around"), _wrap, ("land", "cell", "radius"), drawing.wrapped, formulas.wrap, own_call=_wrap_call
    ),
    "flood_fill": Tool(
        _("Flood fill"), hexes.flood_fill, ("cell", "cells"), None, formulas.rank(_FIRST_IN), _FENCES, ("flood_fill",)
    ),
    "groups": Tool(_("Groups"), hexes.groups, ("cells",), drawing.outlined_groups),
    "outer_edge": Tool(_("Outer edge"), hexes.outer_edge, ("field",), drawing.area),
    "holes": Tool(_("Holes"), hexes.holes, ("field",), drawing.outlined_groups),
    "field_of_view": Tool(_("Field of view"), hexes.field_of_view, ("cell", "cells"), drawing.field_of_view),
    "costs_from": Tool(
        _("Movement range"),
        hexes.costs_from,
        ("start", "costs"),
        searches.movement_range,
        options=_FENCES | {"limit": "limit"},
    ),
    "breadth_first": _search("breadth_first", _FIRST_IN),
    "dijkstra": _search("dijkstra", _("least cost so far")),
    "best_first": _search("best_first", _("least distance to go")),
    "a_star": _search("a_star", _("least cost + distance")),
    "compare": Tool(_("Side by side"), hexes.a_star, _FROM_TO, options=_FENCES, searches=tuple(SEARCH_NAMES)),
    "sight_lines": Tool(_("Lines of sight"), _sight_lines, ("land", "cell"), drawing.sight, own_call=_sight_call),
}
