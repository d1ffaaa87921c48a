"""What a viewer keeps when it switches from one mode to another."""

from dataclasses import dataclass, field

from vollschaf._drawing.heat_map import HeatMap
from vollschaf._people import Profile
from vollschaf._table import Table
from vollschaf.hexes import Hex


@dataclass(eq=False)
class ViewerContext:
    table: Table | None = None
    seats: frozenset[int] | None = None  # The seats that this viewer may move. None means all but the guests' seats.
    allowed: frozenset[str] | None = None  # The types of request that this viewer may make. None means all.
    site: str = ""  # The start of the page's address, such as "https://example.org".
    language: str | None = None
    coordinates: bool = False
    panel: bool = True  # Whether anything but the field is shown.
    heat_map: HeatMap = field(default_factory=HeatMap)
    hovered: Hex | None = None
    offers_steps: bool = True  # Whether the board still offers to teach the rules.
    profile: Profile = field(default_factory=Profile)
