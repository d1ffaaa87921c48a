"""Runs slow work: in a thread, or where there is none, in short bursts that the page asks for."""

from collections.abc import Callable, Generator, Hashable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from threading import Event, Thread
from time import monotonic
from typing import TypeAlias

from vollschaf._base.locks import behind_the_scenes, tell
from vollschaf._base.platform import has_threads
from vollschaf._table.printing import last_lines, prints_going_to

Step: TypeAlias = Callable[[], object] | float | None
Steps: TypeAlias = Generator[Step, None, None]

_BURST_SECONDS = 0.04


@dataclass(frozen=True)
class Task:
    """Slow work, done in short steps for as long as its owner wants a task with the same `key`.

    The steps run beside everything else, so they must not touch the owner. They yield None to go on, seconds to
    pause, or a function that changes the owner, which is called only if the task is still wanted.
    """

    key: Hashable
    start: Callable[[], Steps]


class Runner:
    """Works on whichever task `wanted` names. It is asked, and each change is made, inside `changing`."""

    def __init__(
        self,
        wanted: Callable[[], Task | None],
        changing: Callable[[], AbstractContextManager[object]],
        fail: Callable[[BaseException], None],
    ) -> None:
        self.printed = ""
        self._wanted, self._changing, self._fail = wanted, changing, fail
        self._run: _Run | None = None

    @property
    def needs_ticks(self) -> bool:
        run = self._run
        return bool(run and not run.threaded and not run.over.is_set())

    def follow(self) -> None:
        """With the owner's lock held: cancels what is no longer wanted, and starts what is, once that can be seen."""
        task = self._wanted()
        if self._run and task and self._run.key == task.key:
            return
        if self._run:
            self._run.over.set()
        self._run = _Run(task) if task else None
        if self._run and self._run.threaded:
            tell(
                Thread(target=self._run_through, args=[self._run], name="vollschaf-board", daemon=True).start, late=True
            )

    def tick(self) -> float:
        """Works for a moment, and says how many seconds to leave before the next tick."""
        run, deadline = self._run, monotonic() + _BURST_SECONDS
        while run and self.needs_ticks and run is self._run and run.resume_at <= monotonic() < deadline:
            self._step(run)
        return max(0.0, run.resume_at - monotonic()) if run and not run.over.is_set() else 0

    def _run_through(self, run: "_Run") -> None:
        while not run.over.wait(max(0.0, run.resume_at - monotonic())):
            self._step(run)
        run.steps.close()

    def _step(self, run: "_Run") -> None:
        printed = self.printed
        try:
            with prints_going_to(self._keep_printed):
                step = next(run.steps)
        except StopIteration:
            step = None
            run.over.set()
        except BaseException as error:  # A bot may even call sys.exit().
            step = partial(self._fail, error)
        if step and not callable(step):
            run.resume_at = monotonic() + step
        if callable(step) or self.printed is not printed:
            with behind_the_scenes(), self._changing():
                self.follow()
                if callable(step) and run is self._run:
                    self._commit(step)

    def _commit(self, change: Callable[[], object]) -> None:
        try:
            change()
        except Exception as error:
            self._fail(error)

    def _keep_printed(self, text: str) -> None:
        self.printed = last_lines(self.printed + text)


class _Run:
    def __init__(self, task: Task) -> None:
        self.key, self.steps = task.key, task.start()
        self.threaded = has_threads()
        self.over = Event()
        self.resume_at = 0.0
