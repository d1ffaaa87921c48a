"""Calls a student's function on one case, and judges the answer."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from dataclasses import dataclass
from types import FrameType
from typing import Any, Literal

from vollschaf._base.student_code import OutOfTime, run
from vollschaf._exercises.parts import Case, Exercise
from vollschaf._rules import Position

SECONDS_A_CASE = 3.0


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
    moves_tried: int = 0


def attempt(exercise: Exercise, function: Callable[..., Any], case: Case) -> Attempt:
    tried = Attempt(case, exercise.kind.read(exercise.solution(*case)))
    too_many = exercise.too_many_moves(*case) if exercise.too_many_moves else None
    with _counting_moves(tried) if too_many else nullcontext():
        tried.returned, tried.error, tried.printed = run(function, own_copy(case), seconds=SECONDS_A_CASE)
    if tried.error:
        tried.verdict = "endless" if isinstance(tried.error, OutOfTime) else "raised"
    else:
        _judge(exercise, tried, too_many)
    return tried


def own_copy(case: Case) -> Case:
    """Copies the arguments, because a function such as a flood fill may empty the set that it is given."""
    return tuple(map(_copied, case))


def _copied(argument: Any) -> Any:
    if isinstance(argument, set | frozenset):
        return set(argument)
    return deepcopy(argument) if isinstance(argument, list | dict) else argument


def _judge(exercise: Exercise, tried: Attempt, too_many: int | None) -> None:
    try:
        tried.answer = exercise.kind.read(tried.returned)
    except Exception:
        tried.verdict = "unreadable"
        return
    if not exercise.accepts(tried.answer, tried.expected, tried.case):
        tried.verdict = "wrong"
    elif too_many and tried.moves_tried >= too_many:
        tried.verdict = "unpruned"


@contextmanager
def _counting_moves(tried: Attempt) -> Iterator[None]:
    def on_event(frame: FrameType, event: str, argument: object) -> None:
        tried.moves_tried += event == "call" and frame.f_code is Position.after.__code__

    previous = sys.getprofile()
    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(previous)
