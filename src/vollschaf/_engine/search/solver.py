"""Exact results, one bound at a time. See `kernel.grades` for what a grade is.

These ideas don't pay. The first three were measured on the twelve games of `benchmarks/solver_speed.py` at 22 free
pastures, as geometric means; its option `--against` compares two checkouts in one run.

- Proof-number search over the first three moves, with short proofs at its leaves: at least 2.4 times as many nodes.
  Four games were given up at three times the usual.
- Racing the best four first moves with growing budgets, to find the win with the smallest proof: 1.16 times as many
  nodes. It helped in two games and hurt in six.
- Checking moves with a lookahead only from 18 free pastures on, or only where proofs have been long: much quicker on
  the easy positions that it was tuned on, and no quicker on these.
- Trying first the move that refuted the previous one: about 2% fewer nodes than the history of slides alone, on
  positions with 19 or 20 free pastures.
- Refuting all sizes of a split at once, by giving both stacks the most that they could get: over ten times as many
  nodes, since an extra sheep makes a proof far longer.
- Reusing facts for positions with fewer sheep: 3% fewer nodes.
"""

import math

from vollschaf._engine.search.budget import Budget, Steps, mover_of
from vollschaf._engine.search.encoding import head_start
from vollschaf._engine.search.kernel.facts import FAR
from vollschaf._engine.search.kernel.grades import lead_of
from vollschaf._engine.search.memory import ENTRY, Tables
from vollschaf._engine.search.searcher import Searcher, moves_left
from vollschaf._rules import Move, Position
from vollschaf._rules.position import free_pastures, outcome_now, seats_that_can_split

MOST_ENTRIES = 1 << 23
LOOKAHEAD_ENTRIES = 1 << 16


def is_solvable(position: Position) -> bool:
    return position.phase in ("placing", "splitting") and (position.players == 2 or is_alone(position))


def is_alone(position: Position) -> bool:
    """Whether the mover is the only one who can still move."""
    return position.phase == "splitting" and seats_that_can_split(position) == [position.to_move]


def nodes_before_proof(position: Position) -> float:
    """A lookahead should give way to a proof once it has spent about as much as the proof is likely to need."""
    if not is_solvable(position):
        return math.inf
    moves = moves_left(position)
    if is_alone(position):
        return 2.0 ** (moves // 2)
    return 2.0 ** (moves - 2 + min(max(free_pastures(position) - moves - 4, 0) // 2, moves))  # Few sheep, many ways.


def proof_entries(position: Position, budget: Budget) -> int:
    """A table's worth of entries: proofs grow about twofold with each free pasture."""
    most = min(4 * budget.table_entries(), MOST_ENTRIES) if budget.is_limited else MOST_ENTRIES
    return min(1 << max(free_pastures(position) - 2, 10), most)


def proof_tables(position: Position, budget: Budget, memory: int | None) -> Tables:
    """The tables for one long proof. With `memory` in bytes, they lie outside the bound that other searches share."""
    lookahead = min(proof_entries(position, budget), LOOKAHEAD_ENTRIES)
    if memory is None:
        return Tables(position, lookahead, facts=proof_entries(position, budget))
    return Tables(position, lookahead, facts=min(memory // ENTRY, 1 << max(free_pastures(position), 10)), unbound=True)


class Prover:
    """Narrows down the grade of a position, or of one move in it. `low` and `high` are what is known so far.

    Where the last move wins, a grade is twice the lead in moves, which is odd: see `lead`.
    """

    def __init__(self, position: Position, tables: Tables, budget: Budget, only: Move | None = None) -> None:
        self.position, self.tables, self.budget = position, tables, budget
        self.low, self.high = -FAR, FAR
        self.best: Move | None = None  # A move that reaches `low`.
        self.goal, self.only = 0, only
        self._searcher = Searcher(position, tables, budget, _two_sides(position))
        self._par: int | None = (
            None  # Where the last move wins, the least final lead in pastures that stands for a win.
        )
        if position.rules.victory == "last_move":
            self._par = head_start(position) if position.to_move else 1 - head_start(position)

    @property
    def sign(self) -> int:
        """1 for a win, 0 for a draw and -1 for a loss, once the result has been found."""
        return (self.low > 0) - (self.high < 0)

    @property
    def progress(self) -> tuple[int, int, float]:
        """For the present `goal`: how many moves have been tried, how many there are, and the share of work done."""
        return self._searcher.progress

    def lead(self, grade: int) -> float:
        """The final lead in pastures. Where the last move wins: the moves that the winner has to spare, plus a half."""
        return float(lead_of(grade)) if self._par is None else grade / 2

    def reaches(self, goal: int) -> Steps[bool]:
        if self.low < goal <= self.high:
            self.goal = goal
            grade, move = yield from self._attempt(goal)
            if grade >= goal:
                self.low, self.best = grade, move
            else:
                self.high = grade
        return self.low >= goal

    def find_result(self, guess: float = 0) -> Steps[None]:
        """It is quicker with a `guess` that has the sign of the result."""
        if guess < 0 and not (yield from self.reaches(0)):
            return
        if not (yield from self.reaches(1)):
            yield from self.reaches(0)

    def find_grade(self) -> Steps[None]:
        yield from self.find_result()
        while self.low < self.high:
            yield from self.reaches(self.low + 1 if self.low > 0 else self.high)

    def _attempt(self, goal: int) -> Steps[tuple[int, Move | None]]:
        """A bound on the grade that settles `goal`, with the best move."""
        if self._par is None:
            grade = yield from self._searcher.prove(goal, only=self.only)
        else:
            lead = self._par + goal // 2  # The kernel's goal for this lead is never 0 or 1, so it ignores herds.
            found = yield from self._searcher.prove(2 * lead - (lead < 1), only=self.only)
            grade = 2 * (lead_of(found) - self._par) + 1
        return grade, self._searcher.best_move


def _two_sides(position: Position) -> dict[int, int]:
    """With more than two players only the mover can still move, so only the best of the others matters."""
    if position.players == 2:
        return {0: 0, 1: 1}
    mover = mover_of(position)
    rivals = outcome_now(position, [seat for seat in range(position.players) if seat != mover]).winners
    return {mover: 0, rivals[0]: 1}
