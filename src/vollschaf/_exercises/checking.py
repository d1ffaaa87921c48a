"""`check`: tries a student's function on every case of an exercise."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import replace
from difflib import get_close_matches
from functools import wraps
from os import PathLike
from typing import Any, TypeAlias

from vollschaf._base.inspection import is_stub
from vollschaf._base.store import Data
from vollschaf._base.text import Words, in_language, joined, valid_language
from vollschaf._exercises import game, grid, words
from vollschaf._exercises.answers import CELLS
from vollschaf._exercises.attempts import Attempt, attempt, own_copy
from vollschaf._exercises.hints import hint_from_the_code
from vollschaf._exercises.own import OwnExercise, data_in, from_data
from vollschaf._exercises.parts import Exercise
from vollschaf._exercises.patterns import pattern_in
from vollschaf._exercises.report import Report
from vollschaf._rules.errors import excerpt

EXERCISES = {exercise.name: exercise for exercise in (*grid.EXERCISES, *game.EXERCISES)}
_RUNNING = ContextVar[tuple[object, ...]]("running", default=())

ExerciseLike: TypeAlias = str | OwnExercise | PathLike  # type: ignore[type-arg]  # isinstance takes it only so.


def check(
    exercise: ExerciseLike | Callable[..., Any],
    function: Callable[..., Any] | None = None,
    /,
    *,
    language: str = "en",
    raises: bool = False,
) -> Report:
    """Tries a function on well-chosen cases, and shows the smallest that it gets wrong.

    `check(distance)` takes the exercise from the function's name; `check("distance", mine)` names it, and takes a
    teacher's own exercise or its file too. With `raises`, a failure is an `AssertionError`, for pytest and nbgrader.
    """
    __tracebackhide__ = True
    language = valid_language(language)
    chosen, given = _subjects(exercise, function, language)
    report = report_on(chosen, given, language)
    report._function = given
    if raises and not report.passed:
        raise AssertionError(str(report)) from report.error
    return report


def ready(
    exercise: ExerciseLike | Callable[..., Any],
    function: Callable[..., Any] | str | None = None,
    /,
    *,
    language: str = "en",
) -> Callable[..., Any] | None:
    """Returns the function if it passes `check`. Otherwise it prints what to finish first, and returns None.

    Use it in cells that build on an exercise. The returned function gives its answers in one standard form, such as
    a sorted list of `Hex`, and never changes its arguments. A set of cells stays a set.
    It can take the place of the original: `distance = ready(distance) or distance`.

    A function can also be named as text, as in `ready("distance")` or `ready("bot", "greedy")`. Then, if the cell that
    defines it has not been run, this says so instead of raising a `NameError`.
    """
    language = valid_language(language)
    if isinstance(name := exercise if function is None else function, str) and name.isidentifier():
        function = inspect.stack(0)[1].frame.f_globals.get(name)
        if not callable(function):
            print(in_language(words.NOT_RUN(name=name), language))
            return None
    chosen, given = _subjects(exercise, function, language)
    if not report_on(chosen, given, language):
        print(in_language(words.NOT_READY(name=getattr(given, "__name__", chosen.name)), language))
        return None
    read, keeps_sets = chosen.kind.read, chosen.kind is CELLS

    @wraps(given)
    def tidied(*arguments: Any, **named: Any) -> Any:
        return _tidy_call(given, read, keeps_sets, arguments, named)

    return tidied


def _tidy_call(
    function: Callable[..., Any],
    read: Callable[[Any], Any],
    keeps_sets: bool,
    arguments: tuple[Any, ...],
    named: dict[str, Any],
) -> Any:
    if function in _RUNNING.get():  # A recursive flood fill counts on sharing its sets with itself.
        return function(*arguments, **named)
    outside = _RUNNING.set((*_RUNNING.get(), function))
    try:
        returned = function(*own_copy(arguments), **dict(zip(named, own_copy(tuple(named.values())), strict=True)))
        return set(read(returned)) if keeps_sets and isinstance(returned, set | frozenset) else read(returned)
    finally:
        _RUNNING.reset(outside)


def _subjects(exercise: Any, function: Any, language: str) -> tuple[Exercise, Callable[..., Any]]:
    if function is None and callable(exercise):
        exercise, function = getattr(exercise, "__name__", "?"), exercise
    if not isinstance(exercise, ExerciseLike) or not callable(function):
        raise TypeError(in_language(words.HOW_TO_CALL, language))
    found = named_or_data(exercise, language)
    return EXERCISES[found] if isinstance(found, str) else from_data(found), function


def report_on(chosen: Exercise, function: Callable[..., Any], language: str) -> Report:
    cases = list(chosen.cases())
    attempts = []
    for case in cases:
        attempts.append(attempt(chosen, function, case))
        if attempts[-1].verdict == "endless" or isinstance(attempts[-1].error, RecursionError):
            break
    name = getattr(function, "__name__", "")
    return Report(
        replace(chosen, name=name) if name.isidentifier() else chosen,
        attempts,
        len(cases),
        _hint(chosen, function, attempts),
        language,
        blank=is_stub(function) or all(isinstance(tried.error, NotImplementedError) for tried in attempts),
    )


def named_or_data(name: ExerciseLike, language: str) -> str | Data:
    """Returns the name of a shipped exercise, or the whole data of a teacher's own."""
    if isinstance(name, OwnExercise):
        return name._data
    if not isinstance(name, str | PathLike):
        raise TypeError(in_language(words.NOT_AN_EXERCISE(value=excerpt(name)), language))
    if not isinstance(name, str) or name.lower().endswith(".json"):
        return data_in(name, language)
    if name in EXERCISES:
        return name
    likely = next(iter(get_close_matches(name, EXERCISES)), "distance")
    message = words.NO_SUCH_EXERCISE(name=excerpt(name), likely=likely, names=", ".join(EXERCISES))
    raise ValueError(in_language(message, language))


def _hint(exercise: Exercise, function: Callable[..., Any], attempts: Sequence[Attempt]) -> Words | None:
    failure = next((tried for tried in attempts if tried.verdict != "right"), None)
    if failure is None:
        return None
    if not _takes(function, len(exercise.parameters)):
        return words.PARAMETERS(signature=exercise.signature())
    if isinstance(failure.error, RecursionError):
        return words.NO_WAY_OUT
    if hint := hint_from_the_code(function, failure):
        return hint
    if failure.verdict == "unreadable" and failure.returned is None:
        return words.PRINT_FOR_RETURN if failure.printed else words.FORGOT_RETURN
    if all(tried.verdict in ("right", "wrong") for tried in attempts):
        for mistake, hint in exercise.wrong_solutions.items():
            with suppress(TypeError, ValueError):  # A teacher's wrong solution may even give the wrong kind.
                if all(tried.answer == exercise.kind.read(mistake(*tried.case)) for tried in attempts):
                    return hint
    return joined([pattern_in(exercise, function, attempts), exercise.hint or ""]) or None


def _takes(function: Callable[..., Any], arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:
        pass  # Some built-in functions don't say.
    return True
