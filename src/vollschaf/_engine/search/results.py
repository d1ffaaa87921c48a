"""What `solve` and `analyse` return."""

from dataclasses import dataclass, field
from html import escape
from math import isnan
from typing import Literal, TypeAlias

from vollschaf._rules import COLOURS, IllegalMoveError, Move, Position

Result: TypeAlias = Literal["win", "draw", "loss"]

_ROWS_IN_TEXT = 12


def result_of(grade: int) -> Result:
    return "win" if grade > 0 else "loss" if grade < 0 else "draw"


@dataclass(frozen=True, repr=False)
class Solution:
    """The proved `result` for `player`, who is to move in `position`, and a `line` of play to the end that keeps it.

    `margin` is the final lead in pastures under best play. It is None unless it was asked for or only one player can
    move, and always where the last move wins; otherwise the line keeps the margin too.
    """

    position: Position
    player: int
    result: Result
    line: tuple[Move, ...]
    margin: int | None
    nodes: int

    @property
    def best(self) -> Move:
        """The first move of the line. A player who has lost for want of a move has none."""
        if not self.line:
            raise IllegalMoveError("game_over")
        return self.line[0]

    def __repr__(self) -> str:
        margin = "" if self.margin is None else f", margin {self.margin:+}"
        best = f"best {self.best}" if self.line else "who has no move"
        return f"<Solution: {self.result} for {COLOURS[self.player]}{margin}, {best}>"


@dataclass(frozen=True)
class MoveValue:
    """`value` is the final lead in pastures over the best opponent: under best play if `exact`, or else expected.

    Where the last move wins it is a lead in moves: those that the winner would have to spare, plus a half.

    In a very large position there may be no time for some moves. They are not `searched`, and their value is NaN.

    `result` is None unless it is proved, which it can be while the value is still an estimate.

    `line` is the expected play, starting with `move`. A proved line goes to the end of the game and keeps the result,
    and an exact one keeps the value too. Beyond the best few moves, it can be the move alone.
    """

    move: Move
    value: float
    exact: bool = False
    result: Result | None = None
    line: tuple[Move, ...] = field(default=(), kw_only=True, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "line", self.line or (self.move,))

    @property
    def searched(self) -> bool:
        """Whether the search has looked at this move at all."""
        return not isnan(self.value)


def _lead_and_kind(move: MoveValue) -> tuple[str, str]:
    if not move.searched:
        return "", "not looked at"
    return (f"{move.value:+g}", "exact") if move.exact else (f"{move.value:+.2f}", "estimated")


@dataclass(frozen=True, repr=False)
class Analysis:
    """Every legal move in `position`, best first, valued from the side of `player`, `depth` moves ahead."""

    position: Position
    player: int
    moves: tuple[MoveValue, ...]
    depth: int

    @property
    def best(self) -> Move:
        """The first of `moves`, which is the best that was found."""
        return self.moves[0].move

    def _title(self) -> str:
        unit = "moves" if self.position.rules.victory == "last_move" else "pastures"
        return f"Final lead in {unit} for {COLOURS[self.player]}, at depth {self.depth}"

    def _rows(self) -> list[tuple[str, str, str, str]]:
        return [(str(move.move), *_lead_and_kind(move), move.result or "") for move in self.moves]

    def __repr__(self) -> str:
        rows = self._rows()[:_ROWS_IN_TEXT]
        width = max(len(row[0]) for row in rows)
        lines = [f"{move:<{width}}  {lead:>6}  {kind:<9}  {result}".rstrip() for move, lead, kind, result in rows]
        if len(self.moves) > len(rows):
            lines.append(f"... and {len(self.moves) - len(rows)} more in .moves")
        return "\n".join([self._title(), *lines])

    def _repr_html_(self) -> str:
        head = "".join(f'<th scope="col">{name}</th>' for name in ("Move", "Lead", "Kind", "Result"))
        body = "".join(f"<tr>{''.join(f'<td>{escape(text)}</td>' for text in row)}</tr>" for row in self._rows())
        return (
            '<div style="max-height: 24em; width: fit-content; overflow-y: auto" tabindex="0"><table>'
            f"<caption>{self._title()}</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
        )
