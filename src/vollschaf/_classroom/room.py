"""A class: its settings, the round and the assignment that are open today, and saving all that to its folder."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from secrets import token_hex
from typing import Any

from vollschaf._base.changes import Job, SharedState, Stage, atomic, changes_state, state_lock
from vollschaf._base.files import FilePath
from vollschaf._base.store import Data, Saver, Store, StoreError
from vollschaf._base.text import Words, _
from vollschaf._boards.people.person import Person
from vollschaf._boards.table import GUEST, Refusal, Seats, Table, open_table
from vollschaf._boards.table.guests import AllowedHelp, Links
from vollschaf._boards.table.saving import OpeningCall, Saving
from vollschaf._classroom.archive import Archive
from vollschaf._classroom.migrations import ROOM_MIGRATIONS, event_from_version_1
from vollschaf._classroom.pairing import Pair
from vollschaf._classroom.records import NOBODY, Assignment, Event, Match, Records, Round, SchoolDay, Work, read_records
from vollschaf._classroom.seating import Seating
from vollschaf._engine.search import solve
from vollschaf._records import Game
from vollschaf._records.autosave import Autosave
from vollschaf._records.tries import Try
from vollschaf._rules import NotationError, Position, UnsolvedError
from vollschaf._rules.position import lead_for, result_for

MAX_TRIES = 500
"""The most tries that one entry keeps. Later ones are kept only if they finish a task."""
PROOF_SECONDS = 0.25
"""How long the solver may think about a game that is counted as it stands."""

_POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}


class Room(SharedState):
    def __init__(self, folder: FilePath, *, read_only: bool = False) -> None:
        super().__init__()
        self.folder = Path(folder).expanduser().resolve()
        self.read_only = read_only
        self._store = Store(self.folder / "room.json", "classroom", migrations=ROOM_MIGRATIONS)
        self.records, old_events = self._store.read(_read_room) or (Records(), {})
        if self._store.was_empty:
            raise StoreError(
                f"{self._store.path} is empty. Put back a copy, or delete it and add the names again. "
                "The pupils' work is in other files."
            )
        self.archive = Archive(self.folder, self.records)
        self.seating = Seating(self)
        self.tables: dict[Match, Table] = {}  # Those of the open games, and any earlier ones that are still unsaved.
        self.links = Links()  # `watching` leads to the door, without the day's key.
        self.layout = 0  # Counts the changes that may lead a pupil's screen elsewhere.
        self.reset_screens: set[str] = set()  # These pupils' work has been changed for them.
        self.closed = False  # Another program may have the folder now.
        self.rng = Random()
        self.saver = Saver(self, self._save, self._explain)
        self._written: Data = {}
        self._stopped: dict[Match, Position] = {}  # The games that are yet to be counted as they stand.
        self._count_job = Job(self._count_stopped_games, Stage.PREPARE)
        if not read_only:
            (self.folder / "games").mkdir(parents=True, exist_ok=True)
        self._resume(old_events)

    @atomic
    def _resume(self, old_events: Data) -> None:
        """A kill may have come between a game's last move and its result, so the last day's games are looked at."""
        with self._store.reading():
            migrated = [
                self.archive.read(kind, data["number"], event_from_version_1(self.records.door_token, data))
                for kind in (Round, Assignment)
                for data in old_events.get(kind.NAME, ())
            ]
        for event in migrated:
            self.archive.edit(event)
            for match in event.matches:
                if game := self.game_of(match):
                    _record_result(match, game.position)
        self._open_tables(self.records.last_day)
        self._record_results()
        for match in last.matches if (last := self.archive.get(Round, self.records.rounds)) else ():
            if match.stopped and match.points is None and (game := self.game_of(match)):
                self._stopped[match] = game.position
                self._count_job.request()
        self.archive.get(Assignment, self.records.assignments)  # If its file is damaged, the board says so at once.
        self.mark_changed()

    # The day

    @property
    def today(self) -> SchoolDay:
        """On a new day nothing is open or paused, the codes are new, and every pupil picks their name again."""
        if self.records.last_day.is_over():
            self._begin_day()
        return self.records.last_day

    @property
    def door_key(self) -> str:
        """The end of the QR code's link. Like the six digits, it lasts for one day."""
        return self.records.signature(f"door {self.today.day} {self.today.code}")

    @property
    def door_link(self) -> str:
        return self.links.watching and self.links.watching + self.door_key

    @changes_state
    def _begin_day(self) -> None:
        if self.records.last_day.is_over():
            self._record_results()
            self.records.last_day = SchoolDay()
            self.seating.begin_day()

    @atomic
    def note_activity(self) -> None:
        """Call this before each thing that a person does. It keeps a lesson going past midnight."""
        if self.today.until != (until := self.today.end_after_work()):
            self.mark_changed(layout=False)
            self.today.until = until

    # Changes and saving

    def mark_changed(self, *, layout: bool = True) -> None:
        """`layout` says that the change may lead a pupil's screen somewhere else."""
        if layout:
            self.layout += 1
        self.saver.request()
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
            open_matches = self._open_matches(self.today)
            self._record_results()
            for match, table in list(self.tables.items()):
                if match not in open_matches and not table.saver.problem:
                    table.unwatch(self._table_changed)
                    del self.tables[match]
            events, data = self.archive.unsaved(), self.records.data()
        for event, content in events:
            self.archive.write(event, content)
        if data != self._written:
            self._written = {}  # It is unknown if the write is interrupted.
            self._store.write(data)
            self._written = data

    def _explain(self, error: Exception) -> Words:
        return _(
            "The class could not be saved to {folder}: {why}. The lesson can go on.",
            folder=self.folder.name,
            why=getattr(error, "strerror", None) or str(error),
        )

    # Pupils

    @property
    def pupils(self) -> dict[str, Person]:
        """The pupils who have not been removed, by their id."""
        return {key: pupil for key, pupil in self.records.pupils.items() if not pupil.removed}

    def pupil(self, key: str) -> Person:
        if key not in self.pupils:
            raise Refusal("no_pupil", _("That pupil is not in the class any more."))
        return self.records.pupils[key]

    def _new_work(self, pupil: str) -> Work:
        return Work(pupil, self.today.day, self.today.claim_of(pupil))

    def note_arrival(self, pupil: str) -> None:
        """Counts the pupil as present at the open assignment, and gives them a game if the others have one."""
        if (assignment := self.open_assignment) and pupil not in assignment.tries_by_pupil():
            self._work_at(assignment, pupil)
        match, current = self.match_of(pupil), self.round
        if match and match.points is None:
            self.archive.edit(match.event)
            match.sides[match.pupils.index(pupil)].claim = self.today.claim_of(pupil)
        elif not match and current and current.start:
            self.mark_changed()
            self._add_pair(current, (pupil, None), Position.parse(current.start), current.rung)

    # Games

    @property
    def round(self) -> Round | None:
        """The round that is open."""
        return self.archive.get(Round, self.today.round)

    @property
    def matches(self) -> list[Match]:
        return self.round.matches if self.round else []

    def _open_matches(self, day: SchoolDay) -> list[Match]:
        events = self.archive.get(Round, day.round), self.archive.get(Assignment, day.assignment if day.working else 0)
        return [match for event in events if event for match in event.matches]

    def all_matches(self) -> list[Match]:
        """The games of all rounds and lessons. The results include one that has just ended in another thread."""
        self._record_results()
        events = [*self.archive.all(Round), *self.assignments()]
        return sorted((match for event in events for match in event.matches), key=lambda match: match.sides[0].day)

    def match_of(self, pupil: str) -> Match | None:
        """The pupil's game in the open round."""
        return next((match for match in reversed(self.matches) if pupil in match.pupils and match in self.tables), None)

    def game_of(self, match: Match) -> Game | None:
        """Returns a copy of the game, or None if its file is missing, empty or damaged."""
        try:
            table = self.tables.get(match)
            game = Game.parse(table.game.notation()) if table else Game.load(self.folder / "games" / match.file)
        except (OSError, NotationError):
            self.archive.damaged[match.file] = None
            return None
        if game.start.players == len(match.sides):
            game.names = self._names(match)
        return game

    def _open_tables(self, day: SchoolDay) -> None:
        for match in self._open_matches(day):
            if match not in self.tables and (game := self.game_of(match)):
                file = self.folder / "games" / match.file
                table = open_table(game) if self.read_only else open_table(autosave=file, list_earlier_files=False)
                self._follow(match, table)

    @changes_state
    def start(
        self, pairs: Sequence[Pair], start: Position, *, rung: int, new_round: bool, everyone: bool = False
    ) -> None:
        """Starts a game for each pair. Without `new_round` they are added to the open round, if there is one.

        With `everyone`, the open assignment ends, and a pupil who comes later gets a game against the computer.
        Otherwise the assignment goes on for those who are not paired.
        """
        named = [pupil for pair in pairs for pupil in pair if pupil is not None]
        if not named or len(set(named)) < len(named) or (None, None) in pairs:
            raise Refusal("bad_pair", _("A game needs two different players, and nobody can play twice in a round."))
        for pupil in named:
            self.pupil(pupil)
        current, today = self.round, self.today
        if new_round or not current:
            self.end_games(count=False)
            current = Round(self.records.rounds + 1, today.day, start=start.notation() if everyone else "", rung=rung)
            self.archive.edit(current)
            self.records.rounds = today.round = current.number
        for pupil in named:
            self.leave_game(pupil)
        for pair in pairs:
            self._add_pair(current, pair, start, rung)
        today.at_game = list(dict.fromkeys([*today.at_game, *named]))
        if everyone:
            today.working = False

    def _add_pair(self, current: Round, pair: Pair, start: Position, rung: int) -> None:
        seats = Seats.taken_by([rung if pupil is None else GUEST for pupil in pair])
        self.add_match(current, [pupil or NOBODY for pupil in pair], start, seats)

    def add_match(self, event: Event, pupils: Sequence[str], start: Position, seats: Seats) -> Table:
        file = f"{event.NAME}-{event.number}-{token_hex(4)}.sheep"
        computer = next((seat for seat, occupant in enumerate(seats.occupants) if occupant.bot), None)
        match = Match(event, [self._new_work(pupil) for pupil in pupils], file, computer)
        saving = Saving(Autosave(self.folder / "games" / file), OpeningCall(None, None))
        self._follow(match, Table(Game(start, names=self._names(match)), seats, saving))
        self.archive.edit(event)
        event.matches.append(match)
        return self.tables[match]

    def _follow(self, match: Match, table: Table) -> None:
        table.allowed_help = AllowedHelp(self.records.hints, self.records.undo, coach=False)
        table.results_are_final = True
        self.tables[match] = table
        table.watch(self._table_changed)

    def _names(self, match: Match) -> list[str]:
        return [self.records.pupils[pupil].name if pupil else "" for pupil in match.pupils]

    def update_names(self) -> None:
        for match, table in self.tables.items():
            table.game.names = self._names(match)

    def leave_game(self, pupil: str) -> None:
        if match := self.match_of(pupil):
            self.give_to_computer(match, match.pupils.index(pupil))

    @changes_state
    def give_to_computer(self, match: Match, seat: int) -> None:
        """The computer takes over a seat of an unfinished game, so that the partner can go on."""
        table, current = self.tables[match], self.round
        if not current or table.game.position.outcome():
            return
        self.archive.edit(current)
        if not match.pupils[1 - seat]:
            current.matches.remove(match)
            return
        match.sides[seat] = self._new_work(NOBODY)
        match.computer = seat
        table.reseat(Seats.taken_by([current.rung if place == seat else GUEST for place in (0, 1)]))
        table.game.names = self._names(match)

    @changes_state
    def end_games(self, *, count: bool) -> None:
        """Closes the round. With `count`, unfinished games in which sheep have run are scored as they stand."""
        self._record_results()
        for match in self.matches if count else ():
            position = self.tables[match].game.position if match in self.tables else None
            if match.points is None and position and len(position.stacks) > position.players:
                self.archive.edit(match.event)
                match.stopped = True
                self._stopped[match] = position
                self._count_job.request()
        self.today.round = 0
        self.today.at_game = []

    def _count_stopped_games(self) -> None:
        """The solver thinks outside the lock, so that the rest of the class goes on meanwhile."""
        for match, position in list(self._stopped.items()):
            points = _proved_points(position)
            with state_lock:
                self.mark_changed(layout=False)
                self.archive.edit(match.event)
                match.leads = [0, 0]  # A lead in pastures would only say who has had one more move.
                match.points = points
                del self._stopped[match]

    def _record_results(self) -> None:
        for match, table in self.tables.items():
            if match.points is None and not match.stopped and table.game.position.to_move is None:
                self.archive.edit(match.event)
                for side in match.sides:  # A lesson's game may have begun weeks ago, on another device.
                    side.day = self.records.last_day.day
                    side.claim = self.records.last_day.claim_of(side.pupil)
                _record_result(match, table.game.position)

    @changes_state
    def allow(self, *, hints: bool, undo: bool) -> None:
        self.records.hints = hints
        self.records.undo = undo
        for table in self.tables.values():
            table.mark_changed()
            table.allowed_help = AllowedHelp(hints, undo, coach=False)

    # Tasks

    @property
    def assignment(self) -> Assignment | None:
        """The latest assignment of today's lesson, open or not."""
        return self.archive.get(Assignment, self.today.assignment)

    @property
    def open_assignment(self) -> Assignment | None:
        return self.assignment if self.today.working else None

    def assignments(self) -> list[Assignment]:
        """All that count, which are those that the teacher has not dropped."""
        return [each for each in self.archive.all(Assignment) if not each.is_dropped]

    @changes_state
    def assign(self, kind: str, tasks: list[Any], lesson: int = 0) -> None:
        """Sending the open tasks again, before anybody has answered, changes nothing."""
        sent = self.open_assignment
        is_untouched = sent and not any(work.tries for work in sent.work)
        if sent and is_untouched and json.dumps([sent.tasks, sent.lesson]) == json.dumps([tasks, lesson]):
            self.open(sent)
            return
        assignment = Assignment(self.records.assignments + 1, self.today.day, kind=kind, tasks=tasks, lesson=lesson)
        self.archive.edit(assignment)
        self.records.assignments = assignment.number
        self.open(assignment)

    @changes_state
    def open(self, assignment: Assignment) -> None:
        """Puts the assignment on every screen, where each pupil goes on from the answers that they have given."""
        today = self.today
        today.assignment = assignment.number
        today.working = True
        today.at_game = []
        self._open_tables(today)
        took_part = assignment.tries_by_pupil()
        for pupil in self.pupils:
            if pupil in self.seating.present and pupil not in took_part:
                self._work_at(assignment, pupil)

    def _work_at(self, assignment: Assignment, pupil: str) -> Work:
        """Returns the entry for what the pupil's device does at the assignment, and adds it first if there is none."""
        self.mark_changed(layout=False)
        self.archive.edit(assignment)
        new = self._new_work(pupil)
        for work in assignment.work:
            if (work.recorded_for, work.day, work.claim) == (pupil, new.day, new.claim) and not work.corrections:
                return work
        new.reopening = next((each.id for each in reversed(assignment.corrections) if each.kind == "reopen"), "")
        assignment.work.append(new)
        return new

    @atomic
    def note(self, assignment: Assignment, pupil: str, answer: Try) -> None:
        tries = self._work_at(assignment, pupil).tries
        if len(tries) < MAX_TRIES or (answer.done and answer.task not in tries.done()):
            tries.append(answer)


def _read_room(data: Data) -> tuple[Records, Data]:
    """Returns the records, and any rounds and assignments that a file of version 1 held itself."""
    old_events = data.pop("old_events", {})
    return read_records(data), old_events


def _record_result(match: Match, position: Position) -> None:
    """A win is a point, and a shared win half of one. An unfinished game has no result."""
    if position.to_move is None:
        match.leads = [lead_for(position, seat) for seat in (0, 1)]
        match.points = [(result_for(position, seat) + 1) / 2 for seat in (0, 1)]


def _proved_points(position: Position) -> list[float]:
    """Returns the points that best play would give, or a tie if there is no quick proof."""
    with suppress(UnsolvedError):
        points = _POINTS[solve(position, seconds=PROOF_SECONDS, workers=1, progress=False).result]
        return [points, 1 - points] if position.to_move == 0 else [1 - points, points]
    return [0.5, 0.5]
