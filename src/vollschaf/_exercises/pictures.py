"""A counterexample, drawn twice: with the expected answer and with the student's."""

from collections.abc import Collection

from vollschaf._base.checks import as_whole
from vollschaf._drawing import Scene, position_scene
from vollschaf._drawing.scene import text
from vollschaf._drawing.svg import paint_svg
from vollschaf._exercises.answers import FURTHEST_DRAWN, near
from vollschaf._exercises.attempts import Attempt
from vollschaf._exercises.parts import Exercise
from vollschaf._rules import Position
from vollschaf.hexes import Hex, distance, within


def counterexample(exercise: Exercise, failure: Attempt) -> list[str]:
    """Returns SVG pictures of the expected answer and of the student's, leaving out those with nothing to draw."""
    expected, draw = _setting(exercise, failure), exercise.kind.draw
    scenes = [expected]
    if draw:
        draw(expected, failure.expected)
    if exercise.evidence:
        exercise.evidence(expected, *failure.case)
    if draw and failure.verdict == "wrong":
        scenes.append(_setting(exercise, failure))
        draw(scenes[1], failure.answer)
    in_view = set[Hex]().union(*(scene.in_view for scene in scenes))
    if not in_view:
        return []
    for scene in scenes:
        if _field_in(failure) is None:
            scene.add_cells(in_view)
        scene.in_view = in_view
        _name_cells(scene, exercise, failure)
    return [paint_svg(scene, exercise.signature(), min(340, 0.7 * scene.data()["view"][2])) for scene in scenes]


def _setting(exercise: Exercise, failure: Attempt) -> Scene:
    given = dict(zip(exercise.parameters, failure.case, strict=True))
    cells = [value for name, value in given.items() if isinstance(value, Hex) and name != "direction"]
    field, scene = _field_in(failure), Scene()
    if isinstance(field, Position):
        scene = position_scene(field)
        if cells and isinstance(direction := given.get("direction"), Hex) and direction != (0, 0):
            scene.arrow(cells[0], cells[0] + direction, "black", width=6)
    elif field:
        scene.add_cells(field)
    elif cells := near(cells):
        radius = as_whole(given.get("radius", 1 + (exercise.name == "diagonals"))) or 1
        reach = min(max(1, radius, distance(cells[0], cells[-1])), FURTHEST_DRAWN)
        around = within((0, 0), distance(cells[0], (0, 0))) if "cell" in given else []
        scene.add_cells([*within(cells[0], reach), *around])
    return scene


def _field_in(failure: Attempt) -> Position | Collection[Hex] | None:
    fields = (
        value
        for value in failure.case
        if isinstance(value, Position)
        or (isinstance(value, frozenset | list) and all(isinstance(cell, Hex) for cell in value))
    )
    return next(fields, None)


def _name_cells(scene: Scene, exercise: Exercise, failure: Attempt) -> None:
    scene.show_coordinates()
    names: dict[Hex, list[str]] = {}
    for name, value in zip(exercise.parameters, failure.case, strict=True):
        if isinstance(value, Hex) and name != "direction" and value in scene.cells:
            names.setdefault(value, []).append(name)
    for cell, given in names.items():
        if "stack" not in scene.cells[cell]:
            scene.outline([cell], "purple", width=5)
        x, y = scene.centre(cell)
        scene.over.append(text(", ".join(given), x, y - 32 * ("stack" in scene.cells[cell]), 22))
