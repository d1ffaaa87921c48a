"""Two-player positions of other programs: the grid of Tuupertunut's solver, the string of gotankersley's game."""

import re
from collections.abc import Mapping

from vollschaf._records.notation import Setup
from vollschaf._records.rows import CELL_WIDTH, EMPTY_ROW, MAX_POSITION_TEXT, locate, read_tokens, write_rows
from vollschaf._records.rule_words import needs_format_2
from vollschaf._rules import NotationError, Position
from vollschaf._rules.errors import excerpt
from vollschaf._rules.moves import cell_text
from vollschaf._rules.typed_text import CELL
from vollschaf.hexes import Hex

_SIGNS = "-+"
_OWNERS = "ht"
_FULL_FIELD = 32
_STRING_PART = re.compile(rf"{CELL}(?:([ht])([0-9]{{1,9}}))?")


def _check_rules(position: Position) -> None:
    if needs_format_2(position):
        raise NotationError("does_not_fit_rules")


def write_grid(position: Position) -> str:
    """Writes the grid format, which holds neither the coordinates nor whose turn it is."""
    _check_rules(position)
    stacks = {cell: f"{_SIGNS[stack.player % 2]}{stack.sheep}" for cell, stack in position.stacks.items()}
    rows = write_rows(dict.fromkeys(position.cells, " 0") | stacks)
    too_tall = any(len(text) >= CELL_WIDTH for text in stacks.values())
    if position.players != 2 or position.phase == "laying" or EMPTY_ROW in rows or too_tall:
        raise NotationError("does_not_fit_grid")
    if sum(map(len, rows)) + len(rows) > MAX_POSITION_TEXT:
        raise NotationError("too_large", limit=MAX_POSITION_TEXT)
    return "\n".join(rows)


def read_grid(lines: Mapping[int, str]) -> Setup:
    tokens = read_tokens(lines, r"(?:0|[-+][0-9]{1,9})(?![0-9])")
    at_signs = [token._replace(column=token.column - (token.text == "0")) for token in tokens]
    setup = Setup()
    for cell, text in locate(at_signs, CELL_WIDTH):
        setup.add(cell, None if text == "0" else (_SIGNS.index(text[0]), int(text[1:])))
    return setup


def write_string(position: Position) -> str:
    _check_rules(position)
    reads_as_laying = len(position.cells) < _FULL_FIELD and not position.stacks
    if position.players != 2 or reads_as_laying != (position.phase == "laying"):
        raise NotationError("does_not_fit_string")
    stacks = (f"{cell_text(cell)}{_OWNERS[seat]}{sheep}" for cell, (seat, sheep) in sorted(position.stacks.items()))
    return "|".join([*map(cell_text, sorted(position.cells)), *stacks, _OWNERS[position.to_move or 0]])


def read_string(text: str) -> Setup:
    """`text` is in lower case, with no spaces."""
    *parts, turn = text.split("|")
    if turn not in tuple(_OWNERS):
        raise NotationError("no_string_turn", text=excerpt(turn))
    setup = Setup(to_move=_OWNERS.index(turn))
    for part in parts:
        found = _STRING_PART.fullmatch(part)
        if not found:
            raise NotationError("bad_string", text=excerpt(part))
        cell = Hex(int(found[1]), int(found[2]))
        if not found[3]:
            setup.add(cell)
        elif cell in setup.stacks:
            raise NotationError("repeated_cell", cell=cell_text(cell))
        else:
            setup.stacks[cell] = _OWNERS.index(found[3]), int(found[4])
    setup.laying = len(setup.cells) < _FULL_FIELD and not setup.stacks
    return setup
