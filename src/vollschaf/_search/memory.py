"""Hash tables, within one bound for all the searches of a process."""

import mmap
import sys
import threading
from contextlib import suppress
from typing import Self, cast
from weakref import ref

from vollschaf._search.budget import ENDLESS, Budget, Steps

ENTRY = 16
MEGABYTE = 1 << 20
BOUND = (32 if sys.platform == "emscripten" else 256) * MEGABYTE
SMALLEST = 1 << 14
RESERVE = BOUND // 8
"""Kept for the smallest tables, which even the last of a thousand searches at once gets."""

_CHUNK = MEGABYTE // 8
_NOTHING = cast("list[int]", memoryview(bytearray(8)).cast("q"))

_LOCK = threading.Lock()
# Not a WeakSet: that runs Python code whenever a block is freed, and an interrupt that lands there is lost.
_IN_USE: list[ref[mmap.mmap]] = []


class Tables:
    """A search's hash tables and its cache of evaluations. Leaving the `with` block gives the memory back.

    Proofs get room for `facts` entries, or as many as the lookahead; `unbound`, whatever other searches hold.
    """

    def __init__(self, entries: int, *, facts: int | None = None, unbound: bool = False) -> None:
        self.table = _allot(ENTRY * entries)
        self.guesses = _allot(min(8 * len(self.table), MEGABYTE))
        self.facts = self._room = _NOTHING
        self._wanted, self._unbound = ENTRY * (facts or entries), unbound
        self.proof_nodes, self.is_closed = 0, False

    def grow(self, budget: Budget) -> Steps[int]:
        """Makes the proofs' table fit `proof_nodes`, and says for how many more nodes it will do.

        A table that starts small stays in the processor's cache, and a short proof pays for no more memory than that.
        """
        if self._room is _NOTHING:
            self._room = _map(1 << self._wanted.bit_length() - 1) if self._unbound else _allot(self._wanted)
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


def bytes_in_use() -> int:
    with _LOCK:
        return _count_bytes()


def _count_bytes() -> int:
    blocks = [block for reference in _IN_USE if (block := reference()) is not None]
    _IN_USE[:] = map(ref, blocks)
    return sum(map(len, blocks))


def _allot(wanted: int) -> list[int]:
    """Zeros, a power of two of them: the bytes `wanted`, but at most 3/5 of what the other searches have left.

    The system clears mapped pages as they are first touched, so a search pays only for those that it uses.
    """
    with _LOCK:
        left = BOUND - RESERVE - _count_bytes()
        return _map(1 << max(SMALLEST, min(2 * wanted - 1, left * 3 // 5)).bit_length() - 1, _IN_USE)


def _map(length: int, register: list[ref[mmap.mmap]] | None = None) -> list[int]:
    try:
        block = mmap.mmap(-1, length, access=mmap.ACCESS_COPY)
    except (OSError, OverflowError) as error:
        raise MemoryError(f"The system has no {length // MEGABYTE:,} MB for the search ({error}).") from None
    if register is not None:
        register.append(ref(block))
    if length >= 4 * MEGABYTE:
        with suppress(AttributeError, OSError):  # Only Linux has this, and only for speed.
            block.madvise(mmap.MADV_HUGEPAGE)
    return cast("list[int]", memoryview(block).cast("q"))
