"""Catches what a bot prints, which would otherwise vanish or land in some other cell."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock, get_ident
from typing import Any

_lock = Lock()
_catchers: dict[int, Callable[[str], None]] = {}
_diverted: list[tuple[Any, object]] = []


@contextmanager
def prints_going_to(catcher: Callable[[str], None]) -> Iterator[None]:
    """For this thread alone: `contextlib.redirect_stdout` would swallow the output of running cells too."""
    with _lock:
        if not _catchers:
            for stream in (sys.stdout, sys.stderr):
                _divert(stream)
        _catchers[get_ident()] = catcher
    try:
        yield
    finally:
        with _lock:
            _catchers.pop(get_ident(), None)
            while _diverted and not _catchers:
                stream, own_write = _diverted.pop()
                if own_write:
                    stream.write = own_write
                else:
                    del stream.write


def _divert(stream: Any) -> None:
    def write(text: str) -> Any:
        catcher = _catchers.get(get_ident())
        if catcher is None:
            return usual_write(text)
        catcher(text)
        return len(text)

    with suppress(AttributeError, TypeError):  # Some hosts' streams can't be changed.
        usual_write, own_write = stream.write, vars(stream).get("write")
        stream.write = write
        _diverted.append((stream, own_write))
