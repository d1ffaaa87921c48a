"""Draws the result of each of the explorer's tools, and returns a few words about it for the heading."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from math import atan2, degrees, dist

from vollschaf import hexes
from vollschaf._base.text import Words, joined
from vollschaf._drawing import geometry
from vollschaf._drawing.grid import SYSTEMS, fitted_text, numbers
from vollschaf._drawing.scene import Scene, path
from vollschaf._modes.explorer import formulas, words
from vollschaf._modes.explorer.query import Query
from vollschaf._rules import SightLine
from vollschaf.hexes import Hex, SearchStep

_ORANGE = "#e07b00"
_MOST_LABELLED = 40
_DOTTED = {"stroke_dasharray": "0 11"}


def mark(scene: Scene, cells: Iterable[Hex], note: Words = words.MARKED, colour: str = "yellow") -> None:
    """Leaves out cells beyond the grid, so that the picture keeps its size."""
    shown = {cell for cell in cells if cell in scene.cells}
    scene.tint(shown, colour, 0.6)
    scene.outline({cell for cell in shown if "stack" in scene.cells[cell]}, colour, width=8)
    for cell in shown:
        scene.add_note(cell, note)


def write(scene: Scene, cell: Hex, label: object) -> None:
    if cell in scene.cells:
        scene.label(cell, str(label))


def coordinates(scene: Scene, query: Query, cube: tuple[int, int, int]) -> Words:
    return words.IS_AT(q=cube[0], r=cube[1], s=cube[2])


def in_every_system(query: Query, cube: object) -> Words:
    rows = (joined([words.SYSTEMS[name], str(numbers(query.cell, name))], ": ") for name in SYSTEMS[:-1])
    return joined(rows, "\n")


def area(scene: Scene, query: Query, cells: Sequence[Hex]) -> Words:
    mark(scene, cells)
    shown = sum(cell in scene.cells for cell in cells)
    return joined(
        [words.cell_count(shown), words.MORE_OFF_GRID(count=len(cells) - shown) if shown < len(cells) else ""]
    )


def listed(scene: Scene, query: Query, cells: list[Hex]) -> Words:
    mark(scene, cells)
    return " ".join(map(query.grid.name, cells))


def in_order(scene: Scene, query: Query, cells: list[Hex]) -> Words:
    for number, cell in enumerate(cells):
        write(scene, cell, number)
    return area(scene, query, cells)


def distance(scene: Scene, query: Query, steps: int) -> Words:
    cells = hexes.line(query.start, query.cell)
    mark(scene, cells)
    scene.line(cells, "orange")
    return words.DISTANCE(start=query.grid.name(query.start), cell=query.grid.name(query.cell), steps=steps)


def line(scene: Scene, query: Query, cells: list[Hex]) -> Words:
    said = area(scene, query, cells)
    scene.line([query.start, query.cell], "orange", width=4)
    for (q, r), cell in zip(formulas.sample_points(query), cells, strict=True):
        (qx, qy), (rx, ry), centre = scene.centre(Hex(1, 0)), scene.centre(Hex(0, 1)), scene.centre(cell)
        point = q * qx + r * rx, q * qy + r * ry
        scene.over.append(path(geometry.polyline([point, centre]), stroke="#b3151a", stroke_width=3))
        scene.over.append(path(geometry.polyline([point, point]), stroke="#b3151a", stroke_width=13))
        data = scene.cells.get(cell, {})
        if "texts" in data and "stack" not in data:  # The coordinates move out of the point's way.
            written = ",".join(map(str, numbers(cell, query.grid.system)))
            y = centre[1] + (-19 if point[1] > centre[1] else 17)
            data["texts"] = [fitted_text(written, centre[0], y, 28, 63, least=0)]
    return said


def _image(scene: Scene, query: Query, image: Hex, before: str, after: str) -> Words:
    """Draws the image with its arm, which the page moves from the CSS transform `before` to `after`."""
    mark(scene, [image])
    x, y = scene.centre(query.start)
    start, end = (f"translate({x}px,{y}px) {step} translate({-x}px,{-y}px)" for step in (before, after))
    shape = geometry.polyline([(x, y), scene.centre(image)]) + geometry.hexagon(image, scene.flat, 44)
    scene.line([query.start, query.cell], "purple", width=4)
    moving = {"class": "vs-moving", "style": f"--vs-from:{start};--vs-to:{end}"}
    scene.under.append(path(shape, stroke=_ORANGE, stroke_width=6, **moving))
    return f"{query.grid.name(query.cell)} → {query.grid.name(image)}"


def rotation(scene: Scene, query: Query, image: Hex) -> Words:
    corners = [scene.centre(hexes.rotate(query.cell, turns, centre=query.start)) for turns in _each_turn(query.turns)]
    radius = round(dist(scene.centre(query.start), corners[0]), 1)
    arcs = "".join(f"A{radius} {radius} 0 0 {int(query.turns < 0)} {x} {y}" for x, y in corners[1:])
    scene.under.append(path(geometry.polyline(corners[:1]) + arcs, stroke=_ORANGE, stroke_width=5, **_DOTTED))
    return _image(scene, query, image, f"rotate({60 * query.turns}deg)", "rotate(0deg)")


def _each_turn(turns: int) -> range:
    return range(turns + 1) if turns > 0 else range(0, turns - 1, -1)


def reflection(scene: Scene, query: Query, image: Hex) -> Words:
    along = hexes.DIAGONALS["qrs".index(query.axis)]
    ends = [query.start + along * n for n in range(-40, 41) if query.start + along * n in scene.cells]
    (x, y), (first_x, first_y), (last_x, last_y) = map(scene.centre, (along, ends[0], ends[-1]))
    mirror = geometry.polyline([(first_x - x / 2, first_y - y / 2), (last_x + x / 2, last_y + y / 2)])
    scene.under.append(path(mirror, stroke="#22252b", stroke_width=5, stroke_dasharray="22 10 0 10"))
    scene.under.append(
        path(geometry.polyline(map(scene.centre, (query.cell, image))), stroke=_ORANGE, stroke_width=5, **_DOTTED)
    )
    angle = round(degrees(atan2(y, x)))
    before, after = (f"rotate({angle}deg) scaleY({side}) rotate({-angle}deg)" for side in (-1, 1))
    return _image(scene, query, image, before, after)


def _show_point(scene: Scene, x: float, y: float) -> None:
    legs = geometry.polyline([(0, 0), (x, 0), (x, y)])
    scene.under.append(path(legs, stroke=_ORANGE, stroke_width=3, stroke_dasharray="6 6"))
    scene.over.append(path(f"M{x:.1f} {y:.1f}h0", stroke="#b3151a", stroke_width=13))


def to_pixel(scene: Scene, query: Query, point: tuple[float, float]) -> Words:
    _show_point(scene, *point)
    return f"{query.grid.name(query.cell)} → x = {point[0]:.1f}, y = {point[1]:.1f}"


def from_pixel(scene: Scene, query: Query, cell: Hex) -> Words:
    mark(scene, [cell])
    _show_point(scene, query.x, query.y)
    return f"x = {query.x}, y = {query.y} → {query.grid.name(cell)}"


def outlined_groups(scene: Scene, query: Query, groups: list[frozenset[Hex]]) -> Words:
    for number, (group, colour) in enumerate(zip(groups, cycle(("yellow", "cyan", "pink", "orange"))), 1):
        mark(scene, group, words.IN_GROUP(number=number), colour)
        scene.outline(group, colour, width=5)
    return words.GROUP_SIZES(count=len(groups), sizes=", ".join(str(len(group)) for group in groups[:12]) or "–")


def field_of_view(scene: Scene, query: Query, seen: frozenset[Hex]) -> Words:
    mark(scene, query.cells - seen, words.HIDDEN, "grey")
    return area(scene, query, sorted(seen))


def flooded(scene: Scene, query: Query, cells: frozenset[Hex]) -> Words:
    return words.cell_count(len(cells))


def found_way(scene: Scene, query: Query, way: list[Hex] | None) -> Words:
    if way is None:
        return words.NO_WAY
    scene.line(way, "red", width=9)
    return words.WAY_FOUND(steps=len(way) - 1)


def search_step(scene: Scene, query: Query, steps: list[SearchStep], number: int, *, with_costs: bool) -> Words:
    """The search after it has looked around `number` cells. The frontier shows its order, or its costs."""
    first = steps[0].current
    step = steps[number - 1] if number else SearchStep(first, (first,), {first: None})
    mark(scene, set(step.came_from).difference(step.frontier), words.DONE, "cyan")
    mark(scene, step.frontier, words.IN_FRONTIER, "orange")
    flat, point = scene.flat, geometry.centre_text
    links = (f"M{point(before, flat)}L{point(cell, flat)}" for cell, before in step.came_from.items() if before)
    scene.under.append(path("".join(links), stroke="#16808c", stroke_width=3, stroke_opacity=0.6))
    # Every step renumbers the whole frontier, so a long one shows only the cells that come next.
    labelled = step.frontier if len(step.frontier) <= _MOST_LABELLED else step.frontier[:6]
    for place, cell in enumerate(labelled, 1):
        walked = len(step._replace(current=cell).path) - 1 if with_costs else 0
        write(scene, cell, f"{walked}+{hexes.distance(cell, query.cell)}" if with_costs else place)
    if 0 < number < len(steps):
        scene.outline([step.current], "black", width=5, dashed=True)
    return words.SO_FAR(reached=len(step.came_from), frontier=len(step.frontier))


def sight(scene: Scene, query: Query, lines: list[SightLine]) -> Words:
    for ray in lines:
        mark(scene, ray.path)
        if ray.target:
            scene.arrow(query.cell, ray.target, "green", width=6)
    return words.CAN_MOVE(count=sum(bool(ray.path) for ray in lines))


def what_stops(query: Query, lines: list[SightLine]) -> Words:
    arrows = formulas.compass(query)
    rows = (words.STOPPED[ray.stopped_by](arrow=arrows[ray.direction], count=len(ray.path)) for ray in lines)
    return joined(rows, "\n")
