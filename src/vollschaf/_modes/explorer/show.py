"""A student's own function in the explorer: calling it safely, and drawing whatever it returns."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from vollschaf._base.student_code import OutOfTime, error_text, run, student_lines
from vollschaf._base.text import Words, joined
from vollschaf._drawing.scene import Scene
from vollschaf._exercises import words as feedback
from vollschaf._exercises.answers import CELL
from vollschaf._modes.explorer import words
from vollschaf._modes.explorer.drawing import mark, write
from vollschaf._modes.explorer.tools import abridged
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
            _, error, _ = run(lambda: lines.append(self._read(cell)), (), seconds=_SECONDS)
        if isinstance(error, OutOfTime):
            self.status, lines = words.SHOW_ENDLESS, [*student_lines(error)]
        elif error:
            self.status, lines = words.SHOW_FAILED, [feedback.RAISED(error=error_text(error)), *student_lines(error)]
        if printed.strip():
            lines += [feedback.PRINTED, printed.rstrip()]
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
            self.status = words.SHOW_NOTHING
        elif isinstance(result, Mapping):
            self.labels = {cell: _short(label) for key, label in result.items() if (cell := _as_cell(key))}
            self.status = words.cell_count(len(self.labels))
        elif len(cells) == len(items):
            self.marked, self.status = cells, words.cell_count(len(cells))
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
            return Hex(*CELL.read(value))
    return None


def _short(value: object) -> str:
    text = value if isinstance(value, str) else f"{value:.3g}" if isinstance(value, float) else excerpt(value)
    return valid_label(text[:MAX_LABEL])
