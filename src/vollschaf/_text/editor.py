"""The words of the position editor."""

from vollschaf._text.text import Text

PASTURE = Text("Pasture", de="Weide")
STACK_OF = Text("Stack for {name}", de="Schafstapel für {name}")
HEIGHT = Text("Sheep in a stack", de="Schafe im Stapel")
PLAYERS = Text("Players", de="Personen")
TO_MOVE = Text("To move", de="Am Zug")
CLEAR_SHEEP = Text("Clear sheep", de="Schafe weg")
CLEAR_ALL = Text("Clear all", de="Alles weg")
PLAY = Text("Play", de="Spielen")
REVIEW = Text("Review", de="Untersuchen")
PASTE = Text("Paste", de="Einfügen")
PASTE_HERE = Text(
    "Notation, a diagram, or another program's grid or link",
    de="Notation, ein Diagramm oder Raster oder Link eines anderen Programms",
)
USE = Text("Use this position", de="Diese Stellung nehmen")

PASTURE_PROMPT = Text(
    "Choose an empty place to add a pasture, or a pasture to take it away.",
    de="Wähle eine leere Stelle für eine neue Weide, oder eine Weide, um sie wegzunehmen.",
)
STACK_PROMPT = Text(
    "Choose a place for the stack. Choose it again to take the stack away.",
    de="Wähle eine Stelle für den Schafstapel. Noch einmal wählen nimmt ihn weg.",
)
PASTURE_ADDED = Text("Pasture {cell} added.", de="Weide {cell} hinzugefügt.")
PASTURE_REMOVED = Text("Pasture {cell} removed.", de="Weide {cell} entfernt.")
STACK_SET = Text("Stack put on {cell}.", de="Schafstapel auf {cell} gesetzt.")
STACK_REMOVED = Text("Stack taken from {cell}.", de="Schafstapel von {cell} entfernt.")

READY = {
    "laying": Text("{name} lays the next tile.", de="{name} legt die nächste Weidetafel."),
    "placing": Text(
        "Pastures: {pastures}. {name} has yet to place a stack.",
        de="Weiden: {pastures}. {name} muss noch den Schafstapel setzen.",
    ),
    "splitting": Text("Pastures: {pastures}. {name} to move.", de="Weiden: {pastures}. {name} ist am Zug."),
}
SKIPPED = Text("{name} can't move.", de="{name} kann nicht ziehen.")
NOBODY_MOVES = Text("Nobody can move: this game is over.", de="Niemand kann ziehen: Dieses Spiel ist aus.")

HELP = (
    (
        Text("Setting up", de="Aufbauen"),
        Text(
            "Choose the pasture or a colour (keys 0 to 4), then places on the field. A player without a stack places "
            "one when play begins.",
            de="Wähle die Weide oder eine Farbe (Tasten 0 bis 4), dann Stellen auf dem Spielfeld. Wer keinen "
            "Schafstapel hat, setzt ihn, wenn das Spiel beginnt.",
        ),
    ),
)
