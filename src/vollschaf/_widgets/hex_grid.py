"""The plain hex grid as a widget, and what all boards with an animation share."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

from vollschaf._base.changes import state_lock
from vollschaf._base.checks import real_number
from vollschaf._base.files import FilePath
from vollschaf._drawing.grid import Grid
from vollschaf._drawing.picture_files import save_in_format
from vollschaf._modes.base.animated import AnimatedMode
from vollschaf._modes.grid.frames import read_frames
from vollschaf._modes.grid.mode import PlainGrid
from vollschaf._records import Game
from vollschaf._records.marks import ArrowLike, ByCell
from vollschaf._rules import Position
from vollschaf._viewer.saved_page import saved_page
from vollschaf._widgets.board import Board
from vollschaf._widgets.traits import ModeTrait
from vollschaf.hexes import Cell, Hex

_Made = TypeVar("_Made")


class AnimatedBoard(Board):
    frame = ModeTrait[int](help="The number of the frame that is shown, from 0. Setting it pauses the animation.")
    frame_count = ModeTrait[int](help="How many frames there are. A still picture is one frame.")

    def save(self, path: FilePath) -> None:
        """Writes all frames to one file that plays by itself: a web page (.html) or a moving picture (.svg, .gif).

        A GIF needs the extra `vollschaf[png]`. To save only the frame that is shown, use `picture().save(path)`.
        """
        mode = cast(AnimatedMode, self._viewer.mode)
        language = mode.context.language or self._viewer.pages.languages[0]

        def locked(make: Callable[[AnimatedMode, str], _Made]) -> _Made:
            with state_lock:
                return make(mode, language)

        formats: dict[str, Callable[[], str | bytes]] = {
            ".html": lambda: locked(saved_page),
            ".svg": lambda: locked(AnimatedMode.moving_picture).svg(),
            ".gif": lambda: locked(AnimatedMode.moving_picture).gif(),
        }
        save_in_format(path, formats)


class HexGrid(AnimatedBoard):
    """Made by `grid`. Every trait can be observed, and all but `hovered` and `frame_count` can be set."""

    cells = ModeTrait[frozenset[Hex]](help="Set it to a radius, any cells, or a position.")
    selected = ModeTrait[Hex | None](help="The cell that was last clicked.")
    coordinates = ModeTrait[Any](help="The system in which the cells are numbered, or 'none'.")
    orientation = ModeTrait[str](help="'pointy' or 'flat'.")
    caption = ModeTrait[str](help="A line of text above the grid.")

    def animate(self, frames: Iterable[Mapping[str, Any]], *, seconds: float = 0.3, limit: int | None = None) -> None:
        """Plays the frames, each for `seconds`, with buttons and a slider. An empty list removes the animation.

        A frame is a dictionary with any of `"cells"`, `"colours"`, `"labels"`, `"values"`, `"arrows"` and `"caption"`.
        What it leaves out comes from the grid's own traits. A generator is read at once, and is cut off after `limit`
        frames, or 1,000 if there is no limit.
        """
        self._viewer.assign("animation", read_frames(frames, real_number("seconds", seconds, above=0), limit))


def grid(
    cells: int | Iterable[Cell] | Position | Game = 3,
    *,
    orientation: str | None = None,
    coordinates: str | bool = "none",
    colours: ByCell | None = None,
    labels: ByCell | None = None,
    values: ByCell | None = None,
    arrows: Iterable[ArrowLike] | None = None,
    caption: str = "",
    diverging: bool = False,
    value_range: tuple[float, float] | None = None,
    panel: bool = True,
    language: str | None = None,
) -> HexGrid:
    """A grid of hexagons with no rules, to colour, label, click on and animate. Each argument is also a trait.

    `cells` is a radius, any cells, or a position. `coordinates` is one of the systems that `explore_hexes` takes, or
    `True` for axial. The `orientation` is `"pointy"`, unless you choose `"flat"` or a system that needs it. `colours`,
    `labels` and `values` are dictionaries by cell; `values` make a heat map.
    """
    mode = PlainGrid(Grid(frozenset()).with_cells(cells).laid_out(coordinates, orientation))
    mode.set_marks(mode.marks.changed(arrows=arrows, colours=colours, labels=labels))
    mode.set_values(values)
    mode.set_diverging(diverging)
    mode.set_value_range(value_range)
    mode.set_caption(caption)
    mode.set_panel(panel)
    return HexGrid(mode, language=language)
