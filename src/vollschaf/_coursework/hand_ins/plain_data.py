"""The form in which a worker sends its results: a line of JSON, in which each object names a kind of value.

A pickle could run code in the process that reads it, or unfold from a few bytes into more than any memory holds.
"""

import json
import sys
from collections.abc import Callable
from dataclasses import astuple
from typing import IO, Any

from vollschaf._base.student_code import shortened
from vollschaf._base.text import printable
from vollschaf._coursework.hand_ins.problems import HandInError
from vollschaf._rules import Move, Position

_LONGEST_LINE = 100_000_000
_MOST_BITS = 64  # Python refuses to write very long numbers, except in hexadecimal.
_MAKERS: dict[str, Callable[[Any], Any]] = {
    "int": lambda digits: int(digits, 16),
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": dict,
    "position": Position.parse,
    "error": lambda parts: _error(*parts),
}


def dumps(value: object) -> bytes:
    line = json.dumps(_written(value), separators=(",", ":")).encode() + b"\n"
    if len(line) > _LONGEST_LINE:
        raise MemoryError("the answers are too large")
    return line


def load(file: IO[bytes]) -> Any:
    """Reads Python's plain values, and our named tuples, moves, positions and `HandInError`. Anything else raises."""
    return json.loads(file.readline(_LONGEST_LINE), object_hook=_read)


def _written(value: Any) -> Any:
    match value:
        case int() if value.bit_length() > _MOST_BITS:
            return {"int": hex(value)}
        case int() | float() | str() | None:
            return value
        case list():
            return list(map(_written, value))
        case dict():
            return {"dict": [_written(list(pair)) for pair in value.items()]}
        case Position():
            return {"position": value.notation()}
        case HandInError():
            return {"error": _written([value.reason, value.details])}
    name = f"{type(value).__module__}.{type(value).__name__}".removeprefix("builtins.")
    return {name: list(map(_written, astuple(value) if isinstance(value, Move) else value))}


def _error(reason: str, details: dict[str, object]) -> HandInError:
    return HandInError(reason, **{name: printable(shortened(str(each))) for name, each in details.items()})


def _read(data: dict[str, Any]) -> Any:
    ((name, parts),) = data.items()
    if name in _MAKERS:
        return _MAKERS[name](parts)
    module, _, name = name.rpartition(".")
    if module.startswith("vollschaf.") and issubclass(found := vars(sys.modules[module])[name], tuple | Move):
        return found(*parts)
    raise ValueError(f"{name} is no plain data.")
