"""Tournaments between bots, which go on whatever mistakes the bots make."""

from vollschaf._coursework.tournaments.loading import load_bots
from vollschaf._coursework.tournaments.running import tournament

__all__ = ["load_bots", "tournament"]
