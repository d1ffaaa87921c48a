"""Keeps each round and each assignment in a file of its own, which is read only when somebody asks for it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeAlias, TypeVar, cast

from vollschaf._base.changes import state_lock
from vollschaf._base.store import Data, Store, StoreError
from vollschaf._classroom.records import Assignment, Records, Round

Entry: TypeAlias = Round | Assignment
_Entry = TypeVar("_Entry", Round, Assignment)


class Archive:
    def __init__(self, folder: Path, records: Records) -> None:
        self._folder, self._records = folder / "history", records
        self.damaged: dict[str, None] = {}  # The names of the files that could not be read. They are left as they are.
        self._loaded: dict[tuple[type, int], Entry | None] = {}
        self._edited: dict[Entry, Data] = {}  # With what each one's file held after the last save.

    def get(self, kind: type[_Entry], number: int) -> _Entry | None:
        """Returns None if there is no such entry, or if its file is damaged."""
        if number > 0 and (kind, number) not in self._loaded:
            store, entry = self._store(kind, number), None
            with suppress(OSError, StoreError):
                entry = store.read(partial(kind.from_data, pupils=len(self._records.pupils)))
            if entry is None or entry.number != number:
                self.damaged[store.path.name], entry = None, None
            self._loaded[kind, number] = entry
        return cast(_Entry | None, self._loaded.get((kind, number)))

    def all(self, kind: type[_Entry]) -> Iterator[_Entry]:
        count = self._records.rounds if kind is Round else self._records.assignments
        return (entry for number in range(1, count + 1) if (entry := self.get(kind, number)))

    def free_number(self, kind: type[Entry], after: int) -> int:
        """room.json may have been put back from an older copy. The files that it doesn't count are still kept."""
        number = after + 1
        while self._store(kind, number).path.exists():
            number += 1
        return number

    def edit(self, entry: Entry) -> None:
        """Call this before you change an entry, or to add a new one. The next save then writes it."""
        self._loaded[type(entry), entry.number] = entry
        self._edited.setdefault(entry, {})

    def unsaved(self) -> list[tuple[Entry, Data]]:
        """Returns the edited entries that differ from their files, and forgets the others. Call it under the lock."""
        changed = [(entry, data) for entry, saved in self._edited.items() if (data := entry.data()) != saved]
        self._edited = {entry: {} for entry, _ in changed}
        return changed

    def write(self, entry: Entry, data: Data) -> None:
        self._store(type(entry), entry.number).write(data)
        with state_lock:
            self._edited[entry] = data

    def _store(self, kind: type[Entry], number: int) -> Store:
        name = kind.__name__.lower()
        return Store(self._folder / f"{name}-{number}.json", name)
