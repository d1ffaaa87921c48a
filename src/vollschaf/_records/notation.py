"""The one-line notation: runs of pastures, the number of players, and the turn, as in `0,0:r16../0,1:..b16 2 r`."""

import re
from dataclasses import dataclass, field

from vollschaf._rules import InvalidPositionError, NotationError, Position
from vollschaf._rules.errors import excerpt
from vollschaf._rules.limits import MAX_PASTURES
from vollschaf._rules.moves import cell_text
from vollschaf._rules.position import while_laying
from vollschaf._rules.typed_text import CELL
from vollschaf.hexes import Hex

LETTERS = "rbkw"
PASTURE = r"\.|[rbkw][0-9]{1,9}"

_RUN = re.compile(rf" ?{CELL} ?:((?: ?(?:{PASTURE}))++) ?")
_ENDING = re.compile(r" ([0-9]{1,9}) ([rbkw-])( lay)?$")


@dataclass
class Setup:
    """What a text or an editor says of a position, before it is checked."""

    cells: set[Hex] = field(default_factory=set)
    stacks: dict[Hex, tuple[int, int]] = field(default_factory=dict)
    players: int = 2
    to_move: int = 0
    laying: bool = False

    def add(self, cell: Hex, stack: tuple[int, int] | None = None) -> None:
        if cell in self.cells:
            raise NotationError("repeated_cell", cell=cell_text(cell))
        if len(self.cells) == MAX_PASTURES:
            raise InvalidPositionError("too_many_pastures", limit=MAX_PASTURES)
        self.cells.add(cell)
        if stack:
            self.stacks[cell] = stack

    def position(self) -> Position:
        if self.laying and self.stacks:
            raise InvalidPositionError("unfinished_field", tiles=4 * self.players)
        if self.laying:
            return while_laying(self.cells, players=self.players, to_move=self.to_move)
        return Position.from_stacks(self.cells, self.stacks, players=self.players, to_move=self.to_move)


def pasture_text(position: Position, cell: Hex) -> str:
    stack = position.stacks.get(cell)
    return f"{LETTERS[stack.player]}{stack.sheep}" if stack else "."


def read_pasture(text: str) -> tuple[int, int] | None:
    return None if text == "." else (LETTERS.index(text[0]), int(text[1:]))


def in_reading_order(cells: frozenset[Hex]) -> list[Hex]:
    return sorted(cells, key=lambda cell: (cell.r, cell.q))


def write_line(position: Position) -> str:
    runs = []
    for cell in in_reading_order(position.cells):
        if (cell.q - 1, cell.r) not in position.cells:
            runs.append(f"{cell_text(cell)}:")
        runs[-1] += pasture_text(position, cell)
    turn = "-" if position.to_move is None else LETTERS[position.to_move]
    return f"{'/'.join(runs) or '-'} {position.players} {turn}{' lay' if position.phase == 'laying' else ''}"


def read_line(text: str) -> Setup:
    """`text` is in lower case, with single spaces."""
    ending = _ENDING.search(text)
    if not ending:
        raise NotationError("no_turn")
    setup = Setup(players=int(ending[1]), to_move=max(0, LETTERS.find(ending[2])), laying=bool(ending[3]))
    runs = text[: ending.start()]
    for run in [] if runs == "-" else runs.split("/"):
        found = _RUN.fullmatch(run)
        if not found:
            raise NotationError("bad_position", text=excerpt(run))
        for step, pasture in enumerate(re.finditer(PASTURE, found[3])):
            setup.add(Hex(int(found[1]) + step, int(found[2])), read_pasture(pasture[0]))
    return setup
