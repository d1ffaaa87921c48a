"""Finds out which of the four position formats a text is in."""

import re
from urllib.parse import unquote

from vollschaf._base.checks import one_of
from vollschaf._records.diagram import read_diagram
from vollschaf._records.files import numbered_lines
from vollschaf._records.foreign import read_grid, read_string, write_grid, write_string
from vollschaf._records.notation import Setup, read_line, write_line
from vollschaf._records.rows import MAX_POSITION_TEXT
from vollschaf._rules import NotationError, Position, Rules
from vollschaf._rules.typed_text import plain
from vollschaf._rules.validation import valid_players
from vollschaf._rules.variants import valid_rules

_WRITERS = {"line": write_line, "grid": write_grid, "string": write_string}
_FENCE = re.compile(r"```\w*|\"\"\"|'''")


def write_position(position: Position, format: str) -> str:
    return _WRITERS[one_of("format", format, _WRITERS)](position)


def read_position(text: str, to_move: int | None = None, rules: Rules | None = None, placed: bool = False) -> Position:
    setup = read_setup(text)
    if to_move is not None:
        setup.to_move, setup.over = to_move, False
    if rules is not None:
        setup.rules = valid_rules(rules, valid_players(setup.players))
    setup.placed = setup.placed or placed
    return setup.position()


def read_setup(text: str) -> Setup:
    lines = {
        number: plain(line).lower().expandtabs(4) for number, line in numbered_lines(text, MAX_POSITION_TEXT).items()
    }
    lines = {number: line for number, line in lines.items() if line.strip() and not _FENCE.fullmatch(line.strip())}
    if not lines:
        raise NotationError("empty")
    joined = _unwrapped(" ".join(lines.values()))
    if joined.startswith("voll schaf game"):
        raise NotationError("game_not_position")
    if "|" in joined or joined in ("h", "t"):
        return read_string(joined.replace(" ", ""))
    if ":" in joined or joined.startswith("- "):
        return read_line(joined)
    if re.search("[.a-z]", " ".join(lines.values())) and not re.match(r"0|[-+][0-9]", joined):
        return read_diagram(lines)
    return read_grid(lines)


def _unwrapped(text: str) -> str:
    """`text` without the link, quotes or `Position.parse(...)` around it, and with single spaces."""
    if "#" in text or "://" in text:
        text = re.split("[#=?]", text)[-1]
    text = re.sub(r"^\s*(\w+\.)?position\.parse\(", "", unquote(text).lower())
    return " ".join(text.split()).strip(" \"'`<>()")
