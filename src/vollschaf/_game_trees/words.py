"""The words in a picture of a game tree."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

DESCRIPTION = _("A game tree of {count} positions")
START = _("start")
END = _("end")
SKIPPED = _("skipped")

TOO_MANY_TO_DRAW = _(
    "This tree has more than {limit} positions, too many to draw. Take a position with fewer free pastures or sheep, "
    "or draw only the top with a small depth=."
)
TOO_MANY_TO_SEARCH = _(
    "The values would take a search of more than {limit} positions. Estimate them with evaluate=, leave them out with "
    "values=False, or ask vollschaf.analyse."
)
