"""The first page of a site with no notebook."""

from vollschaf._modes.start.mode import Start

__all__ = ["Start"]
