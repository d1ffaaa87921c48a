"""The engine's values and lines as words, bars and arrows."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from vollschaf._base.text import Words, joined
from vollschaf._coach.course import height
from vollschaf._drawing.scene import Scene, as_numbers
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, Previews
from vollschaf._modes.games.position_view import show_move
from vollschaf._modes.review import words
from vollschaf._rules import Move, PlaceStack, Position, Split
from vollschaf._rules.moves import cell_text
from vollschaf._rules.words import direction_sign, move_entry
from vollschaf._search import Analysis, MoveValue
from vollschaf._search.analysis import distinct_moves

_SHOWN = 3
LONGEST_LINE = 32


def _margin(value: MoveValue, position: Position, *, short: bool = False) -> Words:
    """By how much a proved win or loss is won or lost, once that is proved too."""
    if not value.exact or value.result == "draw":
        return ""
    count = int(abs(value.value))
    if position.rules.victory == "last_move":
        return words.SPARE(count=count) if short else words.SPARE_MOVES(count)
    if not count:
        return words.BY_HERD if short else words.BY_THE_HERD
    return words.BY_COUNT(count=count) if short else words.BY_PASTURES(count)


def value_words(value: MoveValue, position: Position) -> Words:
    return (
        joined([words.PROVED[value.result], _margin(value, position, short=True)])
        if value.result
        else f"≈ {value.value:+z.1f}"
    )


def _best_moves(analysis: Analysis) -> list[MoveValue]:
    return distinct_moves(analysis.moves)[:_SHOWN]


def show_best_moves(scene: Scene, analysis: Analysis) -> None:
    if analysis.position.phase == "placing":
        return _shade_starts(scene, analysis)
    for rank, value in reversed(list(enumerate(_best_moves(analysis)))):
        show_move(scene, value.move, "#5d7ea8" if rank else "blue", width=8 if rank else 14)
    return None


def _shade_starts(scene: Scene, analysis: Analysis) -> None:
    """Light where the mover would be ahead, and dark where behind. The best have the letters that the list uses."""
    first_label = len(scene.over)
    for rank, value in enumerate(analysis.moves):
        if isinstance(value.move, PlaceStack):
            cell, good = value.move.cell, height(value)
            scene.tint([cell], "white" if good > 0 else "#5b1a55", 0.85 * abs(good) ** 0.7)
            label = words.PROVED_SIGNS[value.result] if value.result else f"{value.value:+z.1f}"
            if value.exact and value.value and analysis.position.rules.victory == "pastures":
                label += f"{value.value:+g}"
            scene.label(cell, f"{ascii_uppercase[rank]}\n{label}" if rank < _SHOWN else label, size=26)
            scene.add_note(cell, value_words(value, analysis.position))
    scene.over[first_label:] = as_numbers(scene.over[first_label:])


def _steps(position: Position, line: Sequence[Move]) -> Iterator[tuple[str, Move, int, Position]]:
    """For each move of a line: the line so far as text, the move, its seat, and the position after it."""
    for length, move in enumerate(line[:LONGEST_LINE], 1):
        seat, position = position.to_move or 0, position.after(move)
        yield " ".join(map(str, line[:length])), move, seat, position


def previews(analysis: Analysis) -> Previews:
    """For each move of the lines after their first, the stacks that would have changed by then."""
    now = analysis.position.stacks
    return {
        text: {cell_text(cell): stack for cell, stack in later.stacks.items() if now.get(cell) != stack}
        for value in _best_moves(analysis)
        for text, _, _, later in [*_steps(analysis.position, value.line)][1:]
    }


def _short_label(move: Move) -> Words:
    return f"{move.sheep}{direction_sign(move)}" if isinstance(move, Split) else move_entry(move)


def _line_blocks(position: Position, value: MoveValue, letter: str, coordinates: bool) -> list[Block]:
    """The move with its value, and below it the moves that are expected to follow."""
    is_start = isinstance(value.move, PlaceStack)
    name = words.START(letter=letter) if is_start else move_entry(value.move, coordinates)
    label, first = joined([name, value_words(value, position)], " · "), str(value.move)
    rest = [
        controls.button(_short_label(move), "line", {"moves": text}, seat=seat, look="link", move=text)
        for text, move, seat, _ in [*_steps(position, value.line)][1:]
    ]
    return [
        controls.button(label, "move", {"move": first}, seat=position.to_move, look="link", move=first),
        {"kind": "row", "blocks": rest, "look": "line"},
    ]


def engine_blocks(
    position: Position, analysis: Analysis | None, names: Sequence[Words], coordinates: bool
) -> list[Block]:
    """Always as many blocks, so that nothing below them jumps when values come and go."""
    values = _best_moves(analysis) if analysis else []
    seat = position.to_move or 0
    share = 0.5
    label: Words = words.CALCULATING if position.to_move is not None else words.NOTHING_TO_VALUE
    if values and analysis:
        best, name = values[0], names[seat]
        share += height(best) / 2
        estimate = words.ESTIMATED_FOR(name=name, lead=f"{best.value:+z.1f}", depth=analysis.depth)
        label = joined([words.PROVED_FOR[best.result](name=name), _margin(best, position)]) if best.result else estimate
    if position.players == 2:
        meter = controls.meter(label, 1 - share if seat else share, (0, 1))
    else:
        meter = controls.meter(label, share, (seat, -1))
    lines = [
        block
        for letter, value in zip(ascii_uppercase, values, strict=False)
        for block in _line_blocks(position, value, letter, coordinates)
    ]
    return [meter, {"kind": "slots", "count": 2 * _SHOWN, "blocks": lines}]
