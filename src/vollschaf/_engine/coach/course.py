"""The course of a game as heights for a chart, from -1 for a proved loss to 1 for a proved win."""

from math import tanh

from vollschaf._engine.coach.reports import LineReport
from vollschaf._engine.search import MoveValue
from vollschaf._records.tree import Node

_PROVED_HEIGHTS = {"win": 1.0, "draw": 0.0, "loss": -1.0}


def height(value: MoveValue) -> float:
    """For the mover. Only a proved result reaches the ends."""
    return _PROVED_HEIGHTS[value.result] if value.result else height_of_lead(value.value)


def height_of_lead(pastures: float) -> float:
    return 0.9 * tanh(pastures / 3)


def heights(report: LineReport) -> dict[Node, float]:
    """For each judged move: from Red's side in a game for two, and otherwise from its own player's."""
    is_duel = report.line[0].position.players == 2
    return {
        node: round(height(finding.played) * (-1 if is_duel and node.seat else 1), 2)
        for node, finding in report.judged.items()
    }


def proved_from(report: LineReport) -> int | None:
    """The number of the first move from which every judged move has a proved result."""
    first = None
    for node, finding in report.judged.items():
        first = (first or node.ply) if finding.played.result else None
    return first
