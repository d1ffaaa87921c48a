"""The marks that lie over the terrain without hiding it: areas, edges, paths and markers.

Named marks get their look from their place in the dictionary. They differ in shape or dashes as well as in colour.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import cycle

from vollschaf._base.text import Words, in_language
from vollschaf._grid import geometry
from vollschaf._grid.scene import ART, Data, Scene, hexagons, paint, path
from vollschaf.hexes import Hex
from vollschaf.hexes._hex import cell_text

_MIDDLE = Hex(0, 0)
_AREA_LOOKS = (("#e08a00", "none"), ("#7a55b8", "14 9"), ("#1d6fe0", "1 9"), ("#0b8a5a", "22 8 1 8"))
_PATH_LOOKS = (("#d1262b", "none"), ("#3a1d8f", "16 13"), ("#00707c", "1 13"), ("#8a5a2b", "24 11 1 11"))
_MARKER_LOOKS = (
    ("#12823f", "M-21 0a21 21 0 1 0 42 0a21 21 0 1 0-42 0z"),
    ("#d1262b", "M0-29 8-10 28-9 13 4 17 24 0 13-17 24-13 4-28-9-8-10z"),
    ("#1d6fe0", "M-18-18H18V18H-18z"),
    ("#9b4dd6", "M0-25 24 18H-24z"),
    ("#e08a00", "M0-26 22 0 0 26-22 0z"),
)


def draw_areas(scene: Scene, areas: Mapping[Words, Collection[Hex]]) -> None:
    for number, ((name, cells), (colour, dashes)) in enumerate(zip(areas.items(), cycle(_AREA_LOOKS))):
        inset = 4 + 3 * (number % len(_AREA_LOOKS))  # So that areas which share a border both show it.
        scene.in_view.update(cells)
        if cells:
            scene.under += _area(geometry.outline(cells, scene.flat, inset), colour, dashes, 4.5)
        add_to_legend(scene, name, _area(geometry.hexagon(_MIDDLE, scene.flat, 44), colour, dashes, 9))


def _area(outline: str, colour: str, dashes: str, width: float) -> list[Data]:
    tint = path(outline, fill=colour, fill_opacity=0.13, fill_rule="evenodd")
    return [tint, path(outline, stroke=colour, stroke_width=width, stroke_dasharray=dashes)]


def draw_edges(scene: Scene, edges: Mapping[tuple[Hex, Hex], str]) -> None:
    by_colour: dict[str, list[str]] = {}
    for (cell, neighbour), colour in sorted(edges.items()):
        by_colour.setdefault(colour, []).append(geometry.shared_side(cell, neighbour, scene.flat))
        if cell not in scene.in_view and neighbour not in scene.in_view:
            scene.in_view.add(cell)
    for colour, sides in by_colour.items():
        scene.under += edge_shapes("".join(sides), colour)


def edge_shapes(line: str, colour: str, width: float = 8) -> list[Data]:
    rim = path(line, stroke=ART["ink"], stroke_width=width + 3, stroke_opacity=0.55)
    return [rim, path(line, stroke=paint(colour), stroke_width=width)]


def draw_paths(scene: Scene, paths: Mapping[Words, Sequence[Hex]]) -> None:
    for number, ((name, cells), (colour, dashes)) in enumerate(zip(paths.items(), cycle(_PATH_LOOKS))):
        look = {"stroke": colour, "stroke_width": 7 if number else 9, "stroke_dasharray": dashes}
        scene.in_view.update(cells)
        if cells:
            points = [scene.centre(cell) for cell in (cells if len(cells) > 1 else [*cells, *cells])]
            scene.lines.append((points, look))
        add_to_legend(scene, name, [path("M-46 0H46", **look | {"stroke_width": 13})])


def draw_markers(scene: Scene, markers: Mapping[Words, Hex | None]) -> None:
    for (name, cell), (colour, outline) in zip(markers.items(), cycle(_MARKER_LOOKS)):
        shape = path(outline, fill=colour, stroke="#fff", stroke_width=4)
        add_to_legend(scene, name, [shape | {"transform": "scale(1.7)"}])
        if cell is not None:
            scene.in_view.add(cell)
            x, y = scene.centre(cell)
            key = in_language(name, "en")
            scene.markers.append({"key": key, "name": name, "cell": cell_text(cell), "x": x, "y": y, "shape": shape})


def colour_sign(scene: Scene, colour: str) -> list[Data]:
    rim = hexagons([_MIDDLE], scene.flat, 47, stroke="#8a8f98", stroke_width=3)
    return [*scene.filling([_MIDDLE], colour), rim]


def add_to_legend(scene: Scene, name: Words, signs: list[Data]) -> None:
    """A name that is there already, or that starts with an underscore, is left out."""
    if name and not str(name).startswith("_") and all(entry["name"] != name for entry in scene.legend):
        scene.legend.append({"name": name, "signs": signs})
