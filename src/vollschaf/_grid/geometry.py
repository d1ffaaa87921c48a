"""From cells to points and SVG paths. A hexagon's corners are 50 units from its centre."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import atan2, cos, dist, radians, sin, sqrt
from typing import TypeAlias

from vollschaf.hexes import Hex, neighbours

Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom."""

RADIUS = 50
_WIDTH = RADIUS * sqrt(3)

around = lru_cache(maxsize=16384)(neighbours)


@lru_cache(maxsize=32768)
def centre(cell: Hex, flat: bool = False) -> Point:
    q, r = cell
    if flat:
        return 1.5 * RADIUS * q, round(_WIDTH * (r + q / 2), 1)
    return round(_WIDTH * (q + r / 2), 1), 1.5 * RADIUS * r


def bounds(points: Iterable[Point], margin: float) -> list[float]:
    """Left, top, width and height."""
    xs, ys = zip(*list(points) or [(0.0, 0.0)], strict=True)
    box = min(xs) - margin, min(ys) - margin, max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
    return [round(length, 1) for length in box]


def polyline(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


@lru_cache(maxsize=16384)
def _corner(cell: Hex, side: int, flat: bool, radius: float = RADIUS) -> Point:
    """The corner at which `side` ends, going anticlockwise."""
    x, y = centre(cell, flat)
    angle = radians(60 * side + (0 if flat else 30))
    return x + radius * cos(angle), y - radius * sin(angle)


@lru_cache(maxsize=4096)
def hexagon(cell: Hex, flat: bool = False, radius: float = RADIUS) -> str:
    return polyline(_corner(cell, side, flat, radius) for side in range(6)) + "Z"


@lru_cache(maxsize=32768)
def centre_text(cell: Hex, flat: bool = False) -> str:
    return "{:.0f},{:.0f}".format(*centre(cell, flat))


@lru_cache(maxsize=64)
def relative_hexagon(flat: bool, radius: float) -> str:
    """A hexagon around the point where the path has got to."""
    corners = [(round(x, 1), round(y, 1)) for x, y in (_corner(Hex(0, 0), side, flat, radius) for side in range(6))]
    steps = (f"{x - from_x:.1f} {y - from_y:.1f}" for (from_x, from_y), (x, y) in pairwise([(0.0, 0.0), *corners]))
    return f"m{next(steps)}l{' '.join(steps)}z"


def outline(cells: Collection[Hex], flat: bool = False, inset: float = 0) -> str:
    """Closed loops around `cells` and their holes, `inset` units inside the true edge."""
    open_sides = {(cell, side) for cell in cells for side, beside in enumerate(around(cell)) if beside not in cells}
    loops = []
    for cell, side in sorted(open_sides):
        points = []
        while (cell, side) in open_sides:
            open_sides.remove((cell, side))
            ahead = around(cell)[(side + 1) % 6]
            if ahead in cells:
                # A hollow corner moves inwards along the side that the two cells share.
                (x, y), (far_x, far_y) = _corner(cell, side, flat), _corner(cell, side + 1, flat)
                points.append((x + (far_x - x) * inset / RADIUS, y + (far_y - y) * inset / RADIUS))
                cell, side = ahead, (side - 1) % 6
            else:
                points.append(_corner(cell, side, flat, RADIUS - inset))
                side = (side + 1) % 6
        if points:
            loops.append(polyline(points) + "Z")
    return "".join(loops)


def arrow(start: Point, end: Point, width: float, gap: float = 26) -> str:
    """An arrow as one closed shape, from `gap` units after `start` to just before `end`."""
    angle = atan2(end[1] - start[1], end[0] - start[0])

    def beside(point: Point, along: float, across: float) -> Point:
        return point[0] + along * cos(angle) - across * sin(angle), point[1] + along * sin(angle) + across * cos(angle)

    neck, half = -8 - 2.2 * width, width / 2
    left = [(start, gap, half), (end, neck, half), (end, neck, 3 * half)]
    right = [(point, along, -across) for point, along, across in reversed(left)]
    return polyline(beside(*corner) for corner in [*left, (end, -8, 0), *right]) + "Z"


def shaft(start: Point, end: Point) -> str:
    """The line along the middle of an `arrow`."""
    length = dist(start, end)
    return polyline([_between(start, end, 32 / length), _between(start, end, 1 - 20 / length)])


def shifted(start: Point, end: Point, across: float) -> tuple[Point, Point]:
    """The line from `start` to `end`, moved sideways."""
    x, y = (across * side / dist(start, end) for side in (start[1] - end[1], end[0] - start[0]))
    return (start[0] + x, start[1] + y), (end[0] + x, end[1] + y)


def shared_side(cell: Hex, neighbour: Hex, flat: bool = False) -> str:
    """The line that two neighbours share."""
    direction = around(cell).index(neighbour)
    return polyline([_corner(cell, (direction - 1) % 6, flat), _corner(cell, direction, flat)])


class Obstacles:
    """Boxes that lines must not run through, filed by the squares of the plane that they touch."""

    _SQUARE = 100

    def __init__(self, boxes: Iterable[Box]) -> None:
        self._boxes: dict[tuple[int, int], list[Box]] = {}
        for box in boxes:
            for square in self._squares(box):
                self._boxes.setdefault(square, []).append(box)

    def line_around(self, points: Sequence[Point]) -> str:
        """A polyline with a gap wherever it meets a box."""
        pieces: list[list[Point]] = []
        for start, end in pairwise(points):
            for first, last in self._clear_shares(start, end):
                if first > 0 or not pieces or pieces[-1][-1] != start:
                    pieces.append([_between(start, end, first)])
                pieces[-1].append(end if last == 1 else _between(start, end, last))
        return "".join(map(polyline, pieces))

    def _clear_shares(self, start: Point, end: Point) -> Iterator[tuple[float, float]]:
        (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
        near = {box for square in self._squares((left, top, right, bottom)) for box in self._boxes.get(square, ())}
        reached = 0.0
        for enters, leaves in sorted(_shares_inside(start, end, box) for box in near):
            if enters < leaves:
                if enters > reached:
                    yield reached, enters
                reached = max(reached, leaves)
        if reached < 1:
            yield reached, 1

    def _squares(self, box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(length // self._SQUARE) for length in box)
        return product(range(left, right + 1), range(top, bottom + 1))


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _shares_inside(start: Point, end: Point, box: Box) -> tuple[float, float]:
    """How far along the line it enters and leaves the box. If it misses the box, it leaves no later than it enters."""
    enters, leaves = 0.0, 1.0
    for at, to, low, high in zip(start, end, box[:2], box[2:], strict=True):
        if at != to:
            one, other = sorted([(low - at) / (to - at), (high - at) / (to - at)])
            enters, leaves = max(enters, one), min(leaves, other)
        elif not low <= at <= high:
            return 0, 0
    return enters, leaves
