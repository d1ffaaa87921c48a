"""Searches that spread from a cell. They walk on `cells` only, but may start anywhere: on a stack, say.

Where `cells` maps cells to numbers, each is the cost of stepping onto that cell. `fences` are pairs of neighbours
between which nobody can step. Of equally good paths, a search takes the one that keeps closest to the straight line.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from math import inf
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

from vollschaf._base.checks import excerpt, real_number
from vollschaf.hexes._hex import Cell, Hex, as_side, distance, neighbours, plain

Fences: TypeAlias = Iterable[tuple[Cell, Cell]]
Heuristic: TypeAlias = Callable[[Hex, Hex], float]


class SearchStep(NamedTuple):
    """A search just after it has looked around `current`.

    The `frontier` holds the cells that wait for their turn, next one first. `came_from` has every cell reached so far,
    and the cell that it was reached from.
    """

    current: Hex
    frontier: tuple[Hex, ...]
    came_from: dict[Hex, Hex | None]

    @property
    def path(self) -> list[Hex]:
        """The way from the start to `current`."""
        return _way_to(self.current, self.came_from)


# A search yields its own frontier and records, not copies, so that only those who ask for steps pay for them.
Progress: TypeAlias = tuple[Hex, Iterable[Hex], dict[Hex, Hex | None]]


def flood_fill(start: Cell, cells: Iterable[Cell], *, fences: Fences = ()) -> frozenset[Hex]:
    """`start`, and all of `cells` that can be reached from it without crossing `fences`."""
    terrain = Terrain(cells, fences)
    reached, frontier = {Hex(*start)}, [Hex(*start)]
    while frontier:
        for beside in terrain.steps_from(frontier.pop()):
            if beside not in reached:
                reached.add(beside)
                frontier.append(beside)
    return frozenset(reached)


def breadth_first(start: Cell, goal: Cell, cells: Iterable[Cell], *, fences: Fences = ()) -> list[Hex] | None:
    """A path of the fewest steps, whatever they cost, with both ends; or None. Tries the nearest cells first."""
    return _path_found(by_steps(Hex(*start), Hex(*goal), Terrain(cells, fences)), goal)


def dijkstra(start: Cell, goal: Cell, cells: Iterable[Cell], *, fences: Fences = ()) -> list[Hex] | None:
    """A cheapest path with both ends, or None. Tries the cells that are cheapest to reach first.

    `cells` may map each cell to the cost of stepping onto it. `fences` are pairs of neighbours that are kept apart.
    """
    return _path_found(by_cost(Hex(*start), Hex(*goal), Terrain(cells, fences)), goal)


def best_first(start: Cell, goal: Cell, cells: Iterable[Cell], *, fences: Fences = ()) -> list[Hex] | None:
    """Some path with both ends, or None. Greedily tries the cells nearest the goal first, so it may be a dear one."""
    return _path_found(by_distance(Hex(*start), Hex(*goal), Terrain(cells, fences)), goal)


def a_star(
    start: Cell, goal: Cell, cells: Iterable[Cell], *, fences: Fences = (), heuristic: Heuristic | None = None
) -> list[Hex] | None:
    """A cheapest path with both ends, or None. Tries first the cells with the least cost so far plus cost to go.

    `heuristic(cell, goal)` guesses the cost to go; by default it is the distance times the least cost of any cell.
    If your own guesses too much, the path may not be the cheapest.
    """
    return _path_found(by_promise(Hex(*start), Hex(*goal), Terrain(cells, fences), heuristic), goal)


def costs_from(
    start: Cell, cells: Iterable[Cell], *, fences: Fences = (), limit: float | None = None
) -> dict[Hex, float]:
    """The least cost of each cell that can be reached, cheapest first. With a `limit`, that is the movement range."""
    most = inf if limit is None or limit == inf else real_number("The limit", limit, least=0)
    terrain, start = Terrain(cells, fences), Hex(*start)
    costs: dict[Hex, float] = {}
    for current, _, came_from in by_cost(start, start, terrain):
        before = came_from[current]
        cost = 0 if before is None else _rounded(costs[before] + terrain.costs[current])
        if cost > most:
            break
        costs[current] = cost
    return costs


def flood_fill_steps(start: Cell, cells: Iterable[Cell], *, fences: Fences = ()) -> Iterator[SearchStep]:
    """A flood fill, one cell at a time and nearest first."""
    return _steps(by_steps(Hex(*start), Hex(*start), Terrain(cells, fences)), None)


def breadth_first_steps(start: Cell, goal: Cell, cells: Iterable[Cell], *, fences: Fences = ()) -> Iterator[SearchStep]:
    """`breadth_first`, one cell at a time. If there is a path, the last step's `current` is the goal."""
    return _steps(by_steps(Hex(*start), Hex(*goal), Terrain(cells, fences)), Hex(*goal))


def dijkstra_steps(start: Cell, goal: Cell, cells: Iterable[Cell], *, fences: Fences = ()) -> Iterator[SearchStep]:
    """`dijkstra`, one cell at a time. If there is a path, the last step's `current` is the goal."""
    return _steps(by_cost(Hex(*start), Hex(*goal), Terrain(cells, fences)), Hex(*goal))


def best_first_steps(start: Cell, goal: Cell, cells: Iterable[Cell], *, fences: Fences = ()) -> Iterator[SearchStep]:
    """`best_first`, one cell at a time. If there is a path, the last step's `current` is the goal."""
    return _steps(by_distance(Hex(*start), Hex(*goal), Terrain(cells, fences)), Hex(*goal))


def a_star_steps(
    start: Cell, goal: Cell, cells: Iterable[Cell], *, fences: Fences = (), heuristic: Heuristic | None = None
) -> Iterator[SearchStep]:
    """`a_star`, one cell at a time. If there is a path, the last step's `current` is the goal."""
    return _steps(by_promise(Hex(*start), Hex(*goal), Terrain(cells, fences), heuristic), Hex(*goal))


class Terrain:
    """What each cell costs to step onto, and which steps are fenced off."""

    def __init__(self, cells: Any, fences: Fences = ()) -> None:
        self.costs = read_costs(cells)
        sides = [as_side(pair) for pair in fences]
        self._fenced = {*sides, *((other, one) for one, other in sides)}
        self._steps: dict[Hex, list[Hex]] = {}

    def steps_from(self, cell: Hex) -> list[Hex]:
        if cell not in self._steps:
            around = neighbours(cell)
            self._steps[cell] = [near for near in around if near in self.costs and (cell, near) not in self._fenced]
        return self._steps[cell]


def read_costs(cells: Any) -> dict[Hex, float]:
    """Cells that come without numbers cost 1 each. An infinite cost is a wall."""
    given = dict(cells.items()) if hasattr(cells, "items") else dict.fromkeys(Hex(*cell) for cell in cells)
    if not any(isinstance(cost, Real) and not isinstance(cost, bool) for cost in given.values()):
        return {Hex(*cell): 1 for cell in given}
    for cell, cost in given.items():
        if not isinstance(cost, Real) or not float(cost) >= 0:
            raise ValueError(f"A cost is a number from 0 up, but {tuple(Hex(*cell))} has {excerpt(cost)}.")
    costs = {Hex(*cell): plain(cost) for cell, cost in given.items() if cost != inf}
    return {cell: cost if isinstance(cost, int) else float(cost) for cell, cost in costs.items()}


def by_steps(start: Hex, goal: Hex, terrain: Terrain) -> Iterator[Progress]:
    """The frontier is a queue: first come, first served."""
    came_from: dict[Hex, Hex | None] = {start: None}
    steps, frontier, off_line = {start: 0}, deque([start]), _off_line(start, goal)
    while frontier:
        current = frontier.popleft()
        for beside in terrain.steps_from(current):
            if beside not in steps:
                came_from[beside] = current
                steps[beside] = steps[current] + 1
                frontier.append(beside)
            elif steps[beside] > steps[current]:
                came_from[beside] = min(came_from[beside] or current, current, key=off_line)
        yield current, frontier, came_from


def by_cost(start: Hex, goal: Hex, terrain: Terrain) -> Iterator[Progress]:
    return _by_rank(start, goal, terrain, lambda cell, cost: (cost,))


def by_distance(start: Hex, goal: Hex, terrain: Terrain) -> Iterator[Progress]:
    off_line = _off_line(start, goal)
    return _by_rank(start, goal, terrain, lambda cell, cost: (distance(cell, goal), off_line(cell)), improves=False)


def by_promise(start: Hex, goal: Hex, terrain: Terrain, heuristic: Heuristic | None = None) -> Iterator[Progress]:
    """Of equal totals, the cell nearer the goal is first, and then the one nearer the straight line."""
    if heuristic is not None and not callable(heuristic):
        raise TypeError(f"The heuristic is a function of a cell and the goal, not {excerpt(heuristic)}.")
    cheapest, off_line = min(terrain.costs.values(), default=1), _off_line(start, goal)

    def rank(cell: Hex, cost: float) -> tuple[float, ...]:
        to_go = heuristic(cell, goal) if heuristic else cheapest * distance(cell, goal)
        return _rounded(cost + to_go), to_go, off_line(cell)

    return _by_rank(start, goal, terrain, rank)


def _by_rank(
    start: Hex, goal: Hex, terrain: Terrain, rank: Callable[[Hex, float], tuple[float, ...]], *, improves: bool = True
) -> Iterator[Progress]:
    """The frontier is a priority queue. If the search `improves`, a cell enters it again by each cheaper way."""
    came_from: dict[Hex, Hex | None] = {start: None}
    costs: dict[Hex, float] = {start: 0}
    frontier, entered, off_line = [(rank(start, 0), 0, start)], 0, _off_line(start, goal)
    waiting = {start: 0}  # For each cell of the frontier, the number of its newest entry.

    def in_order() -> Iterator[Hex]:
        yield from (cell for _, number, cell in sorted(frontier) if waiting.get(cell) == number)

    while waiting:
        _, number, current = heappop(frontier)
        if waiting.get(current) != number:
            continue
        del waiting[current]
        for beside in terrain.steps_from(current):
            cost = _rounded(costs[current] + terrain.costs[beside])
            if beside not in costs or (improves and cost < costs[beside]):
                entered += 1
                came_from[beside], costs[beside], waiting[beside] = current, cost, entered
                heappush(frontier, (rank(beside, cost), entered, beside))
            elif beside in waiting and costs[current] < cost == costs[beside]:
                came_from[beside] = min(came_from[beside] or current, current, key=off_line)
        yield current, in_order(), came_from


def _off_line(start: Hex, goal: Hex) -> Callable[[Hex], int]:
    """A function that grows with a cell's distance from the straight line through `start` and `goal`."""
    q, r = goal - start
    return lambda cell: abs((cell.q - start.q) * r - (cell.r - start.r) * q)


def _rounded(cost: float) -> float:
    """So that 0.1 + 0.2 is as dear as 0.3."""
    return cost if isinstance(cost, int) else float(f"{cost:.14g}")


def _steps(search: Iterator[Progress], goal: Hex | None) -> Iterator[SearchStep]:
    for current, frontier, came_from in search:
        yield SearchStep(current, tuple(frontier), dict(came_from))
        if current == goal:
            return


def _path_found(search: Iterator[Progress], goal: Cell) -> list[Hex] | None:
    goal = Hex(*goal)
    return next((_way_to(current, came_from) for current, _, came_from in search if current == goal), None)


def _way_to(cell: Hex, came_from: Mapping[Hex, Hex | None]) -> list[Hex]:
    way = [cell]
    while (before := came_from[way[-1]]) is not None:
        way.append(before)
    return way[::-1]
