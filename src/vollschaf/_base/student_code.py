"""Runs a student's function in this process, stops it if it never ends, and says what went wrong where.

`check`, the explorer, grading and tournaments all call students' code through `run`.
"""

import builtins
import dis
import io
import linecache
import random
import re
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from importlib.util import find_spec
from itertools import islice
from numbers import Rational, Real
from pathlib import Path
from time import monotonic, process_time
from types import CodeType, FrameType
from typing import Any, NamedTuple, NoReturn

from vollschaf._base.text import Text, _

_PARTS = {"cell": _("cell"), "line": _("line")}

MAX_OUTPUT = 2000
_LEAST_SHARE_OF_A_CORE = 1 / 20
_TICK = 0.02  # Systems count a process's work in steps of up to this many seconds.
_LONGEST_ANSWER = 10_000
_NOT_THE_STUDENTS = ("vollschaf.", "namedtuple_", "contextlib", "pydevd", "_pydev")
_LIBRARIES = (Path(__file__).parents[1], Path(sysconfig.get_path("stdlib")), Path(linecache.__file__).parent)

Watcher = Callable[[FrameType, str, Any], None]
"""Is called like a `sys.settrace` function, with the events "call", "line", "return" and "exception"."""

time_keeper: Callable[[float], AbstractContextManager[None]] | None = None
"""A worker's process sets this. Its time is then kept from outside, and the code runs at full speed."""


class OutOfTime(BaseException):
    """This is not an `Exception`, so that a student's `except Exception` lets it through."""


class Stopwatch:
    """Counts the seconds that code is charged for. `now` is the clock on the wall, and `worked` that of its process.

    Code that computes is charged for its work alone, so a busy computer costs it nothing. Code that hardly works is
    asleep or blocked, and is charged for all the time that passes.
    """

    def __init__(self, now: Callable[[], float] = monotonic, worked: Callable[[], float] = process_time) -> None:
        self._now, self._began = now, now()
        self._worked, self._worked_before = worked, worked()

    def seconds(self) -> float:
        passed, worked = self._now() - self._began, self._worked() - self._worked_before
        return passed if worked < passed * _LEAST_SHARE_OF_A_CORE + _TICK else min(passed, worked)

    def is_past(self, limit: float) -> bool:
        """The clock on the wall is asked first, as it is much quicker to read."""
        return self._now() - self._began > limit and self.seconds() > limit


class CallResult(NamedTuple):
    returned: Any
    error: BaseException | None
    printed: str


def run(
    function: Callable[..., Any],
    arguments: Sequence[Any] = (),
    *,
    seconds: float,
    watch: Watcher | None = None,
    console: "Console | None" = None,
) -> CallResult:
    """Calls the function, and reports what it returned, raised and printed. A generator is collected into a list.

    After `seconds` the error is `OutOfTime`. `watch` sees each step of the student's own code, and none of a library's.
    It may raise `OutOfTime` to end the run. Only the user's own interrupt passes through to the caller.
    """
    console = console or Console()
    try:
        with console.attached(), time_keeper(seconds) if time_keeper and not watch else _tracing(seconds, watch):
            returned = function(*arguments)
            if isinstance(returned, Iterator):
                returned = list(islice(returned, _LONGEST_ANSWER))
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt) and not time_keeper:
            raise
        return CallResult(None, error, console.collect())
    return CallResult(returned, None, console.collect())


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seeds the global random numbers of Python and NumPy, and afterwards restores the user's own."""
    generators = [(random.seed, random.getstate, random.setstate)]
    if numpy := sys.modules.get("numpy.random"):
        generators.append((numpy.seed, numpy.get_state, numpy.set_state))
    states = [(restore, save()) for _reseed, save, restore in generators]
    for reseed, _save, _restore in generators:
        reseed(seed)
    sys.meta_path.insert(0, hook := _SeedsNumpyOnImport(seed))
    try:
        yield
    finally:
        if hook in sys.meta_path:
            sys.meta_path.remove(hook)
        for restore, state in states:
            restore(state)


class _SeedsNumpyOnImport:
    """Importing NumPy in advance, just in case, would slow down the start of every bot's process."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name != "numpy.random":
            return None
        sys.meta_path.remove(self)
        spec: Any = find_spec(name)
        execute = spec.loader.exec_module
        spec.loader.exec_module = lambda module: (execute(module), module.seed(self._seed))
        return spec


def shortened(output: str) -> str:
    """Returns the start and the end of a long text."""
    half = MAX_OUTPUT // 2 - 3
    return output if len(output) <= MAX_OUTPUT else f"{output[:half]}\n[…]\n{output[-half:]}"


class Console(io.RawIOBase):
    """Stands in for the screen and the keyboard. It keeps a bounded amount of what is printed."""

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
        """The console stays open, whatever the student's code does to `sys.stdout`."""

    def collect(self) -> str:
        printed, self._printed = self._printed, ""
        return shortened(printed)

    @contextmanager
    def attached(self) -> Iterator[None]:
        before = sys.stdout, sys.stderr, builtins.input
        stream: Any = self
        try:
            sys.stdout = sys.stderr = io.TextIOWrapper(stream, "utf-8", "replace", "\n", write_through=True)
            builtins.input = _refuse_input
            yield
        finally:
            sys.stdout, sys.stderr, builtins.input = before


def _refuse_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() waits for a person, and nobody can type here")


@contextmanager
def _tracing(seconds: float, watch: Watcher | None) -> Iterator[None]:
    """Keeps time with the tracing hook, which works in any thread, and in a browser."""
    stopwatch = Stopwatch()

    def on_step(frame: FrameType, event: str, argument: Any) -> Callable[..., Any]:
        if event in ("line", "opcode") and stopwatch.is_past(seconds):
            raise OutOfTime
        if watch and event != "opcode" and not is_library(frame.f_code.co_filename):
            watch(frame, event, argument)
        return on_step

    def on_call(frame: FrameType, event: str, argument: Any) -> Callable[..., Any] | None:
        # Our own functions are not followed line by line, which would be slow, and get a second more to end tidily.
        if not _is_ours(frame):
            frame.f_trace_opcodes = _loops_on_the_spot(frame.f_code)
            return on_step(frame, event, argument)
        if stopwatch.is_past(seconds + 1):
            raise OutOfTime
        return None

    # Jupyter's debugger replaces `sys.settrace` with a function that prints a warning, which is not the student's.
    previous, errors = sys.gettrace(), sys.stderr
    try:
        sys.stderr = io.StringIO()
        sys.settrace(on_call)
        sys.stderr = errors
        yield
    finally:
        sys.stderr = io.StringIO()
        sys.settrace(previous)
        sys.stderr = errors


@lru_cache(maxsize=4096)
def is_library(file: str) -> bool:
    """Tells whether this file came with Python or was installed, as opposed to being written by the user."""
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
    """Returns the last line of a traceback, such as `KeyError: 3`."""
    text = traceback.format_exception_only(error)[-1].strip() if isinstance(error, SyntaxError) else ""
    text = text or traceback.format_exception_only(error)[0].strip().removeprefix("vollschaf._rules.errors.")
    text = text.encode(errors="backslashreplace").decode()  # Half of an emoji can't be printed or saved.
    return text if len(text) <= 300 else text[:297] + "..."


def student_lines(error: BaseException, *, files: bool = False) -> list[str]:
    """Returns the last places in the student's code that `error` passed through, by function or else by file."""
    places = []
    for frame, number in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        if not _is_ours(frame) and not is_library(code.co_filename):
            source = linecache.getline(code.co_filename, number or 0).strip()[:200]
            place = Path(code.co_filename).name if files else code.co_name
            places.append(f"{place}, line {number}" + (f": {source}" if source else ""))
    return list(dict.fromkeys(reversed(places)))[2::-1]


def place_words(place: str) -> Text:
    """Translates the start of a place such as `ada.ipynb, cell 3, line 2: return x`."""
    head, colon, source = place.partition(": ")

    def read(language: str) -> str:
        return re.sub(r"(?<=, )(cell|line)(?= \d)", lambda word: _PARTS[word[0]].read(language), head) + colon + source

    return Text(read)


def whole_answer(value: object) -> int:
    """Accepts 3.0 too, because that is what a student gets from `/`."""
    if isinstance(value, bool) or not isinstance(value, Real) or value % 1 != 0:
        raise TypeError
    rounded = float(value)  # This refuses a number that is too large to draw or to compare.
    return int(value.numerator) if isinstance(value, Rational) else int(rounded)
