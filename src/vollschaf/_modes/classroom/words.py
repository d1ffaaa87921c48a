"""The texts on the teacher's board."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)


TABS = {
    "door": _("Join"),
    "games": _("Games"),
    "standings": _("Standings"),
    "progress": _("Progress"),
    "answers": _("Answers"),
}
SCAN = _("Scan the code, and type your first name")
OR_TYPE = _("Or open {address} and type {code}")
HERE_COUNT = _("{here} of {count} here")
AWAY = _("{name} (away)")
PAIR = _("Pair")
SEND = _("Send a task")
END_TASK = _("End the task")
PAUSE_ALL = _("Pause all")
DOOR_OPEN = _("Door open")
HINTS = _("Hints")
UNDO = _("Undo")
GRADES = _("Grades (.csv)")
PAUSED = _("All screens are paused.")
CLOSED = _("The door is closed")

HOW = _("Pairs")
WAYS = {"random": _("At random"), "swiss": _("Swiss: by points")}
START_ROUND = _("Start a new round")
STILL_PLAYING = _.plural(
    "{count} game is not finished. A new round leaves it so.",
    "{count} games are not finished. A new round leaves them so.",
)
ODD_ONE_OUT = _("An odd one out plays")
SHEEP_EACH = _("Sheep each, if not four a tile")
BY_HAND = _("Or pair two by hand:")
COMPUTER = _("Computer")
START_THESE = _("Start only these two")
NO_GAMES = _("No games yet. Press “Pair” when everybody is in.")
ROUND_STATE = _("Round {number}: {done} of {count} games finished")
TO_MOVE = _("{name} to move")
WINS = _("{name} wins")
SHARED = _("Shared win")
BACK = _("Back to the class")
ASK_EVERYONE = _("Ask everyone for a move")

NAME = _("Name")
LEAD = _("Lead in pastures")
RENAME = _("Rename")
REMOVE = _("Remove from the class")
OTHER_DEVICE = _("Move to another device")
COMES_BACK = _("{name} can scan this code, or join again with the same name.")
WHAT = _("Task")
PUZZLES_OF = _("Puzzles: {level}")
QUIZ_ON = _("Quiz: {topic}")
HOW_MANY = _("How many")
A_POSITION = _("Or a position, in which everyone chooses a move")
NO_MOVE_TO_ASK = _("There is no move to ask for: that game is over.")
NO_TASK = _("No task yet. Press “Send a task”.")
TASK_NUMBER = _("Task {number}")
STATE = _("Now")
FINISHED = _("finished")
STUCK_ON = _("stuck on task {number}: {title}")
FINISHED_COUNT = _("{done} of {count} have finished")
ANSWER_COUNT = _("First answers: {count}. Right: {right}.")
MOVE_COUNT = _("Moves handed in: {count}.")
HEAT = _("The number on a cell says how many chose it.")
