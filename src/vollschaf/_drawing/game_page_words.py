"""Moves without their coordinates, for a game's web page."""

from vollschaf._base.text import Catalogue, Text, Words
from vollschaf._rules import LayTile, Move, PlaceStack

_ = Catalogue(__file__)

COMMENTED = _("with a comment")
MARKED = _("with marks")
REPORT = _("The coach's report")
CHOICES = _("Moves tried from here:")
NEEDS_SCRIPTS = _("This is how the game ends. To step through it, open this page in a browser.")

_LAID = _("{name} laid a tile.")
_PLACED = _("{name} placed a stack.")
_MOVED = _.plural("{name} moved {count} sheep.", "{name} moved {count} sheep.")


def short_sentence(move: Move, name: Words) -> Text:
    if isinstance(move, LayTile | PlaceStack):
        return (_LAID if isinstance(move, LayTile) else _PLACED)(name=name)
    return _MOVED(name=name, count=move.sheep)
