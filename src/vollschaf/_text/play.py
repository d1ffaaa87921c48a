"""The words of the playing board."""

from vollschaf._text.text import Text

NEW = Text("New", de="Neu")
NEW_GAME = Text("New game", de="Neues Spiel")
REVIEW = Text("Review", de="Nachspielen")
LAY_REST = Text("Lay the rest at random", de="Rest zufällig legen")
PAUSE = Text("Pause", de="Pause")
RESUME = Text("Go on", de="Weiter")
STEP = Text("One move", de="Ein Zug")
THINKING = Text("{name} is thinking", de="{name} denkt nach")
WAIT_FOR_BOT = Text("Just a moment: it is {name}'s turn.", de="Einen Moment: {name} ist am Zug.")
HINT_COMING = Text("Looking for a good move …", de="Suche einen guten Zug …")
HINT_IS = Text("Hint: try the purple move ({move}).", de="Tipp: Versuche den lila Zug ({move}).")
BOT_RAISED = Text(
    "The bot playing {name} failed. {error}\nThe game is kept: let it try again, move for it, or undo.",
    de="Der Bot für {name} ist gescheitert. {error}\nDas Spiel bleibt: Lass ihn weitermachen, ziehe für ihn oder "
    "gehe zurück.",
)
BOT_ILLEGAL = Text(
    "The bot playing {name} answered {move}. {why}\nThe game is kept: let it try again, move for it, or undo.",
    de="Der Bot für {name} hat {move} geantwortet. {why}\nDas Spiel bleibt: Lass ihn weitermachen, ziehe für ihn oder "
    "gehe zurück.",
)

SEAT_KINDS = {
    "random": Text("random", de="zufällig"),
    "easy": Text("easy", de="leicht"),
    "normal": Text("normal", de="normal"),
    "strong": Text("strong", de="stark"),
}
SEAT_CHOICES = {"human": Text("Person", de="Mensch")} | {
    kind: Text("Computer: {level}", de="Computer: {level}")(level=level) for kind, level in SEAT_KINDS.items()
}
NOBODY = Text("Nobody", de="Niemand")
WHO_PLAYS = Text("Who plays {colour}", de="Wer spielt {colour}")
NAME_OF = Text("Name for {colour}", de="Name für {colour}")
FIELD = Text("Field", de="Spielfeld")
FIELDS = {
    "lay": Text("We lay the tiles", de="Wir legen die Weidetafeln"),
    "random": Text("Random", de="Zufällig"),
    "meadow": Text("Meadow", de="Wiese"),
    "pond": Text("Pond", de="Teich"),
    "clover": Text("Clover", de="Kleeblatt"),
    "same": Text("The same again", de="Noch einmal dasselbe"),
}
LAYS_FIRST = Text("First tile", de="Erste Weidetafel")
START_GAME = Text("Start", de="Starten")
SEAT_GAP = Text(
    "The colours are taken in order: red, blue, black, white.",
    de="Die Farben werden der Reihe nach vergeben: Rot, Blau, Schwarz, Weiß.",
)
NOT_PLAYING = Text(
    "{colour} isn't playing, and can't lay the first tile.",
    de="{colour} spielt nicht mit und kann die erste Weidetafel nicht legen.",
)
NO_SAME_FIELD = Text(
    "To play the same field again, it must be finished, and be for as many players.",
    de="Dasselbe Spielfeld geht nur, wenn es fertig gelegt ist und gleich viele mitspielen.",
)
