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
    from vollschaf._bots import bot
    from vollschaf._coach.explaining import explain, report
    from vollschaf._drawing import Arrow, draw
    from vollschaf._exercises import check, exercise, ready
    from vollschaf._game_trees.trees import game_tree
    from vollschaf._grading.notebooks import grade
    from vollschaf._quizzes.worksheets import worksheet
    from vollschaf._records import Game
    from vollschaf._records.exports import to_dataframe, to_networkx, to_numpy
    from vollschaf._rules.all_fields import fields
    from vollschaf._search import analyse, solve, warm_up
    from vollschaf._tournaments import load_bots, tournament
    from vollschaf._widgets.explorer import explore_hexes
    from vollschaf._widgets.hex_grid import grid
    from vollschaf._widgets.launch import edit, learn, play, review
    from vollschaf._widgets.puzzle import play_puzzle
    from vollschaf._widgets.quizzes import quiz
    from vollschaf._widgets.teacher import classroom
    from vollschaf._widgets.trace_board import trace

__version__ = "0.1.0"

__all__ = [
    "Arrow",
    "Game",
    "Hex",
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
    "exercise",
    "explain",
    "explore_hexes",
    "fields",
    "game_tree",
    "grade",
    "grid",
    "hexes",
    "learn",
    "load_bots",
    "play",
    "play_puzzle",
    "puzzles",
    "quiz",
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
    "_bots": ("bot",),
    "_drawing": ("Arrow", "draw"),
    "_records": ("Game",),
    "_rules.all_fields": ("fields",),
    "_search": ("analyse", "solve", "warm_up"),
    "_coach.explaining": ("explain", "report"),
    "_exercises": ("check", "exercise", "ready"),
    "_game_trees.trees": ("game_tree",),
    "_grading.notebooks": ("grade",),
    "_quizzes.worksheets": ("worksheet",),
    "_records.exports": ("to_dataframe", "to_networkx", "to_numpy"),
    "_tournaments": ("load_bots", "tournament"),
    "_widgets.explorer": ("explore_hexes",),
    "_widgets.launch": ("edit", "learn", "play", "review"),
    "_widgets.puzzle": ("play_puzzle",),
    "_widgets.quizzes": ("quiz",),
    "_widgets.teacher": ("classroom",),
    "_widgets.hex_grid": ("grid",),
    "_widgets.trace_board": ("trace",),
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
