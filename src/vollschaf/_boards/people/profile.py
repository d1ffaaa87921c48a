"""A profile's file, which many boards and kernels may share, and one board's choice of player in it.

A change is a function from one family to the next. It takes effect in memory at once. When it is saved, it is applied
again to what the file holds by then, so that it doesn't undo another kernel's changes. Applying a change twice does
no harm, so an interrupted save is simply repeated.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from pathlib import Path
from secrets import token_hex
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from vollschaf._base.changes import SharedState, atomic, changes_state, state_lock
from vollschaf._base.files import FilePath
from vollschaf._base.store import Saver, Store
from vollschaf._base.text import Words, _
from vollschaf._boards.people.family import MIGRATIONS, Family, read_family, write_family
from vollschaf._boards.people.learner import Learner, ProfileEntry
from vollschaf._records.marks import MAX_LABEL, valid_label

_Change: TypeAlias = Callable[[Family], Family]


def _changed(family: Family, changes: list[_Change]) -> Family:
    return reduce(lambda so_far, change: change(so_far), changes, family)


class ProfileFile(SharedState):
    """Changes that could not be written stay in `_unsaved`, and are tried again with the next."""

    def __init__(self, store: Store | None) -> None:
        super().__init__()
        self.store = store
        self.family = self._saved = Family()
        self._written = b"", self.family  # While the file holds these bytes, it need not be taken apart again.
        self._unsaved: list[_Change] = []
        self.saver = Saver(self, self._write, self._explain)

    @changes_state
    def change(self, change: _Change) -> None:
        self.family = change(self.family)
        if self.store:
            self._unsaved.append(change)
            self.saver.request()

    def read(self) -> None:
        assert self.store is not None
        atomic(self.saver.request)()
        atomic(self._take)(self.store.read(read_family) or Family(), 0)

    def read_and_merge(self) -> None:
        """Reads a file that was written with no lock, and puts back whatever entries it lacks."""
        mine = self.family
        self.read()
        if self.family.merged_with(mine) != self.family:
            self.change(lambda family: family.merged_with(mine))

    def _write(self) -> None:
        if not self.store or not self._unsaved:
            return
        with self.store.locked():
            content, saved = self._written
            if not (content and self.store.path.is_file() and self.store.path.read_bytes() == content):
                saved = self.store.read(read_family) or self._saved
            changes = self._unsaved.copy()
            saved = _changed(saved, changes)
            self._written = self.store.write(write_family(saved)), saved
        self._take(saved, len(changes))

    def _take(self, saved: Family, written: int) -> None:
        with state_lock:
            if saved != self.family:
                self.mark_changed()
            self._unsaved = self._unsaved[written:]
            self._saved = saved
            self.family = _changed(saved, self._unsaved)

    def _explain(self, error: Exception) -> Words:
        return _(
            "Progress could not be saved to {file}: {why}. You can play on; saving is tried again.",
            file=self.store.path.name if self.store else "",
            why=(getattr(error, "strerror", None) or str(error)).rstrip("."),
        )


_open_files: WeakValueDictionary[Path, ProfileFile] = WeakValueDictionary()


class Profile:
    """A family as one board sees it. Each board has its own choice of player."""

    def __init__(self, file: ProfileFile | None = None) -> None:
        self.file = file or ProfileFile(None)
        self._key, self._name = self.family.latest, ""

    @staticmethod
    def at(path: FilePath | None) -> "Profile":
        """Opens a profile. With no path it is kept in memory only. Raises `StoreError` for any other kind of file."""
        if path is None:
            return Profile()
        store = Store(path, "profile", migrations=MIGRATIONS)
        file = _open_files.setdefault(store.path, ProfileFile(store))
        file.read()
        return Profile(file)

    @property
    def path(self) -> Path | None:
        return self.file.store.path if self.file.store else None

    @property
    def family(self) -> Family:
        return self.file.family

    @property
    def key(self) -> str:
        """The id of the chosen player. One who was just added goes by name, as another kernel may have taken the id."""
        named = self.family.called(self._name) if self._name else None
        return named.id if named else self._key

    @property
    def learner(self) -> Learner:
        return self.family.learners.get(self.key, Learner(self.key))

    def autosave_file(self, path: FilePath, key: str) -> Path:
        """Returns the file for the game of the player with the id `key`, given the file that the board was told of."""
        file = Path(path)
        return file if key == self.family.main else file.with_stem(f"{file.stem}.{key}")

    def change(self, change: Callable[[Learner], Learner], key: str | None = None) -> None:
        """Changes the player with the id `key`, by default the chosen one."""
        key = key or self.key
        blank = Learner(key, self.family.learners.get(key, Learner(key)).name)
        self.file.change(lambda family: family.with_learner(change(family.learners.get(key, blank))))

    def note(self, kind: str, key: str | None = None, /, **facts: Any) -> None:
        """Adds an entry of today to the player with the id `key`, by default the chosen one."""
        self.add_entry(ProfileEntry.new(kind, **facts), key)

    def add_entry(self, entry: ProfileEntry, key: str | None = None) -> None:
        self.change(lambda learner: learner.with_entries([entry]), key)

    def note_beginning(self) -> None:
        """A player with no name who has begun a game is somebody, and a new player must not take their place."""
        if not self.learner.name and not self.learner.entries:
            self.note("began")

    def choose(self, key: str) -> None:
        self._key, self._name = key, ""
        self.file.change(lambda family: replace(family, latest=key))

    def rename(self, name: str, key: str) -> None:
        self._key, self._name = self.key, ""
        self.change(lambda learner: replace(learner, name=name), key)

    def remove(self, key: str) -> None:
        """Takes a player off the list, and keeps their entries. If they were chosen, the first who is left is now."""
        blank = Learner(token_hex(4))

        def change(family: Family) -> Family:
            if key in family.learners:
                family = family.with_learner(replace(family.learners[key], removed=True))
            if not family.players:
                family = family.with_learner(blank)
            return family if family.latest in family.players else replace(family, latest=next(iter(family.players)))

        was_chosen = key == self.key
        self.file.change(change)
        if was_chosen:
            self._key, self._name = self.family.latest, ""

    def add(self, name: str, *, claim_progress: bool = False) -> None:
        """Chooses the player of that name, and adds them if they are new.

        A new player replaces a nameless one who has done nothing. With `claim_progress`, they replace any nameless one.
        """
        new = Learner(token_hex(4))

        def change(family: Family) -> Family:
            free = (one for one in family.players.values() if not one.name and (claim_progress or not one.entries))
            learner = replace(family.called(name) or replace(next(free, new), name=name), removed=False)
            return replace(family.with_learner(learner), latest=learner.id)

        self.file.change(change)
        self._key, self._name = self.family.latest, name


def short_label(text: str) -> str:
    """Cuts a text down to what an entry can hold."""
    return valid_label(text[:MAX_LABEL])
