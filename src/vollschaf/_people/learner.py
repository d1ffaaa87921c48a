"""A member of a family, with their progress in the first steps, the puzzles and the ladder."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from vollschaf._bots import RUNGS
from vollschaf._people.person import Activity, Person
from vollschaf.puzzles import Puzzle

KEPT_ACTIVITIES = 1000
KEPT_MISTAKES = 50

_ODDS_A_RUNG = 7 / 3
"""Each rung wins about 70% against the one below."""


class Result(NamedTuple):
    """How someone has got on with a puzzle, over all their tries. `hints` counts steps."""

    solved: bool = False
    mistakes: int = 0
    hints: int = 0
    saw_solution: bool = False


@dataclass(frozen=True)
class Learner(Person):
    """The `rating` is the rung against which they would win half their games."""

    steps: tuple[str, ...] = ()
    puzzles: Mapping[str, Result] = field(default_factory=dict)
    rating: float = RUNGS[0]
    mistakes: tuple[Puzzle, ...] = ()
    last_puzzle: str = ""  # The id of the puzzle that they last chose.

    @property
    def next_rung(self) -> int:
        return int(self.rating + 0.5)

    def has_solved(self, puzzle: Puzzle) -> bool:
        return self.puzzles.get(puzzle.id, Result()).solved

    def with_step(self, step: str) -> "Learner":
        return self if step in self.steps else replace(self, steps=(*self.steps, step))

    def with_try(self, puzzle: str, more: Result) -> "Learner":
        """Adds the counts to the earlier ones, so that two boards can't undo each other's."""
        old = self.puzzles.get(puzzle, Result())
        counts = old.mistakes + more.mistakes, old.hints + more.hints
        new = Result(old.solved or more.solved, *counts, old.saw_solution or more.saw_solution)
        return replace(self, puzzles={**self.puzzles, puzzle: new})

    def with_solved(self, solved: Mapping[str, bool]) -> "Learner":
        changed = {name: self.puzzles.get(name, Result())._replace(solved=now) for name, now in solved.items()}
        return replace(self, puzzles={**self.puzzles, **changed})

    def with_activity(self, activity: Activity) -> "Learner":
        """A rated game moves the rating by how much its score differs from the expected one, as in Elo's system."""
        rating = self.rating
        if activity.rung is not None:
            expected = 1 / (1 + _ODDS_A_RUNG ** (activity.rung - rating))
            rating = min(max(round(rating + activity.score - expected, 3), RUNGS[0]), RUNGS[-1])
        return replace(self, activities=(*self.activities, activity)[-KEPT_ACTIVITIES:], rating=rating)

    def merged_with(self, backup: "Learner") -> "Learner":
        """Adds what a backup of this person holds. Doing that twice changes nothing more."""
        missing = Counter(backup.activities) - Counter(self.activities)
        activities = sorted([*missing.elements(), *self.activities], key=lambda each: each.day)
        puzzles = {
            name: max(one.puzzles.get(name, Result()) for one in (self, backup))
            for name in (*backup.puzzles, *self.puzzles)
        }
        return replace(
            self,
            activities=tuple(activities[-KEPT_ACTIVITIES:]),
            steps=tuple(dict.fromkeys(backup.steps + self.steps)),
            puzzles=puzzles,
            rating=max(self, backup, key=lambda one: len(one.activities_of("game"))).rating,
            mistakes=tuple(dict.fromkeys(backup.mistakes + self.mistakes))[-KEPT_MISTAKES:],
            last_puzzle=self.last_puzzle or backup.last_puzzle,
        )

    def with_mistake(self, puzzle: Puzzle) -> "Learner":
        """Keeps the puzzle as unsolved. If there is no room, the oldest solved one is dropped, or else the oldest."""
        kept = [old for old in self.mistakes if old.id != puzzle.id]
        if len(kept) >= KEPT_MISTAKES:
            kept.remove(next(filter(self.has_solved, kept), kept[0]))
        learner = self.with_solved({puzzle.id: False}) if self.has_solved(puzzle) else self
        return replace(learner, mistakes=(*kept, puzzle))
