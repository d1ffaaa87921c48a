"""The teacher's board."""

from vollschaf._modes.classroom.mode import Teacher

__all__ = ["Teacher"]
