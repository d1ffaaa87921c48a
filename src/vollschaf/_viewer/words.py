"""The texts that a viewer adds to any mode."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

OBSERVER_FAILED = _("A function that observes this board failed. {error}")
PRINTED = _("Printed by your code")
HOME = _("Home")
RETIRED_TITLE = _("This board is retired")
RETIRED = _(
    "This board is retired, because its cell has been run again. Run the cell once more to get the current board."
)
REOPEN = _("Use this old board anyway")
