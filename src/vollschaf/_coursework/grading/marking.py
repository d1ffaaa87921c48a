"""Checks one version of a student's function. This runs in the worker process in which their notebook is loaded."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable
from itertools import product
from random import Random
from traceback import walk_stack
from types import FrameType
from typing import Any, NamedTuple

from vollschaf import hexes
from vollschaf._base.inspection import clear_caches, globals_used, own_code
from vollschaf._base.student_code import run
from vollschaf._base.text import _, in_language
from vollschaf._coursework.exercises.answers import GROUPS
from vollschaf._coursework.exercises.attempts import SECONDS_A_CASE, attempt, own_copy
from vollschaf._coursework.exercises.checking import EXERCISES, examine
from vollschaf._coursework.exercises.own import from_data
from vollschaf._coursework.exercises.parts import Exercise
from vollschaf._coursework.exercises.report import Findings
from vollschaf._coursework.hand_ins.copies import Shape, shape_of
from vollschaf._coursework.hand_ins.problems import problem_words
from vollschaf._coursework.hand_ins.running import Workplace, is_borrowed
from vollschaf._coursework.hand_ins.worker_process import tell

Exercises = dict[str, Any]
"""Has, by name, the name of a shipped exercise or the data of a teacher's own."""

STATES = ("blank", "misnamed", "broken", "wrong", "borrowed", "passed")  # The best comes last.

_SOLVERS = ("solve", "analyse", "game_tree")
_SEARCHES = (
    *("breadth_first", "a_star", "dijkstra", "costs_from"),
    *("flood_fill_steps", "breadth_first_steps", "a_star_steps", "dijkstra_steps"),
)
# Besides a function with the exercise's own name, these of the package give its answer away.
_SHORTCUTS = {
    "within": ("spiral",),
    "slide": ("sight_lines",),
    "flood_fill": ("groups", "best_first", "best_first_steps", *_SEARCHES),
    "largest_herd": ("scores", "herds"),
    "walking_distance": _SEARCHES,
    "cheapest_cost": _SEARCHES,
    "cheapest_path": _SEARCHES,
    "result": ("outcome", *_SOLVERS),
    **dict.fromkeys(("minimax", "best_move", "alpha_beta", "count_games"), _SOLVERS),
    "bot": ("BuiltInBot.__call__", *_SOLVERS),
}
# These modules of ours call a function on the student's behalf.
_GO_BETWEENS = ("vollschaf._base.student_code", "vollschaf._coursework.exercises.checking")
_CASES_WATCHED = 8
_COLLECTIONS = {"list": list, "set": set, "frozenset": frozenset}


class Mark(NamedTuple):
    """`reason` is one sentence for the table. `text` and `pictures` are for the student's page."""

    state: str
    reason: str
    text: str = ""
    pictures: tuple[tuple[str, str], ...] = ()
    right: float = 0
    place: str = ""
    helped_by: tuple[str, ...] = ()  # The exercises whose model solution stood in for the student's.
    shape: Shape = Shape()
    is_final: bool = True  # If not, a later cell may have spoilt something that the function needs.

    @property
    def passed(self) -> bool:
        return self.state == "passed"

    @property
    def works(self) -> bool:
        return self.state in ("passed", "borrowed")

    def rank(self) -> tuple[int, float]:
        return STATES.index(self.state), self.right


class Candidate(NamedTuple):
    """One way to try an exercise: a version of the function that the student has called `name`."""

    name: str
    version: int
    place: str
    uses: tuple[str, ...] = ()  # The other exercises that it calls.
    stand_ins: tuple[tuple[str, str], ...] = ()  # Those that a model replaces, each with its kind of collection.


def exercise_of(given: Any) -> Exercise:
    return EXERCISES[given] if isinstance(given, str) else from_data(given)


def candidates(
    workplace: Workplace, name: str, exercises: Exercises, language: str
) -> tuple[list[Candidate], list[Mark]]:
    """Lists the versions of the function, and gives a mark for each definition of it that could not be run.

    A function of another name counts if the student has checked it as this exercise, as in `check("bot", dice)`.
    """
    code = "\n".join(cell.text for cell in workplace.program.cells)
    declared = re.findall(rf"""\bcheck\(\s*["']{name}(?:\.json)?["']\s*,\s*(\w+)\s*[,)]""", code)
    found = []
    for own_name in dict.fromkeys([name, *declared]):
        for index, version in enumerate(workplace.versions(own_name)):
            used = globals_used(workplace.use(version))
            others = [other for other in exercises if other not in (name, own_name) and other in used]
            uses = tuple(other for other in others if own_name not in globals_used(used[other]))
            found.append(Candidate(own_name, index, version.place, uses))
    errors = [*workplace.failures_behind(name), *workplace.syntax_errors_in(name)]
    reasons = [in_language(problem_words(error), language) for error in errors]
    return found, [Mark("broken", reason, reason) for reason in reasons]


def with_stand_ins(candidate: Candidate, failed: Iterable[str], exercises: Exercises) -> list[Candidate]:
    """Returns the candidate once for each kind of collection that it may expect of its `failed` helpers."""
    choices = [
        [(name, kind) for kind in (_COLLECTIONS if exercise_of(exercises[name]).kind.unordered else ["list"])]
        for name in failed
    ]
    return [candidate._replace(stand_ins=chosen) for chosen in product(*choices) if chosen]


def mark(workplace: Workplace, name: str, candidate: Candidate, exercises: Exercises, language: str) -> Mark:
    function = workplace.use(workplace.versions(candidate.name)[candidate.version])
    exercise, causes = exercise_of(exercises[name]), workplace.failures_behind(candidate.name, function)
    shape = shape_of(function, exercises)
    for other, collection in candidate.stand_ins:
        model = exercise_of(exercises[other])
        workplace.names[other] = _stand_in(model, _COLLECTIONS[collection], workplace.names.get(other))
    findings = examine(exercise, function, language, before_each=tell, is_hasty=bool(candidate.stand_ins))
    found = mark_of(findings)._replace(place=candidate.place, shape=shape)
    if found.passed:
        if shortcut := _shortcut(exercise, function, {*EXERCISES, *exercises} - {name, candidate.name}):
            why = _("The work is done by the package's own {function}, so there is no point for it.", function=shortcut)
            reason = in_language(why, language)
            return Mark("borrowed", reason, reason, place=candidate.place)
        return found._replace(helped_by=tuple(other for other, __ in candidate.stand_ins))
    troubles = [in_language(problem_words(error), language) for error in causes]
    return found._replace(
        reason=" ".join([found.reason, *troubles[:1]]),
        text="\n".join([found.text, *troubles]),
        is_final=not any(isinstance(value, list | set | dict) for value in globals_used(function).values()),
    )


def mark_of(findings: Findings) -> Mark:
    state = "passed" if findings.failure is None else "blank" if findings.is_blank else "wrong"
    return Mark(state, findings.reason(), findings.text(), tuple(findings.pictures()), findings.right / findings.cases)


def misnamed(workplace: Workplace, name: str, exercises: Exercises, language: str) -> Mark | None:
    """Looks for a function of another name that is right. It may be there for another purpose, so it gets no point."""
    exercise = exercise_of(exercises[name])
    for other in workplace.function_names() if name != "bot" else ():  # The lessons hand out bots of their own.
        if other not in EXERCISES and other not in exercises:
            function = workplace.use(workplace.versions(other)[0])
            if all(attempt(exercise, function, case).is_right for case in exercise.cases()):
                why = _(
                    "Your function {other} gives the right answers. To get the point, call it {name}.",
                    other=other,
                    name=name,
                )
                return Mark("misnamed", in_language(why, language), in_language(why, language))
    return None


def _stand_in(exercise: Exercise, collection: Callable[[Any], Any], replaced: Any) -> Callable[..., Any]:
    """Returns a solution that gives no more than the exercise promises. Unless order is a part of that, it has none."""
    dice = Random(0)

    def shuffled(items: list[Any]) -> list[Any]:
        return dice.sample(items, len(items))

    def stand_in(*arguments: Any, **named: Any) -> Any:
        if named:
            known = inspect.signature(replaced).parameters if own_code(replaced) else exercise.parameters
            arguments += tuple(named[name] for name in known if name in named)
        answer = exercise.kind.read(exercise.solution(*arguments[: len(exercise.parameters)]))
        if not exercise.kind.unordered:
            return answer
        if exercise.kind is GROUPS:
            return [collection(shuffled(group)) for group in shuffled(answer)]
        return collection(shuffled(answer))

    return stand_in


def _shortcut(exercise: Exercise, function: Callable[..., Any], helpers: set[str]) -> str:
    """Names the package's function for this very task, if the student's code calls it other than in the `helpers`."""
    if is_borrowed(function):
        return str(getattr(inspect.unwrap(function), "__name__", exercise.name))
    wanted, called = _functions_for(exercise), []

    def on_event(frame: FrameType, event: str, argument: object) -> None:
        code = frame.f_code
        if event == "call" and wanted & {code.co_name, code.co_qualname} and _is_ours(frame) and frame.f_back:
            is_direct = not _is_ours(frame.f_back) or frame.f_back.f_globals["__name__"] in _GO_BETWEENS
            callers = (caller for caller, __ in walk_stack(frame.f_back) if not _is_ours(caller))
            if is_direct and not any(caller.f_code.co_name in helpers for caller in callers):
                called.append(exercise.name if code.co_name == "__call__" else code.co_name)

    cases = list(exercise.cases())
    clear_caches(function)
    for case in cases[:: -max(1, len(cases) // _CASES_WATCHED)] if wanted else ():
        sys.setprofile(on_event)
        try:
            run(function, own_copy(case), seconds=SECONDS_A_CASE)
        finally:
            sys.setprofile(None)
    return next(iter(called), "")


def _functions_for(exercise: Exercise) -> set[str]:
    """A teacher's own exercise may have the name of a function of `hexes`, and yet be another task."""
    if exercise is EXERCISES.get(exercise.name):
        return {exercise.name, *_SHORTCUTS.get(exercise.name, ())}
    namesake: Any = getattr(hexes, exercise.name, None)
    is_same = callable(namesake) and all(attempt(exercise, namesake, case).is_right for case in exercise.cases())
    return {exercise.name} if is_same else set()


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("vollschaf.")
