"""The diagram that `str(position)` gives, and that people type."""

import re
from collections.abc import Mapping
from itertools import pairwise

from vollschaf._records.notation import PASTURE, Setup, pasture_text, read_pasture, write_line
from vollschaf._records.rows import CELL_WIDTH, MAX_POSITION_TEXT, locate, read_tokens, write_rows
from vollschaf._records.rule_words import RULE_WORD, read_rule_words, rule_words
from vollschaf._rules import COLOURS, NotationError, Position
from vollschaf._rules.errors import excerpt
from vollschaf._rules.moves import cell_text
from vollschaf._rules.position import turn_of
from vollschaf._rules.typed_text import CELL
from vollschaf.hexes import Hex
from vollschaf.hexes._fence import in_rows

CAPTION_WORDS = re.compile(r"player|to +(move|lay)|game +over|first|stuck|sheep|tiles|last|placed|victory")
_CAPTION_PART = re.compile(
    rf"(?P<players>[0-9]{{1,9}}) players|(?P<colour>{'|'.join(COLOURS)}) (?P<verb>to move|to lay|is stuck)"
    rf"|(?P<over>game over)|(?P<rule>{RULE_WORD})"
    rf"|first pasture (?P<first>{CELL})|[ ,;.]+"
)


def write_diagram(position: Position) -> str:
    """Returns the diagram, or the line notation if the diagram would be too large to read back."""
    rows = write_rows({cell: pasture_text(position, cell).upper() for cell in position.cells})
    seat, verb = turn_of(position), {"laying": "to lay", "over": "is stuck"}.get(position.phase, "to move")
    caption = [f"{position.players} players", "game over" if seat is None else f"{COLOURS[seat]} {verb}"]
    if position.cells:
        caption.append(f"first pasture {cell_text(in_rows(position.cells)[0])}")
    diagram = "\n".join([*rows, ", ".join(caption + rule_words(position))])
    return diagram if len(diagram) <= MAX_POSITION_TEXT else write_line(position)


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
    first, rules, said = Hex(0, 0), [], set()
    for number, caption in captions.items():
        words = " ".join(caption.split())
        if _CAPTION_PART.sub("", words):
            raise NotationError("bad_caption", line=number, text=excerpt(words))
        for part in _CAPTION_PART.finditer(words):
            said.add(part.lastgroup)
            if part["players"]:
                setup.players = int(part["players"])
            elif part["colour"]:
                setup.to_move, setup.laying = COLOURS.index(part["colour"]), part["verb"] == "to lay"
            elif part["rule"]:
                rules.append(part["rule"])
            elif part["first"]:
                first = Hex(*map(int, part["first"].split(",")))
    setup.rules, setup.placed = read_rule_words(" ".join(rules))
    setup.over = "over" in said and "verb" not in said
    for cell, stack in pastures.items():
        setup.add(cell + first, stack)
    return setup
