"""Draws the explorer's searches on their terrain: one alone, several side by side, and the movement range."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice, pairwise, repeat
from math import ceil
from typing import NamedTuple

from vollschaf import hexes
from vollschaf._base.text import Words, _, joined, ngettext
from vollschaf._grid.grid import Grid
from vollschaf._grid.marks import Marks
from vollschaf._grid.scene import Scene, text
from vollschaf._practice.explorer.paper import blank, is_large, write
from vollschaf._practice.explorer.query import COSTS, Land, Query
from vollschaf.hexes import Hex, SearchStep
from vollschaf.hexes._searches import Progress, Terrain, by_cost, by_distance, by_promise, by_steps

SEARCH_NAMES = {
    "breadth_first": _("Breadth-first"),
    "dijkstra": _("Dijkstra"),
    "best_first": _("Greedy"),
    "a_star": _("A*"),
}
_SEARCHES: dict[str, Callable[[Hex, Hex, Terrain], Iterator[Progress]]] = {
    "flood_fill": by_steps,
    "breadth_first": by_steps,
    "dijkstra": by_cost,
    "best_first": by_distance,
    "a_star": by_promise,
}
_COLOURS = {"forest": "#7fb77a", "water": "#8ec5ee"}
_FENCE = "#8a5a2b"
_TERRAIN_NAMES = {
    _COLOURS["forest"]: _("forest: {cost}", cost=COSTS["forest"]),
    _COLOURS["water"]: _("water: {cost}", cost=COSTS["water"]),
    _FENCE: _("fence"),
}
_MOST_LABELLED = 40


class Moment(NamedTuple):
    """A search after it has looked around `number` cells."""

    number: int
    step: SearchStep
    is_over: bool = False


def _progress(name: str, query: Query) -> Iterator[Progress]:
    """A flood starts at the chosen cell and has no goal."""
    start = query.cell if name == "flood_fill" else query.start
    yield start, [start], {start: None}
    for progress in _SEARCHES[name](start, query.cell, query.land.terrain):
        yield progress
        if progress[0] == query.cell and name != "flood_fill":
            return


def _moment(number: int, progress: Progress) -> Moment:
    current, frontier, came_from = progress
    return Moment(number, SearchStep(current, tuple(frontier), came_from.copy()))


@lru_cache(maxsize=16)
def last_moment(name: str, query: Query) -> Moment:
    *__, (number, progress) = enumerate(_progress(name, query))
    return _moment(number, progress)._replace(is_over=True)


def moments(name: str, query: Query, first: int = 0) -> Iterator[Moment]:
    """From the moment `first` on. The last one repeats for ever."""
    last = last_moment(name, query)
    before = islice(enumerate(_progress(name, query)), first, last.number) if first < last.number else ()
    return chain((_moment(*each) for each in before), repeat(last))


def way_of(moment: Moment, query: Query) -> list[Hex] | None:
    return moment.step.path if moment.is_over and moment.step.current == query.cell else None


def _cost_of(way: Sequence[Hex], land: Land) -> int:
    return sum(land.costs[cell] for __, cell in pairwise(way))


def terrain_marks(land: Land, *, with_costs: bool) -> Marks:
    colours = {cell: _COLOURS[kind] for kind in COSTS for cell in getattr(land, kind) if with_costs}
    edges = dict.fromkeys(land.fences, _FENCE)
    there = {*colours.values(), *edges.values()}
    return Marks(colours=colours, edges=edges, legend={c: name for c, name in _TERRAIN_NAMES.items() if c in there})


def _search_marks(name: str, query: Query, moment: Moment) -> Marks:
    frontier = frozenset(moment.step.frontier)
    areas = {_("frontier"): frontier, _("searched"): frozenset(moment.step.came_from) - frontier}
    marks = replace(terrain_marks(query.land, with_costs=name != "flood_fill"), areas=areas)  # type: ignore[arg-type]
    if name == "flood_fill":
        return replace(marks, markers={_("start"): query.cell})
    paths = {_("path"): tuple(way_of(moment, query) or ())}
    return replace(marks, paths=paths, markers={_("start"): query.start, _("goal"): query.cell})  # type: ignore[arg-type]


def _place_in_frontier(name: str, query: Query, step: SearchStep, place: int) -> object:
    """A queue is numbered from 0, like the list that holds it. A priority queue shows what it is ordered by."""
    cell = step.frontier[place]
    if name in ("flood_fill", "breadth_first"):
        return place
    so_far, to_go = _cost_of(step._replace(current=cell).path, query.land), hexes.distance(cell, query.cell)
    return {"dijkstra": so_far, "best_first": to_go, "a_star": f"{so_far}+{to_go}"}[name]


def draw_search(scene: Scene, name: str, query: Query, moment: Moment) -> Words:
    marks, step = _search_marks(name, query, moment), moment.step
    marks.draw(scene)
    if not is_large(scene):
        for place, cell in enumerate(step.frontier):
            scene.add_note(cell, _("in the frontier"))
            if not moment.is_over and place < _MOST_LABELLED and cell not in marks.markers.values():
                write(scene, cell, _place_in_frontier(name, query, step, place))
    counted = _("step {step} of {steps}", step=moment.number, steps=last_moment(name, query).number)
    if not moment.is_over:
        said = _(
            "{reached} reached, {frontier} in the frontier", reached=len(step.came_from), frontier=len(step.frontier)
        )
    elif name == "flood_fill":
        said = ngettext("{count} cell", "{count} cells", len(step.came_from))
    elif way := way_of(moment, query):
        said = _("a way of length {steps} and cost {cost}", steps=len(way) - 1, cost=_cost_of(way, query.land))
    else:
        said = _("there is no way")
    return joined([counted, said], ", ")


@lru_cache(maxsize=4)
def pane_shifts(grid: Grid) -> list[Hex]:
    """Searches that run side by side are drawn on copies of the grid, each shifted by one of these."""
    scene = grid.scene()
    __, __, width, height = scene.view_box()
    across, down = (Hex(2, -1), Hex(0, 1)) if grid.flat else (Hex(1, 0), Hex(-1, 2))
    across *= ceil(width / scene.centre(across)[0])
    down *= ceil(1.1 * height / scene.centre(down)[1])
    return [Hex(0, 0), across, down, across + down]


@lru_cache(maxsize=4)
def side_by_side(grid: Grid, walls: frozenset[Hex]) -> Scene:
    shifts = pane_shifts(grid)
    cells = frozenset(cell + shift for shift in shifts for cell in grid.cells)
    stacks = grid.stacks and tuple((cell + shift, stack) for shift in shifts for cell, stack in grid.stacks)
    copies = replace(grid, cells=cells, stacks=stacks, system="none")
    return blank(copies, frozenset(cell + shift for shift in shifts for cell in walls), numbered=False)


def draw_side_by_side(scene: Scene, query: Query, each: Sequence[Moment]) -> Words:
    left, top, width, height = query.grid.scene().view_box()
    size = max(width, height) / 15
    for name, moment, shift in zip(SEARCH_NAMES, each, pane_shifts(query.grid), strict=True):
        _shifted(_search_marks(name, query, moment), shift).draw(scene)
        (x, y), way = scene.centre(shift), way_of(moment, query)
        cost = _("cost {cost}", cost=_cost_of(way, query.land)) if way else ""
        title = joined([SEARCH_NAMES[name], joined([str(moment.number), cost], ", ")], ": ")
        scene.over.append(text("", x + left + width / 2, y + top - size / 2, size) | {"text": title})
    scene.corners = [(left, top - 1.2 * size)]
    return _("cells searched, and cost")


def _shifted(marks: Marks, shift: Hex) -> Marks:
    return replace(
        marks,
        colours={cell + shift: colour for cell, colour in marks.colours.items()},
        edges={(one + shift, other + shift): colour for (one, other), colour in marks.edges.items()},
        areas={name: frozenset(cell + shift for cell in cells) for name, cells in marks.areas.items()},
        paths={name: tuple(cell + shift for cell in cells) for name, cells in marks.paths.items()},
        markers={name: cell and cell + shift for name, cell in marks.markers.items()},
    )


def movement_range(scene: Scene, query: Query, costs: dict[Hex, float]) -> Words:
    replace(terrain_marks(query.land, with_costs=True), areas={_("in range"): frozenset(costs)}).draw(scene)
    for cell, cost in () if is_large(scene) else costs.items():
        if cell != query.start:
            write(scene, cell, cost)
    return _("{count} cells cost at most {limit}", count=len(costs), limit=query.limit)
