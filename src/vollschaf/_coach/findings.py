"""How a move compares with the best one."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, TypeAlias, get_args

from vollschaf._base.checks import one_of, real_number, whole_number
from vollschaf._rules import Move, Position
from vollschaf._rules.moves import as_move
from vollschaf._rules.position import free_pastures
from vollschaf._search.analysis import FREE_EFFORT, lead
from vollschaf._search.budget import Budget, OutOfBudgetError, Steps, mover_of
from vollschaf._search.kernel.board import COMPILED_CELLS
from vollschaf._search.memory import Tables, final_field_size
from vollschaf._search.results import MoveValue, Result, result_of
from vollschaf._search.searcher import Searcher, full_depth
from vollschaf._search.solver import Prover, is_solvable, nodes_before_proof

MISTAKE = 1.0
BLUNDER = 2.5
"""In pastures of final lead."""

NODES, NODES_ON_A_VAST_FIELD = 300_000, 5_000
"""What a move gets if the caller sets no limit. Fields that are too large to compile are searched far more slowly."""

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
    nodes: int = field(default=0, compare=False)
    """The effort behind it. A search that ended early because nothing was left to find counts as the usual effort."""

    @property
    def strength(self) -> tuple[bool, bool, int]:
        """Of two findings on one move, the one to keep has the greater strength."""
        return self.exact, self.played.result is not None and self.best.result is not None, self.nodes

    @property
    def is_thorough(self) -> bool:
        """Whether a search with the usual effort would add nothing."""
        return self.exact or self.nodes >= usual_nodes(self.position)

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

    def is_better_than(self, other: "Finding") -> bool:
        """Compares two moves in one position. Estimates have to differ by half a pasture, as they are not exact."""
        own, theirs = self.played, other.played
        if own.result and theirs.result and own.result != theirs.result:
            return _RANKS[own.result] > _RANKS[theirs.result]
        return own.value > theirs.value if own.exact and theirs.exact else own.value >= theirs.value + 0.5

    def data(self) -> dict[str, Any]:
        """As plain JSON. The reason is left out: the rules give it again without a search."""
        values = {"played": self.played, "best": self.best}
        numbers = {name: [v.value, v.exact, v.result] for name, v in values.items()}
        return {"better": str(self.best.move), **numbers, "nodes": self.nodes}

    @staticmethod
    def from_data(position: Position, move: Move, data: Any) -> "Finding | None":
        """None if `data` is no finding for this position, so that the move is judged afresh."""
        try:
            better = as_move(data["better"])
            position.after(better)
            played, best = _read_value(move, *data["played"]), _read_value(better, *data["best"])
            return Finding(position, played, best, nodes=whole_number("nodes", data.get("nodes", 0)))
        except (KeyError, TypeError, ValueError):
            return None


def _read_value(move: Move, value: object, exact: object, result: object) -> MoveValue:
    number = real_number("A value", value, least=-_WIDEST_LEAD, most=_WIDEST_LEAD)
    return MoveValue(move, number, exact is True, one_of("result", result, (None, *get_args(Result))))


def _prospect(value: MoveValue) -> int:
    return _RANKS.get(value.result, (value.value > 0) - (value.value < 0))


def usual_nodes(position: Position) -> int:
    return NODES if final_field_size(position) <= COMPILED_CELLS else NODES_ON_A_VAST_FIELD


def budget_for(position: Position, seconds: float | None = None, nodes: int | None = None) -> Budget:
    """The caller's limits. Without any, the clock has no say, so the coach says the same on every machine."""
    return Budget(seconds, usual_nodes(position) if seconds is None and nodes is None else nodes)


def _nodes_for_estimates(position: Position, budget: Budget) -> float:
    """Where a proof might fit into the budget, no deeper lookahead starts once an eighth of the budget is spent."""
    likely = nodes_before_proof(position)
    might_fit = is_solvable(position) and 2 ** free_pastures(position) <= 16 * budget.nodes
    return min(likely, budget.nodes / 8) if might_fit else likely


def judge_steps(position: Position, move: Move | None, budget: Budget) -> Steps[Finding]:
    """Judges a legal placing or split; or, with no `move`, the best one.

    On a field from the box it looks one move ahead whatever the limit; on a vast one it may value just the one move.
    """
    mover_of(position)
    moves = position.legal_moves()
    with Tables(position, budget.table_entries()) as tables:
        free, searcher = Searcher(position, tables, Budget()), Searcher(position, tables, budget)
        only = MoveValue(move or moves[0], lead((yield from free.look_ahead(1, only=move or moves[0]))))
        finding, effort = Finding(position, only, only, compared=False), 0
        with suppress(OutOfBudgetError):
            is_small = len(moves) * len(position.cells) <= FREE_EFFORT
            finding = yield from _estimate(position, move, 1, free if is_small else searcher)
            for depth in range(2, full_depth(position) + 1):
                if budget.visited >= _nodes_for_estimates(position, budget):
                    break
                finding = yield from _estimate(position, move, depth, searcher)
            if is_solvable(position):
                own, any_move = Prover(position, tables, budget, finding.played.move), Prover(position, tables, budget)
                # The result comes first, in case the budget ends before the margin is known.
                for find in (partial(Prover.find_result, guess=finding.played.value), Prover.find_grade):
                    yield from find(own)
                    any_move.low = max(any_move.low, own.low)
                    yield from find(any_move)
                    finding = _proved(finding, own, any_move)
            effort = usual_nodes(position)
    return replace(finding, played=finding.played if move else finding.best, nodes=max(effort, budget.visited))


def _estimate(position: Position, move: Move | None, depth: int, searcher: Searcher) -> Steps[Finding]:
    yield from searcher.look_ahead(depth)
    favourite = searcher.best_move
    assert favourite is not None
    # The search of all moves cuts some short, so the two are valued again on equal terms.
    best = MoveValue(favourite, lead((yield from searcher.look_ahead(depth, only=favourite))))
    if move is None or move == favourite:
        return Finding(position, best, best)
    played = MoveValue(move, lead((yield from searcher.look_ahead(depth, only=move))))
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
