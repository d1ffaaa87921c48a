"""The arithmetic behind each tool, with the numbers of the current cell. Each function returns the rows of a table."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import sqrt
from typing import TypeAlias

from vollschaf import hexes
from vollschaf._base.text import Words, _
from vollschaf._boards.views import SheetEntry
from vollschaf._grid.grid import Grid
from vollschaf._grid.systems import AXIS_COLOURS, numbers
from vollschaf._practice.explorer.query import Query
from vollschaf.hexes import Hex

Rows: TypeAlias = list[list[SheetEntry]]


def _plain(*texts: Words) -> list[SheetEntry]:
    return [{"text": text} for text in texts]


def _term(number: float) -> str:
    return f"({number})" if number < 0 else str(number)


def _coloured(values: Sequence[object], axes: Sequence[int] = (0, 1, 2)) -> list[SheetEntry]:
    """Each value has the colour of the axis that it came from."""
    return [{"text": f"{value:>2}", "colour": AXIS_COLOURS[axis]} for value, axis in zip(values, axes, strict=True)]


def compass(query: Query) -> str:
    """An arrow for each of `hexes.DIRECTIONS`."""
    return "↘↗↑↖↙↓" if query.grid.flat else "→↗↖←↙↘"


def zero_sum(query: Query) -> Rows:
    return [_plain("q + r + s"), _plain(f"= {' + '.join(map(_term, hexes.to_cube(query.cell)))} = 0")]


def neighbours(query: Query) -> Rows:
    grid, rows = query.grid, []
    for arrow, beside in zip(compass(query), hexes.neighbours(query.cell), strict=True):
        pairs = zip(numbers(query.cell, grid.system), numbers(beside, grid.system), strict=True)
        step = f"({', '.join(f'{after - before:>2}' for before, after in pairs)})"
        rows.append(_plain(arrow, f"+ {step}", f"= {grid.name(beside)}"))
    return rows


def distance(query: Query) -> Rows:
    ends = list(zip(hexes.to_cube(query.cell), hexes.to_cube(query.start), strict=True))
    gaps = [abs(end - start) for end, start in ends]
    rows: Rows = [
        [
            {"text": axis, "colour": colour},
            {"text": f"|{end} − {_term(start)}|", "colour": colour},
            {"text": "="},
            {"text": f" {gap} ", "marked": gap == max(gaps)},
        ]
        for axis, colour, (end, start), gap in zip("qrs", AXIS_COLOURS, ends, gaps, strict=True)
    ]
    return [*rows, _plain("", f"max{tuple(gaps)}", "=", f" {max(gaps)}")]


def sample_points(query: Query) -> list[tuple[float, float]]:
    """The evenly spaced points of a line, as fractional axial coordinates."""
    (q, r), way, steps = query.start, query.cell - query.start, hexes.distance(query.start, query.cell)
    return [(q + way.q * n / (steps or 1), r + way.r * n / (steps or 1)) for n in range(steps + 1)]


def line(query: Query) -> Rows:
    points, cells = sample_points(query), hexes.line(query.start, query.cell)
    rows = [_plain("", _("point q, r"), _("rounded"))]
    for n, ((q, r), cell) in enumerate(zip(points, cells, strict=True)):
        rows.append(_plain(f"{n}/{max(1, len(points) - 1)}", f"{q:5.2f},{r:5.2f}", f"→ {cell.q:>2},{cell.r:>2}"))
    return rows


def _around(query: Query, relation: str, count: str) -> Rows:
    gaps = [f"|{axis} − {_term(at)}|" for axis, at in zip("qrs", hexes.to_cube(query.cell), strict=True)]
    return [
        _plain(f"max({gaps[0]},"),
        _plain(f"    {gaps[1]},"),
        _plain(f"    {gaps[2]}) {relation} {query.radius}"),
        _plain(_("cells: {sum}", sum=count)),
    ]


def within(query: Query) -> Rows:
    radius = query.radius
    return _around(query, "≤", f"1 + 3·{radius}·{radius + 1} = {1 + 3 * radius * (radius + 1)}")


def ring(query: Query) -> Rows:
    return _around(query, "=", f"6·{query.radius} = {6 * query.radius}" if query.radius else "1")


def _about_the_centre(query: Query, steps: Rows, image: Hex) -> Rows:
    rows = [[*_plain(""), *_coloured("qrs")], [*_plain(_("Cell")), *_coloured(hexes.to_cube(query.cell))]]
    if query.start == (0, 0):
        return rows + steps
    arm = [*_plain(_("− centre")), *_coloured(hexes.to_cube(query.cell - query.start))]
    return [*rows, arm, *steps, _plain(_("+ centre"), *(f"{n:>2}" for n in hexes.to_cube(image)))]


def rotation(query: Query) -> Rows:
    """With each turn the three numbers move on by one place and change their signs."""
    way, steps = 1 if query.turns > 0 else -1, []
    for turns in range(way, query.turns + way, way):
        turned = hexes.to_cube(hexes.rotate(query.cell - query.start, turns))
        name = f"{'↺' if way > 0 else '↻'} {60 * abs(turns)}°"
        order = [(place - turns) % 3 for place in range(3)]
        names = " ".join("−" * (turns % 2) + "qrs"[axis] for axis in order)
        steps.append([*_plain(name), *_coloured(turned, order), *_plain(names)])
    return _about_the_centre(query, steps, hexes.rotate(query.cell, query.turns, centre=query.start))


def reflection(query: Query) -> Rows:
    order = {"q": (0, 2, 1), "r": (2, 1, 0), "s": (1, 0, 2)}[query.axis]
    arm = hexes.to_cube(query.cell - query.start)
    q, r, __ = mirrored = [arm[axis] for axis in order]
    step = [*_plain(_("mirrored")), *_coloured(mirrored, order), *_plain(" ".join("qrs"[axis] for axis in order))]
    return _about_the_centre(query, [step], Hex(q, r) + query.start)


def to_pixel(query: Query) -> Rows:
    q, r = query.cell
    along, across = (r, q) if query.grid.flat else (q, r)
    wide = f"{query.size}·√3·({along} + {_term(across)}/2)", query.size * sqrt(3) * (along + across / 2)
    narrow = f"{query.size}·1.5·{_term(across)}", query.size * 1.5 * across
    terms = zip("xy", (narrow, wide) if query.grid.flat else (wide, narrow), strict=True)
    return [row for name, (sum_, value) in terms for row in (_plain(f"{name} = {sum_}"), _plain(f"  = {value:.1f}"))]


def array_place(query: Query) -> tuple[tuple[int, ...], tuple[int, int]]:
    """The cell's column and row, and the least column and row of the grid."""
    columns, rows = zip(*places(query.grid), strict=True)
    return numbers(query.cell, query.grid.system)[:2], (min(columns), min(rows))


@lru_cache(maxsize=4)
def places(grid: Grid) -> frozenset[tuple[int, ...]]:
    return frozenset(numbers(cell, grid.system)[:2] for cell in grid.cells)


def array(query: Query) -> Rows:
    (column, row), (left, top) = array_place(query)
    return [
        _plain(f"array[{row} − {_term(top)}][{column} − {_term(left)}]"),
        _plain(f"= array[{row - top}][{column - left}]"),
    ]


def wrap(query: Query) -> Rows:
    """How the cell of the range that lies furthest out gets back onto the map."""
    far = max(hexes.ring(query.cell, query.radius), key=lambda cell: hexes.distance((0, 0), cell))
    wrapped = hexes.wrap(far, query.land.radius)
    rows: list[tuple[Words, Hex]] = [(_("furthest out"), far), (_("− its map's centre"), far - wrapped), ("=", wrapped)]
    return [[*_plain(name), *_coloured(hexes.to_cube(cell))] for name, cell in rows]


def rank(text: Words) -> Callable[[Query], Rows]:
    """For a search, the formula is the rule by which it takes the next cell from its frontier."""
    return lambda query: [_plain(_("Next from the frontier:")), _plain(text)]
