"""Puts players, moves and results into words."""

from collections.abc import Sequence
from functools import lru_cache

from vollschaf._rules import LayTile, Move, PlaceStack, Position
from vollschaf._rules.moves import cell_text
from vollschaf._text.text import Text, Words, joined

COLOUR_NAMES = (Text("Red", de="Rot"), Text("Blue", de="Blau"), Text("Black", de="Schwarz"), Text("White", de="Weiß"))
START = Text("Start", de="Start")
PREVIOUS = Text("One move back", de="Einen Zug zurück")
NEXT = Text("One move on", de="Einen Zug weiter")
FIRST = Text("To the start", de="Zum Anfang")
LAST = Text("To the end", de="Zum Ende")
MOVE = Text("Move", de="Zug")
RECORD = Text("The game file, with any variations", de="Die Spieldatei, mit allen Varianten")

_AND = Text(" and ", de=" und ")
_LAID = Text("{name} laid a tile at {cell}.", de="{name} hat eine Weidetafel bei {cell} gelegt.")
_PLACED = Text("{name} placed a stack on {cell}.", de="{name} hat den Schafstapel auf {cell} gesetzt.")
_SPLIT = Text(
    "{name} moved {sheep} sheep from {origin} to {target}.",
    de="{name} hat {sheep} Schafe von {origin} nach {target} gezogen.",
)
_SPLIT_ONE = Text(_SPLIT["en"], de="{name} hat 1 Schaf von {origin} nach {target} gezogen.")
_TILE_ENTRY = Text("Tile at {cell}", de="Tafel bei {cell}")
_PLACE_ENTRY = Text("Stack on {cell}", de="Stapel auf {cell}")
_TURNS = {
    "laying": Text("{name}: lay a tile", de="{name}: Lege eine Weidetafel"),
    "placing": Text("{name}: place your stack", de="{name}: Setze deinen Schafstapel"),
    "splitting": Text("{name}: split a stack", de="{name}: Teile einen Schafstapel"),
}
_RESULTS = {
    "pastures": Text(
        "{names} wins with the most pastures: {pastures}!", de="{names} gewinnt mit den meisten Weiden: {pastures}!"
    ),
    "largest_herd": Text(
        "{names} wins! Level on pastures ({pastures}), but the largest herd: {herd}.",
        de="{names} gewinnt! Gleich viele Weiden ({pastures}), aber die größte Herde: {herd}.",
    ),
    "tie": Text(
        "{names} share the win: level on pastures ({pastures}) and herds ({herd}).",
        de="{names} gewinnen gemeinsam: gleich viele Weiden ({pastures}), gleich große Herden ({herd}).",
    ),
}


def player_names(names: Sequence[str]) -> list[Words]:
    return [name or colour for name, colour in zip(names, COLOUR_NAMES, strict=False)]


def move_sentence(move: Move, name: Words) -> Text:
    if isinstance(move, LayTile):
        return _LAID(name=name, cell=cell_text(move.cells[0]))
    if isinstance(move, PlaceStack):
        return _PLACED(name=name, cell=cell_text(move.cell))
    sentence = _SPLIT_ONE if move.sheep == 1 else _SPLIT
    return sentence(name=name, sheep=move.sheep, origin=cell_text(move.origin), target=cell_text(move.target))


@lru_cache(maxsize=1024)
def move_entry(move: Move) -> Words:
    """Short enough for a list of moves."""
    if isinstance(move, LayTile):
        return _TILE_ENTRY(cell=cell_text(move.cells[0]))
    if isinstance(move, PlaceStack):
        return _PLACE_ENTRY(cell=cell_text(move.cell))
    return f"{cell_text(move.origin)} → {cell_text(move.target)} ×{move.sheep}"


def situation(position: Position, names: Sequence[Words] = COLOUR_NAMES) -> Text:
    """Who is to do what, or who has won and why."""
    outcome = position.outcome()
    if outcome is None:
        return _TURNS[position.phase](name=names[position.to_move or 0])
    pastures, herd = position.scores()[outcome.winners[0]]
    winners = joined((names[seat] for seat in outcome.winners), _AND)
    return _RESULTS[outcome.reason](names=winners, pastures=pastures, herd=herd)
