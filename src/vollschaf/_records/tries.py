"""What someone answered to a task."""

from typing import NamedTuple

from vollschaf.hexes import Hex


class Try(NamedTuple):
    """`task` counts from 0. `right` is None where nothing is wrong; `done` says that the task is finished with."""

    task: int
    cells: tuple[Hex, ...]
    text: str
    right: bool | None
    done: bool
