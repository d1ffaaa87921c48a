"""Runs slow work such as a bot's thinking: in a thread, or else in short bursts that the page asks for."""

from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass
from functools import partial
from threading import Thread
from time import monotonic, sleep
from typing import TypeAlias

from vollschaf._base.changes import Job, SharedState, Stage, atomic, in_background, start_thread, state_lock
from vollschaf._base.platform import has_threads
from vollschaf._base.printing import last_lines, prints_going_to

Step: TypeAlias = Callable[[], object] | float | None
Steps: TypeAlias = Generator[Step, None, None]

_BURST_SECONDS = 0.04


@dataclass(frozen=True)
class SlowTask:
    """Slow work that is done in short steps, for as long as its owner asks for a task with the same `key`.

    The steps run without the lock, so they must not touch the owner. Each step yields one of three things: None to go
    on, a number of seconds to pause, or a function that changes the owner. That function is called under the lock, and
    only if the task is still wanted.
    """

    key: Hashable
    start: Callable[[], Steps]


@dataclass(eq=False)
class _Run:
    key: Hashable
    steps: Steps
    needs_thread: bool
    has_thread: bool = False
    is_finished: bool = False
    resume_at: float = 0


class Runner:
    """Works on the task that `wanted` returns, and asks again whenever `owner` has changed."""

    def __init__(
        self, owner: SharedState, wanted: Callable[[], SlowTask | None], on_error: Callable[[BaseException], None]
    ) -> None:
        self.printed = ""
        self._owner, self._wanted, self._on_error = owner, wanted, on_error
        self._run: _Run | None = None
        self.job = Job(self._start_thread, Stage.START_THREADS)

    @property
    def needs_ticks(self) -> bool:
        run = self._run
        return bool(run and not run.needs_thread and not run.is_finished)

    def update(self) -> None:
        """Drops a task that is no longer wanted, and takes on the one that is. Call it under the lock."""
        task = self._wanted()
        if not (self._run and task and self._run.key == task.key):
            self._run = _Run(task.key, task.start(), has_threads()) if task else None

    def tick(self) -> float:
        """Works for a moment, and returns how many seconds the page should wait before the next tick."""
        run, deadline = self._run, monotonic() + _BURST_SECONDS
        while run and self.needs_ticks and run is self._run and run.resume_at <= monotonic() < deadline:
            self._step(run)
        return max(0.0, run.resume_at - monotonic()) if run and run is self._run else 0

    def keep_printed(self, text: str) -> None:
        self.printed = last_lines(self.printed + text)

    def _start_thread(self) -> None:
        with state_lock:
            self.update()
            run = self._run
        if run and run.needs_thread and not run.has_thread:
            start_thread(Thread(target=self._run_to_end, args=[run], name="vollschaf-board"))

    def _run_to_end(self, run: _Run) -> None:
        with state_lock:  # Two changes in quick succession may each have started a thread.
            if run.has_thread:
                return
            run.has_thread = True
        while run is self._run and not run.is_finished:
            if (pause := run.resume_at - monotonic()) > 0:
                sleep(min(pause, _BURST_SECONDS))
            else:
                self._step(run)
        run.steps.close()

    def _step(self, run: _Run) -> None:
        printed = self.printed
        try:
            with prints_going_to(self.keep_printed):
                step = next(run.steps)
        except StopIteration:
            step = partial(setattr, run, "is_finished", True)  # This is a change too, since it ends the ticks.
        except BaseException as error:  # A bot may even call sys.exit().
            step = partial(self._on_error, error)
        if step and not callable(step):
            run.resume_at = monotonic() + step
        if callable(step) or self.printed is not printed:
            in_background(self._commit, run, step)

    @atomic
    def _commit(self, run: _Run, step: Step) -> None:
        self._owner.mark_changed()
        self.update()
        try:
            if callable(step) and run is self._run:
                step()
        except Exception as error:
            self._on_error(error)
