"""A class: its settings, the round and the assignment that are open, and saving all that to its folder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random
from secrets import token_hex
from time import time
from typing import Any

from vollschaf._base.changes import RETRY_SECONDS, Job, SharedState, Stage, atomic, changes_state, state_lock
from vollschaf._base.files import FilePath
from vollschaf._base.store import Data, Store, StoreError
from vollschaf._base.text import Words, same_words
from vollschaf._classroom import words
from vollschaf._classroom.archive import Archive
from vollschaf._classroom.pairing import Pair
from vollschaf._classroom.records import MIGRATIONS, Assignment, Match, Pupil, Records, Round, read_room
from vollschaf._classroom.seating import Seating
from vollschaf._people.person import today
from vollschaf._records import Game
from vollschaf._records.autosave import Autosave
from vollschaf._records.tries import Try
from vollschaf._rules import NotationError, Position
from vollschaf._rules.position import lead_for, result_for
from vollschaf._table import GUEST, Refusal, Seats, Table, open_table
from vollschaf._table.guests import AllowedHelp, Links
from vollschaf._table.saving import OpeningCall, Saving

MAX_TRIES = 500
"""The most tries that are kept of one pupil at one assignment. Later ones are kept only if they finish a task."""
_BREAK_SECONDS = 3600
"""If midnight falls into a lesson, the new day begins only after a break this long."""


class Room(SharedState):
    def __init__(self, folder: FilePath, *, read_only: bool = False) -> None:
        super().__init__()
        self.folder, self.read_only = Path(folder).expanduser().resolve(), read_only
        self._store = Store(self.folder / "room.json", "classroom", migrations=MIGRATIONS)
        self.records, migrated = self._store.read(read_room) or (Records(day=today()), [])
        if self._store.was_empty:
            raise StoreError(f"{self._store.path} is empty. Put back a copy, or delete it to start a new class.")
        self.records.day = self.records.day or date.fromtimestamp(self._store.path.stat().st_mtime).isoformat()
        self.archive, self.seating = Archive(self.folder, self.records), Seating(self)
        self.tables: dict[Match, Table] = {}  # Those of the open round, and any earlier ones that are still unsaved.
        self.links = Links()  # `watching` leads to the door.
        self.invitation = ""  # The token with which one device can take the teacher's private view.
        self.problem: Words = ""
        self.layout = 0  # Counts the changes that may lead a pupil's screen elsewhere.
        self.reset_screens: set[int] = set()  # These pupils' work has been changed for them.
        self.closed = False  # Another program may have the folder now.
        self.rng = Random()
        self._written: Data = {}
        self._last_change = 0.0
        self._save_job = Job(self._save, Stage.SAVE)
        if not read_only:
            (self.folder / "games").mkdir(parents=True, exist_ok=True)
        self._resume(migrated)

    @atomic
    def _resume(self, migrated: list[Round | Assignment]) -> None:
        for entry in migrated:
            self.archive.edit(entry)
            for match in entry.matches if isinstance(entry, Round) else ():
                if game := self.game_of(match):
                    _record_result(match, game.position)
        for match in self.matches:
            if game := self.game_of(match):
                file = self.folder / "games" / match.file
                table = open_table(game) if self.read_only else open_table(autosave=file, list_earlier_files=False)
                self._follow(match, table)
        self.begin_lesson_if_new_day()
        self.archive.get(Assignment, self.records.assignments)  # If its file is damaged, the board says so at once.
        self.mark_changed()

    # Changes and saving

    def mark_changed(self, *, layout: bool = True) -> None:
        """`layout` says that the change may lead a pupil's screen somewhere else."""
        self.layout += layout
        self._last_change = time()
        self._save_job.request()
        super().mark_changed()

    def _table_changed(self) -> None:
        self.mark_changed(layout=False)

    def close(self) -> None:
        """Saves once more, and then leaves the folder to whoever opens it next."""
        self._stop_following()
        self.closed = True

    @changes_state
    def _stop_following(self) -> None:
        for table in self.tables.values():
            table.unwatch(self._table_changed)

    def _save(self) -> None:
        if self.closed or self.read_only:
            return
        with state_lock:
            self._record_results()
            for match, table in list(self.tables.items()):
                if match not in self.matches and not (table.saving and table.saving.problem):
                    table.unwatch(self._table_changed)
                    del self.tables[match]
            entries, data = self.archive.unsaved(), self.records.data()
        problem: Words = ""
        try:
            # Entries name pupils, and room.json counts entries. A crash between the two must leave both readable.
            if self._written and data["pupils"] != self._written["pupils"] and entries:
                self._write(self._written | {"pupils": data["pupils"]})
            for entry, content in entries:
                self.archive.write(entry, content)
            self._write(data)
        except OSError as error:
            problem = words.NOT_SAVED(folder=self.folder.name, why=error.strerror)
            self._save_job.request_in(RETRY_SECONDS)
        if not same_words(problem, self.problem):
            with state_lock:
                super().mark_changed()
                self.problem = problem

    def _write(self, data: Data) -> None:
        if data != self._written:
            self._written = self._written and self._written | {"day": ""}  # It differs, if the write is interrupted.
            self._store.write(data)
            self._written = data

    @atomic
    def begin_lesson_if_new_day(self) -> None:
        """On a new day nothing is open or paused, and every pupil picks their name again."""
        records = self.records
        if records.day != today() and time() > self._last_change + _BREAK_SECONDS and not self.read_only:
            self.end_games(count=False)
            records.pupils = [replace(pupil, claimed=False) for pupil in records.pupils]
            records.working, records.paused, records.door_open, records.day = False, False, True, today()

    @property
    def pupils(self) -> dict[int, Pupil]:
        """The pupils who have not been removed, by their number."""
        return {number: pupil for number, pupil in enumerate(self.records.pupils) if not pupil.removed}

    def pupil(self, number: int) -> Pupil:
        if number not in self.pupils:
            raise Refusal("no_pupil", words.NO_SUCH_PUPIL)
        return self.records.pupils[number]

    # Games

    @property
    def round(self) -> Round | None:
        """The round that is open."""
        return self.archive.get(Round, self.records.rounds) if self.records.playing else None

    @property
    def matches(self) -> list[Match]:
        return self.round.matches if self.round else []

    def all_rounds(self) -> Iterator[Round]:
        """The results include a game that has just ended in another thread, and is about to be saved."""
        self._record_results()
        return self.archive.all(Round)

    def match_of(self, pupil: int) -> Match | None:
        return next((match for match in reversed(self.matches) if pupil in match.pupils and match in self.tables), None)

    def game_of(self, match: Match) -> Game | None:
        """Returns a copy of the game, or None if its file is missing, empty or damaged."""
        try:
            table = self.tables.get(match)
            return Game.parse(table.game.notation()) if table else Game.load(self.folder / "games" / match.file)
        except (OSError, NotationError):
            self.archive.damaged[match.file] = None
            return None

    @changes_state
    def start(
        self, pairs: Sequence[Pair], start: Position, *, rung: int, new_round: bool, everyone: bool = False
    ) -> None:
        """Starts a game for each pair. Without `new_round` they are added to the open round, if there is one.

        With `everyone`, a pupil who comes later gets a game against the computer.
        """
        named = [pupil for pair in pairs for pupil in pair if pupil is not None]
        if not named or len(set(named)) < len(named) or (None, None) in pairs:
            raise Refusal("bad_pair", words.TWO_DIFFERENT)
        if set(named) - self.pupils.keys():
            raise Refusal("no_pupil", words.NO_SUCH_PUPIL)
        current = self.round
        if new_round or not current:
            self.end_games(count=False)
            number = self.archive.free_number(Round, self.records.rounds)
            self.archive.edit(current := Round(number, self.records.day, [], start.notation() * everyone, rung))
            self.records.rounds, self.records.playing = number, True
        for pupil in named:
            self.leave_game(pupil)
        for pair in pairs:
            self._add_match(current, pair, start, rung)
        self.records.working = False

    def _add_match(self, current: Round, pair: Pair, start: Position, rung: int) -> None:
        match = Match(list(pair), f"round-{current.number}-{token_hex(4)}.sheep")
        seats = Seats.taken_by([rung if pupil is None else GUEST for pupil in pair])
        saving = Saving(Autosave(self.folder / "games" / match.file), OpeningCall(None, None))
        self._follow(match, Table(Game(start, names=self._names(match)), seats, saving))
        self.archive.edit(current)
        current.matches.append(match)

    def _follow(self, match: Match, table: Table) -> None:
        table.allowed_help = AllowedHelp(self.records.hints, self.records.undo, coach=False)
        table.results_are_final, self.tables[match] = True, table
        table.watch(self._table_changed)

    def _names(self, match: Match) -> list[str]:
        return ["" if pupil is None else self.records.pupils[pupil].name for pupil in match.pupils]

    def update_names(self) -> None:
        for match, table in self.tables.items():
            table.game.names = self._names(match)

    def leave_game(self, pupil: int) -> None:
        """The computer takes over the pupil's unfinished game, so that their partner can go on."""
        match, current = self.match_of(pupil), self.round
        if match and current and not (table := self.tables[match]).game.position.outcome():
            self.archive.edit(current)
            match.pupils[seat := match.pupils.index(pupil)] = None
            occupants = [current.rung if place == seat else one for place, one in enumerate(table.seats.occupants)]
            table.reseat(Seats.taken_by(occupants))
            table.game.names = self._names(match)
            if match.pupils == [None, None]:
                current.matches.remove(match)

    def note_arrival(self, pupil: int) -> None:
        """Counts the pupil as present at the open assignment, and gives them a game if the others have one."""
        if self.records.working and (assignment := self.assignment):
            self.archive.edit(assignment)
            assignment.present.add(pupil)
        if (current := self.round) and current.start and not self.match_of(pupil):
            self.mark_changed()
            self._add_match(current, (pupil, None), Position.parse(current.start), current.rung)

    @changes_state
    def end_games(self, *, count: bool) -> None:
        """Closes the round. With `count`, unfinished games in which sheep have run are scored as they stand."""
        self._record_results(unfinished_too=count)
        self.records.playing = False

    def _record_results(self, *, unfinished_too: bool = False) -> None:
        for match in self.matches:
            position = self.tables[match].game.position if match in self.tables and match.points is None else None
            has_begun = position and len(position.stacks) > position.players
            if self.round and position and (position.to_move is None or (unfinished_too and has_begun)):
                self.archive.edit(self.round)
                _record_result(match, position, as_it_stands=True)

    @changes_state
    def allow(self, *, hints: bool, undo: bool) -> None:
        self.records.hints, self.records.undo = hints, undo
        for table in self.tables.values():
            table.mark_changed()
            table.allowed_help = AllowedHelp(hints, undo, coach=False)

    # Tasks

    @property
    def assignment(self) -> Assignment | None:
        """The last assignment of today's lesson, open or not."""
        last = self.archive.get(Assignment, self.records.assignments)
        return last if last and (self.records.working or last.day == self.records.day) else None

    @changes_state
    def assign(self, kind: str, tasks: list[Any], lesson: int = 0) -> None:
        number = self.archive.free_number(Assignment, self.records.assignments)
        self.archive.edit(Assignment(number, self.records.day, kind, tasks, lesson, set(self.seating.present)))
        self.records.assignments, self.records.working = number, True

    @atomic
    def note(self, assignment: Assignment, pupil: int, answer: Try) -> None:
        self.mark_changed(layout=False)
        self.archive.edit(assignment)
        tries = assignment.tries.setdefault(pupil, [])
        if len(tries) < MAX_TRIES or (answer.done and answer.task not in assignment.done(pupil)):
            tries.append(answer)
            self.seating.note_answer(pupil, assignment, answer)


def _record_result(match: Match, position: Position, *, as_it_stands: bool = False) -> None:
    """A win is a point and a shared win half of one. An unfinished game goes to whoever has the better score."""
    if position.to_move is None:
        match.leads = [lead_for(position, seat) for seat in (0, 1)]
        match.points = [(result_for(position, seat) + 1) / 2 for seat in (0, 1)]
    elif as_it_stands:
        red, blue = position.scores()
        match.leads = [red.pastures - blue.pastures, blue.pastures - red.pastures]
        match.points = [0.5, 0.5] if red == blue else [float(red > blue), float(blue > red)]
