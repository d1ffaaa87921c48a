"""How long a search may go on, and how it is cut into steps."""

import math
from collections.abc import Generator
from time import perf_counter
from typing import TypeAlias, TypeVar

from vollschaf._base.checks import excerpt, real_number, whole_number
from vollschaf._engine.search.backends import load_wasm
from vollschaf._rules import IllegalMoveError, Position

T = TypeVar("T")
Steps: TypeAlias = Generator[None, None, T]
"""A computation that pauses every few milliseconds. Drop it to cancel it."""

STEP_SECONDS = 0.004
ENDLESS = 1 << 62


class OutOfBudgetError(Exception):
    """Raised inside a search when its budget is used up. Public functions catch it."""


class Budget:
    """A limit in seconds from now and a limit in nodes. A search stops at whichever it reaches first."""

    def __init__(self, seconds: float | None = None, nodes: int | None = None) -> None:
        if seconds is not None:
            load_wasm()  # Before the clock starts, or a process's first search could have no time left.
        self.started = self._resumed = perf_counter()
        self.deadline = math.inf if seconds is None else self.started + seconds
        self.nodes = ENDLESS if nodes is None else min(nodes, ENDLESS)
        self.visited = 0
        self.workers: int | None = 1

    def use_cores(self, workers: int | None = None) -> None:
        """Lets so many threads search, or one for each idle core. A limit on nodes keeps it to one, and repeatable."""
        self.workers = workers if self.nodes == ENDLESS else 1

    @property
    def is_limited(self) -> bool:
        return self.nodes < ENDLESS or self.deadline < math.inf

    @property
    def is_spent(self) -> bool:
        return self.visited >= self.nodes or perf_counter() >= self.deadline

    def check(self) -> None:
        if self.is_spent:
            raise OutOfBudgetError

    def pause(self) -> Steps[None]:
        """Ends the current step if it has been long enough."""
        if perf_counter() - self._resumed >= STEP_SECONDS:
            yield
            self._resumed = perf_counter()

    def table_entries(self) -> int:
        """How many entries a lookahead within this budget can use. With `nodes`, the clock has no say in it."""
        nodes = self.nodes if self.nodes < ENDLESS else 4e6 * (self.deadline - self.started)
        return round(min(nodes / 4, 1 << 20)) + 4096


def finish(steps: Generator[object, None, T]) -> T:
    """Runs all the steps."""
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        steps.close()


def check_limits(seconds: object, nodes: object = None) -> tuple[float | None, int | None]:
    """Checks a caller's limits, and returns them as a float and an int."""
    return (
        None if seconds is None else real_number("seconds", seconds, above=0),
        None if nodes is None else whole_number("nodes", nodes, least=1),
    )


def mover_of(position: Position) -> int:
    """The seat to move in a position that a user has handed in."""
    if not isinstance(position, Position):
        raise TypeError(f"Expected a Position, such as game.position, not {excerpt(position)}.")
    if position.to_move is None:
        raise IllegalMoveError("game_over")
    return position.to_move
