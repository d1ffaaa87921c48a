"""Checks one version of a student's function. This runs in the worker process in which their notebook is loaded."""

import inspect
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple

from vollschaf._base.inspection import globals_used
from vollschaf._base.student_code import is_library, run
from vollschaf._base.text import in_language
from vollschaf._exercises.attempts import SECONDS_A_CASE, own_copy
from vollschaf._exercises.checking import EXERCISES, report_on
from vollschaf._exercises.own import from_data
from vollschaf._exercises.parts import Exercise
from vollschaf._hand_ins.copies import shape_of
from vollschaf._hand_ins.running import Workplace, is_borrowed
from vollschaf._hand_ins.words import problem_words

Exercises = dict[str, Any]
"""Has, by name, the name of a shipped exercise or the data of a teacher's own."""

_SOLVERS = ("solve", "analyse", "game_tree")
# Besides a function with the exercise's own name, these of the package give its answer away.
_SHORTCUTS = {
    "slide": ("sight_lines",),
    "largest_herd": ("scores", "herds"),
    "walking_distance": ("breadth_first", "a_star"),
    "result": ("outcome", *_SOLVERS),
    **dict.fromkeys(("minimax", "best_move", "alpha_beta", "count_games"), _SOLVERS),
}


class Mark(NamedTuple):
    """`reason` is one sentence for the table. `text` and `pictures` are for the student's page."""

    state: str
    reason: str
    text: str = ""
    pictures: tuple[tuple[str, str], ...] = ()
    right: float = 0
    place: str = ""
    helped_by: tuple[str, ...] = ()  # The exercises whose model solution stood in for the student's.
    shape: str = ""
    shortcut: str = ""  # The package's function that did the work.
    is_final: bool = True  # If not, a later cell may have spoilt something that the function needs.

    @property
    def passed(self) -> bool:
        return self.state == "passed"

    def rank(self) -> tuple[int, float]:
        return ("blank", "broken", "wrong", "passed").index(self.state), self.right


class Candidate(NamedTuple):
    version: int
    place: str
    helped_by: tuple[str, ...] = ()


def candidates(
    workplace: Workplace, name: str, exercises: Exercises, language: str
) -> tuple[list[Candidate], list[Mark]]:
    """Lists the ways to try the function, and gives a mark for each definition of it that could not be run.

    A mistake costs only one point, so a function that calls other exercises is also tried with their model solutions.
    """
    alone = []
    helped: dict[str, Candidate] = {}
    for index, version in enumerate(workplace.versions(name)):
        alone.append(Candidate(index, version.place))
        used = globals_used(workplace.use(version))
        others = [other for other in exercises if other != name and other in used]
        if others := [other for other in others if name not in globals_used(used[other])]:
            helped.setdefault(version.place, Candidate(index, version.place, tuple(others)))
    errors = [in_language(problem_words(error), language) for error in workplace.failures_behind(name)]
    return [*alone, *helped.values()], [Mark("broken", error, error) for error in errors]


def mark(workplace: Workplace, name: str, candidate: Candidate, exercises: Exercises, language: str) -> Mark:
    function = workplace.use(workplace.versions(name)[candidate.version])
    exercise, causes = _exercise(exercises[name]), workplace.failures_behind(name, function)
    workplace.names.update({other: _exercise(exercises[other]).solution for other in candidate.helped_by})
    report = report_on(exercise, function, language)
    found = Mark("passed", "", repr(report), (), report.right / report.cases, candidate.place, candidate.helped_by)
    found = found._replace(shape=shape_of(function, exercises))
    if report:
        return found._replace(shortcut=_shortcut(exercise, function))
    troubles = [in_language(problem_words(error), language) for error in causes]
    return found._replace(
        state="blank" if report._blank else "wrong",
        reason=" ".join([report._reason(), *troubles[:1]]),
        text="\n".join([found.text, *troubles]),
        pictures=tuple(report._pictures()),
        is_final=not any(isinstance(value, list | set | dict) for value in globals_used(function).values()),
    )


def _exercise(given: Any) -> Exercise:
    return EXERCISES[given] if isinstance(given, str) else from_data(given)


def _shortcut(exercise: Exercise, function: Callable[..., Any]) -> str:
    """Watches a large case, and names the package's function for this task if the student's code calls it."""
    if is_borrowed(function):
        return str(getattr(inspect.unwrap(function), "__name__", exercise.name))
    wanted, called = (exercise.name, *_SHORTCUTS.get(exercise.name, ())), []

    def on_event(frame: FrameType, event: str, argument: object) -> None:
        if event == "call" and frame.f_code.co_name in wanted and frame.f_back:
            is_ours = str(frame.f_globals.get("__name__")).startswith("vollschaf.")
            if is_ours and not is_library(frame.f_back.f_code.co_filename):
                called.append(frame.f_code.co_name)

    *_, largest = exercise.cases()
    sys.setprofile(on_event)
    try:
        run(function, own_copy(largest), seconds=SECONDS_A_CASE)
    finally:
        sys.setprofile(None)
    return next(iter(called), "")
