"""What a viewer keeps when it switches from one mode to another."""

from collections.abc import Callable
from dataclasses import dataclass, field

from vollschaf._base.files import FilePath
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
    tables: dict[str, Table] = field(default_factory=dict)  # Each player of the profile has their own game.
    open_table: Callable[[str], Table] | None = None  # It opens the table of the player with that id.

    def table_of(self, key: str) -> Table:
        assert self.open_table is not None
        if key not in self.tables:
            self.tables[key] = self.open_table(key)
        return self.tables[key]

    def go_to_table_of(self, key: str) -> None:
        """A game with guests stays on the board, since other people are in the middle of it."""
        if self.open_table and not (self.table and self.table.seats.guests):
            table = self.table_of(key)
            if self.table:
                table.allowed_help = self.table.allowed_help
            self.table = table


def personal_context(
    profile: Profile, autosave: FilePath | None, open_table: Callable[[FilePath | None], Table]
) -> ViewerContext:
    """Returns a context in which each of the profile's players has their own table, and their own autosave file."""
    context = ViewerContext(profile=profile)
    context.open_table = lambda key: open_table(None if autosave is None else profile.autosave_file(autosave, key))
    context.go_to_table_of(profile.key)
    return context
