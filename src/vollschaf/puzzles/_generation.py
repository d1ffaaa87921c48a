"""New puzzles from a seed."""

from random import Random

from vollschaf._base.checks import valid_seed, whole_number
from vollschaf._base.progress import Progress
from vollschaf._rules import Position
from vollschaf.puzzles._candidates import duel_candidates, pick, solo_candidates
from vollschaf.puzzles._judge import Judge
from vollschaf.puzzles._puzzle import DIFFICULTIES, GOALS, Kind, Puzzle, option
from vollschaf.puzzles._rating import rated

MAX_COUNT = 1000
LEAST_ODDS = 3
"""At most one first move in this many is right."""
MOST_MOVES = 36
"""With more first moves than this, a puzzle is a chore."""


def generate(
    count: int = 10,
    *,
    kind: Kind | None = None,
    difficulty: int | None = None,
    seed: int | None = None,
    progress: bool = True,
) -> list[Puzzle]:
    """`count` different puzzles, each proved, in which at most one first move in three is right.

    `kind` is `"duel"` or `"solo"` and `difficulty` is 1 to 5; either is mixed unless given. One `seed` gives the same
    puzzles everywhere, and a larger `count` only adds to them.
    """
    count, rng = whole_number("The count", count, most=MAX_COUNT), Random(valid_seed(seed))
    kind, difficulty = option("kind", kind, GOALS), option("difficulty", difficulty, DIFFICULTIES)
    kinds: list[Kind] = list(GOALS)
    found: dict[str, Puzzle] = {}
    with Progress("Puzzles", count, shown=progress) as bar:
        while len(found) < count:
            puzzle = _find(kind or pick(kinds, rng), difficulty or pick(DIFFICULTIES, rng), rng)
            found[puzzle.id] = puzzle
            bar.update(len(found))
    return list(found.values())


def _find(kind: Kind, difficulty: int, rng: Random) -> Puzzle:
    candidates = duel_candidates if kind == "duel" else solo_candidates
    while True:
        judge = Judge(0, GOALS[kind])
        for position in candidates(difficulty, rng):
            if is_puzzling(position, judge) and (puzzle := rated(position, judge)).difficulty == difficulty:
                return puzzle


def is_puzzling(position: Position, judge: Judge) -> bool:
    moves = position.legal_moves()
    if not LEAST_ODDS <= len(moves) <= MOST_MOVES or not judge.can_be_met(position):
        return False
    right = 0
    for move in moves:
        right += judge.can_be_met(position, move)
        if right * LEAST_ODDS > len(moves):
            return False
    return True
