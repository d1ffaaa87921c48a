"""The words in a picture of a game tree."""

from vollschaf._text.text import Catalogue

_ = Catalogue("trees")

DESCRIPTION = _("A game tree of {count} positions")
START = _("start")
END = _("end")
SKIPPED = _("skipped")
