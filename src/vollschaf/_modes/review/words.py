"""The words of the review board."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)


ENGINE = _("Engine")
TABS = {
    "moves": _("Moves"),
    "report": _("Report"),
    "position": _("Overlays"),
}
COMMENT = _("Comment")
VERDICT = _("Your verdict on the move")
OTHER_MOVE = _("Next variation")
PROMOTE = _("Promote")
DELETE = _("Delete")
RESTORE = _("Restore")

CALCULATING = _("Calculating …")
NOTHING_TO_VALUE = _("The game is over.")
ESTIMATED_FOR = _("Estimated: {lead} for {name} (depth {depth})")
PROVED_FOR = {
    "win": _("Proved: {name} wins"),
    "draw": _("Proved: {name} shares the win"),
    "loss": _("Proved: {name} loses"),
}
PROVED = {
    "win": _("proved win"),
    "draw": _("proved draw"),
    "loss": _("proved loss"),
}

BY_PASTURES = _.plural("by {count} pasture", "by {count} pastures")
BY_COUNT = _("by {count}")
BY_HERD = _("by herd")
SPARE = _("({count} spare)")
BY_THE_HERD = _("by the largest herd")
SPARE_MOVES = _.plural("(the winner has {count} move to spare)", "(the winner has {count} moves to spare)")
START = _("Start {letter}")
PROVED_SIGNS = {"win": "✓", "draw": "=", "loss": "✗"}

REPORT_ABOUT = _("The coach looks at every move of this line, charts who was ahead, and explains the mistakes.")
MAKE_REPORT = _("Make a report")
STOP_REPORT = _("Stop")
DISCARD_REPORT = _("Discard the report")
NOTHING_TO_REPORT = _("No sheep have moved yet.")
PROGRESS = _("{done} of {total} moves checked")
WHOSE = _("Whose moves")
EVERYONE = _("Everyone's")
THIS_LINE = _("Report on this line instead")
TRY_AGAIN = _("Try again")
FIND_BETTER = _("{name}: find a better move")
RED_WAS_PLAYED = _("The red mark shows the move that was played.")
CHECKING = _("The coach is looking at your move …")
GRADES = {
    "best": _("Yes! No move is better."),
    "better": _("Better! There is an even better move."),
    "no_better": _("Not yet: try another move"),
}
THE_ANSWER = _("The green move is better")
MOVES_TO_TRY = _.plural("The coach found {count} move to try again.", "The coach found {count} moves to try again.")
NOTHING_TO_TRY = _("Well played! The coach found nothing to try again.")
LOOKING_BACK = _("The coach is looking at your game …")
FULL_REPORT = _("Show the whole report")
BACK_TO_GAME = _("Back to the game")
SHOW_ANSWER = _("Show the answer")
NEXT_MISTAKE = _("Next mistake")
FINISHED = _("Finished")
TO_REPORT = _("Back to the report")
RETRY_PROGRESS = _("Mistake {number} of {total}")
GO_ON_FIRST = _("Use the button below the field to go on.")
PROVED_PART = _("proved")
CHART_ENDS = (_("Win"), _("Loss"))
CHART = _("Who was ahead, move by move")

OVERLAYS = {
    "territory": (
        _("Territory"),
        _("Territory: whose spare sheep are the fewest steps from each free pasture."),
    ),
    "trapped": (
        _("Trapped sheep"),
        _("Trapped: sheep for which their stack can't reach enough pastures."),
    ),
    "regions": (
        _("Regions"),
        _("Regions: free pastures that are joined, and how many."),
    ),
    "herds": (
        _("Herds"),
        _("Herds: joined pastures of one colour, and how many."),
    ),
}

HELP = (
    (
        _("Reviewing"),
        _(
            "Step with the comma and full stop keys, Home and End, or with ← and → when you aren't walking on the "
            "field. A move off the line starts a variation; V goes to the next one. E switches the engine. Drag with "
            "the right mouse button to draw an arrow."
        ),
    ),
    (
        _("The engine's lines"),
        _(
            "Under each of the best moves are the moves that the engine expects next. Point at one to see that "
            "position, and click it to add the line as a variation."
        ),
    ),
)
