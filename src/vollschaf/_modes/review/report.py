"""How the coach's report looks: a chart of the game, and its mistakes."""

from vollschaf._coach import LineReport
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, Chart
from vollschaf._modes.review.values import height
from vollschaf._records.tree import Node
from vollschaf._text import review as words
from vollschaf._text.game import move_entry


def report_blocks(report: LineReport, current: Node, coordinates: bool) -> list[Block]:
    done, total, mistakes = len(report.findings), len(report.subjects), report.mistakes
    blocks: list[Block] = [_chart(report, current)]
    if not report.finished:
        blocks.append(controls.meter(words.PROGRESS(done=done, total=total), done / total))
    elif not mistakes:
        blocks.append(controls.text(words.NO_MISTAKES, "quiet"))
    for node, finding in mistakes.items():
        played, best = move_entry(finding.played.move, coordinates), move_entry(finding.best.move, coordinates)
        label = words.MISTAKE(ply=node.ply, played=played, mark=finding.mark, best=best)
        details = {"node": node.number}
        blocks.append(controls.button(label, "visit", details, seat=node.seat, look="link", pressed=node is current))
    return blocks


def _chart(report: LineReport, current: Node) -> Chart:
    """One line from Red's side for two players; for more, a line each, through their own moves."""
    duel, judged = report.line[0].position.players == 2, report.judged
    points = {
        node: (node.ply, round(height(finding.played) * (-1 if duel and node.seat else 1), 2))
        for node, finding in judged.items()
    }
    lines: dict[int, list[tuple[int, float]]] = {}
    for node, point in points.items():
        lines.setdefault(0 if duel else node.seat, []).append(point)
    return {
        "kind": "chart",
        "label": words.CHART,
        "first": report.subjects[0].ply - 1,
        "last": report.line[-1].ply,
        "current": current.ply,
        "duel": duel,
        "lines": [{"seat": seat, "points": course} for seat, course in lines.items()],
        "flags": [points[node] for node, finding in judged.items() if finding.mark],
    }
