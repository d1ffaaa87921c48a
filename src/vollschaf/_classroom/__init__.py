"""A class: its pupils, their rounds of games and their tasks, kept in a folder. It knows nothing of devices."""

from vollschaf._classroom.records import Assignment, Match
from vollschaf._classroom.room import Room

__all__ = ["Assignment", "Match", "Room"]
