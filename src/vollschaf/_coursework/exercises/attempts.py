"""Calls a student's function on one case, and judges the answer."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, Literal

from vollschaf._base.platform import has_processes
from vollschaf._base.student_code import OutOfTime, run
from vollschaf._coursework.exercises.parts import Case, Exercise
from vollschaf._rules import Position

SECONDS_A_CASE = 3.0
_DEEPEST_RECURSION = 3000


@dataclass
class Attempt:
    """`returned` is what the function gave, and `answer` that value as the exercise's kind reads it."""

    case: Case
    expected: Any
    verdict: Literal["right", "wrong", "unreadable", "raised", "endless", "unpruned"] = "right"
    returned: Any = None
    answer: Any = None
    error: BaseException | None = None
    printed: str = ""
    searched: set[Position] = field(default_factory=set)  # The positions in which it tried a move, if that counts.

    @property
    def is_right(self) -> bool:
        return self.verdict == "right"


def attempt(exercise: Exercise, function: Callable[..., Any], case: Case, seconds: float | None = None) -> Attempt:
    tried = Attempt(case, exercise.kind.read(exercise.solution(*case)))
    with _watching_moves(tried) if exercise.most_searched else nullcontext(), _room_to_recurse():
        tried.returned, tried.error, tried.printed = run(function, own_copy(case), seconds=seconds or SECONDS_A_CASE)
    if tried.error:
        tried.verdict = "endless" if isinstance(tried.error, OutOfTime) else "raised"
    else:
        _judge(exercise, tried)
    return tried


def own_copy(case: Case) -> Case:
    """Copies the arguments, because a function such as a flood fill may empty the set that it is given."""
    return tuple(map(_copied, case))


def _copied(argument: Any) -> Any:
    if isinstance(argument, set | frozenset):
        return set(argument)
    return deepcopy(argument) if isinstance(argument, list | dict) else argument


def _judge(exercise: Exercise, tried: Attempt) -> None:
    try:
        tried.answer = exercise.kind.read(tried.returned)
    except Exception:
        tried.verdict = "unreadable"
        return
    if not exercise.accepts(tried.answer, tried.expected, tried.case):
        tried.verdict = "wrong"
    elif exercise.most_searched and len(tried.searched) > exercise.most_searched(*tried.case):
        tried.verdict = "unpruned"


@contextmanager
def _watching_moves(tried: Attempt) -> Iterator[None]:
    def on_event(frame: FrameType, event: str, argument: object) -> None:
        if event == "call" and frame.f_code is Position.after.__code__:
            tried.searched.add(frame.f_locals["self"])

    previous = sys.getprofile()
    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(previous)


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    """A recursive flood fill goes as deep as its field is large. A browser's stack has no more room to give."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, _DEEPEST_RECURSION) if has_processes() else before)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
