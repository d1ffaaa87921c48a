"""`check`: tries a student's function on every case of an exercise."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from vollschaf._rules.errors import excerpt
from vollschaf._teaching.exercises import game, grid
from vollschaf._teaching.exercises.attempts import Attempt, attempt
from vollschaf._teaching.exercises.exercise import Exercise
from vollschaf._teaching.exercises.report import Report
from vollschaf._text import Text, in_language, valid_language
from vollschaf._text import exercises as words

EXERCISES = {exercise.name: exercise for exercise in (*grid.EXERCISES, *game.EXERCISES)}


def check(
    exercise: str | Callable[..., Any],
    function: Callable[..., Any] | None = None,
    /,
    *,
    language: str = "en",
    raises: bool = False,
) -> Report:
    """Tries a function on well-chosen cases, and shows the smallest that it gets wrong.

    `check(distance)` takes the exercise from the function's name; `check("distance", mine)` names it. With `raises`, a
    failure is an `AssertionError`, for pytest and nbgrader.
    """
    __tracebackhide__ = True
    language = valid_language(language)
    if function is None and callable(exercise):
        function = exercise
        exercise = getattr(function, "__name__", "?")
    if not isinstance(exercise, str) or not callable(function):
        raise TypeError(in_language(words.HOW_TO_CALL, language))
    chosen = _exercise_named(exercise, language)
    cases = list(chosen.cases())
    attempts = []
    for case in cases:
        attempts.append(attempt(chosen, function, case))
        if attempts[-1].verdict == "endless" or isinstance(attempts[-1].error, RecursionError):
            break
    name = getattr(function, "__name__", "")
    report = Report(
        replace(chosen, name=name) if name.isidentifier() else chosen,
        attempts,
        len(cases),
        _hint(chosen, function, attempts),
        language,
    )
    if raises and not report.passed:
        raise AssertionError(str(report)) from report.error
    return report


def _exercise_named(name: str, language: str) -> Exercise:
    if name in EXERCISES:
        return EXERCISES[name]
    likely = next(iter(get_close_matches(name, EXERCISES)), "distance")
    message = words.NO_SUCH_EXERCISE(name=excerpt(name), likely=likely, names=", ".join(EXERCISES))
    raise ValueError(in_language(message, language))


def _hint(exercise: Exercise, function: Callable[..., Any], attempts: Sequence[Attempt]) -> Text | None:
    failure = next((tried for tried in attempts if tried.verdict != "right"), None)
    if failure is None:
        return None
    if not _takes(function, len(exercise.parameters)):
        return words.PARAMETERS(signature=exercise.signature())
    if isinstance(failure.error, RecursionError):
        return words.NO_WAY_OUT
    if failure.verdict == "unreadable" and failure.returned is None:
        return words.FORGOT_RETURN
    if all(tried.verdict in ("right", "wrong") for tried in attempts):
        for slip, hint in exercise.slips.items():
            if all(tried.answer == exercise.kind.read(slip(*tried.case)) for tried in attempts):
                return hint
    return None


def _takes(function: Callable[..., Any], arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:
        pass  # Some built-in functions don't say.
    return True
