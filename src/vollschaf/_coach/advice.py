"""What the coach is asked during a game: for a hint, whether to warn, and whether a second try will do."""

from random import Random
from typing import Literal, NamedTuple

from vollschaf._coach.findings import Finding, budget_for, judge_steps
from vollschaf._coach.reasons import Reason, reason_for, reason_of
from vollschaf._rules import LayTile, Move, Position
from vollschaf._search.budget import Steps
from vollschaf._search.choice import choose


class Advice(NamedTuple):
    """`grade` says whether the move is as good as any, better than the mistake that it replaces, or no better."""

    move: Move
    grade: Literal["best", "better", "no_better"]
    reason: Reason


def hint_steps(position: Position, *, nodes: int | None = None) -> Steps[Advice]:
    """The best move that can be found, and what speaks for it."""
    if position.phase == "laying":
        tile = yield from choose(position, budget_for(position, nodes=nodes), Random(0))
        return Advice(tile, "best", reason_for(position, tile))
    finding = yield from judge_steps(position, None, budget_for(position, nodes=nodes))
    return Advice(finding.best.move, "best", reason_of(finding))


def warning_steps(position: Position, move: Move, *, nodes: int | None = None) -> Steps[Reason | None]:
    """Why a legal `move` is a large blunder; None if it is none."""
    if isinstance(move, LayTile):
        return None
    finding = yield from judge_steps(position, move, budget_for(position, nodes=nodes))
    return reason_of(finding) if finding.mark == "??" else None


def retry_steps(mistake: Finding, move: Move, *, nodes: int | None = None) -> Steps[Advice]:
    """Grades a legal `move` in place of a `mistake`. The move played and the report's best need no search."""
    if move == mistake.played.move:
        finding = mistake
    elif move == mistake.best.move:
        finding = Finding(mistake.position, mistake.best, mistake.best)
    else:
        finding = yield from judge_steps(mistake.position, move, budget_for(mistake.position, nodes=nodes))
    if finding.compared and not finding.mark and not (finding.exact and finding.cost):
        return Advice(move, "best", reason_of(finding))
    if finding.compared and finding.is_better_than(mistake):
        return Advice(move, "better", reason_for(mistake.position, move))
    return Advice(move, "no_better", reason_of(finding))
