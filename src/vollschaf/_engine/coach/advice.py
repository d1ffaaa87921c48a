"""What the coach is asked during a game: for a hint, whether to warn, and whether a second try will do."""

from contextlib import suppress
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from vollschaf._engine.coach.findings import RANKS, Finding, budget_for, judge_steps, proof_nodes, verdict_steps
from vollschaf._engine.coach.reasons import (
    SEEN_ON_THE_FIELD,
    Reason,
    landing,
    reason_for,
    reason_of,
    visible_reason_against,
)
from vollschaf._engine.search.budget import Budget, OutOfBudgetError, Steps
from vollschaf._engine.search.choice import choose
from vollschaf._engine.search.results import MoveValue
from vollschaf._engine.search.solver import Prover, proof_tables
from vollschaf._rules import LayTile, Move, Position

Grade: TypeAlias = Literal["best", "saves", "better", "no_better", "unsure"]
"""What is proved of a second try. "saves" means that it keeps the win or the draw which the mistake gave away."""


class Advice(NamedTuple):
    move: Move
    reason: Reason


class GradedTry(NamedTuple):
    move: Move
    grade: Grade
    reason: Reason


def hint_steps(position: Position, *, nodes: int | None = None) -> Steps[Advice]:
    """The best move that can be found, and what speaks for it."""
    if position.phase == "laying":
        tile = yield from choose(position, budget_for(position, nodes=nodes), Random(0))
        return Advice(tile, reason_for(position, tile))
    finding = yield from judge_steps(position, None, budget_for(position, nodes=nodes))
    return Advice(finding.best.move, reason_of(finding))


def warning_steps(position: Position, move: Move, *, nodes: int | None = None) -> Steps[Reason | None]:
    """Why a legal `move` is a large blunder; None if it is none."""
    if isinstance(move, LayTile):
        return None
    finding = yield from verdict_steps(position, move, nodes=nodes)
    return reason_of(finding) if finding.mark == "??" else None


def can_be_retried(mistake: Finding) -> bool:
    """Whether the mistake is proved, so that other moves can be measured against it, and its reason can be seen."""
    is_proved = mistake.spoils_result or (mistake.exact and mistake.cost > 0)
    return is_proved and visible_reason_against(mistake.position, mistake.played.move, mistake.best.move) is not None


def retry_steps(mistake: Finding, move: Move, *, nodes: int | None = None) -> Steps[GradedTry]:
    """Grades a legal `move` in place of a proved `mistake`. The move played and the report's best need no search."""
    if move == mistake.played.move:
        return _graded(mistake, move, "no_better")
    if move == mistake.best.move:
        return answer_to(mistake)
    position = mistake.position
    budget = Budget(nodes=nodes or 2 * proof_nodes(position))
    reached: Grade = "no_better"
    with proof_tables(position, budget, None) as tables, suppress(OutOfBudgetError):
        prover = Prover(position, tables, budget, move)
        for grade, goal in _goals(mistake).items():
            if not (yield from prover.reaches(goal)):
                break
            reached = grade
        return _graded(mistake, move, reached)
    return _graded(mistake, move, "saves" if reached == "saves" else "unsure")


def answer_to(mistake: Finding) -> GradedTry:
    return _graded(mistake, mistake.best.move, list(_goals(mistake))[-1])


def _goals(mistake: Finding) -> dict[Grade, int]:
    """The solver's grade that a try has to reach for each verdict, from the least to the most."""
    played, best = mistake.played, mistake.best
    has_margins = mistake.exact and mistake.position.rules.victory == "pastures"
    goals: dict[Grade, int] = {"better": 1 + (_exact_grade(played) if has_margins else RANKS[played.result])}
    if mistake.spoils_result:
        goals["saves"] = RANKS[best.result]
    if has_margins:
        goals["best"] = _exact_grade(best)
    return goals


def _exact_grade(value: MoveValue) -> int:
    return 2 * round(value.value) + RANKS[value.result]


def _graded(mistake: Finding, move: Move, grade: Grade) -> GradedTry:
    """The reason is one that can be seen, or else what has been proved."""
    position, cells = mistake.position, (landing(move),)
    if grade == "unsure":
        return GradedTry(move, grade, Reason("not_judged", cells))
    if grade == "no_better":
        loss = f"gives_up_{mistake.best.result}" if mistake.spoils_result else "costs"
        return GradedTry(move, grade, visible_reason_against(position, move, mistake.best.move) or Reason(loss, cells))
    merit = reason_for(position, move)
    if merit.code in SEEN_ON_THE_FIELD:
        return GradedTry(move, grade, merit)
    if grade != "better" and mistake.best.result == "win":
        return GradedTry(move, grade, Reason("wins", cells))
    return GradedTry(move, grade, Reason("improves", cells))
