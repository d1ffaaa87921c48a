"""Scenes as plain data, and their static pictures."""

from vollschaf._drawing.moving_pictures import moving_game
from vollschaf._drawing.picture import Picture, PictureOptions, draw
from vollschaf._drawing.position_scene import position_scene
from vollschaf._drawing.scene import Scene
from vollschaf._records import Arrow

__all__ = ["Arrow", "Picture", "PictureOptions", "Scene", "draw", "moving_game", "position_scene"]
