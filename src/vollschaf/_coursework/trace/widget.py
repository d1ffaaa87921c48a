"""A trace of a function as a widget."""

from collections.abc import Callable
from typing import Any, cast

from vollschaf._base.changes import locked
from vollschaf._base.checks import excerpt, whole_number
from vollschaf._boards.traits import ModeTrait
from vollschaf._boards.widget import AnimatedBoard
from vollschaf._coursework.trace.mode import Trace
from vollschaf._coursework.trace.recording import Recording
from vollschaf.hexes import Hex

_STEPS_FOR_A_FAILURE = 5000  # The case is small, and an endless loop shows what is wrong with it long before this.


class TraceBoard(AnimatedBoard):
    """Made by `trace`. Each frame is the moment before a line runs, or at which a call returns or yields."""

    line = ModeTrait[str](help="The source text of the line at `frame`, without its indentation.")

    @property
    def _trace(self) -> Trace:
        return cast(Trace, self._viewer.mode)

    @property
    @locked
    def variables(self) -> dict[str, Any]:
        """Copies of the local variables at `frame`, by name."""
        return self._trace.variables()

    @property
    def result(self) -> Any:
        """What the function returned. It is None if the function didn't finish."""
        return self._trace.recording.result

    @property
    def error(self) -> BaseException | None:
        """What the function raised, or None. If it had to be stopped, this is a `TimeoutError`."""
        return self._trace.error


def trace(
    function: Callable[..., Any], /, *arguments: Any, steps: int = 20_000, language: str | None = None
) -> TraceBoard:
    """Calls `function(*arguments)`, and returns a board that steps through the call, line by line.

    Variables that hold cells or a position are drawn. The trace follows your own helper functions, but no library. It
    is stopped after `steps` steps, or after 10 seconds.
    """
    if not callable(function):
        raise TypeError(f"Give the function and then its arguments, as in trace(mine, a, b); not {excerpt(function)}.")
    recording = Recording(function, arguments, whole_number("steps", steps, least=1))
    return TraceBoard(Trace(recording), language=language)


def trace_of_failure(
    function: Callable[..., Any], arguments: tuple[Any, ...], missing: set[Hex], surplus: set[Hex], language: str
) -> TraceBoard:
    """Traces the case that a check has failed on, and marks the cells in which the answer is wrong."""
    recording = Recording(function, arguments, _STEPS_FOR_A_FAILURE)
    return TraceBoard(Trace(recording, missing, surplus), language=language)
