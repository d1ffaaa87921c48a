"""The words in a picture of a game tree."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

DESCRIPTION = _("A game tree of {count} positions")
START = _("start")
END = _("end")
SKIPPED = _("skipped")
