"""Exact results. See `kernel.proof` for what a grade is."""

import math
import sys
from collections.abc import Callable
from time import perf_counter

from vollschaf._rules import Move, Position, UnsolvedError
from vollschaf._rules.position import free_pastures, seats_that_can_split
from vollschaf._search.budget import Budget, OutOfBudgetError, Steps, check_limits, finish, mover_of
from vollschaf._search.kernel.proof import FAR, lead_of
from vollschaf._search.machine import Machine, moves_left
from vollschaf._search.memory import Tables
from vollschaf._search.results import Solution, result_of

PROGRESS_SECONDS = 2.0


def solve(
    position: Position,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    margin: bool = False,
    progress: bool | Callable[[str], object] = True,
) -> Solution:
    """The result of best play for the player to move, with a best move and a line. Never a guess.

    It takes a position in which the stacks stand, with two players or with only one who can still move; for any other,
    or once `seconds` or `nodes` run out, it raises `UnsolvedError`. With `margin` it also finds the exact final lead,
    which takes longer. A long run shows its `progress` in a notebook or terminal, or passes that to a function.
    """
    line = _StatusLine()
    report = progress if callable(progress) else line.show if progress and line.is_watched else None
    try:
        return finish(solve_steps(position, seconds=seconds, nodes=nodes, margin=margin, progress=report))
    finally:
        line.clear()


def solve_steps(
    position: Position,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    margin: bool = False,
    progress: Callable[[str], object] | None = None,
) -> Steps[Solution]:
    """`solve`, a few milliseconds at a time."""
    seconds, nodes = check_limits(seconds, nodes)
    mover_of(position)
    if not is_solvable(position):
        raise UnsolvedError(
            "Only a position in which the stacks stand can be solved, with two players or with only one who can still "
            "move. Use analyse for any other."
        )
    budget = Budget(seconds, nodes)
    with Tables(proof_entries(position, budget)) as tables:
        prover, due = Prover(position, tables, budget), perf_counter() + PROGRESS_SECONDS
        steps = _solve(prover, margin or is_alone(position))
        try:
            while True:
                yield next(steps)
                if progress and perf_counter() >= due:
                    due += PROGRESS_SECONDS
                    progress(f"Solving: {_effort(budget)}; {prover.status()}")
        except StopIteration as stop:
            solution: Solution = stop.value
            return solution
        except OutOfBudgetError:
            raise UnsolvedError(f"Not solved within the limit ({_effort(budget)}). analyse gives estimates.") from None


def is_solvable(position: Position) -> bool:
    return position.phase == "splitting" and (position.players == 2 or is_alone(position))


def is_alone(position: Position) -> bool:
    """Whether the mover is the only one who can still move."""
    return position.phase == "splitting" and seats_that_can_split(position) == [position.to_move]


def nodes_before_proof(position: Position) -> float:
    """A lookahead should give way to a proof once it has spent about as much as the proof is likely to need."""
    if not is_solvable(position):
        return math.inf
    return 2.0 ** (moves_left(position) // 2 if is_alone(position) else moves_left(position) - 2)


def proof_entries(position: Position, budget: Budget) -> int:
    """A table's worth of entries: proofs grow about twofold with each free pasture."""
    free = free_pastures(position)
    return min(1 << min(max(free - 4, 10), 23), 4 * budget.table_entries() if budget.is_limited else 1 << 23)


class Prover:
    """Narrows down the grade of a position, or of one move in it. `low` and `high` are what is known so far."""

    def __init__(self, position: Position, tables: Tables, budget: Budget, only: Move | None = None) -> None:
        self.position, self.tables, self.budget = position, tables, budget
        self.low, self.high = -FAR, FAR
        self.best: Move | None = None  # A move that reaches `low`.
        self._only, self._goal = only, 0
        self._machine = Machine(position, tables, budget, _two_sides(position))

    @property
    def sign(self) -> int:
        """1 for a win, 0 for a draw and -1 for a loss, once the result has been found."""
        return (self.low > 0) - (self.high < 0)

    def reaches(self, goal: int) -> Steps[bool]:
        if self.low < goal <= self.high:
            self._goal = goal
            grade = yield from self._machine.prove(goal, only=self._only)
            if grade >= goal:
                self.low, self.best = grade, self._machine.best_move
            else:
                self.high = grade
        return self.low >= goal

    def find_result(self) -> Steps[None]:
        if not (yield from self.reaches(1)):
            yield from self.reaches(0)

    def find_grade(self) -> Steps[None]:
        yield from self.find_result()
        while self.low < self.high:
            yield from self.reaches(self.low + 1 if self.low > 0 else self.high)

    def status(self) -> str:
        tried, moves = self._machine.progress
        aim = {1: "a win", 0: "a draw"}.get(self._goal, "the margin")
        return f"{tried} of {moves} moves tried for {aim}"


def _solve(prover: Prover, margin: bool) -> Steps[Solution]:
    yield from prover.find_grade() if margin else prover.find_result()
    grade = prover.low if margin else prover.sign
    start, budget = prover.position, prover.budget
    position, line = start, []
    while position.to_move is not None:
        turn = prover if position is start else Prover(position, prover.tables, budget)
        line.append((yield from _keep_to(turn, grade if position.to_move == start.to_move else -grade, margin)))
        position = position.after(line[-1])
    lead = lead_of(grade) if margin else None
    return Solution(start, mover_of(start), result_of(grade), tuple(line), lead, budget.visited)


def _keep_to(prover: Prover, grade: int, margin: bool) -> Steps[Move]:
    """A move for the line. Where any move would keep the result, it is still one that takes pastures."""
    if is_alone(prover.position):
        yield from prover.find_grade()
    elif margin or grade >= 0:
        yield from prover.reaches(grade)
    else:
        machine = Machine(prover.position, prover.tables, prover.budget)
        yield from machine.look_ahead(1)
        prover.best = machine.best_move
    assert prover.best is not None
    return prover.best


def _two_sides(position: Position) -> dict[int, int]:
    """With more than two players only the mover can still move, so only the best of the others matters."""
    if position.players == 2:
        return {0: 0, 1: 1}
    mover, scores = mover_of(position), position.scores()
    return {mover: 0, max((seat for seat in range(position.players) if seat != mover), key=scores.__getitem__): 1}


def _effort(budget: Budget) -> str:
    return f"{perf_counter() - budget.started:.1f} s, {budget.visited:,} positions"


class _StatusLine:
    """One line on standard error that rewrites itself, in a terminal or a notebook."""

    def __init__(self) -> None:
        self._width = 0
        self.is_watched = "IPython" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())

    def show(self, text: str) -> None:
        print(f"\r{text:<{self._width}}", end="", file=sys.stderr, flush=True)
        self._width = len(text)

    def clear(self) -> None:
        if self._width:
            print("\r" + " " * self._width, end="\r", file=sys.stderr, flush=True)
