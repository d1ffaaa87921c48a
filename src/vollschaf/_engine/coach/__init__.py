"""Judges moves and finds the reasons, as codes, numbers and cells. `sentences` has the words.

Whatever searches is a generator that pauses every few milliseconds; drop it to cancel it.
"""

from vollschaf._engine.coach.advice import Advice, GradedTry, hint_steps, retry_steps, warning_steps
from vollschaf._engine.coach.findings import Finding, judge_steps
from vollschaf._engine.coach.reasons import Reason, reason_against, reason_for, reason_of
from vollschaf._engine.coach.reports import LineReport

__all__ = [
    "Advice",
    "Finding",
    "GradedTry",
    "LineReport",
    "Reason",
    "hint_steps",
    "judge_steps",
    "reason_against",
    "reason_for",
    "reason_of",
    "retry_steps",
    "warning_steps",
]
