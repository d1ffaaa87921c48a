"""Puzzles, each proved by the solver: the shipped pack, new ones from a seed, or a position of your own."""

from vollschaf.puzzles._generation import generate
from vollschaf.puzzles._pack import by_id, pack
from vollschaf.puzzles._puzzle import Puzzle, PuzzleError
from vollschaf.puzzles._setting import from_position

__all__ = ["Puzzle", "PuzzleError", "by_id", "from_position", "generate", "pack"]
