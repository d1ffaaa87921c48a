"""The words of the hex-grid explorer."""

from vollschaf._text.text import Text

TOOL = Text("Tool", de="Werkzeug")
TOOLS = {
    "show": Text("Your function", de="Deine Funktion"),
    "coordinates": Text("Coordinates", de="Koordinaten"),
    "neighbours": Text("Neighbours", de="Nachbarn"),
    "diagonals": Text("Diagonals", de="Diagonalen"),
    "distance": Text("Distance", de="Entfernung"),
    "line": Text("Line", de="Linie"),
    "within": Text("Range", de="Reichweite"),
    "ring": Text("Ring", de="Ring"),
    "spiral": Text("Spiral", de="Spirale"),
    "rotate": Text("Rotation", de="Drehung"),
    "reflect": Text("Reflection", de="Spiegelung"),
    "to_pixel": Text("Cell to pixel", de="Feld zu Pixel"),
    "from_pixel": Text("Pixel to cell", de="Pixel zu Feld"),
    "flood_fill": Text("Flood fill", de="Flutfüllung"),
    "groups": Text("Groups", de="Gruppen"),
    "outer_edge": Text("Outer edge", de="Äußerer Rand"),
    "holes": Text("Holes", de="Löcher"),
    "field_of_view": Text("Field of view", de="Sichtfeld"),
    "breadth_first": Text("Breadth-first", de="Breitensuche"),
    "a_star": Text("A*", de="A*"),
    "sight_lines": Text("Lines of sight", de="Sichtlinien"),
}
SYSTEMS = {
    "axial": Text("axial", de="axial"),
    "cube": Text("cube", de="Würfel"),
    "odd-r": Text("offset odd-r", de="Offset odd-r"),
    "even-r": Text("offset even-r", de="Offset even-r"),
    "doubled-width": Text("doubled width", de="doppelte Breite"),
    "odd-q": Text("offset odd-q", de="Offset odd-q"),
    "even-q": Text("offset even-q", de="Offset even-q"),
    "doubled-height": Text("doubled height", de="doppelte Höhe"),
    "none": Text("none", de="keine"),
}
ORIENTATION = Text("Top", de="Oben")
ORIENTATIONS = {"pointy": Text("pointy", de="spitz"), "flat": Text("flat", de="flach")}
AXIS = Text("Axis", de="Achse")
SLIDERS = {
    "radius": Text("Radius", de="Radius"),
    "turns": Text("Turns", de="Drehungen"),
    "step": Text("Step", de="Schritt"),
    "x": Text("x", de="x"),
    "y": Text("y", de="y"),
}
CLICKS = {"cell": Text("Cell", de="Feld"), "start": Text("Start", de="Start"), "walls": Text("Walls", de="Mauern")}
PROMPTS = {
    "cell": Text(
        "Click a cell. Point at one to see its three lines.",
        de="Klicke auf ein Feld. Zeige darauf, um seine Linien zu sehen.",
    ),
    "start": Text("Click the new start.", de="Klicke auf den neuen Start."),
    "walls": Text("Click to build a wall, or to take one away.", de="Klicke, um eine Mauer zu bauen oder abzureißen."),
}
STEPS = {
    "first": Text("To the first step", de="Zum ersten Schritt"),
    "previous": Text("One step back", de="Einen Schritt zurück"),
    "next": Text("One step on", de="Einen Schritt weiter"),
    "last": Text("To the last step", de="Zum letzten Schritt"),
}
PYTHON = Text("The same in Python", de="Dasselbe in Python")
WHOLE_CODE = Text("Code to copy", de="Code zum Kopieren")
HEX_IS_AXIAL = Text(
    "A Hex(q, r) is always axial, whatever the grid shows.",
    de="Ein Hex(q, r) ist immer axial, egal was das Gitter zeigt.",
)

CLICK_A_CELL = Text("click a cell", de="Klicke auf ein Feld")
OFF_GRID = Text("That cell is not on the grid.", de="Dieses Feld gehört nicht zum Gitter.")
NO_WALL_HERE = Text(
    "A wall can't stand on sheep, and one cell has to stay open.",
    de="Auf Schafen kann keine Mauer stehen, und ein Feld muss offen bleiben.",
)
IS_AT = Text("q = {q}, r = {r}, s = {s}", de="q = {q}, r = {r}, s = {s}")
CELL_COUNT = Text("{count} cells", de="{count} Felder")
ONE_CELL = Text("1 cell", de="1 Feld")
DISTANCE = Text("{steps} from {start} to {cell}", de="{steps} von {start} nach {cell}")
GROUP_SIZES = Text("{count} (cells: {sizes})", de="{count} (Felder: {sizes})")
NO_WAY = Text("there is no way", de="Es gibt keinen Weg")
WAY_FOUND = Text("a way of length {steps}", de="ein Weg der Länge {steps}")
STEP_OF = Text("step {step} of {steps}", de="Schritt {step} von {steps}")
SO_FAR = Text("{reached} reached, {frontier} in the frontier", de="{reached} erreicht, {frontier} in der Front")
SEARCH_KEY = Text(
    "Blue: done. Orange: the frontier, numbered in its order.",
    de="Blau: erledigt. Orange: die Front, der Reihe nach nummeriert.",
)
A_STAR_KEY = Text(
    "Blue: done. Orange: the frontier, with steps so far + distance to go. The least sum is next.",
    de="Blau: erledigt. Orange: die Front, mit Schritten bisher + Entfernung zum Ziel. Die kleinste Summe ist dran.",
)
CAN_MOVE = Text("{count} of 6 are open", de="{count} von 6 sind frei")
STOPPED = {
    "stack": Text("{arrow} {count} free, then sheep", de="{arrow} {count} frei, dann Schafe"),
    "edge": Text("{arrow} {count} free, then no pasture", de="{arrow} {count} frei, dann keine Weide"),
}
SHOW_NOTHING = Text("it returns nothing yet", de="Sie gibt noch nichts zurück")
SHOW_FAILED = Text("it raised an error", de="Sie hat einen Fehler ausgelöst")
SHOW_ENDLESS = Text("it ran on and on, and was stopped", de="Sie lief immer weiter und wurde gestoppt")

MARKED = Text("marked", de="markiert")
HIDDEN = Text("out of sight", de="nicht zu sehen")
IN_GROUP = Text("group {number}", de="Gruppe {number}")
DONE = Text("done", de="erledigt")
IN_FRONTIER = Text("in the frontier", de="in der Front")
START = Text("start", de="Start")
SELECTED = Text("selected", de="ausgewählt")

HELP = (
    (
        Text("Explore", de="Erkunden"),
        Text(
            "Choose a tool and click a cell, which gets a purple outline. The start, if the tool needs one, has a "
            "dashed green outline. Beside the grid is the Python that gives the same result.",
            de="Wähle ein Werkzeug und klicke auf ein Feld; es bekommt einen violetten Rahmen. Braucht das Werkzeug "
            "einen Start, ist er grün gestrichelt. Neben dem Gitter steht der Python-Code mit demselben Ergebnis.",
        ),
    ),
    (
        Text("The three lines", de="Die drei Linien"),
        Text(
            "Point at a cell: those with the same q turn green, with the same r blue, and with the same s purple.",
            de="Zeige auf ein Feld: Felder mit gleichem q werden grün, mit gleichem r blau, mit gleichem s violett.",
        ),
    ),
    (
        Text("Keyboard", de="Tastatur"),
        Text(
            "Tab to the grid. Arrow keys walk, and Enter clicks. In a search, comma and full stop go one step back "
            "and on; Home and End go to the first and the last.",
            de="Mit Tab aufs Gitter. Pfeiltasten wandern, Enter klickt. In einer Suche gehen Komma und Punkt einen "
            "Schritt zurück und weiter, Pos1 und Ende zum ersten und zum letzten.",
        ),
    ),
)


def cell_count(count: int) -> Text:
    return ONE_CELL if count == 1 else CELL_COUNT(count=count)
