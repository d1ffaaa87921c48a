"""What a bot gets in place of a screen and a keyboard."""

import builtins
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from vollschaf._records.marks import valid_text

MAX_OUTPUT = 2000


def shortened(output: str) -> str:
    """Its start and its end, fit for a page."""
    half = MAX_OUTPUT // 2 - 3
    return valid_text(output if len(output) <= MAX_OUTPUT else f"{output[:half]}\n[…]\n{output[-half:]}", MAX_OUTPUT)


class Console(io.RawIOBase):
    """Keeps a bounded amount of what is printed."""

    def __init__(self) -> None:
        self._printed = ""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._printed += bytes(data).decode(errors="replace")
        if len(self._printed) > 8 * MAX_OUTPUT:
            self._printed = shortened(self._printed)
        return len(data)

    def close(self) -> None:
        """Stays open, whatever a bot does to `sys.stdout`."""

    def collect(self) -> str:
        printed, self._printed = self._printed, ""
        return shortened(printed)

    @contextmanager
    def attached(self) -> Iterator[None]:
        before = sys.stdout, sys.stderr, builtins.input
        stream: Any = self
        sys.stdout = sys.stderr = io.TextIOWrapper(stream, "utf-8", "replace", write_through=True)
        builtins.input = _nobody_types
        try:
            yield
        finally:
            sys.stdout, sys.stderr, builtins.input = before


def _nobody_types(prompt: object = "") -> NoReturn:
    raise EOFError("input() waits for a person, and there is none in a tournament")
