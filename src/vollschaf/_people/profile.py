"""A profile's file, which many boards and kernels may share, and one board's choice of player in it.

A change is a function from one family to the next. It takes effect in memory at once. When it is saved, it is applied
again to what the file holds by then, so that it doesn't undo another kernel's changes.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from pathlib import Path
from secrets import token_hex
from typing import TypeAlias
from weakref import WeakValueDictionary

from vollschaf._base.changes import RETRY_SECONDS, Job, SharedState, Stage, atomic, changes_state, state_lock
from vollschaf._base.files import FilePath
from vollschaf._base.store import Store, StoreError
from vollschaf._people.family import MIGRATIONS, Family, read_family, write_family
from vollschaf._people.learner import Learner
from vollschaf._people.person import Activity, today
from vollschaf._records.marks import MAX_LABEL, valid_label
from vollschaf._rules import Move, Position

_Change: TypeAlias = Callable[[Family], Family]


def _changed(family: Family, changes: list[_Change]) -> Family:
    return reduce(lambda so_far, change: change(so_far), changes, family)


class ProfileFile(SharedState):
    """Changes that could not be written stay in `_unsaved`, and are tried again with the next."""

    def __init__(self, store: Store | None) -> None:
        super().__init__()
        self.store = store
        self.family = self._saved = Family()
        self.problem: OSError | StoreError | None = None
        self._unsaved: list[_Change] = []
        self._being_written: tuple[Family, int] | None = None
        self.save_job = Job(self._write, Stage.SAVE)

    @changes_state
    def change(self, change: _Change) -> None:
        self.family = change(self.family)
        if self.store:
            self._unsaved.append(change)
            self.save_job.request()

    def read(self) -> None:
        assert self.store is not None
        atomic(self.save_job.request)()
        atomic(self._take)(self.store.read(read_family) or Family(), 0)

    def _write(self) -> None:
        if not self.store or not self._unsaved:
            return
        try:
            with self.store.locked():
                saved = self.store.read(read_family) or self._saved
                if self._being_written and self._being_written[0] == saved:  # An interrupt came just after the write.
                    self._take(*self._being_written)
                changes = self._unsaved.copy()
                self._being_written = _changed(saved, changes), len(changes)
                self.store.write(write_family(self._being_written[0]))
        except (OSError, StoreError) as error:
            with state_lock:
                if not self.problem:
                    self.mark_changed()
                self.problem = error
            self.save_job.request_in(RETRY_SECONDS)
        else:
            self._take(*self._being_written)

    def _take(self, saved: Family, written: int) -> None:
        with state_lock:
            if self.problem or saved != self.family:
                self.mark_changed()
            self._unsaved, self._being_written = self._unsaved[written:], None
            self._saved, self.family, self.problem = saved, _changed(saved, self._unsaved), None


_open_files: WeakValueDictionary[Path, ProfileFile] = WeakValueDictionary()


class Profile:
    """A family as one board sees it. Each board has its own choice of player."""

    def __init__(self, file: ProfileFile | None = None) -> None:
        self.file = file or ProfileFile(None)
        self._key, self._name = self.family.latest, ""
        self.unjudged: list[tuple[str, Position, Move]] = []  # Moves that may be mistakes, with their player's key.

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
    def problem(self) -> OSError | StoreError | None:
        """Why the latest change is not in the file."""
        return self.file.problem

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

    def note(self, change: Callable[[Learner], Learner], key: str | None = None) -> None:
        """Changes the player with the id `key`, by default the chosen one."""
        key = key or self.key
        blank = Learner(key, self.family.learners.get(key, Learner(key)).name)
        self.file.change(lambda family: family.with_learner(change(family.learners.get(key, blank))))

    def note_game(self, rivals: tuple[str, ...], score: float, rung: int | None, key: str | None = None) -> None:
        game = Activity(today(), "game", tuple(map(_short, rivals)), score, 1, rung)
        self.note(lambda learner: learner.with_activity(game), key)

    def note_quiz(self, title: str, right: int, total: int) -> None:
        quiz = Activity(today(), "quiz", tuple(map(_short, title.split(", "))), right, total)
        self.note(lambda learner: learner.with_activity(quiz))

    def choose(self, key: str) -> None:
        self._key, self._name = key, ""
        self.file.change(lambda family: replace(family, latest=key))

    def rename(self, name: str, key: str) -> None:
        self._key, self._name = self.key, ""
        self.note(lambda learner: replace(learner, name=name), key)

    def add(self, name: str, *, claim_progress: bool = False) -> None:
        """Chooses the player of that name, and adds them if they are new.

        A new player replaces a nameless one who has done nothing. With `claim_progress`, they replace any nameless one.
        """
        new = Learner(token_hex(4))

        def change(family: Family) -> Family:
            free = (
                one for one in family.learners.values() if not one.name and (claim_progress or one == Learner(one.id))
            )
            learner = family.called(name) or replace(next(free, new), name=name)
            return replace(family.with_learner(learner), latest=learner.id)

        self.file.change(change)
        self._key, self._name = self.family.latest, name


def _short(text: str) -> str:
    return valid_label(text[:MAX_LABEL])
