"""The grade table."""

import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from vollschaf._base.checks import one_of
from vollschaf._base.extras import needs
from vollschaf._base.files import FilePath, write_atomically
from vollschaf._base.progress import Progress
from vollschaf._base.spreadsheet import to_csv
from vollschaf._base.tables import Table
from vollschaf._base.text import Text, Words, in_language, valid_language
from vollschaf._base.words import DECIMAL_SIGN
from vollschaf._grading import words
from vollschaf._grading.feedback import Section, cell_text, feedback_page
from vollschaf._grading.gradebooks import Entry, canvas_rows, moodle_rows, suits_moodle
from vollschaf._hand_ins.collecting import Download, Submission
from vollschaf._hand_ins.finding import name_beside

_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.IGNORECASE)


class Column(NamedTuple):
    """Programs use the `key`, and people read the `title`."""

    key: str
    title: Words


class Student(NamedTuple):
    """`values` holds numbers or words by column. `sections` is given the language, and makes the feedback page."""

    name: str
    values: Mapping[str, float | Words]
    sections: Callable[[str], Iterable[Section]]
    comment: Words = ""  # The part of the note that is meant for the student.


class Grades:
    """`rows` has a dictionary for each student, in the order of their names."""

    def __init__(
        self,
        columns: Sequence[Column],
        students: Iterable[Student],
        *,
        language: str,
        summary: Sequence[Table] = (),
        download: Download | None = None,
        total: tuple[str, float | None] | None = None,
    ) -> None:
        """`total` is the column that goes into a grade book, and the most that it can be."""
        self._language, self._download, self._total = valid_language(language), download or Download({}), total
        ids = {name: each.id for name, each in self._download.submissions.items() if each.id}
        has_ids = bool(ids) and all(column.key != "id" for column in columns)
        columns = [*columns[:-1], *[Column("id", words.ID)] * has_ids, *columns[-1:]]
        self._columns, self._summary = [Column("name", words.NAME), *columns], summary
        ordered = sorted(students, key=lambda student: unicodedata.normalize("NFD", student.name.casefold()))
        self._students = {student.name: student for student in ordered}
        self.rows: list[dict[str, Any]] = [
            {"name": student.name}
            | {key: self._read({"id": ids.get(student.name), **student.values}.get(key)) for key, _ in columns}
            for student in ordered
        ]

    def to_dataframe(self) -> Any:
        return needs("pandas", "data").DataFrame(self.rows, columns=[column.key for column in self._columns])

    def to_csv(
        self,
        path: FilePath | None = None,
        *,
        separator: str | None = None,
        gradebook: str | None = None,
        title: str = "Voll Schaf",
    ) -> str:
        """Returns the table as CSV, and writes it to `path` if given. In German it has semicolons and decimal commas.

        With `gradebook="canvas"` or `"moodle"`, it is the file to upload there, for the assignment named `title`.
        """
        if gradebook is not None:
            rows = self._for_upload(one_of("gradebook", gradebook, ("canvas", "moodle")), title)
            return to_csv(rows, path, separator or ",")
        usual = ";" if in_language(DECIMAL_SIGN, self._language) == "," else ","
        return to_csv([self._titles(), *(row.values() for row in self.rows)], path, separator or usual)

    def feedback(self, name: str) -> str:
        """Returns one student's page as HTML."""
        student = self._students[one_of("student", name, self._students)]
        return feedback_page(name, student.sections(self._language), self._language)

    def save_feedback(self, folder: FilePath, *, progress: bool = True) -> None:
        """Writes `name.html` for each student, in place of an earlier one."""
        folder = Path(folder).expanduser()
        folder.mkdir(parents=True, exist_ok=True)
        taken = _IgnoringCase()
        with Progress(in_language(words.FEEDBACK, self._language), len(self._students), shown=progress) as bar:
            for done, name in enumerate(self._students, 1):
                stem = name_beside(_NOT_IN_A_FILE_NAME.sub("_", name), taken)
                taken.add(stem.casefold())
                write_atomically(folder / f"{stem}.html", self.feedback(name).encode(errors="replace"))
                bar.update(done)

    def __repr__(self) -> str:
        return "\n\n".join(table.plain() for table in self._tables())

    def _repr_html_(self) -> str:
        return "".join(table.html() for table in self._tables())

    def _for_upload(self, gradebook: str, title: str) -> list[list[object]]:
        submissions, roster, say = self._download.submissions, self._download.roster, self._read
        if self._total is None:
            raise ValueError(say(words.NO_TOTAL))
        key, most = self._total
        entries = []
        for name, row in zip(self._students, self.rows, strict=True):
            own = submissions.get(name, Submission())
            comment = in_language(self._students[name].comment, self._language)
            entries.append(Entry(name, own.canvas_id, own.person, row[key], comment))
        if any(each.canvas_id.startswith("anon_") for each in entries):
            raise ValueError(say(words.CANVAS_IS_ANONYMOUS))
        if roster and (strangers := [each.name for each in entries if not each.person]):
            warnings.warn(str(say(words.NOT_UPLOADED(names=", ".join(strangers)))), stacklevel=3)
            entries = [each for each in entries if each.person]
        if gradebook == "canvas":
            return canvas_rows(entries, title, most)
        if not roster or not suits_moodle(roster):
            raise ValueError(say(words.MOODLE_NEEDS_ROSTER))
        return moodle_rows(entries, roster, title, most)

    def _read(self, value: object) -> object:
        return value.read(self._language) if isinstance(value, Text) else value

    def _titles(self) -> list[str]:
        return [in_language(column.title, self._language) for column in self._columns]

    def _tables(self) -> list[Table]:
        rows = [[cell_text(value, self._language) for value in row.values()] for row in self.rows]
        grades = Table(in_language(words.GRADES, self._language), [self._titles(), *rows])
        return [*warning_tables(self._download, self._language), grades, *self._summary]


def warning_tables(download: Download, language: str) -> list[Table]:
    """Returns a table of the doubts about whose files are whose, if there are any."""
    rows = [[in_language(each, language)] for each in (words.WARNING, *download.warnings)]
    return [Table(in_language(words.WARNINGS, language), rows)] if download.warnings else []


class _IgnoringCase(set[str]):
    """Compares file names as Windows and macOS do."""

    def __contains__(self, name: object) -> bool:
        return super().__contains__(str(name).casefold())
