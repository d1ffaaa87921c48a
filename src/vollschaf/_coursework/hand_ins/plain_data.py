"""The form in which a worker sends its results. An ordinary pickle can run any code in the process that reads it."""

import pickle
import sys
from collections.abc import Callable
from dataclasses import astuple
from io import BytesIO
from typing import IO, Any

from vollschaf._coursework.hand_ins.problems import HandInError
from vollschaf._rules import Move, Position


def dumps(value: object) -> bytes:
    _DataWriter(file := BytesIO()).dump(value)
    return file.getvalue()


def load(file: IO[bytes]) -> Any:
    """Reads Python's plain values, and our named tuples, moves, positions and `HandInError`. Anything else raises."""
    return _DataReader(file).load()


class _DataWriter(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        match value:
            case tuple():
                return type(value), tuple(value)
            case Position():
                return Position, (value.notation(),)
            case HandInError():
                return HandInError, (value.reason, value.details)
        return (type(value), astuple(value)) if isinstance(value, Move) else NotImplemented


class _DataReader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Callable[..., Any]:
        """It never hands out a class itself, since a pickle could then replace its methods."""
        found: Any = vars(sys.modules[module]).get(name)
        if found is Position:
            return lambda text: Position.parse(text)
        if found is HandInError:
            return lambda reason, details: HandInError(reason, **details)
        if found.__module__.startswith("vollschaf.") and issubclass(found, tuple | Move):
            return lambda *parts: found(*parts)
        raise pickle.UnpicklingError(f"{module}.{name} is no plain data.")
