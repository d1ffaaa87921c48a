"""Writes a file completely or not at all, and turns the bytes of a file into text."""

import errno
import mimetypes
import os
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from time import sleep
from typing import TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)


def decode_text(data: bytes) -> str:
    """Reads what Notepad and Excel save: UTF-8, Windows-1252, or any encoding that announces itself with a BOM."""
    from bs4.dammit import UnicodeDammit  # Most programs never open a file.

    if not data:  # The library would log that it has replaced characters.
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise UnicodeError("This is no text.")
    return text


def save_as(path: FilePath, formats: Mapping[str, Callable[[], str | bytes]]) -> None:
    """Writes the format that the suffix asks for: `save_as(path, {".svg": make_svg, ".png": make_png})`.

    A name that promises no format, such as "game.txt", gets the first one. A picture or a page needs its suffix.
    """
    suffix, first = Path(path).suffix.lower(), next(iter(formats))
    make = formats.get(".html" if suffix == ".htm" else suffix)
    promised = mimetypes.guess_type(f"file{suffix}", strict=False)[0] not in (None, "text/plain", "application/x-trash")
    if make is None and (promised or first in (".svg", ".html")):
        raise ValueError(
            f"This can't be saved as {suffix or Path(path).name}. End the file's name with {' or '.join(formats)}."
        )
    write_atomically(path, (make or formats[first])())


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Whatever happens, `path` holds either all of its old content or all of the new. Text is written as UTF-8."""
    data = content.encode() if isinstance(content, str) else content
    target = Path(path).expanduser().resolve()
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        _replace(target, data)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".vollschaf-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        _move(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _move(draft: Path, target: Path) -> None:
    """Windows refuses for a moment while a virus scanner, a sync client or a reader holds either file."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        sleep(pause)
    draft.replace(target)
