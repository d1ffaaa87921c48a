"""What `check` says to a student."""

from vollschaf._text.text import Text

PASSED = Text("✓ {name}: all {cases} cases are right.", de="✓ {name}: Alle {cases} Fälle stimmen.")
FAILED = Text(
    "✗ {name}: not yet. {right} of {cases} cases are right.",
    de="✗ {name}: Noch nicht. {right} von {cases} Fällen stimmen.",
)
STOPPED = Text(
    "✗ {name}: not yet. It had to be stopped.", de="✗ {name}: Noch nicht. Die Funktion musste gestoppt werden."
)
NOT_WRITTEN = Text(
    "○ {name} returns nothing yet. Write your code, with a return, and run the cell again.",
    de="○ {name} gibt noch nichts zurück. Schreibe deinen Code, mit return, und führe die Zelle noch einmal aus.",
)
SMALLEST = Text("The smallest case that goes wrong:", de="Der kleinste Fall, der schiefgeht:")
EXPECTED = Text("Expected: {value}", de="Erwartet: {value}")
EXPECTED_ONE_OF = Text("Expected, for example: {value}", de="Erwartet, zum Beispiel: {value}")
GOT = Text("Yours: {value}", de="Bei dir: {value}")
MISSING = Text("Missing: {items}", de="Es fehlt: {items}")
NOT_WANTED = Text("Should not be there: {items}", de="Gehört nicht dazu: {items}")
TWICE = Text("There more than once: {items}", de="Mehrfach enthalten: {items}")
WRONG_KIND = Text("The answer should be {wanted}.", de="Die Antwort müsste {wanted} sein.")
RAISED = Text("Your code raised {error}", de="Dein Code hat einen Fehler ausgelöst: {error}")
ENDLESS = Text(
    "Your code was still running after {seconds} seconds. Is there a loop that never ends? It was stopped here:",
    de="Dein Code lief nach {seconds} Sekunden immer noch. Hört eine Schleife nie auf? Hier wurde er gestoppt:",
)
UNPRUNED = Text(
    "The value is right, but your search tried all {moves} moves of this tree. Leave the loop once alpha >= beta.",
    de="Der Wert stimmt, aber du probierst alle {moves} Züge. Verlasse die Schleife, sobald alpha >= beta gilt.",
)
ILLEGAL = Text("{move} is not allowed. {why}", de="{move} ist nicht erlaubt. {why}")
TO_MOVE = Text("{name} is to move.", de="{name} ist am Zug.")
PRINTED = Text("In this case your code printed:", de="In diesem Fall hat dein Code ausgegeben:")
HINT = Text("Hint: {hint}", de="Tipp: {hint}")
HOW_TO_CALL = Text(
    "Give the function itself, with no brackets after it: check(distance), or check('distance', my_function).",
    de="Übergib die Funktion selbst, ohne Klammern dahinter: check(distance) oder check('distance', meine_funktion).",
)
NO_SUCH_EXERCISE = Text(
    "There is no exercise {name}. Name one, as in check('{likely}', my_function). There are: {names}.",
    de="Es gibt keine Aufgabe {name}. Nenne eine, etwa check('{likely}', meine_funktion). Es gibt: {names}.",
)

A_NUMBER = Text("a number", de="eine Zahl")
A_NUMBER_OR_NONE = Text("a number, or None", de="eine Zahl oder None")
TRUE_OR_FALSE = Text("True or False", de="True oder False")
A_PAIR = Text("two whole numbers, such as (2, -1)", de="ein Paar ganzer Zahlen wie (2, -1)")
A_TRIPLE = Text("three whole numbers, such as (2, -1, -1)", de="ein Tripel ganzer Zahlen wie (2, -1, -1)")
A_CELL = Text("one cell, such as Hex(2, -1)", de="ein einzelnes Feld wie Hex(2, -1)")
CELLS = Text(
    "a list or set of cells, such as [Hex(0, 0), Hex(2, -1)]",
    de="eine Liste oder Menge von Feldern wie [Hex(0, 0), Hex(2, -1)]",
)
A_PATH = Text("a list of cells, in their order", de="eine Liste von Feldern in der richtigen Reihenfolge")
GROUPS = Text("a list of groups, each a list or set of cells", de="eine Liste von Listen oder Mengen von Feldern")
A_MOVE = Text("one move from position.legal_moves()", de="ein Zug aus position.legal_moves()")
MOVES = Text(
    "a list of moves, each a Split(origin, target, sheep)",
    de="eine Liste von Zügen der Form Split(origin, target, sheep)",
)

PARAMETERS = Text("The function is called as {signature}.", de="Die Funktion wird so aufgerufen: {signature}.")
FORGOT_RETURN = Text(
    "A function gives None when it ends without return. Printing is not returning.",
    de="Eine Funktion liefert None, wenn sie ohne return endet. print ersetzt kein return.",
)
NO_WAY_OUT = Text(
    "Your function calls itself for ever. When should it stop?",
    de="Deine Funktion ruft sich endlos selbst auf. Wann sollte sie aufhören?",
)
SIGN_OF_S = Text("q + r + s has to come to 0.", de="q + r + s muss 0 ergeben.")
ONLY_AT_ORIGIN = Text(
    "That is right around (0, 0) only. Add the cell that you were given.",
    de="Das stimmt nur rund um (0, 0). Addiere das Feld, das du bekommen hast.",
)
EIGHT_NEIGHBOURS = Text(
    "A square has eight cells around it, a hexagon only six.",
    de="Um ein Quadrat liegen acht Felder, um ein Sechseck nur sechs.",
)
WRONG_SLANT = Text(
    "When q and r both change, one goes up and the other down.",
    de="Wenn sich q und r beide ändern, wird eines größer und das andere kleiner.",
)
ROUND_DOWN = Text(
    "int(-0.5) is 0, but you need -1. The operator // always rounds down.",
    de="int(-0.5) ist 0, du brauchst aber -1. Der Operator // rundet immer ab.",
)
COLUMN_FIRST = Text("The column comes first, then the row.", de="Erst kommt die Spalte, dann die Zeile.")
CLOCKWISE = Text("Yours turns clockwise. Go the other way.", de="Du drehst im Uhrzeigersinn. Dreh andersherum.")
THIRD_DIRECTION = Text(
    "One step can change q and r at once, and you count it as two.",
    de="Ein Schritt kann q und r zugleich ändern, und du zählst ihn doppelt.",
)
FORGOT_S = Text("You have thought of q and r. What about s?", de="An q und r hast du gedacht. Und an s?")
COUNTED_TWICE = Text(
    "Every step changes two of the three coordinates.", de="Jeder Schritt ändert zwei der drei Koordinaten."
)
ABSOLUTE = Text(
    "A difference of -2 is as far as one of 2. Try abs().", de="Ein Unterschied von -2 ist so weit wie 2. Nimm abs()."
)
KEEP_SPREADING = Text(
    "The neighbours have neighbours too. Go on until nothing new turns up.",
    de="Auch die Nachbarn haben Nachbarn. Mach weiter, bis nichts Neues mehr dazukommt.",
)
BIG_HOLES = Text("A hole can be bigger than one cell.", de="Ein Loch kann größer sein als ein Feld.")
RIM_OF_HOLE = Text(
    "The rim of a hole is not the outer edge. Which missing cells can be reached from outside?",
    de="Der Rand eines Lochs ist nicht der äußere Rand. Welche fehlenden Felder erreicht man von außen?",
)
WALK_AROUND = Text("You may only step on the given cells.", de="Du darfst nur die gegebenen Felder betreten.")
STACKS_BLOCK = Text(
    "A pasture with sheep on it is not free: look in position.stacks.",
    de="Eine Weide mit Schafen ist nicht frei: Sieh in position.stacks nach.",
)
EDGE_BLOCKS = Text(
    "Not every cell is a pasture: look in position.cells.",
    de="Nicht jedes Feld ist eine Weide: Sieh in position.cells nach.",
)
ONE_TOO_FAR = Text(
    "Your sheep go one step too far. Look at the next cell before you step on it.",
    de="Deine Schafe laufen einen Schritt zu weit. Prüfe das nächste Feld, bevor du es betrittst.",
)
KEEP_SLIDING = Text(
    "Your sheep stop after one step. They should go on while the way is free.",
    de="Deine Schafe halten nach einem Schritt an. Sie sollen laufen, solange der Weg frei ist.",
)
ONE_STAYS = Text("One sheep always stays behind.", de="Ein Schaf bleibt immer stehen.")
MUST_MOVE = Text(
    "A slide that ends where it began is no move.", de="Wer stehen bleibt, wo er war, hat keinen Zug gemacht."
)
HERD_IS_JOINED = Text(
    "You count all of the player's pastures. A herd's pastures are joined side to side.",
    de="Du zählst alle Weiden dieser Farbe. Die Weiden einer Herde hängen Seite an Seite zusammen.",
)
SIZE_NOT_COUNT = Text(
    "You count the herds. Wanted is the size of the largest.",
    de="Du zählst die Herden. Gesucht ist die Größe der größten.",
)
A_LEAF_COUNTS = Text("A finished game is one game, not none.", de="Ein beendetes Spiel ist ein Spiel, nicht keines.")
ONLY_LEAVES = Text(
    "You count every position. Only the finished ones are games.",
    de="Du zählst jede Stellung. Nur die beendeten sind Spiele.",
)
HERD_BREAKS_TIES = Text(
    "With equal pastures, the largest herd decides.", de="Bei gleich vielen Weiden entscheidet die größte Herde."
)
TURNS_ARE_SKIPPED = Text(
    "A blocked player is skipped, so turns don't always alternate. Ask position.to_move.",
    de="Wer nicht ziehen kann, wird übersprungen. Es geht also nicht immer abwechselnd: Frag position.to_move.",
)
BLUE_WANTS_LESS = Text(
    "The values are red's. Blue wants the smallest.", de="Die Werte gelten für Rot. Blau will den kleinsten."
)
