"""A game that a student's bot lost."""

from vollschaf._teaching.grading.feedback import Section
from vollschaf._text import feedback as words
from vollschaf._text.game import COLOUR_NAMES
from vollschaf._tournaments.scoring import GameResult


def lost_game(result: GameResult, name: str) -> Section:
    seat = result.names.index(name)
    return Section(words.LOST_GAME, [words.YOU_PLAYED(colour=COLOUR_NAMES[seat]), result.game])
