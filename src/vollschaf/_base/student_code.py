"""Running a student's code in this process: stopping it when it never ends, and saying what went wrong where."""

import dis
import linecache
import signal
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from time import monotonic
from types import CodeType, FrameType
from typing import Any

_NOT_THE_STUDENTS = ("vollschaf.", "namedtuple_", "contextlib")
_LIBRARIES = (Path(__file__).parents[1], Path(sysconfig.get_path("stdlib")), Path(linecache.__file__).parent)


class OutOfTime(BaseException):
    """Not an `Exception`, so that a student's `except Exception` lets it through."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises `OutOfTime` in the block's Python code once `seconds` have passed.

    Uses the tracing hook, as there are neither threads nor signals in a browser.
    """
    deadline = monotonic() + seconds

    def on_line(frame: FrameType, event: str, argument: Any) -> Callable[..., Any]:
        if event in ("line", "opcode") and monotonic() > deadline:
            raise OutOfTime
        return on_line

    def on_call(frame: FrameType, event: str, argument: Any) -> Callable[..., Any] | None:
        # Our own functions are not followed line by line, which would be slow, and get a second more to end tidily.
        if not _is_ours(frame):
            frame.f_trace_opcodes = _loops_on_the_spot(frame.f_code)
            return on_line
        if monotonic() > deadline + 1:
            raise OutOfTime
        return None

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


@contextmanager
def alarm(seconds: float) -> Iterator[None]:
    """As `time_limit`, at full speed, for a process's main thread. Windows has no such signal."""
    if not hasattr(signal, "setitimer"):
        yield
        return

    def ring(number: int, frame: FrameType | None) -> None:
        raise OutOfTime

    signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


@lru_cache(maxsize=4096)
def is_library(file: str) -> bool:
    """Whether code from this file came with Python or was installed, as opposed to written by the user."""
    path = Path(file)
    installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return installed or file.startswith("<frozen") or any(map(path.is_relative_to, _LIBRARIES))


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(_NOT_THE_STUDENTS)


@lru_cache(maxsize=1024)
def _loops_on_the_spot(code: CodeType) -> bool:
    """`while True: pass` on one line is a jump to itself, for which Python reports no new line."""
    return any(step.opname == "JUMP_BACKWARD" and step.argval == step.offset for step in dis.get_instructions(code))


def error_text(error: BaseException) -> str:
    """The last line of a traceback, such as `KeyError: 3`."""
    text = traceback.format_exception_only(error)[-1].strip() if isinstance(error, SyntaxError) else ""
    text = text or traceback.format_exception_only(error)[0].strip().removeprefix("vollschaf._rules.errors.")
    return text if len(text) <= 300 else text[:297] + "..."


def student_lines(error: BaseException, *, files: bool = False) -> list[str]:
    """The last few places in the student's code that `error` passed through; with `files`, naming those too."""
    places = []
    for frame, number in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        if not _is_ours(frame) and not is_library(code.co_filename):
            source = linecache.getline(code.co_filename, number or 0).strip()[:200]
            place = Path(code.co_filename).name if files else code.co_name
            places.append(f"{place}, line {number}" + (f": {source}" if source else ""))
    return list(dict.fromkeys(reversed(places)))[2::-1]
