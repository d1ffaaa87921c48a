"""Reads the text of a game file or a position, however it was saved."""

import re
from pathlib import Path

from vollschaf._base.files import FilePath, decode_text
from vollschaf._rules import NotationError
from vollschaf._rules.errors import excerpt

MAX_TEXT = 4_000_000
MAX_LINES = 400_000
_MAX_BYTES = 4 * MAX_TEXT + 4


def read_bytes(path: FilePath) -> bytes:
    with Path(path).expanduser().open("rb") as file:
        data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise NotationError("too_large", limit=MAX_TEXT)
    return data


def decode(data: bytes) -> str:
    try:
        return decode_text(data)
    except UnicodeError:
        raise NotationError("not_text") from None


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
