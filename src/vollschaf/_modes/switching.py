"""Leads from one mode to the next on the same board."""

from vollschaf._modes.editor import Editor
from vollschaf._modes.game_mode import GameMode
from vollschaf._modes.mode import Mode
from vollschaf._modes.play import Play
from vollschaf._modes.review import Review
from vollschaf._modes.seats import Seats
from vollschaf._records import Game


def switched(mode: Mode, name: str) -> Mode:
    following = mode.successor(name) or _usual_successor(mode, name)
    following.language, following.coordinates = mode.language, mode.coordinates
    return following


def _usual_successor(mode: Mode, name: str) -> Mode:
    """The mode called `name`, on the game of `mode` or else on its position."""
    position = mode.traits()["position"]
    if name == Editor.NAME:
        editor = Editor(position)
        # An excursion to the editor must not lose the game that it started from.
        editor.earlier = (mode.game, mode.seats) if isinstance(mode, GameMode) and mode.game.line else mode.earlier
        return editor
    game = mode.game or Game(position)
    seats = mode.seats if isinstance(mode, GameMode) else Seats.recorded(game)
    following = (Play if name == Play.NAME else Review)(game, seats)
    following.earlier = mode.earlier
    return following
