"""The texts of a class that more than one screen shows."""

from vollschaf._base.text import Catalogue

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
