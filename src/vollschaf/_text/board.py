"""The words that all modes share."""

from vollschaf._text.text import LANGUAGES, Catalogue

_ = Catalogue("board")

_OWN_NAME = _("English")  # Each language gives its own name here.
LANGUAGE_NAMES = {code: _OWN_NAME.read(code) for code in LANGUAGES}

UNDO = _("Undo")
REDO = _("Redo")
HINT = _("Hint")
OPEN = _("Open")
SAVE = _("Save")
DRAW = _("Draw")
COORDINATES = _("Coordinates")
RULES = _("Rules")
HELP_TOOL = _("Help")
NOTATION = _("Position as text")
MODES = {"play": _("Play"), "review": _("Review"), "editor": _("Edit")}
SAVES = {"game": _("Game (.sheep)"), "page": _("Web page (.html)"), "picture": _("Picture (.svg)")}
SAVES_ITSELF = _("This board saves by itself, to {file}.")

EARLIER = _("Earlier work")
EARLIER_COUNT = _("Earlier work ({count})")
EARLIER_ABOUT = _("Choose something to bring it back. What is on the board now is kept here too.")
OLDER = _("Older …")
KINDS_OF_WORK = {
    "game": _("Game"),
    "position": _("Position"),
    "line": _("Deleted moves"),
    "marks": _("Rubbed-out drawing"),
    "file": _("Saved game"),
}
SET_ASIDE = {
    "game": _("The game from before is under “Earlier work”."),
    "position": _("The position from before is under “Earlier work”."),
    "line": _("The deleted moves are under “Earlier work”."),
    "marks": _("The drawing is under “Earlier work”."),
}
IN_FILE = _("There is a copy in {file}.")
MOVE_COUNT = _.plural("{count} move", "{count} moves")
UNREADABLE = _("{file} can't be read: {why}.")

IS_OUT = _("{name} can't move any more, and keeps the pastures.")

PROMPTS = {
    "placing": _("Choose one of the bright pastures at the outer edge."),
    "splitting": _("Choose a stack on a bright pasture."),
}

STALE = _("The board changed just then. Have another look.")
BAD_REQUEST = _("The board sent a request that can't be used ({name}).")
WHOLE_NUMBER = _("Use a whole number.")
NUMBER_BETWEEN = _("Use a whole number from {least} to {most}.")
OBSERVER_FAILED = _("A function that observes this board failed. {error}")
NOT_SAVED = _("The game could not be saved to {file}: {why}. You can play on, and download it with Save.")
CHANGED_ELSEWHERE = _("something else has written to that file, so it is left alone")
PRINTED = _("Printed by your code")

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
