"""The one-line notation: runs of pastures, the number of players, and the turn, as in `0,0:r16../0,1:..b16 2 r`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from vollschaf._records.rule_words import read_rule_words, rule_words, words_for
from vollschaf._rules import InvalidPositionError, NotationError, Position, Rules
from vollschaf._rules.errors import excerpt
from vollschaf._rules.limits import MAX_PASTURES
from vollschaf._rules.moves import cell_text
from vollschaf._rules.position import turn_of, while_laying
from vollschaf._rules.typed_text import CELL
from vollschaf._rules.variants import BOX
from vollschaf.hexes import Hex
from vollschaf.hexes._fence import in_rows

LETTERS = "rbkw"
PASTURE = r"\.|[rbkw][0-9]{1,9}"

_RUN = re.compile(rf" ?{CELL} ?:((?: ?(?:{PASTURE}))++) ?")
_ENDING = re.compile(r" ([0-9]{1,9}) ([rbkw-])( lay\b)?((?:[ ,]+[a-z]{2}.*)?)$")


@dataclass
class Setup:
    """What a text or an editor says of a position, before it is checked."""

    cells: set[Hex] = field(default_factory=set)
    stacks: dict[Hex, tuple[int, int]] = field(default_factory=dict)
    players: int = 2
    to_move: int = 0
    laying: bool = False
    rules: Rules = BOX
    placed: bool = False
    over: bool = False  # The text says so, and names nobody to move.

    def add(self, cell: Hex, stack: tuple[int, int] | None = None) -> None:
        if cell in self.cells:
            raise NotationError("repeated_cell", cell=cell_text(cell))
        if len(self.cells) == MAX_PASTURES:
            raise InvalidPositionError("too_many_pastures", limit=MAX_PASTURES)
        self.cells.add(cell)
        if stack:
            self.stacks[cell] = stack

    def position(self) -> Position:
        players, seat, rules = self.players, self.to_move, self.rules
        if self.laying and (self.stacks or self.placed):
            raise InvalidPositionError("unfinished_field", tiles=rules.tiles * players)
        if self.laying:
            return while_laying(self.cells, players=players, to_move=seat, rules=rules)
        position = Position.from_stacks(
            self.cells, self.stacks, players=players, to_move=seat, rules=rules, placed=self.placed
        )
        if self.over and rules.victory == "last_move":
            raise NotationError("no_loser")
        return position


def pasture_text(position: Position, cell: Hex) -> str:
    return _write_pasture(position.stacks.get(cell))


def _write_pasture(stack: tuple[int, int] | None) -> str:
    return f"{LETTERS[stack[0]]}{stack[1]}" if stack else "."


def read_pasture(text: str) -> tuple[int, int] | None:
    return None if text == "." else (LETTERS.index(text[0]), int(text[1:]))


def _write_runs(cells: Collection[Hex], stacks: Mapping[Hex, tuple[int, int]]) -> str:
    runs = []
    for cell in in_rows(cells):
        if (cell.q - 1, cell.r) not in cells:
            runs.append(f"{cell_text(cell)}:")
        runs[-1] += _write_pasture(stacks.get(cell))
    return "/".join(runs) or "-"


def write_line(position: Position) -> str:
    seat = turn_of(position)
    turn = ("-" if seat is None else LETTERS[seat]) + (" lay" if position.phase == "laying" else "")
    return " ".join([_write_runs(position.cells, position.stacks), str(position.players), turn, *rule_words(position)])


def write_setup(setup: Setup) -> str:
    """The line that `read_line` reads back, even if the setup is no valid position."""
    turn = LETTERS[setup.to_move] + (" lay" if setup.laying else "")
    words = words_for(setup.rules, placed=setup.placed)
    return " ".join([_write_runs(setup.cells, setup.stacks), str(setup.players), turn, *words])


def read_line(text: str) -> Setup:
    """`text` is in lower case, with single spaces."""
    ending = _ENDING.search(text)
    if not ending:
        raise NotationError("no_turn")
    setup = Setup(players=int(ending[1]), to_move=max(0, LETTERS.find(ending[2])), laying=bool(ending[3]))
    setup.over = ending[2] == "-"
    setup.rules, setup.placed = read_rule_words(ending[4])
    runs = text[: ending.start()]
    for run in [] if runs == "-" else runs.split("/"):
        found = _RUN.fullmatch(run)
        if not found:
            raise NotationError("bad_position", text=excerpt(run))
        for step, pasture in enumerate(re.finditer(PASTURE, found[3])):
            setup.add(Hex(int(found[1]) + step, int(found[2])), read_pasture(pasture[0]))
    return setup
