"""What a viewer takes along from one mode to the next."""

from dataclasses import dataclass

from vollschaf._table import Table


@dataclass(eq=False)
class Bench:
    table: Table | None = None
    seats: frozenset[int] | None = None  # Those that this viewer may move; None for all but the guests'.
    language: str | None = None
    coordinates: bool = False
