"""The rules of Voll Schaf."""

from vollschaf._rules.errors import IllegalMoveError, InvalidPositionError, NotationError, UnsolvedError
from vollschaf._rules.limits import COLOURS
from vollschaf._rules.moves import LayTile, Move, PlaceStack, Split
from vollschaf._rules.position import Position
from vollschaf._rules.scoring import Outcome, Score
from vollschaf._rules.stacks import Stack
from vollschaf._rules.survey import SightLine
from vollschaf._rules.variants import Rules

__all__ = [
    "COLOURS",
    "IllegalMoveError",
    "InvalidPositionError",
    "LayTile",
    "Move",
    "NotationError",
    "Outcome",
    "PlaceStack",
    "Position",
    "Rules",
    "Score",
    "SightLine",
    "Split",
    "Stack",
    "UnsolvedError",
]
