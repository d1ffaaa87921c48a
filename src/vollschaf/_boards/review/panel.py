"""The review board's list of moves, and the engine's values and lines as words, bars and arrows."""

from collections.abc import Iterator, Mapping, Sequence

from vollschaf._base.text import Words, _, joined, ngettext, number
from vollschaf._boards import controls
from vollschaf._boards.games.pasture_names import move_label
from vollschaf._boards.games.position_view import list_entry, show_move
from vollschaf._boards.views import Block, MoveEntry, Previews
from vollschaf._engine.coach import Finding
from vollschaf._engine.coach.course import height
from vollschaf._engine.search import Analysis, MoveValue
from vollschaf._engine.search.analysis import distinct_moves
from vollschaf._grid.scene import Scene, as_numbers
from vollschaf._records.tree import Node, Tree
from vollschaf._records.verdicts import split_verdict
from vollschaf._rules import Move, PlaceStack, Position
from vollschaf._rules.moves import cell_text

PROVED = {
    "win": _("proved win"),
    "draw": _("proved draw"),
    "loss": _("proved loss"),
}
PROVED_SIGNS = {"win": "✓", "draw": "=", "loss": "✗"}

_MOST_MOVES = 300
_MOST_CHARACTERS = 200


def move_entries(tree: Tree, findings: Mapping[Node, Finding], coordinates: bool) -> list[MoveEntry]:
    """In a big tree, only the part around the cursor. A person's verdict on a move replaces the coach's."""
    depth, listed = 0, []
    for item in tree.root.written_order():
        if isinstance(item, Node):
            listed.append((item, depth))
        else:
            depth += 1 if item == "(" else -1
    at = next((index for index, (node, __) in enumerate(listed) if node is tree.cursor), 0)
    first, entries = max(0, min(at - _MOST_MOVES // 2, len(listed) - _MOST_MOVES)), []
    for node, depth in listed[first : first + _MOST_MOVES]:
        verdict, comment = split_verdict(node.comment)
        entry = list_entry(node, coordinates)
        if node.move:
            entry["label"] = move_label(node.move, node.position.cells, coordinates)
        entry["depth"] = depth
        entry["mark"] = verdict or (findings[node].mark if node in findings else "")
        if comment:
            entry["comment"] = comment if len(comment) <= _MOST_CHARACTERS else f"{comment[:_MOST_CHARACTERS]}…"
        entries.append(entry)
    return entries


_SHOWN = 3
SLOTS = 2 * _SHOWN
LONGEST_LINE = 32


def _margin(value: MoveValue, position: Position, *, short: bool = False) -> Words:
    """By how much a proved win or loss is won or lost, once that is proved too."""
    if not value.exact or value.result == "draw":
        return ""
    count = int(abs(value.value))
    if position.rules.victory == "last_move":
        return (
            _("({count} spare)", count=count)
            if short
            else ngettext("(the winner has {count} move to spare)", "(the winner has {count} moves to spare)", count)
        )
    if not count:
        return _("by herd") if short else _("by the largest herd")
    return _("by {count}", count=count) if short else ngettext("by {count} pasture", "by {count} pastures", count)


def _lead(value: MoveValue, position: Position) -> float:
    """In a game for two, every value is Red's lead, as in the chart. With more players it is the mover's."""
    return -value.value if position.players == 2 and position.to_move == 1 else value.value


def _result_words(value: MoveValue, position: Position, names: Sequence[Words]) -> Words:
    seat = position.to_move or 0
    if value.result == "draw":
        return _("shared win")
    if value.result == "win" or position.players == 2:
        return _("{name} wins", name=names[seat if value.result == "win" else 1 - seat])
    return _("{name} loses", name=names[seat])


def value_words(value: MoveValue, position: Position, names: Sequence[Words]) -> Words:
    if value.result:
        return joined([_result_words(value, position, names), _margin(value, position, short=True)])
    return joined(["≈", number(_lead(value, position), "+z.1f")])


def _best_moves(analysis: Analysis) -> list[MoveValue]:
    return distinct_moves(value for value in analysis.moves if value.searched)[:_SHOWN]


def show_best_moves(scene: Scene, analysis: Analysis, names: Sequence[Words]) -> None:
    if analysis.position.phase == "placing":
        _shade_starts(scene, analysis, names)
    else:
        ranked = enumerate(_best_moves(analysis))
        show_moves(scene, {value.move: ("#5d7ea8", 8) if rank else ("blue", 14) for rank, value in ranked})


def show_moves(scene: Scene, looks: Mapping[Move, tuple[str, float]]) -> None:
    """Draws each move with its colour and width. The first lies on top, and all numbers lie above all arrows."""
    first = len(scene.over)
    for move, (colour, width) in reversed(list(looks.items())):
        show_move(scene, move, colour, width=width)
    scene.over[first:] = sorted(scene.over[first:], key=lambda shape: "text" in shape)


def _shade_starts(scene: Scene, analysis: Analysis, names: Sequence[Words]) -> None:
    """Light where the mover would be ahead, and dark where behind."""
    position, first_label = analysis.position, len(scene.over)
    for value in analysis.moves:
        if isinstance(value.move, PlaceStack) and value.searched:
            cell, good, lead = value.move.cell, height(value), _lead(value, position)
            scene.tint([cell], "white" if good > 0 else "#5b1a55", 0.85 * abs(good) ** 0.7)
            label = PROVED_SIGNS[value.result] if value.result else f"{lead:+z.1f}"
            if value.exact and lead and position.rules.victory == "pastures":
                label += f"{lead:+g}"
            scene.label(cell, label, size=26)
            scene.add_note(cell, value_words(value, position, names))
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
        for text, _move, _seat, later in [*_steps(analysis.position, value.line)][1:]
    }


def _line_blocks(position: Position, value: MoveValue, names: Sequence[Words], coordinates: bool) -> list[Block]:
    """The move with its value, and below it the moves that are expected to follow."""
    label = joined([move_label(value.move, position.cells, coordinates), value_words(value, position, names)], " · ")
    first = str(value.move)
    rest = [
        controls.button(
            move_label(move, position.cells, coordinates), "line", {"moves": text}, seat=seat, look="link", move=text
        )
        for text, move, seat, __ in [*_steps(position, value.line)][1:]
    ]
    return [
        controls.button(label, "move", {"move": first}, seat=position.to_move, look="link", move=first),
        {"kind": "row", "blocks": rest, "look": "line"},
    ]


def _meter(position: Position, analysis: Analysis | None, names: Sequence[Words]) -> Block:
    seat, is_duel = position.to_move or 0, position.players == 2
    share = 0.5
    label: Words = _("Calculating …") if position.to_move is not None else _("The game is over.")
    if analysis and (best := analysis.moves[0]).searched:
        share += height(best) / 2
        if best.result:
            label = joined([_("Proved:"), _result_words(best, position, names), _margin(best, position)])
        else:
            lead, name = number(_lead(best, position), "+z.1f"), names[0 if is_duel else seat]
            label = _("Estimated: {lead} for {name} (depth {depth})", name=name, lead=lead, depth=analysis.depth)
    if is_duel:
        return controls.meter(label, 1 - share if seat else share, (0, 1))
    return controls.meter(label, share, (seat, -1))


def engine_blocks(
    position: Position, analysis: Analysis | None, names: Sequence[Words], coordinates: bool
) -> list[Block]:
    """Always as many blocks, so that nothing below them jumps when values come and go."""
    values = _best_moves(analysis) if analysis else []
    lines = [block for value in values for block in _line_blocks(position, value, names, coordinates)]
    return [_meter(position, analysis, names), {"kind": "slots", "count": SLOTS, "blocks": lines}]
