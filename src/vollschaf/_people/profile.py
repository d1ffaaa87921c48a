"""A profile's file, which many boards may share, and one board's hold on it.

A change is a function. It counts at once, and when no lock is held it is made again on what the file holds by then.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import reduce
from pathlib import Path
from secrets import token_hex
from typing import TypeAlias
from weakref import WeakValueDictionary

from vollschaf._base.changes import RETRY_SECONDS, Job, SharedState, Stage, atomic, changes_state, state_lock
from vollschaf._base.files import FilePath
from vollschaf._base.store import Store, StoreError
from vollschaf._people.family import VERSION, Family, read_family, write_family
from vollschaf._people.learner import KEPT_GAMES, Learner, Played, Quizzed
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
    """Each board has its own choice of player. Nothing here but `at` touches the disk while a lock is held."""

    def __init__(self, file: ProfileFile | None = None) -> None:
        self.file = file or ProfileFile(None)
        self.key = self.file.family.latest
        self.unjudged: list[tuple[str, Position, Move]] = []  # Moves that may be mistakes, with their player's key.

    @staticmethod
    def at(path: FilePath | None) -> "Profile":
        """With no path, it lasts as long as the board. Raises `StoreError` for a file that is no profile."""
        if path is None:
            return Profile()
        store = Store(path, "profile", version=VERSION)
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
    def learner(self) -> Learner:
        return self.family.learners.get(self.key, Learner())

    def note(self, change: Callable[[Learner], Learner], key: str | None = None) -> None:
        """For the player with this `key`, by default the chosen one."""
        key = key or self.key
        blank = Learner(self.family.learners.get(key, Learner()).name)

        def for_family(family: Family) -> Family:
            return replace(family, learners={**family.learners, key: change(family.learners.get(key, blank))})

        self.file.change(for_family)

    def note_game(self, rivals: tuple[str, ...], score: float, rung: int | None) -> None:
        game = Played(date.today().isoformat(), tuple(map(_short, rivals)), score, rung)
        self.note(lambda learner: learner.with_game(game))

    def note_quiz(self, title: str, right: int, total: int) -> None:
        quiz = Quizzed(date.today().isoformat(), _short(title), right, total)
        self.note(lambda learner: replace(learner, quizzes=(*learner.quizzes, quiz)[-KEPT_GAMES:]))

    def key_of(self, name: str) -> str | None:
        learners = self.family.learners.items()
        return next((key for key, one in learners if one.name.casefold() == name.casefold()), None)

    def choose(self, key: str) -> None:
        self.key = key
        self.file.change(lambda family: replace(family, latest=key))

    def rename(self, name: str, key: str | None = None) -> None:
        self.note(lambda learner: replace(learner, name=name), key)

    def add(self, name: str) -> None:
        """Chooses the player of that name, who takes the place of a nameless one that has done nothing yet."""
        key = self.key_of(name)
        if key is None:
            unused = (key for key, one in self.family.learners.items() if one == Learner())
            self.rename(name, key := next(unused, token_hex(4)))
        self.choose(key)


def _short(text: str) -> str:
    return valid_label(text[:MAX_LABEL])
