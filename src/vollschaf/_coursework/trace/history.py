"""The values that one variable has held. A collection is stored as the change from its previous value."""

from collections import deque
from dataclasses import dataclass
from itertools import chain
from operator import is_
from typing import Any

from vollschaf._base.text import Words
from vollschaf._coursework.trace.snapshots import Described, members, never_change, restored, snapshot
from vollschaf._coursework.trace.values import Kind, is_cell, kind_of, preview
from vollschaf._grid.frames import splice

_ORDERED = {dict, list, deque, tuple}
_COLLECTIONS = {*_ORDERED, set, frozenset}


@dataclass(frozen=True, slots=True, eq=False)
class HeldValue:
    """One value of a variable, as a snapshot."""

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
        return restored(self.container(self.items) if self.container else self.items[0])


class History:
    def __init__(self) -> None:
        self.versions: list[HeldValue] = []
        self._last_copy: Any = None
        self._last_members: tuple[type, tuple[Any, ...]] | None = None  # Only if none of them can change.
        self._replayed: tuple[int, tuple[Any, ...]] = -1, ()

    def record(self, value: Any) -> HeldValue:
        """Returns the latest version if the value is still the same."""
        try:
            found = members(value)
            if found and self._last_members and _are_the_same(found, self._last_members):
                return self.versions[-1]
            self._last_members = found if found and never_change(found[1]) else None
            copy = snapshot(value)
        except Exception:  # Whatever keeps us from looking at a value, the student's run goes on.
            self._last_members = None
            copy = Described(f"<{type(value).__name__}>")
        if self.versions and _is_equal(copy, self._last_copy):
            return self.versions[-1]
        container = type(copy) if type(copy) in _COLLECTIONS and not is_cell(copy) else None
        before = self.items_at(len(self.versions) - 1)
        is_like_before = bool(container and self.versions and self.versions[-1].container is container)
        items = _items(copy, container, before if is_like_before else ())
        change = splice(before, items) if is_like_before else (0, len(before), items)
        if not _is_equal((*before[: change[0]], *change[2], *before[change[1] :]), items):
            change = 0, len(before), items
        version = HeldValue(
            self, len(self.versions), container, change, kind_of(container, items), preview(container, items)
        )
        self.versions.append(version)
        self._last_copy = copy
        self._replayed = version.number, items
        return version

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


def _are_the_same(one: tuple[type, tuple[Any, ...]], other: tuple[type, tuple[Any, ...]]) -> bool:
    return one[0] is other[0] and len(one[1]) == len(other[1]) and all(map(is_, one[1], other[1]))


def _is_equal(one: Any, other: Any) -> bool:
    """For Python, 1 equals 1.0 and True. For a student who is looking for a mistake, they differ."""
    return (one is other or one == other) and _layers_of_types(one) == _layers_of_types(other)


def _layers_of_types(value: Any) -> list[type]:
    types: list[type] = []
    layer = [value]
    while layer:
        types += map(type, layer)
        ordered = [each.values() if type(each) is dict else each for each in layer if type(each) in _ORDERED]
        layer = list(chain.from_iterable(ordered))
    return types


def _items(value: Any, container: type | None, before: tuple[Any, ...]) -> tuple[Any, ...]:
    if container in (set, frozenset):  # In the order in which they were added, which keeps the change small.
        return (*filter(value.__contains__, before), *value.difference(before))
    return tuple(value.items() if container is dict else value if container else [value])
