"""Seats whose bots run in processes of their own."""

import faulthandler
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from loky import ProcessPoolExecutor

from vollschaf._base.student_code import error_text
from vollschaf._bots.levels import BuiltInBot
from vollschaf._hand_ins.running import Program
from vollschaf._rules import Position
from vollschaf._tournaments.seats import SECONDS_TO_LOAD, Entry, Fault, LocalSeat, Reply, too_slow
from vollschaf._tournaments.travel import users_modules

MAX_HAND_IN_MEMORY = 2 * 1024**3
_SECONDS_TO_COMPILE = 240
_SECONDS_TO_START = 20
_SECONDS_TO_REPLY = 1

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # A bot's sets of strings keep their order from run to run.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # Or loky takes a bot's tables for a leak, and restarts it in mid-game.
}
_FOR_HAND_INS = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MPLBACKEND": "agg"}

_seat_of_this_process: LocalSeat
_starting = Lock()


def _set_up(folder: Path, is_hand_in: bool) -> None:
    """Runs first in a bot's process."""
    global _seat_of_this_process
    _seat_of_this_process = LocalSeat(folder, own=True)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # An interrupt is the notebook's business, and no bot's fault.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    if is_hand_in and sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_HAND_IN_MEMORY, MAX_HAND_IN_MEMORY))


def _serve(method: str, patience: float, *arguments: Any) -> Any:
    """Runs in a bot's process. Should the notebook die while the bot is stuck, the process ends itself."""
    faulthandler.dump_traceback_later(patience + 2, exit=True, file=2)
    try:
        if method == "take":  # Imported anew, the user's modules have forgotten the last game.
            for name in users_modules():
                del sys.modules[name]
        return getattr(_seat_of_this_process, method)(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()


class ProcessSeat:
    """Runs one bot in a process, which is killed and replaced if the bot hangs."""

    def __init__(self, limit: float) -> None:
        self.idle_seconds = 4 * (SECONDS_TO_LOAD + _SECONDS_TO_COMPILE) + 20 * limit
        self._folder = TemporaryDirectory(prefix="vollschaf-bot-", ignore_cleanup_errors=True)
        self._process: Any = None
        self._closed = self._ours = self._is_hand_in = False

    def take(self, entry: Entry, seed: int, limit: float) -> Reply:
        self._ours, self._is_hand_in = isinstance(entry, BuiltInBot), isinstance(entry, Program)
        more = _SECONDS_TO_COMPILE if self._ours else _SECONDS_TO_START
        return self._call("take", limit + more, entry, seed, limit)

    def ask(self, position: Position, seed: int, limit: float) -> Reply:
        return self._call("ask", limit + (SECONDS_TO_LOAD if self._ours else _SECONDS_TO_REPLY), position, seed, limit)

    def close(self) -> None:
        """May be called from another thread, to break off a game."""
        with _starting:
            self._closed = True
        self._kill()
        self._folder.cleanup()

    def _call(self, method: str, patience: float, subject: object, seed: int, limit: float) -> Reply:
        asked = self._submit(_serve, method, patience, subject, seed, limit)
        try:
            reply: Reply = asked.result(patience)
            return reply
        except TimeoutError:
            reply = Reply(too_slow(limit), limit)
        except BrokenExecutor:
            reply = Reply(Fault("exit", "ended its process"))
        except Exception as error:
            if self._ours:
                raise
            reply = Reply(Fault("error", f"broke its process: {error_text(error)}"))
        self._kill()
        return reply

    def _submit(self, *call: Any) -> Any:
        with _starting, _allowed_children():
            if self._closed:
                raise RuntimeError("The tournament has been stopped.")
            if self._process is not None:
                try:
                    return self._process.submit(*call)
                except BrokenExecutor:  # It died between two calls. The next one says that it has no bot.
                    self._kill()
            self._process = ProcessPoolExecutor(
                1,
                timeout=self.idle_seconds,
                env=_ENVIRONMENT | (_FOR_HAND_INS if self._is_hand_in else {}),
                initializer=_set_up,
                initargs=(Path(self._folder.name), self._is_hand_in),
            )
            return self._process.submit(*call)

    def _kill(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            # loky doesn't wait for this thread. If a script ends before it has tidied up, there are warnings of leaks.
            feeder = getattr(getattr(process, "_call_queue", None), "_thread", None)
            process.shutdown(kill_workers=True)
            if feeder is not None:
                feeder.join(1)


@contextmanager
def _allowed_children() -> Iterator[None]:
    """Dask's workers are daemons, which may start no processes lest they leave orphans. Ours end by themselves."""
    this = multiprocessing.current_process()
    was_daemon, this.daemon = this.daemon, False
    try:
        yield
    finally:
        this.daemon = was_daemon
