"""Reads a worker's time from outside its process."""

import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic

from vollschaf._base.student_code import Stopwatch

_LONGEST_BETWEEN_LOOKS = 1
_MAY_ASK_A_THREAD = 0x0800  # This is Windows' THREAD_QUERY_LIMITED_INFORMATION.


class Clocks:
    def __init__(self, process_id: int, main_thread_id: int) -> None:
        self._process_id, self._thread_id = process_id, main_thread_id
        self._last_look = monotonic()
        self._awake = self._waited = self._worked = 0.0

    def stopwatch(self) -> Stopwatch:
        return Stopwatch(self._now, self._work)

    def _now(self) -> float:
        """A night in which the computer sleeps counts as a second. On Linux, waiting for a core counts as nothing."""
        look = monotonic()
        self._awake += min(look - self._last_look, _LONGEST_BETWEEN_LOOKS)
        self._last_look = look
        if sys.platform == "linux":
            with suppress(OSError, IndexError):  # The process has ended.
                self._waited = int(Path(f"/proc/{self._process_id}/schedstat").read_bytes().split()[1]) / 1e9
        return self._awake - self._waited

    def _work(self) -> float:
        """The clock stands still once the process has ended."""
        self._worked = max(self._worked, _seconds_worked(self._process_id, self._thread_id))
        return self._worked


def _seconds_worked(process_id: int, thread_id: int) -> float:
    if sys.platform == "win32":  # Asked for another process's time, as psutil does, Wine gives that of the asking one.
        from ctypes import byref, c_uint64, c_void_p, windll

        created, ended, system, user = (c_uint64() for _ in range(4))
        thread = c_void_p(windll.kernel32.OpenThread(_MAY_ASK_A_THREAD, False, thread_id))
        windll.kernel32.GetThreadTimes(thread, *map(byref, (created, ended, system, user)))
        windll.kernel32.CloseHandle(thread)
        return (system.value + user.value) / 1e7
    import psutil  # A browser loads this module too, and has no psutil.

    with suppress(psutil.Error):
        times = psutil.Process(process_id).cpu_times()
        return float(times.user + times.system)
    return 0
