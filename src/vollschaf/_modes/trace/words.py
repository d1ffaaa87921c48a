"""The words of a trace."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)


SOURCE = _("Source code")
VARIABLES = _("Variables")
AT_DEPTH = _("{name}, at call depth {depth}")
RETURNS = _("{name} returns {value}")
RAISED = _("This line raised {error}")
FAILED = _("The call raised {error}")
PRINTED = _("Printed so far:")
NO_SOURCE = _("Python has no source text for this function.")
NOTHING_TO_FOLLOW = _("A trace follows only your own code, and this call ran none. It returned {value}.")
TOO_MANY_STEPS = _(
    "The trace was stopped after {count} steps. Look for a loop that never ends, or raise the limit with steps=."
)
TOO_SLOW = _("The trace was stopped after {seconds} seconds. Look for a loop that never ends, or try a smaller case.")
item_count = _.plural("({count} item)", "({count} items)")
