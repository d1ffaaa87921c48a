"""Saves a long proof. All its progress is in its table, so the facts there that took longest to prove are saved."""

import os
import re
import struct
import sys
import zlib
from base64 import b64decode, b64encode
from contextlib import closing
from time import perf_counter
from typing import TypeVar

from vollschaf._base.checks import excerpt
from vollschaf._base.files import FilePath
from vollschaf._base.store import Data, Store, StoreError
from vollschaf._engine.search.budget import Budget, Steps, finish
from vollschaf._engine.search.kernel.facts import BUCKET, keep
from vollschaf._engine.search.kernel.tree import SearchTree
from vollschaf._engine.search.memory import ENTRY, MEGABYTE, Tables
from vollschaf._rules import Position

T = TypeVar("T")

SAVE_SECONDS = 10.0
LONGEST_WAIT = 120.0
"""Slow saves come less often, but a computer that sleeps in the middle of one must not put off the next for hours."""
MOST_SAVED = 1 << 17
LEAST_WORTH, MOST_WORTH = 8, 48

_FACT = struct.Struct("<qq")  # A key and its data.
_WORTH_BYTE = 8 if sys.byteorder == "little" else 15


def best_facts(tables: Tables, most: int, budget: Budget) -> Steps[bytes]:
    """At most so many facts from the table: those that took longest to prove."""
    facts, worths = tables.facts, bytearray()
    for start in range(0, len(facts), MEGABYTE // 2):
        worths += facts[start : start + MEGABYTE // 2].tobytes()[_WORTH_BYTE::ENTRY]
        yield from budget.pause()
    found: list[bytes] = []
    for worth in range(MOST_WORTH, LEAST_WORTH - 1, -1):
        for match in re.finditer(re.escape(bytes([worth])), worths):
            slot = 2 * match.start()
            data = facts[slot + 1]
            key = facts[slot] ^ data
            if key & (len(facts) - BUCKET) == slot & -BUCKET:  # Not a copy that growing left behind.
                found.append(_FACT.pack(key, data))
                if len(found) == most:
                    return b"".join(found)
            yield from budget.pause()
        yield from budget.pause()
    return b"".join(found)


def learn(tables: Tables, facts: bytes, budget: Budget) -> Steps[None]:
    """Enters what `best_facts` has found in another table."""
    tables.proof_nodes += 8 * len(facts) // ENTRY
    yield from tables.grow(budget)
    for key, data in _FACT.iter_unpack(facts):
        keep(SearchTree([], [], [], [], tables.facts, []), key, data)
        yield from budget.pause()


class Checkpoint:
    def __init__(self, path: FilePath, position: Position, tables: Tables, budget: Budget) -> None:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"checkpoint is the path of a file, not {excerpt(path)}.")
        self._store, self._tables, self._budget = Store(path, "checkpoint"), tables, budget
        self._position = position

    def keeping(self, steps: Steps[T]) -> Steps[T]:
        """Runs `steps` from where the file left off, and saves at the start, every so often, and however they end."""
        yield from learn(self._tables, self._store.read(self._facts_in) or b"", self._budget)
        due = 0.0
        try:
            with closing(steps):
                while True:
                    if (started := perf_counter()) >= due:
                        yield from self._save()
                        due = perf_counter() + min(max(SAVE_SECONDS, 50 * (perf_counter() - started)), LONGEST_WAIT)
                    yield next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result
        finally:
            if due:
                finish(self._save())

    def _facts_in(self, data: Data) -> bytes:
        if Position.parse(data["position"]) != self._position:
            raise StoreError(
                f"{self._store.path} is the checkpoint of another position, {excerpt(data['position'])}. "
                "Choose another file. It was left as it is."
            )
        facts = b64decode(data["facts"], validate=True)
        if zlib.crc32(data["position"].encode() + facts) != data["checksum"] or len(facts) % ENTRY:
            raise ValueError("its facts don't match their checksum")
        return facts

    def _save(self) -> Steps[None]:
        notation, facts = self._position.notation(), (yield from best_facts(self._tables, MOST_SAVED, self._budget))
        checksum = zlib.crc32(notation.encode() + facts)
        self._store.write({"position": notation, "checksum": checksum, "facts": b64encode(facts).decode()})
