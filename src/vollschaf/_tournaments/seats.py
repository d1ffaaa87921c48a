"""A seat asks a bot for its moves, and turns whatever goes wrong into a fault."""

import pickle
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from dataclasses import replace
from time import monotonic
from typing import Literal, NamedTuple, Protocol, TypeAlias

from vollschaf._bots.levels import BuiltInBot
from vollschaf._guard import OutOfTime, error_text, student_lines, time_limit
from vollschaf._rules import Move, Position
from vollschaf._rules.errors import excerpt
from vollschaf._rules.moves import as_move
from vollschaf._search import warm_up

Bot: TypeAlias = Callable[[Position], Move | str]
Reason: TypeAlias = Literal["timeout", "error", "exit", "illegal"]


class Fault(NamedTuple):
    reason: Reason
    detail: str


Entry: TypeAlias = Bot | bytes
"""A bot as it is sent to a seat; bytes are a pickled function."""


class Seat(Protocol):
    def take(self, entry: Entry, seed: int) -> Fault | None:
        """Seats a fresh copy of a bot for one game."""

    def ask(self, position: Position, seed: int, limit: float) -> Move | Fault:
        """The bot's move, which may yet be illegal."""


def too_slow(limit: float) -> Fault:
    return Fault("timeout", f"gave no move within {limit:.3g} s")


def raised(error: BaseException) -> Fault:
    if isinstance(error, SystemExit):
        return Fault("exit", "called exit()")
    return Fault(
        "error", f"raised {error_text(error)}" + "".join(f" (in {line})" for line in student_lines(error)[-1:])
    )


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Seeds the global random numbers of Python and NumPy, then gives the user's own back."""
    generators = [(random.seed, random.getstate, random.setstate)]
    if numpy := sys.modules.get("numpy"):
        generators.append((numpy.random.seed, numpy.random.get_state, numpy.random.set_state))
    states = [(restore, save()) for _, save, restore in generators]
    for reseed, _, _ in generators:
        reseed(seed)
    try:
        yield
    finally:
        for restore, state in states:
            restore(state)


class LocalSeat:
    """Runs its bot here. With `watch`, an endless loop in Python code is broken off."""

    _bot: Bot

    def __init__(self, *, watch: bool) -> None:
        self._watch = watch
        self._ours = False

    def take(self, entry: Entry, seed: int) -> Fault | None:
        self._ours = isinstance(entry, BuiltInBot)
        if isinstance(entry, BuiltInBot):
            self._bot = entry if entry.seed is not None else replace(entry, seed=seed)
            if entry.level == "strong":
                warm_up()  # Or it would be weaker in a process's first games than in its last.
        elif isinstance(entry, bytes):
            try:
                self._bot = pickle.loads(entry)
            except (Exception, SystemExit) as error:
                return Fault("error", f"could not be loaded: {error_text(error)}")
        else:
            try:
                self._bot = deepcopy(entry)
            except Exception:
                self._bot = entry  # It holds something that can't be copied, so it keeps its memory between games.
        return None

    def ask(self, position: Position, seed: int, limit: float) -> Move | Fault:
        watched = self._watch and not self._ours
        began = monotonic()
        try:
            with _seeded(seed), time_limit(limit) if watched else nullcontext():
                answer = self._bot(position)
        except OutOfTime:
            return too_slow(limit)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return raised(error)
        if watched and monotonic() - began > limit:
            return too_slow(limit)
        try:
            return as_move(answer)
        except (TypeError, ValueError):
            return Fault("illegal", f"returned {excerpt(answer)}, which is not a move")
