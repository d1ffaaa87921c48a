"""Finds the mistake behind wrong answers: in a student's code, or in the answers themselves."""

import dis
import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Any

from vollschaf._base.inspection import own_code
from vollschaf._base.student_code import run
from vollschaf._base.text import Words, _, joined, number
from vollschaf._coursework.exercises.attempts import Attempt, own_copy
from vollschaf._coursework.exercises.code_hints import SECONDS_A_TRY, StudentCode
from vollschaf._coursework.exercises.parts import AnyOf, Exercise
from vollschaf.hexes import Hex


def hint_for(exercise: Exercise, function: Callable[..., Any], attempts: Sequence[Attempt]) -> Words | None:
    """A teacher's hint for a wrong solution comes first, and then what the code shows, and then any pattern."""
    failure = next((tried for tried in attempts if not tried.is_right), None)
    if failure is None:
        return None
    if not _takes(function, len(exercise.parameters)):
        return _("The function is called as {signature}.", signature=exercise.signature())
    if isinstance(failure.error, RecursionError):
        return _("Your function calls itself for ever. When should it stop?")
    if isinstance(failure.error, TypeError) and "Hex.__new__() takes 3 positional arguments but 4" in str(
        failure.error
    ):
        return _("A Hex takes only q and r, as in Hex(2, -1). It works out s by itself.")
    code = StudentCode(exercise, function, failure)
    known = _known_mistake(exercise, attempts)
    if hint := code.mending_hint():
        return joined([known, hint])
    if known:
        return joined([known, code.idle_loop()])
    return code.observed_hint() or joined([_pattern_in(exercise, function, attempts), exercise.hint or ""]) or None


def _takes(function: Callable[..., Any], arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:
        pass  # Some built-in functions don't say.
    return True


def _known_mistake(exercise: Exercise, attempts: Sequence[Attempt]) -> Words:
    def gives(mistake: Callable[..., Any], tried: Attempt) -> bool:
        answer = mistake(*tried.case)
        return tried.answer in map(exercise.kind.read, answer if isinstance(answer, AnyOf) else [answer])

    if all(tried.verdict in ("right", "wrong") for tried in attempts):
        for mistake, hint in exercise.wrong_solutions.items():
            with suppress(TypeError, ValueError):  # A teacher's wrong solution may even give the wrong kind.
                if all(gives(mistake, tried) for tried in attempts):
                    return hint
    return ""


Repair = Callable[[Attempt], Any]

_SHARE_OF_EXCEPTIONS = 0.1  # Students often treat the smallest cases separately.
_MIRRORS: tuple[Callable[[int, int], tuple[int, int]], ...] = (
    lambda q, r: (q, -q - r),
    lambda q, r: (-q - r, r),
    lambda q, r: (-q, q + r),
    lambda q, r: (q + r, -r),
    lambda q, r: (-r, -q),
    lambda q, r: (-q, r),
    lambda q, r: (q, -r),
    lambda q, r: (-q, -r),
)


def _pattern_in(exercise: Exercise, function: Callable[..., Any], attempts: Sequence[Attempt]) -> Words:
    failed = [tried for tried in attempts if tried.verdict != "right"]
    # Any single wrong answer fits some pattern.
    if failed[0].verdict != "wrong" or all(tried.expected == failed[0].expected for tried in failed):
        return ""
    for hint, repair in (*_in_answers(exercise, function, failed[0]), *_in_arguments(exercise, function, failed[0])):
        if _mends(exercise, repair, failed[0]):
            misses = (tried for tried in attempts if not _mends(exercise, repair, tried))
            allowed = int(_SHARE_OF_EXCEPTIONS * len(failed))
            if not any(count >= allowed for count, __ in enumerate(misses)):
                return hint
    return ""


def _mends(exercise: Exercise, repair: Repair, tried: Attempt) -> bool:
    try:
        return exercise.accepts(exercise.kind.read(repair(tried)), tried.expected, tried.case)
    except Exception:  # The repair doesn't fit this kind of answer.
        return False


def _in_answers(exercise: Exercise, function: Callable[..., Any], failure: Attempt) -> Iterator[tuple[Words, Repair]]:
    got, expected = failure.answer, failure.expected
    if isinstance(got, bool):
        yield _("Your answers are the opposite of the right ones."), lambda tried: not tried.answer
    elif isinstance(got, int | float) and isinstance(expected, int | float):
        yield from _in_numbers(got, expected)
    elif isinstance(got, list | tuple):
        yield (
            _("Your answers would be right if q and r changed places. Have you mixed them up?"),
            lambda tried: _moved(tried.answer, _swap),
        )
        yield from _in_lists(exercise) if isinstance(got, list) else ()
        for mirror in _MIRRORS:
            yield (
                _("Your answers are mirror images of the right ones. Check each plus and minus."),
                partial(_moved_answer, mirror),
            )
        if (start := _first_cell(got)) and (end := _first_cell(expected)) and not _changes_an_argument(function):
            q, r = start[0] - end[0], start[1] - end[1]
            yield (
                _("Your answers are always shifted by {shift}.", shift=(q, r)),
                partial(_moved_answer, lambda a, b: (a - q, b - r)),
            )


def _in_numbers(got: float, expected: float) -> Iterator[tuple[Words, Repair]]:
    """A difference or a factor that is too large for a float gives no hint."""
    with suppress(OverflowError):
        difference = got - expected
        hint = (
            _("Your answers are always {difference} too large. Do you count or add something too many?")
            if difference > 0
            else _("Your answers are always {difference} too small. Have you left something out?")
        )
        yield hint(difference=number(float(abs(difference)), "g")), lambda tried: tried.answer - difference
    yield _("Your answers are the opposite of the right ones."), lambda tried: -tried.answer
    with suppress(OverflowError):
        factor = got / expected if expected else 0
        yield (
            _("Your answers are always {factor} times the right ones.", factor=number(factor, ".3g")),
            lambda tried: round(tried.answer / factor, 9),
        )


def _in_lists(exercise: Exercise) -> Iterator[tuple[Words, Repair]]:
    if not exercise.kind.unordered:
        yield _("Your answers have the right parts, but in reverse order."), lambda tried: tried.answer[::-1]
        yield (
            _("The last item is always missing. Remember that range(n) stops before n."),
            lambda tried: tried.answer + tried.expected[-1:],
        )
        yield (
            _("The first item is always missing. Where does your loop start?"),
            lambda tried: tried.expected[:1] + tried.answer,
        )
        yield (
            _("The first and the last item are always missing."),
            lambda tried: tried.expected[:1] + tried.answer + tried.expected[1:][-1:],
        )
        yield _("There is always one item too many at the end."), lambda tried: tried.answer[:-1]
    for index, name in enumerate(exercise.parameters):
        yield _("Your answers always lack {name} itself.", name=name), partial(_with_argument, index, True)
        yield (
            _("Your answers always include {name} itself, which doesn't belong there.", name=name),
            partial(_with_argument, index, False),
        )


def _in_arguments(exercise: Exercise, function: Callable[..., Any], failure: Attempt) -> Iterator[tuple[Words, Repair]]:
    """These repairs call the student's function with changed arguments, so they need no solution."""
    names = exercise.parameters

    def call(arguments: Sequence[Any]) -> Any:
        returned, error, __ = run(function, own_copy(tuple(arguments)), seconds=SECONDS_A_TRY)
        if error:
            raise ValueError
        return returned

    def with_swapped_cells(chosen: Sequence[int], tried: Attempt) -> Any:
        return call([Hex(value.r, value.q) if n in chosen else value for n, value in enumerate(tried.case)])

    def with_swapped_places(first: int, second: int, tried: Attempt) -> Any:
        return call([tried.case[{first: second, second: first}.get(n, n)] for n in range(len(names))])

    cells = [index for index, value in enumerate(failure.case) if isinstance(value, Hex)]
    for chosen in dict.fromkeys([*((index,) for index in reversed(cells)), tuple(cells)]):
        hint = _(
            "Your answers would be right if q and r of {names} changed places. Have you mixed them up?",
            names=", ".join(names[index] for index in chosen),
        )
        if chosen:
            yield hint, partial(with_swapped_cells, chosen)
    for first, second in combinations(range(len(names)), 2):
        hint = _(
            "Your answers would be right if {first} and {second} changed places.",
            first=names[first],
            second=names[second],
        )
        yield hint, partial(with_swapped_places, first, second)


def _changes_an_argument(function: Callable[..., Any]) -> bool:
    """Steps that add up by mistake go round in a ring, which only looks like the right answer in the wrong place."""
    code = own_code(function)
    return code is not None and any(
        step.opname == "STORE_FAST" and step.argval in code.co_varnames[: code.co_argcount]
        for step in dis.get_instructions(code)
    )


def _swap(q: int, r: int) -> tuple[int, int]:
    return r, q


def _is_cell(value: Any) -> bool:
    """A teacher's exercise gives cube coordinates as a list."""
    return isinstance(value, tuple | list) and len(value) in (2, 3) and all(type(part) is int for part in value)


def _first_cell(value: Any) -> Any:
    return value if _is_cell(value) else _first_cell(value[0]) if isinstance(value, list) and value else None


def _moved(value: Any, move: Callable[[int, int], tuple[int, int]]) -> Any:
    """Moves every cell in a value. A third coordinate changes so that the sum of the three stays the same."""
    if not _is_cell(value):
        return [_moved(item, move) for item in value] if isinstance(value, list) else value
    q, r = move(value[0], value[1])
    return (q, r, sum(value) - q - r)[: len(value)]


def _moved_answer(move: Callable[[int, int], tuple[int, int]], tried: Attempt) -> Any:
    return _moved(tried.answer, move)


def _with_argument(index: int, is_included: bool, tried: Attempt) -> Any:
    others = [item for item in tried.answer if item != tried.case[index]]
    return [*others, tried.case[index]] if is_included else others
