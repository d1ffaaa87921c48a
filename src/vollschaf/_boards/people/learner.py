"""A member of a family: the dated entries of what they did, and the progress that follows from those."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field, replace
from secrets import token_hex
from typing import Any, NamedTuple

from vollschaf._base.checks import one_of, real_number, whole_number
from vollschaf._base.store import Data, typed
from vollschaf._boards.people.person import Activity, Person, today
from vollschaf._engine.bots import RUNGS
from vollschaf._records.marks import valid_label
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._judge import Judge, end_of
from vollschaf.puzzles._pack import read_puzzle
from vollschaf.puzzles._puzzle import DIFFICULTIES, GOALS
from vollschaf.puzzles._rating import THEMES

FIRST_STEP_COUNT = 10

KEPT_MISTAKES = 50

_ODDS_A_RUNG = 7 / 3
"""Each rung wins about 70% against the one below."""


class Result(NamedTuple):
    """How someone has got on with a puzzle, over all their tries. `hints` counts steps."""

    solved: bool = False
    mistakes: int = 0
    hints: int = 0
    saw_solution: bool = False


class ProfileEntry(NamedTuple):
    """One thing that happened. The `facts` are JSON, and docs/learning.md lists them for each `kind`."""

    id: str
    day: str
    kind: str
    facts: Data

    @staticmethod
    def new(kind: str, **facts: Any) -> "ProfileEntry":
        return ProfileEntry(token_hex(6), today(), kind, facts)


@dataclass
class Learner(Person):
    """Only the id, the name, the face, `removed` and the entries are stored. All else follows from the entries.

    The `rating` is the rung against which they would win half their games. A learner is never changed once others
    can see it: `with_entries` returns a new one.
    """

    face: str = ""
    entries: dict[str, ProfileEntry] = field(default_factory=dict)  # By id, in the order in which they count.

    activities: list[Activity] = field(default_factory=list)
    steps: tuple[str, ...] = ()
    puzzles: dict[str, Result] = field(default_factory=dict)
    rating: float = RUNGS[0]
    mistakes: tuple[Puzzle, ...] = ()
    place: str = ""  # The id of the puzzle of the pack at which they were last.
    unjudged: dict[str, list[list[str]]] = field(default_factory=dict)  # By game, positions with the move made there.
    _games_in_opening: int = -1

    @property
    def next_rung(self) -> int:
        return int(self.rating + 0.5)

    @property
    def stars(self) -> set[int]:
        """The rungs that they have beaten in a game that counts."""
        return {game.rung for game in self.activities if game.rung and game.score == 1}

    def activities_of(self, kind: str) -> list[Activity]:
        return [each for each in self.activities if each.kind == kind]

    def has_solved(self, puzzle: Puzzle) -> bool:
        return self.puzzles.get(puzzle.id, Result()).solved

    def with_entries(self, entries: Iterable[ProfileEntry]) -> "Learner":
        """Adds the entries that are new, so adding one twice does no harm. Raises if one is damaged."""
        learner = Learner(**{name: copy(value) for name, value in vars(self).items()})
        for entry in entries:
            if entry.id not in learner.entries:
                learner.entries[_text(entry.id)] = entry
                _RULES[one_of("kind of entry", entry.kind, _RULES)](learner, entry, **entry.facts)
        return learner

    def merged_with(self, backup: "Learner") -> "Learner":
        """Adds what a backup of this person holds. Doing that twice changes nothing more."""
        if backup.entries.keys() <= self.entries.keys():
            return self if self.face or not backup.face else replace(self, face=backup.face)
        entries = sorted([*backup.entries.values(), *self.entries.values()], key=lambda entry: entry.day)
        return Learner(self.id, self.name, self.removed, self.face or backup.face).with_entries(entries)

    # What each kind of entry does

    def _began(self, entry: ProfileEntry) -> None:
        """It only shows that someone has used this place in the profile."""

    def _step(self, entry: ProfileEntry, step: Any) -> None:
        if _text(step) not in self.steps:
            self.steps = (*self.steps, step)

    def _quiz(self, entry: ProfileEntry, about: Any, score: Any, total: Any) -> None:
        total = whole_number("total", total)
        score = real_number("A score", score, least=0, most=total)
        self.activities.append(Activity(_text(entry.day), "quiz", _texts(about), score, total))

    def _game(
        self, entry: ProfileEntry, about: Any, score: Any, rung: Any, moves: Any = None, in_opening: Any = False
    ) -> None:
        """A rated game moves the rating by how much its score differs from the expected one, as in Elo's system."""
        score = real_number("A score", score, least=0, most=1)
        rung = one_of("rung", rung, (None, *RUNGS))
        self.activities.append(Activity(_text(entry.day), "game", _texts(about), score, 1, rung))
        if moves:
            self.unjudged[entry.id] = [[typed(str, position), typed(str, move)] for position, move in moves]
        if rung is not None and not typed(bool, in_opening):
            expected = 1 / (1 + _ODDS_A_RUNG ** (rung - self.rating))
            self.rating = min(max(round(self.rating + score - expected, 3), RUNGS[0]), RUNGS[-1])

    def _judged(self, entry: ProfileEntry, game: Any, mistakes: Any) -> None:
        puzzles = list(map(_mistake, typed(list, mistakes)))
        if self.unjudged.pop(_text(game), None):  # Two boards may have judged the same game.
            for puzzle in puzzles:
                self._keep_mistake(puzzle)
                if self.has_solved(puzzle):
                    self._tick(entry, puzzle.id, False)

    def _keep_mistake(self, puzzle: Puzzle) -> None:
        """If there is no room, the oldest solved one is dropped, or else the oldest."""
        kept = [old for old in self.mistakes if old.id != puzzle.id]
        if len(kept) >= KEPT_MISTAKES:
            kept.remove(next(filter(self.has_solved, kept), kept[0]))
        self.mistakes = (*kept, puzzle)

    def _try(self, entry: ProfileEntry, puzzle: Any, **more: Any) -> None:
        old, new = self.puzzles.get(_text(puzzle), Result()), _result(**more)
        self.puzzles[puzzle] = Result(
            old.solved or new.solved,
            old.mistakes + new.mistakes,
            old.hints + new.hints,
            old.saw_solution or new.saw_solution,
        )

    def _tick(self, entry: ProfileEntry, puzzle: Any, solved: Any) -> None:
        self.puzzles[puzzle] = self.puzzles.get(_text(puzzle), Result())._replace(solved=typed(bool, solved))

    def _place(self, entry: ProfileEntry, puzzle: Any) -> None:
        self.place = _text(puzzle)

    def _opening(
        self, entry: ProfileEntry, steps: Any, puzzles: Any, rating: Any, games: Any, mistakes: Any, place: Any
    ) -> None:
        """What an older format kept without its history. An old backup can bring a second one, which overlaps."""
        for step in typed(list, steps):
            self._step(entry, step)
        for name, result in puzzles.items():
            self.puzzles[name] = max(_result(**result), self.puzzles.get(_text(name), Result()))
        for record in typed(list, mistakes):
            self._keep_mistake(_mistake(record))
        rating = real_number("A rating", rating, least=RUNGS[0], most=RUNGS[-1])
        if whole_number("games", games) >= self._games_in_opening:
            self._games_in_opening = games
            self.rating = rating
            self.place = _text(place) or self.place


_RULES: dict[str, Any] = {
    kind: getattr(Learner, f"_{kind}")
    for kind in ("began", "step", "quiz", "game", "judged", "try", "tick", "place", "opening")
}


def _result(solved: Any = False, mistakes: Any = 0, hints: Any = 0, saw_solution: Any = False) -> Result:
    counts = whole_number("mistakes", mistakes), whole_number("hints", hints)
    return Result(typed(bool, solved), *counts, typed(bool, saw_solution))


def _mistake(record: Data) -> Puzzle:
    puzzle = read_puzzle(record)
    one_of("goal", puzzle.goal, GOALS.values())
    one_of("difficulty", typed(int, puzzle.difficulty), DIFFICULTIES)
    for theme in puzzle.themes:
        one_of("theme", theme, THEMES)
    end = end_of(puzzle.position, puzzle.line)
    if not puzzle.line or end.to_move is not None or not Judge(puzzle.player, puzzle.goal).is_met(end):
        raise ValueError(f"the line of puzzle {puzzle.id} doesn't solve it")
    return puzzle


def _text(value: object) -> str:
    return valid_label(typed(str, value))


def _texts(values: object) -> tuple[str, ...]:
    return tuple(map(_text, typed(list, values)))
