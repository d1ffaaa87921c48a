"""The texts of the quiz board."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

WHO_WINS_HERE = _("Who wins from the yellow box if both play their best?")

TAP_ONE = _("Tap the pasture.")
TAP_ALL = _("Tap the pastures, then press “Check”.")
TAP_BELOW = _("Tap your answer.")
MARKED = _("marked")
THE_ANSWER = _("the answer")
CHECK = _("Check")
SHOW_ME = _("Show me")
NEXT = _("Next")
RIGHT = _("Right!")
NOT_QUITE = _("Not quite.")
TRY_AGAIN = _("Try again!")
WRONG_MARK = _("marked, and wrong")
LOOK_AT_CROSSES = _("Look at the crosses again.")
MISSING = _.plural("Not quite: {count} is missing.", "Not quite: {count} are missing.")
TOO_MANY = _.plural("Not quite: {count} of your marks is wrong.", "Not quite: {count} of your marks are wrong.")
NOT_NOW = _("That doesn't fit this task just now.")
NUMBERED = _("Task {number} of {total}")
ALL_DONE = _("All done! Right at the first try: {right} of {total}.")

HELP = (
    (
        _("Quiz"),
        _(
            "Answer by tapping. If it is wrong, try again; after two tries, “Show me” gives the answer and says why. "
            "With the keyboard, Tab leads to the field, the arrow keys walk, and Enter taps."
        ),
    ),
)
