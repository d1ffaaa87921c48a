"""Reads a class list: names, or a CSV file as school software, learning platforms and spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeAlias

from vollschaf._base.checks import as_whole, excerpt, one_of
from vollschaf._base.files import FilePath, decode_text
from vollschaf._base.text import Words, _, in_language, joined

RosterLike: TypeAlias = FilePath | Iterable[str]
RosterColumns: TypeAlias = Mapping[str, str | int]
"""Gives a heading, or a column's number from 1, for any of the roles "name", "first", "last", "id" and "group"."""

ROLES = {"first": _("first name"), "last": _("surname"), "name": _("name"), "id": _("ID"), "group": _("group")}
# Headings are compared in lower case, with letters only. Within a role, an earlier heading is preferred.
_HEADINGS = {
    "first": "firstname vorname vornamen givenname forename rufname first",
    "last": "lastname surname nachname familienname familyname langname longname last",
    "name": "fullname vollständigername name studentname student displayname anzeigename pupil schülername "
    "schüler schülerin schülerinnen teilnehmer teilnehmerin names namen students pupils namevorname nachnamevorname",
    "id": "identifier id studentid idnumber idnummer matrikelnummer matrikelnr",
    "group": "group gruppe groups gruppen groupname gruppenname team teams teamname",
}
_NAME_ROLES = {"first", "last", "name"}
_SUM_LABELS = {"total", "sum", "summe", "gesamt"}  # A spreadsheet may end in such a row.
_SEPARATORS = ";\t,"
_MOST_TITLE_ROWS = 10

Row: TypeAlias = tuple[str, ...]


class RosterEntry(NamedTuple):
    """`id` and `group` are empty unless the list has such a column. `row` is the person's row, just as it was."""

    name: str
    id: str = ""
    group: str = ""
    row: Row = ()


class Roster(NamedTuple):
    """The `people` are in the list's order, and two of them may have the same name."""

    people: tuple[RosterEntry, ...]
    headings: Row = ()
    columns: Mapping[str, int] = {}  # By role, the index of each column that was read.
    points_possible: Row = ()  # Canvas puts this row about the assignments among the students.

    def description(self) -> Words:
        """Says which columns were read, so that a teacher can see a wrong choice."""
        if not self.columns:
            return _("The class list was read as one name to a line.")
        parts = [
            _("“{heading}” as {role}", heading=self.headings[index], role=ROLES[role])
            if index < len(self.headings)
            else _("column {number} as {role}", number=index + 1, role=ROLES[role])
            for role, index in self.columns.items()
        ]
        return _("These columns of the class list were read: {columns}.", columns=joined(parts, ", "))


class RosterError(ValueError):
    """`words` is the message in any language."""

    def __init__(self, words: Words, language: str = "en") -> None:
        super().__init__(in_language(words, language))
        self.words = words


def read_roster(
    given: RosterLike, language: str = "en", *, columns: RosterColumns | None = None, encoding: str | None = None
) -> Roster:
    """Reads names, or the CSV file at a path. The errors are worded in `language`."""
    if isinstance(given, str | PathLike):
        path = Path(given).expanduser()
        if not path.is_file():
            missing = _(
                "There is no class list {file}. Give the path of a CSV file, or a list of names.", file=path.absolute()
            )
            raise FileNotFoundError(in_language(missing, language))
        roster = roster_from_bytes(path.read_bytes(), path.name, language, columns=columns, encoding=encoding)
    else:
        names = list(given) if isinstance(given, Iterable) else [given]
        if wrong := [name for name in names if not isinstance(name, str)]:
            message = _(
                "A class list is a list of names, or the path of a CSV file, not {value}.", value=excerpt(wrong[0])
            )
            raise TypeError(in_language(message, language))
        roster = Roster(tuple(RosterEntry(name) for name in map(_tidy, names) if name))
    if not roster.people:
        raise RosterError(_("The class list has no names in it."), language)
    return roster


def roster_from_bytes(
    content: bytes,
    file_name: str = "",
    language: str = "en",
    *,
    columns: RosterColumns | None = None,
    encoding: str | None = None,
) -> Roster:
    """Reads the content of a CSV file, or raises `RosterError`. The roster may be empty.

    If `columns` gives only numbers, the file is taken to have no headings.
    """
    named = _valid_columns(columns)
    try:
        text = content.decode(encoding).removeprefix("\ufeff") if encoding else decode_text(content)
        tables = [_rows(text, separator) for separator in _SEPARATORS]
    except LookupError:
        raise RosterError(_("There is no encoding {name}.", name=excerpt(encoding)), language) from None
    except (UnicodeError, csv.Error):
        unreadable = _(
            "{file} can't be read as text. In your spreadsheet, save the class list as CSV in UTF-8, "
            "or name its encoding.",
            file=file_name or _("The file"),
        )
        raise RosterError(unreadable, language) from None
    widest = max(tables, key=lambda rows: sum(len(list(filter(None, row))) for row in rows))
    if not widest:
        return Roster(())
    numbered = {role: number - 1 for role, number in named.items() if isinstance(number, int)}
    if numbered == {} or len(numbered) < len(named):
        if roster := _under_headings(tables, named):
            return roster
    elif numbered.keys() & _NAME_ROLES and max(numbered.values()) < max(map(len, widest)):
        return _roster(widest, (), numbered)
    if not named and (roster := _plain_list(tables)):
        return roster
    message = (
        _("The class list lacks one of the columns that you named. Its first row is: {row}.")
        if named
        else _(
            "It is not clear which column of the class list holds the names. Its first row is: {row}. "
            "Give that column the heading Name, or name the columns."
        )
    )
    below_title = next((row for row in widest[:_MOST_TITLE_ROWS] if len(list(filter(None, row))) > 1), widest[0])
    raise RosterError(message(row=" | ".join(map(_tidy, below_title))[:200]), language)


def column_of(headings: Iterable[str], wanted: str) -> int | None:
    """Returns the index of the first of the space-separated `wanted` headings that is there."""
    plain = list(map(_plain, headings))
    return next((plain.index(heading) for heading in wanted.split() if heading in plain), None)


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", _tidy(heading).lower())


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").split())


def _valid_columns(columns: RosterColumns | None) -> dict[str, str | int]:
    if not isinstance(columns, Mapping | None):
        raise TypeError(f"columns is a dictionary such as {{'name': 'Pupil', 'group': 3}}, not {excerpt(columns)}.")
    valid: dict[str, str | int] = {}
    for role, column in (columns or {}).items():
        number = as_whole(column)
        if not isinstance(column, str) and (number is None or number < 1):
            raise ValueError(f"A column is a heading, or a number from 1; not {excerpt(column)}.")
        valid[one_of("role of a column", role, ROLES)] = number or column
    return valid


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    return [tuple(row) for row in reader if re.search(r"\w", "".join(row))]


def _under_headings(tables: list[list[Row]], named: RosterColumns) -> Roster | None:
    """The headings may follow a title. They are the first row that has names, under the separator that finds most."""
    for number in range(_MOST_TITLE_ROWS):
        found = [(_columns(rows[number], named), rows) for rows in tables if number < len(rows)]
        columns, rows = max(found, key=lambda each: (len(each[0]), len(each[1][number])), default=({}, []))
        if columns.keys() & _NAME_ROLES:
            return _roster(rows[number + 1 :], rows[number], columns)
    return None


def _columns(headings: Row, named: RosterColumns) -> dict[str, int]:
    """Returns nothing if a column that the teacher has named is missing."""
    found = {role: column_of(headings, wanted) for role, wanted in _HEADINGS.items()}
    if named.keys() & _NAME_ROLES:
        found |= dict.fromkeys(_NAME_ROLES)
    elif found["first"] is not None and found["last"] is not None:
        found["name"] = None  # WebUntis has a login there.
    for role, column in named.items():
        index = column - 1 if isinstance(column, int) else column_of(headings, _plain(column))
        if index is None or index >= len(headings):
            return {}
        found[role] = index
    return {role: index for role, index in found.items() if index is not None}


def _roster(rows: list[Row], headings: Row, columns: dict[str, int]) -> Roster:
    people = []
    points_possible: Row = ()
    for row in rows:
        if _tidy(row[0]) == "Points Possible":
            points_possible = row
        elif row != headings and (person := _person(row, columns, len(headings))).name:
            people.append(person)
    if people and _plain(people[-1].name) in _SUM_LABELS:
        people.pop()
    return Roster(tuple(people), tuple(map(_tidy, headings)), columns, points_possible)


def _person(row: Row, columns: dict[str, int], width: int) -> RosterEntry:
    if width == 1:  # A name such as "Byron, Ada" may have been split at its comma.
        row = (", ".join(filter(None, row)),)
    row += ("",) * (max(width, max(columns.values()) + 1) - len(row))
    first, last, name, number, group = (_tidy(row[columns[role]]) if role in columns else "" for role in ROLES)
    # Beside a column for one part of the name, "Name" holds either the other part or the whole.
    if not name or f" {first or last} " not in f" {name.replace(',', ' ')} ":
        name = " ".join(filter(None, (first, name, last)))
    return RosterEntry(name, number, group, row)


def _plain_list(tables: list[list[Row]]) -> Roster | None:
    """Reads a file that has nothing but one name on each line, such as "Ada Byron" or "Byron, Ada"."""
    by_semicolon, by_tab, by_comma = ([tuple(filter(None, map(_tidy, row))) for row in rows] for rows in tables)
    if any(len(row) > 1 for row in by_semicolon + by_tab) or any(len(row) > 2 for row in by_comma):
        return None
    names = [row[0].strip(", ") for row in by_semicolon]
    has_other_headings = _columns(by_comma[0], {})
    if has_other_headings or any(re.search(r"@|,\S|^[\d\W]*(,|$)", name) for name in names):
        return None
    return Roster(tuple(RosterEntry(name, row=(name,)) for name in names))
