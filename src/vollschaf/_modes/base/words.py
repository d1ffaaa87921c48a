"""The words that all modes share."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)


UNDO = _("Undo")
REDO = _("Redo")
HINT = _("Hint")
DRAW = _("Draw")
COORDINATES = _("Coordinates")
RULES = _("Rules")
HELP_TOOL = _("Help")
NOTATION = _("Position as text")
SAVE = _("Save")
SAVE_PICTURES = {"png": _("Picture (.png)"), "svg": _("Picture (.svg)"), "print": _("Black and white (.png)")}
SAVE_PAGE = _("Web page (.html)")
SAVE_ANIMATION = _("Moving picture (.svg)")
ANIMATION = _("An animation on a grid of hexagons")
MODES = {"play": _("Play"), "review": _("Review"), "editor": _("Edit")}
BAD_REQUEST = _("The board sent a request that can't be used ({name}).")
WHOLE_NUMBER = _("Use a whole number.")
NUMBER_BETWEEN = _("Use a whole number from {least} to {most}.")

HELP_TITLE = _("How it works")
HELP = (
    (
        _("1. Lay the field"),
        _("Take turns to lay your four tiles. Each one must touch the field with at least one side."),
    ),
    (
        _("2. Bring in the sheep"),
        _("Put your stack of 16 sheep on a free pasture at the outer edge."),
    ),
    (
        _("3. Split and run"),
        _(
            "Split one of your stacks. At least one sheep stays. The others run in a straight line until other "
            "sheep or the edge stop them. If you can't move, you are out, and keep your pastures."
        ),
    ),
    (
        _("Who wins?"),
        _(
            "Whoever has the most pastures at the end. If that is level, the largest herd wins: the most pastures of "
            "one colour that are joined together."
        ),
    ),
    (
        _("Touch"),
        _(
            "Tap your stack, tap where the sheep should land, choose how many, and tap Go. For a tile, tap a place, "
            "tap again to turn it, and tap Lay. Where pastures are small, the first tap zooms in."
        ),
    ),
    (
        _("A closer look"),
        _(
            "The button in the corner, or F, fills the screen. Zoom with two fingers, Ctrl and the wheel, or + and −. "
            "Then drag the field, or press Shift and an arrow key."
        ),
    ),
    (
        _("Keyboard"),
        _(
            "Tab to the field. Arrow keys walk, N jumps to the next choice, Enter chooses, Esc goes back. R turns a "
            "tile. Digits, + and − set the number of sheep. U undoes, Shift+U redoes, H gives a hint."
        ),
    ),
)
NOT_ALLOWED = _("That can't be done from this device.")
