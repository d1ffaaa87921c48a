"""Progress that lasts: what each of a family's players has learned, solved and played."""

from vollschaf._profiles.learner import Learner, Result
from vollschaf._profiles.profile import Profile

__all__ = ["Learner", "Profile", "Result"]
