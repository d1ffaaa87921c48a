"""Keeps one hand-in loaded in a worker process, and loads it again if the process has to be killed."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from vollschaf._base.platform import has_processes
from vollschaf._base.progress import Progress, next_from
from vollschaf._base.student_code import Console, seeded
from vollschaf._coursework.hand_ins.problems import HandInError
from vollschaf._coursework.hand_ins.running import Program, Workplace
from vollschaf._coursework.hand_ins.worker import Worker, WorkerError, WorkerLostError

_MOST_RESTARTS = 20
_SECONDS_TO_UNPACK = 20
# A hand-in that has meddled with its process may send anything, and reading that raises one of these.
_NONSENSE = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
NO_ANSWER = (WorkerLostError, WorkerError, HandInError, *_NONSENSE)
"""These are the hand-in's doing. Any other error, such as a process that can't start, must not cost a point."""

Item = TypeVar("Item")
Result = TypeVar("Result")


class HandInRunner:
    """`seconds` limits each top-level statement. One that kills the process is added to `program.skipped`."""

    def __init__(self, program: Program, seconds: float) -> None:
        self.program, self._seconds = program, seconds
        self._worker = Worker(_Host, is_hand_in=True, sandbox=program.sandbox) if has_processes() else _InProcess()
        self._loaded: Program | None = None
        self.close = self._worker.close

    def call(self, function: Callable[..., Result], *arguments: object, seconds: float) -> Result:
        """Calls `function(workplace, *arguments)` beside the hand-in. It raises what `Worker.call` raises."""
        self._load(function.__module__)
        self._loaded = None
        result: Result = self._worker.call("apply", function, *arguments, seconds=seconds)
        self._loaded = self.program
        return result

    def restart(self, program: Program) -> None:
        """Makes the next call run the program in a new process."""
        self.program, self._loaded = program, None
        self._worker.kill()

    def _load(self, module: str) -> None:
        lines = sum(cell.python.count("\n") + 1 for cell in self.program.cells)
        patience = _SECONDS_TO_UNPACK + (self._seconds + 2) * lines  # Each statement has a limit of its own too.
        for _ in range(_MOST_RESTARTS):
            if self._loaded is self.program:
                return
            try:
                self._worker.call("load", self.program, self._seconds, module, seconds=patience)
                self._loaded = self.program
            except WorkerLostError as lost:
                self.program = self.program._replace(skipped=self.program.skipped.union(lost.note or ()))
        raise HandInError("never_loads")


class _Host:
    """The part of a `HandInRunner` that lives in the worker's process."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load(self, program: Program, seconds: float, module: str) -> None:
        import_module(module)  # The first call needs it, and must not be charged for it.
        self._workplace = Workplace(program, self._folder)
        with self._workplace.entered(), seeded(0):
            self._workplace.load(seconds, Console())

    def apply(self, function: Callable[..., Any], *arguments: object) -> Any:
        with self._workplace.entered(), seeded(0):
            return function(self._workplace, *arguments)


class _InProcess:
    """Stands in for a worker in a browser, which has no processes."""

    def __init__(self) -> None:
        folder = TemporaryDirectory(prefix="vollschaf-worker-", ignore_cleanup_errors=True)
        self.close = folder.cleanup
        self._host = _Host(Path(folder.name))

    def kill(self) -> None:
        """There is no process to end."""

    def call(self, method: str, *arguments: object, seconds: float) -> Any:
        return getattr(self._host, method)(*arguments)


def for_each(
    work: Callable[[Item], Result], items: Sequence[Item], runners: Sequence[HandInRunner], title: str, progress: bool
) -> list[Result]:
    """Works on as many items at once as there are cores. An interrupt closes all `runners` straight away."""
    with ExitStack() as stack:
        pool = ThreadPoolExecutor(os.cpu_count(), "vollschaf-grader")
        stack.callback(pool.shutdown, cancel_futures=True)
        for runner in runners:
            stack.callback(runner.close)
        bar = stack.enter_context(Progress(title, len(items), shown=progress))
        if not has_processes():
            return list(map(work, items))
        futures = [pool.submit(work, item) for item in items]
        for done, future in enumerate(as_they_end(futures), 1):
            future.result()
            bar.update(done)
    return [future.result() for future in futures]


def as_they_end(futures: Sequence[Future[Result]]) -> Iterator[Future[Result]]:
    """This is `as_completed`, which the stop button can't end on Windows."""
    ended: SimpleQueue[Future[Result]] = SimpleQueue()
    for future in futures:
        future.add_done_callback(ended.put)
    return (next_from(ended) for _ in futures)
