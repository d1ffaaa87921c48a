"""The engine's values as words, bars and arrows."""

from collections.abc import Sequence
from math import tanh

from vollschaf._base.text import Words, joined
from vollschaf._drawing.scene import Scene
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block
from vollschaf._modes.games.position_view import show_move
from vollschaf._modes.review import words
from vollschaf._rules import PlaceStack, Position, Split
from vollschaf._rules.words import move_entry
from vollschaf._search import Analysis, MoveValue

_SHOWN = 3
_PROVED_HEIGHTS = {"win": 1.0, "draw": 0.0, "loss": -1.0}


def height(value: MoveValue) -> float:
    """From -1 to 1 for the mover. Only a proved result reaches the ends."""
    return _PROVED_HEIGHTS[value.result] if value.result else height_of_lead(value.value)


def height_of_lead(pastures: float) -> float:
    return 0.9 * tanh(pastures / 3)


def value_words(value: MoveValue) -> Words:
    return words.PROVED[value.result] if value.result else f"≈ {value.value:+z.1f}"


def best_moves(analysis: Analysis) -> list[MoveValue]:
    """The best few that look different on the board: of the splits along one line, only the best."""
    distinct: dict[object, MoveValue] = {}
    for value in analysis.moves:
        distinct.setdefault(value.move.target if isinstance(value.move, Split) else value.move, value)
    return list(distinct.values())[:_SHOWN]


def show_best_moves(scene: Scene, analysis: Analysis) -> None:
    if analysis.position.phase == "placing":
        return _shade_starts(scene, analysis)
    for rank, value in reversed(list(enumerate(best_moves(analysis)))):
        show_move(scene, value.move, "#5d7ea8" if rank else "blue", width=8 if rank else 14)
    return None


def _shade_starts(scene: Scene, analysis: Analysis) -> None:
    """Light where the mover would be ahead, and dark where behind."""
    for value in analysis.moves:
        if isinstance(value.move, PlaceStack):
            cell, good = value.move.cell, height(value)
            scene.tint([cell], "white" if good > 0 else "#5b1a55", 0.85 * abs(good) ** 0.7)
            scene.label(cell, words.PROVED_SIGNS[value.result] if value.result else f"{value.value:+z.1f}", size=26)
            scene.add_note(cell, value_words(value))


def engine_blocks(
    position: Position, analysis: Analysis | None, names: Sequence[Words], coordinates: bool
) -> list[Block]:
    """Always as many blocks, so that nothing below them jumps when values come and go."""
    values = best_moves(analysis) if analysis else []
    seat = position.to_move or 0
    share = 0.5
    label: Words = words.CALCULATING if position.to_move is not None else words.NOTHING_TO_VALUE
    if values and analysis:
        best, name = values[0], names[seat]
        share += height(best) / 2
        estimate = words.ESTIMATED_FOR(name=name, lead=f"{best.value:+z.1f}", depth=analysis.depth)
        label = words.PROVED_FOR[best.result](name=name) if best.result else estimate
    if position.players == 2:
        meter = controls.meter(label, 1 - share if seat else share, (0, 1))
    else:
        meter = controls.meter(label, share, (seat, -1))
    lines = [
        controls.button(
            joined([move_entry(value.move, coordinates), value_words(value)], "  ·  "),
            "move",
            {"move": str(value.move)},
            seat=seat,
            look="link",
            move=value.move,
        )
        for value in values
    ]
    return [meter, {"kind": "slots", "count": _SHOWN, "blocks": lines}]
