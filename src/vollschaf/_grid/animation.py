"""The frames that a user gives to `animate` and `follow`, checked and copied, and the scenes that they make."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

from vollschaf._base.checks import excerpt, one_of, whole_number
from vollschaf._grid.grid import Grid, read_cells
from vollschaf._grid.heat_map import extremes, scale_ends
from vollschaf._grid.marks import KINDS, Arrow, Marks, is_gap, tidy_text
from vollschaf._grid.scene import Data, Scene
from vollschaf.hexes import Hex

MAX_CAPTION = 500
USUAL_LIMIT = 1000
MAX_FOLLOWED_CELLS = 1100
MAX_FOLLOWED_MARKS = 250_000

Frame: TypeAlias = dict[str, Any]


def valid_caption(caption: object) -> str:
    return "" if is_gap(caption) else tidy_text(str(caption), MAX_CAPTION)


_READERS: dict[str, Callable[[Any], Any]] = {
    "cells": read_cells,
    **{name: kind.read for name, kind in KINDS.items() if kind.draw},
    "caption": valid_caption,
}
_NAMED_KINDS = {"areas": frozenset[Hex](), "paths": (), "markers": None}


@dataclass(frozen=True, eq=False)
class Frames:
    """A frame's parts replace the grid's own. All frames share one view, one heat scale and one legend."""

    frames: tuple[Frame, ...] = ()
    seconds: float = 0.3
    is_cut_short: bool = False

    @cached_property
    def keys(self) -> set[str]:
        return {key for frame in self.frames for key in frame}

    @cached_property
    def _all_cells(self) -> set[Hex]:
        return {cell for frame in self.frames for cell in _cells_in(frame)}

    @cached_property
    def _extremes(self) -> list[float]:
        return [end for frame in self.frames for end in extremes(frame.get("values", {}).values())]

    @cached_property
    def _blanks(self) -> dict[str, dict[str, Any]]:
        """Each name keeps its place, and so its look, also in the frames that lack it."""
        return {
            kind: {name: blank for frame in self.frames for name in frame.get(kind, ())}
            for kind, blank in _NAMED_KINDS.items()
        }

    def scene(self, grid: Grid, marks: Marks, frame: Frame) -> Scene:
        scene = (grid.with_cells(frame["cells"]) if "cells" in frame else grid).scene()
        scene.in_view |= self._all_cells
        parts = {name: frame[name] for name in KINDS if name in frame}
        if "values" in frame and not marks.value_range:
            parts["value_range"] = scale_ends(self._extremes, diverging=marks.diverging)
        for kind, blanks in self._blanks.items():
            parts[kind] = blanks | parts.get(kind, getattr(marks, kind))
        replace(marks, **parts).draw(scene)
        return scene

    def looks(self, grid: Grid, marks: Marks) -> Iterator[Data]:
        """What the page shows for each frame. Without a caption of its own, a frame has the grid's."""
        for frame in self.frames:
            yield {"scene": self.scene(grid, marks, frame).data(), "caption": frame.get("caption")}


def _cells_in(value: object) -> Iterator[Hex]:
    if isinstance(value, Hex):
        yield value
    elif isinstance(value, Arrow):
        yield from (value.origin, value.target)
    elif isinstance(value, dict | tuple | frozenset):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            if isinstance(part, Hex):
                yield part
            elif not isinstance(part, str | int | float):
                yield from _cells_in(part)


def read_frames(frames: Iterable[Mapping[str, Any]], seconds: float, limit: int | None) -> Frames:
    """Each frame is copied before the next is asked for, so a generator may keep changing one dictionary."""
    if isinstance(frames, Mapping | str) or not isinstance(frames, Iterable):
        advice = "Call the function, with brackets." if callable(frames) else "Put a single frame in a list."
        raise TypeError(f"animate takes a list or a generator of frames, not {excerpt(frames)}. {advice}")
    if limit is None:
        limit = len(frames) if isinstance(frames, Sized) else USUAL_LIMIT
    else:
        limit = whole_number("The limit", limit, least=1)
    kept: list[Frame] = []
    for frame in frames:
        if len(kept) == limit:
            return Frames(tuple(kept), seconds, is_cut_short=True)
        try:
            kept.append(_read_frame(frame))
        except (TypeError, ValueError) as error:
            error.add_note(f"This is in frame {len(kept)}.")
            raise
    return Frames(tuple(kept), seconds)


def read_followed(function: Callable[[Hex], Mapping[str, Any] | None], cells: list[Hex]) -> Frames:
    """The frame that `function` gives for each of the cells."""
    if not callable(function):
        raise TypeError(f"follow takes a function of one cell, with no brackets after it; not {excerpt(function)}.")
    advice = "For more, observe `hovered` instead."
    if len(cells) > MAX_FOLLOWED_CELLS:
        raise ValueError(f"follow takes a grid of up to {MAX_FOLLOWED_CELLS:,} cells, not {len(cells):,}. {advice}")
    frames, marks = [], 0
    for cell in cells:
        try:
            given = function(cell)
            frames.append(_read_frame({} if given is None else given))
        except Exception as error:
            error.add_note(f"This is in the frame for the cell {tuple(cell)}.")
            raise
        marks += sum(1 for __ in _cells_in(frames[-1]))
        if marks > MAX_FOLLOWED_MARKS:
            raise ValueError(f"The frames of follow can mark {MAX_FOLLOWED_MARKS:,} cells in all. {advice}")
    return Frames(tuple(frames))


def _read_frame(frame: Mapping[str, Any]) -> Frame:
    if not isinstance(frame, Mapping):
        raise TypeError(f"A frame is a dictionary such as {{'colours': {{(0, 0): 'red'}}}}, not {excerpt(frame)}.")
    return {key: _READERS[one_of("part of a frame called", key, _READERS)](value) for key, value in frame.items()}
