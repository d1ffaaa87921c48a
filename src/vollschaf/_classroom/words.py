"""The texts of a class that more than one screen shows."""

from vollschaf._base.text import Catalogue, Text

_ = Catalogue(__file__)

DOOR_IS_CLOSED = _("The door is closed. Ask your teacher to let you in.")
NAME_TAKEN = _("{name} is here already. If that is you, tell your teacher. If not, add a letter to your name.")
NAME_LENGTH = _("Type a name of up to {limit} letters.")
ROOM_FULL = _("This class is full: it takes {limit} names.")
NOT_SAVED = _("The class could not be saved to {folder}: {why}. The lesson can go on.")
NOBODY_HERE = _("Nobody has joined yet.")
TWO_DIFFERENT = _("A game needs two different players, and nobody can play twice in a round.")
NO_SUCH_PUPIL = _("That pupil is not in the class any more.")
ROUND = _("Round {number}")
POINTS = _("Points")
GAMES = _("Games")
NAME_IN_USE = _("There is a {name} already.")

KINDS = {"quiz": _("Quiz"), "puzzle": _("Puzzles"), "position": _("Position")}
ASSIGNMENT = _("{kind} {number}")
DONE_OF = _("{title}: done, of {count}")
FIRST_TRY_OF = _("{title}: at the first try")
TASK = _("Task")
DONE = _("Done")
MISTAKES = _("Mistakes")
WITH_TOPICS = _("{title} ({topics})")

NOT_ONE_CHILD = _("Choose two different entries that have never played against each other.")
HISTORY = _("History")
DATE = _("Date")
ACTIVITY = _("Activity")
RESULT = _("Result")
TREND = _("Right at the first try: {earlier}% in the earlier lessons, and {later}% in the later ones.")
AT_FIRST_TRY = _("{right} of {count} at the first try")
GAME_AGAINST = _("Game against {name}")
GAME_AGAINST_COMPUTER = _("Game against the computer")
GAME_RESULTS: dict[float, Text] = {0: _("lost"), 0.5: _("shared win"), 1: _("won")}
DAMAGED = _("These files of the class are missing or damaged: {files}. They are left as they are, and left out here.")
READ_ONLY = _("Nothing can be written to {folder}, so the class is open for reading only.")
