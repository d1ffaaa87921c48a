"""The words that the page puts together itself, since they can't wait for the kernel."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

PHRASES = {
    "board": _("Field"),
    "moves": _("Moves"),
    "meadow": _("Pasture {cell}, free"),
    "single": _("Pasture {cell}, 1 sheep of {name}"),
    "stack": _("Pasture {cell}, {sheep} sheep of {name}"),
    "plain": _("Cell {cell}"),
    "wall": _("Wall {cell}"),
    "table": _("Empty place {cell}"),
    "lay": _("the tile fits"),
    "place": _("outer pasture"),
    "split": _("can move"),
    "selected": _("selected"),
    "landing": _("landing place"),
    "layByMouse": _("Point to a place and click to lay the tile. R or a right click turns it."),
    "layByTouch": _("Tap a place for the tile. Tap it again to turn the tile."),
    "turn": _("Turn"),
    "layHere": _("Lay"),
    "chooseTarget": _("Where should the sheep run to?"),
    "howMany": _("How many? Running: {go}, staying: {stay}."),
    "sheep": _("Sheep that run"),
    "fewer": _("One sheep fewer"),
    "more": _("One sheep more"),
    "go": _("Go"),
    "cancel": _("Cancel"),
    "close": _("Close"),
    "fullScreen": _("Full screen"),
    "leaveFullScreen": _("Leave full screen"),
    "wholeField": _("Show the whole field"),
    "notKept": _(
        "This site has no https, so your work is gone when the page closes or reloads. Download it with Save."
    ),
    "player": _("Player"),
    "pastures": _("Pastures"),
    "herd": _("Largest herd"),
    "out": _("out"),
    "winner": _("wins"),
    "drawStart": _("Choose two places for an arrow, or one twice to colour it."),
    "drawEnd": _("Where does the arrow end?"),
    "labelling": _("Choose a place for the label."),
    "label": _("Label"),
    "wipe": _("Rub everything out"),
    "done": _("Done"),
    "green": _("Green"),
    "red": _("Red"),
    "blue": _("Blue"),
    "yellow": _("Yellow"),
    "copy": _("Copy"),
    "copied": _("Copied"),
    "record": _("The record"),
    "download": _("Download"),
    "waiting": _("Waiting for the kernel …"),
    "silent": _(
        "Still waiting for the kernel. If a cell is running, play goes on when it ends. If not, the kernel is gone: "
        "keep this record and run the cell again."
    ),
    "gone": _("The kernel is gone, so this board has stopped. Keep the record if you like, and run the cell again."),
}
