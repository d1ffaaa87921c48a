"""The steps, and the state of one attempt at a step. Profiles store the steps' keys, so don't change those."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from vollschaf._records import Game, tree_of
from vollschaf._records.tree import Node
from vollschaf._rules import Move, Position, Rules
from vollschaf._rules.position import free_pastures, seats_that_can_split
from vollschaf.hexes import Hex

RED, BLUE = 0, 1


@dataclass(frozen=True)
class Step:
    """One small task.

    `is_right` judges the position after Red's move, and returns None if Red should keep moving. In that case Blue plays
    `reply`.
    """

    key: str
    start: str
    is_right: Callable[[Position], bool | None] = lambda _: True
    reply: str = ""


def _left_at_home(sheep: int) -> Callable[[Position], bool]:
    return lambda position: position.stacks[Hex(0, 0)].sheep == sheep


def _is_full(position: Position) -> bool | None:
    return not free_pastures(position) if position.to_move is None else None


STEPS = (
    Step("slide", "0,0:r2... 2 r placed"),
    Step("leave", "0,0:r5... 2 r placed", _left_at_home(1)),
    Step("stop", "0,0:r2..b1./0,1:. 2 r", lambda position: Hex(2, 0) in position.stacks),
    Step("fill", "0,0:r4../0,1:. 2 r placed", _is_full),
    Step("blocked", "0,0:r6.../1,1:./1,2:b2 2 r", _left_at_home(5), reply="1,2>1,0:1"),
    Step("block", "0,0:b6.../1,1:./1,2:r2.. 2 r", lambda position: BLUE not in seats_that_can_split(position)),
    Step("count", "0,0:b7r1r1/0,1:r1r1b1 2 -"),
    Step("herds", "0,0:r1r2.b1/1,1:.b1/0,2:b1. 2 r", lambda position: len(position.herds(RED)) == 1),
    Step("place", "1,0:.../0,1:..../0,2:... 2 r sheep 8 tiles 2"),
    Step("lay", "0,0:../0,1:.. 2 r lay"),
)


def first_field() -> Position:
    return Position.random(2, seed=1, rules=Rules(sheep=8, tiles=2))


class StepAttempt:
    def __init__(self, step: Step) -> None:
        self.step, self.game = step, Game(Position.parse(step.start))
        self.state: Literal["doing", "watching", "wrong", "done"] = "doing"
        self.counted: tuple[Hex, ...] = ()

    @property
    def node(self) -> Node:
        return tree_of(self.game).cursor

    @property
    def to_count(self) -> set[Hex]:
        """Whether the step asks for counting, which is so if nobody can move in its position."""
        start = self.game.start
        return {cell for cell, stack in start.stacks.items() if stack.player == RED and start.to_move is None}

    def play(self, move: Move | str) -> None:
        self.game.play(move)
        if (right := self.step.is_right(self.game.position)) is not None:
            self.state = "wrong" if not right else "watching" if self.step.reply else "done"

    def answer(self) -> None:
        self.game.play(self.step.reply)
        self.state = "done"

    def count(self, cell: Hex) -> None:
        self.counted += (cell,) * (cell not in self.counted)
        if set(self.counted) == self.to_count:
            self.state = "done"
