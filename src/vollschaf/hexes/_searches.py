"""Searches that spread from a cell. They walk on `cells` only, but may start anywhere: on a stack, say."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from vollschaf.hexes._hex import Cell, Hex, distance, neighbours


class SearchStep(NamedTuple):
    """A search just after it has looked around `current`."""

    current: Hex
    frontier: tuple[Hex, ...]
    """The cells that wait for their turn, next one first."""
    came_from: dict[Hex, Hex | None]
    """Every cell reached so far, and the cell that it was reached from."""

    @property
    def path(self) -> list[Hex]:
        """The way from the start to `current`."""
        return _way_to(self.current, self.came_from)


# A search yields its own frontier and records, not copies, so that only those who ask for steps pay for them.
_Progress = tuple[Hex, Iterable[Hex], dict[Hex, Hex | None]]


def flood_fill(start: Cell, cells: Iterable[Cell]) -> frozenset[Hex]:
    """`start`, and all of `cells` that can be reached from it."""
    open_cells = {Hex(*cell) for cell in cells}
    reached, frontier = {Hex(*start)}, [Hex(*start)]
    while frontier:
        for beside in neighbours(frontier.pop()):
            if beside in open_cells and beside not in reached:
                reached.add(beside)
                frontier.append(beside)
    return frozenset(reached)


def breadth_first(start: Cell, goal: Cell, cells: Iterable[Cell]) -> list[Hex] | None:
    """A shortest path from `start` to `goal`, both included, or None. Tries the nearest cells first."""
    return _path_found(_spread(Hex(*start), cells), goal)


def a_star(start: Cell, goal: Cell, cells: Iterable[Cell]) -> list[Hex] | None:
    """A shortest path from `start` to `goal`, both included, or None. Tries the most promising cells first."""
    return _path_found(_aim(Hex(*start), goal, cells), goal)


def flood_fill_steps(start: Cell, cells: Iterable[Cell]) -> Iterator[SearchStep]:
    """A flood fill, one cell at a time and nearest first."""
    return _steps(_spread(Hex(*start), cells), None)


def breadth_first_steps(start: Cell, goal: Cell, cells: Iterable[Cell]) -> Iterator[SearchStep]:
    """`breadth_first`, one cell at a time. If there is a path, the last step's `current` is the goal."""
    return _steps(_spread(Hex(*start), cells), Hex(*goal))


def a_star_steps(start: Cell, goal: Cell, cells: Iterable[Cell]) -> Iterator[SearchStep]:
    """`a_star`, one cell at a time. If there is a path, the last step's `current` is the goal."""
    return _steps(_aim(Hex(*start), goal, cells), Hex(*goal))


def _spread(start: Hex, cells: Iterable[Cell]) -> Iterator[_Progress]:
    """The frontier is a queue: first come, first served."""
    open_cells = {Hex(*cell) for cell in cells}
    came_from: dict[Hex, Hex | None] = {start: None}
    frontier = deque([start])
    while frontier:
        current = frontier.popleft()
        for beside in neighbours(current):
            if beside in open_cells and beside not in came_from:
                came_from[beside] = current
                frontier.append(beside)
        yield current, frontier, came_from


def _aim(start: Hex, goal: Cell, cells: Iterable[Cell]) -> Iterator[_Progress]:
    """The frontier is ranked by steps so far plus distance to go; of equals, the one nearer the goal is first."""
    open_cells = {Hex(*cell) for cell in cells}
    came_from: dict[Hex, Hex | None] = {start: None}
    steps, frontier = {start: 0}, [(0, 0, start)]

    def waiting() -> Iterator[Hex]:
        yield from (cell for total, to_go, cell in sorted(frontier) if total - to_go == steps[cell])

    while frontier:
        total, to_go, current = heappop(frontier)
        if total - to_go > steps[current]:
            continue  # A shorter way here has been found since.
        for beside in neighbours(current):
            if beside in open_cells and (beside not in steps or steps[current] + 1 < steps[beside]):
                came_from[beside], steps[beside] = current, steps[current] + 1
                heappush(frontier, (steps[beside] + distance(beside, goal), distance(beside, goal), beside))
        yield current, waiting(), came_from


def _steps(search: Iterator[_Progress], goal: Hex | None) -> Iterator[SearchStep]:
    for current, frontier, came_from in search:
        yield SearchStep(current, tuple(frontier), dict(came_from))
        if current == goal:
            return


def _path_found(search: Iterator[_Progress], goal: Cell) -> list[Hex] | None:
    return next((_way_to(current, came_from) for current, _, came_from in search if current == Hex(*goal)), None)


def _way_to(cell: Hex, came_from: Mapping[Hex, Hex | None]) -> list[Hex]:
    way = [cell]
    while (before := came_from[way[-1]]) is not None:
        way.append(before)
    return way[::-1]
