"""The one way through a list of tasks: first steps, questions, puzzles, the parts of a lesson, or mistakes."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from vollschaf._base.text import Words
from vollschaf._boards import controls
from vollschaf._boards.requests import between
from vollschaf._boards.views import Meter

_Task = TypeVar("_Task")


class TaskList(Generic[_Task]):
    """It keeps only which task is open. `is_done` tells from the record whether the task at an index is done.

    It opens at the first task from `start` on that is left, or at the last one if all are done.
    """

    def __init__(self, tasks: Sequence[_Task], is_done: Callable[[int], bool], start: int = 0) -> None:
        self.tasks = tuple(tasks)
        self.is_done = is_done
        first = self.next_left(start)
        self.index = len(self.tasks) - 1 if first is None else first

    @property
    def current(self) -> _Task:
        return self.tasks[self.index]

    @property
    def done_count(self) -> int:
        return sum(map(self.is_done, range(len(self.tasks))))

    @property
    def is_finished(self) -> bool:
        return self.next_left(0) is None

    def next_left(self, start: int) -> int | None:
        """Returns the first index from `start` on whose task is not done. After the end it looks from the beginning."""
        count = len(self.tasks)
        in_turn = (index % count for index in range(start, start + count))
        return next((index for index in in_turn if not self.is_done(index)), None)

    def open(self, index: int) -> None:
        self.index = between(index, 0, len(self.tasks) - 1)

    def go_on(self, start: int) -> None:
        """Opens the next task that is left from `start` on, or the one at `start` if all are done."""
        left = self.next_left(start)
        self.index = start % len(self.tasks) if left is None else left

    def meter(self, label: Words) -> Meter:
        return controls.meter(label, self.done_count / len(self.tasks))
