"""The texts that all modes with a game share."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

OPEN = _("Open")
SAVE = _("Save")
SAVES = {"game": _("Game (.sheep)"), "page": _("Web page (.html)")}
SAVES_ITSELF = _("This board saves by itself, to {file}.")

EARLIER = _("Earlier work")
EARLIER_COUNT = _("Earlier work ({count})")
EARLIER_ABOUT = _("Choose something to bring it back. What is on the board now is kept here too.")
OLDER = _("Older …")
KINDS_OF_WORK = {
    "position": _("Position"),
    "line": _("Deleted moves"),
    "marks": _("Rubbed-out drawing"),
}
SET_ASIDE = {
    "game": _("The game from before is under “Earlier work”."),
    "position": _("The position from before is under “Earlier work”."),
    "line": _("The deleted moves are under “Earlier work”."),
    "marks": _("The drawing is under “Earlier work”."),
}
IN_FILE = _("It is kept in {file}.")
UNFINISHED = _.plural("Not finished: {count} move", "Not finished: {count} moves")
WON = _("{name} won, {score}")
TIED = _("Shared win, {score}")
DAMAGED = _("This game's file is damaged.")
BRING_BACK = _("Bring back")
NAME_OR_DELETE = _("Name or delete")
TITLE = _("Name of this game")
SAVE_TITLE = _("Save the name")
DELETE = _("Delete")
DELETE_FOR_GOOD = _("Yes, delete it for good")
WAS_EMPTY = _("{file} was empty, so this is a new game. If you have a copy of the file, put it back.")
UNREADABLE = _("{file} can't be used: {why}.")

IS_OUT = _("{name} can't move any more, and keeps the pastures.")

PROMPTS = {
    "placing": _("Choose one of the bright pastures at the outer edge."),
    "splitting": _("Choose a stack on a bright pasture."),
}
QR_CODE = _("The link as a QR code")
ONLY_HERE = _(
    "So far this works only on this computer. If you let other devices in, anyone on this network who has the link "
    "can open the board. They can't reach your notebook or your files."
)
LET_IN = _("Let devices on this network in")
