"""The words on a printed worksheet."""

from vollschaf._text.text import Text

NAME = Text("Name", de="Name")
ANSWERS = Text("Answers", de="Lösungen")
RULE = Text(
    "Split a stack and leave at least one sheep. The others run straight on until sheep or the edge stop them. "
    "The most pastures wins; in a tie, the largest herd.",
    de="Teile einen Schafstapel und lass mindestens ein Schaf stehen. Die anderen laufen geradeaus, bis Schafe oder "
    "der Rand sie stoppen. Die meisten Weiden gewinnen, bei Gleichstand die größte Herde.",
)
ASK_MOVES = Text(
    "{name} is to move. Draw an arrow for every way that {name} can go. How many different moves are there?",
    de="{name} ist am Zug. Zeichne für jeden möglichen Weg einen Pfeil. Wie viele verschiedene Züge gibt es?",
)
MOVES = Text("Arrows: {ways}. Moves: {moves}.", de="Pfeile: {ways}. Züge: {moves}.")
ASK_OUTER = Text(
    "Mark every pasture on the outer edge. How many are there?",
    de="Markiere alle Weiden am äußeren Rand. Wie viele sind es?",
)
OUTER = Text("Outer pastures: {count}.", de="Weiden am äußeren Rand: {count}.")
ASK_SCORE = Text(
    "Count each colour's pastures, and circle its largest herd. Who is ahead?",
    de="Zähle die Weiden jeder Farbe und kreise ihre größte Herde ein. Wer liegt vorn?",
)
SCORE = Text("{name}: pastures {pastures}, herd {herd}.", de="{name}: Weiden {pastures}, Herde {herd}.")
AHEAD = Text("Ahead: {names}.", de="Vorn: {names}.")
ASK_COORDINATES = Text("Fill in the missing coordinates q,r.", de="Trage die fehlenden Koordinaten q,r ein.")
COORDINATES = Text("q grows to the right, r to the lower right.", de="q wächst nach rechts, r nach rechts unten.")
ASK_DISTANCE = Text(
    "Write on each free pasture the fewest steps from A to it, over free pastures only.",
    de="Schreibe auf jede freie Weide, wie viele Schritte sie von A entfernt ist. Gehe nur über freie Weiden.",
)
DISTANCE = Text("A dash means that there is no way.", de="Ein Strich heißt: Es gibt keinen Weg.")
ASK_PUZZLE = {
    "win": Text(
        "{name} moves and wins. Draw the move. How many sheep go?",
        de="{name} zieht und gewinnt. Zeichne den Zug ein. Wie viele Schafe laufen los?",
    ),
    "fill": Text(
        "Spread {name} over every free pasture. Draw the moves, and number them.",
        de="Verteile {name} auf alle freien Weiden. Zeichne die Züge ein und nummeriere sie.",
    ),
}
LEVEL = Text("Difficulty {level} of 5", de="Stufe {level} von 5")
WINNING = Text(
    "Each arrow shows a winning move and how many sheep go.",
    de="Jeder Pfeil zeigt einen Gewinnzug und wie viele Schafe loslaufen.",
)
FILLING = Text(
    "One solution; the numbers show where each move ends. Sheep that go, move by move: {sheep}.",
    de="Eine Lösung; die Zahlen zeigen, wo jeder Zug endet. Schafe, Zug für Zug: {sheep}.",
)
