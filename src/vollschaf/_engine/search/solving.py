"""`solve`: a result with a line of play, and all that a long proof needs around it."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from time import perf_counter
from typing import ClassVar

from vollschaf._base.checks import excerpt, real_number, whole_number
from vollschaf._base.files import FilePath
from vollschaf._base.progress import Progress
from vollschaf._base.text import Words
from vollschaf._engine.search.backends import has_numba
from vollschaf._engine.search.budget import Budget, OutOfBudgetError, Steps, check_limits, finish, mover_of
from vollschaf._engine.search.checkpoints import Checkpoint
from vollschaf._engine.search.kernel.grades import lead_of
from vollschaf._engine.search.lines import NewProver, proved_line
from vollschaf._engine.search.memory import MEGABYTE
from vollschaf._engine.search.results import Solution, result_of
from vollschaf._engine.search.searcher import Searcher
from vollschaf._engine.search.solver import Prover, is_alone, is_solvable, proof_tables
from vollschaf._engine.search.spread import SpreadProver
from vollschaf._rules import IllegalMoveError, Position, UnsolvedError
from vollschaf._rules.position import free_pastures, result_for, turn_of

PROGRESS_SECONDS = 2.0
MOST_WORKERS = 1024
WORTH_GUESSING = 16
"""From this many free pastures on, a lookahead says which result to try for first."""


class GameOverError(IllegalMoveError, UnsolvedError):
    """A finished game can't be solved. Programs catch this as either kind of error."""

    MESSAGES: ClassVar[dict[str, Words]] = {
        "game_over": "The game is over, so there is nothing to solve. position.outcome() says who won."
    }


def solve(
    position: Position,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    margin: bool = False,
    progress: bool | Callable[[str], object] = True,
    workers: int | None = None,
    memory: float | None = None,
    executor: Executor | None = None,
    checkpoint: FilePath | None = None,
) -> Solution:
    """The result of best play for the player to move, with a best move and a line. Never a guess.

    It takes a position whose tiles are laid, with two players or with only one who can still move; for any other, or
    once `seconds` or `nodes` run out, it raises `UnsolvedError`. With `margin` it also finds the exact final lead,
    which takes longer. A long run shows its `progress` in a notebook or terminal, or passes that to a function.

    With the `fast` extra it uses all idle cores, or so many `workers`. With `nodes` it uses one, and is repeatable.
    `memory` is the most bytes for its table. With an `executor`, such as a Dask client, parts of the proof run there.
    A `checkpoint` is a file that keeps what has been proved, so that the same call goes on after any kind of stop.
    """
    with Progress("Solving", 100, shown=bool(progress) and not callable(progress)) as bar:

        def report(share: float, text: str) -> None:
            if callable(progress):
                progress(f"Solving: {text}")
            bar.update(int(100 * share), text)

        steps = solve_steps(
            position,
            seconds=seconds,
            nodes=nodes,
            margin=margin,
            report=report,
            workers=workers,
            memory=memory,
            executor=executor,
            checkpoint=checkpoint,
        )
        return finish(steps)


def solve_steps(
    position: Position,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    margin: bool = False,
    report: Callable[[float, str], object] | None = None,
    workers: int | None = None,
    memory: float | None = None,
    executor: Executor | None = None,
    checkpoint: FilePath | None = None,
) -> Steps[Solution]:
    """`solve`, a few milliseconds at a time. `report` is told the share of the work that is done, and a status."""
    budget = Budget(*check_limits(seconds, nodes))
    workers = None if workers is None else whole_number("workers", workers, least=1, most=MOST_WORKERS)
    memory = None if memory is None else int(real_number("memory, in bytes,", memory, least=MEGABYTE))
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise TypeError(f"executor is a concurrent.futures.Executor or a Dask client, not {excerpt(executor)}.")
    if isinstance(position, Position) and position.to_move is None:
        if (stuck := turn_of(position)) is None:
            raise GameOverError("game_over")
        return Solution(position, stuck, result_of(result_for(position, stuck)), (), None, 0)
    mover_of(position)
    if not is_solvable(position):
        raise UnsolvedError(
            "Only a position whose tiles are laid can be solved, with two players or with only one who can still move. "
            "Use analyse for any other."
        )
    budget.use_cores(workers if executor is None else 1)
    new_prover = Prover if executor is None else partial(SpreadProver, executor=executor, most=workers, memory=memory)
    margin = (margin or is_alone(position)) and position.rules.victory == "pastures"
    while True:
        # However short this run is, its table must hold all that earlier ones have saved.
        with proof_tables(position, budget if checkpoint is None else Budget(), memory) as tables:
            saved = None if checkpoint is None else Checkpoint(checkpoint, position, tables, budget)
            prover = new_prover(position, tables, budget)
            steps = _reporting(_solve(prover, margin, new_prover), prover, report)
            try:
                solution = yield from steps if saved is None else saved.keeping(steps)
            except OutOfBudgetError:
                advice = "analyse gives estimates." if saved is None else "The same call goes on from the checkpoint."
                raise UnsolvedError(f"Not solved within the limit ({_effort(budget)}). {advice}") from None
        if solution is not None:
            return solution
        budget.visited = 0  # So that `nodes` gives the same answer whenever numba got ready.


def _reporting(
    steps: Steps[Solution], prover: Prover, report: Callable[[float, str], object] | None
) -> Steps[Solution | None]:
    """Returns None as soon as the proof had better start again, because numba has got ready and brings threads."""
    due = perf_counter() + PROGRESS_SECONDS
    with closing(steps):
        try:
            while prover.tables.backend.has_threads or not has_numba(len(prover.position.cells)):
                yield next(steps)
                if report and perf_counter() >= due:
                    due = perf_counter() + PROGRESS_SECONDS
                    tried, moves, share = prover.progress
                    aim = {1: "a win", 0: "a draw"}.get(prover.goal, "the margin")
                    report(
                        share, f"{_effort(prover.budget)}; {tried} of {moves} moves tried for {aim}, about {share:.1%}"
                    )
        except StopIteration as stop:
            solution: Solution = stop.value
            return solution
    return None


def _solve(prover: Prover, margin: bool, new_prover: NewProver) -> Steps[Solution]:
    start, tables, budget = prover.position, prover.tables, prover.budget
    if start.players == 2 and free_pastures(start) >= WORTH_GUESSING and not is_alone(start):
        yield from prover.find_result((yield from Searcher(start, tables, budget).look_ahead(4)))
    yield from prover.find_grade() if margin else prover.find_result()
    line = yield from proved_line(prover, margin=margin, new_prover=new_prover)
    lead = lead_of(prover.low) if margin else None
    return Solution(start, mover_of(start), result_of(prover.sign), line, lead, budget.visited)


def _effort(budget: Budget) -> str:
    return f"{perf_counter() - budget.started:.1f} s, {budget.visited:,} positions"
