"""How a teacher puts the record right, on any later day too. Nothing is erased, so each correction can be undone."""

from collections.abc import Iterable
from typing import NamedTuple

from vollschaf._base.changes import atomic
from vollschaf._base.text import _
from vollschaf._boards.table import Refusal
from vollschaf._boards.table.refusal import stale
from vollschaf._classroom.records import NOBODY, Assignment, Correction, Event, Work
from vollschaf._classroom.room import Room


class Corrected(NamedTuple):
    """A correction with the first thing that it changed. `earlier` is the pupil who had that `work` before."""

    correction: Correction
    event: Event
    work: Work | None = None
    earlier: str = NOBODY


def entries(room: Room) -> list[tuple[Event, Work]]:
    """Returns every entry with its round or assignment, the newest day first."""
    found = [(event, work) for event in room.archive.events() for work in event.all_work()]
    return sorted(found, key=lambda pair: pair[1].day)[::-1]


def made(room: Room) -> list[Corrected]:
    """Returns the corrections that stand, the newest first."""
    found = {each.id: Corrected(each, event) for event in room.archive.all(Assignment) for each in event.corrections}
    for event, work in entries(room):
        owners = [work.recorded_for, *(each.to for each in work.corrections)]
        for each, earlier in zip(work.corrections, owners, strict=False):
            found.setdefault(each.id, Corrected(each, event, work, earlier))
    return sorted(found.values(), key=lambda one: one.correction.time)[::-1]


@atomic
def move(room: Room, entry: str, to: str) -> None:
    """Gives one entry to another pupil, or to nobody."""
    found = [(event, work) for event, work in entries(room) if work.id == entry and work.recorded_for]
    if not found:
        raise stale()
    _move(room, found, Correction.new("move", to and room.pupil(to).id))


@atomic
def free_name(room: Room, pupil: str, really: str | None) -> None:
    """Takes the name away from its device. What was done there under it goes to the pupil `really`."""
    claim = room.today.claim_of(room.pupil(pupil).id)
    if really and claim:
        rival, own = room.pupil(really).id, room.match_of(really)
        staying = [
            side
            for match in room.all_matches()
            if rival in match.pupils or (own and match in room.matches and match.points is None)
            for side in match.sides
        ]
        done_there = [(event, work) for event, work in entries(room) if (work.claim, work.pupil) == (claim, pupil)]
        _move(room, [pair for pair in done_there if pair[1] not in staying], Correction.new("move", really))
    room.seating.free(pupil, really or pupil)


@atomic
def merge(room: Room, pupil: str, into: str) -> None:
    """Two names are one child: all work of `pupil` goes to `into`, and `pupil` leaves the list."""
    room.pupil(pupil)
    room.pupil(into)
    games = (match for event in room.archive.events() for match in event.matches)
    if pupil == into or any({pupil, into} == set(match.pupils) for match in games):
        raise Refusal("bad_merge", _("Choose two different entries that have never played against each other."))
    if room.match_of(into):
        room.leave_game(pupil)
    _move(room, [(event, work) for event, work in entries(room) if work.pupil == pupil], Correction.new("merge", into))
    token = room.today.seats.get(pupil)
    room.seating.remove(pupil)
    if token and not room.seating.is_taken(into):  # The child's device goes on, under the name that is kept.
        room.today.seats[into] = token


def _move(room: Room, found: Iterable[tuple[Event, Work]], correction: Correction) -> None:
    changes = {work: (event, [*work.corrections, correction]) for event, work in found if work.pupil != correction.to}
    _set_corrections(room, changes)


def _set_corrections(room: Room, changes: dict[Work, tuple[Event, list[Correction]]]) -> None:
    """Changes all the entries, or none if somebody would then have played against themselves."""

    def owner(work: Work) -> str:
        corrections = changes[work][1] if work in changes else work.corrections
        return corrections[-1].to if corrections else work.recorded_for

    for match in (match for event, __ in changes.values() for match in event.matches):
        red, blue = map(owner, match.sides)
        if red == blue != NOBODY:
            name = room.records.pupils[red].name
            raise Refusal("own_rival", _("That would put {name} on both sides of one game.", name=name))
    room.mark_changed()
    for work, (event, corrections) in changes.items():
        room.archive.edit(event)
        room.reset_screens |= {work.pupil, owner(work)}
        work.corrections = corrections
    room.update_names()


def _assignment(room: Room, number: int) -> Assignment:
    found = next((each for each in room.archive.all(Assignment) if each.number == number), None)
    if found is None:
        raise stale()
    room.mark_changed()
    room.archive.edit(found)
    return found


@atomic
def drop(room: Room, number: int) -> None:
    """The assignment, and a lesson's games with it, no longer count for anybody."""
    assignment = _assignment(room, number)
    if not assignment.is_dropped:
        assignment.corrections.append(Correction.new("drop"))
    if room.assignment is assignment:
        room.today.working = False
        room.today.assignment = 0


@atomic
def reopen(room: Room, number: int) -> None:
    assignment, before = _assignment(room, number), room.open_assignment
    if assignment.is_dropped:
        raise stale()
    if before is not assignment:
        assignment.corrections.append(Correction.new("reopen", str(before.number) if before else ""))
        room.open(assignment)


@atomic
def undo(room: Room, key: str) -> None:
    """Takes back the correction with that id, if it still stands."""
    found = next((one for one in made(room) if one.correction.id == key), None)
    if found is None:
        return
    if found.work is None:
        _undo_at(room, _assignment(room, found.event.number), found.correction)
        return
    changes = {
        work: (event, [each for each in work.corrections if each.id != key])
        for event, work in entries(room)
        if found.correction in work.corrections
    }
    _set_corrections(room, changes)
    if found.correction.kind == "merge":
        room.records.pupils[found.earlier].removed = False


def _undo_at(room: Room, assignment: Assignment, correction: Correction) -> None:
    """Answers that were given after a reopening stay, but nobody keeps a 0 for having been there."""
    is_latest = assignment.corrections[-1] == correction
    assignment.corrections.remove(correction)
    if correction.kind == "drop":
        return
    assignment.work = [
        work for work in assignment.work if work.reopening != correction.id or work.tries or work.corrections
    ]
    if is_latest and room.open_assignment is assignment:
        room.today.working = False
        for before in room.assignments():
            if str(before.number) == correction.to:
                room.open(before)
