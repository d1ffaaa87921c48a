"""Interrupts code at a random moment, as Jupyter's stop button does."""

import signal
from itertools import cycle, islice

import pytest

needs_signals = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="Windows has no timer signals.")


class Stop(BaseException):
    """It stands in for KeyboardInterrupt, which would end the test run."""


def press_stop_during(actions, seconds):
    """Repeats the `actions` until the interrupt comes. Returns False if Python swallowed it, as a destructor does."""
    pressed = []

    def raise_stop(number, frame):
        pressed.append(number)
        raise Stop

    before = signal.signal(signal.SIGALRM, raise_stop)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds)
        for action in islice(cycle(actions), 3000):
            action()
            if pressed:
                break
        signal.setitimer(signal.ITIMER_REAL, 0)
    except Stop:
        return True
    finally:
        signal.signal(signal.SIGALRM, before)
    return False
