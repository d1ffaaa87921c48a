"""The class list, and which device has which name today."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from hmac import compare_digest
from typing import TYPE_CHECKING

from vollschaf._base.changes import atomic
from vollschaf._base.text import _
from vollschaf._boards.people.person import Person, comparable, now, tidy_name
from vollschaf._boards.table import Refusal
from vollschaf._classroom.records import new_id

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
        self.begin_day()

    def begin_day(self) -> None:
        self.present: frozenset[str] = frozenset()
        self.disputed: set[str] = set()  # A second device has asked for these names.
        self._began = now()
        self._last_seen: dict[str, datetime] = {}
        self._freed: set[str] = set()  # These names can be taken even while the door is closed.

    def called(self, name: str, *, removed_too: bool = False) -> Person | None:
        pupils = self._room.records.pupils if removed_too else self._room.pupils
        return next((pupil for pupil in pupils.values() if pupil.is_called(name)), None)

    def holder_of(self, token: str) -> Person | None:
        """The pupil whose seat has this token today."""
        seats = self._room.today.seats
        return next((self._room.records.pupils[key] for key in seats if seats[key] == token), None)

    def _seat_token(self, number: str) -> str:
        """It is signed, so that a tablet whose seat is gone is still known, and gets the list of names."""
        records = self._room.records
        return f"{records.door_token}-{number}-{records.signature(f'seat {number}')}"

    def was_a_seat(self, token: str) -> bool:
        """Tells whether this class gave out the token, today or on an earlier day."""
        number = token.removeprefix(f"{self._room.records.door_token}-").partition("-")[0]
        is_signed = token.isascii() and compare_digest(token.encode(), self._seat_token(number).encode())
        return is_signed or self.holder_of(token) is not None

    def seconds_away(self, pupil: str) -> float:
        return 0 if pupil in self.present else (now() - self._last_seen.get(pupil, self._began)).total_seconds()

    def is_taken(self, pupil: str) -> bool:
        if pupil not in self._room.today.seats:
            return False
        return pupil in self.present or (pupil in self._last_seen and self.seconds_away(pupil) < HELD_SECONDS)

    def _add(self, names: list[str]) -> list[Person]:
        """A pupil of that name who was removed comes back, with their history."""
        room = self._room
        room.archive.events()  # These may know pupils who are missing from a room.json that was put back.
        known = {comparable(pupil.name): pupil for pupil in room.records.pupils.values()}
        pupils = [known.setdefault(comparable(name), Person(new_id(), name)) for name in names]
        if len(known) > MAX_PUPILS:
            raise Refusal("room_full", _("This class is full: it takes {limit} names.", limit=MAX_PUPILS))
        room.mark_changed()
        for pupil in pupils:
            pupil.removed = False
            room.records.pupils[pupil.id] = pupil
        return pupils

    @atomic
    def enrol(self, given: Iterable[str]) -> None:
        """Adds those who are not on the list yet. If two have the same name, the second gets "(2)" after it."""
        names, count = [], Counter[str]()
        for name in (_valid_name(typed, MAX_LISTED_NAME) for typed in given):
            count[key := comparable(name)] += 1
            names.append(name if count[key] == 1 else f"{name} ({count[key]})")
        self._add(names)

    @atomic
    def join(self, typed: str, *, had_a_seat: bool = False) -> str:
        """Gives a device the seat of that name, and returns its new token. No earlier device keeps the seat."""
        room, pupil = self._room, self.called(typed)
        name = pupil.name if pupil else _valid_name(typed, MAX_TYPED_NAME)
        if not room.today.door_open and not (pupil and (had_a_seat or pupil.id in self._freed)):
            raise Refusal("door_closed", _("The door is closed. Ask your teacher to let you in."))
        if not pupil:
            self._expect_nobody_like(name)
            [pupil] = self._add([name])
        elif self.is_taken(pupil.id):
            room.mark_changed(layout=False)
            self.disputed.add(pupil.id)
            raise Refusal(
                "name_taken",
                _(
                    "{name} is here already. If that is you, tell your teacher. If not, add a letter to your name.",
                    name=name,
                ),
            )
        room.note_activity()
        room.mark_changed()
        self._last_seen[pupil.id] = now()
        self._freed.discard(pupil.id)
        room.today.seats[pupil.id] = token = self._seat_token(new_id())
        return token

    def _expect_nobody_like(self, name: str) -> None:
        """A child types "Leon" where the list has "Leon Maier"."""
        for pupil in self._room.pupils.values():
            if _words(name) <= _words(pupil.name):
                raise Refusal(
                    "name_is_listed",
                    _(
                        "{name} is on the list. If that is you, tap that name. If not, add a letter to your name.",
                        name=pupil.name,
                    ),
                )

    def set_present(self, pupil: str, present: bool) -> None:
        present = present and pupil in self._room.today.seats
        if present != (pupil in self.present):
            self._room.mark_changed(layout=False)
            self.present ^= {pupil}
            self._last_seen[pupil] = now()
            if present:
                self._room.note_arrival(pupil)

    @atomic
    def free(self, pupil: str, *also_let_in: str) -> None:
        """Takes the name away from its device."""
        room = self._room
        room.mark_changed()
        room.today.seats.pop(pupil, None)
        self.set_present(pupil, False)
        self.disputed.discard(pupil)
        self._freed |= {pupil, *also_let_in}

    @atomic
    def give_up(self, pupil: str) -> None:
        """The child at the device is not this pupil. Having only tapped the name, they leave no entry under it."""
        room, claim = self._room, self._room.today.claim_of(pupil)
        if assignment := room.open_assignment:
            room.archive.edit(assignment)
            assignment.work = [
                work for work in assignment.work if work.claim != claim or work.tries or work.corrections
            ]
        self.free(pupil)

    @atomic
    def rename(self, key: str, typed: str) -> None:
        room, name = self._room, _valid_name(typed, MAX_LISTED_NAME)
        pupil = room.pupil(key)
        if (other := self.called(name, removed_too=True)) and other is not pupil:
            raise Refusal("name_taken", _("There is a {name} already.", name=name))
        room.mark_changed()
        pupil.name = name
        room.update_names()

    @atomic
    def remove(self, key: str) -> None:
        """Takes the pupil off the list. Their work stays in the grades."""
        pupil = self._room.pupil(key)
        self._room.leave_game(key)
        self.free(key)
        pupil.removed = True


def _words(name: str) -> set[str]:
    return set(comparable(name).replace(",", " ").replace("-", " ").split())


def _valid_name(typed: str, limit: int) -> str:
    name = tidy_name(typed)
    if not 0 < len(name) <= limit:
        raise Refusal("bad_name", _("Type a name of up to {limit} letters.", limit=limit))
    return name
