"""The words that all modes share."""

from vollschaf._text.text import Text

LANGUAGE_NAMES = {"en": "English", "de": "Deutsch"}

UNDO = Text("Undo", de="Zurück")
REDO = Text("Redo", de="Vor")
HINT = Text("Hint", de="Tipp")
MOVES = Text("Moves", de="Züge")
OPEN = Text("Open", de="Öffnen")
SAVE = Text("Save", de="Sichern")
DRAW = Text("Draw", de="Malen")
COORDINATES = Text("Coordinates", de="Koordinaten")
RULES = Text("Rules", de="Regeln")
HELP_TOOL = Text("Help", de="Hilfe")
NOTATION = Text("Position as text", de="Stellung als Text")
EARLIER_GAME = Text("Back to the game before", de="Zurück zum vorigen Spiel")
IS_OUT = Text("{name} can't move any more.", de="{name} kann nicht mehr ziehen.")

PROMPTS = {
    "placing": Text(
        "Choose one of the bright pastures at the outer edge.", de="Wähle eine der hellen Weiden am äußeren Rand."
    ),
    "splitting": Text("Choose a stack on a bright pasture.", de="Wähle einen Schafstapel auf einer hellen Weide."),
}

STALE = Text(
    "The board changed just then. Have another look.", de="Das Spielfeld hat sich gerade geändert. Schau noch einmal."
)
BAD_REQUEST = Text(
    "The board sent a request that can't be used ({name}).", de="Diese Anfrage ist nicht verwendbar ({name})."
)
NUMBER_BETWEEN = Text("Use a whole number from {least} to {most}.", de="Nimm eine ganze Zahl von {least} bis {most}.")
OBSERVER_FAILED = Text(
    "A function that observes this board failed. {error}",
    de="Eine Funktion, die dieses Spielfeld beobachtet, ist gescheitert. {error}",
)
NOT_SAVED = Text(
    "The game could not be saved to {file}: {why}. You can play on, and download it with Save.",
    de="Das Spiel ließ sich nicht in {file} speichern: {why}. Du kannst weiterspielen und es herunterladen.",
)
CHANGED_ELSEWHERE = Text(
    "something else has written to that file, so it is left alone",
    de="Die Datei wurde anderswo geändert und bleibt deshalb unberührt",
)
PRINTED = Text("Printed by a bot", de="Ausgabe eines Bots")

HELP_TITLE = Text("How it works", de="So geht es")
HELP = (
    (
        Text("1. Lay the field", de="1. Das Spielfeld legen"),
        Text(
            "Take turns to lay your four tiles. Each one must touch the field with at least one side.",
            de="Legt reihum eure vier Weidetafeln. Jede muss das Spielfeld mit mindestens einer Seite berühren.",
        ),
    ),
    (
        Text("2. Bring in the sheep", de="2. Die Schafe kommen"),
        Text(
            "Put your stack of 16 sheep on a free pasture at the outer edge.",
            de="Setze deinen Schafstapel mit 16 Schafen auf eine freie Weide am äußeren Rand.",
        ),
    ),
    (
        Text("3. Split and run", de="3. Teilen und laufen"),
        Text(
            "Split one of your stacks. At least one sheep stays. The others run in a straight line until other "
            "sheep or the edge stop them. If you can't move, you are out, and keep your pastures.",
            de="Teile einen deiner Schafstapel. Mindestens ein Schaf bleibt stehen. Die anderen laufen geradeaus, bis "
            "andere Schafe oder der Rand sie stoppen. Wer nicht mehr ziehen kann, ist fertig und behält die Weiden.",
        ),
    ),
    (
        Text("Who wins?", de="Wer gewinnt?"),
        Text(
            "Whoever has the most pastures at the end. If that is level, the largest herd wins: the most pastures of "
            "one colour that are joined together.",
            de="Wer am Ende die meisten Weiden hat. Bei Gleichstand gewinnt die größte Herde: die meisten "
            "zusammenhängenden Weiden einer Farbe.",
        ),
    ),
    (
        Text("Keyboard", de="Tastatur"),
        Text(
            "Tab to the field. Arrow keys walk, N jumps to the next choice, Enter chooses, Esc goes back. R turns a "
            "tile. Digits, + and − set the number of sheep. U undoes, Shift+U redoes, H gives a hint.",
            de="Mit Tab aufs Spielfeld. Pfeiltasten wandern, N springt zur nächsten Möglichkeit, Enter wählt, Esc geht "
            "zurück. R dreht die Weidetafel. Ziffern, + und − ändern die Zahl der Schafe. U nimmt zurück, Umschalt+U "
            "wiederholt, H gibt einen Tipp.",
        ),
    ),
)
