"""Draws the result of each of the explorer's geometric tools, and returns a few words about it for the heading."""

from collections.abc import Collection, Sequence
from itertools import cycle
from math import atan2, cos, degrees, dist, radians, sin

from vollschaf import hexes
from vollschaf._base.text import Words, _, joined, ngettext
from vollschaf._grid import geometry
from vollschaf._grid.marks import Marks
from vollschaf._grid.scene import Scene, path, text
from vollschaf._grid.systems import AXIS_COLOURS, numbers
from vollschaf._practice.explorer import formulas
from vollschaf._practice.explorer.paper import ANSWER, call_out, hush, is_large, mark, stand_out, write
from vollschaf._practice.explorer.query import Query
from vollschaf._rules import SightLine
from vollschaf.hexes import Hex
from vollschaf.hexes._pixels import Orientation

_AXIS_TINTS = ("#d3ecdb", "#d8e4fa", "#f4dcf2")
_GROUP_COLOURS = (ANSWER, "#9fe3ea", "#ffc2dd", "#ffc48a")
_ORANGE = "#e07b00"
_RED = "#d1262b"
_INK = "#3d4138"
_DOTTED = {"stroke_dasharray": "0 11"}
_MOST_THAT_STAND_OUT = 12


def _rule(scene: Scene, points: Sequence[geometry.Point], colour: str, width: float, **look: object) -> None:
    scene.lines.append((list(points), {"stroke": colour, "stroke_width": width, **look}))


def _dot(scene: Scene, x: float, y: float) -> None:
    scene.under.append(path(f"M{x:.1f} {y:.1f}h0", stroke=_RED, stroke_width=14))


def coordinates(scene: Scene, query: Query, cube: tuple[int, int, int]) -> Words:
    """Tints the three rows through the cell. Along each, one number stays the same."""
    colours: dict[Hex, str] = {}
    for axis, (tint, along) in enumerate(zip(_AXIS_TINTS, (Hex(0, 1), Hex(1, 0), Hex(1, -1)), strict=True)):
        reach = hexes.distance((0, 0), query.cell) + query.land.radius
        row = query.grid.cells.intersection(query.cell + along * n for n in range(-reach, reach + 1)) - {query.cell}
        colours |= dict.fromkeys(row, tint)
        if query.grid.system in ("axial", "cube"):
            stand_out(scene, query.grid, row, [axis])
    names = {tint: _("same {axis}", axis=axis) for tint, axis in zip(_AXIS_TINTS, "qrs", strict=True)}
    Marks(colours=colours | {query.cell: ANSWER}, legend=names).draw(scene)
    return _("q = {q}, r = {r}, s = {s}", q=cube[0], r=cube[1], s=cube[2])


def area(scene: Scene, query: Query, cells: Collection[Hex]) -> Words:
    mark(scene, cells)
    shown = sum(cell in scene.cells for cell in cells)
    if shown <= _MOST_THAT_STAND_OUT:
        stand_out(scene, query.grid, cells)
    beyond = _("on the grid, and {count} beyond it", count=len(cells) - shown) if shown < len(cells) else ""
    return joined([ngettext("{count} cell", "{count} cells", shown), beyond])


def in_order(scene: Scene, query: Query, cells: list[Hex]) -> Words:
    for number, cell in enumerate(() if is_large(scene) else cells):
        write(scene, cell, number)
    return area(scene, query, cells)


def distance(scene: Scene, query: Query, steps: int) -> Words:
    cells = hexes.line(query.start, query.cell)
    mark(scene, cells)
    hush(scene, cells[:-1])
    Marks(paths={"": tuple(cells)}).draw(scene)
    start, cell = query.grid.name(query.start), query.grid.name(query.cell)
    return _("{steps} from {start} to {cell}", start=start, cell=cell, steps=steps)


def line(scene: Scene, query: Query, cells: list[Hex]) -> Words:
    said = area(scene, query, cells)
    hush(scene, cells[:-1])
    _rule(scene, [scene.centre(query.start), scene.centre(query.cell)], _RED, 4)
    (qx, qy), (rx, ry) = scene.centre(Hex(1, 0)), scene.centre(Hex(0, 1))
    for q, r in formulas.sample_points(query)[1:-1]:
        _dot(scene, q * qx + r * rx, q * qy + r * ry)
    return said


def _image(scene: Scene, query: Query, image: Hex, before: str, after: str) -> Words:
    """Draws the image with an outline, which the page moves from the CSS transform `before` to `after`."""
    mark(scene, [image])
    call_out(scene, query.grid, image)
    x, y = scene.centre(query.start)
    start, end = (f"translate({x}px,{y}px) {step} translate({-x}px,{-y}px)" for step in (before, after))
    moving = {"class": "vs-moving", "style": f"--vs-from:{start};--vs-to:{end}"}
    if image in scene.cells:
        scene.under.append(path(geometry.hexagon(image, scene.flat, 46), stroke=_RED, stroke_width=5, **moving))
    return f"{query.grid.name(query.cell)} → {query.grid.name(image)}"


def _clear_way(scene: Scene, points: Sequence[geometry.Point], keep: Collection[Hex]) -> None:
    """Takes the coordinates off the cells that a line through the points crosses."""
    orientation: Orientation = "flat" if scene.flat else "pointy"
    crossed = {hexes.from_pixel(point, size=geometry.RADIUS, orientation=orientation) for point in points}
    hush(scene, crossed.difference(keep))


def rotation(scene: Scene, query: Query, image: Hex) -> Words:
    (x, y), (from_x, from_y) = centre, first = scene.centre(query.start), scene.centre(query.cell)
    radius, angle = dist(centre, first), atan2(from_y - y, from_x - x)
    angles = (angle - radians(5 * step) * (1 if query.turns > 0 else -1) for step in range(12 * abs(query.turns) + 1))
    arc = [(x + radius * cos(each), y + radius * sin(each)) for each in angles]
    arms = [cell for end in (query.cell, image) for cell in hexes.line(query.start, end)]
    _clear_way(scene, [*arc, *map(scene.centre, arms)], keep=(query.cell, image))
    said = _image(scene, query, image, f"rotate({60 * query.turns}deg)", "rotate(0deg)")
    _rule(scene, [first, centre], _ORANGE, 4)
    _rule(scene, [centre, scene.centre(image)], _RED, 4)
    _rule(scene, arc, _INK, 5, **_DOTTED)
    return said


def reflection(scene: Scene, query: Query, image: Hex) -> Words:
    along = hexes.DIAGONALS["qrs".index(query.axis)]
    on_mirror = [query.start + along * n for n in range(-40, 41) if query.start + along * n in scene.cells]
    (x, y), (first_x, first_y), (last_x, last_y) = map(scene.centre, (along, on_mirror[0], on_mirror[-1]))
    hush(scene, {*on_mirror, *hexes.line(query.cell, image)} - {query.cell, image})
    angle = round(degrees(atan2(y, x)))
    before, after = (f"rotate({angle}deg) scaleY({side}) rotate({-angle}deg)" for side in (-1, 1))
    said = _image(scene, query, image, before, after)
    _rule(scene, [(first_x - x / 2, first_y - y / 2), (last_x + x / 2, last_y + y / 2)], _INK, 5)
    _rule(scene, [scene.centre(query.cell), scene.centre(image)], _RED, 5, **_DOTTED)
    return said


def _show_point(scene: Scene, x: float, y: float, keep: Collection[Hex] = ()) -> None:
    """Draws how far the point lies across and down from the origin."""
    shares = [step / 40 for step in range(41)]
    _clear_way(scene, [*((x * share, 0) for share in shares), *((x, y * share) for share in shares)], keep)
    _rule(scene, [(0, 0), (x, 0)], AXIS_COLOURS[0], 5)
    _rule(scene, [(x, 0), (x, y)], AXIS_COLOURS[1], 5)
    for name, colour in zip("xy", AXIS_COLOURS, strict=False):
        scene.legend.append({"name": name, "signs": [path("M-46 0H46", stroke=colour, stroke_width=13)]})


def to_pixel(scene: Scene, query: Query, point: tuple[float, float]) -> Words:
    mark(scene, [query.cell])
    _show_point(scene, *point, keep=[query.cell])
    return f"{query.grid.name(query.cell)} → x = {point[0]:.1f}, y = {point[1]:.1f}"


def from_pixel(scene: Scene, query: Query, cell: Hex) -> Words:
    mark(scene, [cell])
    _show_point(scene, query.x, query.y)
    _dot(scene, query.x, query.y)
    return f"x = {query.x}, y = {query.y} → {query.grid.name(cell)}"


def outlined_groups(scene: Scene, query: Query, groups: list[frozenset[Hex]]) -> Words:
    for number, (group, colour) in enumerate(zip(groups, cycle(_GROUP_COLOURS)), 1):
        mark(scene, group, _("group {number}", number=number), colour)
        scene.outline(group, _INK, width=3)
    sizes = ", ".join(str(len(group)) for group in groups[:12]) or "–"
    return _("{count} (cells: {sizes})", count=len(groups), sizes=sizes)


def field_of_view(scene: Scene, query: Query, seen: frozenset[Hex]) -> Words:
    mark(scene, query.cells - seen, _("out of sight"), "#d5d6d2")
    return area(scene, query, seen)


def sight(scene: Scene, query: Query, lines: list[SightLine]) -> Words:
    for ray in lines:
        mark(scene, ray.path)
        hush(scene, ray.path[:-1])
        if ray.target:
            call_out(scene, query.grid, ray.target)
            _rule(scene, [scene.centre(query.cell), scene.centre(ray.target)], _RED, 6)
    return _("{count} of 6 are open", count=sum(bool(ray.path) for ray in lines))


def wrapped(scene: Scene, query: Query, cells: list[Hex]) -> Words:
    near = set(hexes.within(query.cell, query.radius))
    around = scene.cells.keys() & set(cells) - near
    mark(scene, near)
    mark(scene, around, _("wrapped around"), _GROUP_COLOURS[1])
    Marks(legend={ANSWER: _("in range"), _GROUP_COLOURS[1]: _("wrapped around")}).draw(scene)
    return ngettext(
        "{count} cell comes in from the other side", "{count} cells come in from the other side", len(around)
    )


def array(scene: Scene, query: Query, result: object) -> Words:
    """Draws the array that stores the map, beside it. Its grey places are wasted."""
    (column, row), (first_column, first_row) = formulas.array_place(query)
    used = {(c - first_column, r - first_row) for c, r in formulas.places(query.grid)}
    column, row = column - first_column, row - first_row
    columns, rows = (max(lengths) + 1 for lengths in zip(*used, strict=True))
    left, top, width, height = scene.view_box()
    size = max(width, height) / 19
    step = 0.6 * max(width, height) / max(columns, rows)
    left, top = left + width + 1.6 * size, top + (height - rows * step) / 2

    def squares(places: Collection[tuple[int, int]], colour: str) -> None:
        shape = "".join(
            f"M{left + c * step:.1f} {top + r * step:.1f}h{step:.1f}v{step:.1f}h{-step:.1f}z" for c, r in sorted(places)
        )
        scene.under.append(path(shape, fill=colour, stroke="#a9a594", stroke_width=1.5))

    squares({(c, r) for c in range(columns) for r in range(rows)} - used, "#c9cac4")
    squares(used, "#f5f3ea")
    squares([place for place in used if place[1] == row], _AXIS_TINTS[1])
    squares([(column, row)], ANSWER)
    scene.over.append(text(str(column), left + (column + 0.5) * step, top - 0.7 * size, size, fill=AXIS_COLOURS[0]))
    scene.over.append(text(str(row), left - 0.9 * size, top + (row + 0.5) * step, size, fill=AXIS_COLOURS[1]))
    same_row = [cell for cell in query.grid.cells if numbers(cell, query.grid.system)[1] == row + first_row]
    colours = dict.fromkeys(same_row, _AXIS_TINTS[1]) | {query.cell: ANSWER}
    Marks(colours=colours, legend={_AXIS_TINTS[1]: _("one row of the array"), "#c9cac4": _("unused")}).draw(scene)
    scene.corners = [(left + columns * step + 20, top)]
    return _("{used} of {places} places are used", used=len(used), places=columns * rows)
