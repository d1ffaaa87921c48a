"""Keeps one hand-in loaded in a worker process, and loads it again if the process has to be killed."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from vollschaf._base.platform import has_processes
from vollschaf._base.progress import Progress
from vollschaf._base.student_code import Console, seeded
from vollschaf._hand_ins.problems import HandInError
from vollschaf._hand_ins.running import Program, Workplace
from vollschaf._hand_ins.worker import SECONDS_TO_START, Worker, end_process_after

_MOST_RESTARTS = 20
_JOURNAL = "unfinished.json"

Item = TypeVar("Item")
Result = TypeVar("Result")


class Runner:
    """`seconds` limits each top-level statement. One that kills the process is added to `program.skipped`."""

    def __init__(self, program: Program, seconds: float) -> None:
        self.program, self._seconds = program, seconds
        self._worker = Worker(_Host, is_hand_in=True, idle_seconds=600) if has_processes() else _InProcess()
        self._loaded: Program | None = None
        self.close = self._worker.close

    def call(self, function: Callable[..., Result], *arguments: object, seconds: float) -> Result:
        """Calls `function(workplace, *arguments)` beside the hand-in. It raises what `Worker.call` raises."""
        self.load()
        self._loaded = None
        result: Result = self._worker.call("apply", function, *arguments, seconds=seconds)
        self._loaded = self.program
        return result

    def restart(self, program: Program) -> None:
        """Makes the next call run another program, in a new process."""
        self.program = program
        self._worker.kill()

    def load(self) -> None:
        journal = self._worker.folder / _JOURNAL
        lines = sum(cell.python.count("\n") + 1 for cell in self.program.cells)
        patience = SECONDS_TO_START + (self._seconds + 2) * lines  # The process itself keeps each statement's time.
        for _ in range(_MOST_RESTARTS):
            if self._loaded is self.program:
                return
            try:
                self._worker.call("load", self.program, self._seconds, seconds=min(patience, 86_400))
                self._loaded = self.program
            except (TimeoutError, BrokenExecutor):
                with suppress(OSError, ValueError):
                    skipped = self.program.skipped.union(json.loads(journal.read_text()))
                    self.program = self.program._replace(skipped=skipped)
        raise HandInError("never_loads")


class _Host:
    """The part of a `Runner` that lives in the worker's process."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load(self, program: Program, seconds: float) -> None:
        self._workplace = workplace = Workplace(program, self._folder)
        with (self._folder / _JOURNAL).open("w") as journal:

            def announce(statement: int, limit: float) -> None:
                """If the process dies, the journal says which statements to leave out next time."""
                journal.seek(0)
                journal.write(json.dumps([statement, *workplace.timed_out]).ljust(1000))
                journal.flush()
                end_process_after(limit + 2)

            with workplace.entered(), seeded(0):
                workplace.load(seconds, Console(), announce)

    def apply(self, function: Callable[..., Any], *arguments: object) -> Any:
        with self._workplace.entered(), seeded(0):
            return function(self._workplace, *arguments)


class _InProcess:
    """Stands in for a worker in a browser, which has no processes."""

    def __init__(self) -> None:
        folder = TemporaryDirectory(prefix="vollschaf-worker-", ignore_cleanup_errors=True)
        self.folder, self.close = Path(folder.name), folder.cleanup
        self._host = _Host(self.folder)

    def kill(self) -> None:
        """There is no process to end."""

    def call(self, method: str, *arguments: object, seconds: float) -> Any:
        return getattr(self._host, method)(*arguments)


def for_each(
    work: Callable[[Item], Result], items: Sequence[Item], runners: Sequence[Runner], title: str, progress: bool
) -> list[Result]:
    """Works on as many items at once as there are cores. An interrupt closes all `runners` straight away."""
    with ExitStack() as stack:
        spread: Callable[..., Iterator[Result]] = map
        if has_processes():
            pool = ThreadPoolExecutor(os.cpu_count(), "vollschaf-grader")
            stack.callback(pool.shutdown, cancel_futures=True)
            spread = pool.map
        for runner in runners:
            stack.callback(runner.close)
        bar = stack.enter_context(Progress(title, len(items), shown=progress))
        results = []
        for result in spread(work, items):
            results.append(result)
            bar.update(len(results))
    return results
