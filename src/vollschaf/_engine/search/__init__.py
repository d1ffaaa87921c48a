"""Chooses, values and proves moves. `docs/engine.md` has the method."""

from vollschaf._engine.search.analysis import analyse, analysis_steps
from vollschaf._engine.search.backends import warm_up
from vollschaf._engine.search.glances import evaluate, playouts
from vollschaf._engine.search.results import Analysis, MoveValue, Solution
from vollschaf._engine.search.solving import solve, solve_steps

__all__ = [
    "Analysis",
    "MoveValue",
    "Solution",
    "analyse",
    "analysis_steps",
    "evaluate",
    "playouts",
    "solve",
    "solve_steps",
    "warm_up",
]
