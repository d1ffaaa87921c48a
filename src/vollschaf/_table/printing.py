"""Catches what a bot or an observer prints, which would otherwise vanish or land in some other cell."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock, get_ident
from typing import Any

_MAX_LENGTH = 1500
_MAX_LINES = 6

_lock = Lock()
_catchers: dict[int, tuple[Callable[[str], None], bool]] = {}
_diverted: list[tuple[Any, object]] = []


@contextmanager
def prints_going_to(catcher: Callable[[str], None], *, echo: bool = False) -> Iterator[None]:
    """For this thread alone: `contextlib.redirect_stdout` would swallow the output of running cells too.

    With `echo` they also go their usual way, which may lead to an `ipywidgets.Output`.
    """
    with _lock:
        outer = _catchers.get(get_ident())
        if not _catchers:
            for stream in (sys.stdout, sys.stderr):
                _divert(stream)
        _catchers[get_ident()] = catcher, echo
    try:
        yield
    finally:
        with _lock:
            _catchers.pop(get_ident(), None)
            if outer:
                _catchers[get_ident()] = outer
            while _diverted and not _catchers:
                stream, own_write = _diverted.pop()
                if own_write:
                    stream.write = own_write
                else:
                    del stream.write


def last_lines(printed: str) -> str:
    return "".join(printed[-_MAX_LENGTH:].splitlines(keepends=True)[-_MAX_LINES:])


def _divert(stream: Any) -> None:
    def write(text: str) -> Any:
        catcher, echo = _catchers.get(get_ident(), (None, True))
        if catcher:
            catcher(text)
        return usual_write(text) if echo else len(text)

    with suppress(AttributeError, TypeError):  # Some hosts' streams can't be changed.
        usual_write, own_write = stream.write, vars(stream).get("write")
        stream.write = write
        _diverted.append((stream, own_write))
