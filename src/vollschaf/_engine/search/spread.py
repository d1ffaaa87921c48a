"""Spreads a proof over an executor, as jobs that each end within seconds.

A job asks whether one move reaches a goal. If its time runs out, the question gives way to one for each reply, and
those start from the facts that it found. Of a position's moves only the best is asked about while it is expected to
succeed; otherwise all are, at once.
"""

from collections.abc import Iterator
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from time import perf_counter, sleep
from typing import NamedTuple

from vollschaf._engine.search.analysis import estimate_moves
from vollschaf._engine.search.backends import warm_up
from vollschaf._engine.search.budget import STEP_SECONDS, Budget, OutOfBudgetError, Steps, finish
from vollschaf._engine.search.checkpoints import best_facts, learn
from vollschaf._engine.search.kernel.evaluation import PASTURE
from vollschaf._engine.search.memory import ENTRY, Tables
from vollschaf._engine.search.solver import Prover, proof_tables
from vollschaf._rules import Move, Position

LOCAL_NODES = 20_000
"""A question goes to the executor only if this many nodes don't answer it here."""
FIRST_JOB_SECONDS, LONGEST_JOB_SECONDS = 0.5, 30.0
"""The first jobs are short, so that there soon are enough of them for every worker."""
MOST_JOBS = 64
FACTS_PASSED_ON, FACTS_KEPT = 1 << 14, 1 << 11


class Answer(NamedTuple):
    reached: bool | None  # None if the time ran out.
    facts: bytes
    nodes: int


def run_job(position: Position, move: Move, goal: int, facts: bytes, seconds: float, memory: int | None) -> Answer:
    warm_up()
    reached = None
    with proof_tables(position, Budget(), memory) as tables:
        finish(learn(tables, facts, Budget()))
        budget = Budget(seconds)
        with suppress(OutOfBudgetError):
            reached = finish(Prover(position, tables, budget, move).reaches(goal))
        return Answer(reached, finish(best_facts(tables, FACTS_PASSED_ON, Budget())), budget.visited)


@dataclass(eq=False)
class _Question:
    """Whether `move` reaches `goal` for the mover in `position`."""

    position: Position
    move: Move
    goal: int
    is_promising: bool
    facts: bytes
    seconds: float
    reached: bool | None = None
    replies: list["_Question"] = field(default_factory=list)

    def answer(self) -> bool | None:
        if self.reached is None and self.replies and (reached := _any_reaches(self.replies)) is not None:
            self.reached = reached == (self.replies[0].position.to_move == self.position.to_move)
        if self.reached is not None:
            self.replies, self.facts = [], b""
        return self.reached


def _any_reaches(questions: list[_Question]) -> bool | None:
    answers = [question.answer() for question in questions]
    return True if True in answers else None if None in answers else False


def _urgent_questions(questions: list[_Question]) -> Iterator[_Question]:
    """The open questions that are worth a job now, the most urgent first."""
    for question in questions:
        if question.reached is None:
            yield from _urgent_questions(question.replies) if question.replies else [question]
            if question.is_promising:
                return


class SpreadProver(Prover):
    """Has at `most` so many jobs out at a time, each with a table of `memory` bytes."""

    def __init__(
        self,
        position: Position,
        tables: Tables,
        budget: Budget,
        *,
        executor: Executor,
        most: int | None,
        memory: int | None,
    ) -> None:
        super().__init__(position, tables, budget)
        self._executor, self._most, self._memory = executor, most or MOST_JOBS, memory
        self._questions: list[_Question] = []

    @property
    def progress(self) -> tuple[int, int, float]:
        return sum(each.reached is not None for each in self._questions), len(self._questions), _share(self._questions)

    def _attempt(self, goal: int) -> Steps[tuple[int, Move | None]]:
        if (local := (yield from self._try_here(self.position, None, goal))) is not None:
            return local.low if local.low >= goal else local.high, local.best
        facts = yield from best_facts(self.tables, FACTS_PASSED_ON, self.budget)
        self._questions = yield from self._ask(self.position, goal, facts, FIRST_JOB_SECONDS)
        jobs: dict[_Question, Future[Answer]] = {}
        try:
            while _any_reaches(self._questions) is None:
                yield from self._run_jobs(jobs)
        finally:
            for job in jobs.values():
                job.cancel()
        best = next((question.move for question in self._questions if question.reached), None)
        return goal if best else goal - 1, best

    def _run_jobs(self, jobs: dict[_Question, Future[Answer]]) -> Steps[None]:
        """Starts and cancels jobs to match the open questions, and returns once an answer has come in."""
        pressing = list(islice(_urgent_questions(self._questions), self._most))
        for question in jobs.keys() - set(pressing):
            jobs.pop(question).cancel()
        for question in pressing:
            if question not in jobs:
                if local := (yield from self._try_here(question.position, question.move, question.goal)):
                    question.reached = local.low >= question.goal
                    return
                task = question.position, question.move, question.goal, question.facts, question.seconds, self._memory
                jobs[question] = self._executor.submit(run_job, *task)
        while not (finished := [question for question, job in jobs.items() if job.done()]):
            self.budget.check()
            sleep(STEP_SECONDS)
            yield
        for question in finished:
            yield from self._take(question, jobs.pop(question).result())

    def _take(self, question: _Question, answer: Answer) -> Steps[None]:
        self.budget.visited += answer.nodes
        question.reached = answer.reached
        yield from learn(self.tables, answer.facts[: FACTS_KEPT * ENTRY], self.budget)
        if answer.reached is None:
            after = question.position.after(question.move)
            goal = question.goal if after.to_move == question.position.to_move else 1 - question.goal
            seconds = min(4 * question.seconds, LONGEST_JOB_SECONDS)
            question.replies = yield from self._ask(after, goal, answer.facts, seconds)

    def _ask(self, position: Position, goal: int, facts: bytes, seconds: float) -> Steps[list[_Question]]:
        values = yield from estimate_moves(position, position.legal_moves(), 4, self.tables, self.budget)
        aim = (2 * goal - 1) * PASTURE // 4
        moves = sorted(values, key=values.__getitem__, reverse=True)
        return [_Question(position, move, goal, values[move] > aim, facts, seconds) for move in moves]

    def _try_here(self, position: Position, only: Move | None, goal: int) -> Steps[Prover | None]:
        """A prover that has settled `goal`, if that was quick."""
        self.budget.check()
        short = Budget(self.budget.deadline - perf_counter(), LOCAL_NODES)
        prover = Prover(position, self.tables, short, only)
        try:
            yield from prover.reaches(goal)
        except OutOfBudgetError:
            return None
        finally:
            self.budget.visited += short.visited
        return prover


def _share(questions: list[_Question]) -> float:
    """Roughly how much of the work on a position is done."""
    first = next((question for question in questions if question.reached is None), None)
    if first is None or first.is_promising:
        return _share(first.replies) if first else float(bool(questions))
    return sum(_share(each.replies) if each.reached is None else 1 for each in questions) / len(questions)
