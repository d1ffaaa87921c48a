"""The rules, learned by doing."""

from vollschaf._modes.learn.mode import Learn

__all__ = ["Learn"]
