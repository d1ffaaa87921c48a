"""Runs a mode's task: in a thread, or in short bursts that the page asks for."""

from collections.abc import Callable
from functools import partial
from threading import Event, Thread
from time import monotonic

from vollschaf._modes.mode import Task
from vollschaf._widgets.hosts import LOCK, has_threads
from vollschaf._widgets.printing import prints_going_to

_BURST_SECONDS = 0.04
MAX_PRINTED = 1500


class Run:
    """One task, from start to finish or cancelling. `apply` is given each change that it makes."""

    def __init__(
        self,
        task: Task,
        apply: Callable[[Callable[[], object]], None],
        fail: Callable[[BaseException], None],
        show_printed: Callable[[str], None],
    ) -> None:
        self.key = task.key
        self.threaded = has_threads()
        self._steps = task.start()
        self._apply, self._fail, self._show_printed = apply, fail, show_printed
        self._printed = ""
        self._over = Event()
        self._resume_at = 0.0

    @property
    def needs_ticks(self) -> bool:
        return not self.threaded and not self._over.is_set()

    def start(self) -> None:
        if self.threaded:
            Thread(target=self._run_through, name="vollschaf-board", daemon=True).start()

    def cancel(self) -> None:
        self._over.set()

    def tick(self) -> float:
        """Works for a moment, and says how many seconds to leave before the next tick."""
        deadline = monotonic() + _BURST_SECONDS
        while self.needs_ticks and self._resume_at <= monotonic() < deadline:
            self._step()
        return 0 if self._over.is_set() else max(0.0, self._resume_at - monotonic())

    def _run_through(self) -> None:
        while not self._over.wait(max(0.0, self._resume_at - monotonic())):
            self._step()
        self._steps.close()

    def _step(self) -> None:
        try:
            with prints_going_to(self._keep_printed):
                step = next(self._steps)
        except StopIteration:
            self._over.set()
            return
        except BaseException as error:  # A bot may even call sys.exit().
            step = partial(self._fail, error)
        if self._printed:
            self._commit(partial(self._show_printed, self._printed))
            self._printed = ""
        if callable(step):
            self._commit(step)
        elif step:
            self._resume_at = monotonic() + step

    def _keep_printed(self, text: str) -> None:
        self._printed = (self._printed + text)[-MAX_PRINTED:]

    def _commit(self, change: Callable[[], object]) -> None:
        with LOCK:
            if not self._over.is_set():
                self._apply(change)
