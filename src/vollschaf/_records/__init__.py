"""History and text: games, position notation and files."""

from vollschaf._records.diagram import write_diagram
from vollschaf._records.game import Game, tree_of
from vollschaf._records.marks import Arrow, Marks
from vollschaf._records.position_text import read_position, write_position

__all__ = ["Arrow", "Game", "Marks", "read_position", "tree_of", "write_diagram", "write_position"]
