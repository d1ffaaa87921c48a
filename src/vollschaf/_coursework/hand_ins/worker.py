"""The one host for students' code: a process of its own, whose time is kept from outside.

The process announces each limit that it starts on, such as that of one case. When a limit runs out, it is asked to
stop that piece of work. If it hasn't a second later, it is killed. `worker_process` is the other end of the pipes.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from typing import IO, Any

from vollschaf._base.progress import SECONDS_BETWEEN_LOOKS
from vollschaf._base.student_code import Stopwatch
from vollschaf._coursework.hand_ins import plain_data
from vollschaf._coursework.hand_ins.clocks import Clocks
from vollschaf._coursework.hand_ins.worker_process import GREETING

_SECONDS_TO_START = 120
_SECONDS_TO_STOP = 1

_ENVIRONMENT = {"PYTHONHASHSEED": "0"}  # Sets of strings keep their order from run to run.
_FOR_HAND_INS = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "PYTHONUTF8": "1",  # A file is read in the same way on every system.
    "PIP_DRY_RUN": "1",  # A cell that calls pip installs nothing.
    "PIP_NO_INDEX": "1",
}
_SERVE = """
import sys
sys.path[:] = sys.argv[1:]
from vollschaf._coursework.hand_ins.worker_process import serve
serve()
"""
# A process that is busy in compiled code notices nothing. So a second, tiny one waits for the end of its input, which
# comes when the notebook's kernel is killed.
_WATCH = """
import os, sys
sys.stdin.read()
import contextlib, shutil, time
with contextlib.suppress(OSError):
    getattr(os, "killpg", os.kill)(int(sys.argv[1]), 9)
time.sleep(1)
shutil.rmtree(sys.argv[2], ignore_errors=True)
"""


class WorkerError(Exception):
    """Our own code has failed in the worker's process, which the student's code may have spoilt."""


class WorkerLostError(Exception):
    """The process has ended, or was killed because it `is_late`. `note` is the last that it told of its work."""

    def __init__(self, *, is_late: bool, note: Any = None, is_overall: bool = False) -> None:
        super().__init__("The process was too slow." if is_late else "The process has ended.")
        self.is_late = is_late
        self.is_overall = is_overall  # It was the limit of the whole call that ran out.
        self.note = note


class Worker:
    """Hosts the object `make(folder)` in another process, where `folder` is a temporary one of that process's own.

    After a call that hangs or fails, the process is killed. The next call starts a new one, with a new folder.
    """

    def __init__(self, make: Callable[[Path], object], *, is_hand_in: bool, sandbox: bool) -> None:
        self._set_up = make, is_hand_in, sandbox
        self._environment = os.environ | _ENVIRONMENT | (_FOR_HAND_INS if is_hand_in else {})
        self._process: _Process | None = None
        self._lock = Lock()
        self._closed = False

    def call(self, method: str, *arguments: object, seconds: float) -> Any:
        """Calls a method of the hosted object. It raises `WorkerLostError` or `WorkerError` if there is no answer."""
        try:
            process = self._running()
            process.send("call", method, arguments)
            return process.answer(seconds)
        except BaseException as error:
            self.kill()
            if self._closed and isinstance(error, Exception):
                raise CancelledError("The work has been stopped.") from None
            raise

    def kill(self) -> None:
        with self._lock:
            process, self._process = self._process, None
            if process is not None:
                process.kill()

    def close(self) -> None:
        """Ends the process. Another thread may call this to break off a call."""
        self._closed = True
        self.kill()

    def _running(self) -> "_Process":
        try:
            with self._lock:
                if self._closed:
                    raise CancelledError
                if self._process is not None:
                    return self._process
                process = self._process = _Process(self._environment)
            process.set_up(*self._set_up)
        except (OSError, RuntimeError, WorkerLostError, WorkerError) as error:  # This must not become a student's zero.
            raise RuntimeError(f"{sys.executable} could not be started for the students' code: {error}") from None
        return process


class _Process:
    """Threads do the reading and the writing, so that no pipe can hold up the clock or the stop button."""

    def __init__(self, environment: dict[str, str]) -> None:
        self._incoming: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self._outgoing: SimpleQueue[bytes] = SimpleQueue()
        search_path = [str(Path(place).absolute()) for place in sys.path]
        with ExitStack() as undo:  # The system may refuse any of these processes and threads.
            self._folder = TemporaryDirectory(prefix="vollschaf-worker-", ignore_cleanup_errors=True)
            undo.enter_context(self._folder)
            self._python = undo.enter_context(_start_python(["-c", _SERVE, *search_path], environment, subprocess.PIPE))
            undo.callback(self._python.kill)
            watch = ["-IS", "-c", _WATCH, str(self._python.pid), self._folder.name]
            self._watcher = undo.enter_context(_start_python(watch, None, subprocess.DEVNULL))
            undo.callback(self._watcher.kill)
            self._clocks = Clocks(self._python.pid, 0)
            Thread(target=self._write, args=[self._python.stdin], name="vollschaf-writer", daemon=True).start()
            undo.callback(self._outgoing.put, b"")
            # The reader comes last, because closing a pipe that is being read may block for ever.
            Thread(target=self._read, args=[self._python.stdout], name="vollschaf-reader", daemon=True).start()
            undo.pop_all()

    def set_up(self, *settings: object) -> None:
        """On Windows, a virtual environment's Python only starts the real one. So the process tells its own ids."""
        self.send(Path(self._folder.name).resolve(), *settings)
        self._clocks = Clocks(*self.answer(_SECONDS_TO_START))

    def send(self, *message: object) -> None:
        self._outgoing.put(pickle.dumps(message))

    def answer(self, seconds: float) -> Any:
        overall, note = self._clocks.stopwatch(), None
        limits: dict[int, tuple[Stopwatch, float]] = {}
        asked_to_stop: dict[int, Stopwatch] = {}
        while True:
            try:
                kind, value = self._incoming.get(timeout=SECONDS_BETWEEN_LOOKS)
            except Empty:
                kind, value = "", None
            match kind:
                case "returned":
                    return value
                case "raised":
                    raise WorkerError(value)
                case "ended":
                    raise WorkerLostError(is_late=False, note=note)
                case "note":
                    note = value
                case "begun":
                    limits[value[0]] = self._clocks.stopwatch(), value[1]
                case "finished":
                    limits.pop(value, None)
                    asked_to_stop.pop(value, None)
            for number in [number for number, (stopwatch, limit) in limits.items() if stopwatch.is_past(limit)]:
                del limits[number]
                asked_to_stop[number] = self._clocks.stopwatch()
                self.send("stop", number)
            is_overall = overall.is_past(seconds)
            if is_overall or any(stopwatch.is_past(_SECONDS_TO_STOP) for stopwatch in asked_to_stop.values()):
                raise WorkerLostError(is_late=True, note=note, is_overall=is_overall)

    def kill(self) -> None:
        """On Unix, this also ends whatever the student's code has started."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._python.pid, signal.SIGKILL)
        self._python.kill()
        with self._watcher:
            self._watcher.kill()
        self._python.wait()
        self._outgoing.put(b"")
        self._incoming.put(("ended", None))
        self._folder.cleanup()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe, suppress(Exception):  # Either the pipe has closed, or it holds nonsense.
            while not pipe.readline().endswith(GREETING) and pipe.peek(1):  # type: ignore[attr-defined]
                pass  # Whatever Python prints as it starts.
            while True:
                kind, value = plain_data.load(pipe)
                self._incoming.put((kind, value))
        self._incoming.put(("ended", None))

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._outgoing.get():
                pipe.write(data)
                pipe.flush()


def _start_python(arguments: list[str], environment: dict[str, str] | None, output: int) -> "subprocess.Popen[bytes]":
    """The process is in a group of its own, because an interrupt is meant for the notebook."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, *arguments],
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=subprocess.DEVNULL,
        env=environment,
        start_new_session=True,
        creationflags=flags,
    )
