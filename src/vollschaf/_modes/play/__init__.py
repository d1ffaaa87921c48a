"""Playing a game."""

from vollschaf._modes.play.mode import Play

__all__ = ["Play"]
