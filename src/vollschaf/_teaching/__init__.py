"""For the classroom: self-checking exercises, game trees, worksheets and exports."""

from vollschaf._teaching.coaching import explain, report
from vollschaf._teaching.exercises import check, exercise, ready
from vollschaf._teaching.exports import to_dataframe, to_networkx, to_numpy
from vollschaf._teaching.grading.notebooks import grade
from vollschaf._teaching.trees import game_tree
from vollschaf._teaching.worksheets import worksheet

__all__ = [
    "check",
    "exercise",
    "explain",
    "game_tree",
    "grade",
    "ready",
    "report",
    "to_dataframe",
    "to_networkx",
    "to_numpy",
    "worksheet",
]
