"""How a move compares with the best one."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias, get_args

from vollschaf._base.checks import one_of, real_number
from vollschaf._rules import Move, Position
from vollschaf._rules.moves import as_move
from vollschaf._search.analysis import FREE_EFFORT, lead
from vollschaf._search.budget import Budget, OutOfBudgetError, Steps, mover_of
from vollschaf._search.machine import Machine, full_depth
from vollschaf._search.memory import Tables
from vollschaf._search.results import MoveValue, Result, result_of
from vollschaf._search.solver import Prover, is_solvable, nodes_before_proof

MISTAKE = 1.0
BLUNDER = 2.5
"""In pastures of final lead."""

Mark: TypeAlias = Literal["", "?", "??"]

_RANKS: dict[Result | None, int] = {"loss": -1, "draw": 0, "win": 1}
_WIDEST_LEAD = 10**6


@dataclass(frozen=True)
class Finding:
    """The move `played` in `position` and the `best` one found, valued by one search for the player who moves."""

    position: Position
    played: MoveValue
    best: MoveValue
    compared: bool = True
    """False if the budget ended before any other move was valued."""

    @property
    def exact(self) -> bool:
        """Whether the cost is proved."""
        return self.played.exact and self.best.exact

    @property
    def cost(self) -> float:
        """The final lead that is lost, in pastures; nothing, where pastures don't count."""
        counts = self.position.rules.victory == "pastures"
        return max(0.0, round(self.best.value - self.played.value, 2)) if counts else 0.0

    @property
    def spoils_result(self) -> bool:
        """Whether it is proved that the move gives away a win or a draw."""
        played, best = self.played.result, self.best.result
        return played is not None and best is not None and _RANKS[played] < _RANKS[best]

    @property
    def turns_game(self) -> bool:
        """Whether the mover's prospects, proved or expected, are worse for it: from ahead to level or behind, say."""
        return _prospect(self.played) < _prospect(self.best)

    @property
    def mark(self) -> Mark:
        if self.spoils_result or self.cost >= BLUNDER:
            return "??"
        return "?" if self.cost >= MISTAKE else ""

    def data(self) -> dict[str, Any]:
        """As plain JSON. The reason is left out: the rules give it again without a search."""
        values = {"played": self.played, "best": self.best}
        return {"better": str(self.best.move)} | {name: [v.value, v.exact, v.result] for name, v in values.items()}

    @staticmethod
    def from_data(position: Position, move: Move, data: Any) -> "Finding | None":
        """None if `data` is no finding for this position, so that the move is judged afresh."""
        try:
            better = as_move(data["better"])
            position.after(better)
            return Finding(position, _read_value(move, *data["played"]), _read_value(better, *data["best"]))
        except (KeyError, TypeError, ValueError):
            return None


def _read_value(move: Move, value: object, exact: object, result: object) -> MoveValue:
    number = real_number("A value", value, least=-_WIDEST_LEAD, most=_WIDEST_LEAD)
    return MoveValue(move, number, exact is True, one_of("result", result, (None, *get_args(Result))))


def _prospect(value: MoveValue) -> int:
    return _RANKS.get(value.result, (value.value > 0) - (value.value < 0))


def judge_steps(position: Position, move: Move | None, budget: Budget) -> Steps[Finding]:
    """Judges a legal placing or split; or, with no `move`, the best one.

    On a field from the box it looks one move ahead whatever the limit; on a vast one it may value just the one move.
    """
    mover_of(position)
    moves = position.legal_moves()
    with Tables(position, budget.table_entries()) as tables:
        free, machine = Machine(position, tables, Budget()), Machine(position, tables, budget)
        only = MoveValue(move or moves[0], lead((yield from free.look_ahead(1, only=move or moves[0]))))
        finding = Finding(position, only, only, compared=False)
        with suppress(OutOfBudgetError):
            is_small = len(moves) * len(position.cells) <= FREE_EFFORT
            finding = yield from _estimate(position, move, 1, free if is_small else machine)
            for depth in range(2, full_depth(position) + 1):
                if budget.visited >= nodes_before_proof(position):
                    break
                finding = yield from _estimate(position, move, depth, machine)
            if is_solvable(position):
                own, any_move = Prover(position, tables, budget, finding.played.move), Prover(position, tables, budget)
                # The result comes first, in case the budget ends before the margin is known.
                for find in (Prover.find_result, Prover.find_grade):
                    yield from find(own)
                    any_move.low = max(any_move.low, own.low)
                    yield from find(any_move)
                    finding = _proved(finding, own, any_move)
    return finding if move else replace(finding, played=finding.best)


def _estimate(position: Position, move: Move | None, depth: int, machine: Machine) -> Steps[Finding]:
    yield from machine.look_ahead(depth)
    favourite = machine.best_move
    assert favourite is not None
    # The search of all moves cuts some short, so the two are valued again on equal terms.
    best = MoveValue(favourite, lead((yield from machine.look_ahead(depth, only=favourite))))
    if move is None or move == favourite:
        return Finding(position, best, best)
    played = MoveValue(move, lead((yield from machine.look_ahead(depth, only=move))))
    return Finding(position, played, best if best.value > played.value else played)


def _proved(finding: Finding, own: Prover, any_move: Prover) -> Finding:
    played = _bounded(finding.played, own)
    if any_move.low > own.high and any_move.best is not None:
        return replace(finding, played=played, best=_bounded(replace(finding.best, move=any_move.best), any_move))
    if any_move.high == own.low:
        return replace(finding, played=played, best=played)
    # Only the position's result is known. Unless that is a loss, the favourite may not keep it.
    best = replace(_bounded(finding.best, any_move), exact=False, result="loss" if any_move.sign < 0 else None)
    is_better = best.move != played.move and best.value > played.value
    return replace(finding, played=played, best=best if is_better else played)


def _bounded(estimate: MoveValue, prover: Prover) -> MoveValue:
    low, high = prover.lead(prover.low), prover.lead(prover.high)
    return MoveValue(estimate.move, float(min(max(estimate.value, low), high)), low == high, result_of(prover.sign))
