"""Keeps each round and each assignment in a file of its own, which is read only when somebody asks for it."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

from vollschaf._base.changes import state_lock
from vollschaf._base.store import Data, Store, StoreError, typed
from vollschaf._boards.people.person import Person
from vollschaf._classroom.migrations import event_from_version_1
from vollschaf._classroom.records import NOBODY, Assignment, Event, Records, Round, valid_day

_Event = TypeVar("_Event", bound=Event)


class Archive:
    """Each file has the names of the pupils in it, so the work outlasts a room.json that is put back from a copy."""

    def __init__(self, folder: Path, records: Records) -> None:
        self._folder = folder / "history"
        self._records = records
        self.damaged: dict[str, None] = {}  # The names of the files that could not be read. They are left as they are.
        self._stores: dict[tuple[type, int], Store] = {}
        self._loaded: dict[tuple[type, int], Event | None] = {}
        self._edited: dict[Event, Data] = {}  # With what each one's file held after the last save.
        files = " ".join(file.name for file in self._folder.glob("*.json"))
        records.rounds = max([records.rounds, *map(int, re.findall(r"\bround-(\d{1,5})\.json", files))])
        records.assignments = max([records.assignments, *map(int, re.findall(r"\bassignment-(\d{1,5})\.json", files))])

    def get(self, kind: type[_Event], number: int) -> _Event | None:
        """Returns None if there is no such event, or if its file is damaged."""
        if number > 0 and (kind, number) not in self._loaded:
            store, event = self._store(kind, number), None
            with suppress(OSError, StoreError):
                event = store.read(partial(self.read, kind, number))
            if event is None:
                self.damaged[store.path.name] = None
            self._loaded[kind, number] = event
        return cast(_Event | None, self._loaded.get((kind, number)))

    def read(self, kind: type[_Event], number: int, data: Data) -> _Event:
        """A pupil whom room.json doesn't know is taken in as one who has been removed."""
        if data["number"] != number:
            raise ValueError("it has another number")
        event = kind(number, valid_day(data["day"]))
        event.read(data)
        pupils = self._records.pupils
        unknown = {key: typed(str, data["names"][key]) for key in _named_in(event) if key not in pupils}
        for key, name in unknown.items():
            pupils[key] = Person(key, self._records.free_name(name or "?"), removed=True)
        return event

    def all(self, kind: type[_Event]) -> list[_Event]:
        count = self._records.rounds if kind is Round else self._records.assignments
        return [event for number in range(1, count + 1) if (event := self.get(kind, number))]

    def events(self) -> list[Event]:
        return [*self.all(Assignment), *self.all(Round)]

    def edit(self, event: Event) -> None:
        """Call this before you change an event, or to add a new one. The next save then writes it."""
        self._loaded[type(event), event.number] = event
        self._edited.setdefault(event, {})

    def unsaved(self) -> list[tuple[Event, Data]]:
        """Returns the edited events that differ from their files, and forgets the others. Call it under the lock."""
        changed = [(event, data) for event, saved in self._edited.items() if (data := self._data(event)) != saved]
        self._edited = {event: {} for event, __ in changed}
        return changed

    def write(self, event: Event, data: Data) -> None:
        self._store(type(event), event.number).write(data)
        with state_lock:
            self._edited[event] = data

    def _data(self, event: Event) -> Data:
        return event.data() | {"names": {key: self._records.pupils[key].name for key in _named_in(event)}}

    def _store(self, kind: type[Event], number: int) -> Store:
        if (kind, number) not in self._stores:
            migration = partial(event_from_version_1, self._records.door_token)
            path = self._folder / f"{kind.NAME}-{number}.json"
            self._stores[kind, number] = Store(path, kind.NAME, migrations=[migration])
        return self._stores[kind, number]


def _named_in(event: Event) -> list[str]:
    ids = (key for work in event.all_work() for key in (work.recorded_for, *(each.to for each in work.corrections)))
    return [key for key in dict.fromkeys(ids) if key != NOBODY]
