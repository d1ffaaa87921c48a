"""How the coach's report looks: a chart of the game, and its mistakes."""

from collections.abc import Sequence

from vollschaf._base.text import Words, _, joined
from vollschaf._boards import controls
from vollschaf._boards.games.pasture_names import move_label
from vollschaf._boards.games.position_view import show_reason
from vollschaf._boards.views import Block, Chart, View
from vollschaf._engine.coach import Finding, LineReport, reason_of
from vollschaf._engine.coach.course import height_of_lead, heights, proved_from
from vollschaf._engine.coach.sentences import mistake_sentences, reason_sentence, report_heading, report_summary
from vollschaf._records.tree import Node
from vollschaf._rules.sentences import COLOUR_NAMES

CHART_ENDS = (_("Win"), _("Loss"))

EVERYONE = -1


def whose_moves(player: int | None, names: Sequence[Words]) -> Block:
    options = {str(EVERYONE): _("Everyone's")} | {str(seat): name for seat, name in enumerate(names)}
    chosen = str(EVERYONE if player is None else player)
    return controls.field("select", "whose", _("Whose moves"), chosen, "whose", options=options)


def report_blocks(report: LineReport, current: Node, names: Sequence[Words], coordinates: bool) -> list[Block]:
    total, mistakes = len(report.subjects), report.mistakes
    done = total - len(report.waiting)
    blocks: list[Block] = [controls.text(report_heading(report, names), "quiet"), _chart(report, current)]
    if not report.finished:
        return [*blocks, controls.meter(_("{done} of {total} moves checked", done=done, total=total), done / total)]
    summary = report_summary(report)
    if turning := report.turning_point:
        blocks.append(controls.button(summary, "visit", {"node": turning.number}, icon="turn", look="link"))
    else:
        blocks.append(controls.text(summary))
    for node, finding in mistakes.items():
        title = _("Move {number}, {name} {mark}", number=node.ply, name=names[node.seat], mark=finding.mark)
        played, details = finding.played.move, {"node": node.number}
        label_of_move = joined([title, move_label(played, finding.position.cells, coordinates)], " · ")
        blocks += [
            controls.button(
                label_of_move, "visit", details, seat=node.seat, look="link", pressed=node is current, move=played
            ),
            controls.text(mistake_sentences(finding, names), "quiet"),
        ]
    return blocks


def show_mistake(view: View, finding: Finding) -> None:
    """Shows the reason on the position after the mistake. "Try again" shows the better move."""
    reason = reason_of(finding)
    show_reason(view.scene, reason.cells, "red")
    view.prompt = reason_sentence(reason, finding.position.to_move or 0, view.names)


def _chart(report: LineReport, current: Node) -> Chart:
    """One line from Red's side for two players; for more, a line each, through their own moves."""
    duel, judged = report.line[0].position.players == 2, report.judged
    points = {node: (node.ply, height) for node, height in heights(report).items()}
    lines: dict[int, list[tuple[int, float]]] = {}
    for node, point in points.items():
        lines.setdefault(0 if duel else node.seat, []).append(point)
    top, bottom = COLOUR_NAMES[:2] if duel else CHART_ENDS
    two = round(height_of_lead(2), 2)
    on_the_line = set(report.line)
    chart: Chart = {
        "kind": "chart",
        "label": _("Who was ahead, move by move"),
        "first": report.subjects[0].ply - 1,
        "last": report.line[-1].ply,
        "current": max(node.ply for node in current.path() if node in on_the_line),  # Where a variation leaves it.
        "duel": duel,
        "scale": [(1, top), (two, "+2"), (0, "0"), (-two, "+2" if duel else "−2"), (-1, bottom)],
        "lines": [{"seat": seat, "points": course} for seat, course in lines.items()],
        "flags": [points[node] for node, finding in judged.items() if finding.mark],
    }
    if first_proved := proved_from(report):
        chart["proved"] = first_proved, _("proved")
    return chart
