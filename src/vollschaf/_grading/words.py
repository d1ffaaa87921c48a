"""The grade table, and the students' pages of feedback."""

from vollschaf._base.text import Catalogue, Text, Words
from vollschaf._hand_ins.problems import HandInError, Problem

_ = Catalogue(__file__)

DECIMAL_SIGN = _(".")
GRADES = _("Grades")
NAME = _("Name")
FEEDBACK_FOR = _("Feedback for {name}")
WHOLE_GAME = _("The whole game")

LEAGUE_COLUMNS = {
    "rank": _("Rank"),
    "best_rank": _("At best"),
    "worst_rank": _("At worst"),
    "games": _("Games"),
    "points": _("Points"),
    "mean": _("Points a game"),
    "low": _("95% from"),
    "high": _("95% to"),
    "forfeits": _("Forfeits"),
    "seconds": _("Seconds a move"),
    "note": _("Note"),
}
PROBLEMS = {reason: _(english) for reason, english in HandInError.MESSAGES.items()}
FORFEITS = {
    "timeout": _("The bot took too long for a move."),
    "error": _("The bot stopped with an error."),
    "exit": _("The bot ended the program."),
    "illegal": _("The bot returned no legal move."),
}
USES = _("The bot uses what isn't its own: {names}.")

PASSED_OF = _("Passed, of {count}")
EXERCISE_COLUMNS = (_("Exercise"), _("Stopped here"), _("Passed"), _("Wrong"), _("Didn't run"), _("Not written"))
STOPPED_MOST = _("{name} stopped most of the class")
ALL_PASSED = _("Everybody passed every exercise")
NO_NOTEBOOK = _("There is no notebook or Python file among: {files}")
NOTHING_FOUND = _("None of the functions is in: {files}")
DID_NOT_RUN = _("Didn't run: {names}.")
NOT_FOUND = _("There is no function {name} in what you handed in.")
NEVER_ENDS = _("This never ends, and was stopped.")
OUT_OF_TIME = _("The hand-in was stopped after {seconds} seconds.")
ENDED_ITSELF = _("The code ended the whole program.")

COULD_NOT_PLAY = _("Your bot could not play")
RESULTS = _("Results")
PLAYED_FILE = _("The bot in {file} played.")
RECORD = _("Games: {games}. Won: {wins}, tied: {ties}, lost: {losses}.")
MEAN = _("That is {mean} points a game. With other luck it might have been {low} to {high} (the 95% interval).")
RANK = _("It came in place {rank} of {count}.")
RANK_RANGE = _("These games can't tell places {best} to {worst} apart for it.")
OPPONENT = _("Opponent")
TIME = _("Time")
TIMES = _("A move took {mean} s on average, and the slowest {most} s.")
ERRORS = _("Errors")
COST_GAMES = _.plural("That cost it {count} game.", "That cost it {count} games.")
GIVEN = _("It was given this position. The line below makes it again, so that you can try your bot on it.")
OUTPUT = _("What it printed")
PRINTED = _.plural("It printed in {count} game:", "It printed in {count} games. This is from the first:")
LOST_GAME = _("A game that it lost")
YOU_PLAYED = _("Your bot played {colour}.")


def problem_words(why: str | HandInError) -> Words:
    error = why.error if isinstance(why, Problem) else why
    return error if isinstance(error, str) else PROBLEMS[error.reason](**error._details)


def number(value: float, digits: int = 2) -> Text:
    return Text(lambda language: f"{value:.{digits}f}".replace(".", DECIMAL_SIGN.read(language)))
