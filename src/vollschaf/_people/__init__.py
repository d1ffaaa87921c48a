"""Progress that lasts: what each of a family's players has learned, solved and played."""

from vollschaf._people.learner import Learner, Result
from vollschaf._people.profile import Profile

__all__ = ["Learner", "Profile", "Result"]
