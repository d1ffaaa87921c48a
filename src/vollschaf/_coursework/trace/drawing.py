"""Draws the variables of a step. Each keeps its colour and its place in a cell for the whole trace."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from math import dist
from typing import Any

from vollschaf import hexes
from vollschaf._coursework.trace.history import HeldValue
from vollschaf._coursework.trace.recording import Recording, Source
from vollschaf._coursework.trace.values import Kind, cells_among, in_queue_order, is_cell
from vollschaf._grid import geometry
from vollschaf._grid.grid import MAX_CELLS, fitted_text, small_coordinates
from vollschaf._grid.heat_map import number_text
from vollschaf._grid.scene import ART, Data, Scene, hexagons, path
from vollschaf._rules import Position
from vollschaf._rules.scenes import field_scene
from vollschaf.hexes import Hex

_AREAS = ("set", "queue", "entries", "groups")
_WITH_TEXT = ("labels", "queue", "entries", "groups")
_FILLS = ("#7fdde6", "#ffb066", "#ffa3cf", "#ffe36e", "#b9a4f2", "#9bd06b")
_INKS = ("#8a2be2", "#d1242a", "#1558c0", "#22252b", "#0b6b3a", "#8a5a2b")
_AREA_RADII = (43, 36, 29, 22)  # Later areas are smaller, so that the ground and earlier ones show around them.
_RING_RADII = (44, 37, 30)
_DASHES = ("none", "13 10", "0 10")
_SIGN_DASHES = ("none", "24 26", "0 25")
_TEXT_PLACES = ((0, -1, 26, 56), (-13, -27, 18, 24), (13, -27, 18, 24))  # Right, down, size and room.
_TERRAIN = "#7a5c2e"
_PLUS = "m-10 0h20m-10-10v20"
_CROSS = "m-8-8 16 16m0-16-16 16"
_MOST_NUMBERED = 40
_REACH = 8  # Without a field, cells that are further than this from the first ones are listed but not drawn.


@dataclass(frozen=True)
class Look:
    colour: str
    rank: int  # Among the function's variables of the same sort.
    text_place: int


@dataclass
class Drawn:
    """One variable's shapes, and its sign for the legend."""

    sign: Data
    under: list[Data] = field(default_factory=list)
    over: list[Data] = field(default_factory=list)


class Painter:
    def __init__(self, recording: Recording, marked: Collection[Hex] = ()) -> None:
        """The `marked` cells are shown, also if no variable ever holds them."""
        sources = recording.sources.values()
        versions = [version for source in sources for past in source.histories.values() for version in past.versions]
        self._has_sheep = any(version.kind == "position" for version in versions)
        given = _field_among(recording.arguments)
        self._field_argument = recording.arguments.index(given) if given else None
        self._field, self._margin = _cells_to_show(given, recording.arguments, versions, marked)
        self._cells = {cell: cell for cell in self._field | self._margin}  # It also turns a plain pair into a Hex.
        self._looks = self._choose_looks(sources)
        self._last_drawn: dict[tuple[Source, str], tuple[HeldValue, Drawn | None]] = {}

    def background(self, position: Position | None, before: Position | None, *, coordinates: bool) -> Scene:
        """The cells, with the sheep of `position`. The stacks that differ from `before` are shaded."""
        scene = field_scene(position.cells, position.stacks) if position else Scene()
        scene.add_cells(self._field.difference(scene.cells), "table" if self._has_sheep else "plain")
        scene.add_cells(self._margin.difference(scene.cells), "table")
        if position and before:
            moved = [cell for cell, stack in position.stacks.items() if before.stacks.get(cell) != stack]
            scene.tint(moved, "#1f4d2b", 0.4)
        for cell, data in scene.cells.items() if coordinates else ():
            if data["kind"] != "table":
                data["texts"] = [small_coordinates(cell, "axial", False, 31 if "stack" in data else 25)]
        return scene

    def _choose_looks(self, sources: Iterable[Source]) -> dict[tuple[Source, str], Look]:
        looks: dict[tuple[Source, str], Look] = {}
        colours: dict[bool, dict[str, str]] = {True: {}, False: {}}
        for source in sources:
            kinds: dict[str, Kind] = {}
            for name, history in source.histories.items():
                drawn = (each for each in history.versions if each.kind)
                if not self._is_field(source, name) and (first := next(drawn, None)):
                    kinds[name] = first.kind
            # A dictionary's labels get the middle of the cell, unless sheep stand there.
            with_text = sorted(
                (name for name in kinds if kinds[name] in _WITH_TEXT), key=lambda n: kinds[n] != "labels"
            )
            for name, kind in kinds.items():
                is_area = kind in _AREAS
                palette, taken = _FILLS if is_area else _INKS, colours[is_area]
                alike = [other for other in kinds if (kinds[other] in _AREAS if is_area else kinds[other] == kind)]
                place = with_text.index(name) + self._has_sheep if name in with_text else len(_TEXT_PLACES)
                colour = "" if kind == "position" else taken.setdefault(name, palette[len(taken) % len(palette)])
                looks[source, name] = Look(colour or _INKS[0], alike.index(name), place)
        return looks

    def _is_field(self, source: Source, name: str) -> bool:
        """The argument that the grid was made from needs no colour, unless the function changes it."""
        is_given = name in source.given and source.given[name] == self._field_argument
        versions = source.histories[name].versions
        return is_given and len(versions) == 1 and self._field == set(cells_among(versions[0].kind, versions[0].items))

    def verdict(self, cells: Iterable[Hex], *, is_missing: bool) -> Drawn:
        """Marks the cells that a failed answer lacks with a plus, or those that it should not have with a cross."""
        colour, strokes = ("#0b6b3a", _PLUS) if is_missing else ("#d1242a", _CROSS)
        shown = self._shown(cells)
        corners = [(x - 30, y + 4) for x, y in map(geometry.centre, shown)]
        signs = "".join(f"M{x:.0f} {y:.0f}{strokes}" for x, y in corners)
        over = [hexagons(shown, False, 50, stroke=colour, stroke_width=5)]
        over += [path(signs, stroke="#fff", stroke_width=10), path(signs, stroke=colour, stroke_width=5)]
        return Drawn(path(f"M0 0{strokes}", stroke=colour, stroke_width=4, transform="scale(4)"), over=over)

    def draw(self, source: Source, name: str, version: HeldValue) -> Drawn | None:
        known, drawn = self._last_drawn.get((source, name), (None, None))
        if known is not version:
            look = self._looks.get((source, name))
            if look:
                drawn = self._drawn(version.kind, version.items, look) if version.kind else None
            elif version.kind == "labels" and all(type(cost) in (int, float) for _cell, cost in version.items):
                drawn = self._terrain(dict(version.items))
            else:
                drawn = Drawn(path(ART["hex"], fill="#f5f3ea", stroke="#888", stroke_width=6)) if version.kind else None
            self._last_drawn[source, name] = version, drawn
        return drawn

    def _terrain(self, costs: dict[Any, float]) -> Drawn:
        """A field of costs is darker where it costs more, and those cells have their cost at the side."""
        levels = sorted(set(costs.values()))
        drawn = Drawn(path(ART["hex"], fill=_TERRAIN, fill_opacity=0.6, stroke="#888", stroke_width=6))
        for rank, level in enumerate(levels[1:], 1):
            cells = self._shown(cell for cell, cost in costs.items() if cost == level)
            opacity = round(0.15 + 0.55 * rank / (len(levels) - 1), 2)
            drawn.under.append(hexagons(cells, False, 50, fill=_TERRAIN, fill_opacity=opacity))
            for x, y in map(geometry.centre, cells):
                drawn.over.append(fitted_text(_label(level), x + 29, y, 16, 18, ART["ink"]))
        return drawn

    def _drawn(self, kind: Kind, items: tuple[Any, ...], look: Look) -> Drawn:
        colour = look.colour
        if kind == "position":
            return Drawn(path(ART["hex"], fill=ART["meadow"][0], stroke="#4c8334", stroke_width=6))
        if kind == "cell":
            style = {"stroke": colour, "stroke_dasharray": _DASHES[look.rank % 3]}
            shown, radius = self._shown(items), _RING_RADII[look.rank % 3]
            rings = [hexagons(shown, False, radius, stroke="#fff", stroke_width=9, stroke_opacity=0.7)]
            rings.append(hexagons(shown, False, radius, stroke_width=6, **style))
            sign = path(ART["hex"], fill="#fff", stroke_width=14, transform="scale(.9)", stroke=colour)
            sign["stroke-dasharray"] = _SIGN_DASHES[look.rank % 3]
            return Drawn(sign, over=rings)
        if kind in ("arrows", "move"):
            pairs = items if kind == "arrows" else [(items[0].origin, items[0].target)]
            cells = self._cells
            arrows = [_arrow(cells[a], cells[b]) for a, b in pairs if _is_in(a, cells) and _is_in(b, cells) and a != b]
            sign = path("M-40 0H40M10-28 40 0 10 28", stroke=colour, stroke_width=14)
            return Drawn(sign, over=[path("".join(arrows), stroke=colour, stroke_width=4)])
        if kind == "labels":
            labels = {self._cells[key]: _label(value) for key, value in items if _is_in(key, self._cells)}
            sign = path("M-20-40-30 40M30-40 20 40M-45-15H50M-50 15H45", stroke=colour, stroke_width=13)
            return Drawn(sign, over=_texts(labels, look.text_place, colour))
        numbered = self._numbered(kind, items)
        area = hexagons(numbered, False, _AREA_RADII[look.rank % 4], fill=colour, stroke="#fff", stroke_width=1.5)
        if len(numbered) > _MOST_NUMBERED and kind != "groups":  # The front of a long queue is what matters.
            numbered = dict(islice(numbered.items(), _MOST_NUMBERED // 4))
        texts = [] if kind == "set" else _texts(numbered, look.text_place, ART["ink"])
        return Drawn(path(ART["hex"], fill=colour), [area], texts)

    def _shown(self, cells: Iterable[Any]) -> list[Hex]:
        return [self._cells[cell] for cell in cells if _is_in(cell, self._cells)]

    def _numbered(self, kind: Kind, items: tuple[Any, ...]) -> dict[Hex, int]:
        """Each cell with its index in the queue, or with the index of its group."""
        if kind == "groups":
            return {cell: n for n, group in enumerate(items) for cell in self._shown(cells_among(kind, [group]))}
        numbered: dict[Hex, int] = {}
        # An endless loop can fill a list with repeats.
        front = items[: 2 * len(self._cells)] if kind != "set" else items
        for number, cell in enumerate(in_queue_order(front) if kind == "entries" else front):
            if _is_in(cell, self._cells):
                numbered.setdefault(self._cells[cell], number)
        return numbered


def _is_in(value: Any, cells: Collection[Hex]) -> bool:
    return (type(value) is Hex or is_cell(value)) and value in cells


def _field_among(arguments: list[HeldValue]) -> HeldValue | None:
    """The largest collection of cells that the function was given."""
    collections = [version for version in arguments if version.kind in ("set", "queue", "labels")]
    return max(collections, key=lambda version: len(version.items), default=None)


def _cells_to_show(
    given: HeldValue | None, arguments: list[HeldValue], versions: list[HeldValue], marked: Collection[Hex]
) -> tuple[set[Hex], set[Hex]]:
    """The field, and the cells around it that some variable holds."""
    seen = {Hex(*map(int, cell)) for version in versions for cell in cells_among(version.kind, version.change[2])}
    seen.update(marked)
    field = {cell for version in versions if version.kind == "position" for cell in version.change[2][0].cells}
    if given and not field:
        field = {Hex(*map(int, cell)) for cell in islice(cells_among(given.kind, given.items), MAX_CELLS)}
    first = [Hex(*map(int, version.items[0])) for version in arguments if version.kind == "cell"]
    anchors = [*field, *first] or [min(seen, key=lambda cell: hexes.distance(cell, (0, 0)), default=Hex(0, 0))]
    spans = _spans(anchors, 3 if field else _REACH)
    near = {cell for cell in seen if all(n in span for n, span in zip(hexes.to_cube(cell), spans, strict=True))}
    if field:
        return field, near - field
    qs, rs, ss = _spans([*near, *anchors], 1)
    if len(qs) * len(rs) > MAX_CELLS / 4:
        return near, set()
    return {Hex(q, r) for q in qs for r in rs if -q - r in ss}, set()


def _spans(cells: list[Hex], margin: int) -> list[range]:
    """The ranges of q, r and s that take in `cells` and a margin."""
    return [range(min(axis) - margin, max(axis) + margin + 1) for axis in zip(*map(hexes.to_cube, cells), strict=True)]


def _label(value: Any) -> str:
    if type(value) in (int, float):
        return number_text(value, 3) if abs(value) < 1e300 else "∞" if value > 0 else "…"
    return " ".join(str(value)[:20].split()) if type(value) in (str, bool, type(None)) else "•"


def _texts(labels: dict[Hex, Any], place: int, colour: str) -> list[Data]:
    return [_text(cell, label, place, colour) for cell, label in labels.items()] if place < len(_TEXT_PLACES) else []


@lru_cache(maxsize=8192)
def _text(cell: Hex, label: object, place: int, colour: str) -> Data:
    (x, y), (right, down, size, room) = geometry.centre(cell), _TEXT_PLACES[place]
    return fitted_text(str(label), x + right, y + down, size, room, colour)


@lru_cache(maxsize=8192)
def _arrow(origin: Hex, target: Hex) -> str:
    """A thin arrow that leaves the middle of both cells free."""
    (x, y), (end_x, end_y) = start, end = geometry.centre(origin), geometry.centre(target)
    right, down = (end_x - x) / dist(start, end), (end_y - y) / dist(start, end)
    tip_x, tip_y = end_x - 24 * right, end_y - 24 * down
    barbs = [(tip_x - 11 * right + side * down, tip_y - 11 * down - side * right) for side in (-8, 8)]
    shaft = geometry.polyline([(x + 24 * right, y + 24 * down), (tip_x, tip_y)])
    return shaft + geometry.polyline([barbs[0], (tip_x, tip_y), barbs[1]])
