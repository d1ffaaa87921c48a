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


class Tries(list[Try]):
    """One person's answers to a list of tasks, the oldest first."""

    def done(self) -> set[int]:
        return {each.task for each in self if each.done}

    def solved(self) -> set[int]:
        """The tasks that are done, except those whose answer was shown."""
        return {each.task for each in self if each.done and each.right is not False}

    def flawless(self) -> set[int]:
        return self.done() - {each.task for each in self if each.right is False}

    def mistakes(self, task: int) -> int:
        return sum(each.task == task and each.right is False and not each.done for each in self)
