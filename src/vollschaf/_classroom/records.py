"""What a class remembers, and the form that it has in the class's files. docs/devices.md describes the folder."""

from dataclasses import asdict, dataclass, field, replace
from datetime import date
from pathlib import PurePath
from secrets import randbelow
from typing import Any, TypeVar

from vollschaf._base.store import Data
from vollschaf._people.person import Person
from vollschaf._records.tries import Try
from vollschaf._table.guests import new_token
from vollschaf.hexes import Hex

_STUCK_AFTER = 2

_Record = TypeVar("_Record")


@dataclass(frozen=True)
class Pupil(Person):
    """The id is the pupil's place in the class's list, which never changes. The `token` is the key to their seat.

    Their activities are not stored with them. `history.with_activities` collects those from rounds and assignments.
    """

    token: str = ""
    claimed: bool = False  # A device has taken this name today.
    removed: bool = False


@dataclass(eq=False)
class Match:
    """One game. `pupils` are by seat, with None for the computer. The result is set once, when the game ends."""

    pupils: list[int | None]
    file: str
    points: list[float] | None = None
    leads: list[int] | None = None


@dataclass(eq=False)
class Round:
    """If the round is for everyone, a pupil who comes late plays against `rung` from the position `start`."""

    number: int
    day: str
    matches: list[Match] = field(default_factory=list)
    start: str = ""
    rung: int = 1

    def data(self) -> Data:
        return asdict(self)

    @staticmethod
    def from_data(data: Data, pupils: int) -> "Round":
        matches = [Match(**each) for each in data["matches"]]
        for match in matches:
            _check_pupils(match.pupils, pupils)
            if PurePath(match.file).name != match.file or len(match.pupils) != 2:
                raise ValueError("a game has no proper file or players")
            if match.points is not None:
                match.points, match.leads = (
                    [float(match.points[n]) for n in (0, 1)],
                    [int(n) for n in match.leads or ()],
                )
        return _checked(replace(Round(**data), matches=matches), Round(0, ""))


@dataclass(eq=False)
class Assignment:
    """Tasks that were sent to the class. `present` holds the pupils who were connected while it was open."""

    number: int
    day: str
    kind: str
    tasks: list[Any]
    lesson: int = 0  # The number of the quiz lesson that the tasks belong to, if any.
    present: set[int] = field(default_factory=set)
    revealed: set[int] = field(default_factory=set)  # The tasks whose answer the projector shows.
    tries: dict[int, list[Try]] = field(default_factory=dict)

    @property
    def topics(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(task[1] for task in self.tasks)) if self.kind == "quiz" else ()

    def took_part(self, pupil: int) -> bool:
        return pupil in self.present or bool(self.tries.get(pupil))

    def done(self, pupil: int) -> set[int]:
        return {each.task for each in self.tries.get(pupil, ()) if each.done}

    def solved(self, pupil: int) -> set[int]:
        """The tasks that are done, except those whose answer was shown."""
        return {each.task for each in self.tries.get(pupil, ()) if each.done and each.right is not False}

    def flawless(self, pupil: int) -> set[int]:
        return self.done(pupil) - {each.task for each in self.tries.get(pupil, ()) if each.right is False}

    def stuck_on(self, pupil: int) -> int | None:
        """The task of the pupil's last try, if they have got it wrong more than once."""
        tries = self.tries.get(pupil, ())
        task = tries[-1].task if tries else None
        wrong = sum(each.task == task and each.right is False for each in tries)
        return task if wrong >= _STUCK_AFTER and task not in self.done(pupil) else None

    def first_tries(self, task: int) -> list[Try]:
        firsts = (next((each for each in tries if each.task == task), None) for tries in self.tries.values())
        return [each for each in firsts if each]

    def data(self) -> Data:
        tries = {str(pupil): list(tries) for pupil, tries in self.tries.items()}
        return vars(self) | {"present": sorted(self.present), "revealed": sorted(self.revealed), "tries": tries}

    @staticmethod
    def from_data(data: Data, pupils: int) -> "Assignment":
        tries = {int(pupil): [*map(_try, tries)] for pupil, tries in data["tries"].items()}
        sets: Data = {"present": set(data["present"]), "revealed": set(data["revealed"]), "tries": tries}
        assignment = _checked(Assignment(**data | sets), Assignment(0, "", "", []))
        _check_pupils([*tries, *assignment.present], pupils)
        known = range(len(assignment.tasks))
        if assignment.kind not in ("quiz", "puzzle", "position") or not known:
            raise ValueError("it holds no tasks of a known kind")
        if any(each.task not in known for made in tries.values() for each in made):
            raise ValueError("an answer belongs to no task")
        return assignment


@dataclass
class Records:
    """The contents of room.json. Its size depends on the number of pupils, and not on the number of lessons."""

    code: str = field(default_factory=lambda: str(100_000 + randbelow(900_000)))  # Letters would spell things.
    door_token: str = field(default_factory=new_token)
    teacher_token: str = field(default_factory=new_token)
    private_token: str = field(default_factory=new_token)  # For the teacher's second device.
    port: int = 0
    network: bool = False
    ip: str = ""  # The address that the teacher has chosen for the links.
    day: str = ""  # The date of the latest lesson.
    door_open: bool = True
    paused: bool = False
    hints: bool = True
    undo: bool = True
    working: bool = False  # The last assignment is open. It covers any games.
    playing: bool = False  # The last round is open.
    rounds: int = 0
    assignments: int = 0
    pupils: list[Pupil] = field(default_factory=list)

    def data(self) -> Data:
        pupils = [{name: getattr(one, name) for name in ("name", "token", "claimed", "removed")} for one in self.pupils]
        return vars(self) | {"pupils": pupils}


def read_room(data: Data) -> tuple[Records, list[Round | Assignment]]:
    """Returns the records, and any rounds and assignments that a file of version 1 held itself."""
    pupils = [_checked(Pupil(str(place), **each), Pupil("")) for place, each in enumerate(data["pupils"])]
    rounds = [Round.from_data(each, len(pupils)) for each in data.pop("old_rounds", ())]
    assignments = [Assignment.from_data(each, len(pupils)) for each in data.pop("old_assignments", ())]
    records = _checked(replace(Records(**data), pupils=pupils), Records())
    secrets = [records.code, records.door_token, records.teacher_token, records.private_token]
    if "" in secrets + [text for pupil in pupils for text in (pupil.name, pupil.token)]:
        raise ValueError("a name or a token is empty")
    return records, [*rounds, *assignments]


def _from_version_1(data: Data) -> Data:
    """Version 1 kept everything in one file, with no dates, and didn't note who was absent."""
    matches, assignments, everyone = data.pop("matches"), data["assignments"], list(range(len(data["pupils"])))
    count = max((match["round"] for match in matches), default=0)
    rounds = [Round(number, "").data() for number in range(1, min(count, len(matches)) + 1)]
    for match in matches:
        rounds[match.pop("round") - 1]["matches"].append(match)
    for pupil in data["pupils"]:
        pupil["claimed"] = not pupil.pop("may_return")
    numbered = (each | {"number": number} for number, each in enumerate(assignments, 1))
    return data | {
        "playing": bool(rounds),
        "rounds": len(rounds),
        "assignments": len(assignments),
        "old_rounds": rounds,
        "old_assignments": [each | {"day": "", "present": everyone, "revealed": []} for each in numbered],
    }


MIGRATIONS = (_from_version_1,)


def _checked(record: _Record, example: _Record) -> _Record:
    """Returns `record` if each of its fields has the same type as in `example`."""
    for name, value in vars(record).items():
        if type(value) is not type(getattr(example, name)):
            raise ValueError(f"{name} can't be {value!r}")
    if day := getattr(record, "day", ""):
        date.fromisoformat(day)
    return record


def _check_pupils(named: list[int | None], count: int) -> None:
    if set(named) - {None, *range(count)}:
        raise ValueError("a game or an answer belongs to nobody in the class")


def _try(data: list[Any]) -> Try:
    task, cells, text, right, done = data
    return Try(task, tuple(Hex(*cell) for cell in cells), text, right, done)
