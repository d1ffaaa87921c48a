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

from vollschaf._base.files import FilePath
from vollschaf._base.locks import Lock, Pump, tell
from vollschaf._base.store import Store, StoreError
from vollschaf._people.family import VERSION, Family, read_family, write_family
from vollschaf._people.learner import KEPT_GAMES, Learner, Played, Quizzed
from vollschaf._records.marks import MAX_LABEL, valid_label
from vollschaf._rules import Move, Position

_Change: TypeAlias = Callable[[Family], Family]


def _changed(family: Family, changes: list[_Change]) -> Family:
    return reduce(lambda so_far, change: change(so_far), changes, family)


class _ProfileFile:
    """Changes that could not be written stay in `_unsaved`, and are tried again with the next."""

    def __init__(self, store: Store | None) -> None:
        self.store = store
        self.family = self._saved = Family()
        self.problem: OSError | StoreError | None = None
        self._unsaved: list[_Change] = []
        self._lock, self._save = Lock(), Pump(self._write)

    def change(self, change: _Change) -> None:
        with self._lock:
            self.family = change(self.family)
            if self.store:
                self._unsaved.append(change)
                tell(self._save)

    def read(self) -> None:
        assert self.store is not None
        self._save.wait(10)
        self._take(self.store.read(read_family) or Family(), 0)
        if self._unsaved:
            tell(self._save)

    def _write(self) -> None:
        assert self.store is not None
        changes = self._unsaved.copy()
        try:
            with self.store.locked():
                family = _changed(self.store.read(read_family) or self._saved, changes)
                self.store.write(write_family(family))
        except (OSError, StoreError) as error:
            self.problem = error
        else:
            self._take(family, len(changes))

    def _take(self, saved: Family, written: int) -> None:
        with self._lock:
            del self._unsaved[:written]
            self._saved, self.family, self.problem = saved, _changed(saved, self._unsaved), None


_open_files: WeakValueDictionary[Path, _ProfileFile] = WeakValueDictionary()


class Profile:
    """Each board has its own choice of player. Nothing here but `at` touches the disk while a lock is held."""

    def __init__(self, file: _ProfileFile | None = None) -> None:
        self._file = file or _ProfileFile(None)
        self.key = self._file.family.latest
        self.unjudged: list[tuple[str, Position, Move]] = []  # Moves that may be mistakes, with their player's key.

    @staticmethod
    def at(path: FilePath | None) -> "Profile":
        """With no path, it lasts as long as the board. Raises `StoreError` for a file that is no profile."""
        if path is None:
            return Profile()
        store = Store(path, "profile", version=VERSION)
        file = _open_files.setdefault(store.path, _ProfileFile(store))
        file.read()
        return Profile(file)

    @property
    def path(self) -> Path | None:
        return self._file.store.path if self._file.store else None

    @property
    def problem(self) -> OSError | StoreError | None:
        """Why the latest change is not in the file."""
        return self._file.problem

    @property
    def family(self) -> Family:
        return self._file.family

    @property
    def learner(self) -> Learner:
        return self.family.learners.get(self.key, Learner())

    def note(self, change: Callable[[Learner], Learner], key: str | None = None) -> None:
        """For the player with this `key`, by default the chosen one."""
        key = key or self.key
        blank = Learner(self.family.learners.get(key, Learner()).name)

        def for_family(family: Family) -> Family:
            return replace(family, learners={**family.learners, key: change(family.learners.get(key, blank))})

        self._file.change(for_family)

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
        self._file.change(lambda family: replace(family, latest=key))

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
