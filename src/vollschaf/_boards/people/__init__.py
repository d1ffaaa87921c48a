"""People and what they did: the members of a family with their progress, and the parts that a class shares."""

from vollschaf._boards.people.learner import Learner, Result
from vollschaf._boards.people.profile import Profile

__all__ = ["Learner", "Profile", "Result"]
