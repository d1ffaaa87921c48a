"""Keeps the games and moves that a board has replaced or deleted, which users see as "Earlier work"."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from time import time
from typing import Literal

from vollschaf._base.store import Data
from vollschaf._boards.table.seats import Occupant, Seats
from vollschaf._records import Game
from vollschaf._records.tree import Cut


@dataclass(eq=False)
class EarlierWork:
    """A game as it was set aside, or only the `file` that holds it."""

    kind: Literal["game", "position", "line", "marks", "file"]
    text: str = ""
    game: Game | None = None
    seats: Seats | None = None
    file: Path | None = None
    cut: Cut | None = None  # For deleted moves.
    when: float = field(default_factory=time)
    title: str = ""  # The name that the player gave it.
    draft: str = ""  # What the editor had made of it, if that was no position.
    seat_notes: Data = field(default_factory=dict)  # They stand in for the `seats` of a file.
    tried: list[int] = field(default_factory=list)  # The game's `tried_places`.

    def notes_on_seats(self) -> Data:
        return self.seats.notes() if self.seats else self.seat_notes

    def seats_at(self, game: Game, seed: int | None = None, known: Iterable[Occupant] = ()) -> Seats:
        return self.seats or Seats.recorded(game, seed, known).with_notes(self.seat_notes)

    def open(self) -> Game:
        return self.game or (Game.parse(self.text) if self.text or not self.file else Game.load(self.file))


class Shelf:
    """All earlier work of one table by number, the oldest first. Nothing in it expires, and no number is reused."""

    def __init__(self) -> None:
        self.works: dict[int, EarlierWork] = {}
        self._numbers: dict[object, int] = {}
        self._last = 0

    def add(self, *works: EarlierWork) -> None:
        """Adds the `works`. One that is on the shelf already is moved to the end."""
        for work in works:
            self._last += 1
            for key in filter(None, (work.text, work.file)):
                twin = self.works.get(self._numbers.get(key, 0))
                if twin and (twin.draft == work.draft or not (twin.draft and work.draft)):
                    del self.works[self._numbers[key]]
                    work.title, work.draft = work.title or twin.title, work.draft or twin.draft
                self._numbers[key] = self._last
            self.works[self._last] = work

    def merge_twins_of(self, saved: Iterable[EarlierWork]) -> None:
        """A game from before a restart is known only by its file, so a twin of it shows once that has its file too."""
        sharing = Counter(work.file for work in self.works.values())
        self.add(*[work for work in saved if sharing[work.file] > 1 and work in self.works.values()])

    def remove(self, works: Iterable[EarlierWork]) -> None:
        gone = set(works)
        self.works = {number: work for number, work in self.works.items() if work not in gone}
