"""All the players of one profile, and how its file holds them. docs/learning.md describes the format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from vollschaf._base.checks import excerpt, one_of, real_number, whole_number
from vollschaf._base.store import Data
from vollschaf._bots import RUNGS
from vollschaf._people.learner import Learner, Result
from vollschaf._people.person import Activity
from vollschaf._records.marks import valid_label
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._judge import Judge, end_of
from vollschaf.puzzles._pack import _puzzle as read_puzzle
from vollschaf.puzzles._pack import _record as write_puzzle
from vollschaf.puzzles._puzzle import DIFFICULTIES, GOALS
from vollschaf.puzzles._rating import THEMES

_FIRST = "first"

_Kind = TypeVar("_Kind")


@dataclass(frozen=True)
class Family:
    """`learners` are by id, and `latest` is whoever was chosen last.

    An autosave file with a plain name holds the game of `main`. The others' files have their id in the name.
    """

    learners: Mapping[str, Learner] = field(default_factory=lambda: {_FIRST: Learner(_FIRST)})
    latest: str = _FIRST
    main: str = _FIRST

    def called(self, name: str) -> Learner | None:
        return next((one for one in self.learners.values() if one.is_called(name)), None)

    def with_learner(self, learner: Learner) -> "Family":
        return replace(self, learners={**self.learners, learner.id: learner})


def write_family(family: Family) -> Data:
    return {"latest": family.latest, "main": family.main, "people": [_written(one) for one in family.learners.values()]}


def _written(learner: Learner) -> Data:
    return vars(learner) | {
        "activities": [activity._asdict() for activity in learner.activities],
        "puzzles": {name: result._asdict() for name, result in learner.puzzles.items()},
        "mistakes": list(map(write_puzzle, learner.mistakes)),
    }


def read_family(data: Data) -> Family:
    learners = {one.id: one for one in map(_learner, _of(list, data["people"]))}
    if not learners:
        raise ValueError("it has no players")
    latest, main = (data[key] if data[key] in learners else next(iter(learners)) for key in ("latest", "main"))
    return Family(learners, latest, main)


def _from_version_1(data: Data) -> Data:
    """Games and quizzes become activities. The one autosaved game goes to whoever was playing last."""
    people = []
    for key, player in data["players"].items():
        games = [
            Activity(game["day"], "game", game["rivals"], game["score"], 1, game["rung"])
            for game in _of(list, player["games"])
        ]
        quizzes = [
            Activity(quiz["day"], "quiz", quiz["title"].split(", "), quiz["right"], quiz["total"])
            for quiz in _of(list, player["quizzes"])
        ]
        activities = [each._asdict() for each in sorted(games + quizzes, key=lambda each: each.day)]
        people.append(player | {"id": key, "activities": activities, "last_puzzle": ""})
    return {"latest": data["latest"], "main": data["latest"], "people": people}


MIGRATIONS = (_from_version_1,)


def _learner(data: Data) -> Learner:
    if not re.fullmatch(r"\w{1,40}", data["id"], re.ASCII):  # It becomes part of a file's name.
        raise ValueError(f"{excerpt(data['id'])} is no id")
    return Learner(
        data["id"],
        _text(data["name"]),
        tuple(_activity(**activity) for activity in _of(list, data["activities"])),
        tuple(map(_text, _of(list, data["steps"]))),
        {_text(name): _result(**result) for name, result in data["puzzles"].items()},
        real_number("A rating", data["rating"], least=RUNGS[0], most=RUNGS[-1]),
        tuple(map(_mistake, _of(list, data["mistakes"]))),
        _text(data["last_puzzle"]),
    )


def _result(solved: Any, mistakes: Any, hints: Any, saw_solution: Any) -> Result:
    counts = whole_number("mistakes", mistakes), whole_number("hints", hints)
    return Result(_of(bool, solved), *counts, _of(bool, saw_solution))


def _activity(day: Any, kind: Any, about: Any, score: Any, total: Any, rung: Any) -> Activity:
    total = whole_number("total", total)
    score, rung = real_number("A score", score, least=0, most=total), one_of("rung", rung, (None, *RUNGS))
    kind = one_of("activity", kind, ("game", "quiz"))
    return Activity(_text(day), kind, tuple(map(_text, _of(list, about))), score, total, rung)


def _mistake(record: Data) -> Puzzle:
    puzzle = read_puzzle(record)
    one_of("goal", puzzle.goal, GOALS.values())
    one_of("difficulty", _of(int, puzzle.difficulty), DIFFICULTIES)
    for theme in puzzle.themes:
        one_of("theme", theme, THEMES)
    end = end_of(puzzle.position, puzzle.line)
    if not puzzle.line or end.to_move is not None or not Judge(puzzle.player, puzzle.goal).is_met(end):
        raise ValueError(f"the line of puzzle {puzzle.id} doesn't solve it")
    return puzzle


def _text(value: object) -> str:
    return valid_label(_of(str, value))


def _of(kind: type[_Kind], value: object) -> _Kind:
    if not isinstance(value, kind):
        raise TypeError(f"{excerpt(value)} is no {kind.__name__}")
    return value
