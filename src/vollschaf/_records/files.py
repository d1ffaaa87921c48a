"""Reads the text of a game file or a position, however it was saved."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from vollschaf._base.files import FilePath
from vollschaf._rules import NotationError
from vollschaf._rules.errors import excerpt

MAX_TEXT = 4_000_000
MAX_LINES = 400_000
_MAX_BYTES = 4 * MAX_TEXT + 4

_MARKED_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def read_bytes(path: FilePath) -> bytes:
    with Path(path).expanduser().open("rb") as file:
        data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise NotationError("too_large", limit=MAX_TEXT)
    return data


def decode(data: bytes) -> str:
    """The encodings that format 1 promises to read. A library's guess turns some Windows-1252 names into others."""
    encodings = [encoding for mark, encoding in _MARKED_ENCODINGS.items() if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text
    raise NotationError("not_text")


def numbered_lines(text: str, limit: int = MAX_TEXT) -> dict[int, str]:
    """The lines that aren't blank, by the numbers that a text editor would show."""
    if not isinstance(text, str):
        raise TypeError(f"Expected text, not {excerpt(text)}.")
    check_size(text, limit)
    return {number: line for number, line in enumerate(re.split("\r{0,2}\n|\r", text), 1) if line.strip()}


def check_size(text: str, limit: int = MAX_TEXT) -> None:
    if len(text) > limit:
        raise NotationError("too_large", limit=limit)
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise NotationError("too_many_lines", limit=MAX_LINES)
