"""All the players of one profile, and how its file holds them. docs/learning.md describes the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from vollschaf._base.checks import excerpt, one_of, real_number, whole_number
from vollschaf._base.store import Data
from vollschaf._bots import RUNGS
from vollschaf._people.learner import Learner, Played, Quizzed, Result
from vollschaf._records.marks import valid_label
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._judge import Judge, end_of
from vollschaf.puzzles._pack import _puzzle as read_puzzle
from vollschaf.puzzles._pack import _record as write_puzzle
from vollschaf.puzzles._puzzle import DIFFICULTIES, GOALS
from vollschaf.puzzles._rating import THEMES

VERSION = 1
_FIRST = "first"

_Kind = TypeVar("_Kind")


@dataclass(frozen=True)
class Family:
    """The keys outlast a change of name. `latest` is that of whoever was chosen last."""

    learners: Mapping[str, Learner] = field(default_factory=lambda: {_FIRST: Learner()})
    latest: str = _FIRST


def write_family(family: Family) -> Data:
    return {"latest": family.latest, "players": {key: _written(one) for key, one in family.learners.items()}}


def _written(learner: Learner) -> Data:
    return vars(learner) | {
        "puzzles": {name: result._asdict() for name, result in learner.puzzles.items()},
        "games": [game._asdict() for game in learner.games],
        "mistakes": list(map(write_puzzle, learner.mistakes)),
        "quizzes": [quiz._asdict() for quiz in learner.quizzes],
    }


def read_family(data: Data) -> Family:
    learners = {_text(key): _learner(one) for key, one in data["players"].items()}
    if not learners:
        raise ValueError("it has no players")
    return Family(learners, data["latest"] if data["latest"] in learners else next(iter(learners)))


def _learner(data: Data) -> Learner:
    return Learner(
        _text(data["name"]),
        tuple(map(_text, _of(list, data["steps"]))),
        {_text(name): _result(**result) for name, result in data["puzzles"].items()},
        tuple(_played(**game) for game in _of(list, data["games"])),
        real_number("A rating", data["rating"], least=RUNGS[0], most=RUNGS[-1]),
        tuple(map(_mistake, _of(list, data["mistakes"]))),
        tuple(_quizzed(**quiz) for quiz in _of(list, data["quizzes"])),
    )


def _result(solved: Any, mistakes: Any, hints: Any, saw_solution: Any) -> Result:
    counts = whole_number("mistakes", mistakes), whole_number("hints", hints)
    return Result(_of(bool, solved), *counts, _of(bool, saw_solution))


def _played(day: Any, rivals: Any, score: Any, rung: Any) -> Played:
    score, rung = real_number("A score", score, least=0, most=1), one_of("rung", rung, (None, *RUNGS))
    return Played(_text(day), tuple(map(_text, _of(list, rivals))), score, rung)


def _quizzed(day: Any, title: Any, right: Any, total: Any) -> Quizzed:
    return Quizzed(_text(day), _text(title), whole_number("right", right), whole_number("total", total))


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
