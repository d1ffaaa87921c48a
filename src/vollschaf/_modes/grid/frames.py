"""The frames that a user gives to `animate`, checked and copied."""

from collections.abc import Iterable, Mapping, Sized
from dataclasses import dataclass
from typing import Any

from vollschaf._base.checks import excerpt, one_of, whole_number
from vollschaf._drawing.grid import Grid
from vollschaf._drawing.heat_map import HeatMap
from vollschaf._records.marks import NO_MARKS, valid_text

MAX_CAPTION = 500
USUAL_LIMIT = 1000


def valid_caption(caption: object) -> str:
    return "" if caption is None else valid_text(str(caption), MAX_CAPTION)


_READERS: dict[str, Any] = {
    "cells": Grid(frozenset()).with_cells,
    "colours": lambda colours: NO_MARKS.changed(colours=colours).colours,
    "labels": lambda labels: NO_MARKS.changed(labels=labels).labels,
    "values": lambda values: HeatMap().with_values(values).values,
    "arrows": lambda arrows: NO_MARKS.changed(arrows=arrows).arrows,
    "caption": valid_caption,
}


@dataclass(frozen=True, eq=False)
class Frames:
    frames: tuple[dict[str, Any], ...] = ()
    seconds: float = 0.3
    is_cut_short: bool = False


def read_frames(frames: Iterable[Mapping[str, Any]], seconds: float, limit: int | None) -> Frames:
    """Each frame is copied before the next is asked for, so a generator may keep changing one dictionary."""
    if isinstance(frames, Mapping | str) or not isinstance(frames, Iterable):
        advice = "Call the function, with brackets." if callable(frames) else "Put a single frame in a list."
        raise TypeError(f"animate takes a list or a generator of frames, not {excerpt(frames)}. {advice}")
    if limit is None:
        limit = len(frames) if isinstance(frames, Sized) else USUAL_LIMIT
    else:
        limit = whole_number("The limit", limit, least=1)
    kept: list[dict[str, Any]] = []
    for frame in frames:
        if len(kept) == limit:
            return Frames(tuple(kept), seconds, is_cut_short=True)
        try:
            kept.append(_read_frame(frame))
        except (TypeError, ValueError) as error:
            error.add_note(f"This is in frame {len(kept)}.")
            raise
    return Frames(tuple(kept), seconds)


def _read_frame(frame: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(frame, Mapping):
        raise TypeError(f"A frame is a dictionary such as {{'colours': {{(0, 0): 'red'}}}}, not {excerpt(frame)}.")
    return {key: _READERS[one_of("part of a frame called", key, _READERS)](value) for key, value in frame.items()}
