"""Merges bursts of views, since jupyter_server drops a kernel's messages above 1,000 a second."""

from time import monotonic

_BURST_SECONDS = 1.0


class Throttle:
    def __init__(self) -> None:
        self._busy_until = 0.0

    def allows(self, pause: float) -> bool:
        now = monotonic()
        if self._busy_until > now + _BURST_SECONDS:
            return False
        self._busy_until = max(self._busy_until, now) + pause
        return True
