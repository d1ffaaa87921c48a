"""`load_bots`: a class's hand-ins, each tried in a process of its own."""

import os
import weakref
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import Random
from threading import Lock
from time import monotonic
from typing import Any

from vollschaf._base.checks import real_number
from vollschaf._base.files import FilePath
from vollschaf._base.platform import has_processes
from vollschaf._base.progress import Progress
from vollschaf._base.tables import Table
from vollschaf._hand_ins.choosing import Prepared, programs
from vollschaf._hand_ins.finding import name_beside
from vollschaf._hand_ins.problems import HandInError, problem
from vollschaf._hand_ins.running import Program
from vollschaf._rules import Move, Position
from vollschaf._tournaments.referee import draw_seed
from vollschaf._tournaments.scheduling import new_seat
from vollschaf._tournaments.seats import SECONDS_TO_LOAD, Fault, Seat

_SECONDS_KEPT = 600  # Less than an idle process lives.


class HandIn:
    """A student's bot. Called with a position, as by a board, it asks a process of its own."""

    def __init__(self, name: str, program: Program, flags: tuple[str, ...]) -> None:
        self.__name__, self._program, self._flags = name, program, flags
        self._seat: Seat | None = None
        self._loaded_until = 0.0
        self._lock = Lock()

    def __call__(self, position: Position) -> Move:
        with self._lock:
            if self._seat is None:
                self._seat = new_seat(self._program, SECONDS_TO_LOAD, here=False)
                weakref.finalize(self, self._seat.close)
            seed, answer = draw_seed(Random()), None
            if monotonic() > self._loaded_until:
                answer = self._seat.take(self._program, seed, SECONDS_TO_LOAD).answer
            answer = answer or self._seat.ask(position, seed, SECONDS_TO_LOAD).answer
            self._loaded_until = monotonic() + _SECONDS_KEPT if isinstance(answer, Move) else 0
        if not isinstance(answer, Move):
            raise RuntimeError(f"The bot of {self.__name__} {answer and answer.detail}")
        return answer

    def __reduce__(self) -> tuple[Any, ...]:
        return HandIn, (self.__name__, self._program, self._flags)

    def __repr__(self) -> str:
        return f"<The bot in {self._program.main}>"


class Bots(Mapping[str, Any]):
    """Bots by name. `problems` says why the other hand-ins can't play, and `flags` what of ours a bot calls."""

    def __init__(self, bots: dict[str, Any], problems: dict[str, str]) -> None:
        self._bots = bots
        self.problems = problems
        self.flags = {name: bot._flags for name, bot in bots.items() if isinstance(bot, HandIn) and bot._flags}

    def __getitem__(self, name: str) -> Any:
        return self._bots[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._bots)

    def __len__(self) -> int:
        return len(self._bots)

    def __or__(self, others: Mapping[str, Any]) -> "Bots":
        """`bots | {"easy": "easy"}` replaces no hand-in: a bot whose name is taken gets a number."""
        bots, problems = dict(self._bots), dict(self.problems)
        for name, bot in others.items():
            bots[name_beside(name, {*bots, *problems})] = bot
        for name, why in others.problems.items() if isinstance(others, Bots) else ():
            problems[name_beside(name, {*bots, *problems})] = why
        return Bots(bots, problems)

    __ror__ = __or__

    def __repr__(self) -> str:
        return self._table().plain()

    def _repr_html_(self) -> str:
        return self._table().html()

    def _table(self) -> Table:
        notes = {
            name: f"Ready, but uses {', '.join(self.flags[name])}." if name in self.flags else "Ready." for name in self
        }
        rows = [["Name", "State"], *map(list, (self.problems | notes).items())]
        return Table(f"{len(self)} of {len(rows) - 1} can play", rows)


def load_bots(folder: FilePath, *, seconds: float = 20, progress: bool = True) -> Bots:
    """The function `champion` of each hand-in in a folder or zip file, by the hand-in's name.

    A hand-in is a Python file, a notebook, or a folder or zip file with helper modules. Each is run once, in another
    process and for at most `seconds`. The result's `problems` says why those that are missing from it can't play.
    """
    seconds = real_number("seconds", seconds, above=0, most=SECONDS_TO_LOAD)
    found = programs(folder)
    errors = {name: error for name, error in found.items() if isinstance(error, HandInError)}
    ready = {name: prepared for name, prepared in found.items() if isinstance(prepared, Prepared)}
    with ExitStack() as stack:
        spread: Any = map
        if has_processes():
            pool = ThreadPoolExecutor(os.cpu_count(), "vollschaf-referee")
            stack.callback(pool.shutdown, cancel_futures=True)
            spread = pool.map
        seats = [stack.enter_context(closing(new_seat(ready[name].program, seconds, here=False))) for name in ready]

        def trial(name: str, seat: Seat) -> tuple[str, Move | Fault | None]:
            with closing(seat):
                return name, seat.take(ready[name].program, 0, seconds).answer

        bar = stack.enter_context(Progress("Hand-ins", len(ready), shown=progress))
        for done, (name, fault) in enumerate(spread(trial, ready, seats), 1):
            if fault:
                errors[name] = _as_error(fault, seconds)
            bar.update(done)
    bots = {name: HandIn(name, *prepared) for name, prepared in ready.items() if name not in errors}
    return Bots(bots, {name: problem(errors[name]) for name in found if name in errors})


def _as_error(fault: Fault, seconds: float) -> HandInError:
    place = "".join(f" ({line})" for line in fault.lines[-1:])
    if fault.cause:
        return fault.cause
    if fault.reason == "timeout":
        return HandInError("slow_start", seconds=f"{seconds:g}", place=place)
    if fault.reason == "exit":
        return HandInError("exits", place=place)
    error = fault.detail.removeprefix("raised ").removesuffix("".join(f" (in {line})" for line in fault.lines[-1:]))
    return HandInError("raises", place=place, error=error)
