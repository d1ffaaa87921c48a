"""Lists and reads the files in a folder or zip file. A zip file inside it counts as a folder."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Container, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from vollschaf._base.files import FilePath
from vollschaf._base.text import _, in_language
from vollschaf._coursework.hand_ins.problems import HandInError

MAX_MEGABYTES = 20
_MAX_ZIP_BYTES = 500 * 2**20
_MAX_ZIPS_IN_ZIPS = 3
_CLUTTER = re.compile(r"\..*|~\$.*|.*~|__MACOSX|__pycache__|venv|site-packages|thumbs\.db|desktop\.ini", re.IGNORECASE)
_READ_ERRORS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


class File(NamedTuple):
    """The content is read only when it is needed."""

    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]

    @property
    def path(self) -> str:
        return "/".join(self.parts)


def files_in(place: FilePath, language: str) -> list[File]:
    root = Path(place).expanduser()
    if root.is_dir():
        return _unzipped(list(_in_folder(root)))
    if not root.exists():
        raise FileNotFoundError(
            in_language(_("There is no folder or zip file {folder}.", folder=root.absolute()), language)
        )
    if not zipfile.is_zipfile(root) or root.suffix.lower() != ".zip":
        raise ValueError(
            in_language(
                _(
                    "{folder} is neither a folder nor a whole zip file. Give the folder that holds the hand-ins.",
                    folder=root,
                ),
                language,
            )
        )
    return _unzipped(_in_zip(root.read_bytes(), ()))


def content(file: File) -> bytes:
    if file.size > MAX_MEGABYTES * 2**20:
        raise HandInError("too_large", file=file.path, megabytes=MAX_MEGABYTES)
    try:
        return file.read()
    except _READ_ERRORS as error:
        raise HandInError("unreadable", file=file.path, why=str(getattr(error, "strerror", None) or error)) from None


def _in_folder(folder: Path, parts: tuple[str, ...] = ()) -> Iterator[File]:
    """An empty folder comes as a file with no name, so that its owner gets a row too."""
    try:
        paths = sorted(path for path in folder.iterdir() if not _CLUTTER.fullmatch(path.name))
    except OSError as error:
        if not parts:
            raise
        yield File((*parts, folder.name), 0, partial(_fail, error))
        return
    if parts and not paths:
        yield File((*parts, ""), 0, bytes)
    for path in paths:
        if path.is_file():
            yield File((*parts, path.name), path.stat().st_size, path.read_bytes)
        elif not path.is_dir():
            yield File((*parts, path.name), 0, partial(_fail, OSError("it is a broken link, or no file")))
        elif not (parts and path.is_symlink()) and not os.path.lexists(path / "pyvenv.cfg"):
            yield from _in_folder(path, (*parts, path.name))


def _fail(error: Exception) -> bytes:
    raise error


def _in_zip(data: bytes, parts: tuple[str, ...]) -> list[File]:
    try:  # Many programs write names in UTF-8 without the mark for it, which the format would read as code page 437.
        archive = zipfile.ZipFile(io.BytesIO(data), metadata_encoding="utf-8")
    except UnicodeDecodeError:
        archive = zipfile.ZipFile(io.BytesIO(data))
    files = []
    for member in archive.infolist():
        inside = [part.replace(":", "_") for part in re.split(r"[/\\]", member.filename) if part not in ("", ".", "..")]
        if inside and not any(map(_CLUTTER.fullmatch, inside)):
            if member.filename.endswith(("/", "\\")):
                inside.append("")
            files.append(File((*parts, *inside), member.file_size, partial(archive.read, member)))
    return files


def _unzipped(files: list[File], depth: int = _MAX_ZIPS_IN_ZIPS) -> list[File]:
    """Replaces each zip file with a folder of the same name."""
    found = []
    for file in files:
        *above, name = file.parts
        if not name.lower().endswith(".zip") or not depth or file.size > _MAX_ZIP_BYTES:
            found.append(file)
            continue
        folder = (*above, name[:-4])
        try:
            found += _unzipped(_in_zip(file.read(), folder), depth - 1) or [File((*folder, ""), 0, bytes)]
        except _READ_ERRORS as error:
            found.append(file._replace(read=partial(_fail, error)))
    return found


def name_beside(name: str, taken: Container[str]) -> str:
    """Returns the name, with a number after it if it is taken."""
    numbered = (f"{name} ({number})" for number in range(2, 10**6))
    return name if name not in taken else next(other for other in numbered if other not in taken)
