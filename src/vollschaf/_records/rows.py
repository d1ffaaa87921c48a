"""Hexes laid out as rows of text, each row half a cell to the side of the last."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from vollschaf._rules import InvalidPositionError, NotationError
from vollschaf._rules.errors import excerpt
from vollschaf._rules.limits import MAX_PASTURES
from vollschaf.hexes import Hex

CELL_WIDTH = 4
EMPTY_ROW = "~"
MAX_POSITION_TEXT = 1_000_000


class RowToken(NamedTuple):
    line: int
    row: int
    column: int
    text: str


def write_rows(texts: Mapping[Hex, str]) -> list[str]:
    """Each text starts at its cell's column."""
    if not texts:
        return []
    columns = {cell: CELL_WIDTH * cell.q + CELL_WIDTH // 2 * cell.r for cell in sorted(texts)}
    left = min(columns.values())
    rows = dict.fromkeys(range(min(cell.r for cell in texts), max(cell.r for cell in texts) + 1), "")
    for cell, column in columns.items():
        rows[cell.r] = rows[cell.r].ljust(column - left) + texts[cell]
    return [row or EMPTY_ROW for row in rows.values()]


def read_tokens(lines: Mapping[int, str], pattern: str) -> list[RowToken]:
    """`lines`, by line number, hold nothing but matches of `pattern`."""
    tokens: list[RowToken] = []
    for row, (number, line) in enumerate(lines.items()):
        for found in re.finditer(rf"({pattern})|\S+", "" if line.strip() == EMPTY_ROW else line):
            if not found[1]:
                raise NotationError("bad_pasture", line=number, text=excerpt(found[0]))
            if len(tokens) == MAX_PASTURES:
                raise InvalidPositionError("too_many_pastures", limit=MAX_PASTURES)
            tokens.append(RowToken(number, row, found.start(), found[0]))
    return tokens


def locate(tokens: list[RowToken], width: int, *, centred: bool = False) -> Iterator[tuple[Hex, str]]:
    """Each token's cell, the first at 0,0. If `centred`, any of a token's characters may be the one in line."""
    starts = [token.column - width // 2 * token.row for token in tokens]
    # The majority sets the grid, so that the odd row out is the one that gets named.
    voters = [start for start, token in zip(starts, tokens, strict=True) if not centred or len(token.text) == 1]
    votes = Counter(start % width for start in voters or starts)
    first = None
    for token, start in zip(tokens, starts, strict=True):
        grid = votes.most_common(1)[0][0]
        nudge = (grid - start) % width
        if nudge >= (len(token.text) if centred else 1):
            raise NotationError("misaligned", line=token.line, row=token.row + 1, text=excerpt(token.text))
        cell = Hex((start + nudge - grid) // width, token.row)
        first = first or cell
        yield cell - first, token.text
