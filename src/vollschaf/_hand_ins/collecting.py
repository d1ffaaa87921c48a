"""Gathers each student's hand-in from a download, and compares the names with the roster."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from vollschaf._base.files import FilePath
from vollschaf._base.roster import Person, Roster, RosterLike, read_roster
from vollschaf._base.text import Words
from vollschaf._hand_ins import words
from vollschaf._hand_ins.finding import MAX_MEGABYTES, File, content, files_in, name_beside
from vollschaf._hand_ins.layout import CANVAS, Layout, Owner, sort_files
from vollschaf._hand_ins.matching import Matcher, platform_id
from vollschaf._hand_ins.problems import HandInError
from vollschaf._hand_ins.source import defines, imported, is_code, texts
from vollschaf._records.marks import MAX_LABEL, valid_label

MAX_FILES = 500


@dataclass
class Submission:
    """One student's hand-in. `code` has the texts of their own files, and `files` everything that the code may open."""

    owners: tuple[Owner, ...] = ()  # The members of a group have the same.
    person: Person | None = None
    id: str = ""
    canvas_id: str = ""  # Canvas would take any other id for one of its own, and grade somebody else.
    code: dict[str, dict[str, str]] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    borrowed: list[str] = field(default_factory=list)  # Classmates' answers that it imports.
    errors: list[HandInError] = field(default_factory=list)
    notes: list[Words] = field(default_factory=list)


class Download(NamedTuple):
    submissions: dict[str, Submission]
    roster: Roster | None = None
    warnings: tuple[Words, ...] = ()


def collect(place: FilePath, wanted: Collection[str], roster: RosterLike | None, language: str) -> Download:
    """`wanted` names the functions that the students were to write."""
    people = None if roster is None else read_roster(roster, language)
    matcher, files = Matcher(people or Roster(())), files_in(place, language)
    if isinstance(roster, str | Path):
        files = [file for file in files if Path(place, file.path).resolve() != Path(roster).resolve()]
    reader = _Reader(wanted)
    layout = sort_files(files, reader.answers, lambda name: bool(matcher.exactly(Owner(name))))
    loose = [file for owner in sorted(layout.loose) for file in layout.files[owner]]
    beside = {owner: reader.used(layout.files[owner], loose) for owner in layout.loose}
    helpers = {file.path for used in beside.values() for file in used if not reader.answers(file)}
    owners = [
        owner
        for owner, own in sorted(layout.files.items())
        if owner not in layout.loose or not helpers.issuperset(file.path for file in own)
    ]
    entries = _entries(owners, layout, people, matcher)
    names = [_label(each.person.name if each.person else each.owners[0].name) for each in entries]
    submissions: dict[str, Submission] = {}
    for name, entry in zip(names, entries, strict=True):
        own = [
            file._replace(parts=(owner.name, *file.parts)) if entry.owners[1:] and owner not in layout.loose else file
            for owner in entry.owners
            for file in layout.files[owner]
        ]
        reader.fill(entry, own, [file for owner in entry.owners for file in beside.get(owner, ()) if file not in own])
        if entry.person and people and _is_canvas_export(people):
            entry.canvas_id = entry.person.id
        elif layout.platform is CANVAS and entry.id in (owner.id for owner in entry.owners):
            entry.canvas_id = entry.id
        unique = f"{name} ({entry.id[:15]})" if entry.id and Counter(names)[name] > 1 else name
        submissions[name_beside(unique, submissions)] = entry
    strangers = [name for name, entry in submissions.items() if people and not entry.person]
    for entry in entries if strangers else ():
        entry.notes += [words.MAY_BE_UNMATCHED] * (not entry.owners)
    warnings = (*layout.doubts, *[words.NOBODYS(files=", ".join(strangers))] * bool(strangers))
    return Download(submissions, people, warnings)


def _is_canvas_export(roster: Roster) -> bool:
    return {"ID", "Section"} <= set(roster.headings)


def _label(name: str) -> str:
    return valid_label(unicodedata.normalize("NFC", name)[: MAX_LABEL - 20]) or "?"


def _entries(owners: list[Owner], layout: Layout, roster: Roster | None, matcher: Matcher) -> list[Submission]:
    """Returns an entry for everyone on the roster, and one for each hand-in that fits nobody or several people."""
    if roster is None:
        return [Submission((owner,), id=owner.id) for owner in owners]
    entries = [Submission(person=person, id=platform_id(person)) for person in roster.people]
    is_canvas = layout.platform is CANVAS and _is_canvas_export(roster)
    exact = {owner: (matcher.by_id(owner) if is_canvas else []) or matcher.exactly(owner) for owner in owners}
    fits = {owner: exact[owner] or matcher.within(owner) or matcher.partly(owner) for owner in owners}
    for owner in owners:
        members = [] if exact[owner] else matcher.group(owner)
        fitting = members or fits[owner]
        # Hand-ins with different ids are never merged, and a guess gives way to a hand-in with the exact name.
        rivals = [
            other
            for other in owners
            if other != owner and fits[other] == fitting and bool(exact[other]) >= bool(exact[owner])
            if (owner.id and other.id) or (exact[other] and not exact[owner] and not matcher.within(owner))
        ]
        if not members and (len(fitting) != 1 or (rivals and not _has_id(roster.people[fitting[0]], owner))):
            names = ", ".join(roster.people[number].name for number in fitting)
            note = words.UNCERTAIN(names=names) if fitting else words.NOT_ON_ROSTER
            entries.append(Submission((owner,), id=owner.id, notes=[note]))
            continue
        for entry in (entries[number] for number in fitting):
            entry.owners += (owner,)
            entry.id = entry.id if members else owner.id or entry.id
            entry.notes += [words.MATCHED(file=owner.name)] * (not exact[owner])
    return entries


def _has_id(person: Person, owner: Owner) -> bool:
    return bool(owner.id) and platform_id(person) == owner.id


class _Reader:
    def __init__(self, wanted: Collection[str]) -> None:
        self._wanted = wanted
        self.texts = cache(self._texts)

    def _texts(self, file: File) -> dict[str, str]:
        """A file that can't be read has no texts. That is reported when its owner's hand-in is filled."""
        with suppress(HandInError):
            if is_code(file.path):
                return texts(file.path, content(file))
            if re.search(r"(?i)(^|/)[^./]+$|\.txt$", file.path):
                found = texts(file.path, content(file))
                return found if any(defines(name, found.values()) for name in self._wanted) else {}
        return {}

    def answers(self, file: File) -> set[str]:
        return {name for name in self._wanted if defines(name, self.texts(file).values())}

    def used(self, own: list[File], loose: list[File]) -> list[File]:
        """Returns the other loose files that these import or name."""
        reached = list(own)
        for file in reached:
            code = self.texts(file).values()
            modules = {f"{name}.py" for name in imported(code)}
            for other in loose:
                is_named = not is_code(other.path) and any(other.path in text for text in code)
                if (is_named or other.path in modules) and other not in reached:
                    reached.append(other)
        return reached[len(own) :]

    def fill(self, entry: Submission, own: list[File], beside: list[File]) -> None:
        """Takes all of the code, and then as many other files as fit within the limits, the smallest first."""
        room, left_out = MAX_MEGABYTES * 2**20, []
        for file in sorted([*own, *beside], key=lambda file: (not is_code(file.path), file.size)):
            if len(entry.files) >= MAX_FILES or (file.size > room and not is_code(file.path)):
                left_out.append(file.path)
                continue
            try:
                entry.files[file.path] = content(file)
                room -= file.size
                if file in own and (is_code(file.path) or self.texts(file)):
                    entry.code[file.path] = self.texts(file) or texts(file.path, entry.files[file.path])
            except HandInError as error:
                entry.errors.append(error)
        entry.code = dict(sorted(entry.code.items()))
        entry.borrowed = [file.path for file in beside if self.answers(file)]
        entry.notes += [words.LEFT_OUT(files=words.listed(left_out))] * bool(left_out and entry.code)
        if not entry.code and not entry.errors:
            names = words.listed([file.path for file in own])
            entry.errors.append(HandInError("no_python", files=names) if own else HandInError("empty"))
