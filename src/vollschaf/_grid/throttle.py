"""Merges bursts of views, since jupyter_server drops a kernel's messages above 1,000 a second."""

from time import monotonic

_BURST_SECONDS = 1.0


class Throttle:
    def __init__(self) -> None:
        self._busy_until = self._last_allowed = 0.0
        self._expects_more = self._in_batch = False

    def expect_more(self) -> None:
        """The next view has to wait until a whole pause after the last, even at the start of a burst."""
        self._expects_more = True

    def begin_batch(self) -> None:
        """Until `end_batch`, every view has to wait for a whole pause, the first one too."""
        self._in_batch, self._last_allowed = True, monotonic()

    def end_batch(self) -> None:
        self._in_batch = False

    def allows(self, pause: float) -> bool:
        now, is_patient = monotonic(), self._expects_more or self._in_batch
        self._expects_more = False
        if self._busy_until > now + _BURST_SECONDS or (is_patient and now < self._last_allowed + pause):
            return False
        self._busy_until, self._last_allowed = max(self._busy_until, now) + pause, now
        return True
