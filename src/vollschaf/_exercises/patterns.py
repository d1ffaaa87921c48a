"""Finds the one systematic mistake behind a function's wrong answers, in any exercise.

Each kind of mistake comes with a repair. If the repair makes nearly all answers right, the student gets its hint.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Any

from vollschaf._base.student_code import run
from vollschaf._base.text import Words
from vollschaf._base.words import number
from vollschaf._exercises import words
from vollschaf._exercises.attempts import Attempt, own_copy
from vollschaf._exercises.parts import Exercise
from vollschaf.hexes import Hex

Repair = Callable[[Attempt], Any]

_SECONDS_A_CASE = 0.3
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


def pattern_in(exercise: Exercise, function: Callable[..., Any], attempts: Sequence[Attempt]) -> Words:
    failed = [tried for tried in attempts if tried.verdict != "right"]
    # Any single wrong answer fits some pattern.
    if failed[0].verdict != "wrong" or len({repr(tried.expected) for tried in failed}) < 2:
        return ""
    for hint, repair in (*_in_answers(exercise, failed), *_in_arguments(exercise, function, failed[0])):
        if _mends(exercise, repair, failed[0]):
            misses = (tried for tried in attempts if not _mends(exercise, repair, tried))
            allowed = int(_SHARE_OF_EXCEPTIONS * len(failed))
            if not any(count >= allowed for count, _ in enumerate(misses)):
                return hint
    return ""


def _mends(exercise: Exercise, repair: Repair, tried: Attempt) -> bool:
    try:
        return exercise.accepts(exercise.kind.read(repair(tried)), tried.expected, tried.case)
    except Exception:  # The repair doesn't fit this kind of answer.
        return False


def _in_answers(exercise: Exercise, failed: Sequence[Attempt]) -> Iterator[tuple[Words, Repair]]:
    got, expected = failed[0].answer, failed[0].expected
    if isinstance(got, bool):
        yield words.OPPOSITE, lambda tried: not tried.answer
    elif isinstance(got, int | float) and isinstance(expected, int | float):
        difference, factor = got - expected, got / expected if expected else 0
        hint = words.TOO_LARGE if difference > 0 else words.TOO_SMALL
        yield hint(difference=number(abs(difference), "g")), lambda tried: tried.answer - difference
        yield words.OPPOSITE, lambda tried: -tried.answer
        yield words.SCALED(factor=number(factor, ".3g")), lambda tried: round(tried.answer / factor, 9)
    elif isinstance(got, list | tuple):
        yield words.SWAPPED_IN_ANSWER, lambda tried: _moved(tried.answer, _swap)
        yield from _in_lists(exercise) if isinstance(got, list) else ()
        for mirror in _MIRRORS:
            yield words.MIRRORED, partial(_moved_answer, mirror)
        if (start := _first_cell(got)) and (end := _first_cell(expected)):
            q, r = start[0] - end[0], start[1] - end[1]
            yield words.SHIFTED(shift=(q, r)), partial(_moved_answer, lambda a, b: (a - q, b - r))


def _in_lists(exercise: Exercise) -> Iterator[tuple[Words, Repair]]:
    if not exercise.kind.unordered:
        yield words.BACKWARDS, lambda tried: tried.answer[::-1]
        yield words.LAST_MISSING, lambda tried: tried.answer + tried.expected[-1:]
        yield words.FIRST_MISSING, lambda tried: tried.expected[:1] + tried.answer
        yield words.ENDS_MISSING, lambda tried: tried.expected[:1] + tried.answer + tried.expected[1:][-1:]
        yield words.ONE_TOO_MANY, lambda tried: tried.answer[:-1]
    for index, name in enumerate(exercise.parameters):
        yield words.GIVEN_MISSING(name=name), partial(_with_argument, index, True)
        yield words.GIVEN_NOT_WANTED(name=name), partial(_with_argument, index, False)


def _in_arguments(exercise: Exercise, function: Callable[..., Any], failure: Attempt) -> Iterator[tuple[Words, Repair]]:
    """These repairs call the student's function with changed arguments, so they need no solution."""
    names = exercise.parameters

    def call(arguments: Sequence[Any]) -> Any:
        returned, error, _ = run(function, own_copy(tuple(arguments)), seconds=_SECONDS_A_CASE)
        if error:
            raise ValueError
        return returned

    def with_swapped_cells(chosen: Sequence[int], tried: Attempt) -> Any:
        return call([Hex(value.r, value.q) if n in chosen else value for n, value in enumerate(tried.case)])

    def with_swapped_places(first: int, second: int, tried: Attempt) -> Any:
        return call([tried.case[{first: second, second: first}.get(n, n)] for n in range(len(names))])

    cells = [index for index, value in enumerate(failure.case) if isinstance(value, Hex)]
    for chosen in dict.fromkeys([*((index,) for index in reversed(cells)), tuple(cells)]):
        hint = words.SWAPPED_IN_ARGUMENT(names=", ".join(names[index] for index in chosen))
        yield from [(hint, partial(with_swapped_cells, chosen))] * bool(chosen)
    for first, second in combinations(range(len(names)), 2):
        hint = words.SWAPPED_ARGUMENTS(first=names[first], second=names[second])
        yield hint, partial(with_swapped_places, first, second)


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
    return [item for item in tried.answer if item != tried.case[index]] + [tried.case[index]] * is_included
