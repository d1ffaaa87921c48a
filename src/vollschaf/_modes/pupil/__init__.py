"""A pupil's screen when there is no game or quiz on it."""

from vollschaf._modes.pupil.lobby import Door, Lobby
from vollschaf._modes.pupil.poll import Poll

__all__ = ["Door", "Lobby", "Poll"]
