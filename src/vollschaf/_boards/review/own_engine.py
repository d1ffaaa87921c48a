"""A user's function in the engine's place: its scores as a list and as arrows, and what the solver says to them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import inf, isfinite, isinf
from typing import Any, TypeAlias

from vollschaf._base.checks import excerpt, real_number
from vollschaf._base.text import Words, _, joined, number
from vollschaf._boards import controls
from vollschaf._boards.games.pasture_names import move_label
from vollschaf._boards.review.panel import PROVED, PROVED_SIGNS, SLOTS, show_moves
from vollschaf._boards.views import Block
from vollschaf._engine.coach.findings import RANKS
from vollschaf._engine.search import Analysis, MoveValue
from vollschaf._engine.search.analysis import distinct_moves
from vollschaf._grid.scene import Scene
from vollschaf._rules import Move, Position
from vollschaf._rules.errors import explain
from vollschaf._rules.moves import as_move

Scorer: TypeAlias = Callable[[Position], Mapping[Any, float]]

_THINNEST, _THICKEST = 4, 17
_NO_BETTER_RESULT = {
    "win": _("Solver: the first move wins."),
    "draw": _("Solver: the first move draws, and none wins."),
    "loss": _("Solver: every move loses."),
}


@dataclass(frozen=True)
class Scores:
    """What a function has said about `position`: its `moves`, best first, or else the `problem` with its answer."""

    position: Position
    moves: tuple[MoveValue, ...] = ()
    problem: Words = ""

    @property
    def shown(self) -> list[MoveValue]:
        return distinct_moves(self.moves)[: SLOTS - 1]

    def weight(self, entry: MoveValue) -> float:
        """From 0 for the lowest score to 1 for the highest. Infinite scores don't squeeze the others together."""
        if isinf(entry.value):
            return float(entry.value > 0)
        finite = [each.value for each in self.moves if isfinite(each.value)]
        highest, lowest = finite[0], finite[-1]
        return (entry.value - lowest) / (highest - lowest) if highest > lowest else 0.5

    def overruled(self, analysis: Analysis | None) -> dict[Move, tuple[MoveValue, MoveValue]]:
        """The shown moves that are proved worse than one which has no higher score; each with those two proofs."""
        proofs = {entry.move: entry for entry in (analysis.moves if analysis else ()) if entry.result}
        scores = {entry.move: entry.value for entry in self.moves}
        found = {}
        for entry in self.shown:
            rivals = [proof for move, proof in proofs.items() if scores.get(move, -inf) <= entry.value]
            own = proofs.get(entry.move)
            if own and RANKS[rivals[0].result] > RANKS[own.result]:
                found[entry.move] = own, rivals[0]
        return found


def read_scores(position: Position, answer: Any) -> Scores:
    if not hasattr(answer, "items") or not len(answer):
        wanted = _("It should return a dictionary from moves to scores, not {answer}.", answer=excerpt(answer))
        return Scores(position, problem=wanted)
    moves = []
    for move, score in answer.items():
        try:
            position.after(move)
            value = float(score) if score in (inf, -inf) else real_number("A score", score)
            moves.append(MoveValue(as_move(move), value))
        except (TypeError, ValueError) as error:
            fault = _("It gave {move} the score {score}.", move=excerpt(move), score=excerpt(score))
            return Scores(position, problem=joined([fault, explain(error)]))
    return Scores(position, tuple(sorted(moves, key=lambda entry: -entry.value)))


def show_scores(scene: Scene, scores: Scores, analysis: Analysis | None) -> None:
    overruled, shown = scores.overruled(analysis), scores.shown
    looks = {}
    for entry in shown:
        width = _THINNEST + (_THICKEST - _THINNEST) * scores.weight(entry)
        looks[entry.move] = "red" if entry.move in overruled else "blue", width
    if shown and shown[0].move in overruled:
        better = overruled[shown[0].move][1]
        if better in distinct_moves([*shown, better]):  # Two arrows to one pasture would cover each other.
            looks[better.move] = "green", _THICKEST / 2
    show_moves(scene, looks)


def score_blocks(
    scores: Scores | None, analysis: Analysis | None, name: str, names: Sequence[Words], coordinates: bool
) -> list[Block]:
    """As many blocks as the engine's, so that nothing below them jumps."""
    rows: list[Block] = []
    title: Words = _("Calculating …")
    if scores:
        position, overruled = scores.position, scores.overruled(analysis)
        title = _("Scores from {function}, for {name}", function=name, name=names[position.to_move or 0])
        for entry in scores.shown:
            parts = [move_label(entry.move, position.cells, coordinates), _score_words(entry.value)]
            if entry.move in overruled:
                parts.append(joined([PROVED_SIGNS["loss"], PROVED[str(overruled[entry.move][0].result)]]))
            rows.append(_move_button(joined(parts, " · "), entry.move, position))
        if scores.moves:
            rows.append(_solvers_verdict(scores, analysis, coordinates))
    return [controls.text(title), {"kind": "slots", "count": SLOTS, "blocks": rows}]


def _score_words(score: float) -> Words:
    needs_no_fraction = score.is_integer() or abs(score) >= 100
    return number(score, ".0f" if needs_no_fraction and abs(score) < 1e9 else ".3g")


def _move_button(label: Words, move: Move, position: Position) -> Block:
    return controls.button(label, "move", {"move": str(move)}, seat=position.to_move, look="link", move=move)


def _solvers_verdict(scores: Scores, analysis: Analysis | None, coordinates: bool) -> Block:
    position, favourite = scores.position, scores.moves[0].move
    if proofs := scores.overruled(analysis).get(favourite):
        better = proofs[1]
        said = _("Solver: {move} wins") if better.result == "win" else _("Solver: {move} draws")
        label = said(move=move_label(better.move, position.cells, coordinates))
        return _move_button(label, better.move, position)
    results = {entry.move: entry.result for entry in (analysis.moves if analysis else ())}
    result = results.get(favourite)
    if result == "win" or (result and all(RANKS.get(other, 1) <= RANKS[result] for other in results.values())):
        return controls.text(_NO_BETTER_RESULT[str(result)], "quiet")
    return controls.text(_("The solver has no verdict so far."), "quiet")
