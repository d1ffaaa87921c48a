"""A class at work: its pupils, their games and their answers."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path
from random import Random
from secrets import token_hex
from typing import Any, NamedTuple

from vollschaf._base.changes import RETRY_SECONDS, Job, SharedState, Stage, atomic, changes_state, state_lock
from vollschaf._base.files import FilePath
from vollschaf._base.store import Store, StoreError
from vollschaf._base.text import Words, same_words
from vollschaf._classroom import words
from vollschaf._classroom.pairing import Pair, pair_off
from vollschaf._classroom.records import Assignment, Match, Pupil, Records
from vollschaf._records import Game
from vollschaf._records.autosave import Autosave
from vollschaf._records.marks import MAX_LABEL, valid_label
from vollschaf._records.tries import Try
from vollschaf._rules import Position
from vollschaf._rules.position import lead_for, result_for
from vollschaf._table import GUEST, Refusal, Seats, Table, open_table
from vollschaf._table.guests import AllowedHelp, Links, new_token
from vollschaf._table.saving import OpeningCall, Saving

MAX_PUPILS = 500
MAX_NAME = 24
MAX_TRIES = 500
"""Of one pupil at one assignment. Later ones are kept only if they finish a task."""


class Standing(NamedTuple):
    pupil: int
    points: float
    games: int
    lead: int


class Room(SharedState):
    def __init__(self, folder: FilePath) -> None:
        super().__init__()
        self.folder = Path(folder).expanduser().resolve()
        self._store = Store(self.folder / "room.json", "classroom", version=1)
        records = self._store.read(Records.from_data)
        if records is None and self._store.path.exists():
            raise StoreError(f"{self._store.path} is empty. Put back a copy, or delete it to start a new class.")
        self.records = records or Records()
        self.tables = {match: self._reopened(match) for match in self.records.matches}
        (self.folder / "games").mkdir(parents=True, exist_ok=True)
        self.links = Links()  # `watching` leads to the door.
        self.present: frozenset[int] = frozenset()
        self.problem: Words = ""
        self.layout = 0  # Counts the changes that may lead a pupil's screen elsewhere.
        self.closed = False  # Then another may have the folder.
        self.rng = Random()
        self._written: dict[str, Any] = {}
        self._save_job = Job(self._save, Stage.SAVE)
        for table in self.tables.values():
            self._follow(table)

    def _reopened(self, match: Match) -> Table:
        file = self.folder / "games" / match.file
        file.stat()  # A game that is missing must not come back as a bare table.
        return open_table(autosave=file)

    @atomic
    def _follow(self, table: Table) -> None:
        table.allowed_help = AllowedHelp(self.records.hints, self.records.undo, coach=False)
        table.watch(super().mark_changed)

    def mark_changed(self, *, layout: bool = True) -> None:
        """`layout` says that the change may lead a pupil's screen somewhere else."""
        self.layout += layout
        self._save_job.request()
        super().mark_changed()

    def close(self) -> None:
        """Saves once more, and then leaves the folder to whoever opens it next."""
        self._stop_following()
        self.closed = True

    @changes_state
    def _stop_following(self) -> None:
        for table in self.tables.values():
            table.unwatch(super().mark_changed)

    def _save(self) -> None:
        with state_lock:
            data = self.records.data()
        problem: Words = ""
        try:
            if data != self._written and not self.closed:
                self._written = {}
                self._store.write(data)
                self._written = data
        except OSError as error:
            problem = words.NOT_SAVED(folder=self.folder.name, why=error.strerror)
            self._save_job.request_in(RETRY_SECONDS)
        if not same_words(problem, self.problem):
            with state_lock:
                super().mark_changed()
                self.problem = problem

    # Pupils

    @property
    def pupils(self) -> dict[int, Pupil]:
        return {number: pupil for number, pupil in enumerate(self.records.pupils) if not pupil.removed}

    def pupil(self, number: int) -> Pupil:
        if number not in self.pupils:
            raise Refusal("no_pupil", words.NO_SUCH_PUPIL)
        return self.records.pupils[number]

    def number_of(self, name: str) -> int | None:
        return next((n for n, pupil in self.pupils.items() if pupil.name.casefold() == name.casefold()), None)

    @changes_state
    def join(self, typed: str) -> Pupil:
        records = self.records
        name = _valid_name(typed)
        if (number := self.number_of(name)) is not None and records.pupils[number].may_return:
            records.pupils[number].may_return = False
            return records.pupils[number]
        if not records.door_open:
            raise Refusal("door_closed", words.DOOR_IS_CLOSED)
        if number is not None:
            raise Refusal("name_taken", words.NAME_TAKEN(name=name))
        if len(records.pupils) >= MAX_PUPILS:
            raise Refusal("room_full", words.ROOM_FULL(limit=MAX_PUPILS))
        records.pupils.append(Pupil(name))
        return records.pupils[-1]

    @changes_state
    def rename(self, number: int, typed: str) -> None:
        pupil, name = self.pupil(number), _valid_name(typed)
        if self.number_of(name) not in (None, number):
            raise Refusal("name_taken", words.NAME_IN_USE(name=name))
        pupil.name = name
        for match, table in self.tables.items():
            if number in match.pupils:
                table.game.names = self._names(match.pupils)

    @changes_state
    def remove(self, number: int) -> None:
        """The computer takes over their game, so that the other pupil can finish it."""
        self.pupil(number).removed = True
        match = self.match_of(number)
        if match and not (table := self.tables[match]).game.position.outcome():
            seats = list(table.seats.occupants)
            table.reseat(Seats.taken_by([1 if n == number else seats[seat] for seat, n in enumerate(match.pupils)]))

    @changes_state
    def let_back_in(self, number: int) -> None:
        """Their old device loses the seat."""
        pupil = self.pupil(number)
        pupil.token, pupil.may_return = new_token(), True

    # Games

    @property
    def round(self) -> int:
        return self.records.matches[-1].round if self.records.matches else 0

    @property
    def current(self) -> dict[int, Match]:
        """This round's matches, by their place among all."""
        return {number: match for number, match in enumerate(self.records.matches) if match.round == self.round}

    def match_of(self, pupil: int) -> Match | None:
        """None if their partner has been given another game before this one was over."""
        latest = {each: match for match in self.current.values() for each in match.pupils if each is not None}
        match = latest.get(pupil)
        is_left = match and any(latest[each] is not match for each in match.pupils if each is not None)
        return None if match and is_left and not self.tables[match].game.position.outcome() else match

    def pairs(self, *, swiss: bool) -> list[Pair]:
        """Of those who are here; of everyone, if nobody is."""
        pupils = [number for number in self.pupils if number in self.present] or list(self.pupils)
        if not pupils:
            raise Refusal("nobody", words.NOBODY_HERE)
        points = {standing.pupil: standing.points for standing in self.standings()} if swiss else {}
        earlier = [(match.pupils[0], match.pupils[1]) for match in self.records.matches]
        return pair_off(pupils, points, earlier, self.rng)

    @changes_state
    def start(self, pairs: Sequence[Pair], start: Position, *, rung: int, new_round: bool) -> None:
        """Without `new_round`, they join the one that is on, and leave any game that they have in it."""
        named = [pupil for pair in pairs for pupil in pair if pupil is not None]
        if not named or len(set(named)) < len(named) or (None, None) in pairs:
            raise Refusal("bad_pair", words.TWO_DIFFERENT)
        records = self.records
        number = max(1, self.round + new_round)
        if set(named) - self.pupils.keys():
            raise Refusal("no_pupil", words.NO_SUCH_PUPIL)
        for pair in pairs:
            game = Game(start, names=self._names(pair))
            match = Match(number, list(pair), f"round-{number}-{token_hex(4)}.sheep")
            seats = Seats.taken_by([rung if pupil is None else GUEST for pupil in pair])
            table = Table(game, seats, Saving(Autosave(self.folder / "games" / match.file), OpeningCall(None, None)))
            self.tables = self.tables | {match: table}
            records.matches.append(match)
            self._follow(table)
        records.working = False

    def _names(self, pupils: Sequence[int | None]) -> list[str]:
        return ["" if pupil is None else self.records.pupils[pupil].name for pupil in pupils]

    @changes_state
    def allow(self, *, hints: bool, undo: bool) -> None:
        records = self.records
        records.hints, records.undo = hints, undo
        for match in self.current.values():
            self.tables[match].mark_changed()
            self.tables[match].allowed_help = AllowedHelp(hints, undo, coach=False)

    def standings(self) -> list[Standing]:
        """A win is a point, and a shared one half. The lead in pastures breaks ties."""
        rows = {number: Standing(number, 0, 0, 0) for number in self.pupils}
        for match, table in self.tables.items():
            end = table.game.position
            for seat, pupil in enumerate(match.pupils if end.outcome() else ()):
                if pupil in rows:
                    _, points, games, lead = rows[pupil]
                    points += (result_for(end, seat) + 1) / 2
                    rows[pupil] = Standing(pupil, points, games + 1, lead + lead_for(end, seat))
        return sorted(rows.values(), key=lambda row: (-row.points, -row.lead))

    # Tasks

    @property
    def assignment(self) -> Assignment | None:
        return self.records.assignments[-1] if self.records.assignments else None

    @changes_state
    def assign(self, kind: str, tasks: list[Any]) -> None:
        records = self.records
        records.assignments.append(Assignment(kind, tasks))
        records.working = True

    @atomic
    def note(self, assignment: Assignment, pupil: int, answer: Try) -> None:
        self.mark_changed(layout=False)
        tries = assignment.tries.setdefault(pupil, [])
        if len(tries) < MAX_TRIES or (answer.done and answer.task not in assignment.done(pupil)):
            tries.append(answer)


def _valid_name(typed: str) -> str:
    """Without the unseen characters by which two names would look alike, or turn the text around."""
    seen = "".join(
        sign for sign in unicodedata.normalize("NFC", typed[:MAX_LABEL]) if unicodedata.category(sign) != "Cf"
    )
    name = valid_label(seen[:MAX_LABEL])
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal("bad_name", words.NAME_LENGTH(limit=MAX_NAME))
    return name
