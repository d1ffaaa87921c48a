"""The grade table, and the students' pages of feedback."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

GRADES = _("Grades")
NAME = _("Name")
ID = _("ID")
FEEDBACK = _("Feedback")
WARNINGS = _("Please check")
WARNING = _("Warning")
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
USES = _("The bot uses what isn't its own: {names}.")

PASSED_OF = _("Passed, of {count}")
EXERCISE_COLUMNS = (_("Exercise"), _("Stopped here"), _("Passed"), _("Wrong"), _("Didn't run"), _("Not written"))
STOPPED_MOST = _("{name} stopped most of the class")
ALL_PASSED = _("Everybody passed every exercise")
NOTHING_FOUND = _("None of the functions is in: {files}.")
NOT_FOUND = _("There is no function {name} in what you handed in.")
OUT_OF_TIME = _("Never ended, and was stopped after {seconds} s.")
ENDED_ITSELF = _("The code ended the whole program.")

BROKE = _("The check broke down: {error}.")
HELPED = _("{name} gets its point because it is right with the model solution of {others}.")
SHORTCUT = _("{name} calls the package's own {function}.")
FOREIGN_FILES = _("The hand-in uses files that may not be its own: {files}.")

NEEDS_PROCESSES = _("Grading needs processes, and a browser has none. Use Jupyter on your own computer.")
NOTHING_READABLE = _("There is no notebook or Python file that can be read in {folder}.")
WHICH_EXERCISES = _("Name the exercises to grade: no shipped one is in half of these hand-ins.")
EXERCISE_NAMES = _("Each exercise needs a name of its own, other than name, passed and note.")
NO_TOTAL = _("This table has no single grade to upload.")
MOODLE_NEEDS_ROSTER = _(
    "Moodle needs its own names for the students. Download the assignment's grading worksheet, or an export of the "
    "grade book, and give that file as roster."
)
CANVAS_IS_ANONYMOUS = _(
    "These hand-ins are anonymous, and Canvas takes no upload of grades while they are. Use SpeedGrader."
)
NOT_UPLOADED = _("These hand-ins belong to nobody on the roster, so their points are not in the file: {names}.")

NO_POINTS = _("The bot played by the rules, and won no points.")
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
