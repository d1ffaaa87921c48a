"""Finds out which of the four position formats a text is in."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from vollschaf._base.checks import one_of
from vollschaf._records.diagram import read_diagram
from vollschaf._records.files import numbered_lines
from vollschaf._records.notation import Setup, read_line, write_line
from vollschaf._records.rows import CELL_WIDTH, EMPTY_ROW, MAX_POSITION_TEXT, locate, read_tokens, write_rows
from vollschaf._records.rule_words import needs_format_2
from vollschaf._rules import NotationError, Position, Rules
from vollschaf._rules.errors import excerpt
from vollschaf._rules.limits import TILE_SIZE
from vollschaf._rules.moves import cell_text
from vollschaf._rules.position import seats_that_can_split
from vollschaf._rules.typed_text import CELL, plain
from vollschaf._rules.validation import valid_players
from vollschaf._rules.variants import valid_rules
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


def _turn_at_address(setup: Setup) -> int:
    """After a move, that program's address names who has just moved. So the turn is worked out from the moves made.

    Each move leaves a tile or a stack, and nobody is skipped while both can move.
    """
    if setup.laying:
        tiles = len(setup.cells) // TILE_SIZE
        made = [(tiles + 1) // 2, tiles // 2]
    else:
        made = [sum(owner == seat for owner, __ in setup.stacks.values()) for seat in (0, 1)]
        position = setup.position()
        if position.phase != "placing" and len(seats_that_can_split(position)) < 2:
            return setup.to_move  # Whoever can't move is skipped.
    if abs(made[0] - made[1]) == 1:
        return made.index(min(made))
    if made[0] == made[1]:
        return 0
    raise NotationError("unknown_turn")


_WRITERS = {"line": write_line, "grid": write_grid, "string": write_string}
_FENCE = re.compile(r"```\w*|\"\"\"|'''")


def write_position(position: Position, format: str) -> str:
    return _WRITERS[one_of("format", format, _WRITERS)](position)


def read_position(text: str, to_move: int | None = None, rules: Rules | None = None, placed: bool = False) -> Position:
    setup = read_setup(text, turn_is_given=to_move is not None)
    if to_move is not None:
        setup.to_move, setup.over = to_move, False
    if rules is not None:
        setup.rules = valid_rules(rules, valid_players(setup.players))
    setup.placed = setup.placed or placed
    return setup.position()


def read_setup(text: str, *, turn_is_given: bool = False) -> Setup:
    lines = {
        number: plain(line).lower().expandtabs(4) for number, line in numbered_lines(text, MAX_POSITION_TEXT).items()
    }
    lines = {number: line for number, line in lines.items() if line.strip() and not _FENCE.fullmatch(line.strip())}
    if not lines:
        raise NotationError("empty")
    whole = " ".join(lines.values())
    joined = _unwrapped(whole)
    if joined.startswith("voll schaf game"):
        raise NotationError("game_not_position")
    if "|" in joined or joined in ("h", "t"):
        setup = read_string(joined.replace(" ", ""))
        if _is_address(whole) and not turn_is_given:
            setup.to_move = _turn_at_address(setup)
        return setup
    if ":" in joined or joined.startswith("- "):
        return read_line(joined)
    if re.search("[.a-z]", " ".join(lines.values())) and not re.match(r"0|[-+][0-9]", joined):
        return read_diagram(lines)
    return read_grid(lines)


def _is_address(text: str) -> bool:
    return "#" in text or "://" in text


def _unwrapped(text: str) -> str:
    """`text` without the link, quotes or `Position.parse(...)` around it, and with single spaces."""
    if _is_address(text):
        text = re.split("[#=?]", text)[-1]
    text = re.sub(r"^\s*(\w+\.)?position\.parse\(", "", unquote(text).lower())
    return " ".join(text.split()).strip(" \"'`<>()")
