"""The words that the page puts together itself, since they can't wait for the kernel."""

from vollschaf._text.text import Text

PHRASES = {
    "board": Text("Field", de="Spielfeld"),
    "meadow": Text("Pasture {cell}, free", de="Weide {cell}, frei"),
    "single": Text("Pasture {cell}, 1 sheep of {name}", de="Weide {cell}, 1 Schaf von {name}"),
    "stack": Text("Pasture {cell}, {sheep} sheep of {name}", de="Weide {cell}, {sheep} Schafe von {name}"),
    "plain": Text("Cell {cell}", de="Feld {cell}"),
    "wall": Text("Wall {cell}", de="Mauer {cell}"),
    "table": Text("Empty place {cell}", de="Leere Stelle {cell}"),
    "lay": Text("the tile fits", de="die Weidetafel passt"),
    "place": Text("outer pasture", de="am äußeren Rand"),
    "split": Text("can move", de="kann ziehen"),
    "selected": Text("selected", de="ausgewählt"),
    "landing": Text("landing place", de="mögliches Ziel"),
    "layByMouse": Text(
        "Point to a place and click to lay the tile. R or a right click turns it.",
        de="Zeige auf eine Stelle und klicke. R oder ein Rechtsklick dreht die Weidetafel.",
    ),
    "layByTouch": Text(
        "Tap a place for the tile. Tap it again to turn the tile.",
        de="Tippe auf eine Stelle. Noch einmal tippen dreht die Weidetafel.",
    ),
    "turn": Text("Turn", de="Drehen"),
    "layHere": Text("Lay", de="Legen"),
    "chooseTarget": Text("Where should the sheep run to?", de="Wohin sollen die Schafe laufen?"),
    "howMany": Text("How many? Running: {go}, staying: {stay}.", de="Wie viele? Laufen: {go}, bleiben: {stay}."),
    "sheep": Text("Sheep that run", de="Schafe, die laufen"),
    "fewer": Text("One sheep fewer", de="Ein Schaf weniger"),
    "more": Text("One sheep more", de="Ein Schaf mehr"),
    "go": Text("Go", de="Los"),
    "cancel": Text("Cancel", de="Abbrechen"),
    "close": Text("Close", de="Schließen"),
    "player": Text("Player", de="Wer"),
    "pastures": Text("Pastures", de="Weiden"),
    "herd": Text("Largest herd", de="Größte Herde"),
    "out": Text("out", de="fertig"),
    "winner": Text("wins", de="gewinnt"),
    "drawStart": Text(
        "Choose two places for an arrow, or one twice to colour it.",
        de="Wähle zwei Stellen für einen Pfeil, oder eine zweimal zum Färben.",
    ),
    "drawEnd": Text("Where does the arrow end?", de="Wo endet der Pfeil?"),
    "labelling": Text("Choose a place for the label.", de="Wähle eine Stelle für die Beschriftung."),
    "label": Text("Label", de="Beschriftung"),
    "wipe": Text("Rub everything out", de="Alles wegwischen"),
    "done": Text("Done", de="Fertig"),
    "green": Text("Green", de="Grün"),
    "red": Text("Red", de="Rot"),
    "blue": Text("Blue", de="Blau"),
    "yellow": Text("Yellow", de="Gelb"),
    "copy": Text("Copy", de="Kopieren"),
    "copied": Text("Copied", de="Kopiert"),
    "record": Text("The record", de="Die Aufzeichnung"),
    "download": Text("Download", de="Herunterladen"),
    "waiting": Text("Waiting for the kernel …", de="Warte auf den Kernel …"),
    "silent": Text(
        "Still waiting for the kernel. If a cell is running, play goes on when it ends. If not, the kernel is gone: "
        "keep this record and run the cell again.",
        de="Warte weiter auf den Kernel. Wenn eine Zelle läuft, geht es danach weiter. Sonst ist der Kernel weg: "
        "Bewahre diese Aufzeichnung auf und führe die Zelle noch einmal aus.",
    ),
    "gone": Text(
        "The kernel is gone, so this board has stopped. Keep the record if you like, and run the cell again.",
        de="Der Kernel ist weg, deshalb steht dieses Spielfeld still. Bewahre die Aufzeichnung auf, wenn du magst, "
        "und führe die Zelle noch einmal aus.",
    ),
}
