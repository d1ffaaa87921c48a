"""Reads a class list: names, or a CSV file as school software, learning platforms and spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeAlias

from vollschaf._base import words
from vollschaf._base.checks import excerpt
from vollschaf._base.files import FilePath, decode_text
from vollschaf._base.text import in_language

RosterLike: TypeAlias = FilePath | Iterable[str]

# Headings are compared in lower case, with letters only. Within a role, an earlier heading is preferred.
_HEADINGS = {
    "first": "firstname vorname vornamen givenname forename rufname first",
    "last": "lastname surname nachname familienname familyname langname last",
    "name": "fullname vollständigername name studentname student displayname anzeigename pupil schülername "
    "schüler schülerin schülerinnen teilnehmer teilnehmerin names namen students pupils namevorname nachnamevorname",
    "id": "identifier id studentid idnumber idnummer matrikelnummer matrikelnr",
    "group": "group gruppe",
}
_SEPARATORS = ";\t,"


class Person(NamedTuple):
    """`id` and `group` are empty unless the list has such a column. `row` is the person's whole row."""

    name: str
    id: str = ""
    group: str = ""
    row: tuple[str, ...] = ()


class Roster(NamedTuple):
    """The `people` are in the list's order, and two of them may have the same name."""

    people: tuple[Person, ...]
    headings: tuple[str, ...] = ()


def read_roster(given: RosterLike, language: str = "en") -> Roster:
    """Reads names, or the CSV file at a path. The errors are worded in `language`."""
    if isinstance(given, str | PathLike):
        roster = _from_file(Path(given).expanduser(), language)
    else:
        names = list(given) if isinstance(given, Iterable) else [given]
        if wrong := [name for name in names if not isinstance(name, str)]:
            raise TypeError(in_language(words.NOT_NAMES(value=excerpt(wrong[0])), language))
        roster = Roster(tuple(Person(name) for name in map(_tidy, names) if name))
    if not roster.people:
        raise ValueError(in_language(words.NO_NAMES, language))
    return roster


def column_of(headings: Iterable[str], wanted: str) -> int | None:
    """Returns the index of the first of the space-separated `wanted` headings that is there."""
    plain = [re.sub(r"[\W_]", "", heading.lower()) for heading in headings]
    return next((plain.index(heading) for heading in wanted.split() if heading in plain), None)


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").split())


def _from_file(path: Path, language: str) -> Roster:
    if not path.is_file():
        raise FileNotFoundError(in_language(words.NO_ROSTER_FILE(file=path.absolute()), language))
    return roster_from_bytes(path.read_bytes(), path.name, language)


def roster_from_bytes(content: bytes, file_name: str = "", language: str = "en") -> Roster:
    """Reads the content of a CSV file. The roster may be empty."""
    try:
        text = decode_text(content)
        tables = [_rows(text, separator) for separator in _SEPARATORS]
    except (UnicodeError, csv.Error):
        raise ValueError(in_language(words.NOT_CSV(file=file_name), language)) from None
    # The headings may follow a title. They are the first row with a known heading, under the separator that finds most.
    for number in range(10):
        found = [(_columns(rows[number]), rows) for rows in tables if number < len(rows)]
        columns, rows = max(found, key=lambda each: (len(each[0]), len(each[1][number])), default=({}, []))
        if columns.keys() & {"first", "last", "name"}:
            people = (_person(row, columns, len(rows[number])) for row in rows[number + 1 :] if row != rows[number])
            # Canvas puts a row about the assignments among the students.
            kept = (person for person in people if person.name not in ("", "Points Possible"))
            return Roster(tuple(kept), rows[number])
    # Without headings, a row is one name in one or two cells. Numbers and addresses beside it are left out.
    separator = next((separator for separator in _SEPARATORS if separator in text), ",")
    rows = _rows(text, separator)
    names = [[cell for cell in row if cell and not re.search(r"[\d@]", cell)] or row[:1] for row in rows]
    if any(len(name) > 2 for name in names):
        raise ValueError(in_language(words.NO_NAME_COLUMN(file=file_name), language))
    joint = ", " if ", " in text and separator == "," else " "
    return Roster(tuple(Person(joint.join(name), row=row) for name, row in zip(names, rows, strict=True)))


def _rows(text: str, separator: str) -> list[tuple[str, ...]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    return [row for row in (tuple(map(_tidy, row)) for row in reader) if re.search(r"\w", "".join(row))]


def _columns(headings: tuple[str, ...]) -> dict[str, int]:
    found = {role: column_of(headings, wanted) for role, wanted in _HEADINGS.items()}
    return {role: column for role, column in found.items() if column is not None}


def _person(row: tuple[str, ...], columns: dict[str, int], width: int) -> Person:
    if width == 1:  # A name such as "Byron, Ada" may have been split at its comma.
        row = (", ".join(filter(None, row)),)
    row += ("",) * (width - len(row))
    first, last, name, number, group = (row[columns[role]] if role in columns else "" for role in _HEADINGS)
    if first and not last and first not in name.replace(",", " ").split() and not name.startswith(f"{first} "):
        last = name  # German lists call the surname "Name".
    return Person(f"{first} {last}" if first and last else name or first or last, number, group, row)
