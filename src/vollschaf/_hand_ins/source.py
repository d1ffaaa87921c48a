"""Reads a notebook or Python file into cells of plain Python. IPython translates its own syntax."""

import ast
import json
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from vollschaf._base.files import decode_text
from vollschaf._hand_ins.problems import HandInError

BOT_NAME = "champion"
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_STARTS_A_BLOCK = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_MOST_BLOCKS_IN_A_STATEMENT = 60
_RUN_THEIR_BODY = ("%%time", "%%capture", "%%prun")


class Cell(NamedTuple):
    """`text` is what the student wrote, and `python` the part of it that can run, on the same lines."""

    label: str
    text: str
    python: str
    unreadable: tuple[tuple[str, HandInError], ...] = ()  # Each block with a syntax error, and that error.

    def statements(self) -> list[ast.stmt]:
        return _parse(self.python)


def is_notebook(path: str) -> bool:
    return bool(re.search(r"(?i)\.ipynb(\.\w+)?$", path))


def is_code(path: str) -> bool:
    """Allows for the suffixes that browsers and Notepad add."""
    return bool(re.search(r"(?i)\.(py|ipynb)(\.txt|\.json)?$", path))


def texts(path: str, data: bytes) -> dict[str, str]:
    """Returns the text of the file, or of each of its code cells, by the label that messages use for it."""
    name = PurePosixPath(path).name
    try:
        text = decode_text(data)
        if not is_notebook(path) and not re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text):
            found = {name: text}
        else:
            listed = enumerate(json.loads(text)["cells"], 1)
            found = {f"{name}, cell {n}": "".join(cell["source"]) for n, cell in listed if cell["cell_type"] == "code"}
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise HandInError("not_text" if isinstance(error, UnicodeError) else "broken_notebook", file=name) from None
    return {label: re.sub("\r+\n?", "\n", text) for label, text in found.items()}


def defines(name: str, code: Iterable[str]) -> bool:
    """Tells whether a line looks as if it defines the name, so that code with a syntax error counts too."""
    pattern = rf"(?m)^[ \t]*(?:def|class)\s+{name}\b|^{name}\s*(?::.*)?=(?!.*\b{name}\b)"
    return any(re.search(pattern, text) for text in code)


def count_defs(name: str, code: Iterable[str]) -> int:
    return sum(len(re.findall(rf"(?m)^[ \t]*def\s+{name}\b", text)) for text in code)


def imported(code: Iterable[str]) -> set[str]:
    """Returns the names of modules that could be the student's own. A hand-in named random.py is nobody's helper."""
    pattern = r"(?m)(?:^|[;:])\s*(?:from +([\w.]+) +import|import +([\w., ]+)|%run +(?:-i +)?(\w+))|import\w*\(.(\w+)"
    names = {word for text in code for line in re.findall(pattern, text) for word in re.findall(r"\w+", " ".join(line))}
    return names - {*sys.stdlib_module_names, "vollschaf"}


def cells(code: dict[str, str]) -> tuple[Cell, ...]:
    return tuple(_cell(label, text) for label, text in code.items())


def _cell(label: str, text: str) -> Cell:
    """A syntax error costs only the top-level statement that it is in."""
    source = text
    if magic := re.match(r"(\s*)(%%.*)", text):
        # The body is run statement by statement, like any other cell. %%writefile has to write its file too.
        source = magic[1] + text[magic.end() :]
        if not magic[2].startswith(_RUN_THEIR_BODY):
            call = _as_python(text.lstrip())
            is_python = ("writefile" in magic[2] or "def " in source) and isinstance(_as_python(source), str)
            body = source[len(magic[1]) :] if is_python else ""
            return Cell(label, text, f"{call if isinstance(call, str) else ''}".strip() + body)
    if isinstance(python := _as_python(source), str):
        return Cell(label, text, python)
    parts: list[str] = []
    unreadable = []
    for first, block, result in _blocks(source):
        if isinstance(result, Exception):
            place = f"{label}, line {first + (getattr(result, 'lineno', None) or 1)}"
            why = re.sub(r" on line \d+| \(detected at line \d+\)", "", getattr(result, "msg", None) or repr(result))
            unreadable.append((block, HandInError("syntax", place=place, why=why.rstrip("."))))
        else:
            parts.append("\n" * (first - sum(part.count("\n") for part in parts)) + result.rstrip() + "\n")
    return Cell(label, text, "".join(parts), tuple(unreadable))


def _blocks(text: str) -> Iterator[tuple[int, str, str | Exception]]:
    """Splits at lines without indentation, and joins the pieces again where a statement goes on over such a line."""
    lines = text.split("\n")
    starts = [0, *(n for n, line in enumerate(lines) if n and _STARTS_A_BLOCK.match(line)), len(lines)]
    done = 0
    for index, (first, end) in enumerate(pairwise(starts)):
        if first < done:
            continue
        block = "\n".join(lines[first:end])
        result = _as_python(block)
        for longer in starts[index + 2 :][:_MOST_BLOCKS_IN_A_STATEMENT] if isinstance(result, Exception) else ():
            if _error_in(joined := "\n".join(lines[first:longer])) is None:
                result, done = joined, longer
                break
        yield first, block, result


def _as_python(text: str) -> str | Exception:
    if _error_in(text) is None:
        return text
    from IPython.core.inputtransformer2 import TransformerManager

    manager: Any = TransformerManager
    blank_lines = re.match(r"([ \t]*\n)*", text)
    try:
        python: str = (blank_lines[0] if blank_lines else "") + manager().transform_cell(text)
    except Exception as error:
        return _error_in(text) or error
    return _error_in(python) or python


def _error_in(text: str) -> Exception | None:
    try:
        _parse(text)
    except _UNREADABLE as error:
        return error
    return None


def _parse(text: str) -> list[ast.stmt]:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text).body
