"""Static pictures of positions and of plain hex grids."""

from collections.abc import Iterable, Sequence
from typing import Literal, Protocol, TypedDict

from vollschaf._base.text import Words, in_language
from vollschaf._grid.marks import NO_MARKS, ArrowLike, ByCell, Marks
from vollschaf._grid.pictures import MovingPicture
from vollschaf._grid.pictures import Picture as Picture
from vollschaf._grid.scene import Scene
from vollschaf._grid.svg import paint_svg
from vollschaf._records import Game, tree_of
from vollschaf._rules import Move, Position
from vollschaf._rules.overlays import OVERLAYS, valid_overlays
from vollschaf._rules.scenes import add_table, position_scene
from vollschaf._rules.sentences import situation
from vollschaf._rules.validation import valid_field
from vollschaf.hexes import Cell


class PictureOptions(TypedDict, total=False):
    arrows: Iterable[ArrowLike]
    colours: ByCell
    labels: ByCell
    values: ByCell
    diverging: bool
    value_range: tuple[float, float]
    edges: ByCell
    areas: ByCell
    paths: ByCell
    markers: ByCell
    legend: ByCell
    last_move: Move
    overlays: Sequence[str]
    coordinates: str | bool
    orientation: Literal["pointy", "flat"]
    width: float
    style: Literal["colour", "print"]


class Posed(Protocol):
    """Anything that is drawn as a position with words above it, such as a puzzle."""

    def _repr_task_(self) -> tuple[Position, Marks, Words]: ...


def picture_of_task(position: Position, marks: Marks, task: Words, *, language: str) -> str:
    scene, caption = position_scene(position), in_language(task, language)
    marks.draw(scene)
    return paint_svg(scene, caption, caption=caption, language=language)


def draw(
    subject: Position | Game | Posed | Iterable[Cell],
    *,
    arrows: Iterable[ArrowLike] | None = None,
    colours: ByCell | None = None,
    labels: ByCell | None = None,
    last_move: Move | None = None,
    overlays: Sequence[str] = (),
    coordinates: str | bool = False,
    orientation: Literal["pointy", "flat"] = "pointy",
    width: float | None = None,
    values: ByCell | None = None,
    diverging: bool = False,
    value_range: tuple[float, float] | None = None,
    style: Literal["colour", "print"] = "colour",
    edges: ByCell | None = None,
    areas: ByCell | None = None,
    paths: ByCell | None = None,
    markers: ByCell | None = None,
    legend: ByCell | None = None,
) -> Picture:
    """A picture of a position, of a game at its cursor, of a puzzle with its task, or of bare cells.

    `arrows` are `Arrow`s, splits or pairs of cells; `colours` and `labels` are dictionaries by cell. `overlays` are
    any of `"territory"`, `"trapped"`, `"regions"` and `"herds"`. `width` is in pixels.

    `values` are numbers by cell, drawn as a heat map. Its scale covers `value_range`, or else the values; a `diverging`
    scale runs from blue to red around 0. The `style` `"print"` is black and white.

    `coordinates`, `edges`, `areas`, `paths`, `markers` and `legend` are as for `grid`.
    """
    if orientation not in ("pointy", "flat"):
        raise ValueError(f"The orientation is 'pointy' or 'flat', not {orientation!r}.")
    marks, caption = NO_MARKS, ""
    if hasattr(subject, "_repr_task_"):
        subject, marks, task = subject._repr_task_()
        caption = in_language(task, "en")
    if isinstance(subject, Game):
        node = tree_of(subject).cursor
        subject, last_move, marks = node.position, last_move or node.move, node.marks
    if isinstance(subject, Position):
        scene = position_scene(subject, last_move, flat=orientation == "flat")
        if not subject.cells:
            add_table(scene, subject.cells, reach=2, in_view=2)
        title = f"Voll Schaf. {situation(subject).read('en')}"
        for name in valid_overlays(overlays):
            OVERLAYS[name](scene, subject)
    elif overlays:
        raise ValueError("Overlays need a position or a game, not bare cells.")
    else:
        scene = Scene(flat=orientation == "flat")
        scene.add_cells(valid_field(subject))
        title = f"A grid of {len(scene.cells)} hexagons"
    scene.show_coordinates(coordinates)
    marks = marks.changed(arrows=arrows, colours=colours, labels=labels)
    marks = marks.changed(values=values, diverging=diverging, value_range=value_range)
    marks.changed(edges=edges, areas=areas, paths=paths, markers=markers, legend=legend).draw(scene)
    return Picture(paint_svg(scene, caption or title, width, style, caption=caption))


def moving_game(game: Game) -> MovingPicture:
    """The played line from start to end, at a move a second."""
    frames = []
    for node in tree_of(game).game_end.path():
        scene = position_scene(node.position, node.move)
        node.marks.draw(scene)
        frames.append((scene.data(), ""))
    return MovingPicture(frames.__getitem__, len(frames), 1, "Voll Schaf")
