"""What someone answered to a task."""

from typing import NamedTuple

from vollschaf.hexes import Hex


class Try(NamedTuple):
    """One answer to the task at index `task`. `right` is None for a poll, and `done` says that the task is finished."""

    task: int
    cells: tuple[Hex, ...]
    text: str
    right: bool | None
    done: bool
