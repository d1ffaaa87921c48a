"""The values that one variable has held. A collection is stored as the change from its previous value."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from queue import Queue
from typing import Any

from vollschaf._base.text import Words
from vollschaf._drawing.frames import splice
from vollschaf._modes.trace.values import Kind, kind_of, preview
from vollschaf._rules import Move, Position

_COLLECTIONS = (dict, set, frozenset, list, deque)
_IMMUTABLE = (int, float, str, bytes, range, type(None), frozenset, Position, Move)
_DEEPEST_COPY = 4


@dataclass(frozen=True, slots=True, eq=False)
class Version:
    """One value of a variable. Its text was made while the function ran, so showing it runs no user code."""

    history: "History"
    number: int
    container: type | None  # None for anything but a collection.
    change: tuple[int, int, tuple[Any, ...]]
    kind: Kind
    text: Words

    @property
    def items(self) -> tuple[Any, ...]:
        """A dictionary's items are pairs, and a value that is no collection is the only item."""
        return self.history.items_at(self.number)

    def value(self) -> Any:
        return _copied(self.container(self.items) if self.container else self.items[0])


class History:
    def __init__(self) -> None:
        self.versions: list[Version] = []
        self._last_seen: Any = None
        self._last_copy: Any = None
        self._replayed: tuple[int, tuple[Any, ...]] = -1, ()

    def record(self, value: Any) -> Version:
        """Returns the latest version if the value is still the same."""
        if isinstance(value, Queue):
            value = value.queue
        if self.versions and self._is_unchanged(value):
            return self.versions[-1]
        before, container = self.items_at(len(self.versions) - 1), _container_of(value)
        copy = _copied(value)
        items = _items(copy, container, before if self.versions and self.versions[-1].container is container else ())
        change = 0, len(before), items
        if container and container is (self.versions and self.versions[-1].container):
            with suppress(Exception):  # Items such as NumPy's arrays can't be compared.
                change = splice(before, items)
        version = Version(
            self, len(self.versions), container, change, kind_of(container, items), preview(container, items)
        )
        self.versions.append(version)
        self._last_seen, self._last_copy, self._replayed = value, copy, (version.number, items)
        return version

    def _is_unchanged(self, value: Any) -> bool:
        if value is self._last_seen and isinstance(value, _IMMUTABLE):
            return True
        if type(value) is not type(self._last_seen):
            return False
        if self.versions[-1].container or isinstance(value, (*_IMMUTABLE, tuple)):
            with suppress(Exception):
                return bool(value == self._last_copy)
            return False
        return value is self._last_seen and preview(None, (value,)) == self.versions[-1].text

    def items_at(self, number: int) -> tuple[Any, ...]:
        """Carries on from the last call where it can, so reading the versions in order is quick."""
        reached, items = self._replayed if self._replayed[0] <= number else (-1, ())
        if reached < number:
            growing = list(items)
            for version in self.versions[reached + 1 : number + 1]:
                start, end, new = version.change
                growing[start:end] = new
            items = tuple(growing)
        self._replayed = number, items
        return items


def _container_of(value: Any) -> type | None:
    if type(value) is tuple:
        return None if kind_of(None, (value,)) == "cell" else tuple
    return next((container for container in _COLLECTIONS if isinstance(value, container)), None)


def _items(value: Any, container: type | None, before: tuple[Any, ...]) -> tuple[Any, ...]:
    if container in (set, frozenset):  # In the order in which they were added, which keeps the change small.
        return (*filter(value.__contains__, before), *value.difference(before))
    return tuple(value.items() if container is dict else value if container else [value])


def _copied(value: Any, depth: int = 0) -> Any:
    """Copies nested collections and arrays. Other objects are shared with the running function."""
    container = _container_of(value)
    if container is None or depth > _DEEPEST_COPY:
        return value.copy() if hasattr(type(value), "__array__") and hasattr(value, "copy") else value
    members = value.values() if container is dict else value
    if container in (set, frozenset) or not any(issubclass(kind, _COLLECTIONS) for kind in set(map(type, members))):
        return container(value)
    if container is dict:
        return {key: _copied(member, depth + 1) for key, member in value.items()}
    return container(_copied(member, depth + 1) for member in value)
