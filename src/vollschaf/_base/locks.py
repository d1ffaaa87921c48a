"""Changes are made under a lock, and told once the thread holds none, so that no listener can hold up anyone else."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from logging import getLogger
from threading import Condition, RLock, get_ident, local
from typing import TypeAlias

Listener: TypeAlias = Callable[[], None]


class _Held(local):
    def __init__(self) -> None:
        self.locks = 0
        self.news: dict[Listener, None] = {}
        self.late_news: dict[Listener, None] = {}
        self.telling = self.behind_the_scenes = False


_held = _Held()


class Lock:
    """A re-entrant lock. Letting go of a thread's last one tells its news, and raises the first listener's error."""

    def __init__(self) -> None:
        self._lock = RLock()

    def __enter__(self) -> None:
        self._lock.acquire()
        _held.locks += 1

    def __exit__(self, kind: type[BaseException] | None, *error: object) -> None:
        self._lock.release()
        _held.locks -= 1
        if (failures := _tell_news()) and kind is None:
            raise failures[0]


def tell(listener: Listener, *, late: bool = False) -> None:
    """Calls `listener` once, as soon as this thread holds no lock. Users' code comes `late`: after all of ours."""
    (_held.late_news if late else _held.news)[listener] = None
    if failures := _tell_news():
        raise failures[0]


@contextmanager
def behind_the_scenes() -> Iterator[None]:
    """For work that no cell asked for. Its news is told at the end, and a listener's error is not the block's."""
    before, _held.behind_the_scenes = _held.behind_the_scenes, True
    _held.locks += 1
    try:
        yield
    finally:
        _held.locks -= 1
        try:
            for failure in _tell_news():
                getLogger("vollschaf").error("A board could not be brought up to date.", exc_info=failure)
        finally:
            _held.behind_the_scenes = before


def is_behind_the_scenes() -> bool:
    """Then nobody would see what is raised or printed, so it has to be shown at the board."""
    return _held.behind_the_scenes


def _tell_news() -> list[Exception]:
    failures: list[Exception] = []
    if _held.locks or _held.telling or not (_held.news or _held.late_news):
        return failures
    _held.telling = True
    try:
        while _held.news:
            _held.news.pop(listener := next(iter(_held.news)))
            _call(listener, failures)
    finally:
        _held.telling = False
    # What a late listener changes is told before its call returns, which `traitlets.link` relies on.
    late, _held.late_news = _held.late_news, {}
    for listener in late:
        _call(listener, failures)
    return failures


def _call(listener: Listener, failures: list[Exception]) -> None:
    try:
        listener()
    except Exception as error:
        failures.append(error)


class Pump:
    """Runs a job until it has caught up, on one thread at a time. Whoever finds it running leaves the work to it."""

    def __init__(self, job: Callable[[], None]) -> None:
        self._job = job
        self._state = Condition()
        self._wanted = False
        self._thread: int | None = None

    @property
    def runs_here(self) -> bool:
        return self._thread == get_ident()

    def __call__(self) -> None:
        with self._state:
            self._wanted = True
            if self._thread is not None:
                return
            self._thread = get_ident()
        failure = None
        try:
            while self._take_order():
                try:
                    self._job()
                except Exception as error:
                    failure = failure or error
        except BaseException:
            self._wanted = False
            self._take_order()
            raise
        if failure:
            raise failure

    def wait(self, seconds: float) -> None:
        """Until another thread has caught up."""
        with self._state:
            self._state.wait_for(lambda: self._thread in (None, get_ident()), seconds)

    def _take_order(self) -> bool:
        with self._state:
            wanted, self._wanted = self._wanted, False
            if not wanted:
                self._thread = None
                self._state.notify_all()
            return wanted
