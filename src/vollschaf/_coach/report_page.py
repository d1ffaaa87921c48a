"""A game's web page, with the report that the game holds."""

from vollschaf._base.changes import state_lock
from vollschaf._base.text import joined
from vollschaf._coach import words
from vollschaf._coach.course import proved_from
from vollschaf._coach.reports import LineReport
from vollschaf._drawing.game_page import PageMistake, PageReport, game_page
from vollschaf._records import Game, tree_of
from vollschaf._rules.words import player_names


def page_with_report(game: Game, language: str, *, coordinates: bool) -> str:
    """It searches nothing: a game without a saved report gets a page without one."""
    with state_lock:
        report, names = LineReport.saved_in(tree_of(game)), player_names(game.names)
    if not report:
        return game_page(game, language, coordinates=coordinates)
    turn, proved = report.turning_point, proved_from(report)
    summary = [
        words.report_heading(report, names),
        words.TURNING_POINT(number=turn.ply) if turn else words.NO_MISTAKES,
        words.PROVED_FROM(number=proved) if proved else "",
    ]
    mistakes = {
        node: PageMistake(
            finding.mark,
            words.MISTAKE(number=node.ply, name=names[node.seat], mark=finding.mark),
            words.mistake_sentences(finding, names),
        )
        for node, finding in report.mistakes.items()
    }
    return game_page(game, language, coordinates=coordinates, report=PageReport(joined(summary), mistakes))
