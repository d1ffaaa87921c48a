"""Exercises that check themselves."""

from vollschaf._teaching.exercises.checking import check, ready
from vollschaf._teaching.exercises.own import exercise

__all__ = ["check", "exercise", "ready"]
