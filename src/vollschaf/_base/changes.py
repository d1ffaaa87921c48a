"""The one way to change state that others follow, such as a game, a table or a class.

A change runs under the package's one lock, and requests the jobs that follow that state: saving, sending a view,
calling observers. Those jobs run when the change has released the lock. Each job compares the state with what it last
saved or sent, so it catches up with everything that it has missed, whenever it next runs.

Jupyter's stop button can raise KeyboardInterrupt almost anywhere, and on some Pythons it even skips the exit of a
`with` block. So the lock is entered through `locked`, `atomic` or a job, each of which lets go of it whatever happens.
For the same reason, jobs use no `Condition`, `Event` or `Future`: those take their locks in Python code.
"""

import os
from _thread import RLock, start_new_thread
from collections.abc import Callable
from enum import IntEnum, auto
from functools import partial, wraps
from logging import getLogger
from threading import Thread, Timer, local
from time import monotonic
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from vollschaf._base.platform import has_threads

Listener: TypeAlias = Callable[[], None]
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_State = TypeVar("_State", bound="SharedState")

RETRY_SECONDS = 1.0

state_lock = RLock()
"""Only a job may take it by `with`; other code uses `locked`. Never wait or write a file while you hold it."""

if hasattr(os, "register_at_fork"):  # A child process must not inherit the lock from a thread that it doesn't have.
    os.register_at_fork(
        before=state_lock.acquire, after_in_parent=state_lock.release, after_in_child=state_lock.release
    )


def _is_held(lock: RLock) -> bool:
    """Whether this thread holds the lock."""
    return bool(lock._is_owned())  # type: ignore[attr-defined]


def _let_go(lock: RLock) -> None:
    while _is_held(lock):
        lock.release()


def _then_letting_go(lock: RLock, work: Callable[[], _Result]) -> _Result:
    """Calls `work`, which may take the lock. An interrupt can spoil one of these two releases, but not both."""
    try:
        try:
            return work()
        finally:
            _let_go(lock)
    finally:
        _let_go(lock)


def with_lock(lock: RLock, work: Callable[[], _Result]) -> _Result:
    """Calls `work` while holding the lock. Unlike a `with` block, it leaves no lock held after an interrupt."""

    def acquire_and_work() -> _Result:
        lock.acquire()
        return work()

    return work() if _is_held(lock) else _then_letting_go(lock, acquire_and_work)


def locked(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Runs `function` under the lock, so that it reads a consistent state. To change state, use `atomic`."""

    @wraps(function)
    def holding(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
        return with_lock(state_lock, lambda: function(*arguments, **options))

    return holding


class Stage(IntEnum):
    """The order in which the jobs of one change run."""

    SAVE = auto()
    PREPARE = auto()
    SEND = auto()
    START_THREADS = auto()
    USER_CODE = auto()


class _ThisThread(local):
    def __init__(self) -> None:
        self.requested: dict[Job, None] = {}
        self.in_background = False


_this_thread = _ThisThread()


class SharedState:
    """State that others follow. Listeners are called under the lock, so all they may do is request jobs."""

    def __init__(self) -> None:
        self.version = 0
        self.listeners: list[Listener] = []

    def watch(self, listener: Listener) -> None:
        if listener not in self.listeners:
            self.listeners.append(listener)

    def unwatch(self, listener: Listener) -> None:
        self.listeners = [other for other in self.listeners if other != listener]

    def mark_changed(self) -> None:
        """Call this under the lock before you change anything, so that a change which is cut short counts too."""
        self.version += 1
        for listener in self.listeners:
            listener()


class Job:
    """Work that follows a change. It runs on one thread at a time, and many requests are merged into one run.

    Inside a job, use `with state_lock`. An `atomic` function would run further jobs before this one has ended.
    """

    def __init__(self, work: Callable[[], object], stage: Stage) -> None:
        self.stage, self._work = stage, work
        self._is_requested = False
        self._running = RLock()
        self._timer_ends = 0.0

    @property
    def runs_in_this_thread(self) -> bool:
        return _is_held(self._running)

    def request(self) -> None:
        """The job will run when this thread's current change is over."""
        self._is_requested = True
        _this_thread.requested[self] = None

    def request_in(self, seconds: float) -> None:
        """Runs the job on a timer. Where there are no threads, it runs with the next change instead."""
        if has_threads() and monotonic() >= self._timer_ends:
            self._timer_ends = monotonic() + seconds
            start_thread(Timer(seconds, in_background, [self._on_timer]))

    def _on_timer(self) -> None:
        self._timer_ends = 0
        self.request()

    def run_after_change(self) -> None:
        self._is_requested = True  # Another thread may have served the request before the change was complete.
        self.run(wait=self.stage is Stage.SAVE)  # So nothing is sent, or acknowledged, before it is saved.

    def run(self, *, wait: bool = False) -> None:
        """If another thread is running the job, that thread runs it once more. With `wait`, this one waits for that."""
        if self.runs_in_this_thread or _is_held(state_lock):
            return
        failures: list[Exception] = []
        while wait or self._is_requested:
            if not _then_letting_go(self._running, partial(self._take_turn, wait, failures)):
                break
            wait = False
        if failures:
            raise failures[0]

    def _take_turn(self, wait: bool, failures: list[Exception]) -> bool:
        """Returns False if another thread is at work."""
        if not self._running.acquire(blocking=wait):
            return False
        if self._is_requested:
            self._is_requested = False
            try:
                _then_letting_go(state_lock, self._work)
            except Exception as error:
                failures.append(error)
        return True


def atomic(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Runs `function` under the lock. The outermost such call then runs the jobs that were requested."""
    under_lock = locked(function)

    @wraps(function)
    def changing(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
        if _is_held(state_lock):
            return function(*arguments, **options)
        try:
            return under_lock(*arguments, **options)
        finally:
            _run_requested_jobs()

    return changing


def changes_state(
    method: Callable[Concatenate[_State, _Arguments], _Result],
) -> Callable[Concatenate[_State, _Arguments], _Result]:
    """Makes a method of a `SharedState` atomic, and marks the state as changed."""

    @wraps(method)
    def marking(state: _State, /, *arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
        state.mark_changed()
        return method(state, *arguments, **options)

    return atomic(marking)


def in_background(work: Callable[..., object], *arguments: object) -> None:
    """Runs work that no cell asked for, and then its jobs. A job's error is logged, since no cell could show it."""
    before = _this_thread.in_background
    try:
        _this_thread.in_background = True
        work(*arguments)
        _run_requested_jobs()
    finally:
        _this_thread.in_background = before


def start_thread(thread: Thread, *, daemon: bool = True) -> None:
    """An interrupt can jam `Thread.start`, and only the main thread gets interrupts. So another thread calls it."""
    thread.daemon = daemon
    start_new_thread(thread.start, ())


def is_in_background() -> bool:
    return _this_thread.in_background


def _run_requested_jobs() -> None:
    requested, failures = _this_thread.requested, []
    if not requested or _is_held(state_lock):
        return
    waiting: dict[Job, None] = {}
    try:
        while requested or waiting:
            waiting |= requested
            requested.clear()
            job = min(waiting, key=lambda job: job.stage)
            try:
                job.run_after_change()
            except Exception as error:
                failures.append(error)
            del waiting[job]
    except BaseException:
        for job in waiting:
            if job.stage is not Stage.USER_CODE:  # The user may have pressed stop because that code never ends.
                job.request_in(0)
        raise
    if failures and not is_in_background():
        raise failures[0]
    for failure in failures:
        getLogger("vollschaf").error("A board could not be brought up to date.", exc_info=failure)
