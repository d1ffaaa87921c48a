"""Keeps a table's file in step, and marks it so that the call which opened the table resumes it."""

from dataclasses import dataclass
from hashlib import sha256

from vollschaf._base.text import Words
from vollschaf._records import Game, tree_of
from vollschaf._records.autosave import Autosave, ChangedElsewhereError
from vollschaf._records.game_writer import write_game
from vollschaf._rules import NotationError
from vollschaf._rules.error_words import explain
from vollschaf._table import words
from vollschaf._table.seats import Seats
from vollschaf._table.shelf import EarlierWork

_MAX_MARKS = 8


class OpeningCall:
    """What a cell asked for. A file that has moved away from that carries its mark, or a rerun would start over."""

    def __init__(self, game: Game | None, seats: Seats | None) -> None:
        self.game, self.seats = game, seats
        self._is_bare = not (game and tree_of(game).has_work())
        self.mark = self._mark_now()

    def leads_to(self, game: Game) -> bool:
        """Whether the call, made again, would go on with `game` even if the file had no mark."""
        return not self.game or (self._is_bare and self.game.start == game.start)

    def marks_for(self, game: Game) -> str:
        same_seats = not self.seats or self.seats.records() == tree_of(game).bots
        if self.leads_to(game) and same_seats and (not self.seats or len(self.seats.occupants) == game.start.players):
            return ""
        # The cell may pass the same object again, with the moves that were made on it since.
        has_changed = self.game and self.game is not game and tree_of(self.game).has_work()
        return " ".join(dict.fromkeys([self.mark, self._mark_now() if has_changed else self.mark]))

    def _mark_now(self) -> str:
        occupants = self.seats and [occupant.record for occupant in self.seats.occupants]
        return sha256(repr((occupants, self.game and self.game.notation())).encode()).hexdigest()[:10]


@dataclass
class Saving:
    autosave: Autosave
    call: OpeningCall
    problem: Words = ""
    other_marks: tuple[str, ...] = ()  # Of other cells that resume this file.

    def text_of(self, game: Game) -> str:
        marks, tree = [*self.other_marks, *self.call.marks_for(game).split()], tree_of(game)
        calls = " ".join(list(dict.fromkeys(marks))[-_MAX_MARKS:])
        with tree.lock:
            return write_game(tree, calls) if calls else game.notation()

    def save(self, text: str, earlier: list[EarlierWork]) -> None:
        """What was set aside is safe before the file changes."""
        try:
            for work in earlier:
                work.file = self.autosave.set_aside(work.text)
            self.autosave.write(text)
            self.problem = ""
        except (OSError, NotationError) as error:
            why = getattr(error, "strerror", None) or explain(error)
            why = words.CHANGED_ELSEWHERE if isinstance(error, ChangedElsewhereError) else why
            self.problem = words.NOT_SAVED(file=self.autosave.path.name, why=why)
