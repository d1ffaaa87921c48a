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
SCAN = _("Scan the code, and choose your name")
OR_TYPE = _("Or open {address} and type {code}")
HERE_COUNT = _("{here} of {count} here")
PAIR = _("Pair")
SEND = _("Send a task")
END_TASK = _("End the task")
PAUSE_ALL = _("Pause all")
DOOR_OPEN = _("Door open")
HINTS = _("Hints")
UNDO = _("Undo")
GRADES = _("Grades")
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
WINS = _("{name} wins")
SHARED = _("Shared win")
BACK = _("Back to the class")
ASK_EVERYONE = _("Ask everyone for a move")

NAME = _("Name")
LEAD = _("Lead in pastures")
RENAME = _("Rename")
REMOVE = _("Remove from the class")
WHAT = _("Task")
PUZZLES_OF = _("Puzzles: {level}")
QUIZ_ON = _("Quiz: {topic}")
HOW_MANY = _("How many of each")
A_POSITION = _("Or a position, in which everyone chooses a move")
NO_MOVE_TO_ASK = _("There is no move to ask for: that game is over.")
NO_TASK = _("No task yet. Press “Send a task”.")
STATE = _("Now")
FINISHED = _("finished")
STUCK_ON = _("stuck on task {number}: {title}")
FINISHED_COUNT = _("{done} of {count} have finished")
HEAT = _("The number on a cell says how many chose it.")

SETTINGS = _("Settings")
NOBODY_GETS_IN = _("Nobody gets in? Try another address")
ADDRESS = _("Address of this computer")
NOT_HERE = _("Not here:")
TODAY = _("Of those today")

CLASS_LIST = _("Class list")
CLASS_LIST_ABOUT = _("Paste the names, one on each line, or open a CSV file. Pupils then tap their own name.")
NAMES = _("Names")
ADD_NAMES = _("Add these names")
OPEN_CSV = _("Open a CSV file")
NO_LIST = _("No names could be read from that. Give one name on each line, or a CSV file with a column called Name.")
ENROLLED = _.plural("{count} name was added.", "{count} names were added.")
DISPUTED = _("A second child says they are {name}")
FREE_NAME = _("Free this name")
REALLY = _("The child who took this name is really")
MERGE = _("Merge with another entry")
MERGE_INTO = _("All their work goes to")
WORK_STAYS = _("Their work stays in the grades.")
FEEDBACK = _("Feedback page")

PRIVATE_VIEW = _("Private view")
PRIVATE_ABOUT = _(
    "The private view shows who is stuck, and each pupil's history. This code works for one device, once. Opening this "
    "window again shuts that device out."
)
SCAN_PRIVATE = _("Scan this with your own phone or tablet")
SHOW_HERE = _("Show it on this screen")
TAKE_PRIVATE = _("Use this device for the private view")
INVITATION_USED = _("Another device has used this code. Press “Private view” on the board again to shut it out.")
NAMES_ARE_PRIVATE = _("The private view shows how each pupil is getting on.")
SHARE_DONE = _("{percent}% of the tasks are done")
SOLVED = _("Solved")
WAS_SHOWN = _.plural("was shown {count} answer", "was shown {count} answers")

END_GAMES = _("End all games")
UNFINISHED = _.plural("{count} game is not finished.", "{count} games are not finished.")
COUNT_THEM = _("Count them as they stand")
DONT_COUNT_THEM = _("Don't count them")

LESSONS = _("Lessons")
START_LESSON = _("Start the lesson")
TO_TALK_ABOUT = _("To talk about at the end: {question}")
MIXED_WITH = _("Mixed with")
NO_MIXED_PUZZLES = _("Puzzles can't be mixed with quiz topics.")
PREVIEW = _("Preview")
WORKSHEET = _("Worksheet")
ONLY_A_PREVIEW = _("This is a preview. Nothing has been sent.")
SEND_THESE = _("Send these tasks")
PREVIOUS = _("Previous task")
NEXT = _("Next task")
TASK_OF = _("Task {number} of {count}")
REVEAL = _("Show the answer")
ANSWER_COUNT = _("First answers: {count}.")
RIGHT_COUNT = _("Right: {count}.")
CHOSEN_BY = _("{answer}: chosen by {count}")
