"""Merges bursts of views. jupyter_server drops a kernel's messages above 1,000 a second."""

from time import monotonic

_BURST = 20
PAUSE = 0.05


class Throttle:
    def __init__(self) -> None:
        self._busy_until = 0.0

    def allows(self) -> bool:
        now = monotonic()
        if self._busy_until > now + _BURST * PAUSE:
            return False
        self._busy_until = max(self._busy_until, now) + PAUSE
        return True
