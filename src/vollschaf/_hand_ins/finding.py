"""Sorts what is in a folder or zip file by whose it is. Nothing here knows what the files are for."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Container, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from vollschaf._base.files import FilePath
from vollschaf._hand_ins.problems import HandInError
from vollschaf._records.marks import MAX_LABEL, valid_label

MAX_MEGABYTES = 20
MAX_FILES = 500
_MAX_ZIP_BYTES = 500 * 2**20
_MAX_ZIPS_IN_ZIPS = 3
_CLUTTER = re.compile(r"\..*|~\$.*|.*~|__MACOSX|__pycache__|venv|site-packages|thumbs\.db|desktop\.ini", re.IGNORECASE)
_PLATFORMS = (
    re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"),  # Moodle
    re.compile(r"(?P<name>[^_]+)_(?:(?:LATE|late)_)?(?P<id>\d{3,})_\d{5,}_(?P<file>.+)"),  # Canvas
)
_READ_ERRORS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


class File(NamedTuple):
    """Read only when it is wanted."""

    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]

    @property
    def path(self) -> str:
        return "/".join(self.parts)


class Submission(NamedTuple):
    """One student's files. Those that lie `loose` in the class's folder may use others beside them."""

    files: list[File]
    loose: bool


def submissions(place: FilePath, is_answer: Callable[[File], bool]) -> dict[str, Submission]:
    """By name. `is_answer` tells a folder around the whole class from one student's folder."""
    root = Path(place).expanduser()
    if root.is_dir():
        files = _unzipped(list(_in_folder(root)))
    elif not root.exists():
        raise FileNotFoundError(f"There is no folder or zip file {root.absolute()}.")
    elif zipfile.is_zipfile(root) and root.suffix.lower() == ".zip":
        files = _unzipped(_in_zip(root.read_bytes(), ()))
    else:
        raise ValueError(f"{root} is neither a folder nor a whole zip file. Give the folder that holds the hand-ins.")
    groups: dict[tuple[str, str], list[File]] = {}
    loose = set()
    for file in _unwrapped(files, is_answer):
        top, *below = file.parts
        if found := _platform(top):
            key, parts = (found["name"], found["id"]), (found["file"], *below)
        elif below:
            key, parts = (top, ""), tuple(below)
        else:
            key, parts = (PurePosixPath(re.sub(r"(?i)(\.py|\.ipynb)\.\w+$", r"\1", top)).stem, ""), (top,)
            loose.add(key)
        own = groups.setdefault(key, [])
        if parts[-1]:
            own.append(file._replace(parts=tuple(filter(None, parts))))
    names = {key: valid_label(unicodedata.normalize("NFC", key[0])[: MAX_LABEL - 20]) or "?" for key in groups}
    uses, found_by_name = Counter(names.values()), {}
    for number, (key, name) in enumerate(sorted(names.items()), 1):
        unique = name if uses[name] == 1 else f"{name} ({key[1][:15] or number})"
        found_by_name[unique] = Submission(groups[key], key in loose)
    return found_by_name


def contents(files: list[File]) -> dict[str, bytes]:
    if len(files) > MAX_FILES or sum(file.size for file in files) > MAX_MEGABYTES * 2**20:
        raise HandInError("too_large", megabytes=MAX_MEGABYTES, files=MAX_FILES)
    found = {}
    for file in files:
        try:
            found[file.path] = file.read()
        except _READ_ERRORS as error:
            raise HandInError("unreadable", file=file.path, why=getattr(error, "strerror", None) or error) from None
    return found


def _platform(name: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(name) for pattern in _PLATFORMS)), None)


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
    archive, files = zipfile.ZipFile(io.BytesIO(data)), []
    for member in archive.infolist():
        inside = [part.replace(":", "_") for part in re.split(r"[/\\]", member.filename) if part not in ("", ".", "..")]
        if inside and not any(map(_CLUTTER.fullmatch, inside)):
            is_folder = member.filename.endswith(("/", "\\"))
            files.append(File((*parts, *inside, *[""] * is_folder), member.file_size, partial(archive.read, member)))
    return files


def _unzipped(files: list[File], depth: int = _MAX_ZIPS_IN_ZIPS) -> list[File]:
    """Each zip file becomes a folder."""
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


def _unwrapped(files: list[File], is_answer: Callable[[File], bool]) -> list[File]:
    """Takes away folders that hold a whole class: a platform's download, or a lone folder with several answers."""
    while True:
        deep = [file for file in files if len(file.parts) > 1 and file.parts[1] and not _platform(file.parts[0])]
        wrappers = {file.parts[0] for file in deep if any(map(_platform, file.parts))}
        answers = [file.parts for file in files if is_answer(file)]
        tops = {parts[0] for parts in answers}
        if len(answers) > 1 and len(tops) == 1 and not _platform(answers[0][0]):
            wrappers |= tops
        if not wrappers:
            return files
        files = [
            file._replace(parts=file.parts[1:]) if file.parts[0] in wrappers and len(file.parts) > 1 else file
            for file in files
        ]
        files = [file for file in files if file.parts != ("",)]


def name_beside(name: str, taken: Container[str]) -> str:
    numbered = (f"{name} ({number})" for number in range(2, 10**6))
    return name if name not in taken else next(other for other in numbered if other not in taken)
