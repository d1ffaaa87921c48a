"""Errors in other languages than the English that they are raised in."""

from vollschaf._rules.errors import IllegalMoveError, InvalidPositionError, NotationError, ReasonedError
from vollschaf._text.text import Text

_ILLEGAL_MOVE_DE = {
    "game_over": "Das Spiel ist aus: Niemand kann mehr ziehen.",
    "must_lay": "Legt zuerst alle Weidetafeln. Danach kommen die Schafe.",
    "must_place": "Jetzt setzt du deinen Schafstapel auf eine Weide am äußeren Rand.",
    "must_split": "Alle Weidetafeln und Schafstapel liegen schon. Teile jetzt einen deiner Schafstapel.",
    "not_a_tile": "Eine Weidetafel besteht aus vier Weiden in Form einer Raute.",
    "tile_overlaps": "Die Weidetafel würde auf einer anderen liegen.",
    "tile_does_not_touch": "Die Weidetafel muss das Spielfeld mit mindestens einer Seite berühren.",
    "tile_too_far": "Hier ist der Tisch zu Ende: Koordinaten gehen von -{limit} bis {limit}.",
    "not_a_pasture": "Dort ist keine Weide.",
    "occupied": "Auf dieser Weide stehen schon Schafe.",
    "not_outer": "Beginne auf einer Weide am äußeren Rand. Diese liegt in der Mitte.",
    "only_beside_hole": "Diese Weide liegt nur an einem Loch. Die Schafe kommen von außen: Beginne am äußeren Rand.",
    "no_stack": "Auf dieser Weide stehen keine Schafe. Wähle einen deiner Schafstapel.",
    "not_your_stack": "Diese Schafe gehören jemand anderem. Wähle einen deiner eigenen Schafstapel.",
    "single_sheep": "Ein einzelnes Schaf kann sich nicht teilen. Es bleibt auf seiner Weide.",
    "boxed_in": "Dieser Schafstapel ist eingeschlossen: Neben ihm ist keine Weide frei.",
    "takes_no_sheep": "Nimm mindestens ein Schaf mit.",
    "leaves_no_sheep": "Mindestens ein Schaf muss stehen bleiben. Du kannst bis zu {most} mitnehmen.",
    "does_not_move": "Die Schafe müssen mindestens eine Weide weit laufen.",
    "not_straight": "Schafe laufen nur geradeaus.",
    "jumps_stack": "Schafe können nicht über andere Schafe springen.",
    "jumps_gap": "Schafe können nicht über eine Lücke im Spielfeld springen.",
    "stops_short": "Schafe halten nicht unterwegs an. Sie laufen, bis etwas im Weg ist.",
}

_INVALID_POSITION_DE = {
    "players": "Das Spiel ist für 2, 3 oder 4 Personen, nicht für {players}.",
    "seat": "Platz {seat} gibt es nicht: Bei {players} Personen gehen die Plätze von 0 bis {last}.",
    "not_a_cell": "{cell} ist kein Feld. Ein Feld besteht aus zwei ganzen Zahlen, q und r.",
    "not_a_stack": "Der Schafstapel auf {cell} braucht zwei ganze Zahlen, Platz und Schafe, nicht {stack}.",
    "no_pastures": "Das Spielfeld braucht mindestens eine Weide.",
    "too_many_pastures": "Das Spielfeld darf höchstens {limit} Weiden haben.",
    "too_far": "Die Weide {cell} liegt zu weit draußen: Koordinaten gehen von -{limit} bis {limit}.",
    "stack_off_field": "Der Schafstapel auf {cell} steht auf keiner Weide.",
    "stack_owner": "Der Schafstapel auf {cell} gehört keiner der {players} Personen.",
    "stack_height": "Der Schafstapel auf {cell} muss 1 bis {limit} Schafe haben.",
    "unfinished_field": "Beim Legen besteht das Spielfeld aus weniger als {tiles} ganzen Weidetafeln, ohne Schafe.",
}

_NOTATION_DE = {
    "empty": "Es gibt nichts zu lesen: Der Text ist leer.",
    "too_large": "Das ist zu groß: Erlaubt sind {limit} Zeichen.",
    "not_text": "Das ist keine reine Textdatei.",
    "bad_move": "{text} ist kein Zug. Züge sehen so aus: 0,0>3,0:5 (teilen), @0,0 (setzen), 0,0+0,1+1,0+1,1 (legen).",
    "bad_position": "{text} gehört nicht in eine Stellung. Eine Stellung sieht so aus: 0,0:r16../0,1:..b16 2 r",
    "no_turn": "Eine Stellung endet mit der Zahl der Personen und der Farbe am Zug, etwa '2 r'.",
    "bad_pasture": "{text} ist keine Weide. Schreibe . für eine freie und R, B, K oder W mit Zahl für einen Stapel.",
    "bad_caption": "{text} ist unlesbar. Ein Diagramm endet etwa so: '2 players, red to move, first pasture 0,0'.",
    "bad_string": "{text} ist nicht lesbar. Zwischen den Strichen stehen Weiden wie 0,1 und Schafstapel wie 0,1h16.",
    "no_string_turn": "Am Ende muss stehen, wer am Zug ist, h oder t, nicht {text}.",
    "repeated_cell": "Die Weide {cell} kommt doppelt vor.",
    "misaligned": "Reihe {row} ist bei {text} verrutscht: Jede Reihe ist um ein halbes Feld zur vorigen versetzt.",
    "crowded": "Zwei Weiden des Diagramms liegen an derselben Stelle. Beginne alle vier Zeichen eine neue.",
    "game_not_position": "Das ist ein ganzes Spiel, keine Stellung.",
    "does_not_fit_grid": "Ein Raster fasst zwei Personen, ein fertiges Spielfeld ohne leere Reihen und Stapel bis 99.",
    "does_not_fit_string": "Ein String fasst zwei Personen; ein fertiges Feld braucht 32 Weiden oder einen Stapel.",
    "bad_start": "Die Startstellung ist nicht verwendbar. {cause}",
    "illegal_move": "Der Zug {text} ist nicht erlaubt. {cause}",
    "move_number": "Das müsste Zug {expected} sein, nicht {number}. Fehlt eine Zeile?",
    "too_many_lines": "Das ist zu groß: Erlaubt sind {limit} Zeilen.",
    "too_long": "Ein Name, eine Beschriftung oder ein Kommentar ist zu lang: Erlaubt sind {limit} Zeichen.",
    "not_a_game": "Das ist kein Voll-Schaf-Spiel: Es müsste mit 'Voll Schaf game, format 1' beginnen.",
    "newer_format": "Dieses Spiel hat Format {version} und stammt aus einem neueren vollschaf. Bitte aktualisieren.",
    "bad_header": "{text} passt nicht. Ein Spiel hat 'players:', 'start:' und Namen wie 'red: Anna', je einmal.",
    "wrong_players": "{text} passt nicht zu einem Spiel mit {players} Personen.",
    "bad_mark": "{text} ist nicht lesbar. Markierungen: 'arrow 0,0 3,0 green', 'colour 0,0 red' oder 'label 0,0 A'.",
    "bad_quoting": "Der Text in Anführungszeichen {text} ist nicht lesbar.",
    "stray_bracket": "Zu dieser Klammer fehlt das Gegenstück oder ein Zug.",
    "second_cursor": "Nur ein Zug kann mit 'here' markiert sein.",
    "too_deep": "Varianten dürfen höchstens {limit} Ebenen tief ineinander liegen.",
    "too_many_moves": "Ein Spiel darf samt Varianten höchstens {limit} Züge haben.",
    "no_end": "Die letzte Zeile müsste 'end' lauten. Vielleicht ist die Datei abgeschnitten.",
    "after_end": "Nach 'end' steht noch Text: {text}.",
}

MESSAGES: dict[type[ReasonedError], dict[str, Text]] = {
    kind: {reason: Text(english, de=german[reason]) for reason, english in kind.MESSAGES.items()}
    for kind, german in (
        (IllegalMoveError, _ILLEGAL_MOVE_DE),
        (InvalidPositionError, _INVALID_POSITION_DE),
        (NotationError, _NOTATION_DE),
    )
}

_AT_LINE = Text("Line {line}: {message}", de="Zeile {line}: {message}")


def explain(error: BaseException) -> Text:
    """Our own errors in every language; any other as Python words it."""
    if not isinstance(error, ReasonedError) or type(error) not in MESSAGES:
        return Text(f"{type(error).__name__}: {error}"[:300].removesuffix(": "))
    details = {
        name: explain(value) if isinstance(value, Exception) else value for name, value in error._details.items()
    }
    message = MESSAGES[type(error)][error.reason](**details)
    return _AT_LINE(line=error.line, message=message) if isinstance(error, NotationError) and error.line else message
