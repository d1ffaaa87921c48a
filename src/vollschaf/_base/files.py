"""Writes a file completely or not at all, and turns the bytes of a file into text."""

import codecs
import errno
import os
import re
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from time import sleep
from typing import TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]

# Suffixes that promise a format. Any other, such as .txt or .bak, promises none.
_FORMATS = re.compile(
    r"\.(sheep|svgz?|png|jpe?g|gif|webp|bmp|tiff?|heic|avif|e?ps|emf|pdf|html?|csv|tsv|json|ipynb|py|tex|md|rtf"
    r"|docx?|xlsx?|pptx?|od[tsp]|zip|gz|mp4)"
)
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
_MAX_DRAFTS = 50
_cleaned_folders: set[Path] = set()
_MARKED_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def decode_text(data: bytes) -> str:
    """Reads the encodings that game files may have. A library's guess turns some Windows-1252 names into others."""
    encodings = [encoding for mark, encoding in _MARKED_ENCODINGS.items() if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text
    raise UnicodeError("This is no text.")


def save_as(path: FilePath, formats: Mapping[str, Callable[[], str | bytes]]) -> None:
    """Writes the format that the suffix asks for: `save_as(path, {".svg": make_svg, ".png": make_png})`.

    The suffix of another format is refused. One that names no format gets the first.
    """
    suffix = Path(path).suffix.lower()
    make = formats.get(".html" if suffix == ".htm" else suffix)
    if make is None and _FORMATS.fullmatch(suffix):
        raise ValueError(f"This can't be saved as {suffix}. End the file's name with {' or '.join(formats)}.")
    write_atomically(path, (make or next(iter(formats.values())))())


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Whatever happens, `path` holds either all of its old content or all of the new. Text is written as UTF-8."""
    data = content.encode() if isinstance(content, str) else content
    target = Path(path).expanduser().resolve()
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        _delete_old_drafts(target.parent)
        if not any(_replaced(target, data) for _ in range(_MAX_DRAFTS)):
            raise OSError(errno.EBUSY, "Another program keeps deleting temporary files beside")
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None


def _delete_old_drafts(folder: Path) -> None:
    """A killed process leaves its draft behind, so each process clears a folder before it first writes there."""
    if folder not in _cleaned_folders:
        _cleaned_folders.add(folder)
        for draft in folder.glob(f".vollschaf-{'[0-9a-f]' * 12}.tmp"):
            with suppress(OSError):  # In use, or another user's.
                draft.unlink()


def _replaced(target: Path, data: bytes) -> bool:
    """Writes a temporary file and moves it to `target`. Returns False if another process deleted it first."""
    draft = target.with_name(f".vollschaf-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        try:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            _move(draft, target)
        except FileNotFoundError:
            return False
        return True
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
