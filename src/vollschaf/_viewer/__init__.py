"""Connects a mode to the pages that show it, over any kind of connection."""

from vollschaf._viewer.viewer import Exit, Update, Viewer

__all__ = ["Exit", "Update", "Viewer"]
