"""For long jobs: a progress bar, and a way to wait that the stop button can end."""

import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, Self, TypeVar

SECONDS_BETWEEN_LOOKS = 0.05
"""On Windows, Jupyter's stop button wakes no wait. It takes effect only when the wait is over."""

_SECONDS_BEFORE_SHOWING = 0.5


_Item = TypeVar("_Item")


def next_from(queue: "SimpleQueue[_Item]") -> _Item:
    """Waits for the queue's next item, for as long as it takes."""
    while True:
        with suppress(Empty):
            return queue.get(timeout=SECONDS_BETWEEN_LOOKS)


class Progress:
    """`with Progress("Games", 40) as bar: bar.update(3)`. It goes away when the block ends.

    It shows only in a notebook or a terminal. With no `total` it only counts.
    A job that is over in a moment shows nothing.
    """

    def __init__(self, title: str, total: int | None, *, shown: bool = True, done: int = 0) -> None:
        self._options = {"desc": title, "total": total, "initial": done, "unit": ""}
        self._shown = shown
        self._bar: Any = None

    def __enter__(self) -> Self:
        in_notebook = "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")
        if self._shown and (in_notebook or (sys.stderr is not None and sys.stderr.isatty())):
            from tqdm import tqdm

            class Bar(tqdm):  # type: ignore[misc]
                monitor_interval = 0  # No thread, which a browser couldn't start.

            place = {"file": _CellOutput(), "ncols": 90} if in_notebook else {}
            pace = {"miniters": 0, "mininterval": 0.2, "delay": _SECONDS_BEFORE_SHOWING}
            self._bar = Bar(**self._options, **place, **pace, leave=False, position=0)
        return self

    def update(self, done: int, note: str = "") -> None:
        if self._bar is not None:
            self._bar.set_postfix_str(note, refresh=False)
            self._bar.update(done - self._bar.n)

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()


class _CellOutput:
    """One line that is rewritten. tqdm's own widget would leave "model not found" in a notebook that is reopened."""

    encoding = "utf-8"
    _handle: Any = None

    def write(self, line: str) -> None:
        bundle = {"text/plain": line.strip()}
        if self._handle is not None:
            self._handle.update(bundle, raw=True)
        elif line.strip():
            self._handle = sys.modules["IPython"].display.display(bundle, raw=True, display_id=True)
