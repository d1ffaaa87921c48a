"""What a viewer keeps when it switches from one mode to another."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from vollschaf._base.files import FilePath
from vollschaf._base.mending import Latest
from vollschaf._boards.people import Profile
from vollschaf._boards.table import Table
from vollschaf._grid.marks import NO_MARKS, Marks
from vollschaf.hexes import Hex


@dataclass(eq=False)
class ViewerContext:
    table: Table | None = None
    seats: frozenset[int] | None = None  # The seats that this viewer may move. None means all but the guests' seats.
    allowed: frozenset[str] | None = None  # The types of request that this viewer may make. None means all.
    site: str = ""  # The start of the page's address, such as "https://example.org".
    language: str | None = None
    coordinates: bool = False
    system: str = ""  # The system in which coordinates are shown, if the user has named one.
    names_system: bool = False  # Whether the trait `coordinates` reads as a system, and not as True or False.
    panel: bool = True  # Whether anything but the field is shown.
    simple: bool = False  # Whether games and puzzles get a child's screen, as they do from the menu.
    marks: Marks = NO_MARKS  # The kinds that stay on the board when a move is made.
    hovered: Hex | None = None
    scorer: Latest[Any] | None = None  # The user's function that takes the engine's place in a review.
    offers_steps: bool = True  # Whether the board still offers to teach the rules.
    coach: bool | None = None  # What Python has decided for all players. None leaves it to each of them.
    profile: Profile = field(default_factory=Profile)
    tables: dict[str, Table] = field(default_factory=dict)  # Each player of the profile has their own game.
    open_table: Callable[[str], Table] | None = None  # It opens the table of the player with that id.

    @property
    def shown_system(self) -> str:
        return (self.system or "axial") if self.coordinates else "none"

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
                coach = (table.coach_is_wanted or None) if self.coach is None else self.coach
                table.allowed_help = replace(self.table.allowed_help, coach=coach)
            self.table = table


def personal_context(
    profile: Profile, autosave: FilePath | None, open_table: Callable[[FilePath | None], Table]
) -> ViewerContext:
    """Returns a context in which each of the profile's players has their own table, and their own autosave file."""
    context = ViewerContext(profile=profile)
    context.open_table = lambda key: open_table(None if autosave is None else profile.autosave_file(autosave, key))
    context.go_to_table_of(profile.key)
    return context
