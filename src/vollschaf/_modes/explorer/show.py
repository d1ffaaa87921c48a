"""A student's own function in the explorer: calling it safely, and drawing whatever it returns."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from vollschaf._base.student_code import OutOfTime, error_text, student_lines
from vollschaf._base.text import Words, joined
from vollschaf._drawing.scene import Scene
from vollschaf._exercises import words as feedback
from vollschaf._exercises.answers import CELL
from vollschaf._exercises.attempts import Call, call_guarded
from vollschaf._modes.explorer import words
from vollschaf._modes.explorer.tools import abridged, mark, write
from vollschaf._records.marks import MAX_LABEL, valid_label
from vollschaf._rules.errors import excerpt
from vollschaf.hexes import Hex

_SECONDS = 2


class Shown:
    """Cells are marked, a dictionary labels its cells, and anything else is written on the clicked cell."""

    def __init__(self, function: Callable[[Hex], object], cell: Hex) -> None:
        self.cell, self.function = cell, function
        self.call = f"{getattr(function, '__name__', 'show').replace('<lambda>', 'show')}({cell!r})"
        self.outcome: Call = call_guarded(function, (cell,), _SECONDS)

    def draw(self, scene: Scene) -> Words:
        returned, error = self.outcome.returned, self.outcome.error
        if error:
            return words.SHOW_ENDLESS if isinstance(error, OutOfTime) else words.SHOW_FAILED
        if returned is None:
            return words.SHOW_NOTHING
        if isinstance(returned, Mapping):
            labels = {cell: label for key, label in returned.items() if (cell := _as_cell(key))}
            if all(label is None for label in returned.values()) and returned:
                return words.SHOW_NOTHING
            for cell, label in labels.items():
                write(scene, cell, _short(label))
            return words.cell_count(len(labels))
        items = [returned] if _as_cell(returned) or not isinstance(returned, Iterable) else list(returned)
        if items and all(item is None for item in items):
            return words.SHOW_NOTHING
        cells = [cell for item in items if (cell := _as_cell(item))]
        if len(cells) == len(items):
            mark(scene, cells)
            return words.cell_count(len(cells))
        write(scene, self.cell, _short(returned))
        return _short(returned)

    def details(self) -> Words:
        error, printed = self.outcome.error, self.outcome.printed.rstrip()
        lines: list[Words] = [*student_lines(error)] if error else [abridged(self.outcome.returned)]
        if error and not isinstance(error, OutOfTime):
            lines.insert(0, feedback.RAISED(error=error_text(error)))
        if printed:
            lines += [feedback.PRINTED, printed]
        return joined(lines, "\n")


def _as_cell(value: Any) -> Hex | None:
    if isinstance(value, tuple | list):
        with suppress(TypeError, ValueError, OverflowError):
            return Hex(*CELL.read(value))
    return None


def _short(value: object) -> str:
    text = value if isinstance(value, str) else f"{value:.3g}" if isinstance(value, float) else excerpt(value)
    return valid_label(text[:MAX_LABEL])
