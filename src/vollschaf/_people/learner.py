"""One player's progress, as a value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from vollschaf._bots import RUNGS
from vollschaf.puzzles import Puzzle

KEPT_GAMES = 500
KEPT_MISTAKES = 50

_ODDS_A_RUNG = 7 / 3
"""Each rung wins about 70% against the one below."""


class Result(NamedTuple):
    """How someone has got on with a puzzle, over all their tries. `hints` counts steps."""

    solved: bool = False
    mistakes: int = 0
    hints: int = 0
    saw_solution: bool = False


class Played(NamedTuple):
    """`score` is 1 for a win, 0.5 for a shared one, and 0. `rung` is the rival's in an even duel, which is rated."""

    day: str
    rivals: tuple[str, ...]
    score: float
    rung: int | None


class Quizzed(NamedTuple):
    day: str
    title: str
    right: int
    total: int


@dataclass(frozen=True)
class Learner:
    """The `rating` is the rung against which they would win half their games."""

    name: str = ""
    steps: tuple[str, ...] = ()
    puzzles: Mapping[str, Result] = field(default_factory=dict)
    games: tuple[Played, ...] = ()
    rating: float = RUNGS[0]
    mistakes: tuple[Puzzle, ...] = ()
    quizzes: tuple[Quizzed, ...] = ()

    @property
    def next_rung(self) -> int:
        return int(self.rating + 0.5)

    def has_solved(self, puzzle: Puzzle) -> bool:
        return self.puzzles.get(puzzle.id, Result()).solved

    def with_step(self, step: str) -> "Learner":
        return self if step in self.steps else replace(self, steps=(*self.steps, step))

    def with_try(self, puzzle: str, more: Result) -> "Learner":
        """Counts are added, so that two boards can't undo each other's."""
        old = self.puzzles.get(puzzle, Result())
        counts = old.mistakes + more.mistakes, old.hints + more.hints
        new = Result(old.solved or more.solved, *counts, old.saw_solution or more.saw_solution)
        return replace(self, puzzles={**self.puzzles, puzzle: new})

    def with_solved(self, solved: Mapping[str, bool]) -> "Learner":
        changed = {name: self.puzzles.get(name, Result())._replace(solved=now) for name, now in solved.items()}
        return replace(self, puzzles={**self.puzzles, **changed})

    def with_game(self, game: Played) -> "Learner":
        """As in Elo's system: the rating moves by how much the score differs from what was expected."""
        rating = self.rating
        if game.rung is not None:
            expected = 1 / (1 + _ODDS_A_RUNG ** (game.rung - rating))
            rating = min(max(round(rating + game.score - expected, 3), RUNGS[0]), RUNGS[-1])
        return replace(self, games=(*self.games, game)[-KEPT_GAMES:], rating=rating)

    def with_mistake(self, puzzle: Puzzle) -> "Learner":
        """One that is made again is to be solved again. To make room, the oldest solved one goes, or the oldest."""
        kept = [old for old in self.mistakes if old.id != puzzle.id]
        if len(kept) >= KEPT_MISTAKES:
            kept.remove(next(filter(self.has_solved, kept), kept[0]))
        learner = self.with_solved({puzzle.id: False}) if self.has_solved(puzzle) else self
        return replace(learner, mistakes=(*kept, puzzle))
