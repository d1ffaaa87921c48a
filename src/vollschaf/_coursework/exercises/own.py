"""A teacher's own exercise. It stores the answers to its cases, and none of the solution's code."""

import inspect
import json
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from math import isnan
from numbers import Rational, Real
from pathlib import Path
from typing import Any, TypeGuard

from vollschaf._base.checks import excerpt
from vollschaf._base.files import FilePath
from vollschaf._base.store import Data, Store
from vollschaf._base.text import _, in_language
from vollschaf._coursework.exercises import answers
from vollschaf._coursework.exercises.answers import AnswerKind
from vollschaf._coursework.exercises.attempts import own_copy
from vollschaf._coursework.exercises.parts import Case, Exercise
from vollschaf._records.marks import valid_text
from vollschaf._rules import Move, Position
from vollschaf._rules.moves import as_move
from vollschaf.hexes import Hex, distance


def _is_exactly_whole(number: Real) -> TypeGuard[Rational]:
    """Whether this is an integer or a whole `Fraction`. A float doesn't count, as it may have lost digits."""
    return isinstance(number, Rational) and number.denominator == 1


def tidy(value: Any) -> Any:
    """Turns pairs of whole numbers into cells, and sets into frozen sets."""
    if value is None or isinstance(value, bool | Position):
        return value
    if isinstance(value, str):
        return str.__str__(value)  # A class of one's own could claim to equal any text.
    if isinstance(value, Move):
        return answers.read_move(value)
    if isinstance(value, Real):
        return int(value.numerator) if _is_exactly_whole(value) else float(value)
    if getattr(value, "shape", None) == ():  # NumPy's True is neither a bool nor a number.
        return tidy(value.item())
    if isinstance(value, Mapping):
        return {tidy(key): tidy(item) for key, item in value.items()}
    if isinstance(value, tuple):
        items = tuple(map(tidy, value))
        return Hex(*items) if len(items) == 2 and all(type(item) is int for item in items) else items
    if isinstance(value, Iterable):
        return (frozenset if isinstance(value, Set) else list)(map(tidy, value))
    raise TypeError(
        f"An exercise works with numbers, text, cells, moves, positions and collections of them, not {excerpt(value)}."
    )


def size(value: Any) -> float:
    if isinstance(value, Position):
        return len(value.cells) + sum(stack.sheep for stack in value.stacks.values())
    if isinstance(value, Hex):
        return distance(value, (0, 0))
    if isinstance(value, int | float):
        return abs(value)
    if isinstance(value, str):
        return len(value)
    return sum(1 + size(item) for item in value) if isinstance(value, Iterable) else 0


def encoded(value: Any) -> Any:
    """Returns JSON data for a value that `tidy` has returned."""
    if isinstance(value, Position):
        return {"position": value.notation()}
    if isinstance(value, Move):
        return {"move": str(value)}
    if isinstance(value, dict):
        return {"dict": [[encoded(key), encoded(item)] for key, item in value.items()]}
    if isinstance(value, frozenset):
        return {"set": sorted(map(encoded, value), key=repr)}
    if isinstance(value, tuple):
        return {"tuple": list(map(encoded, value))}
    return list(map(encoded, value)) if isinstance(value, list) else value


def decoded(data: Any) -> Any:
    match data:
        case {"position": text}:
            return Position.parse(text)
        case {"move": text}:
            return as_move(text)
        case {"dict": pairs}:
            return {decoded(key): decoded(item) for key, item in pairs}
        case {"set": items}:
            return frozenset(map(decoded, items))
        case {"tuple": items}:
            return tidy(tuple(map(decoded, items)))
    return list(map(decoded, data)) if isinstance(data, list) else data


MAX_CASES = 2000
_MAX_HINT = 1000


def _plain(value: Any, read_entry: Callable[[Any], Any] | None = None) -> Any:
    """Turns tuples into lists, so that a student may return either. `read_entry` reads the values of dictionaries."""
    value = tidy(value)
    if isinstance(value, dict):
        return {key: (read_entry or _plain)(item) for key, item in value.items()}
    return [_plain(item, read_entry) for item in value] if isinstance(value, list | tuple) else value


def _passed_on(value: Any, read_entry: Callable[[Any], Any] | None) -> Any:
    """Returns an answer for a student's code to build on, with its tuples and with sets that can be changed.

    `read_entry` reads those values of dictionaries that are not sets.
    """
    value = tidy(value)
    if isinstance(value, dict):
        return {
            key: read_entry(item) if read_entry and not isinstance(item, frozenset) else _passed_on(item, None)
            for key, item in value.items()
        }
    if type(value) in (list, tuple):
        return type(value)(_passed_on(item, read_entry) for item in value)
    return set(value) if isinstance(value, frozenset) else value


def _rounded(value: Any) -> Any:
    """Rounds the fractions in a value, and in the lists, tuples, sets and dictionaries that it is made of."""
    if isinstance(value, Real) and not _is_exactly_whole(value):
        if isnan(value):
            raise ValueError("An answer can't hold nan, because nan equals nothing. Return None instead.")
        return round(float(value), 9)
    if hasattr(value, "tolist"):  # NumPy's arrays are no lists.
        value = value.tolist()
    rounded: Collection[Any]
    if isinstance(value, dict):
        rounded = {_rounded(key): _rounded(item) for key, item in value.items()}
    elif collection := next((each for each in (list, tuple, set, frozenset) if isinstance(value, each)), None):
        rounded = collection(map(_rounded, value))
    else:
        return value
    return rounded if len(rounded) == len(value) else value  # Rounding must not merge two keys or members.


# An exercise gets the first of these kinds that can read all of its answers.
_KINDS = {
    "number": answers.NUMBER,
    "number or none": answers.NUMBER_OR_NONE,
    "truth": answers.TRUTH,
    "cell": answers.CELL,
    "cells": answers.CELLS,
    "groups": answers.GROUPS,
    "move": answers.MOVE,
    "moves": answers.MOVES,
    "path": answers.PATH,
    "value": AnswerKind(_("of the same kind as the expected one"), _plain),
}


@dataclass(frozen=True, repr=False)
class OwnExercise:
    """This is what `exercise` returns. `check` and `grade` take it, or the file that `save` writes."""

    data: Data

    @property
    def name(self) -> str:
        """The name of the function that students write."""
        return str(self.data["name"])

    def save(self, path: FilePath) -> None:
        """Writes a `.json` file to hand out. It holds the right answer to each case, but no code."""
        if Path(path).suffix.lower() != ".json":
            raise ValueError("End the name of an exercise's file with .json.")
        store = _store(path)
        store.read(dict)
        try:
            store.write(self.data)
        except ValueError as error:
            raise ValueError("An exercise's file can't hold inf, nan, or a number of thousands of digits.") from error

    def __repr__(self) -> str:
        return f"<Exercise {from_data(self.data).signature()}, with {len(self.data['cases'])} cases>"


def _store(path: FilePath) -> Store:
    return Store(path, "exercise")


def data_in(path: FilePath, language: str) -> Data:
    data = _store(path).read(lambda data: data if from_data(data) else {})
    if not data:
        raise FileNotFoundError(
            in_language(
                _("There is no exercise in {file}. Put its file beside the notebook.", file=Path(path).absolute()),
                language,
            )
        )
    kind = data.get("entries") or data["kind"]
    if kind != "value":  # Earlier releases took a dictionary's keys, and lists of two numbers, for cells.
        return data | _kinds_of(decoded(data["answers"]), ordered=not _KINDS[kind].unordered)
    return data


def _reader(name: str) -> Callable[[Any], Any]:
    """Returns a function that reads an answer of this kind after rounding its fractions."""
    read = _KINDS[name].read
    if name in ("truth", "value"):  # A tiny number is true, and a value is rounded as a whole afterwards.
        return read
    # A dictionary that is given as a collection of cells counts by its keys, so its values are not looked at.
    return lambda value: read(_rounded(dict.fromkeys(value) if isinstance(value, dict) else value))


def _reader_for_code(name: str | None) -> Callable[[Any], Any] | None:
    """Returns what puts numbers, cells and moves into the form in which a student's code gets them."""
    if name in ("number", "number or none"):
        return lambda value: _KINDS[name].read(tidy(value))
    return _reader(name) if name in ("cell", "cells", "path", "move", "moves") else None


def _kind_for(name: str, entries: str | None) -> AnswerKind:
    """Fractions are rounded for the comparison alone. Code that builds on an answer gets all of their digits."""
    kind = _KINDS[name]
    if name != "value":
        return kind._replace(read=_reader(name), pass_on=_reader_for_code(name))
    read_entry = _reader(entries) if entries else None
    return kind._replace(
        read=lambda value: tidy(_rounded(_plain(value, read_entry))),
        pass_on=partial(_passed_on, read_entry=_reader_for_code(entries)),
    )


def from_data(data: Data) -> Exercise:
    if not isinstance(data["name"], str) or not data["name"].isidentifier():
        raise ValueError(f"{excerpt(data['name'])} is no name for a function")
    cases = [tuple(map(decoded, case)) for case in data["cases"]]

    def looking_up(results: list[Any]) -> Callable[..., Any]:
        by_case = dict(zip(map(json.dumps, data["cases"]), map(decoded, results), strict=True))
        return lambda *case: by_case[json.dumps(list(map(encoded, case)))]

    mistakes = {looking_up(results): str(hint) for results, hint in data["hints"]}
    parameters, kind = tuple(map(str, data["parameters"])), _kind_for(data["kind"], data.get("entries"))
    return Exercise(
        data["name"], parameters, kind, lambda: cases, looking_up(data["answers"]), mistakes, hint=data["hint"]
    )


def without_answers(data: Data) -> Data:
    return data | {"answers": [None] * len(data["cases"]), "hints": [], "hint": None}


def exercise(
    solution: Callable[..., Any],
    cases: Iterable[Any],
    *,
    name: str | None = None,
    hints: str | Mapping[Callable[..., Any], str] | None = None,
    ordered: bool = False,
) -> OwnExercise:
    """Makes an exercise for `check` and `grade`, with the same name as the function `solution`.

    Each case is a tuple of arguments, or a single argument. An answer that is a list of cells or of moves may come in
    any order, unless the exercise is `ordered`. `hints` is either one text for every failure, or a dictionary from
    wrong solutions to texts. A student whose answers all match a wrong solution gets its text.
    """
    if not callable(solution):
        raise TypeError(f"The solution is a function, with no brackets after it; not {excerpt(solution)}.")
    name = name or getattr(solution, "__name__", "")
    if not isinstance(name, str) or not name.isidentifier():
        raise ValueError(f"Say with name= what the students' function is called; {excerpt(name)} won't do.")
    listed = inspect.signature(solution).parameters.values()
    parameters = [
        each.name for each in listed if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
    ]
    chosen = sorted((_case(case, parameters) for case in islice(cases, MAX_CASES + 1)), key=size)
    if not 0 < len(chosen) <= MAX_CASES:
        raise ValueError(f"An exercise has 1 to {MAX_CASES} cases.")
    results = list(map(partial(_answer, solution), chosen))
    if all(result is None for result in results):
        raise ValueError(f"{name} returns None for every case. Does it lack a return?")
    if _has_number_twice(results):
        raise ValueError(f"A set from {name} holds numbers that differ only by rounding. Round them in your solution.")
    kinds = _kinds_of(results, ordered=ordered)
    mistakes = {} if isinstance(hints, str | None) else hints
    if not isinstance(mistakes, Mapping) or not all(map(callable, mistakes)):
        raise TypeError("hints is a text, or a dictionary from wrong solutions to texts.")
    wrong = [
        ([_answer(mistake, case) for case in chosen], valid_text(hint, _MAX_HINT)) for mistake, hint in mistakes.items()
    ]
    data = {
        "name": name,
        "parameters": parameters,
        **kinds,
        "cases": [list(map(encoded, case)) for case in chosen],
    }
    general = valid_text(hints, _MAX_HINT) if isinstance(hints, str) else None
    return OwnExercise(
        data | {"answers": encoded(results), "hints": [[encoded(each), hint] for each, hint in wrong], "hint": general}
    )


def _case(case: Any, parameters: list[str]) -> Case:
    if len(parameters) == 1 and not (isinstance(case, tuple) and len(case) == 1):
        case = (case,)
    if not isinstance(case, tuple | list) or len(case) != len(parameters):
        raise ValueError(f"Each case is a tuple ({', '.join(parameters)}), not {excerpt(case)}.")
    return tuple(map(tidy, case))


def _answer(function: Callable[..., Any], case: Case) -> Any:
    try:
        answer = tidy(function(*own_copy(case)))
        _rounded(answer)  # This refuses an answer that can't be compared.
        return answer
    except Exception as error:
        error.add_note(f"That was in the case {excerpt(case)}.")
        raise


def _has_number_twice(value: Any) -> bool:
    """Whether a set in the value has two members that are equal once rounded. An exact answer could never match it."""
    if isinstance(value, frozenset):
        return len(set(map(_rounded, value))) < len(value) or any(map(_has_number_twice, value))
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return any(map(_has_number_twice, items))


def _entries(value: Any) -> list[Any]:
    """Lists the values of the outermost dictionaries."""
    if isinstance(value, dict):
        return list(value.values())
    return [entry for item in value for entry in _entries(item)] if isinstance(value, list | tuple) else []


def _has_list_of_two_numbers(value: Any) -> bool:
    if isinstance(value, list) and len(value) == 2 and all(isinstance(item, int | float) for item in value):
        return True
    return isinstance(value, list | tuple) and any(map(_has_list_of_two_numbers, value))


def _kinds_of(results: list[Any], *, ordered: bool) -> Data:
    """The values of dictionaries have a kind of their own, so that cells in them may come in any order too."""
    kinds = {"kind": _kind_of(results, ordered=ordered)}
    return kinds | {"entries": _kind_of(entries, ordered=ordered)} if (entries := _entries(results)) else kinds


def _kind_of(results: list[Any], *, ordered: bool) -> str:
    # Read as cells or as moves, a dictionary would lose its values, and the rows of a table their order.
    if _entries(results) or any(map(_has_list_of_two_numbers, results)):
        return "value"
    for name, kind in _KINDS.items():
        with suppress(Exception):
            is_misread = name == "move" and any(isinstance(result, list | str) for result in results)
            if not is_misread and not (ordered and kind.unordered) and [kind.read(result) for result in results]:
                return name
    raise TypeError(f"These answers can't be compared: {excerpt(results)}.")
