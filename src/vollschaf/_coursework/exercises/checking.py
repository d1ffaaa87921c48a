"""`check`: tries a student's function on every case of an exercise."""

import inspect
import json
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, partial, wraps
from heapq import merge
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from vollschaf._base.inspection import clear_caches, is_stub
from vollschaf._base.store import Data
from vollschaf._base.text import _, in_language, valid_language
from vollschaf._coursework.exercises import game, grid, paths
from vollschaf._coursework.exercises.answers import CELLS
from vollschaf._coursework.exercises.attempts import Attempt, CallWatcher, ask, judged, own_copy
from vollschaf._coursework.exercises.hints import hint_for
from vollschaf._coursework.exercises.own import OwnExercise, data_in, decoded, from_data, size
from vollschaf._coursework.exercises.parts import Case, Exercise
from vollschaf._coursework.exercises.report import CheckReport, Findings
from vollschaf._rules.errors import excerpt

FOUND_CASES = Path(__file__).with_name("found_cases.json")
"""By exercise, the cases that `tools/find_cases.py` has found to catch wrong solutions."""
WRITTEN = {exercise.name: exercise for exercise in (*grid.EXERCISES, *paths.EXERCISES, *game.EXERCISES)}
"""The exercises with only those cases that their modules list."""


@cache
def _all_cases(name: str) -> list[Case]:
    found = [tuple(map(decoded, case)) for case in json.loads(FOUND_CASES.read_bytes()).get(name, [])]
    return list(merge(WRITTEN[name].cases(), found, key=size))


EXERCISES = {name: replace(exercise, cases=partial(_all_cases, name)) for name, exercise in WRITTEN.items()}
_RUNNING = ContextVar[tuple[object, ...]]("running", default=())

ExerciseLike: TypeAlias = str | OwnExercise | PathLike  # type: ignore[type-arg]  # isinstance takes it only so.


def check(
    exercise: ExerciseLike | Callable[..., Any],
    function: Callable[..., Any] | None = None,
    /,
    *,
    language: str = "en",
    raises: bool = False,
) -> CheckReport:
    """Tries a function on well-chosen cases, and shows the smallest that it gets wrong.

    `check(distance)` takes the exercise from the function's name; `check("distance", mine)` names it, and takes a
    teacher's own exercise or its file too. With `raises`, a failure is an `AssertionError`, for pytest and nbgrader.
    """
    __tracebackhide__ = True
    language = valid_language(language)
    chosen, given = _subjects(exercise, function, language)
    report = CheckReport(examine(chosen, given, language), given)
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
            print(
                in_language(
                    _(
                        "This cell needs your function {name}. Run the cell above that defines it, and then run this "
                        "cell again.",
                        name=name,
                    ),
                    language,
                )
            )
            return None
    chosen, given = _subjects(exercise, function, language)
    if examine(chosen, given, language, is_hasty=True).failure:
        print(
            in_language(
                _(
                    "This cell needs your function {name}. Finish it above, until its check shows ✓. "
                    "Then run this cell again.",
                    name=getattr(given, "__name__", chosen.name),
                ),
                language,
            )
        )
        return None
    if getattr(given, "__globals__", None) is globals():  # Layers of `tidied` would leave no room for a recursion.
        given = vars(given)["__wrapped__"]
    read, keeps_sets = chosen.kind.pass_on or chosen.kind.read, chosen.kind.is_like(CELLS)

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
        raise TypeError(
            in_language(
                _(
                    "Give the function itself, with no brackets after it: check(distance), or check('distance', "
                    "my_function)."
                ),
                language,
            )
        )
    found = named_or_data(exercise, language)
    return EXERCISES[found] if isinstance(found, str) else from_data(found), function


def examine(chosen: Exercise, function: Callable[..., Any], language: str, *, is_hasty: bool = False) -> Findings:
    """Tries every case. If it `is_hasty`, it stops at the first failure, and looks for no hint."""
    attempts = []
    for tried in ask_all(chosen, function):
        attempts.append(judged(chosen, tried))
        if is_hasty and not tried.is_right:
            break
    blank = is_blank(function, attempts)
    hint = None if is_hasty or blank else hint_for(chosen, function, attempts)
    return Findings(called(chosen, getattr(function, "__name__", "")), attempts, hint, language, blank=blank)


def ask_all(chosen: Exercise, function: Callable[..., Any], on_call: CallWatcher | None = None) -> Iterator[Attempt]:
    """Asks case by case, up to one in which the function never ends."""
    if chosen.most_searched:
        clear_caches(function)  # A search that remembers everything would seem to skip everything.
    for case in chosen.cases():
        yield (tried := ask(chosen, function, case, on_call=on_call))
        if tried.verdict == "endless" or isinstance(tried.error, RecursionError):
            return


def is_blank(function: Callable[..., Any], attempts: Sequence[Attempt]) -> bool:
    return is_stub(function) or all(isinstance(tried.error, NotImplementedError) for tried in attempts)


def called(chosen: Exercise, name: str) -> Exercise:
    """Returns the exercise under the name that the student gave the function, if it has one."""
    return replace(chosen, name=name) if name.isidentifier() else chosen


def named_or_data(name: ExerciseLike, language: str) -> str | Data:
    """Returns the name of a shipped exercise, or the whole data of a teacher's own."""
    if isinstance(name, OwnExercise):
        return name.data
    if not isinstance(name, str | PathLike):
        raise TypeError(
            in_language(
                _(
                    "An exercise is a name, what vollschaf.exercise makes, or its file; not {value}.",
                    value=excerpt(name),
                ),
                language,
            )
        )
    if not isinstance(name, str) or name.lower().endswith(".json"):
        return data_in(name, language)
    if name in EXERCISES:
        return name
    likely = next(iter(get_close_matches(name, EXERCISES)), "distance")
    message = _(
        "There is no exercise {name}. Name one, as in check('{likely}', my_function). There are: {names}.",
        name=excerpt(name),
        likely=likely,
        names=", ".join(EXERCISES),
    )
    raise ValueError(in_language(message, language))
