"""Puzzles as a widget."""

import re
from collections.abc import Iterable
from itertools import islice
from os import PathLike
from typing import TypeAlias

from vollschaf import puzzles
from vollschaf._base.files import FilePath
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.people import Profile, Result
from vollschaf._boards.traits import ModeTrait
from vollschaf._boards.widget import GameBoard
from vollschaf._practice.puzzle.mode import Puzzles
from vollschaf._records import Game
from vollschaf._rules import Position
from vollschaf._rules.errors import excerpt
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._generation import MAX_COUNT
from vollschaf.puzzles._puzzle import Goal
from vollschaf.puzzles._setting import game_in_file

PuzzleLike: TypeAlias = Puzzle | Position | Game | str | PathLike[str]


class PuzzleBoard(GameBoard):
    """Made by `play_puzzle`. These traits can be observed; `puzzle` and `solved` can be set too."""

    puzzles = ModeTrait[tuple[Puzzle, ...]]((), help="All the puzzles of this board.")
    puzzle = ModeTrait[Puzzle](help="The one that is shown. Set it to one of `puzzles`, or to its id.")
    solved = ModeTrait[tuple[str, ...]]((), help="The ids of the puzzles that have been solved.")
    results = ModeTrait[dict[str, Result]](help="By id, for each one tried: solved, mistakes, hints, saw_solution.")


def play_puzzle(
    puzzle: PuzzleLike | Iterable[PuzzleLike] | None = None,
    *,
    goal: Goal | None = None,
    language: str | None = None,
    profile: FilePath | None = None,
) -> PuzzleBoard:
    """A board on which to solve one puzzle, a list of them, or else the whole pack from easy to hard.

    Each is a `Puzzle`, an id from the pack, or a position or `.sheep` file, which is proved with this `goal`.
    `profile` is a file that keeps each player's progress; their own mistakes then come before the pack.
    """
    context, is_pack = ViewerContext(profile=Profile.at(profile)), puzzle is None
    if puzzle is None:
        puzzle = puzzles.pack()
    several = isinstance(puzzle, Iterable) and not isinstance(puzzle, str | bytes)
    given = list(islice(puzzle, MAX_COUNT + 1)) if several else [puzzle]  # type: ignore[arg-type]
    if not 0 < len(given) <= MAX_COUNT:
        raise ValueError(f"A board takes 1 to {MAX_COUNT} puzzles, but the list is {'longer' if given else 'empty'}.")
    chosen = []
    for number, subject in enumerate(given, 1):
        try:
            chosen.append(_as_puzzle(subject, goal))
        except Exception as error:
            if several:
                error.add_note(f"That is puzzle {number} of the list.")
            raise
    return PuzzleBoard(Puzzles(list(dict.fromkeys(chosen)), context=context, own_mistakes=is_pack), language=language)


def _as_puzzle(subject: object, goal: Goal | None) -> Puzzle:
    if isinstance(subject, PathLike) or (isinstance(subject, str) and subject.lower().endswith(".sheep")):
        subject = game_in_file(subject)
    if isinstance(subject, str) and re.fullmatch(r"\s*[^\s|:/]+\s*", subject):
        subject = puzzles.by_id(subject)
    if isinstance(subject, Puzzle):
        if goal not in (None, subject.goal):
            raise ValueError(f"The goal of {subject.id} is {subject.goal!r}. goal= is for positions.")
        return subject
    if not isinstance(subject, Position | Game | str):
        raise TypeError(f"Expected a Puzzle, an id, a position or a list of them, not {excerpt(subject)}.")
    return puzzles.from_position(subject, goal=goal)
