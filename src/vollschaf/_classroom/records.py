"""What a class remembers, and the form that it has in the class's files. docs/devices.md describes the folder."""

import hmac
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from datetime import date, datetime, time, timedelta
from hashlib import sha256
from pathlib import PurePath
from secrets import randbelow, token_hex
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from vollschaf._base.checks import one_of
from vollschaf._base.store import Data, typed
from vollschaf._boards.people.person import Person, now, today
from vollschaf._boards.table.guests import new_token
from vollschaf._records.tries import Tries, Try
from vollschaf.hexes import Hex

NOBODY = ""

_STUCK_AFTER = 2
_BREAK = timedelta(hours=1)
"""If midnight falls into a lesson, the new day begins only after a break this long."""

_Record = TypeVar("_Record")


def new_id() -> str:
    return token_hex(6)


def id_from(secret: str) -> str:
    """An id that is always the same for one secret, and doesn't give it away."""
    return sha256(secret.encode()).hexdigest()[:12]


class Correction(NamedTuple):
    """Something that the teacher has put right. It is kept with each thing that it changed, until it is undone.

    `to` is the pupil who got the work. For "reopen" it is the number of the assignment that was open before, if any.
    """

    id: str
    time: str
    kind: Literal["move", "merge", "drop", "reopen"]
    to: str = ""

    @staticmethod
    def new(kind: Literal["move", "merge", "drop", "reopen"], to: str = "") -> "Correction":
        return Correction(new_id(), now().isoformat(), kind, to)


@dataclass(eq=False)
class Work:
    """One entry of the record: the answers that were given under one name on one device, or one side of a game.

    An entry with no answers says that the pupil was there.
    """

    recorded_for: str
    day: str
    claim: str = ""  # The same for all that a device did between taking the name and losing it.
    reopening: str = ""  # The id of the correction that had reopened the assignment.
    id: str = field(default_factory=new_id)
    tries: Tries = field(default_factory=Tries)
    corrections: list[Correction] = field(default_factory=list)

    @property
    def pupil(self) -> str:
        return self.corrections[-1].to if self.corrections else self.recorded_for

    def data(self) -> Data:
        return vars(self) | {"tries": list(self.tries), "corrections": list(self.corrections)}


@dataclass(eq=False)
class Match:
    """One game, with a side for each seat. The result is set once, when the game ends."""

    event: "Event"
    sides: list[Work]
    file: str
    computer: int | None = None  # The seat that the computer plays.
    stopped: bool = False  # It is to be counted as it stands.
    points: list[float] | None = None
    leads: list[int] | None = None

    @property
    def pupils(self) -> list[str]:
        return [side.pupil for side in self.sides]

    def data(self) -> Data:
        own = {name: value for name, value in vars(self).items() if name != "event"}
        return own | {"sides": [side.data() for side in self.sides]}


@dataclass(eq=False)
class Event:
    """A round or an assignment. Each has a file of its own."""

    NAME: ClassVar[str]

    number: int
    day: str
    matches: list[Match] = field(default_factory=list)

    def all_work(self) -> Iterator[Work]:
        return (side for match in self.matches for side in match.sides)

    def data(self) -> Data:
        return vars(self) | {"matches": [match.data() for match in self.matches]}

    def read(self, data: Data) -> None:
        """Takes everything but the number and the day from a file. Raises if that is damaged."""
        self.matches = [_match(self, **each) for each in data["matches"]]


@dataclass(eq=False)
class Round(Event):
    """If the round is for everyone, a pupil who comes late plays against `rung` from the position `start`."""

    NAME = "round"

    start: str = ""
    rung: int = 1

    def read(self, data: Data) -> None:
        super().read(data)
        self.start = typed(str, data["start"])
        self.rung = typed(int, data["rung"])


@dataclass(eq=False)
class Assignment(Event):
    """Tasks that were sent to the class. If they are a lesson, its games are the `matches`."""

    NAME = "assignment"

    kind: str = "quiz"
    tasks: list[Any] = field(default_factory=list)
    lesson: int = 0  # The number of the quiz lesson that the tasks belong to, if any.
    revealed: set[int] = field(default_factory=set)  # The tasks whose answer the projector shows.
    work: list[Work] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)

    @property
    def topics(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(task[1] for task in self.tasks)) if self.kind == "quiz" else ()

    @property
    def is_dropped(self) -> bool:
        return any(each.kind == "drop" for each in self.corrections)

    def all_work(self) -> Iterator[Work]:
        yield from self.work
        yield from super().all_work()

    def tries_by_pupil(self) -> dict[str, Tries]:
        """Holds everyone who took part, even if they gave no answer."""
        found: dict[str, Tries] = {}
        for work in self.work:
            if work.pupil:
                found.setdefault(work.pupil, Tries()).extend(work.tries)
        return found

    def day_of(self, pupil: str) -> str:
        """The day of the pupil's first answer, or else the first on which they were there."""
        return min((work for work in self.work if work.pupil == pupil), key=lambda work: not work.tries).day

    def first_tries(self, task: int) -> list[Try]:
        firsts = (next((each for each in tries if each.task == task), None) for tries in self.tries_by_pupil().values())
        return [each for each in firsts if each]

    def data(self) -> Data:
        lists = {"work": [work.data() for work in self.work], "corrections": list(self.corrections)}
        return super().data() | lists | {"revealed": sorted(self.revealed)}

    def read(self, data: Data) -> None:
        super().read(data)
        self.kind = one_of("kind of task", data["kind"], ("quiz", "puzzle", "position"))
        self.tasks = typed(list, data["tasks"])
        self.lesson = typed(int, data["lesson"])
        self.revealed = set(data["revealed"])
        self.work = [_work(**each) for each in data["work"]]
        self.corrections = [_correction(*each) for each in data["corrections"]]
        if not self.tasks:
            raise ValueError("it holds no tasks")
        if any(each.task not in range(len(self.tasks)) for work in self.work for each in work.tries):
            raise ValueError("an answer belongs to no task")


def stuck_on(tries: Tries) -> int | None:
    """The task of a pupil's last try, if they have got it wrong more than once."""
    if tries and tries.mistakes(task := tries[-1].task) >= _STUCK_AFTER and task not in tries.done():
        return task
    return None


@dataclass
class SchoolDay:
    """All that ends with the day. Whether it has ended is never stored, but follows from the clock."""

    day: str = field(default_factory=today)
    until: str = ""  # The time at which it ends, if that is after midnight.
    code: str = field(default_factory=lambda: str(100_000 + randbelow(900_000)))  # Letters would spell things.
    private_token: str = field(default_factory=new_token)  # For the teacher's second device.
    invitation: str = ""  # The token with which one device can take the private view.
    door_open: bool = True
    paused: bool = False
    round: int = 0  # The number of the open round, if any.
    assignment: int = 0  # The number of the day's latest assignment, if any.
    working: bool = False  # That assignment is open. It covers the games of all but the pupils who are `at_game`.
    at_game: list[str] = field(default_factory=list)
    seats: dict[str, str] = field(default_factory=dict)  # By pupil, the token of the device that has the name.

    def claim_of(self, pupil: str) -> str:
        token = self.seats.get(pupil)
        return id_from(token) if token else ""

    def is_over(self) -> bool:
        moment = now()
        day = moment.date().isoformat()
        return day < self.day or (day > self.day and moment.isoformat() >= self.until)

    def end_after_work(self) -> str:
        """Returns what `until` has to be if somebody is at work now."""
        end = now().replace(second=0, microsecond=0) + _BREAK
        return end.isoformat() if end > datetime.combine(date.fromisoformat(self.day), time.max) else ""


@dataclass
class Records:
    """The contents of room.json. Its size depends on the number of pupils, and not on the number of lessons."""

    door_token: str = field(default_factory=new_token)  # Each link for pupils begins with it. Alone it opens nothing.
    teacher_token: str = field(default_factory=new_token)
    port: int = 0
    network: bool = False
    ip: str = ""  # The address that the teacher has chosen for the links.
    hints: bool = True
    undo: bool = True
    rounds: int = 0
    assignments: int = 0
    pupils: dict[str, Person] = field(default_factory=dict)
    last_day: SchoolDay = field(default_factory=SchoolDay)

    def data(self) -> Data:
        pupils = [vars(pupil).copy() for pupil in self.pupils.values()]
        return vars(self) | {"pupils": pupils, "last_day": asdict(self.last_day)}

    def signature(self, text: str) -> str:
        """Returns 128 bits that only this class's host can work out from the text."""
        digest = hmac.digest(self.teacher_token.encode(), text.encode(errors="replace"), "sha256")
        return urlsafe_b64encode(digest[:16]).decode().rstrip("=")

    def free_name(self, name: str) -> str:
        """Returns the name, with a number after it if a pupil has it already."""
        candidates = (name if count == 1 else f"{name} ({count})" for count in range(1, len(self.pupils) + 2))
        return next(each for each in candidates if not any(one.is_called(each) for one in self.pupils.values()))


def read_records(data: Data) -> Records:
    pupils = [_checked(Person(**each), Person("")) for each in typed(list, data["pupils"])]
    last_day = _checked(SchoolDay(**data["last_day"]), SchoolDay())
    parts: Data = {"pupils": {pupil.id: pupil for pupil in pupils}, "last_day": last_day}
    records = Records(**data | parts)
    secrets = [records.door_token, records.teacher_token, last_day.code, last_day.private_token]
    texts = [*secrets, *last_day.seats.values(), *(text for pupil in pupils for text in (pupil.id, pupil.name))]
    if not all(typed(str, text) for text in texts):
        raise ValueError("a name or a token is empty")
    if len(records.pupils) < len(pupils) or last_day.seats.keys() - records.pupils.keys():
        raise ValueError("an id is used twice, or belongs to nobody")
    date.fromisoformat(last_day.day)
    return _checked(records, Records())


def valid_day(day: object) -> str:
    """The oldest classes have no dates."""
    return date.fromisoformat(typed(str, day)).isoformat() if day != "" else ""


def _checked(record: _Record, example: _Record) -> _Record:
    """Returns `record` if each of its fields has the same type as in `example`."""
    for name, value in vars(record).items():
        if type(value) is not type(getattr(example, name)):
            raise ValueError(f"{name} can't be {value!r}")
    return record


def _match(event: Event, sides: Any, file: Any, computer: Any, stopped: Any, points: Any, leads: Any) -> Match:
    if PurePath(file).name != file or len(sides) != 2 or computer not in (None, 0, 1):
        raise ValueError("a game has no proper file or players")
    match = Match(event, [_work(**side) for side in sides], file, computer, typed(bool, stopped))
    if points is not None:
        match.points = [float(points[seat]) for seat in (0, 1)]
        match.leads = [int(leads[seat]) for seat in (0, 1)]
    return match


def _work(tries: Any, corrections: Any, **texts: Any) -> Work:
    work = Work(**texts, tries=Tries(map(_try, tries)), corrections=[_correction(*each) for each in corrections])
    valid_day(work.day)
    return _checked(work, Work("", "", id=""))


def _correction(key: Any, when: Any, kind: Any, to: Any) -> Correction:
    one_of("correction", kind, ("move", "merge", "drop", "reopen"))
    return Correction(typed(str, key), datetime.fromisoformat(when).isoformat(), kind, typed(str, to))


def _try(data: list[Any]) -> Try:
    task, cells, text, right, done = data
    return Try(task, tuple(Hex(*cell) for cell in cells), text, right, done)
