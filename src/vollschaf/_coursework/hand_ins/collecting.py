"""Gathers each student's hand-in from a download, and compares the names with the roster."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from vollschaf._base.files import FilePath
from vollschaf._base.roster import Roster, RosterColumns, RosterEntry, RosterLike, read_roster
from vollschaf._base.text import Words, _
from vollschaf._coursework.hand_ins.finding import MAX_MEGABYTES, File, content, files_in, name_beside
from vollschaf._coursework.hand_ins.layout import CANVAS, FileLayout, Owner, sort_files
from vollschaf._coursework.hand_ins.problems import HandInError, listed
from vollschaf._coursework.hand_ins.source import defines, imported, is_code, is_text_entry, texts
from vollschaf._records.marks import MAX_LABEL, valid_label

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_PARTICLES = {"von", "van", "der", "den", "de", "di", "da", "del", "la", "le", "zu", "al", "el"}
_ABOUT_THE_WORK = re.compile(
    "lesson|lektion|exercises?|(haus)?aufgaben?|ue?bung(en)?|homework|hw|ha|assignment|abgabe|sheet|blatt|week|woche"
    "|solutions?|loe?sung(en)?|copy|kopie|final|fertig|new|neu|version|bot|notebook|ipynb|py|txt|by|from|of|my|meine?"
    "|untitled|unbenannt|python|code|vollschaf|info(rmatik)?|klasse|class|teil|part|nr|und|and|korrigiert|fixed|done"
    "|coordinates|koordinaten|distance|entfernung|flood|fill|flutfue?llung|minimax|bots|paths|wege"  # Our notebooks.
)
_PEOPLE_OF_A_CLASS_WORD = 3  # Siblings share a surname, so a word in two names may still be one.
_INITIAL = re.compile(r"(?<![^\s_.,(-])[^\W\d_](?![^\s_.,)-])")


class Matcher:
    def __init__(self, roster: Roster) -> None:
        self._people = dict(enumerate(roster.people))
        self._spellings = {number: _spellings(person.name) for number, person in self._people.items()}

    def exactly(self, owner: Owner) -> list[int]:
        """Returns the places on the roster of those with this name or address. The id tells namesakes apart.

        Moodle numbers groups and people separately, so its id counts only together with a name.
        """
        key = "".join(_words(owner.name))
        named = [n for n, spellings in self._spellings.items() if _joined(spellings) & {key, key + owner.id}]
        numbered = [n for n in named if owner.id and platform_id(self._people[n]) == owner.id]
        return numbered or named or [n for n, person in self._people.items() if key in _addresses(person)]

    def surely(self, owner: Owner) -> list[int]:
        return self.exactly(owner) or self.within(owner)

    def by_id(self, owner: Owner) -> list[int]:
        return [n for n, person in self._people.items() if owner.id and person.id == owner.id]

    def group(self, owner: Owner) -> list[int]:
        """Moodle lists all groups of a person in one cell, with commas between them."""
        return [
            number
            for number, person in self._people.items()
            if person.group and _words(owner.name) in map(_words, [person.group, *person.group.split(",")])
        ]

    def within(self, owner: Owner) -> list[int]:
        """Finds whole names inside a longer one, such as ada_byron_lesson2. The address ada@ is no whole name."""
        given = set(_words(owner.name))
        return [
            number
            for number, spellings in self._spellings.items()
            if any(spelling and given.issuperset(spelling) for spelling in spellings)
            or given & (_joined(spellings) | _addresses(self._people[number]).difference(*spellings))
        ]

    def partly(self, owner: Owner) -> list[int]:
        """Finds people from a part of their name, such as ada."""
        given = {word for word in _words(owner.name) if not word.isdigit()}
        return [n for n, spellings in self._spellings.items() if given and any(map(given.issubset, spellings))]

    def among_other_words(self, owner: Owner) -> list[int]:
        """Finds those who have the most words in a name such as pia_lesson3. A platform adds no words to a name."""
        if owner.id:
            return []
        given = _long_words(owner.name) | _long_words(_apart(owner.name))
        shared = {n: max(len(given.intersection(each)) for each in own) for n, own in self._spellings.items()}
        return [number for number, count in shared.items() if 0 < count == max(shared.values())]

    def strange_words(self, owner: Owner, number: int) -> set[str]:
        """Returns what may be the name of somebody else, such as Schmidt in a file Ben Schmidt for Ben Ko.

        An initial fits a word that begins with it, whether it is in the file's name or on the roster.
        """
        own = set(_words(_apart(self._people[number].name))).union(*self._spellings[number])
        words = {word for word in _long_words(_apart(owner.name)) - own if not _ABOUT_THE_WORK.fullmatch(word)}
        words = {word for word in words if word[0] not in _initials(self._people[number].name)}
        return words | _initials(owner.name).difference(word[0] for word in own)

    def class_words(self, owners: list[Owner]) -> set[str]:
        """Returns the words that the files of many people share, and that are in nobody's name."""
        used = {
            (word, number)
            for owner in owners
            for number in self.among_other_words(owner)[:1]
            for word in self.strange_words(owner, number)
        }
        shared = {
            word for word, count in Counter(word for word, __ in used).items() if count >= _PEOPLE_OF_A_CLASS_WORD
        }
        return shared.difference(*(spelling for own in self._spellings.values() for spelling in own))


def platform_id(person: RosterEntry) -> str:
    """Moodle's grading worksheet writes the id as "Participant 123", in the course's language."""
    return re.sub(r"^\D{6,}(?=\d+$)", "", person.id)


def _words(name: str) -> list[str]:
    plain = "".join(sign for sign in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(sign))
    return re.findall(r"\d+|[^\W\d_]+", plain)


def _long_words(name: str) -> set[str]:
    return {word for word in _words(name) if word[1:] and not word.isdigit()} - _PARTICLES


def _initials(name: str) -> set[str]:
    return set(_words(" ".join(_INITIAL.findall(_apart(name)))))


def _apart(name: str) -> str:
    return re.sub(r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])", " ", name)


def _spellings(name: str) -> list[list[str]]:
    return [_words(name), _words(name.casefold().translate(_UMLAUTS))]


def _joined(spellings: list[list[str]]) -> set[str]:
    """Canvas joins the words of a name, starting with the surname."""
    return {"".join(parts[n:] + parts[:n]) for parts in spellings for n in range(len(parts))}


def _addresses(person: RosterEntry) -> set[str]:
    """Returns the person's long id and the start of their mail address, which students put in file names too."""
    found = [cell.partition("@")[0] for cell in person.row if "@" in cell] + [person.id] * (len(person.id) > 4)
    return {"".join(_words(each)) for each in found}


MAX_FILES = 500


@dataclass
class Submission:
    """One student's hand-in. `code` has the texts of their own files, and `files` everything that the code may open."""

    owners: tuple[Owner, ...] = ()  # The members of a group have the same.
    person: RosterEntry | None = None
    id: str = ""
    canvas_id: str = ""  # Canvas would take any other id for one of its own, and grade somebody else.
    code: dict[str, dict[str, str]] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    borrowed: list[str] = field(default_factory=list)  # Classmates' answers that it imports.
    errors: list[HandInError] = field(default_factory=list)
    notes: list[Words] = field(default_factory=list)
    is_in_doubt: bool = False  # Nothing is known to be this student's, but an unclaimed hand-in may be.


class ClassDownload(NamedTuple):
    submissions: dict[str, Submission]
    roster: Roster | None = None
    warnings: tuple[Words, ...] = ()


def collect(
    place: FilePath,
    wanted: Collection[str],
    roster: RosterLike | None,
    language: str,
    *,
    columns: RosterColumns | None = None,
    encoding: str | None = None,
) -> ClassDownload:
    """`wanted` names the functions that the students were to write."""
    people = None if roster is None else read_roster(roster, language, columns=columns, encoding=encoding)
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
    entries = _entries(owners, layout, people, matcher, matcher.class_words(owners).union(*map(_words, wanted)))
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
    warnings = list(layout.doubts)
    if people:
        warnings += _doubts(submissions, matcher, has_ids=layout.platform is CANVAS and _is_canvas_export(people))
    return ClassDownload(submissions, people, tuple(warnings))


def _doubts(submissions: dict[str, Submission], matcher: Matcher, *, has_ids: bool) -> Iterator[Words]:
    """Yields the warnings about a class with a roster, and marks those whose hand-in may be an unclaimed one."""
    strangers = [name for name, entry in submissions.items() if not entry.person]
    if strangers:
        yield _("These belong to nobody on the roster: {files}.", files=", ".join(strangers))
    # An id of Canvas that is not in its own export is nobody's.
    unclaimed = [name for name in strangers if not (has_ids and submissions[name].id)]
    guesses = []
    for name, entry in submissions.items():
        if unclaimed and not entry.owners:
            entry.is_in_doubt = True
            entry.errors = [HandInError("unmatched")]
            entry.notes.append(_("One of these may be this student's: {files}.", files=listed(unclaimed)))
        for owner in entry.owners if entry.person else ():
            if not (has_ids or matcher.surely(owner) or matcher.partly(owner) or matcher.group(owner)):
                guesses.append(f"{owner.name} → {name}")
    if guesses:
        yield _("These were matched by only a part of their name: {files}.", files=", ".join(guesses))


def _is_canvas_export(roster: Roster) -> bool:
    return {"ID", "Section"} <= set(roster.headings)


def _label(name: str) -> str:
    return valid_label(unicodedata.normalize("NFC", name)[: MAX_LABEL - 20]) or "?"


def _entries(
    owners: list[Owner], layout: FileLayout, roster: Roster | None, matcher: Matcher, class_words: set[str]
) -> list[Submission]:
    """Returns an entry for everyone on the roster, and one for each hand-in that fits nobody or several people."""
    if roster is None:
        return [Submission((owner,), id=owner.id) for owner in owners]
    entries = [Submission(person=person, id=platform_id(person)) for person in roster.people]
    is_canvas = layout.platform is CANVAS and _is_canvas_export(roster)
    exact = {owner: (matcher.by_id(owner) if is_canvas else []) or matcher.exactly(owner) for owner in owners}
    named = {owner: exact[owner] or matcher.within(owner) or matcher.partly(owner) for owner in owners}
    fits = {owner: named[owner] or matcher.among_other_words(owner) for owner in owners}
    for owner in owners:
        members = [] if exact[owner] else matcher.group(owner)
        fitting = members or fits[owner]
        # Hand-ins with different ids are never merged, and a guess gives way to a hand-in with the exact name.
        rivals = [
            other
            for other in owners
            if other != owner and fits[other] == fitting and bool(exact[other]) >= bool(exact[owner])
            if (owner.id and other.id) or (not exact[owner] and not matcher.within(owner) and matcher.surely(other))
        ]
        is_unsure = (
            len(fitting) != 1
            or (rivals and not _has_id(roster.people[fitting[0]], owner))
            or (not named[owner] and matcher.strange_words(owner, fitting[0]) - class_words)
        )
        if is_unsure and not members:
            names = ", ".join(roster.people[number].name for number in fitting)
            note = (
                _("It is not certain whose this is. On the roster it may be: {names}.", names=names)
                if fitting
                else _("This name is not on the roster.")
            )
            entries.append(Submission((owner,), id=owner.id, notes=[note]))
            continue
        for entry in (entries[number] for number in fitting):
            entry.owners += (owner,)
            entry.id = entry.id if members else owner.id or entry.id
            if not exact[owner]:
                entry.notes.append(_("This was handed in as {file}.", file=owner.name))
    return entries


def _has_id(person: RosterEntry, owner: Owner) -> bool:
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
            if re.search(r"(?i)(^|/)[^./]+$|\.txt$", file.path) or is_text_entry(file.path):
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
        if left_out and entry.code:
            entry.notes.append(
                _("These files were left out, because the hand-in is too large: {files}.", files=listed(left_out))
            )
        if not entry.code and not entry.errors:
            names = listed([file.path for file in own])
            entry.errors.append(HandInError("no_python", files=names) if own else HandInError("empty"))
