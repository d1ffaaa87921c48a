"""Exercises that check themselves."""

from vollschaf._teaching.exercises.checking import check

__all__ = ["check"]
