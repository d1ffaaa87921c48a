"""Hex-grid geometry."""

from vollschaf.hexes._hex import DIRECTIONS, Cell, Hex, groups, neighbours

__all__ = ["DIRECTIONS", "Cell", "Hex", "groups", "neighbours"]
