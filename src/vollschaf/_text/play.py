"""The words of the playing board."""

from vollschaf._text.text import Catalogue

_ = Catalogue("play")

NEW = _("New")
NEW_GAME = _("New game")
REVIEW = _("Review")
LAY_REST = _("Lay the rest at random")
PAUSE = _("Pause")
RESUME = _("Go on")
STEP = _("One move")
THINKING = _("{name} is thinking")
WAIT_FOR_BOT = _("Just a moment: it is {name}'s turn.")
HINT_COMING = _("Looking for a good move …")
HINT_IS = _("Hint: try the purple move ({move}).")
BOT_RAISED = _("The bot playing {name} failed. {error}\nThe game is kept: let it try again, move for it, or undo.")
BOT_ILLEGAL = _(
    "The bot playing {name} answered {move}. {why}\nThe game is kept: let it try again, move for it, or undo."
)

SEAT_KINDS = {
    "random": _("random"),
    "easy": _("easy"),
    "normal": _("normal"),
    "strong": _("strong"),
}
SEAT_CHOICES = {"human": _("Person")} | {
    kind: _("Computer: {level}")(level=level) for kind, level in SEAT_KINDS.items()
}
NOBODY = _("Nobody")
WHO_PLAYS = _("Who plays {colour}")
NAME_OF = _("Name for {colour}")
FIELD = _("Field")
FIELDS = {
    "lay": _("We lay the tiles"),
    "random": _("Random"),
    "meadow": _("Meadow"),
    "pond": _("Pond"),
    "clover": _("Clover"),
    "same": _("The same again"),
}
LAYS_FIRST = _("First tile")
START_GAME = _("Start")
SEAT_GAP = _("The colours are taken in order: red, blue, black, white.")
NOT_PLAYING = _("{colour} isn't playing, and can't lay the first tile.")
NO_SAME_FIELD = _("To play the same field again, it must be finished, and be for as many players.")
