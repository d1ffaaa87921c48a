"""Decides, once for the whole download, which files are one student's.

The names are those that Moodle writes in mod/assign/classes/downloader.php, and Canvas in lib/content_zipper.rb.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath
from typing import NamedTuple

from vollschaf._base.text import Words, _
from vollschaf._coursework.hand_ins.finding import File
from vollschaf._coursework.hand_ins.problems import listed
from vollschaf._coursework.hand_ins.source import is_code

# The default group has no id. The file is missing if the download has a folder for each student.
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
# With anonymous grading there is no name. A group's name may end in a small number, as in team_1.
CANVAS = re.compile(
    r"(?:(?P<name>\S+?(?:_\d\d?(?=_(?:LATE_)?\d{3,}_(?:\d{3,}_|text\.|link\.)))?)_)??(?:LATE_|late_)?"
    r"(?P<id>anon_[A-Za-z0-9]{5}|(?<=_)[1-9]\d*)_(?:(?P<upload>[1-9]\d*)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)


class Owner(NamedTuple):
    """Whose files these are, going by their names. `id` is the learning platform's."""

    name: str
    id: str = ""


class FileLayout(NamedTuple):
    """The `loose` owners have files, and no folder, of their own. `doubts` says where another reading is possible."""

    files: dict[Owner, list[File]]
    loose: set[Owner]
    platform: re.Pattern[str] | None
    doubts: list[Words]


def sort_files(files: list[File], answers: Callable[[File], set[str]], is_student: Callable[[str], bool]) -> FileLayout:
    """`answers` names the wanted functions that a file defines, and `is_student` knows the names on the roster."""
    doubts: list[Words] = []
    while wrappers := _class_folders(files, answers, is_student, doubts):
        files = [_inside(file) if file.parts[0] in wrappers and file.parts[1:] else file for file in files]
        files = [file for file in files if file.path]
    layout = FileLayout({}, set(), _platform(files), doubts)
    for file in files:
        top, *parts = file.parts
        if layout.platform and (found := layout.platform.fullmatch(top)):
            owner, parts = _owner(found), [found["file"], *parts]
        elif parts:
            owner = Owner(top)
        else:
            owner, parts = Owner(_stem(top)), [top]
            layout.loose.add(owner)
        own = layout.files.setdefault(owner, [])
        if parts[-1]:
            own.append(file._replace(parts=tuple(filter(None, parts))))
    tops = _tops_with_code(files)
    if odd := [top for top in tops if layout.platform and not layout.platform.fullmatch(top)]:
        doubts.append(
            _(
                "These are not named like the rest of the download, so each counts as a student: {files}.",
                files=listed(odd),
            )
        )
    elif odd := [top for top in tops if not layout.platform and CANVAS.fullmatch(top)]:
        doubts.append(
            _(
                "These look like names from Canvas, but the others don't, so each counts as a student: {files}.",
                files=listed(odd),
            )
        )
    elif layout.platform is CANVAS and len(layout.files) == 1 < len(tops):
        doubts.append(
            _(
                "All files were taken for one student's, because they are named as in Canvas: {files}.",
                files=listed(tops),
            )
        )
    return layout


def _owner(found: re.Match[str]) -> Owner:
    return Owner(found["name"] or found["id"], found["id"] or "")


def _stem(name: str) -> str:
    return PurePosixPath(re.sub(r"(?i)(\.py|\.ipynb)\.\w+$", r"\1", name)).stem


def _inside(file: File) -> File:
    return file._replace(parts=file.parts[1:])


def _tops_with_code(files: Iterable[File]) -> list[str]:
    return sorted({file.parts[0] for file in files if is_code(file.path)})


def _folders(files: list[File]) -> dict[str, list[File]]:
    folders = defaultdict(list)
    for file in files:
        if len(file.parts) > 1 and file.parts[1]:
            folders[file.parts[0]].append(_inside(file))
    return folders


def _platform(files: list[File]) -> re.Pattern[str] | None:
    """Moodle's names are unmistakable. Canvas's are not, so half of the code must have them, with plausible ids."""
    everything = sorted({file.parts[0] for file in files})
    if any(map(MOODLE.fullmatch, everything)):
        return MOODLE
    tops = _tops_with_code(files) or everything
    found = list(filter(None, map(CANVAS.fullmatch, tops)))
    owners = set(map(_owner, found))
    short = Counter((each["id"], each["upload"]) for each in found if len(each["upload"] or "") < 5)
    is_plausible = len(owners) == len({owner.id for owner in owners}) and max(short.values(), default=1) == 1
    return CANVAS if found and 2 * len(found) >= len(tops) and is_plausible else None


def _class_folders(
    files: list[File], answers: Callable[[File], set[str]], is_student: Callable[[str], bool], doubts: list[Words]
) -> set[str]:
    """Finds the folders that hold a class: a platform's download, or the only folder if several answer in it."""
    folders, platform, found = _folders(files), _platform(files), set()
    for name, inner in folders.items():
        if is_student(name) or (platform and platform.fullmatch(name)):
            continue
        is_alone = len(folders) == 1 and set(_tops_with_code(files)) <= {name}
        while len(tops := _tops_with_code(inner)) == 1 and tops[0] in _folders(inner) and not _platform(inner):
            inner = _folders(inner)[tops[0]]
        if inner_platform := _platform(inner):
            named = [inner_platform.fullmatch(top) for top in tops or {file.parts[0] for file in inner}]
            names = {_owner(each).name for each in named if each}
            if (is_alone and tops) or (tops and len(names) > 1) or (inner_platform is MOODLE and all(named)):
                found.add(name)
        elif is_alone and len(students := set(map(_stem, tops))) > 1:
            given = Counter(each for __, each in {(_stem(f.parts[0]), each) for f in inner for each in answers(f)})
            is_known = sum(map(is_student, students)) > 1
            if is_known or max(given.values(), default=0) > 1:
                found.add(name)
            if not is_known and not doubts:
                doubts.append(
                    (
                        _("The folder {folder} was taken for the whole class. If it is one student's, give a roster.")
                        if found
                        else _(
                            "The folder {folder} was taken for one student's. "
                            "If it holds the class, give that folder itself."
                        )
                    )(folder=name)
                )
    return found
