"""How a move compares with the best one."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias, get_args

from vollschaf._base.checks import one_of, real_number, whole_number
from vollschaf._engine.search.analysis import FREE_EFFORT, lead
from vollschaf._engine.search.budget import Budget, OutOfBudgetError, Steps, mover_of
from vollschaf._engine.search.kernel.board import COMPILED_CELLS
from vollschaf._engine.search.memory import Tables, final_field_size
from vollschaf._engine.search.results import MoveValue, Result, result_of
from vollschaf._engine.search.searcher import Searcher, full_depth
from vollschaf._engine.search.solver import Prover, is_solvable, nodes_before_proof, proof_tables
from vollschaf._rules import Move, Position
from vollschaf._rules.moves import as_move
from vollschaf._rules.position import free_pastures

MISTAKE = 1.0
BLUNDER = 2.5
"""In pastures of final lead."""

NODES, NODES_ON_A_VAST_FIELD = 300_000, 5_000
"""What a move gets if the caller sets no limit. Fields that are too large to compile are searched far more slowly."""

PROOF_EFFORT, MOST_FREE_FOR_PROOF = 10, 23
"""With so few free pastures, a move that looks like a mistake gets this many times the usual nodes for a proof."""

Mark: TypeAlias = Literal["", "?", "??"]

RANKS: dict[Result | None, int] = {"loss": -1, "draw": 0, "win": 1}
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
        return self.exact, self.results_are_proved, self.nodes

    @property
    def results_are_proved(self) -> bool:
        return self.played.result is not None and self.best.result is not None

    @property
    def needs_proof(self) -> bool:
        """Whether the move is blamed on an estimate, where the solver has a good chance and has yet to try."""
        position = self.position
        is_blamed = bool(self.mark) or _prospect(self.played) < _prospect(self.best)
        is_in_reach = is_solvable(position) and free_pastures(position) <= MOST_FREE_FOR_PROOF
        return is_blamed and is_in_reach and not self.results_are_proved and self.nodes < proof_nodes(position)

    @property
    def is_thorough(self) -> bool:
        """Whether a search with the usual effort would add nothing."""
        return self.exact or (self.nodes >= usual_nodes(self.position) and not self.needs_proof)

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
        return played is not None and best is not None and RANKS[played] < RANKS[best]

    @property
    def mark(self) -> Mark:
        if self.spoils_result or self.cost >= BLUNDER:
            return "??"
        return "?" if self.cost >= MISTAKE else ""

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
    return RANKS.get(value.result, (value.value > 0) - (value.value < 0))


def usual_nodes(position: Position) -> int:
    return NODES if final_field_size(position) <= COMPILED_CELLS else NODES_ON_A_VAST_FIELD


def proof_nodes(position: Position) -> int:
    return PROOF_EFFORT * usual_nodes(position)


def budget_for(position: Position, seconds: float | None = None, nodes: int | None = None) -> Budget:
    """The caller's limits. Without any, the clock has no say, so the coach says the same on every machine."""
    return Budget(seconds, usual_nodes(position) if seconds is None and nodes is None else nodes)


def _nodes_for_estimates(position: Position, budget: Budget) -> float:
    """Where a proof might fit into the budget, no deeper lookahead starts once an eighth of the budget is spent."""
    likely = nodes_before_proof(position)
    might_fit = is_solvable(position) and 2 ** free_pastures(position) <= 16 * budget.nodes
    return min(likely, budget.nodes / 8) if might_fit else likely


def verdict_steps(
    position: Position, move: Move, seconds: float | None = None, nodes: int | None = None
) -> Steps[Finding]:
    """Judges a move within the caller's limits. Without any, the solver checks what an estimate calls a mistake."""
    finding = yield from judge_steps(position, move, budget_for(position, seconds, nodes))
    if seconds is not None or nodes is not None or not finding.needs_proof:
        return finding
    budget = Budget(nodes=proof_nodes(position))
    with proof_tables(position, budget, None) as tables:
        finding = yield from _with_proofs(finding, tables, budget, margins=False)
    return replace(finding, nodes=budget.nodes)


def judge_steps(position: Position, move: Move | None, budget: Budget) -> Steps[Finding]:
    """Judges a legal placing or split; or, with no `move`, the best one.

    On a field from the box it looks one move ahead whatever the limit; on a vast one it may value just the one move.
    """
    mover_of(position)
    moves = position.legal_moves()
    with Tables(position, budget.table_entries()) as tables:
        unlimited, searcher = Searcher(position, tables, Budget()), Searcher(position, tables, budget)
        only = MoveValue(move or moves[0], lead((yield from unlimited.look_ahead(1, only=move or moves[0]))))
        finding = Finding(position, only, only, compared=False)
        with suppress(OutOfBudgetError):
            is_small = len(moves) * len(position.cells) <= FREE_EFFORT
            finding = yield from _estimate(position, move, 1, unlimited if is_small else searcher)
            for depth in range(2, full_depth(position) + 1):
                if budget.visited >= _nodes_for_estimates(position, budget):
                    break
                finding = yield from _estimate(position, move, depth, searcher)
            if is_solvable(position):
                finding = yield from _with_proofs(finding, tables, budget, margins=True)
    effort = budget.visited if budget.is_spent else max(budget.visited, usual_nodes(position))
    return replace(finding, played=finding.played if move else finding.best, nodes=effort)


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


def _with_proofs(finding: Finding, tables: Tables, budget: Budget, *, margins: bool) -> Steps[Finding]:
    """Adds all that can be proved within the budget: first the results, and then the `margins`."""
    position, favourite = finding.position, finding.best
    own, any_move = Prover(position, tables, budget, finding.played.move), Prover(position, tables, budget)
    with suppress(OutOfBudgetError):
        yield from own.find_result(finding.played.value)
        any_move.low = own.low
        yield from any_move.find_result(favourite.value)
        finding = _proved(finding, own, any_move)
        if finding.best is finding.played and favourite.value > finding.played.value and any_move.high > own.low:
            # The result is kept. The favourite counts as better only if it is proved to keep the result too.
            other = Prover(position, tables, budget, favourite.move)
            if own.sign < 0 or (yield from other.reaches(own.sign)):
                value = _bounded(favourite, any_move).value
                if value > finding.played.value:
                    finding = replace(finding, best=MoveValue(favourite.move, value, False, finding.played.result))
        if margins:
            yield from own.find_grade()
            any_move.low = max(any_move.low, own.low)
            yield from any_move.find_grade()
            finding = _proved(finding, own, any_move)
    return finding


def _proved(finding: Finding, own: Prover, any_move: Prover) -> Finding:
    """Another move counts as the best only if it is proved to be better."""
    played = _bounded(finding.played, own)
    if any_move.low > own.high and any_move.best is not None:
        better = MoveValue(any_move.best, finding.best.value)
        return replace(finding, played=played, best=_bounded(better, any_move))
    if any_move.high > own.low:
        played = replace(played, exact=False)
    return replace(finding, played=played, best=played)


def _bounded(estimate: MoveValue, prover: Prover) -> MoveValue:
    low, high = prover.lead(prover.low), prover.lead(prover.high)
    return MoveValue(estimate.move, float(min(max(estimate.value, low), high)), low == high, result_of(prover.sign))
