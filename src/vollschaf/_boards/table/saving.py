"""Saves a table's game, in such a way that the call which opened the table resumes it when it is run again."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple
from warnings import warn

from vollschaf._base.checks import whole_number
from vollschaf._base.store import Data, Store, StoreError
from vollschaf._base.text import Words, _
from vollschaf._boards.table.seats import Seats
from vollschaf._boards.table.shelf import EarlierWork
from vollschaf._records import Game, tree_of
from vollschaf._records.autosave import Autosave, ChangedElsewhereError
from vollschaf._records.game_writer import write_game
from vollschaf._records.marks import valid_label
from vollschaf._records.notation import read_line
from vollschaf._rules.errors import explain
from vollschaf._rules.validation import valid_cell, valid_players, valid_seat

_MAX_SIGNATURES = 8
_LONGEST_ID = 20


class OpenMatch(NamedTuple):
    """A game that is being played for the record, until a profile has saved its result.

    A kill can come between the saving of the last move and that of the result. So the notes beside the game hold the
    `id` if the profile `has_file`, and the result is then recorded when the game is next opened.
    """

    id: str
    has_file: bool = True
    day: str = ""  # When the game ended, if that was before it was opened.


class OpeningCall:
    """The game and the seats that a cell asked for.

    The players may then start a different game on the board. Its file gets this call's signature, by which a rerun of
    the cell knows to resume that game instead of starting over.
    """

    def __init__(self, game: Game | None, seats: Seats | None) -> None:
        self.game, self.seats = game, seats
        self._is_bare = not (game and tree_of(game).has_work())
        self.signature = self._current_signature()

    def leads_to(self, game: Game) -> bool:
        """Whether the call, made again, would go on with `game` even if the file had no signature."""
        return not self.game or (self._is_bare and self.game.start == game.start)

    def signatures_for(self, game: Game) -> str:
        same_seats = not self.seats or self.seats.records() == tree_of(game).bots
        if self.leads_to(game) and same_seats and (not self.seats or len(self.seats.occupants) == game.start.players):
            return ""
        # The cell may pass the same object again, with the moves that were made on it since.
        has_changed = self.game and self.game is not game and tree_of(self.game).has_work()
        return " ".join(dict.fromkeys([self.signature, self._current_signature() if has_changed else self.signature]))

    def _current_signature(self) -> str:
        occupants = self.seats and [occupant.record for occupant in self.seats.occupants]
        return sha256(repr((occupants, self.game and self.game.notation())).encode()).hexdigest()[:10]


def checked_draft(text: str) -> str:
    if text:
        draft = read_line(text)
        valid_seat(draft.to_move, valid_players(draft.players))
        for cell in draft.cells:
            valid_cell(cell)
    return text


def checked_seats(data: Data) -> Data:
    notes = {
        "players": {str(int(seat)): valid_label(key) for seat, key in data.get("players", {}).items()},
        "swapped": bool(data.get("swapped")),
        "had_ended": bool(data.get("had_ended")),
    }
    return {name: value for name, value in notes.items() if value}


def _checked_notes(data: Data) -> Data:
    notes = {
        "port": whole_number("The port", data.get("port", 0), most=65535),
        "tokens": {str(int(seat)): valid_label(token) for seat, token in data.get("tokens", {}).items()},
        "titles": {name: valid_label(title) for name, title in data.get("titles", {}).items()},
        "coach": bool(data.get("coach")),
        "looking": bool(data.get("looking")),
        "shelved": {name: checked_seats(seats) for name, seats in data.get("shelved", {}).items()},
        "draft": checked_draft(data.get("draft", "")),
        "drafts": {name: checked_draft(draft) for name, draft in data.get("drafts", {}).items()},
        "tried": {
            name: [whole_number("A place", place) for place in places] for name, places in data.get("tried", {}).items()
        },
        "match": valid_label(data.get("match", ""))[:_LONGEST_ID],
    }
    return {name: value for name, value in notes.items() if value} | checked_seats(data)


@dataclass
class Saving:
    autosave: Autosave
    call: OpeningCall
    other_signatures: tuple[str, ...] = ()  # Those of other cells that resume this file.
    notes: Data = field(default_factory=dict)  # What the file beside the game's holds.
    _notes_store: Store | None = None

    def read_notes(self) -> None:
        """A damaged file of notes is left alone, and the game opens without it."""
        store = Store(self.autosave.path.with_name(f"{self.autosave.path.name}.notes.json"), "table")
        try:
            self.notes, self._notes_store = store.read(_checked_notes) or {}, store
        except (OSError, StoreError) as error:
            warn(str(error), stacklevel=2)

    def text_of(self, game: Game) -> str:
        signatures, tree = [*self.other_signatures, *self.call.signatures_for(game).split()], tree_of(game)
        calls = " ".join(list(dict.fromkeys(signatures))[-_MAX_SIGNATURES:])
        return write_game(tree, calls)

    def save(self, text: str, earlier: list[EarlierWork], notes: Data) -> None:
        """Writes the `earlier` work to files of its own, then the game and the notes."""
        drafts = dict(notes.get("drafts", {}))
        for work in earlier:
            with_other_draft = {name for name, draft in drafts.items() if work.draft not in ("", draft)}
            work.file = self.autosave.set_aside(work.text, with_other_draft)
            if work.draft:
                drafts[work.file.name] = work.draft
        if self.notes.get("match") != notes.get("match"):  # Another game must never be taken for that match.
            self._write_notes({name: value for name, value in self.notes.items() if name != "match"})
        self.autosave.write(text)
        self._write_notes(notes)

    def _write_notes(self, notes: Data) -> None:
        if self._notes_store and notes != self.notes:
            self._notes_store.write(notes)
            self.notes = notes

    def explain(self, error: Exception) -> Words:
        why: Words = getattr(error, "strerror", None) or explain(error)
        if isinstance(error, ChangedElsewhereError):
            why = _("something else has written to that file, so it is left alone")
        return _(
            "The game could not be saved to {file}: {why}. You can play on, and download it with Save.",
            file=self.autosave.path.name,
            why=why,
        )
