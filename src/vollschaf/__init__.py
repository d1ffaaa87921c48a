"""Voll Schaf (Battle Sheep) for Jupyter. Start with `vollschaf.play()`."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from vollschaf import hexes
from vollschaf._rules import (
    IllegalMoveError,
    InvalidPositionError,
    LayTile,
    Move,
    NotationError,
    Outcome,
    PlaceStack,
    Position,
    Rules,
    Score,
    Split,
    UnsolvedError,
)
from vollschaf.hexes import Hex

if _TYPE_CHECKING:
    from vollschaf import puzzles
    from vollschaf._boards.launch import edit, play, review
    from vollschaf._boards.links import link
    from vollschaf._classroom.teacher.widget import classroom
    from vollschaf._coursework.exercises import check, exercise, ready
    from vollschaf._coursework.grading.notebooks import grade
    from vollschaf._coursework.tournaments import load_bots, tournament
    from vollschaf._coursework.tournaments.rating import rate
    from vollschaf._coursework.trace.widget import trace
    from vollschaf._engine.bots import bot
    from vollschaf._engine.coach.explaining import explain, report
    from vollschaf._engine.game_trees.trees import game_tree
    from vollschaf._engine.search import analyse, evaluate, playouts, solve, warm_up
    from vollschaf._grid.marks import Arrow
    from vollschaf._grid.widget import HexGrid, grid
    from vollschaf._practice.explorer.widget import explore_hexes
    from vollschaf._practice.launch import learn
    from vollschaf._practice.puzzle.widget import play_puzzle
    from vollschaf._practice.quizzes.widget import quiz
    from vollschaf._practice.quizzes.worksheets import worksheet
    from vollschaf._records import Game
    from vollschaf._records.exports import to_dataframe, to_networkx, to_numpy
    from vollschaf._records.pictures import draw
    from vollschaf._rules.all_fields import fields

__version__ = "0.1.0"

__all__ = [
    "Arrow",
    "Game",
    "Hex",
    "HexGrid",
    "IllegalMoveError",
    "InvalidPositionError",
    "LayTile",
    "Move",
    "NotationError",
    "Outcome",
    "PlaceStack",
    "Position",
    "Rules",
    "Score",
    "Split",
    "UnsolvedError",
    "analyse",
    "bot",
    "check",
    "classroom",
    "draw",
    "edit",
    "evaluate",
    "exercise",
    "explain",
    "explore_hexes",
    "fields",
    "game_tree",
    "grade",
    "grid",
    "hexes",
    "learn",
    "link",
    "load_bots",
    "play",
    "play_puzzle",
    "playouts",
    "puzzles",
    "quiz",
    "rate",
    "ready",
    "report",
    "review",
    "solve",
    "to_dataframe",
    "to_networkx",
    "to_numpy",
    "tournament",
    "trace",
    "warm_up",
    "worksheet",
]

# Loaded on first use, so that importing the rules doesn't load widgets, NumPy or numba.
_LAZY = {
    "_grid.widget": ("HexGrid", "grid"),
    "_grid.marks": ("Arrow",),
    "_boards.launch": ("edit", "play", "review"),
    "_boards.links": ("link",),
    "_classroom.teacher.widget": ("classroom",),
    "_coursework.exercises": ("check", "exercise", "ready"),
    "_coursework.grading.notebooks": ("grade",),
    "_coursework.tournaments": ("load_bots", "tournament"),
    "_coursework.tournaments.rating": ("rate",),
    "_coursework.trace.widget": ("trace",),
    "_engine.bots": ("bot",),
    "_engine.coach.explaining": ("explain", "report"),
    "_engine.game_trees.trees": ("game_tree",),
    "_engine.search": ("analyse", "evaluate", "playouts", "solve", "warm_up"),
    "_practice.explorer.widget": ("explore_hexes",),
    "_practice.launch": ("learn",),
    "_practice.puzzle.widget": ("play_puzzle",),
    "_practice.quizzes.widget": ("quiz",),
    "_practice.quizzes.worksheets": ("worksheet",),
    "_records": ("Game",),
    "_records.exports": ("to_dataframe", "to_networkx", "to_numpy"),
    "_records.pictures": ("draw",),
    "_rules.all_fields": ("fields",),
}

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in ("puzzles", "env"):
            return _import_module(f"vollschaf.{name}")
        for module, names in _LAZY.items():
            if name in names:
                globals()[name] = getattr(_import_module(f"vollschaf.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'vollschaf' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
