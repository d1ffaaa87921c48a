"""Static pictures of positions and of plain hex grids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict

from vollschaf._base.files import FilePath
from vollschaf._drawing.heat_map import HeatMap
from vollschaf._drawing.overlays import OVERLAYS, valid_overlays
from vollschaf._drawing.picture_files import save_picture
from vollschaf._drawing.position_scene import add_table, position_scene
from vollschaf._drawing.scene import Scene
from vollschaf._drawing.svg import paint_svg
from vollschaf._records import Game
from vollschaf._records.marks import NO_MARKS, ArrowLike, ByCell
from vollschaf._rules import Move, Position
from vollschaf._rules.validation import valid_field
from vollschaf._rules.words import situation
from vollschaf.hexes import Cell


@dataclass(frozen=True)
class Picture:
    """Shows itself in a notebook. `svg` is its text."""

    svg: str

    def save(self, path: FilePath) -> None:
        """Writes an `.svg` file, or with the extra `vollschaf[png]` a `.png` of three times the size."""
        save_picture(path, self.svg)

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Picture: {len(self.svg)} characters of SVG>"


class PictureOptions(TypedDict, total=False):
    arrows: Iterable[ArrowLike]
    colours: ByCell
    labels: ByCell
    values: ByCell
    diverging: bool
    value_range: tuple[float, float]
    last_move: Move
    overlays: Sequence[str]
    coordinates: bool
    orientation: Literal["pointy", "flat"]
    width: float
    style: Literal["colour", "print"]


def draw(
    subject: Position | Game | Iterable[Cell],
    *,
    arrows: Iterable[ArrowLike] | None = None,
    colours: ByCell | None = None,
    labels: ByCell | None = None,
    last_move: Move | None = None,
    overlays: Sequence[str] = (),
    coordinates: bool = False,
    orientation: Literal["pointy", "flat"] = "pointy",
    width: float | None = None,
    values: ByCell | None = None,
    diverging: bool = False,
    value_range: tuple[float, float] | None = None,
    style: Literal["colour", "print"] = "colour",
) -> Picture:
    """A picture of a position, of a game at its cursor, or of bare cells.

    `arrows` are `Arrow`s, splits or pairs of cells; `colours` and `labels` are dictionaries by cell. `overlays` are
    any of `"territory"`, `"trapped"`, `"regions"` and `"herds"`. `width` is in pixels.

    `values` are numbers by cell, drawn as a heat map. Its scale covers `value_range`, or else the values; a `diverging`
    scale runs from blue to red around 0. The `style` `"print"` is black and white.
    """
    if orientation not in ("pointy", "flat"):
        raise ValueError(f"The orientation is 'pointy' or 'flat', not {orientation!r}.")
    heat_map = HeatMap(diverging=bool(diverging)).with_limits(value_range).with_values(values)
    marks = NO_MARKS
    if isinstance(subject, Game):
        node = subject._tree.cursor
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
    heat_map.draw(scene)
    if coordinates:
        scene.show_coordinates()
    scene.show_marks(marks.changed(arrows=arrows, colours=colours, labels=labels))
    return Picture(paint_svg(scene, title, width, style))
