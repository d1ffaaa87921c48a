"""The words of the review board."""

from vollschaf._text.text import Text

NEAREST = Text("nearest: {names}", de="am nächsten: {names}")
TRAPPED_HERE = Text("{sheep} trapped", de="{sheep} eingeschlossen")
IN_REGION = Text("in a region of {size}", de="in einem Gebiet von {size}")
IN_HERD = Text("in a herd of {size}", de="in einer Herde von {size}")

ENGINE = Text("Engine", de="Engine")
PLAY_ON = Text("Play on from here", de="Ab hier weiterspielen")
EDIT = Text("Edit", de="Ändern")
TABS = {
    "moves": Text("Moves", de="Züge"),
    "report": Text("Report", de="Bericht"),
    "position": Text("Overlays", de="Ansichten"),
}
COMMENT = Text("Comment", de="Kommentar")
OTHER_MOVE = Text("Next variation", de="Nächste Variante")
PROMOTE = Text("Promote", de="Aufwerten")
DELETE = Text("Delete", de="Löschen")
RESTORE = Text("Restore", de="Zurückholen")
SAVES = {
    "game": Text("Game (.sheep)", de="Spiel (.sheep)"),
    "page": Text("Web page (.html)", de="Webseite (.html)"),
    "picture": Text("Picture (.svg)", de="Bild (.svg)"),
}

CALCULATING = Text("Calculating …", de="Rechne …")
NOTHING_TO_VALUE = Text("The game is over.", de="Das Spiel ist aus.")
ESTIMATED_FOR = Text("Estimated: {lead} for {name} (depth {depth})", de="Geschätzt: {lead} für {name} (Tiefe {depth})")
PROVED_FOR = {
    "win": Text("Proved: {name} wins", de="Bewiesen: {name} gewinnt"),
    "draw": Text("Proved: {name} shares the win", de="Bewiesen: {name} teilt den Sieg"),
    "loss": Text("Proved: {name} loses", de="Bewiesen: {name} verliert"),
}
PROVED = {
    "win": Text("proved win", de="sicherer Sieg"),
    "draw": Text("proved draw", de="sicheres Remis"),
    "loss": Text("proved loss", de="sicherer Verlust"),
}

REPORT_ABOUT = Text(
    "The engine looks at every move of this line, charts who was ahead, and marks the mistakes.",
    de="Die Engine prüft jeden Zug dieser Partie, zeichnet auf, wer vorn lag, und markiert die Fehler.",
)
MAKE_REPORT = Text("Make a report", de="Bericht erstellen")
STOP_REPORT = Text("Stop", de="Anhalten")
DISCARD_REPORT = Text("Discard the report", de="Bericht verwerfen")
NOTHING_TO_REPORT = Text("No sheep have moved yet.", de="Es sind noch keine Schafe gezogen.")
PROGRESS = Text("{done} of {total} moves checked", de="{done} von {total} Zügen geprüft")
NO_MISTAKES = Text("The engine found no mistakes.", de="Die Engine hat keine Fehler gefunden.")
MISTAKE = Text("{ply}. {played} {mark}\nbetter: {best}", de="{ply}. {played} {mark}\nbesser: {best}")
BETTER_WAS = Text("The orange move was better: {move}", de="Der orange Zug war besser: {move}")
CHART = Text("Who was ahead, move by move", de="Wer vorn lag, Zug für Zug")

OVERLAYS = {
    "territory": (
        Text("Territory", de="Revier"),
        Text(
            "Territory: whose spare sheep are the fewest steps from each free pasture.",
            de="Revier: Wessen übrige Schafe sind die wenigsten Schritte von jeder freien Weide entfernt?",
        ),
    ),
    "trapped": (
        Text("Trapped sheep", de="Gefangene Schafe"),
        Text(
            "Trapped: sheep for which their stack can't reach enough pastures.",
            de="Gefangen: Schafe, für die ihr Stapel nicht mehr genug Weiden erreicht.",
        ),
    ),
    "regions": (
        Text("Regions", de="Gebiete"),
        Text("Regions: free pastures that are joined, and how many.", de="Gebiete: zusammenhängende freie Weiden."),
    ),
    "herds": (
        Text("Herds", de="Herden"),
        Text("Herds: joined pastures of one colour, and how many.", de="Herden: verbundene Weiden einer Farbe."),
    ),
}

HELP = (
    (
        Text("Reviewing", de="Nachspielen"),
        Text(
            "Step with the comma and full stop keys, Home and End, or with ← and → when you aren't walking on the "
            "field. A move off the line starts a variation; V goes to the next one. E switches the engine. Drag with "
            "the right mouse button to draw an arrow.",
            de="Blättere mit Komma und Punkt, Pos1 und Ende, oder mit ← und →, wenn du nicht übers Spielfeld wanderst. "
            "Ein anderer Zug beginnt eine Variante; V wechselt zur nächsten. E schaltet die Engine. Ziehen mit der "
            "rechten Maustaste malt einen Pfeil.",
        ),
    ),
)
