"""The tables of a tournament's results."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

RANGE = _("{low} to {high}")
SHARE = _("{mean} ({interval})")
_BOT = _("Bot")
_RECORD = _("Games"), _("Won"), _("Tied"), _("Lost")

STANDINGS = _("Standings after {games} games (seed {seed})")
STANDINGS_COLUMNS = _BOT, _("Rank"), _("Could be"), *_RECORD, _("Forfeits"), _("Points a game"), _("95% interval")

WARNINGS = _("Warnings")
WARNING_COLUMNS = _BOT, _("Warning")
COPIES = _("Only {different} of its {games} games differ, and its interval counts only those. Play on more fields.")
USES = _("Uses {names}.")
NOT_THE_LEVEL = _("This is a hand-in, and not the built-in level.")

PROBLEMS = _("Could not play")
PROBLEM_COLUMNS = _BOT, _("Why")

OPPONENTS = _("Points a game against each opponent")
OPPONENT_COLUMNS = (_BOT,)

FORFEITS = _("Forfeits")
FORFEIT_COLUMNS = _BOT, _("Why"), _("Times"), _("First in game"), _("What it did")
REASONS = {"timeout": _("Too slow"), "error": _("Error"), "exit": _("Ended itself"), "illegal": _("No legal move")}

SEATS = _("By seat")
SEAT_COLUMNS = _("Seat"), *_RECORD, _("Share of wins (95% interval)")
SEAT_NAMES = _("red"), _("blue"), _("black"), _("white")

FIELDS = _("By field, the most one-sided first")
SOME_FIELDS = _("By field, the most one-sided first ({shown} of {count})")
FIELD_COLUMNS = _("Field of game"), _("Games")

OUTPUT = _("Printed")
OUTPUT_COLUMNS = _BOT, _("First in"), _("Beginning")
