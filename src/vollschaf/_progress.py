"""A progress bar for long jobs: live in a notebook or a terminal, and silent anywhere else."""

import sys
from typing import Any, Self

_SECONDS_BEFORE_SHOWING = 0.5


class Progress:
    """`with Progress("Games", 40) as bar: bar.update(3)`. It goes away when the block ends.

    With no `total` it only counts. A job that is over in a moment shows nothing.
    """

    def __init__(self, title: str, total: int | None, *, shown: bool = True, done: int = 0) -> None:
        self._options = {"desc": title, "total": total, "initial": done, "unit": ""}
        self._shown = shown
        self._bar: Any = None

    def __enter__(self) -> Self:
        if self._shown and (_in_notebook() or (sys.stderr is not None and sys.stderr.isatty())):
            from tqdm.auto import tqdm

            class Bar(tqdm):  # type: ignore[misc]
                monitor_interval = 0  # No thread, which a browser couldn't start.

            self._bar = Bar(**self._options, leave=False, miniters=0, mininterval=0.2, delay=_SECONDS_BEFORE_SHOWING)
        return self

    def update(self, done: int, note: str = "") -> None:
        if self._bar is not None:
            self._bar.set_postfix_str(note, refresh=False)
            self._bar.update(done - self._bar.n)

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()
            if hasattr(self._bar, "container"):  # tqdm leaves the widgets of an unfinished bar on the page.
                for widget in (*self._bar.container.children, self._bar.container):
                    for part in (widget, widget.layout, getattr(widget, "style", widget)):
                        part.close()


def _in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")
