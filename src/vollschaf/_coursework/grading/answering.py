"""Asks a student's function for its answers. This runs in the hand-in's process, and so it decides no point."""

import inspect
import re
from collections.abc import Callable, Sequence
from operator import length_hint
from random import Random
from traceback import walk_stack
from types import FrameType
from typing import Any, NamedTuple, TypeAlias

from vollschaf import hexes
from vollschaf._base.inspection import cached_parts, clear_caches, globals_used, own_code
from vollschaf._base.store import Data
from vollschaf._base.text import in_language
from vollschaf._coursework.exercises.answers import GROUPS
from vollschaf._coursework.exercises.attempts import Attempt, attempt, judged
from vollschaf._coursework.exercises.checking import EXERCISES, ask_all, is_blank
from vollschaf._coursework.exercises.hints import hint_for
from vollschaf._coursework.exercises.own import from_data
from vollschaf._coursework.exercises.parts import Exercise
from vollschaf._coursework.hand_ins.copies import Shape, shape_of
from vollschaf._coursework.hand_ins.problems import HandInError
from vollschaf._coursework.hand_ins.running import Workplace, is_borrowed
from vollschaf._coursework.hand_ins.worker_process import tell

Given: TypeAlias = str | Data
"""The name of a shipped exercise, or the data of a teacher's own."""

COLLECTIONS = {"list": list, "set": set, "frozenset": frozenset}

_LONGEST_RIGHT_ANSWER = 10_000  # Of the shipped exercises, in items.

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

_last_asked: tuple[Exercise, Callable[..., Any], list[Attempt], "_Spy"]


class Candidate(NamedTuple):
    """One way to try an exercise: a version of the function that the student has called `name`."""

    name: str
    version: int
    place: str
    uses: tuple[str, ...]  # The other exercises that it calls.


class Questions(NamedTuple):
    """All that the hand-in's process is told of an exercise that it is to answer."""

    given: Given
    graded: list[str]
    shortcuts: set[str]  # The package's functions that would do the work.
    stand_ins: Sequence[tuple[Given, str]]  # The exercises that a model replaces, each with its kind of collection.
    language: str


class CaseAnswer(NamedTuple):
    """The plain parts of an `Attempt` that has not been judged."""

    verdict: str
    answer: Any
    said: str
    lines: tuple[str, ...]
    printed: str
    searched: int


class Answers(NamedTuple):
    replies: list[CaseAnswer]
    name: str
    is_blank: bool
    shortcut: str  # The package's function that did the work, if any.
    shape: Shape
    causes: list[HandInError]  # The failed statements that leave the function without something.
    is_final: bool


def exercise_of(given: Given) -> Exercise:
    return EXERCISES[given] if isinstance(given, str) else from_data(given)


def candidates(workplace: Workplace, name: str, graded: list[str]) -> tuple[list[Candidate], list[HandInError]]:
    """Lists the versions of the function, and the errors of those of its definitions that could not be run.

    A function of another name counts if the student has checked it as this exercise, as in `check("bot", dice)`.
    """
    code = "\n".join(cell.text for cell in workplace.program.cells)
    declared = re.findall(rf"""\bcheck\(\s*["']{name}(?:\.json)?["']\s*,\s*(\w+)\s*[,)]""", code)
    found = []
    for own_name in dict.fromkeys([name, *declared]):
        for index, version in enumerate(workplace.versions(own_name)):
            used = globals_used(workplace.use(version))
            others = [other for other in graded if other not in (name, own_name) and other in used]
            uses = tuple(other for other in others if own_name not in globals_used(used[other]))
            found.append(Candidate(own_name, index, version.place, uses))
    return found, [*workplace.failures_behind(name), *workplace.syntax_errors_in(name)]


def answers(workplace: Workplace, candidate: Candidate, questions: Questions) -> Answers:
    global _last_asked
    function = workplace.use(workplace.versions(candidate.name)[candidate.version])
    exercise, causes = exercise_of(questions.given), workplace.failures_behind(candidate.name, function)
    shape = shape_of(function, questions.graded)
    for given, collection in questions.stand_ins:
        model = exercise_of(given)
        workplace.names[model.name] = _stand_in(model, COLLECTIONS[collection], workplace.names.get(model.name))
    spy = _Spy(exercise, questions.shortcuts, {*EXERCISES, *questions.graded} - {exercise.name, candidate.name})
    attempts: list[Attempt] = []
    tell(0)
    for tried in ask_all(exercise, function, spy.on_call if questions.shortcuts else None):
        attempts.append(tried)
        tell(len(attempts))
        if questions.stand_ins and tried.verdict != "answered":
            break
        if isinstance(questions.given, str) and length_hint(tried.answer) > _LONGEST_RIGHT_ANSWER:
            break  # The point is lost, and many such answers would be too much to send.
    _last_asked = exercise, function, attempts, spy
    return Answers(
        [_reply(tried, questions.language) for tried in attempts],
        str(getattr(function, "__name__", "")),
        is_blank(function, attempts),
        str(getattr(inspect.unwrap(function), "__name__", exercise.name)) if is_borrowed(function) else spy.shortcut,
        shape,
        causes,
        not any(isinstance(value, list | set | dict) for value in globals_used(function).values()),
    )


def _reply(tried: Attempt, language: str) -> CaseAnswer:
    said = in_language(tried.said, language)
    return CaseAnswer(tried.verdict, tried.answer, said, tried.lines, tried.printed, tried.searched)


def hint(workplace: Workplace, given: Given, language: str) -> str:
    """Returns the hint for the answers that have just been given."""
    exercise, (function, attempts) = exercise_of(given), _last_asked[1:3]
    return in_language(hint_for(exercise, function, [judged(exercise, each) for each in attempts]) or "", language)


def shortcut_behind_caches(workplace: Workplace) -> str:
    """Asks the last function again with empty caches. Its answers came first, as it may need the caches to be quick."""
    exercise, function, _attempts, spy = _last_asked
    if not cached_parts(function):
        return ""
    clear_caches(function)
    return next((spy.shortcut for __ in ask_all(exercise, function, spy.on_call) if spy.shortcut), "")


def other_name(workplace: Workplace, given: Given, graded: list[str]) -> str:
    """Looks for a function of another name that is right."""
    exercise = exercise_of(given)
    for other in workplace.function_names():
        if other not in EXERCISES and other not in graded:
            function = workplace.use(workplace.versions(other)[0])
            if all(attempt(exercise, function, case).is_right for case in exercise.cases()):
                return other
    return ""


def _stand_in(exercise: Exercise, collection: Callable[[Any], Any], replaced: Any) -> Callable[..., Any]:
    """Returns a solution that gives no more than the exercise promises. Unless order is a part of that, it has none."""
    dice = Random(0)

    def shuffled(items: list[Any]) -> list[Any]:
        return dice.sample(items, len(items))

    def stand_in(*arguments: Any, **named: Any) -> Any:
        if named:
            known = inspect.signature(replaced).parameters if own_code(replaced) else exercise.parameters
            arguments += tuple(named[name] for name in known if name in named)
        read = exercise.kind.pass_on or exercise.kind.read
        answer = read(exercise.solution(*arguments[: len(exercise.parameters)]))
        if not exercise.kind.unordered:
            return answer
        if exercise.kind.is_like(GROUPS):
            return [collection(shuffled(group)) for group in shuffled(answer)]
        return collection(shuffled(answer))

    return stand_in


class _Spy:
    """Notes a call of the package's function for this very task, if the student makes it outside of the `helpers`."""

    def __init__(self, exercise: Exercise, wanted: set[str], helpers: set[str]) -> None:
        self.shortcut = ""
        self._name, self._model = exercise.name, getattr(exercise.solution, "__code__", None)
        self._wanted, self._helpers = wanted, helpers

    def on_call(self, frame: FrameType) -> None:
        code = frame.f_code
        is_wanted = code.co_name in self._wanted or code.co_qualname in self._wanted or code is self._model
        if is_wanted and not self.shortcut and _is_ours(frame) and frame.f_back:
            is_direct = not _is_ours(frame.f_back) or frame.f_back.f_globals["__name__"] in _GO_BETWEENS
            callers = (caller for caller, __ in walk_stack(frame.f_back) if not _is_ours(caller))
            if is_direct and not any(caller.f_code.co_name in self._helpers for caller in callers):
                self.shortcut = code.co_name if code.co_name in self._wanted else self._name


def shortcuts_for(exercise: Exercise) -> set[str]:
    """A teacher's own exercise may have the name of a function of `hexes`, and yet be another task."""
    if exercise is EXERCISES.get(exercise.name):
        return {exercise.name, *_SHORTCUTS.get(exercise.name, ())}
    namesake: Any = getattr(hexes, exercise.name, None)
    is_same = callable(namesake) and all(attempt(exercise, namesake, case).is_right for case in exercise.cases())
    return {exercise.name} if is_same else set()


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("vollschaf.")
