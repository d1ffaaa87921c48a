"""A seat asks a bot for its moves, and turns whatever goes wrong into a fault."""

import pickle
import random
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path
from shutil import rmtree
from time import monotonic
from typing import Literal, NamedTuple, Protocol, TypeAlias

from vollschaf._base.checks import excerpt
from vollschaf._base.student_code import MAX_OUTPUT, Console, OutOfTime, error_text, run, shortened, student_lines
from vollschaf._bots.levels import BuiltInBot, is_timed
from vollschaf._hand_ins.problems import HandInError
from vollschaf._hand_ins.running import Program, Workplace
from vollschaf._hand_ins.worker import SECONDS_TO_START, Worker
from vollschaf._records.marks import valid_text
from vollschaf._rules import Move, Position
from vollschaf._rules.moves import as_move
from vollschaf._search import warm_up
from vollschaf._tournaments.pickling import users_modules

Bot: TypeAlias = Callable[[Position], Move | str]
Reason: TypeAlias = Literal["timeout", "error", "exit", "illegal"]
Entry: TypeAlias = Bot | Program | bytes
"""A bot as it is sent to a seat; bytes are a pickled function."""

SECONDS_TO_LOAD = 60
_SECONDS_TO_COMPILE = 240
_SECONDS_TO_REPLY = 1


class Fault(NamedTuple):
    """`lines` are the last places in the bot's own code; `cause` is why a hand-in has no bot."""

    reason: Reason
    detail: str
    lines: tuple[str, ...] = ()
    cause: HandInError | None = None


class Reply(NamedTuple):
    answer: Move | Fault | None
    seconds: float = 0
    output: str = ""


class Seat(Protocol):
    def take(self, entry: Entry, seed: int, limit: float) -> Reply:
        """Seats a fresh copy of a bot for one game. The answer is None, or a fault."""

    def ask(self, position: Position, seed: int, limit: float) -> Reply:
        """The answer is a fault, or the bot's move, which may yet be illegal."""

    def close(self) -> None: ...


def printable(text: str) -> str:
    return valid_text(shortened(text), MAX_OUTPUT)


def too_slow(limit: float) -> Fault:
    return Fault("timeout", f"gave no move within {limit:.3g} s")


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
    """Runs its bot in this process, which may be the bot's `own`. A hand-in's files are put in `folder`."""

    def __init__(self, folder: Path, *, own: bool) -> None:
        self._folder, self._own = folder, own
        self._console = Console()
        self._workplace: Workplace | None = None
        self._bot: Bot | None = None
        self._ours = False

    def take(self, entry: Entry, seed: int, limit: float) -> Reply:
        self._bot, self._ours = None, isinstance(entry, BuiltInBot)
        for name in users_modules() if self._own else ():  # When they are imported anew, they forget the last game.
            del sys.modules[name]
        self._workplace = Workplace(entry, self._folder) if isinstance(entry, Program) else None
        if isinstance(entry, BuiltInBot):
            self._bot = entry if entry.seed is not None else replace(entry, seed=seed)
            if is_timed(entry):
                warm_up()  # Or it would be weaker in a process's first games than in its last.
            return Reply(None)
        return self._call(lambda: self._load(entry), seed, limit)

    def ask(self, position: Position, seed: int, limit: float) -> Reply:
        if (bot := self._bot) is None:
            return Reply(Fault("exit", "ended its process between two moves"))
        return self._call(lambda: _plain_move(bot(position)), seed, limit)

    def close(self) -> None:
        rmtree(self._folder, ignore_errors=True)

    def _load(self, entry: Entry) -> None:
        if self._workplace:
            self._bot = self._workplace.load()
        elif isinstance(entry, bytes):
            self._bot = pickle.loads(entry)
        elif callable(entry):
            dice = vars(random)["_inst"]
            try:
                self._bot = deepcopy(entry, {id(dice): dice})
            except Exception:
                self._bot = entry  # It holds something that can't be copied, so it keeps its memory between games.

    def _call(self, task: Callable[[], Move | Fault | None], seed: int, limit: float) -> Reply:
        began = monotonic()
        if self._ours:  # An error of a built-in bot is no student's mistake, and must not be hidden in a table.
            return Reply(task(), monotonic() - began)
        with self._workplace.entered() if self._workplace else nullcontext(), _seeded(seed):
            answer, error, printed = run(task, seconds=limit, console=self._console)
        seconds = monotonic() - began
        if error:
            answer = self._fault(error, limit)
        elif seconds > limit and not isinstance(answer, Fault):
            answer = too_slow(limit)
        return Reply(answer, seconds, printable(printed))

    def _fault(self, error: BaseException, limit: float) -> Fault:
        lines = tuple(map(printable, student_lines(error, files=self._workplace is not None)))
        if isinstance(error, SyntaxError) and error.filename:  # In a helper module, which no frame stands for.
            lines += (printable(f"{Path(error.filename).name}, line {error.lineno}: {(error.text or '').strip()}"),)
        if isinstance(error, HandInError):
            return Fault("error", str(error), cause=error)
        reason: Reason
        if isinstance(error, OutOfTime):
            reason, detail = "timeout", too_slow(limit).detail
        elif isinstance(error, SystemExit):
            reason, detail = "exit", "called exit()"
        else:
            reason, detail = "error", f"raised {printable(error_text(error))}"
        return Fault(reason, detail + "".join(f" (in {line})" for line in lines[-1:]), lines)


class ProcessSeat:
    """Runs one bot in a process of its own, which is killed and replaced if the bot hangs."""

    def __init__(self, entry: Entry, limit: float) -> None:
        self._ours = isinstance(entry, BuiltInBot)
        idle = 4 * (SECONDS_TO_LOAD + _SECONDS_TO_COMPILE) + 20 * limit
        self._worker = Worker(partial(LocalSeat, own=True), is_hand_in=isinstance(entry, Program), idle_seconds=idle)
        self.close = self._worker.close

    def take(self, entry: Entry, seed: int, limit: float) -> Reply:
        return self._call("take", entry, seed, limit, _SECONDS_TO_COMPILE if self._ours else SECONDS_TO_START)

    def ask(self, position: Position, seed: int, limit: float) -> Reply:
        return self._call("ask", position, seed, limit, SECONDS_TO_LOAD if self._ours else _SECONDS_TO_REPLY)

    def _call(self, method: str, subject: object, seed: int, limit: float, grace: float) -> Reply:
        try:
            reply: Reply = self._worker.call(method, subject, seed, limit, seconds=limit + grace)
            return reply
        except TimeoutError:
            return Reply(too_slow(limit), limit)
        except BrokenExecutor:
            return Reply(Fault("exit", "ended its process"))
        except Exception as error:
            if self._ours or isinstance(error, CancelledError):
                raise
            return Reply(Fault("error", f"broke its process: {error_text(error)}"))


def _plain_move(answer: Move | str) -> Move | Fault:
    """By way of its text, so that the referee gets no class of the bot's own, and no number too long to print."""
    try:
        return as_move(str(as_move(answer)))
    except (TypeError, ValueError):
        return Fault("illegal", f"returned {printable(excerpt(answer))}, which is not a move")
