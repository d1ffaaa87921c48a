"""The questions on mirroring and turning. The sheep are the shape, and the cell 0,0 is the middle."""

from cmath import rect, tau
from collections.abc import Callable, Sequence
from random import Random

from vollschaf._base.text import Words, _
from vollschaf._grid import geometry
from vollschaf._grid.scene import Data, Scene, paint, path
from vollschaf._practice.quizzes.fields import ORIGIN
from vollschaf._practice.quizzes.questions import Question, arrows, pick_one
from vollschaf._rules import Position
from vollschaf.hexes import Hex, distance, reflect, rotate

TURN_TEXTS = (
    _("Turn the whole field like the arrow, so that each corner moves to the next. Mark where the sheep land."),
    _("Turn the whole field like the arrow, so that each corner moves on by two. Mark where the sheep land."),
    _("Turn the sheep half way round the middle. Mark where they land."),
)

MIRRORS = ((Hex(0, 0),), (Hex(1, 0),), (Hex(2, 0),))  # The upright mirror comes first.
TURNS = ((Hex(0, 0),), (Hex(2, 0),), (Hex(1, 0),))  # 60°, then 180°, then 120°.


def _pick_image(ways: Callable[[Hex], Sequence[Hex]]) -> Callable[[Position, Random], Sequence[Hex]]:
    """A task stores only cells, so the number of the chosen mirror or turn is stored as the cell (number, 0)."""

    def pick(position: Position, rng: Random) -> Sequence[Hex]:
        images = [{ways(cell)[way] for cell in position.stacks} for way in range(len(ways(ORIGIN)))]
        fitting = [way for way, image in enumerate(images) if image and image <= position.cells]
        apart = [way for way in fitting if images[way].isdisjoint(position.stacks)]
        return pick_one(
            [[Hex(way, 0)] for way in apart or fitting], rng, "sheep whose image about the cell 0,0 lies on the field"
        )

    return pick


def _mirrored(cell: Hex) -> list[Hex]:
    return [reflect(cell, axis) for axis in ("r", "q", "s")]


def _turned(cell: Hex) -> list[Hex]:
    return [rotate(cell, turns) for turns in (1, 2, 3)]


pick_mirror, pick_turn = _pick_image(_mirrored), _pick_image(_turned)


def _arc(scene: Scene, start: Hex, sixths: int, ink: str) -> list[Data]:
    """Returns an arrow along the circle on which a cell moves when the field turns about 0,0."""
    point = complex(*scene.centre(start))
    angle, gap = sixths * tau / 6, min(0.3, 30 / max(abs(point), 1))
    points = [point * rect(1, -gap - (angle - 2 * gap) * step / 24) for step in range(25)]
    back = (points[-2] - points[-1]) / (abs(points[-2] - points[-1]) or 1) * 18
    head = [points[-1] + back * rect(1, 0.6), points[-1], points[-1] + back * rect(1, -0.6)]
    shape = "".join(geometry.polyline((each.real, each.imag) for each in part) for part in (points, head))
    return [path(shape, stroke="#fff", stroke_width=10), path(shape, stroke=paint(ink), stroke_width=7)]


def mirror(position: Position, given: Sequence[Hex]) -> Question:
    way = given[0].q
    images = {cell: _mirrored(cell)[way] for cell in position.stacks}
    along = next(cell for cell in (Hex(1, -2), Hex(2, -1), Hex(1, 1)) if _mirrored(cell)[way] == cell)
    reach = 0.3 + max(distance(cell, ORIGIN) for cell in position.cells) / 2

    def draw_given(scene: Scene, ink: str) -> None:
        x, y = scene.centre(along)
        line = geometry.polyline([(-reach * x, -reach * y), (reach * x, reach * y)])
        scene.over.append(path(line, stroke=paint(ink), stroke_width=8, stroke_dasharray="18 14"))

    def side(cell: Hex) -> int:
        """Measures the distance from the mirror, which is negative on one side of it."""
        return along.q * cell.r - along.r * cell.q

    def why_not_cell(cell: Hex) -> Words:
        if all(side(cell) * side(sheep) > 0 for sheep in images):
            return _("The image is on the other side of the mirror.")
        return (
            _("An image lies straight across from its sheep.")
            if -side(cell) in map(side, images)
            else _("No sheep is this far from the mirror.")
        )

    return Question(
        _("The dashed line is a mirror. Mark where the sheep are in the mirror."),
        _("Each sheep and its image are just as far from the mirror."),
        frozenset(images.values()),
        draw_given=draw_given,
        draw_why=arrows([pair for pair in sorted(images.items()) if pair[0] != pair[1]]),
        why_not_cell=why_not_cell,
        why_missing=_("Each sheep needs a mark of its own."),
    )


def turn(position: Position, given: Sequence[Hex]) -> Question:
    sixths = given[0].q + 1
    images = {cell: rotate(cell, sixths) for cell in position.stacks}
    # The arrow shows, as an example, where the right-hand corner of the field goes.
    example = Hex(1, 0) * max(distance(cell, ORIGIN) for cell in position.cells)

    def draw_given(scene: Scene, ink: str) -> None:
        scene.outline([ORIGIN], ink)
        scene.label(ORIGIN, "↺", size=56)
        scene.outline([example], ink, dashed=True)
        scene.outline([rotate(example, sixths)], ink, dashed=True)
        scene.under += _arc(scene, example, sixths, ink)

    def draw_why(scene: Scene, ink: str) -> None:
        for cell in sorted(images.keys() - {ORIGIN}):
            scene.under += _arc(scene, cell, sixths, ink)

    def why_not_cell(cell: Hex) -> Words:
        if all(distance(cell, ORIGIN) != distance(sheep, ORIGIN) for sheep in images):
            return _("No sheep is this far from the middle.")
        return (
            _("You have turned the other way. Follow the arrow.")
            if rotate(cell, sixths) in images
            else _("Turn each sheep just as far as the arrow turns the corner.")
        )

    return Question(
        TURN_TEXTS[sixths - 1],
        _("Each sheep stays just as far from the middle."),
        frozenset(images.values()),
        draw_given=draw_given,
        draw_why=draw_why,
        why_not_cell=why_not_cell,
        why_missing=_("Each sheep needs a mark of its own."),
    )
