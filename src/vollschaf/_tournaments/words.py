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

# Each of these continues a sentence that starts with the bot.
FAULTS = {
    "slow": _("gave no move within {value} s"),
    "raised": _("raised {value}"),
    "exit": _("called exit()"),
    "died": _("ended its process"),
    "broke": _("broke its process: {value}"),
    "unloaded": _("could not be loaded again"),
    "unwritten": _("returned None, because it has not been written yet"),
    "printed": _("returned None, and used print where it needs return"),
    "no_move": _("returned {value}, which is not a move"),
    "illegal": _("played {value}: {why}"),
}
IN_PLACE = _("(in {place})")
THE_BOT = _("The bot {deed}.")
FORFEITS_HERE = _("{name} forfeits here: it {deed}")
RANDOM_MOVE = _("A random move in place of {name}.")
COUNTS_AS_WON = _("The game counts as won by {names}.")
NOBODY = _("nobody")
AND = _(" and ")
THEN_DICE = _("{name}, then dice")

TOURNAMENT = _("Tournament")
CAN_PLAY = _("{count} of {total} can play")
BOTS_COLUMNS = _("Name"), _("State")
READY = _("Ready.")
READY_BUT = _("Ready, but uses {names}.")
LATEST_VERSION = _("champion is defined {count} times, and the latest version that makes legal moves plays ({place}).")
LEFT_OUT = _.plural(
    "One statement failed and was left out. {error}", "{count} statements failed and were left out. The first: {error}"
)
BY_NAME = _("Give the bots by name: {example}.")
TOO_FEW = _.plural(
    "This tournament needs at least {count} bot, not {given}.",
    "This tournament needs at least {count} bots, not {given}.",
)
NO_FUNCTION = _("The bot {name} is {value}. Give the function itself, with no brackets, a level, or a rung.")
CANT_BE_SENT = _(
    "The bot {name} uses something that can't be sent to another process, such as a board or a lock ({error}). "
    "Leave that out, or play in this process with workers=0."
)
TOO_FEW_REFERENCES = _("For {players}-player games, against needs at least {least} of levels, rungs or bots.")
TOO_MANY_GAMES = _("That makes {total} games; the limit is {limit}. Play fewer, or divide the bots into groups.")
NO_SUCH_GAME = _("There is no game {number}: they are numbered 0 to {last}.")
