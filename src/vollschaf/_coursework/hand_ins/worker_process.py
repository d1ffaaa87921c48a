"""What runs in a worker's process: it answers calls, and stops a piece of work when it is asked to."""

import os
import pickle
import signal
import sys
import threading
import time  # A browser loads this module too, and has no `thread_time` to import.
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from queue import SimpleQueue
from typing import Any

from vollschaf._base import student_code
from vollschaf._base.student_code import OutOfTime, error_text
from vollschaf._coursework.hand_ins import plain_data
from vollschaf._coursework.hand_ins.sandbox import confine, limit_memory

GREETING = b"vollschaf worker\n"

_line: "_Line | None" = None


def tell(note: object) -> None:
    """Leaves a note of the work at hand, in case this process is lost. In any other process it does nothing."""
    if _line is not None:
        _line.send("note", note)


def serve() -> None:
    global _line
    line = _line = _Line()
    try:
        folder, make, is_hand_in, sandbox = line.receive()
        if is_hand_in:
            limit_memory()
        (work := folder / "work").mkdir(exist_ok=True)
        hosted = make(work)
        if sandbox:
            confine(folder)  # This comes before any thread, since Landlock binds only those that start later.
        line.listen()
    except Exception as error:
        line.send("raised", error_text(error))
        return
    student_code.time_keeper = line.limit
    line.send("returned", (os.getpid(), threading.get_native_id()))
    while True:
        method, arguments = line.calls.get()
        try:
            line.send("returned", getattr(hosted, method)(*arguments))
        except BaseException as error:
            line.send("raised", error_text(error))


class _Line:
    """The pipes to the notebook's process. Nothing that the student's code prints or reads can get at them."""

    def __init__(self) -> None:
        self._input = os.fdopen(os.dup(0), "rb")
        self._output = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self._output.write(GREETING)
        self.calls: SimpleQueue[tuple[str, tuple[Any, ...]]] = SimpleQueue()
        self._numbers = count()
        self._running: set[int] = set()
        self._stopped: set[int] = set()

    def send(self, kind: str, value: object) -> None:
        self._output.write(plain_data.dumps((kind, value)))
        self._output.flush()

    def receive(self) -> Any:
        return pickle.load(self._input)

    def listen(self) -> None:
        signal.signal(signal.SIGINT, self._on_signal)
        threading.Thread(target=self._listen, daemon=True).start()

    @contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        number, began = next(self._numbers), time.thread_time()
        try:
            self._running.add(number)
            self.send("begun", (number, seconds))
            yield
        finally:
            self._running.discard(number)
            self.send("finished", number)
        # The code has caught the stop, or has kept it away by being busy in a library until now.
        if number in self._stopped or time.thread_time() > began + seconds:
            raise OutOfTime

    def _listen(self) -> None:
        with suppress(Exception):
            while True:
                kind, *message = self.receive()
                if kind == "call":
                    self.calls.put((message[0], message[1]))
                else:
                    self._stopped.add(message[0])
                    _interrupt_main_thread()
        os._exit(1)

    def _on_signal(self, *signal_and_frame: object) -> None:
        if self._running & self._stopped:
            raise OutOfTime


def _interrupt_main_thread() -> None:
    """A real signal wakes `time.sleep`, which `_thread.interrupt_main` doesn't on Unix."""
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
