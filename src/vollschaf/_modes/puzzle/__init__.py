"""Solving puzzles."""

from vollschaf._modes.puzzle.mode import Puzzles

__all__ = ["Puzzles"]
