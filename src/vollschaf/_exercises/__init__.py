"""Exercises that check themselves."""

from vollschaf._exercises.checking import check, ready
from vollschaf._exercises.own import exercise

__all__ = ["check", "exercise", "ready"]
