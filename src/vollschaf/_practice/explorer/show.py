"""A student's own function in the explorer: calling it safely, and drawing whatever it returns."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from vollschaf._base.student_code import OutOfTime, error_text, run, student_lines, whole_answer
from vollschaf._base.text import Words, _, joined, ngettext
from vollschaf._grid.scene import Scene
from vollschaf._practice.explorer.paper import mark, write
from vollschaf._practice.explorer.tools import abridged
from vollschaf._records.marks import MAX_LABEL, valid_label
from vollschaf._rules.errors import excerpt
from vollschaf.hexes import Hex

_SECONDS = 2


class Shown:
    """One call of the function. Its answer is read at once, because iterating or printing it can run user code too.

    Cells are marked, a dictionary labels its cells, and anything else is written on the clicked cell.
    """

    def __init__(self, function: Callable[[Hex], object], cell: Hex) -> None:
        self.call = f"{getattr(function, '__name__', 'show').replace('<lambda>', 'show')}({cell!r})"
        self.marked: list[Hex] = []
        self.labels: dict[Hex, str] = {}
        self.result, error, printed = run(function, (cell,), seconds=_SECONDS)
        self.status: Words = ""
        lines: list[Words] = []
        if not error:
            __, error, __ = run(lambda: lines.append(self._read(cell)), (), seconds=_SECONDS)
        if isinstance(error, OutOfTime):
            self.status, lines = _("it ran on and on, and was stopped"), [*student_lines(error)]
        elif error:
            self.status, lines = (
                _("it raised an error"),
                [_("Your code raised {error}", error=error_text(error)), *student_lines(error)],
            )
        if printed.strip():
            lines += [_("In this case your code printed:"), printed.rstrip()]
        self.details = joined(lines, "\n")

    def _read(self, clicked: Hex) -> str:
        """Works out the marks and the status, and returns the answer as text."""
        result = self.result
        if isinstance(result, Mapping):
            items = list(result.values())
        else:
            items = [result] if _as_cell(result) or not isinstance(result, Iterable) else list(result)
        cells = [cell for item in items if (cell := _as_cell(item))]
        if items and all(item is None for item in items):
            self.status = _("it returns nothing yet")
        elif isinstance(result, Mapping):
            self.labels = {cell: _short(label) for key, label in result.items() if (cell := _as_cell(key))}
            self.status = ngettext("{count} cell", "{count} cells", len(self.labels))
        elif len(cells) == len(items):
            self.marked, self.status = cells, ngettext("{count} cell", "{count} cells", len(cells))
        else:
            self.status = self.labels[clicked] = _short(result)
        return abridged(result)

    def draw(self, scene: Scene) -> None:
        mark(scene, self.marked)
        for cell, label in self.labels.items():
            write(scene, cell, label)


def _as_cell(value: Any) -> Hex | None:
    if isinstance(value, tuple | list):
        with suppress(TypeError, ValueError, OverflowError):
            return Hex(*map(whole_answer, value))
    return None


def _short(value: object) -> str:
    text = value if isinstance(value, str) else f"{value:.3g}" if isinstance(value, float) else excerpt(value)
    return valid_label(text[:MAX_LABEL])
