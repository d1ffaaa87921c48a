"""Puzzles are named after places on the farm, which gives nothing of the solution away."""

from functools import cache, lru_cache
from zlib import crc32

from vollschaf._base.text import Text, _
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._pack import place_in_pack

_FIRST = (
    _("Sunny"),
    _("Bramble"),
    _("Foxglove"),
    _("Misty"),
    _("Thistle"),
    _("Badger"),
    _("Moonlight"),
    _("Apple"),
    _("Skylark"),
    _("Mossy"),
    _("Windy"),
    _("Honey"),
    _("Hedgehog"),
)
_PLACES = (
    _("{first} Meadow"),
    _("{first} Hill"),
    _("{first} Brook"),
    _("{first} Valley"),
    _("{first} Farm"),
    _("{first} Heath"),
    _("{first} Corner"),
    _("{first} Path"),
    _("{first} Garden"),
    _("{first} Grove"),
    _("{first} Pond"),
    _("{first} Field"),
)


@lru_cache(maxsize=1024)
def puzzle_title(puzzle: Puzzle) -> Text:
    """No two of the pack share one, since the two lists' lengths have no common factor."""
    place = place_in_pack(puzzle)
    number = crc32(puzzle.id.encode()) if place is None else place
    return Text(cache(_PLACES[number % len(_PLACES)](first=_FIRST[number % len(_FIRST)]).read))
