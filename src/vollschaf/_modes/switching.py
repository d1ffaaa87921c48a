"""Leads from one mode to the next on the same board."""

from vollschaf._modes.editor import Editor
from vollschaf._modes.game_mode import GameMode
from vollschaf._modes.mode import Mode
from vollschaf._modes.play import Play
from vollschaf._modes.review import Review
from vollschaf._modes.seats import Seats
from vollschaf._records import Game


def switched(mode: Mode, name: str) -> Mode:
    """The mode called `name`, on the game of `mode` or else on its position."""
    position = mode.traits()["position"]
    following: Mode
    if name == Editor.NAME:
        following = Editor(position)
    else:
        game = mode.game or Game(position)
        seats = mode.seats if isinstance(mode, GameMode) else Seats.recorded(game)
        following = {Play.NAME: Play, Review.NAME: Review}[name](game, seats)
    following.language, following.coordinates = mode.language, mode.coordinates
    # An excursion to the editor must not lose the game that it started from.
    left = (mode.game, mode.seats) if isinstance(mode, GameMode) and name == Editor.NAME and mode.game.line else None
    following.earlier = left or mode.earlier
    return following
