"""What a puzzle is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from hashlib import sha256
from typing import ClassVar, Literal, TypeAlias

from vollschaf._base.checks import Option, one_of
from vollschaf._base.files import FilePath, save_as
from vollschaf._base.text import Words, _, joined, valid_language
from vollschaf._grid.marks import Marks
from vollschaf._grid.pictures import png_of
from vollschaf._records.pictures import draw, picture_of_task
from vollschaf._rules import Move, Position
from vollschaf._rules.errors import ReasonedError
from vollschaf._rules.sentences import COLOUR_NAMES

Goal: TypeAlias = Literal["win", "fill"]
Kind: TypeAlias = Literal["duel", "solo"]

GOALS: dict[Kind, Goal] = {"duel": "win", "solo": "fill"}
DIFFICULTIES = (1, 2, 3, 4, 5)

_ID_SIGNS = "23456789bcdfghjkmnpqrstvwxz"  # They spell no words, and none looks like another.


@dataclass(frozen=True, repr=False)
class Puzzle:
    """The player to move in `position` is to meet the `goal`: to `"win"`, or to `"fill"` every free pasture.

    `solutions` are all the first moves that do, and `line` is best play from there to the end. Guessing along that
    line succeeds one time in `odds`. `difficulty` goes from 1 to 5. A puzzle that is made from a game keeps
    the `comment` and the `marks` of that position.
    """

    position: Position
    goal: Goal
    solutions: tuple[Move, ...]
    line: tuple[Move, ...]
    odds: int
    difficulty: int
    themes: tuple[str, ...]
    comment: str = field(default="", compare=False)
    marks: Marks = field(default_factory=Marks, compare=False)

    @property
    def kind(self) -> Kind:
        """`"duel"` or `"solo"`."""
        return "duel" if self.goal == "win" else "solo"

    @property
    def player(self) -> int:
        """The seat of whoever solves it."""
        return self.position.to_move or 0

    @cached_property
    def id(self) -> str:
        """A short name that depends only on the position and the goal."""
        digest = sha256(self.position.notation().encode()).digest()
        return f"{self.kind}-{''.join(_ID_SIGNS[byte % len(_ID_SIGNS)] for byte in digest[:6])}"

    def save(self, path: FilePath, *, language: str = "en") -> None:
        """Writes a web page (.html) on which it can be solved with no Python and no network, or a picture (.svg, .png).

        A puzzle with more than 12,000 moves on its winning lines is refused: send `vs.link(puzzle, site)` instead.
        """
        from vollschaf._practice.puzzle.page import puzzle_page

        language = valid_language(language)
        svg = partial(picture_of_task, *self._repr_task_(), language=language)
        save_as(path, {".html": partial(puzzle_page, self, language), ".svg": svg, ".png": lambda: png_of(svg())})

    def _repr_task_(self) -> tuple[Position, Marks, Words]:
        return self.position, self.marks, joined([task_of(self), self.comment], "\n")

    def _repr_svg_(self) -> str:
        return draw(self).svg

    def __repr__(self) -> str:
        return f"<Puzzle {self.id}, difficulty {self.difficulty}>"


_TASKS = {
    "win": _("{name} to move and win"),
    "fill": _("{name}: fill every free pasture"),
}


def task_of(puzzle: Puzzle, names: Sequence[Words] = COLOUR_NAMES) -> Words:
    return _TASKS[puzzle.goal](name=names[puzzle.player])


class PuzzleError(ReasonedError):
    """This position makes no puzzle with this goal."""

    MESSAGES: ClassVar[dict[str, Words]] = {
        "game_over": "This makes no puzzle: nobody can move any more.",
        "not_started": "A puzzle starts when the tiles are laid and, except in a duel, the stacks stand. {missing}",
        "no_position": "There is no position yet. A puzzle is made from a Position: put pastures and sheep on the "
        "table first.",
        "cannot_fill_by_rules": "Where the last move wins, the game ends before the field is full. Use goal='win'.",
        "too_many_players": "A duel is for two players, but this position has {players}, and several can still move.",
        "not_alone": "To fill the field, {colour} must be the only one who can move. Make the other stacks single "
        "sheep, or use goal='win'.",
        "too_few_sheep": "The field can't be filled: it has {free} free pastures, and {colour} has {spare} sheep to "
        "spare.",
        "cannot_fill": "The field can't be filled: at best {colour} takes {taken} of the {free} free pastures.",
        "only_draw": "There is no win for {colour}: with best play the game is a draw.",
        "lost": "There is no win for {colour}: with best play {colour} loses. Is it the right player's turn?",
    }


def option(what: str, value: object, options: Iterable[Option]) -> Option | None:
    """Checks that `value` is one of the `options`, or None for any of them."""
    return None if value is None else one_of(what, value, options)
