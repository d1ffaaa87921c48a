"""Reads text however it was saved, and writes it all at once or not at all."""

import codecs
import errno
import os
import re
import stat
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from vollschaf._rules import NotationError
from vollschaf._rules.errors import excerpt

FilePath: TypeAlias = str | os.PathLike[str]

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


def write_atomically(path: FilePath, text: str) -> None:
    """Whatever happens, `path` holds either all of its old content or all of the new."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".vollschaf-{os.urandom(6).hex()}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
