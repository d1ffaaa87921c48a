"""Going through a game."""

from vollschaf._modes.review.mode import Review

__all__ = ["Review"]
