"""What a room remembers, and its form in room.json."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import PurePath
from secrets import randbelow
from typing import Any

from vollschaf._records.tries import Try
from vollschaf._table.guests import new_token
from vollschaf.hexes import Hex

_STUCK_AFTER = 2


@dataclass(eq=False)
class Pupil:
    """One who is removed keeps their place in the list, so that the others' games stay whole."""

    name: str
    token: str = field(default_factory=new_token)
    removed: bool = False
    may_return: bool = False  # By typing their name, on any device.


@dataclass(eq=False)
class Match:
    """`pupils` are places in the room's list, by seat; None is the computer."""

    round: int
    pupils: list[int | None]
    file: str


@dataclass(eq=False)
class Assignment:
    kind: str
    tasks: list[Any]
    tries: dict[int, list[Try]] = field(default_factory=dict)

    def done(self, pupil: int) -> set[int]:
        return {each.task for each in self.tries.get(pupil, ()) if each.done}

    def solved(self, pupil: int) -> set[int]:
        """Without those whose answer was shown."""
        return {each.task for each in self.tries.get(pupil, ()) if each.done and each.right is not False}

    def flawless(self, pupil: int) -> set[int]:
        return self.done(pupil) - {each.task for each in self.tries.get(pupil, ()) if each.right is False}

    def stuck_on(self, pupil: int) -> int | None:
        """The task of their last try, if they have got it wrong more than once."""
        tries = self.tries.get(pupil, ())
        task = tries[-1].task if tries else None
        wrong = sum(each.task == task and each.right is False for each in tries)
        return task if wrong >= _STUCK_AFTER and task not in self.done(pupil) else None

    def first_tries(self, task: int) -> list[Try]:
        firsts = (next((each for each in tries if each.task == task), None) for tries in list(self.tries.values()))
        return [each for each in firsts if each]


@dataclass
class Records:
    code: str = field(default_factory=lambda: str(100_000 + randbelow(900_000)))  # Letters would spell things.
    door_token: str = field(default_factory=new_token)
    teacher_token: str = field(default_factory=new_token)
    port: int = 0
    network: bool = False
    door_open: bool = True
    paused: bool = False
    hints: bool = True
    undo: bool = True
    working: bool = False  # On the last assignment, and not at the games.
    pupils: list[Pupil] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    assignments: list[Assignment] = field(default_factory=list)

    def data(self) -> dict[str, Any]:
        assignments = [
            {"kind": each.kind, "tasks": each.tasks, "tries": {str(n): list(tries) for n, tries in each.tries.items()}}
            for each in self.assignments
        ]
        pupils, matches = [vars(each).copy() for each in self.pupils], [asdict(each) for each in self.matches]
        return vars(self) | {"pupils": pupils, "matches": matches, "assignments": assignments}

    @staticmethod
    def from_data(data: dict[str, Any]) -> "Records":
        pupils, matches = [Pupil(**each) for each in data["pupils"]], [Match(**each) for each in data["matches"]]
        assignments = [
            Assignment(each["kind"], each["tasks"], {int(n): [*map(_try, tries)] for n, tries in each["tries"].items()})
            for each in data["assignments"]
        ]
        records = replace(Records(**data), pupils=pupils, matches=matches, assignments=assignments)
        for part, blank in ((records, Records()), *((pupil, Pupil("")) for pupil in pupils)):
            for name, value in vars(part).items():
                if type(value) is not type(getattr(blank, name)) or value == "":
                    raise ValueError(f"{name} can't be {value!r}")
        named = [n for match in matches for n in match.pupils] + [n for each in assignments for n in each.tries]
        if set(named) - {None, *range(len(pupils))} or any(PurePath(m.file).name != m.file for m in matches):
            raise ValueError("a game or an answer belongs to nobody in it")
        if any(type(match.round) is not int for match in matches):
            raise ValueError("a round is no whole number")
        return records


def _try(data: list[Any]) -> Try:
    task, cells, text, right, done = data
    return Try(task, tuple(Hex(*cell) for cell in cells), text, right, done)
