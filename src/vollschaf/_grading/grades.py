"""The grade table."""

import re
import unicodedata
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
from vollschaf._grading import words
from vollschaf._grading.feedback import Section, cell_text, feedback_page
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


class Grades:
    """`rows` has a dictionary for each student, in the order of their names."""

    def __init__(
        self, columns: Sequence[Column], students: Iterable[Student], *, language: str, summary: Sequence[Table] = ()
    ) -> None:
        self._language = valid_language(language)
        self._columns, self._summary = [Column("name", words.NAME), *columns], summary
        ordered = sorted(students, key=lambda student: unicodedata.normalize("NFD", student.name.casefold()))
        self._students = {student.name: student for student in ordered}
        self.rows: list[dict[str, Any]] = [
            {"name": student.name} | {key: self._read(student.values.get(key)) for key, _ in columns}
            for student in ordered
        ]

    def to_dataframe(self) -> Any:
        return needs("pandas", "data").DataFrame(self.rows, columns=[column.key for column in self._columns])

    def to_csv(self, path: FilePath | None = None, *, separator: str | None = None) -> str:
        """The table as CSV, also written to `path` if there is one. In German it has semicolons and decimal commas."""
        usual = ";" if in_language(words.DECIMAL_SIGN, self._language) == "," else ","
        return to_csv([self._titles(), *(row.values() for row in self.rows)], path, separator or usual)

    def feedback(self, name: str) -> str:
        """One student's page, as HTML."""
        student = self._students[one_of("student", name, self._students)]
        return feedback_page(name, student.sections(self._language), self._language)

    def save_feedback(self, folder: FilePath, *, progress: bool = True) -> None:
        """Writes `name.html` for each student, in place of an earlier one."""
        folder = Path(folder).expanduser()
        folder.mkdir(parents=True, exist_ok=True)
        taken = _IgnoringCase()
        with Progress("Feedback", len(self._students), shown=progress) as bar:
            for done, name in enumerate(self._students, 1):
                stem = name_beside(_NOT_IN_A_FILE_NAME.sub("_", name), taken)
                taken.add(stem.casefold())
                write_atomically(folder / f"{stem}.html", self.feedback(name).encode(errors="replace"))
                bar.update(done)

    def __repr__(self) -> str:
        return "\n\n".join(table.plain() for table in self._tables())

    def _repr_html_(self) -> str:
        return "".join(table.html() for table in self._tables())

    def _read(self, value: object) -> object:
        return value.read(self._language) if isinstance(value, Text) else value

    def _titles(self) -> list[str]:
        return [in_language(column.title, self._language) for column in self._columns]

    def _tables(self) -> list[Table]:
        rows = [[cell_text(value, self._language) for value in row.values()] for row in self.rows]
        return [Table(in_language(words.GRADES, self._language), [self._titles(), *rows]), *self._summary]


class _IgnoringCase(set[str]):
    """Compares file names as Windows and macOS do."""

    def __contains__(self, name: object) -> bool:
        return super().__contains__(str(name).casefold())
