"""Seats whose bots run in processes of their own."""

import faulthandler
import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from loky import ProcessPoolExecutor

from vollschaf._bots.levels import BuiltInBot
from vollschaf._rules import Move, Position
from vollschaf._tournaments.referee import Fixture, Played, play_game
from vollschaf._tournaments.seats import Entry, Fault, LocalSeat, raised, too_slow

SECONDS_TO_LOAD = 60
_SECONDS_TO_COMPILE = 240

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # A bot's sets of strings keep their order from run to run.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # Or loky takes a bot's tables for a leak, and restarts it in mid-game.
}

_seat_of_this_process = LocalSeat(watch=False)
_starting = Lock()


def _serve(method: str, limit: float, *arguments: Any) -> Any:
    """Runs in a bot's process. Should the notebook die while the bot is stuck, the process ends itself."""
    with Path(os.devnull).open("w") as nowhere:
        faulthandler.dump_traceback_later(limit + 5, exit=True, file=nowhere)
        try:
            return getattr(_seat_of_this_process, method)(*arguments)
        except KeyboardInterrupt as error:
            return raised(error)
        finally:
            faulthandler.cancel_dump_traceback_later()


class ProcessSeat:
    """Runs its bot in a process, which is killed and replaced if the bot hangs."""

    def __init__(self, idle_seconds: float) -> None:
        self._idle_seconds = idle_seconds
        self._process: Any = None
        self._closed = self._ours = False

    def take(self, entry: Entry, seed: int) -> Fault | None:
        self._ours = isinstance(entry, BuiltInBot)
        fault: Fault | None = self._call("take", SECONDS_TO_LOAD + _SECONDS_TO_COMPILE * self._ours, entry, seed)
        return fault

    def ask(self, position: Position, seed: int, limit: float) -> Move | Fault:
        answer: Move | Fault = self._call("ask", limit + SECONDS_TO_LOAD * self._ours, position, seed, limit)
        return answer

    def close(self) -> None:
        """May be called from another thread, to break off a game."""
        with _starting:
            self._closed = True
        self._kill()

    def _call(self, method: str, limit: float, *arguments: Any) -> Any:
        try:
            return self._submit(_serve, method, limit, *arguments).result(limit)
        except TimeoutError:
            self._kill()
            return too_slow(limit)
        except BrokenExecutor:
            self._kill()
            return Fault("exit", "ended its process")

    def _submit(self, *call: Any) -> Any:
        with _starting, _allowed_children():
            if self._closed:
                raise RuntimeError("The tournament has been stopped.")
            if self._process is None:
                self._process = ProcessPoolExecutor(1, timeout=self._idle_seconds, env=_ENVIRONMENT)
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


class Table:
    """A seat for each player. The processes start when first needed, and serve game after game."""

    def __init__(self, players: int, limit: float) -> None:
        self._limit = limit
        self._seats = [
            ProcessSeat(idle_seconds=SECONDS_TO_LOAD + _SECONDS_TO_COMPILE + 20 * limit) for _ in range(players)
        ]

    def play(self, fixture: Fixture) -> Played:
        return play_game(fixture, self._seats, self._limit)

    def close(self) -> None:
        for seat in self._seats:
            seat.close()


def play_at_a_new_table(fixtures: list[Fixture], limit: float) -> list[Played]:
    """One task for an executor, perhaps on another machine."""
    with closing(Table(len(fixtures[0].names), limit)) as table:
        return [table.play(fixture) for fixture in fixtures]
