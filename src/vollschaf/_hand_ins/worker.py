"""A process of its own for a student's code. Grading and tournaments both use it."""

import faulthandler
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from time import sleep
from typing import Any

from vollschaf._base import student_code

MAX_HAND_IN_MEMORY = 2 * 1024**3
SECONDS_TO_START = 20

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # Sets of strings keep their order from run to run.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # Otherwise loky takes a bot's tables for a leak, and restarts it in mid-game.
}
_FOR_HAND_INS = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MPLBACKEND": "agg"}
_FOR_HAND_INS |= {"PIP_DRY_RUN": "1", "PIP_NO_INDEX": "1"}  # A cell that calls pip installs nothing.

_hosted: Any = None
_starting = Lock()


class Worker:
    """Hosts the object `make(folder)` in another process, where `folder` is a temporary one of the worker's own.

    After a call that hangs or fails, the process is killed. The next call starts a new one, with a new object.
    """

    def __init__(self, make: Callable[[Path], object], *, is_hand_in: bool, idle_seconds: float) -> None:
        self._folder = TemporaryDirectory(prefix="vollschaf-worker-", ignore_cleanup_errors=True)
        self.folder = Path(self._folder.name)
        self._options = {
            "timeout": idle_seconds,
            "env": _ENVIRONMENT | (_FOR_HAND_INS if is_hand_in else {}),
            "initializer": _set_up,
            "initargs": (make, self.folder, is_hand_in, os.getpid()),
        }
        self._process: Any = None
        self._closed = False

    def call(self, method: str, *arguments: object, seconds: float) -> Any:
        """Calls a method of the hosted object. Raises `TimeoutError`, or `BrokenExecutor` if the process has ended."""
        asked = self._submit(_serve, method, seconds, *arguments)
        try:
            return asked.result(seconds)
        except Exception:
            self.kill()
            raise

    def close(self) -> None:
        """Ends the process. Another thread may call this to break off a call."""
        with _starting:
            self._closed = True
        self.kill()
        self._folder.cleanup()

    def _submit(self, *call: Any) -> Any:
        from loky import ProcessPoolExecutor

        with _starting, _allowed_children():
            if self._closed:
                raise CancelledError("The work has been stopped.")
            if self._process is not None:
                try:
                    return self._process.submit(*call)
                except BrokenExecutor:  # It died between two calls.
                    self.kill()
            self._process = ProcessPoolExecutor(1, **self._options)
            return self._process.submit(*call)

    def kill(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            # loky doesn't wait for this thread. If a script ends before it has tidied up, there are warnings of leaks.
            feeder = getattr(getattr(process, "_call_queue", None), "_thread", None)
            process.shutdown(kill_workers=True)
            if feeder is not None:
                feeder.join(1)


def _set_up(make: Callable[[Path], object], folder: Path, is_hand_in: bool, parent: int) -> None:
    """Runs first in the worker's process."""
    global _hosted
    _hosted, student_code.in_worker_process = make(folder), True
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # An interrupt is meant for the notebook, and is no student's fault.
    if sys.platform != "win32":
        os.setpgrp()
        Thread(target=_end_with_parent, args=(parent, folder), daemon=True).start()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    if is_hand_in and sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_HAND_IN_MEMORY, MAX_HAND_IN_MEMORY))


def _end_with_parent(parent: int, folder: Path) -> None:
    """If the notebook's kernel is killed, this ends the worker and whatever the student's code has started."""
    while os.getppid() == parent:
        sleep(0.5)
    rmtree(folder, ignore_errors=True)
    os.killpg(0, signal.SIGKILL)


def end_process_after(seconds: float) -> None:
    """Sets a worker's last deadline, which holds even if its Python threads can't run. Elsewhere it does nothing."""
    if student_code.in_worker_process:
        faulthandler.dump_traceback_later(seconds, exit=True, file=2)


def _serve(method: str, seconds: float, *arguments: Any) -> Any:
    """Runs in the worker's process."""
    end_process_after(seconds + 2)
    try:
        return getattr(_hosted, method)(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()


@contextmanager
def _allowed_children() -> Iterator[None]:
    """Dask's workers are daemons, which may not start processes because of orphans. Our processes end by themselves."""
    this = multiprocessing.current_process()
    was_daemon, this.daemon = this.daemon, False
    try:
        yield
    finally:
        this.daemon = was_daemon
