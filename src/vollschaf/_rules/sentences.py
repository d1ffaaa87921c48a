"""Puts players, moves and results into words."""

from collections.abc import Sequence
from functools import cache, lru_cache

from vollschaf._base.text import Text, Words, _, joined, ngettext
from vollschaf._rules import LayTile, Move, PlaceStack, Position, Split
from vollschaf._rules.moves import cell_text

COLOUR_NAMES = (_("Red"), _("Blue"), _("Black"), _("White"))

VICTORIES = {"pastures": _("Has the most pastures"), "last_move": _("Has the last move")}

_ARROWS = {(1, 0): "→", (1, -1): "↗", (0, -1): "↖", (-1, 0): "←", (-1, 1): "↙", (0, 1): "↘"}
_TURNS = {
    "laying": _("{name}: lay a tile"),
    "placing": _("{name}: place your stack"),
    "splitting": _("{name}: split a stack"),
}
_RESULTS = {
    "pastures": _("{names} wins with the most pastures: {pastures}!"),
    "largest_herd": _("{names} wins, level on pastures ({pastures}) but with the largest herd: {herd}!"),
    "last_move": _("{names} wins with the last move!"),
    "tie": _("{names} share the win: level on pastures ({pastures}) and herds ({herd})."),
}


def player_names(names: Sequence[str]) -> list[Words]:
    return [name or colour for name, colour in zip(names, COLOUR_NAMES, strict=False)]


def move_sentence(move: Move, name: Words) -> Text:
    if isinstance(move, LayTile):
        return _("{name} laid a tile at {cell}.", name=name, cell=cell_text(move.cells[0]))
    if isinstance(move, PlaceStack):
        return _("{name} placed a stack on {cell}.", name=name, cell=cell_text(move.cell))
    return ngettext(
        "{name} moved {count} sheep from {origin} to {target}.",
        "{name} moved {count} sheep from {origin} to {target}.",
        name=name,
        count=move.sheep,
        origin=cell_text(move.origin),
        target=cell_text(move.target),
    )


@lru_cache(maxsize=1024)
def move_entry(move: Move, coordinates: bool = True) -> Words:
    """Short enough for a list of moves."""
    if isinstance(move, LayTile):
        return _("Tile at {cell}", cell=cell_text(move.cells[0])) if coordinates else _("Tile")
    if isinstance(move, PlaceStack):
        return _("Stack on {cell}", cell=cell_text(move.cell)) if coordinates else _("Stack")
    if coordinates:
        return f"{cell_text(move.origin)} → {cell_text(move.target)} ×{move.sheep}"
    return Text(
        cache(ngettext("{count} sheep {arrow}", "{count} sheep {arrow}", move.sheep, arrow=direction_sign(move)).read)
    )


def direction_sign(move: Split) -> str:
    q, r = ((step > 0) - (step < 0) for step in move.target - move.origin)
    return f"{_ARROWS[q, r]}\ufe0e"  # U+FE0E keeps iOS from drawing the slanted arrows as emoji.


def situation(position: Position, names: Sequence[Words] = COLOUR_NAMES) -> Text:
    """Who is to do what, or who has won and why."""
    outcome = position.outcome()
    if outcome is None:
        return _TURNS[position.phase](name=names[position.to_move or 0])
    pastures, herd = position.scores()[outcome.winners[0]]
    winners = joined((names[seat] for seat in outcome.winners), _(" and "))
    return _RESULTS[outcome.reason](names=winners, pastures=pastures, herd=herd)
