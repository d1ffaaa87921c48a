"""Hash tables, within one bound for all the searches of a process."""

import mmap
import sys
import threading
from contextlib import suppress
from typing import Self, cast
from weakref import ref

MEGABYTE = 1 << 20
BOUND = (32 if sys.platform == "emscripten" else 256) * MEGABYTE
SMALLEST = 1 << 14
RESERVE = BOUND // 8
"""Kept for the smallest tables, which even the last of a thousand searches at once gets."""

_LOCK = threading.Lock()
# Not a WeakSet: that runs Python code whenever a block is freed, and an interrupt that lands there is lost.
_IN_USE: list[ref[mmap.mmap]] = []


class Tables:
    """A search's table and its cache of evaluations. Leaving the `with` block gives the memory back."""

    def __init__(self, entries: int) -> None:
        self.table = _allot(16 * entries)
        self.guesses = _allot(min(8 * len(self.table), MEGABYTE))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.table = self.guesses = []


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
        length = 1 << max(SMALLEST, min(2 * wanted - 1, left * 3 // 5)).bit_length() - 1
        block = mmap.mmap(-1, length, access=mmap.ACCESS_COPY)
        _IN_USE.append(ref(block))
    if length >= 4 * MEGABYTE:
        with suppress(AttributeError, OSError):  # Only Linux has this, and only for speed.
            block.madvise(mmap.MADV_HUGEPAGE)
    return cast("list[int]", memoryview(block).cast("q"))
