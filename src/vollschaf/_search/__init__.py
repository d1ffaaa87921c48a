"""Chooses, values and proves moves. `docs/engine.md` has the method."""

from vollschaf._search.analysis import analyse, analysis_steps
from vollschaf._search.backends import warm_up
from vollschaf._search.results import Analysis, MoveValue, Solution
from vollschaf._search.solving import solve, solve_steps

__all__ = ["Analysis", "MoveValue", "Solution", "analyse", "analysis_steps", "solve", "solve_steps", "warm_up"]
