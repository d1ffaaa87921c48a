"""A game that a student's bot lost, with the coach's reasons."""

from vollschaf._coach.explaining import report
from vollschaf._grading import words
from vollschaf._grading.feedback import Section
from vollschaf._records import tree_of
from vollschaf._rules.words import COLOUR_NAMES
from vollschaf._tournaments.scoring import GameResult

_NODES_A_MOVE = 20_000  # A class has many games to go through. No clock has a say, so the feedback repeats.


def lost_game(result: GameResult, name: str, language: str) -> Section:
    game, seat = result.game, result.names.index(name)
    found = report(game, nodes=_NODES_A_MOVE, player=seat, language=language)
    line = tree_of(game).line()
    for mistake in found.mistakes:
        line[mistake.ply + 1].comment = mistake.text
    return Section(words.LOST_GAME, [words.YOU_PLAYED(colour=COLOUR_NAMES[seat]), found, game])
