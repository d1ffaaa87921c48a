"""The diagram that `str(position)` gives, and that people type."""

import re
from collections.abc import Mapping
from itertools import pairwise

from vollschaf._records.notation import PASTURE, Setup, in_reading_order, pasture_text, read_pasture
from vollschaf._records.rows import CELL_WIDTH, locate, read_tokens, write_rows
from vollschaf._rules import COLOURS, NotationError, Position
from vollschaf._rules.errors import excerpt
from vollschaf._rules.moves import cell_text
from vollschaf._rules.typed_text import CELL
from vollschaf.hexes import Hex

CAPTION_WORDS = re.compile(r"player|to +(move|lay)|game +over|first")
_CAPTION_PART = re.compile(
    rf"(?P<players>[0-9]{{1,9}}) players|(?P<colour>{'|'.join(COLOURS)}) to (?P<verb>move|lay)|game over"
    rf"|first pasture (?P<first>{CELL})|[ ,;.]+"
)


def write_diagram(position: Position) -> str:
    rows = write_rows({cell: pasture_text(position, cell).upper() for cell in position.cells})
    verb = "lay" if position.phase == "laying" else "move"
    turn = "game over" if position.to_move is None else f"{COLOURS[position.to_move]} to {verb}"
    caption = f"{position.players} players, {turn}"
    if position.cells:
        caption += f", first pasture {cell_text(in_reading_order(position.cells)[0])}"
    return "\n".join([*rows, caption])


def read_diagram(lines: Mapping[int, str]) -> Setup:
    """`lines`, by line number, are in lower case. Cells are four characters wide, or two."""
    captions = {number: line for number, line in lines.items() if CAPTION_WORDS.search(line)}
    tokens = read_tokens({number: line for number, line in lines.items() if number not in captions}, PASTURE)
    gaps = [right.column - left.column for left, right in pairwise(tokens) if left.row == right.row]
    narrow = gaps.count(2) > gaps.count(CELL_WIDTH)
    pastures = {cell: read_pasture(text) for cell, text in locate(tokens, 2 if narrow else CELL_WIDTH, centred=True)}
    if len(pastures) < len(tokens):
        raise NotationError("crowded")

    setup = Setup(players=max([2, *(stack[0] + 1 for stack in pastures.values() if stack)]))
    first = Hex(0, 0)
    for number, caption in captions.items():
        words = " ".join(caption.split())
        if _CAPTION_PART.sub("", words):
            raise NotationError("bad_caption", line=number, text=excerpt(words))
        for part in _CAPTION_PART.finditer(words):
            if part["players"]:
                setup.players = int(part["players"])
            elif part["colour"]:
                setup.to_move, setup.laying = COLOURS.index(part["colour"]), part["verb"] == "lay"
            elif part["first"]:
                first = Hex(*map(int, part["first"].split(",")))
    for cell, stack in pastures.items():
        setup.add(cell + first, stack)
    return setup
