"""Makes a program of each student's files: which one holds the bot, and what else it needs."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from vollschaf._base.files import FilePath
from vollschaf._hand_ins.finding import File, Submission, contents, submissions
from vollschaf._hand_ins.flags import flags
from vollschaf._hand_ins.problems import HandInError
from vollschaf._hand_ins.running import Program
from vollschaf._hand_ins.source import BOT_NAME, cells, defines, imported, is_code, is_notebook, pieces


class Prepared(NamedTuple):
    program: Program
    flags: tuple[str, ...]


def programs(place: FilePath) -> dict[str, Prepared | HandInError]:
    """By name. A loose file with no bot is nobody's hand-in if another file uses it."""
    found = submissions(place, _has_bot)
    loose = [file for submission in found.values() if submission.loose for file in submission.files]
    beside = {name: _used(submission.files, loose) if submission.loose else [] for name, submission in found.items()}
    helpers = {file.path for files in beside.values() for file in files}
    prepared: dict[str, Prepared | HandInError] = {}
    for name, submission in found.items():
        if submission.loose and all(file.path in helpers and not _has_bot(file) for file in submission.files):
            continue
        try:
            prepared[name] = _prepared(name, submission, beside[name])
        except HandInError as error:
            prepared[name] = error
        except RecursionError:
            prepared[name] = HandInError("unreadable", file=name, why="RecursionError")
    return prepared


def _code(file: File) -> list[str]:
    """Nothing for a file that can't be read: that is reported when its owner's turn comes."""
    with suppress(HandInError):
        if is_code(file.path) or file.path.lower().endswith(".txt") or "." not in file.parts[-1]:
            return list(cells(file.path, contents([file])[file.path]).values())
    return []


def _has_bot(file: File) -> bool:
    return defines(BOT_NAME, _code(file))


def _used(own: list[File], loose: list[File]) -> list[File]:
    """The other loose files that these import or name."""
    reached = list(own)
    for file in reached:
        code = _code(file)
        modules = {f"{name}.py" for name in imported(code)}
        for other in loose:
            named = not is_code(other.path) and any(other.path in text for text in code)
            if (named or other.path in modules) and other not in reached:
                reached.append(other)
    return reached[len(own) :]


def _prepared(name: str, submission: Submission, beside: list[File]) -> Prepared:
    main = _main_file(name, submission.files)
    files = contents([*submission.files, *beside])
    code = cells(main, files[main])
    found = flags([piece.module() for piece in pieces(code, only_needed=True)])
    texts = [text for file in [*submission.files, *beside] for text in _code(file)]
    modules = {
        word for text in texts for line in re.findall(r".*\bimport\b.*", text) for word in re.findall(r"\w+", line)
    }
    for path, data in files.items():
        if path != main and path.endswith(".py") and PurePosixPath(path).stem in modules:
            with suppress(HandInError):  # If the bot needs a broken helper, loading it says so.
                whole = pieces(cells(path, data), whole=True)
                found |= flags([piece.module() for piece in whole])
    found |= {file.path for file in beside if _has_bot(file)}
    return Prepared(Program(main, tuple(pieces(code)), files), tuple(sorted(found)))


def _main_file(name: str, files: list[File]) -> str:
    if not files:
        raise HandInError("empty")
    choices = [file for file in files if _has_bot(file)]
    if not choices:
        for path, data in contents(files).items():
            if is_code(path):
                pieces(cells(path, data))  # An unreadable file is the better reason.
        code = [file for file in files if is_code(file.path)]
        if not code:
            raise HandInError("no_python", files=_listed(files))
        if len(code) > 1:
            raise HandInError("no_champion")
        return code[0].path  # It may yet get its champion in a way that only running it shows.
    modules = imported(text for file in choices for text in _code(file))
    choices = [file for file in choices if PurePosixPath(file.path).stem not in modules] or choices
    choices = [file for file in choices if not is_notebook(file.path)] or choices
    choices = [file for file in choices if PurePosixPath(file.path).stem.lower() in (name.lower(), BOT_NAME)] or choices
    if len(choices) > 1:
        raise HandInError("several_champions", files=_listed(choices))
    return choices[0].path


def _listed(files: Iterable[File]) -> str:
    paths = [file.path for file in files]
    return ", ".join(paths[:5]) + ", …" * (len(paths) > 5)
