"""Exercises that check themselves."""

from vollschaf._coursework.exercises.checking import check, ready
from vollschaf._coursework.exercises.own import exercise

__all__ = ["check", "exercise", "ready"]
