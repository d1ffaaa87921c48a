"""The widgets: they carry requests in and views out, and give the modes time to think."""

from vollschaf._widgets.explorer import explore_hexes
from vollschaf._widgets.launch import edit, learn, play, review
from vollschaf._widgets.puzzle import play_puzzle
from vollschaf._widgets.quizzes import quiz
from vollschaf._widgets.teacher import classroom

__all__ = ["classroom", "edit", "explore_hexes", "learn", "play", "play_puzzle", "quiz", "review"]
