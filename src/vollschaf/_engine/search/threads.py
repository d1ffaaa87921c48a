"""Threads that help a compiled search, on cores that nothing else in this process is searching on."""

import multiprocessing
import threading
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache
from time import perf_counter

from vollschaf._base.changes import start_thread

LEASE_SECONDS = 0.05
"""Helpers stop this long after their search's latest step, so a search that is set aside leaves no thread running."""
WAIT_SECONDS = 0.004
"""A search that is over sooner than this gets no help."""

_SEARCHING: dict[int, float] = {}  # For each thread that searches, until when it counts as busy.


@cache
def cores() -> int:
    """How many threads may search at once. A pool's worker has one core: its siblings are using the others."""
    if multiprocessing.parent_process() is not None:
        return 1
    from loky import cpu_count  # Knows the limits of containers too.

    return int(cpu_count())


def _count_searching() -> int:
    """Counts this thread as searching, and says how many are."""
    now = perf_counter()
    _SEARCHING[threading.get_ident()] = now + LEASE_SECONDS
    for thread, until in _SEARCHING.copy().items():
        if until < now:
            _SEARCHING.pop(thread, None)
    return len(_SEARCHING)


class HelperThreads:
    """The extra threads of one search. There are `workers` - 1 of them, or with None one for each idle core.

    `job(number)` is a helper's work, which yields how many nodes each of its slices visited.
    """

    def __init__(self, workers: int | None, job: Callable[[int], Iterator[int]]) -> None:
        self._workers, self._job = workers, job
        self._paused: list[Iterator[int]] = []
        self._started, self._until, self._from = 0, 0.0, perf_counter() + WAIT_SECONDS
        self._reports: deque[int | Exception] = deque()

    def keep_running(self) -> bool:
        """Called before each step of the search. Sets one more helper going if there is room; says if there are any."""
        now, searching = perf_counter(), _count_searching()
        self._until = now + LEASE_SECONDS
        if self._workers == 1 or now < self._from or (self._workers is None and searching >= cores()):
            return self._started > 0
        if not self._paused and self._started + 1 < (self._workers or cores()):
            self._started += 1
            self._paused.append(self._job(self._started))
        if self._paused:
            helper = threading.Thread(target=self._work, args=[self._paused.pop()], name="vollschaf search")
            start_thread(helper, daemon=False)
        return self._started > 0

    def collect(self) -> int:
        """The nodes that helpers have visited since the last call. Raises what any of them raised."""
        visited = 0
        while self._reports:
            if isinstance(report := self._reports.popleft(), Exception):
                raise report
            visited += report
        return visited

    def stop(self) -> None:
        self._until, self._paused = 0.0, []

    def _work(self, job: Iterator[int]) -> None:
        try:
            while perf_counter() < self._until and (self._workers is not None or _count_searching() <= cores()):
                self._reports.append(next(job))
            self._paused.append(job)
        except StopIteration:
            pass
        except Exception as error:
            self._reports.append(error)
        finally:
            _SEARCHING.pop(threading.get_ident(), None)
