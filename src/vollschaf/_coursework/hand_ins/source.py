"""Reads a notebook or Python file into cells of plain Python. IPython translates its own syntax."""

import ast
import json
import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html.parser import HTMLParser
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from vollschaf._base.files import decode_text
from vollschaf._coursework.hand_ins.problems import HandInError

BOT_NAME = "champion"
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_STARTS_A_BLOCK = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_MOST_BLOCKS_IN_A_STATEMENT = 60
_RUN_THEIR_BODY = ("%%time", "%%capture", "%%prun")


class SourceCell(NamedTuple):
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


def is_text_entry(path: str) -> bool:
    """Moodle and Canvas save what a student has typed into the browser under these names."""
    return PurePosixPath(path).name in ("onlinetext.html", "text.html")


def texts(path: str, data: bytes) -> dict[str, str]:
    """Returns the text of the file, or of each of its code cells, by the label that messages use for it.

    Whatever a file is called, it is a notebook if it holds a JSON object.
    """
    name = PurePosixPath(path).name
    try:
        text = decode_text(data)
    except UnicodeError:
        raise HandInError("not_text", file=name) from None
    found = {name: _EntryReader(text).text if is_text_entry(path) else text}
    notebook: Any = None
    with suppress(ValueError, RecursionError):
        notebook = json.loads(text)
    if is_notebook(path) or isinstance(notebook, dict):
        try:
            listed = enumerate(notebook["cells"], 1)
            found = {f"{name}, cell {n}": "".join(cell["source"]) for n, cell in listed if cell["cell_type"] == "code"}
        except (TypeError, KeyError):
            raise HandInError("broken_notebook", file=name) from None
    return {label: re.sub("\r+\n?", "\n", text) for label, text in found.items()}


class _EntryReader(HTMLParser):
    """`text` is what the student saw in the platform's editor, which indents with no-break spaces."""

    _BLOCKS = ("p", "div", "pre", "li", "tr")
    _NOT_THE_STUDENTS = ("title", "style", "script", "h1")

    def __init__(self, html: str) -> None:
        super().__init__()
        self._lines = [""]
        self._open: Counter[str] = Counter()
        self.feed(html)
        self.close()
        self.text = "\n".join(self._lines).replace("\N{NO-BREAK SPACE}", " ")

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._open[tag] += 1
        if tag == "br" or (tag in self._BLOCKS and self._lines[-1]):
            self._lines.append("")

    def handle_endtag(self, tag: str) -> None:
        self._open[tag] -= 1
        if tag in self._BLOCKS and self._lines[-1]:
            self._lines.append("")

    def handle_data(self, data: str) -> None:
        is_layout = "\n" in data and not data.strip(" \t\r\n") and self._open["pre"] <= 0
        if not is_layout and not any(self._open[tag] > 0 for tag in self._NOT_THE_STUDENTS):
            self._lines[-1] += data


def defines(name: str, code: Iterable[str]) -> bool:
    """Tells whether a line looks as if it defines the name, so that code with a syntax error counts too."""
    pattern = rf"(?m)^[ \t]*(?:def|class)\s+{name}\b|^{name}\s*(?::.*)?=(?!.*\b{name}\b)"
    return any(re.search(pattern, text) for text in code)


def count_defs(name: str, code: Iterable[str]) -> int:
    return sum(len(re.findall(rf"(?m)^[ \t]*def\s+{name}\b", text)) for text in code)


def imported(code: Iterable[str]) -> set[str]:
    """Returns the names of modules that could be the student's own. A hand-in named random.py is nobody's helper."""
    pattern = r"(?m)(?:^|[;:])\s*(?:from +([\w.]+) +import|import +([\w., ]+)|%run +(?:-i +)?(\w+))|import\w*\(.(\w+)"
    lines = (" ".join(line) for text in code for line in re.findall(pattern, text))
    names = {word for line in lines for word in re.findall(r"(\w+)(?: +as +\w+)?", line)}
    return names - {*sys.stdlib_module_names, "vollschaf"}


def cells(code: dict[str, str]) -> tuple[SourceCell, ...]:
    return tuple(_cell(label, text) for label, text in code.items())


def _cell(label: str, text: str) -> SourceCell:
    """A syntax error costs only the top-level statement that it is in."""
    source = text
    if magic := re.match(r"(\s*)(%%.*)", text):
        # The body is run statement by statement, like any other cell. %%writefile has to write its file too.
        source = magic[1] + text[magic.end() :]
        if not magic[2].startswith(_RUN_THEIR_BODY):
            call = _as_python(text.lstrip())
            is_python = ("writefile" in magic[2] or "def " in source) and isinstance(_as_python(source), str)
            body = source[len(magic[1]) :] if is_python else ""
            return SourceCell(label, text, f"{call if isinstance(call, str) else ''}".strip() + body)
    if isinstance(python := _as_python(source), str):
        return SourceCell(label, text, python)
    parts: list[str] = []
    unreadable = []
    for first, block, result in _blocks(source):
        if isinstance(result, Exception):
            place = f"{label}, line {first + (getattr(result, 'lineno', None) or 1)}"
            why = re.sub(r" on line \d+| \(detected at line \d+\)", "", getattr(result, "msg", None) or repr(result))
            unreadable.append((block, HandInError("syntax", place=place, why=why.rstrip("."))))
        else:
            parts.append("\n" * (first - sum(part.count("\n") for part in parts)) + result.rstrip() + "\n")
    return SourceCell(label, text, "".join(parts), tuple(unreadable))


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
