"""Catches what a bot or an observer prints, which would otherwise vanish or land in some other cell."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import get_ident
from typing import Any

_MAX_LENGTH = 1500
_MAX_LINES = 6

_catchers: dict[int, tuple[Callable[[str], None], bool]] = {}


@contextmanager
def prints_going_to(catcher: Callable[[str], None], *, echo: bool = False) -> Iterator[None]:
    """Catches this thread's prints only. `contextlib.redirect_stdout` would swallow those of a running cell too.

    With `echo` they also go their usual way, which may lead to an `ipywidgets.Output`.
    """
    for stream in (sys.stdout, sys.stderr):
        _intercept(stream)
    thread = get_ident()
    outer = _catchers.get(thread)
    try:
        _catchers[thread] = catcher, echo
        yield
    finally:
        _catchers.pop(thread, None)
        if outer:
            _catchers[thread] = outer


def last_lines(printed: str) -> str:
    return "".join(printed[-_MAX_LENGTH:].splitlines(keepends=True)[-_MAX_LINES:])


def _intercept(stream: Any) -> None:
    """The wrapper stays for good, since taking it off again would need a lock that an interrupt could leave held."""

    def write(text: str) -> Any:
        catcher, echo = _catchers.get(get_ident(), (None, True))
        if catcher:
            catcher(text)
        return usual_write(text) if echo else len(text)

    with suppress(AttributeError, TypeError):  # Some hosts' streams can't be changed.
        usual_write = stream.write
        if getattr(usual_write, "__module__", None) != __name__:
            stream.write = write
