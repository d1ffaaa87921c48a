"""Running a student's code in this process: stopping it when it never ends, and saying what went wrong where."""

import dis
import linecache
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from time import monotonic
from types import CodeType, FrameType
from typing import Any

_NOT_THE_STUDENTS = ("vollschaf.", "namedtuple_", "contextlib")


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


def student_lines(error: BaseException) -> list[str]:
    """The last few places that `error` passed through, leaving out this package's own."""
    places = []
    for frame, number in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        if not _is_ours(frame):
            source = linecache.getline(code.co_filename, number or 0).strip()
            places.append(f"{code.co_name}, line {number}" + (f": {source}" if source else ""))
    return list(dict.fromkeys(reversed(places)))[2::-1]
