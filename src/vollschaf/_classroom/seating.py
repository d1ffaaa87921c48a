"""The class list, and which device has which name today."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING, Any

from vollschaf._base.changes import atomic
from vollschaf._classroom import words
from vollschaf._classroom.records import Assignment, Pupil, Round
from vollschaf._people.person import tidy_name
from vollschaf._records.tries import Try
from vollschaf._table import Refusal
from vollschaf._table.guests import new_token

if TYPE_CHECKING:
    from vollschaf._classroom.room import Room

MAX_PUPILS = 500
MAX_TYPED_NAME = 24
MAX_LISTED_NAME = 60
HELD_SECONDS = 300
"""A name stays taken for this long after its device was last connected, since a tablet that sleeps disconnects."""


class Seating:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self.present: frozenset[int] = frozenset()
        self.disputed: set[int] = set()  # A second device has asked for these names.
        self._held_until: dict[int, float] = {}
        self._freed: set[int] = set()  # These names can be taken even while the door is closed.
        self._answers_since_claim: dict[int, list[tuple[Assignment, Try]]] = {}

    def number_of(self, name: str, *, removed_too: bool = False) -> int | None:
        pupils = enumerate(self._room.records.pupils)
        return next((n for n, one in pupils if one.is_called(name) and (removed_too or not one.removed)), None)

    def is_taken(self, number: int) -> bool:
        is_held = number in self.present or monotonic() < self._held_until.get(number, 0)
        return self._room.records.pupils[number].claimed and is_held

    def _update(self, number: int, **changes: Any) -> Pupil:
        pupils = self._room.records.pupils
        self._room.mark_changed()
        pupils[number] = replace(pupils[number], **changes)
        return pupils[number]

    def _new_seat_token(self) -> str:
        """It starts with the door's token, so that a link to a seat that is gone still leads to the list of names."""
        return f"{self._room.records.door_token}-{new_token()}"

    def _add(self, name: str) -> int:
        """A pupil of that name who was removed comes back, with their history."""
        pupils, number = self._room.records.pupils, self.number_of(name, removed_too=True)
        if number is None:
            if len(pupils) >= MAX_PUPILS:
                raise Refusal("room_full", words.ROOM_FULL(limit=MAX_PUPILS))
            pupils.append(Pupil(str(number := len(pupils)), name, token=self._new_seat_token()))
        self._update(number, removed=False)
        return number

    @atomic
    def enrol(self, given: Iterable[str]) -> None:
        """Adds those who are not on the list yet. If two have the same name, the second gets "(2)" after it."""
        names, count = [], Counter[str]()
        for name in (_valid_name(typed, MAX_LISTED_NAME) for typed in given):
            count[name.casefold()] += 1
            names.append(name if count[name.casefold()] == 1 else f"{name} ({count[name.casefold()]})")
        new = sum(self.number_of(name, removed_too=True) is None for name in names)
        if len(self._room.records.pupils) + new > MAX_PUPILS:
            raise Refusal("room_full", words.ROOM_FULL(limit=MAX_PUPILS))
        for name in names:
            self._add(name)

    @atomic
    def join(self, typed: str, *, had_a_seat: bool = False) -> Pupil:
        """Gives a device the seat of that name, with a new token, so that no earlier device keeps it."""
        number = self.number_of(typed)
        name = _valid_name(typed, MAX_TYPED_NAME) if number is None else self._room.pupil(number).name
        if not self._room.records.door_open and (number is None or not (had_a_seat or number in self._freed)):
            raise Refusal("door_closed", words.DOOR_IS_CLOSED)
        if number is None:
            number = self._add(name)
        elif self.is_taken(number):
            self._room.mark_changed(layout=False)
            self.disputed.add(number)
            raise Refusal("name_taken", words.NAME_TAKEN(name=name))
        self._held_until[number], self._answers_since_claim[number] = monotonic() + HELD_SECONDS, []
        self._freed.discard(number)
        return self._update(number, claimed=True, token=self._new_seat_token())

    def set_present(self, number: int, present: bool) -> None:
        if present != (number in self.present):
            self._room.mark_changed(layout=False)
            self.present ^= {number}
            self._held_until[number] = monotonic() + HELD_SECONDS
            if present:
                self._room.note_arrival(number)

    def note_answer(self, number: int, assignment: Assignment, answer: Try) -> None:
        self._answers_since_claim.setdefault(number, []).append((assignment, answer))

    @atomic
    def free(self, number: int, *, really: int | None = None) -> None:
        """Takes the name away from its device. What was done there since the claim goes to the pupil `really`."""
        room = self._room
        room.pupil(number)
        if really is not None and room.pupil(really) and really != number:
            for assignment, answer in self._answers_since_claim.pop(number, ()):
                room.archive.edit(assignment)
                assignment.tries.setdefault(really, []).append(answer)
                assignment.tries[number] = [each for each in assignment.tries[number] if each is not answer]
                assignment.present.discard(number)
            if room.round and not room.match_of(really):
                self._move_games(room.round, number, really)
            room.reset_screens |= {number, really}
        self._update(number, claimed=False)
        self.disputed.discard(number)
        self._freed |= {number} if really is None else {number, really}

    @atomic
    def rename(self, number: int, typed: str) -> None:
        name = _valid_name(typed, MAX_LISTED_NAME)
        if self._room.pupil(number) and self.number_of(name, removed_too=True) not in (None, number):
            raise Refusal("name_taken", words.NAME_IN_USE(name=name))
        self._update(number, name=name)
        self._room.update_names()

    @atomic
    def remove(self, number: int) -> None:
        """Takes the pupil off the list. Their work stays in the grades."""
        self._room.pupil(number)
        self._room.leave_game(number)
        self._update(number, removed=True, claimed=False)
        self.disputed.discard(number)

    @atomic
    def merge(self, number: int, into: int) -> None:
        """Two entries are one child: all work of `number` goes to `into`, and `number` leaves the list."""
        room = self._room
        duplicate, kept = room.pupil(number), room.pupil(into)
        if number == into or any({number, into} == set(m.pupils) for each in room.all_rounds() for m in each.matches):
            raise Refusal("bad_merge", words.NOT_ONE_CHILD)
        room.mark_changed()
        if room.match_of(into):
            room.leave_game(number)
        for assignment in room.archive.all(Assignment):
            if assignment.took_part(number):
                room.archive.edit(assignment)
                assignment.tries[into] = [*assignment.tries.get(into, ()), *assignment.tries.pop(number, ())]
                assignment.present = assignment.present - {number} | {into}
        for each in room.all_rounds():
            self._move_games(each, number, into)
        room.reset_screens |= {into}
        self._update(number, removed=True, claimed=False, token=self._new_seat_token())
        if duplicate.claimed and not self.is_taken(into):  # The child's device goes on, under the name that is kept.
            self._update(int(kept.id), claimed=True, token=duplicate.token)

    def _move_games(self, games: Round, number: int, to: int) -> None:
        for match in games.matches:
            if number in match.pupils:
                self._room.archive.edit(games)
                match.pupils = [to if pupil == number else pupil for pupil in match.pupils]
        self._room.update_names()


def _valid_name(typed: str, limit: int) -> str:
    name = tidy_name(typed)
    if not 0 < len(name) <= limit:
        raise Refusal("bad_name", words.NAME_LENGTH(limit=limit))
    return name
