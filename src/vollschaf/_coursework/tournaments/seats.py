"""A seat asks a bot for its moves, and turns whatever goes wrong into a fault."""

import pickle
import random
import re
import sys
from collections.abc import Callable
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path
from shutil import rmtree
from typing import NamedTuple, Protocol, TypeAlias, get_args

from vollschaf._base.checks import excerpt
from vollschaf._base.inspection import is_stub
from vollschaf._base.student_code import (
    MAX_OUTPUT,
    Console,
    OutOfTime,
    Stopwatch,
    error_text,
    run,
    seeded,
    shortened,
    student_lines,
)
from vollschaf._coursework.exercises.answers import read_move
from vollschaf._coursework.hand_ins.runner import NO_ANSWER
from vollschaf._coursework.hand_ins.running import Program, Workplace
from vollschaf._coursework.hand_ins.source import BOT_NAME, is_notebook
from vollschaf._coursework.hand_ins.worker import Worker, WorkerLostError
from vollschaf._coursework.tournaments.faults import FAULTS, Fault, Reason, too_slow
from vollschaf._coursework.tournaments.pickling import users_modules
from vollschaf._engine.bots import BuiltInBot, is_timed
from vollschaf._engine.search import warm_up
from vollschaf._engine.search.backends import load_wasm
from vollschaf._records.marks import valid_text
from vollschaf._rules import Move, Position
from vollschaf._rules.moves import as_move

Bot: TypeAlias = Callable[[Position], Move | str]
Entry: TypeAlias = Bot | Program | bytes
"""A bot as it is sent to a seat; bytes are a pickled function."""

SECONDS_TO_LOAD = 60
_SECONDS_TO_COMPILE = 240
_SECONDS_TO_UNPACK = 20
_SECONDS_TO_REPLY = 3
_SEARCHING = re.compile(rb"\b(analyse|bot|evaluate|explain|playouts|solve)\b")


class BotAnswer(NamedTuple):
    answer: Move | Fault | None
    seconds: float = 0
    output: str = ""


class Seat(Protocol):
    def take(self, entry: Entry, seed: int, limit: float) -> BotAnswer:
        """Loads a fresh copy of a bot for one game. The answer is None, or a fault."""

    def ask(self, position: Position, seed: int, limit: float) -> BotAnswer:
        """The answer is a fault, or the bot's move, which may yet be illegal."""

    def close(self) -> None: ...


def printable(text: str) -> str:
    return valid_text(shortened(text), MAX_OUTPUT)


class LocalSeat:
    """Runs its bot in this process, which with `own` serves nothing else. A hand-in's files are put in `folder`."""

    def __init__(self, folder: Path, *, own: bool) -> None:
        self._folder, self._own = folder, own
        self._console = Console()
        self._workplace: Workplace | None = None
        self._bot: Bot | None = None
        self._ours = False

    def take(self, entry: Entry, seed: int, limit: float) -> BotAnswer:
        self._bot, self._ours = None, isinstance(entry, BuiltInBot)
        for name in users_modules() if self._own else ():  # When they are imported anew, they forget the last game.
            del sys.modules[name]
        self._workplace = Workplace(entry, self._folder) if isinstance(entry, Program) else None
        if isinstance(entry, BuiltInBot):
            self._bot = entry if entry.seed is not None else replace(entry, seed=seed)
            if is_timed(entry):
                warm_up()  # Or it would be weaker in a process's first games than in its last.
            return BotAnswer(None)
        if _may_search(entry):
            load_wasm()  # Or the first move that searches would be charged for it.
        if self._workplace:
            return self._load_hand_in(self._workplace, seed, limit)
        return self._call(lambda: self._load(entry), seed, limit)

    def ask(self, position: Position, seed: int, limit: float) -> BotAnswer:
        if (bot := self._bot) is None:
            return BotAnswer(Fault("exit", "died"))
        reply = self._call(lambda: _plain_move(bot(position)), seed, limit)
        if reply.answer == Fault("illegal", "no_move", "None") and (reply.output or is_stub(bot)):
            return reply._replace(answer=Fault("illegal", "printed" if reply.output else "unwritten"))
        return reply

    def close(self) -> None:
        rmtree(self._folder, ignore_errors=True)

    def _load_hand_in(self, workplace: Workplace, seed: int, limit: float) -> BotAnswer:
        with workplace.entered(), seeded(seed):
            workplace.load(limit, self._console)
            versions = workplace.versions(BOT_NAME)
        if not versions:
            return BotAnswer(Fault("error", "unloaded"))
        self._bot = workplace.use(versions[min(workplace.program.version, len(versions) - 1)])
        printed = self._console.collect()  # What a notebook's cells print is mostly the lesson's, and not the bot's.
        return BotAnswer(None, output="" if is_notebook(workplace.program.main) else printable(printed))

    def _load(self, entry: Entry) -> None:
        if isinstance(entry, bytes):
            self._bot = pickle.loads(entry)
        elif callable(entry):
            dice = vars(random)["_inst"]
            try:
                self._bot = deepcopy(entry, {id(dice): dice})
            except Exception:
                self._bot = entry  # It holds something that can't be copied, so it keeps its memory between games.

    def _call(self, task: Callable[[], Move | Fault | None], seed: int, limit: float) -> BotAnswer:
        stopwatch = Stopwatch()
        if self._ours:  # An error of a built-in bot is no student's mistake, and must not be hidden in a table.
            return BotAnswer(task(), stopwatch.seconds())
        with self._workplace.entered() if self._workplace else nullcontext(), seeded(seed):
            answer, error, printed = run(task, seconds=limit, console=self._console)
        # A process of the bot's own is timed from outside, where a night in which the computer sleeps doesn't count.
        if error is None and not self._own and stopwatch.is_past(limit):
            error = OutOfTime()
        seconds = limit if isinstance(error, OutOfTime) else min(limit, stopwatch.seconds())
        return BotAnswer(answer if error is None else self._fault(error, limit), seconds, printable(printed))

    def _fault(self, error: BaseException, limit: float) -> Fault:
        lines = tuple(map(printable, student_lines(error, files=self._workplace is not None)))
        if isinstance(error, SyntaxError) and error.filename:  # In a helper module, which no frame stands for.
            lines += (printable(f"{Path(error.filename).name}, line {error.lineno}: {(error.text or '').strip()}"),)
        if isinstance(error, OutOfTime):
            return too_slow(limit)._replace(lines=lines)
        if isinstance(error, SystemExit):
            return Fault("exit", "exit", lines=lines)
        return Fault("error", "raised", printable(error_text(error)), lines)


class ProcessSeat:
    """Runs one bot in a process of its own, which is killed and replaced if the bot hangs."""

    def __init__(self, entry: Entry) -> None:
        self._ours = isinstance(entry, BuiltInBot)
        sandbox = isinstance(entry, Program) and entry.sandbox
        self._worker = Worker(partial(LocalSeat, own=True), is_hand_in=isinstance(entry, Program), sandbox=sandbox)
        self.close = self._worker.close

    def take(self, entry: Entry, seed: int, limit: float) -> BotAnswer:
        return self._call("take", entry, seed, limit, _SECONDS_TO_COMPILE if self._ours else _SECONDS_TO_UNPACK)

    def ask(self, position: Position, seed: int, limit: float) -> BotAnswer:
        """The move is read once more, since the bot may have meddled with the first reading."""
        reply = self._call("ask", position, seed, limit, SECONDS_TO_LOAD if self._ours else _SECONDS_TO_REPLY)
        return reply if isinstance(reply.answer, Fault) else reply._replace(answer=_plain_move(reply.answer))

    def _call(self, method: str, subject: object, seed: int, limit: float, grace: float) -> BotAnswer:
        try:
            reply: BotAnswer = self._worker.call(method, subject, seed, limit, seconds=limit + grace)
            return reply if self._ours else _made_anew(reply, limit)
        except WorkerLostError as lost:
            return BotAnswer(too_slow(limit), limit) if lost.is_late else BotAnswer(Fault("exit", "died"))
        except NO_ANSWER as error:
            if self._ours:
                raise
            return BotAnswer(Fault("error", "broke", printable(str(error))))


def _made_anew(reply: BotAnswer, limit: float) -> BotAnswer:
    """A bot that has meddled with its process may send anything. What would break the standings raises here."""
    answer = reply.answer
    if isinstance(answer, Fault):
        if answer.reason not in get_args(Reason) or answer.kind not in FAULTS:
            raise ValueError("an unknown fault")
        answer = answer._replace(value=printable(answer.value), lines=tuple(map(printable, answer.lines)))
        answer.deed(Position.named("meadow"))
    return BotAnswer(answer, min(limit, max(0.0, reply.seconds)), printable(reply.output))


def _may_search(entry: Entry) -> bool:
    code = b"\n".join(entry.files.values()) if isinstance(entry, Program) else entry
    return isinstance(code, bytes) and b"vollschaf" in code and bool(_SEARCHING.search(code))


def _plain_move(answer: object) -> Move | Fault:
    """Converts the move to text and back, so that the referee gets none of the bot's own classes or huge numbers."""
    try:
        return as_move(str(read_move(answer)))
    except (TypeError, ValueError):
        return Fault("illegal", "no_move", printable(excerpt(answer)))
