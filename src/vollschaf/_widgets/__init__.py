"""The widgets: they carry requests in and views out, and give the modes time to think."""

from vollschaf._widgets.explorer import explore_hexes
from vollschaf._widgets.launch import edit, play, review

__all__ = ["edit", "explore_hexes", "play", "review"]
