"""Tells whether a bot has changed. Comparing pickles would not work, because they differ between kernels."""

import io
import sys
from collections.abc import Iterator
from hashlib import sha256
from types import CodeType, FunctionType, ModuleType
from typing import Any

from vollschaf._base.inspection import CACHED
from vollschaf._base.student_code import is_library
from vollschaf._coursework.tournaments.pickling import is_users, shared_name

_PLAIN = (type(None), type(...), bool, float, complex, str, bytes, bytearray, range)
_NO_PART_OF_A_CLASS = {"__dict__", "__weakref__", "__module__", "__firstlineno__", "__slotnames__", "_abc_impl"}


def fingerprint(bot: object) -> str:
    """Hashes the bot's code and everything that it refers to, except libraries, comments and line numbers."""
    digest, pending = sha256(), [bot]
    seen: dict[int, tuple[int, object]] = {}  # Keeps each value alive, so that its id is not reused.
    while pending:
        value = pending.pop()
        if type(value) is int or type(value) in _PLAIN:
            digest.update(f"{hex(value) if type(value) is int else ascii(value)},".encode())
        elif id(value) in seen and not isinstance(value, tuple | frozenset):
            digest.update(f"again {seen[id(value)][0]},".encode())
        else:
            if not isinstance(value, tuple | frozenset):  # Equal ones may or may not be shared.
                seen[id(value)] = len(seen), value
            parts = _parts(value)
            pending += [*parts, len(parts), type(value).__name__]
    return digest.hexdigest()


def _parts(value: Any) -> list[object]:
    if name := shared_name(value):
        return [name]
    match value:
        case list() | tuple():
            return list(value)
        case dict():
            return list(value.items())
        case set() | frozenset():
            return [*sorted(map(fingerprint, value))]
        case CodeType():
            return [value.co_code, value.co_consts, value.co_names, value.co_exceptiontable]
        case FunctionType() if not is_library(value.__code__.co_filename):
            names = dict.fromkeys(_names(value.__code__))
            used = [(name, value.__globals__[name]) for name in names if name in value.__globals__]
            used += [(name, sys.modules[name]) for name in names if is_users(sys.modules.get(name))]
            return [value.__code__, value.__defaults__, value.__kwdefaults__, _closure(value), used, vars(value)]
        case FunctionType():
            return [value.__module__, value.__qualname__, _closure(value)]
        case ModuleType() if is_users(value):
            return [item for item in vars(value).items() if not item[0].startswith("__")]
        case ModuleType():
            return [value.__name__]
        case type() if value.__module__ in ("__main__", "<run_path>") or is_users(sys.modules.get(value.__module__)):
            return [value.__bases__, *(item for item in vars(value).items() if item[0] not in _NO_PART_OF_A_CLASS)]
        case type():
            return [value.__module__, value.__qualname__]
        case staticmethod() | classmethod():
            return [value.__func__]
        case property():
            return [value.fget]
        case io.IOBase():
            return [str(getattr(value, "name", ""))]
    if isinstance(value, CACHED):
        return [value.__wrapped__]
    try:
        reduced = value.__reduce_ex__(4)
    except TypeError:  # Such as a lock, which holds nothing that decides a move.
        return []
    return [reduced] if isinstance(reduced, str) else [list(p) if isinstance(p, Iterator) else p for p in reduced]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _closure(function: FunctionType) -> list[object]:
    return [cell.cell_contents for cell in function.__closure__ or () if cell != type(cell)()]
