"""New puzzles from a seed."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from vollschaf._base.checks import valid_seed, whole_number
from vollschaf._base.progress import Progress
from vollschaf._rules import Move, Position, Rules
from vollschaf._rules.field import around, outer_pastures
from vollschaf._rules.position import seats_that_can_split
from vollschaf._rules.tiles import random_tile
from vollschaf.hexes import Hex
from vollschaf.puzzles._judge import Judge
from vollschaf.puzzles._puzzle import DIFFICULTIES, GOALS, Kind, Puzzle, option
from vollschaf.puzzles._rating import rated

T = TypeVar("T")

_DUEL_SIZES = {  # The tiles of the field, and the free pastures that are still in play.
    1: (range(2, 5), range(2, 6)),
    2: (range(3, 6), range(4, 8)),
    3: (range(4, 7), range(6, 10)),
    4: (range(5, 9), range(8, 12)),
    5: (range(7, 9), range(10, 14)),
}
_SOLO_SIZES = {  # The tiles of the field, and the free pastures.
    1: (range(2, 4), range(3, 6)),
    2: (range(2, 4), range(5, 7)),
    3: (range(3, 5), range(6, 9)),
    4: (range(3, 6), range(8, 11)),
    5: (range(4, 7), range(10, 13)),
}
_MOVES_WEIGHED = 4


def pick(options: Sequence[T], rng: Random) -> T:
    return options[int(rng.random() * len(options))]


def duel_candidates(difficulty: int, rng: Random) -> Iterator[Position]:
    """Yields positions from one game of two decent players, each with a sheep for every second pasture."""
    tiles, in_play = _DUEL_SIZES[difficulty]
    field = _field(pick(tiles, rng), rng)
    edge = sorted(outer_pastures(field))
    starts = [edge.pop(pick(range(len(edge)), rng)) for _ in range(2)]
    position = Position.from_stacks(field, {cell: (seat, len(field) // 2) for seat, cell in enumerate(starts)})
    while len(seats_that_can_split(position)) == 2:
        if len(position.territory()) in in_play and _is_lively(position, 2 * difficulty - 1):
            yield _with_red_to_move(position)
        position = position.after(_fair_move(position, rng))


def solo_candidates(difficulty: int, rng: Random) -> Iterator[Position]:
    """Yields positions with up to three red stacks that have just enough sheep, and blue sheep in their way."""
    tiles, free_counts = _SOLO_SIZES[difficulty]
    field, free = _field(pick(tiles, rng), rng), pick(free_counts, rng)
    cells = sorted(sorted(field), key=lambda _: rng.random())
    meadow, taken = set(cells[:free]), cells[free:]
    homes = [cell for cell in taken if meadow.intersection(around(cell))][: pick((1, 1, 2, 2, 3), rng)]
    if homes and len(homes) < len(taken) and len(homes) <= free // 2:
        flocks = homes + [pick(homes, rng) for _ in range(free - len(homes))]
        stacks = dict.fromkeys(taken, (1, 1)) | {cell: (0, 1 + flocks.count(cell)) for cell in homes}
        position = Position.from_stacks(field, stacks)
        if len(position.territory()) == free:
            yield position


def placing_candidates(tiles: int, rng: Random) -> Iterator[Position]:
    """Yields a small field twice: before Red places a stack, and before Blue does."""
    position = Position.from_stacks(_field(tiles, rng), {}, rules=Rules(sheep=2 * tiles))
    yield position
    yield position.after(pick(position.legal_moves(), rng))


def _field(tiles: int, rng: Random) -> frozenset[Hex]:
    """Returns a field that is at least as wide as it is tall, to suit screens. Its rows and columns count from 0."""
    while True:
        field: frozenset[Hex] = frozenset()
        for _ in range(tiles):
            field = field.union(random_tile(field, rng))
        rows, half_columns = [cell.r for cell in field], [2 * cell.q + cell.r for cell in field]
        if 2 * (max(rows) - min(rows)) <= max(half_columns) - min(half_columns) + 1:
            corner = Hex(min(cell.q for cell in field), min(rows))
            return frozenset(cell - corner for cell in field)


def _is_lively(position: Position, least: int) -> bool:
    """Whether each player has at least `least` moves."""
    turns = (Position.from_stacks(position.cells, position.stacks, to_move=seat) for seat in range(2))
    return all(len(turn.legal_moves()) >= least for turn in turns)


def _fair_move(position: Position, rng: Random) -> Move:
    """Tries a few moves, and picks the one that is nearest to most pastures and leaves the fewest sheep stuck."""
    moves = position.legal_moves()

    def promise(move: Move) -> int:
        after = position.after(move)
        nearest = sum(1 if seats == (position.to_move,) else len(seats) - 2 for seats in after.territory().values())
        stuck = [after.stacks[cell] for cell in after.blocked_stacks()]
        return nearest + sum(1 - sheep if seat == position.to_move else sheep - 1 for seat, sheep in stuck)

    return max([pick(moves, rng) for _ in range(_MOVES_WEIGHED)], key=promise)


def _with_red_to_move(position: Position) -> Position:
    stacks = {cell: (int(seat != position.to_move), sheep) for cell, (seat, sheep) in position.stacks.items()}
    return Position.from_stacks(position.cells, stacks)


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
