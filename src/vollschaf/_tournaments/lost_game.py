"""A game that a student's bot lost, with the coach's reasons."""

from vollschaf._coach.explaining import EXPLAIN_NODES, report
from vollschaf._grading import words
from vollschaf._grading.feedback import Section
from vollschaf._records import tree_of
from vollschaf._rules.words import COLOUR_NAMES
from vollschaf._tournaments.scoring import GameResult

_SECONDS_A_GAME = 3  # So that a class takes minutes at most, even without the compiled search.


def lost_game(result: GameResult, name: str, language: str) -> Section:
    game, seat = result.game, result.names.index(name)
    found = report(game, seconds=_SECONDS_A_GAME, nodes=EXPLAIN_NODES, player=seat, language=language)
    line = tree_of(game).line()
    for mistake in found.mistakes:
        line[mistake.ply + 1].comment = mistake.text
    return Section(words.LOST_GAME, [words.YOU_PLAYED(colour=COLOUR_NAMES[seat]), found, game])
