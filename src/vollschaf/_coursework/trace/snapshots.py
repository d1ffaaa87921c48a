"""Copies a value without running any of the student's code: no `__repr__`, `__eq__`, `__hash__` or property.

A snapshot is made of Python's own collections, values that never change, and the classes here. So it can be compared,
written and drawn at any time.
"""

import sys
from array import ArrayType
from collections import OrderedDict, deque
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from inspect import getattr_static
from itertools import chain
from queue import Queue
from types import (
    BuiltinFunctionType,
    FunctionType,
    GetSetDescriptorType,
    MappingProxyType,
    MemberDescriptorType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

from vollschaf._base.inspection import CACHED
from vollschaf._base.student_code import is_library
from vollschaf._rules import LayTile, PlaceStack, Position, Rules, Score, Split
from vollschaf.hexes import Hex

_PLAIN = {type(None), bool, int, float, complex, str, bytes, range, Fraction, Decimal}
UNCHANGING = {*_PLAIN, Hex, Position, Split, PlaceStack, LayTile, Score, Rules}
_VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))
_NAMED = (FunctionType, BuiltinFunctionType, CACHED, ModuleType, type)
_DEEPEST = 6


@dataclass(frozen=True)
class OwnObject:
    """An object of the student's own class, with snapshots of its fields."""

    kind: type
    fields: tuple[tuple[str, Any], ...]
    identity: int  # In a set, objects with equal fields may be different members.

    def __hash__(self) -> int:
        return self.identity


class OwnTuple(tuple[Any, ...]):
    """A named tuple, which is also described as an `original`."""

    original: OwnObject


class OwnCell(Hex):
    """An object that has whole numbers `q` and `r`. It is drawn as that cell."""

    original: OwnObject

    def __eq__(self, other: object) -> bool:
        if isinstance(other, OwnCell):
            return self.original.kind is other.original.kind and self.original.fields == other.original.fields
        return tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Hex.__hash__


@dataclass(frozen=True)
class Described:
    """Any other value. It is written as `text`, and has changed if `state` has. `kept` is the value, or a copy.

    Without a text, `kept` holds only numbers, and writes itself.
    """

    text: str
    state: object = None
    kept: Any = field(default=None, compare=False)

    def __repr__(self) -> str:
        return self.text or " ".join(repr(self.kept).split())

    def __hash__(self) -> int:
        return hash(self.text)


def snapshot(value: Any) -> Any:
    return _Copier().copy(value, _DEEPEST)


def members(value: Any) -> tuple[type, tuple[Any, ...]] | None:
    """Returns the plain kind of a collection, and what is in it. For a dictionary those are keys and then values."""
    kind = type(value)
    if issubclass(kind, Queue):
        return members(_fields(value).get("queue"))
    if kind is MappingProxyType:
        return dict, (*value, *value.values())
    if issubclass(kind, dict):
        base: Any = OrderedDict if issubclass(kind, OrderedDict) and _has_plain_keys(value) else dict
        return dict, (*base.keys(value), *base.values(value))
    if kind is tuple or kind in _VIEWS:
        return (tuple if kind is tuple else list), tuple(value)
    base = next((base for base in (list, set, frozenset, deque) if issubclass(kind, base)), None)
    return (base, tuple(base.__iter__(value))) if base else None


def _has_plain_keys(value: Any) -> bool:
    """Going through an `OrderedDict` in its own order hashes each key."""
    return never_change(tuple(dict.keys(value)))


def never_change(values: tuple[Any, ...], depth: int = 3) -> bool:
    """Tells whether all of these are their own snapshots. It works a layer at a time, which is quick."""
    kinds = set(map(type, values))
    if kinds <= UNCHANGING:
        return True
    if not depth or not kinds <= UNCHANGING | {tuple, frozenset}:
        return False
    inner = (value for value in values if type(value) in (tuple, frozenset))
    return never_change(tuple(chain.from_iterable(inner)), depth - 1)


def restored(value: Any) -> Any:
    """Makes a value from a snapshot. The student's own objects are built again, without `__init__`."""
    if isinstance(value, OwnCell | OwnTuple):
        value = value.original
    if isinstance(value, OwnObject):
        fields = {name: restored(part) for name, part in value.fields}
        if issubclass(value.kind, tuple):
            return tuple.__new__(value.kind, fields.values())
        if hasattr(value.kind, "__del__"):  # That would run for the copy.
            return SimpleNamespace(**fields)
        try:
            made = object.__new__(value.kind)
        except TypeError:  # It is built on a class that is written in C.
            return SimpleNamespace(**fields)
        for name, part in fields.items():
            object.__setattr__(made, name, part)
        return made
    if isinstance(value, Described):
        return value if value.kept is None else value.kept if value.text else deepcopy(value.kept)
    if type(value) is dict:
        return {restored(key): restored(part) for key, part in value.items()}
    return type(value)(map(restored, value)) if type(value) in (list, tuple, set, frozenset, deque) else value


class _Copier:
    def __init__(self) -> None:
        self._copies: dict[int, tuple[Any, Any]] = {}  # By id. The original is kept, so that its id is not used again.

    def copy(self, value: Any, depth: int) -> Any:
        if type(value) in UNCHANGING:
            return value
        if id(value) not in self._copies:
            cut_off = Described("…", id(value))
            if not depth:
                return cut_off
            self._copies[id(value)] = value, cut_off  # This is what a value gets that holds itself.
            self._copies[id(value)] = value, self._new_copy(value, depth - 1)
        return self._copies[id(value)][1]

    def _new_copy(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if found := members(value):
            base, parts = found
            if not never_change(parts):
                parts = tuple(self.copy(part, depth) for part in parts)
            if base is dict:
                return dict(zip(map(_hashable, parts[: len(parts) // 2]), parts[len(parts) // 2 :], strict=True))
            return base(map(_hashable, parts) if base in (set, frozenset) else parts)
        if issubclass(kind, Enum):
            return Described(f"{kind.__name__}.{_fields(value).get('_name_')}", id(value), value)
        if issubclass(kind, _NAMED):
            is_function = not issubclass(kind, type | ModuleType)
            return Described(f"{value.__name__}(…)" if is_function else f"<{value.__name__}>", id(value), value)
        if issubclass(kind, tuple):
            parts = tuple(self.copy(part, depth) for part in tuple.__iter__(value))
            names = getattr_static(kind, "_fields", None) or map(str, range(len(parts)))
            return _as_drawn(OwnObject(kind, tuple(zip(names, parts, strict=False)), 0), parts)
        if _is_from_library(kind) and kind is not SimpleNamespace:
            return _described(value)
        fields = tuple((name, self.copy(part, depth)) for name, part in _fields(value).items())
        return _as_drawn(OwnObject(kind, fields, id(value)), None)


def _as_drawn(original: OwnObject, parts: tuple[Any, ...] | None) -> Any:
    fields = dict(original.fields)
    q, r = fields.get("q"), fields.get("r")
    shown: OwnCell | OwnTuple
    if type(q) is int and type(r) is int:
        shown = OwnCell(q, r)
    elif parts is not None:
        shown = OwnTuple(parts)
    else:
        return original
    shown.original = original
    return shown


def _hashable(copy: Any) -> Any:
    """The student's own class may make a list hashable."""
    try:
        hash(copy)
    except TypeError:
        return Described("…", id(copy))
    return copy


def _fields(value: Any) -> dict[str, Any]:
    """Reads the object's `__dict__` and slots through Python's own descriptors."""
    found = {}
    for base in reversed(type(value).__mro__):
        for name, slot in vars(base).items():
            with suppress(AttributeError):  # The slot is empty.
                if name == "__dict__" and type(slot) in (GetSetDescriptorType, MemberDescriptorType):
                    found.update(slot.__get__(value))
                elif type(slot) is MemberDescriptorType and not name.startswith("__"):
                    found[name] = slot.__get__(value)
    return found


def _is_from_library(kind: type) -> bool:
    name = vars(kind).get("__module__")
    if not isinstance(name, str):  # It is written in C.
        return True
    file = vars(sys.modules[name]).get("__file__") if name in sys.modules and name != "__main__" else None
    return isinstance(file, str) and is_library(file)


def _is_array(value: Any) -> bool:
    return hasattr(type(value), "__array__") and hasattr(type(value), "copy")


def _described(value: Any) -> Any:
    """A library's `repr` may call the student's, so it is asked only where there are plain numbers."""
    kind = type(value)
    if _is_array(value):
        array = value.__array__()
        if not array.ndim and array.dtype.kind in "biuf":
            return array.item()
        if array.dtype.hasobject:
            return Described(f"<{kind.__name__}>", snapshot(array.ravel().tolist()), value.copy())
        return Described("", (array.shape, array.dtype.str, array.tobytes()), value.copy())
    if kind in (bytearray, ArrayType):
        return Described("", bytes(value), deepcopy(value))
    if kind.__module__.startswith(("vollschaf.", "pathlib", "datetime")):
        return Described(repr(value), id(value), value)
    return Described(f"<{kind.__name__}>", id(value))  # To keep a generator or a file would delay its end.
