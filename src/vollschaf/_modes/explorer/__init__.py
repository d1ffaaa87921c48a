"""The hex-grid explorer."""

from vollschaf._modes.explorer.mode import Explorer

__all__ = ["Explorer"]
