"""The words of puzzles."""

from vollschaf._text.text import Text

GOALS = {
    "win": Text("{name} to move and win", de="{name} zieht und gewinnt"),
    "fill": Text("{name}: fill every free pasture", de="{name}: Besetze alle freien Weiden"),
}
TASKS = {
    "win": Text(
        "You are {name}. Find the split that wins, however well the other side plays.",
        de="Du bist {name}. Finde den Zug, der auch gegen die beste Abwehr gewinnt.",
    ),
    "fill": Text(
        "Only you move. Split your stacks so that no pasture stays empty.",
        de="Nur du ziehst. Teile deine Schafstapel so, dass keine Weide leer bleibt.",
    ),
}
KINDS = {"duel": Text("Duel", de="Duell"), "solo": Text("Solo", de="Solo")}
LEVELS = {
    1: Text("Very easy", de="Sehr leicht"),
    2: Text("Easy", de="Leicht"),
    3: Text("Medium", de="Mittel"),
    4: Text("Hard", de="Schwer"),
    5: Text("Very hard", de="Sehr schwer"),
}
THEMES = {
    "one_move": Text("One move decides", de="Ein Zug entscheidet"),
    "trap": Text("Trap a stack", de="Einen Stapel einsperren"),
    "seal": Text("Seal a region", de="Ein Gebiet abriegeln"),
    "escape": Text("Get out in time", de="Rechtzeitig ausbrechen"),
    "exact_split": Text("The exact split", de="Genau richtig teilen"),
    "right_order": Text("The right stack first", de="Der richtige Stapel zuerst"),
    "largest_herd": Text("Win on the largest herd", de="Sieg mit der größten Herde"),
}

PUZZLE = Text("Puzzle", de="Rätsel")
PREVIOUS = Text("Previous", de="Voriges")
SKIP = Text("Skip", de="Weiter")
NEXT = Text("Next puzzle", de="Nächstes Rätsel")
RETRY = Text("Try again", de="Noch einmal")
RESTART = Text("Restart", de="Von vorn")
SOLUTION = Text("Solution", de="Lösung")
BACK = Text("Back to the puzzle", de="Zurück zum Rätsel")
PROGRESS = Text("{solved} of {total} solved", de="{solved} von {total} gelöst")
FILLED = Text("{taken} of {total} pastures filled", de="{taken} von {total} Weiden besetzt")
NUMBERED = Text("Puzzle {number} of {total}.", de="Rätsel {number} von {total}.")

RIGHT = Text("Right!", de="Richtig!")
GO_ON = Text("Right! Keep going", de="Richtig! Weiter so")
WRONG = Text("That's not it", de="Das war es nicht")
SOLVED = Text("Solved!", de="Gelöst!")
FLAWLESS = Text("Solved at the first try!", de="Auf Anhieb gelöst!")
ALL_SOLVED = Text("Solved, all {total} of them!", de="Alle {total} Rätsel gelöst!")
SHOWN = Text("This is how it goes", de="So geht es")
YOUR_TURN = Text("Your turn again.", de="Du bist wieder am Zug.")
OTHER_MOVE = Text("Try another move.", de="Versuche einen anderen Zug.")
SAFE = Text("Nothing can go wrong now. Watch the end.", de="Jetzt kann nichts mehr schiefgehen. Schau dir das Ende an.")
FULL = Text("Every pasture has its sheep.", de="Auf jeder Weide steht ein Schaf.")
WAIT = Text("Just a moment.", de="Einen Moment.")
RETRY_FIRST = Text("Press “Try again” to make another move.", de="Drücke „Noch einmal“, um anders zu ziehen.")
OVER = Text(
    "This puzzle is solved. “Restart” sets it up again.", de="Das Rätsel ist gelöst. „Von vorn“ baut es neu auf."
)
SOLVE_FIRST = Text("Solve the puzzle first.", de="Löse zuerst das Rätsel.")

ANSWERED = Text("{name} answers {move}.", de="{name} antwortet {move}.")
UNANSWERED = Text("Even your best moves don't help now.", de="Jetzt helfen auch die besten Züge nicht mehr.")
ENDED = Text("That was the last move.", de="Das war der letzte Zug.")
FAILURES = {
    "pastures": Text("In the end, {name} has more pastures.", de="Am Ende hat {name} mehr Weiden."),
    "largest_herd": Text(
        "The pastures end level, and {name} has the larger herd.",
        de="Bei gleich vielen Weiden hat {name} am Ende die größere Herde.",
    ),
    "tie": Text("The game ends in a draw.", de="Das Spiel endet unentschieden."),
}
ONE_STAYS_EMPTY = Text(
    "Even with the best moves from there, one pasture stays empty.",
    de="Auch mit den besten Zügen bleibt danach eine Weide leer.",
)
SOME_STAY_EMPTY = Text(
    "Even with the best moves from there, {count} pastures stay empty.",
    de="Auch mit den besten Zügen bleiben danach {count} Weiden leer.",
)
STAYS_EMPTY = Text("stays empty", de="bleibt leer")

HINTED = Text("hint", de="Tipp")
HINTS = (
    Text("Split the stack in the orange ring ({origin}).", de="Teile den Stapel im orangen Ring ({origin})."),
    Text(
        "Follow the orange arrow ({origin} → {target}). How many sheep should go?",
        de="Folge dem orangen Pfeil ({origin} → {target}). Wie viele Schafe sollen laufen?",
    ),
    Text(
        "Send {sheep} along the orange arrow ({origin} → {target}).",
        de="Schicke {sheep} den orangen Pfeil entlang ({origin} → {target}).",
    ),
)
ONE_SHEEP = Text("1 sheep", de="1 Schaf")
SHEEP = Text("{count} sheep", de="{count} Schafe")

HELP = (
    (
        Text("Puzzles", de="Rätsel"),
        Text(
            "In a duel, win against the best defence: a draw is not enough. In a solo, put a sheep on every free "
            "pasture. Every move that keeps the goal within reach is right. After a wrong one, the board shows what "
            "would happen. Hints come in three steps: the stack, the direction, the number.",
            de="Im Duell gewinnst du gegen die beste Abwehr: Ein Unentschieden reicht nicht. Im Solo stellst du auf "
            "jede freie Weide ein Schaf. Jeder Zug ist richtig, mit dem das Ziel erreichbar bleibt. Nach einem "
            "falschen siehst du, was passieren würde. Tipps gibt es in drei Stufen: Stapel, Richtung, Anzahl.",
        ),
    ),
    (
        Text("Keys for puzzles", de="Tasten für Rätsel"),
        Text(
            "H gives a hint, U tries again, and G goes on to the next puzzle once this one is solved. Page Up and "
            "Page Down leaf through the puzzles. Comma and full stop step through a finished line.",
            de="H gibt einen Tipp, U versucht es noch einmal, und G geht nach dem Lösen zum nächsten Rätsel. Bild auf "
            "und Bild ab blättern durch die Rätsel. Komma und Punkt gehen eine fertige Zugfolge durch.",
        ),
    ),
)
