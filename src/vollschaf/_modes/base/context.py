"""What a viewer takes along from one mode to the next."""

from dataclasses import dataclass, field

from vollschaf._people import Profile
from vollschaf._table import Table


@dataclass(eq=False)
class ViewerContext:
    table: Table | None = None
    seats: frozenset[int] | None = None  # Those that this viewer may move; None for all but the guests'.
    allowed: frozenset[str] | None = None  # The types of request that it may make; None for all.
    site: str = ""  # As the page's address begins.
    language: str | None = None
    coordinates: bool = False
    offers_steps: bool = True  # Until the first steps have been opened.
    profile: Profile = field(default_factory=Profile)
