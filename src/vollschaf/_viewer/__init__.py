"""Connects a mode to the pages that show it, over any kind of connection."""

from vollschaf._viewer.viewer import Update, Viewer

__all__ = ["Update", "Viewer"]
