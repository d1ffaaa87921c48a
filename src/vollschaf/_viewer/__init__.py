"""One viewer of a mode, whatever carries its requests in and its views out."""

from vollschaf._viewer.viewer import Update, Viewer

__all__ = ["Update", "Viewer"]
