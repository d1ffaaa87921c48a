"""The words of the hex-grid explorer."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)


TOOL = _("Tool")
TOOLS = {
    "show": _("Your function"),
    "coordinates": _("Coordinates"),
    "neighbours": _("Neighbours"),
    "diagonals": _("Diagonals"),
    "distance": _("Distance"),
    "line": _("Line"),
    "within": _("Range"),
    "ring": _("Ring"),
    "spiral": _("Spiral"),
    "rotate": _("Rotation"),
    "reflect": _("Reflection"),
    "to_pixel": _("Cell to pixel"),
    "from_pixel": _("Pixel to cell"),
    "flood_fill": _("Flood fill"),
    "groups": _("Groups"),
    "outer_edge": _("Outer edge"),
    "holes": _("Holes"),
    "field_of_view": _("Field of view"),
    "breadth_first": _("Breadth-first"),
    "a_star": _("A*"),
    "sight_lines": _("Lines of sight"),
}
SYSTEMS = {
    "axial": _("axial"),
    "cube": _("cube"),
    "odd-r": _("offset odd-r"),
    "even-r": _("offset even-r"),
    "doubled-width": _("doubled width"),
    "odd-q": _("offset odd-q"),
    "even-q": _("offset even-q"),
    "doubled-height": _("doubled height"),
    "none": _("none"),
}
ORIENTATION = _("Top")
ORIENTATIONS = {"pointy": _("pointy"), "flat": _("flat")}
AXIS = _("Axis")
SLIDERS = {
    "radius": _("Radius"),
    "turns": _("Turns"),
    "x": _("x"),
    "y": _("y"),
}
CLICKS = {"cell": _("Cell"), "start": _("Start"), "walls": _("Walls")}
PROMPTS = {
    "cell": _("Click a cell."),
    "start": _("Click the new start."),
    "walls": _("Click to build a wall, or to take one away."),
}
FOLLOWING = _("Point at a cell, or tap it. A click keeps it chosen.")
FORMULA = _("Formula")
POINT = _("point q, r")
ROUNDED = _("rounded")
CELLS_IN_ALL = _("cells: {sum}")
MINUS_CENTRE = _("− centre")
PLUS_CENTRE = _("+ centre")
MIRRORED = _("mirrored")
PYTHON = _("The same in Python")
WHOLE_CODE = _("Code to copy")
HEX_IS_AXIAL = _("A Hex(q, r) is always axial, whatever the grid shows.")

CLICK_A_CELL = _("click a cell")
POINT_AT_A_CELL = _("point at a cell")
OFF_GRID = _("That cell is not on the grid.")
NO_WALL_HERE = _("A wall can't stand on sheep, and one cell has to stay open.")
IS_AT = _("q = {q}, r = {r}, s = {s}")
cell_count = _.plural("{count} cell", "{count} cells")
MORE_OFF_GRID = _("on the grid, and {count} beyond it")
ON_A_WALL = _("a flood can't start on a wall")
DISTANCE = _("{steps} from {start} to {cell}")
GROUP_SIZES = _("{count} (cells: {sizes})")
NO_WAY = _("there is no way")
WAY_FOUND = _("a way of length {steps}")
STEP_OF = _("step {step} of {steps}")
SO_FAR = _("{reached} reached, {frontier} in the frontier")
SEARCH_KEY = _("Blue: done. Orange: the frontier, numbered in its order.")
A_STAR_KEY = _("Blue: done. Orange: the frontier, with steps so far + distance to go. The least sum is next.")
CAN_MOVE = _("{count} of 6 are open")
STOPPED = {
    "stack": _("{arrow} {count} free, then sheep"),
    "edge": _("{arrow} {count} free, then no pasture"),
}
SHOW_NOTHING = _("it returns nothing yet")
SHOW_FAILED = _("it raised an error")
SHOW_ENDLESS = _("it ran on and on, and was stopped")

MARKED = _("marked")
HIDDEN = _("out of sight")
IN_GROUP = _("group {number}")
DONE = _("done")
IN_FRONTIER = _("in the frontier")
START = _("start")
SELECTED = _("selected")

HELP = (
    (
        _("Explore"),
        _(
            "Choose a tool and point at a cell, which gets a purple outline. A click keeps that cell chosen when you "
            "move away. The start, if the tool needs one, has a dashed green outline. Beside the grid are the formula "
            "and the Python that give the same result."
        ),
    ),
    (
        _("The three lines"),
        _(
            "In some tools, three dashed lines run through the cell that you point at. "
            "Along each, one of q, r and s stays the same."
        ),
    ),
    (
        _("Keyboard"),
        _(
            "Tab to the grid. Arrow keys walk, and Enter clicks. In a search, comma and full stop go one step back "
            "and on, Home and End go to the first and the last, and P plays."
        ),
    ),
)
