"""Answering tasks by tapping."""

from vollschaf._modes.quiz.mode import Quiz

__all__ = ["Quiz"]
