"""A progress bar for long jobs: live in a notebook or a terminal, and silent anywhere else."""

import sys
from html import escape
from time import monotonic
from typing import Any, Self

_SECONDS_BETWEEN_UPDATES = 0.2


class Progress:
    """`with Progress("Games", 40) as bar: bar.update(3)`. It goes away when the block ends."""

    def __init__(self, title: str, total: int, *, shown: bool = True) -> None:
        self._title, self._total = title, total
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        self._in_notebook = shown and hasattr(shell, "kernel")
        self._in_terminal = shown and not self._in_notebook and sys.stderr is not None and sys.stderr.isatty()
        self._output: Any = None
        self._updated = -_SECONDS_BETWEEN_UPDATES

    def __enter__(self) -> Self:
        self.update(0)
        return self

    def update(self, done: int) -> None:
        if monotonic() - self._updated >= _SECONDS_BETWEEN_UPDATES:
            self._updated = monotonic()
            text = f"{self._title}: {done} of {self._total}"
            self._show(text, f'<label><progress value="{done}" max="{self._total}"></progress> {escape(text)}</label>')

    def __exit__(self, *error: object) -> None:
        self._show("", "")

    def _show(self, text: str, html: str) -> None:
        bundle = {"text/plain": text, "text/html": html}
        if self._in_terminal:
            print(f"\r\033[K{text}", end="", file=sys.stderr, flush=True)
        elif self._output is not None:
            self._output.update(bundle, raw=True)
        elif self._in_notebook:
            self._output = sys.modules["IPython"].display.display(bundle, raw=True, display_id=True)
