"""A counterexample, drawn twice: with the expected answer and with the student's."""

from vollschaf._drawing import Scene, position_scene
from vollschaf._drawing.scene import text
from vollschaf._drawing.svg import paint_svg
from vollschaf._teaching.exercises.attempts import Attempt
from vollschaf._teaching.exercises.exercise import Exercise
from vollschaf.hexes import Hex, distance, within


def counterexample(exercise: Exercise, failure: Attempt) -> list[str]:
    """Two SVG pictures, or only the first if the student's answer is nothing to draw."""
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
    for scene in scenes:
        if not {"position", "cells"}.intersection(exercise.parameters):
            scene.add_cells(in_view)
        scene.in_view = in_view
        _name_cells(scene, exercise, failure)
    return [paint_svg(scene, exercise.signature(), min(340, 0.7 * scene.data()["view"][2])) for scene in scenes]


def _setting(exercise: Exercise, failure: Attempt) -> Scene:
    given = dict(zip(exercise.parameters, failure.case, strict=True))
    if "position" in given:
        scene = position_scene(given["position"])
        if "direction" in given:
            scene.arrow(given["cell"], given["cell"] + given["direction"], "black", width=6)
        return scene
    scene = Scene()
    if "cells" in given:
        scene.add_cells(given["cells"])
        return scene
    cells = [value for value in failure.case if isinstance(value, Hex)]
    reach = max(1, given.get("radius", 1 + (exercise.name == "diagonals")), distance(cells[0], cells[-1]))
    around = within((0, 0), distance(cells[0], (0, 0))) if "cell" in given else []
    scene.add_cells([*within(cells[0], reach), *around])
    return scene


def _name_cells(scene: Scene, exercise: Exercise, failure: Attempt) -> None:
    scene.show_coordinates()
    names: dict[Hex, list[str]] = {}
    for name, value in zip(exercise.parameters, failure.case, strict=True):
        if isinstance(value, Hex) and name != "direction":
            names.setdefault(value, []).append(name)
    for cell, given in names.items():
        if "stack" not in scene.cells[cell]:
            scene.outline([cell], "purple", width=5)
        x, y = scene.centre(cell)
        scene.over.append(text(", ".join(given), x, y - 32 * ("stack" in scene.cells[cell]), 22))
