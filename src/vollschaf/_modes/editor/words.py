"""The words of the position editor."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)


PASTURE = _("Pasture")
TILE = _("Tile")
TURN_FIELD = _("Rotate field")
MIRROR = _("Mirror")
STACK_OF = _("Stack for {name}")
HEIGHT = _("Sheep in a stack")
PLAYERS = _("Players")
TO_MOVE = _("To move")
CLEAR_SHEEP = _("Clear sheep")
CLEAR_ALL = _("Clear all")
SHEEP_IN_ALL = _("Sheep on the field: {counts}")
OTHER_RULES = _("Other rules")
FLOCK_OF = _("Starting stack of {name}")
NO_STACK = _("Who has no stack")
PLACINGS = {"places": _("Places one"), "placed": _("Stays out")}
ALONE = _("Pastures: {pastures}. Only {name} has sheep, as in a solo puzzle.")
PASTE = _("Paste")
PASTE_HERE = _("Notation, a diagram, or another program's grid or link")
USE = _("Use this position")

PASTURE_PROMPT = _("Click or drag over empty places to add pastures, or over pastures to take them away.")
STACK_PROMPT = _("Choose a place for the stack. Choose it again to take the stack away.")
PASTURE_ADDED = _("Pasture {cell} added.")
TILE_ADDED = _("Tile laid at {cell}.")
PASTURE_REMOVED = _("Pasture {cell} removed.")
STACK_SET = _("Stack put on {cell}.")
STACK_REMOVED = _("Stack taken from {cell}.")

READY = {
    "laying": _("{name} lays the next tile."),
    "placing": _("Pastures: {pastures}. {name} has yet to place a stack."),
    "splitting": _("Pastures: {pastures}. {name} to move."),
}
SKIPPED = _("{name} can't move.")
NOBODY_MOVES = _("Nobody can move: this game is over.")

HELP = (
    (
        _("Setting up"),
        _(
            "Choose the pasture, a whole tile or a colour (keys 0, T and 1 to 4), then click or drag on the field. A "
            "player without a stack places one when play begins. A saved game file also opens as a puzzle."
        ),
    ),
)
