"""The words of a classroom, for the teacher and for the pupils."""

from vollschaf._text.text import Catalogue

_ = Catalogue("classroom")

WELCOME = _("Welcome!")
FIRST_NAME = _("Your first name")
CLASS_CODE = _("Class code")
JOIN = _("Join")
I_AM = _("I am {name}")
HELLO = _("Hello, {name}!")
WAIT = _("You are in. Wait for your teacher.")
LOOK_UP = _("Pause. Look to the front!")
WRONG_CODE = _("That is not the class code. Look at the big screen.")
TOO_MANY_TRIES = _("Too many wrong codes. Wait a minute, or scan the QR code.")
DOOR_IS_CLOSED = _("The door is closed. Ask your teacher to let you in.")
NAME_TAKEN = _("{name} is here already. If that is you, tell your teacher. If not, add a letter to your name.")
NAME_LENGTH = _("Type a name of up to {limit} letters.")
ROOM_FULL = _("This class is full: it takes {limit} names.")
WHAT_WOULD_YOU_PLAY = _("What would you play for {name}?")
THANKS = _("Thank you! Your move has been handed in.")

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
NOT_SAVED = _("The class could not be saved to {folder}: {why}. The lesson can go on.")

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
NOBODY_HERE = _("Nobody has joined yet.")
TWO_DIFFERENT = _("A game needs two different players, and nobody can play twice in a round.")
NO_SUCH_PUPIL = _("That pupil is not in the class any more.")
NO_GAMES = _("No games yet. Press “Pair” when everybody is in.")
ROUND = _("Round {number}")
ROUND_STATE = _("Round {number}: {done} of {count} games finished")
TO_MOVE = _("{name} to move")
WINS = _("{name} wins")
SHARED = _("Shared win")
BACK = _("Back to the class")
ASK_EVERYONE = _("Ask everyone for a move")

NAME = _("Name")
POINTS = _("Points")
GAMES = _("Games")
LEAD = _("Lead in pastures")
RENAME = _("Rename")
REMOVE = _("Remove from the class")
OTHER_DEVICE = _("Move to another device")
COMES_BACK = _("{name} can scan this code, or join again with the same name.")
NAME_IN_USE = _("There is a {name} already.")

KINDS = {"quiz": _("Quiz"), "puzzle": _("Puzzles"), "position": _("Position")}
WHAT = _("Task")
PUZZLES_OF = _("Puzzles: {level}")
QUIZ_ON = _("Quiz: {topic}")
HOW_MANY = _("How many")
A_POSITION = _("Or a position, in which everyone chooses a move")
NO_MOVE_TO_ASK = _("There is no move to ask for: that game is over.")
NO_TASK = _("No task yet. Press “Send a task”.")
ASSIGNMENT = _("{kind} {number}")
DONE_OF = _("{title}: done, of {count}")
FIRST_TRY_OF = _("{title}: at the first try")
TASK = _("Task")
TASK_NUMBER = _("Task {number}")
DONE = _("Done")
MISTAKES = _("Mistakes")
STATE = _("Now")
FINISHED = _("finished")
STUCK_ON = _("stuck on task {number}: {title}")
FINISHED_COUNT = _("{done} of {count} have finished")
ANSWER_COUNT = _("First answers: {count}. Right: {right}.")
MOVE_COUNT = _("Moves handed in: {count}.")
HEAT = _("The number on a cell says how many chose it.")
