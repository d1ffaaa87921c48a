"""Hash tables, within one bound for all the searches of a process."""

import sys
import threading
from typing import Any, Self
from weakref import ref

from vollschaf._base.changes import with_lock
from vollschaf._engine.search.backends import new_backend
from vollschaf._engine.search.budget import ENDLESS, Budget, Steps
from vollschaf._rules import Position
from vollschaf._rules.variants import field_size

ENTRY = 16
MEGABYTE = 1 << 20
BOUND = (32 if sys.platform == "emscripten" else 256) * MEGABYTE
SMALLEST = 1 << 14
RESERVE = BOUND // 8
"""Kept for the smallest tables, which even the last of a thousand searches at once gets."""

_CHUNK = MEGABYTE // 8
_NOTHING: Any = memoryview(bytearray(8)).cast("q")

_LOCK = threading.RLock()
# Not a WeakSet: that runs Python code whenever a block is freed, and an interrupt that lands there is lost.
_IN_USE: list[ref[Any]] = []


def final_field_size(position: Position) -> int:
    """How many pastures the field has once all tiles are laid."""
    return field_size(position.rules, position.players) if position.phase == "laying" else len(position.cells)


class Tables:
    """A search's hash tables and its cache of evaluations. Leaving the `with` block gives the memory back.

    They serve `position` and those that follow from it. Proofs get room for `facts` entries, or for as many as the
    lookahead. With `unbound` they get it however much other searches hold.
    """

    def __init__(self, position: Position, entries: int, *, facts: int | None = None, unbound: bool = False) -> None:
        self.backend = new_backend(final_field_size(position))
        self.table = self._allot(ENTRY * entries)
        self.guesses = self._allot(min(8 * len(self.table), MEGABYTE))
        self.facts = self._room = _NOTHING
        self._wanted, self._unbound = ENTRY * (facts or entries), unbound
        self.proof_nodes, self.is_closed = 0, False

    def grow(self, budget: Budget) -> Steps[int]:
        """Makes the proofs' table fit `proof_nodes`, and says for how many more nodes it will do.

        A table that starts small stays in the processor's cache, and a short proof pays for no more memory than that.
        """
        if self._room is _NOTHING:
            most = min(1 << self._wanted.bit_length() - 1, self.backend.largest_table)
            self._room = self._allocate(most) if self._unbound else self._allot(self._wanted)
            self.facts = self._room[: SMALLEST // 8]
        while (length := len(self.facts)) < len(self._room):
            if self.proof_nodes < length // 2:
                return length // 2 - self.proof_nodes
            for start in range(0, length, _CHUNK):
                stop = min(start + _CHUNK, length)
                self._room[length + start : length + stop] = self._room[start:stop]
                yield from budget.pause()
            self.facts = self._room[: 2 * length]
        return ENDLESS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.is_closed = True
        self.table = self.guesses = self.facts = self._room = _NOTHING
        self.backend.close()

    def _allot(self, wanted: int) -> Any:
        """Zeros, a power of two of them: the bytes `wanted`, but at most 3/5 of what the other searches have left."""

        def allot() -> Any:
            left = BOUND - RESERVE - _count_bytes()
            table = self._allocate(1 << max(SMALLEST, min(2 * wanted - 1, left * 3 // 5)).bit_length() - 1)
            _IN_USE.append(ref(table))
            return table

        return with_lock(_LOCK, allot)

    def _allocate(self, length: int) -> Any:
        try:
            return self.backend.allocate(length)
        except (OSError, OverflowError) as error:
            raise MemoryError(f"The system has no {length // MEGABYTE:,} MB for the search ({error}).") from None


def bytes_in_use() -> int:
    return with_lock(_LOCK, _count_bytes)


def _count_bytes() -> int:
    blocks = [block for reference in _IN_USE if (block := reference()) is not None]
    _IN_USE[:] = map(ref, blocks)
    return sum(block.nbytes for block in blocks)
