"""Calls a student's function on one case, and judges the answer. `grade` does these two in different processes."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from types import FrameType
from typing import Any, Literal, TypeAlias

from vollschaf._base.checks import excerpt
from vollschaf._base.platform import has_processes
from vollschaf._base.student_code import OutOfTime, Watcher, error_text, run, student_lines
from vollschaf._base.text import Words, joined
from vollschaf._coursework.exercises.parts import Case, Exercise
from vollschaf._rules import Position
from vollschaf._rules.errors import ReasonedError, explain

SECONDS_A_CASE = 3.0
_DEEPEST_RECURSION = 3000
_EVENTS_WATCHED = 10_000  # Watched code is ten times slower, which must not make a long case run out of time.

CallWatcher: TypeAlias = Callable[[FrameType], None]
"""Is told of the first calls of Python functions in a case."""


@dataclass
class Attempt:
    """`returned` is what the function gave, and `answer` that value as the exercise's kind reads it.

    `returned` and `error` may be the student's own objects. All that a report says of them is in `said` and `lines`.
    """

    case: Case
    verdict: Literal["answered", "right", "wrong", "unpruned", "unreadable", "raised", "endless"]
    answer: Any = None
    said: Words = ""  # The error, or the value that can't be read.
    lines: tuple[str, ...] = ()
    printed: str = ""
    searched: int = 0  # In how many positions it tried a move, if that counts.
    expected: Any = None
    returned: Any = None
    error: BaseException | None = None

    @property
    def is_right(self) -> bool:
        return self.verdict == "right"


def attempt(exercise: Exercise, function: Callable[..., Any], case: Case, seconds: float | None = None) -> Attempt:
    return judged(exercise, ask(exercise, function, case, seconds))


def ask(
    exercise: Exercise,
    function: Callable[..., Any],
    case: Case,
    seconds: float | None = None,
    on_call: CallWatcher | None = None,
) -> Attempt:
    """Calls the function and reads its answer, without a look at the solution."""
    searched: set[Position] = set()
    events = count()

    def count_moves(frame: FrameType, event: str, argument: object) -> None:
        if event == "call" and frame.f_code is Position.after.__code__:
            searched.add(frame.f_locals["self"])

    usual = count_moves if exercise.most_searched else None

    def watch(frame: FrameType, event: str, argument: object) -> None:
        if usual:
            usual(frame, event, argument)
        if on_call and event == "call":
            on_call(frame)
        if next(events) == _EVENTS_WATCHED:
            sys.setprofile(usual)

    hook = watch if on_call else usual
    with _profiling(hook) if hook else nullcontext(), _room_to_recurse():
        returned, error, printed = run(function, own_copy(case), seconds=seconds or SECONDS_A_CASE)
    tried = Attempt(case, "answered", printed=printed, searched=len(searched), returned=returned, error=error)
    if error is not None:
        tried.verdict = "endless" if isinstance(error, OutOfTime) else "raised"
        tried.said, tried.lines = _error_words(error), tuple(student_lines(error))
        return tried
    try:
        tried.answer = exercise.kind.read(returned)
    except Exception:
        tried.verdict, tried.said = "unreadable", _quoted(returned)
    return tried


def judged(exercise: Exercise, tried: Attempt) -> Attempt:
    tried.expected = exercise.kind.read(exercise.solution(*tried.case))
    if tried.verdict == "answered":
        if not exercise.accepts(tried.answer, tried.expected, tried.case):
            tried.verdict = "wrong"
        elif exercise.most_searched and tried.searched > exercise.most_searched(*tried.case):
            tried.verdict = "unpruned"
        else:
            tried.verdict = "right"
    return tried


def own_copy(case: Case) -> Case:
    """Copies the arguments, because a function such as a flood fill may empty the set that it is given."""
    return tuple(map(_copied, case))


def _copied(argument: Any) -> Any:
    if isinstance(argument, set | frozenset):
        return set(argument)
    return deepcopy(argument) if isinstance(argument, list | dict) else argument


def _error_words(error: BaseException) -> Words:
    """Our own errors are translated. Python's stay as Python words them."""
    is_ours = isinstance(error, ReasonedError)
    return joined([type(error).__name__, explain(error)], ": ") if is_ours else error_text(error)


def _quoted(returned: object) -> str:
    try:
        return excerpt(returned)
    except Exception:  # The student's own class can't be written.
        return f"<{type(returned).__name__}>"


@contextmanager
def _profiling(hook: Watcher) -> Iterator[None]:
    previous = sys.getprofile()
    sys.setprofile(hook)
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
