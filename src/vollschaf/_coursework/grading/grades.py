"""The grade table of a class."""

import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from vollschaf._base.checks import one_of, real_number
from vollschaf._base.extras import needs
from vollschaf._base.files import FilePath, write_atomically
from vollschaf._base.progress import Progress
from vollschaf._base.spreadsheet import to_csv
from vollschaf._base.tables import TextTable
from vollschaf._base.text import Text, Words, _, in_language, pgettext, valid_language
from vollschaf._coursework.grading.feedback import Section, cell_text, feedback_page
from vollschaf._coursework.grading.uploads import Conversion, Upload, UploadEntry
from vollschaf._coursework.hand_ins.collecting import ClassDownload, Submission
from vollschaf._coursework.hand_ins.finding import name_beside
from vollschaf._records.marks import valid_text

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
        summary: Sequence[TextTable] = (),
        download: ClassDownload | None = None,
        total: tuple[str, float | None] | None = None,
    ) -> None:
        """`total` is the column that goes into a grade book, and the most that it can be."""
        self._language, self._download, self._total = valid_language(language), download or ClassDownload({}), total
        ids = {name: each.id for name, each in self._download.submissions.items() if each.id}
        if ids and all(column.key != "id" for column in columns):
            columns = [*columns[:-1], Column("id", _("ID")), *columns[-1:]]
        self._columns, self._summary = [Column("name", _("Name")), *columns], summary
        ordered = sorted(students, key=lambda student: unicodedata.normalize("NFD", student.name.casefold()))
        self._students = {student.name: student for student in ordered}
        self.rows: list[dict[str, Any]] = [
            {"name": student.name}
            | {key: self._read({"id": ids.get(student.name), **student.values}.get(key)) for key, __ in columns}
            for student in ordered
        ]

    def to_dataframe(self) -> Any:
        """The grades as a pandas table."""
        return needs("pandas", "data").DataFrame(self.rows, columns=[column.key for column in self._columns])

    def to_csv(
        self,
        path: FilePath | None = None,
        *,
        separator: str | None = None,
        gradebook: str | None = None,
        title: str = "Voll Schaf",
        out_of: float | None = None,
        convert: Conversion | None = None,
    ) -> str:
        """Returns the table as CSV, and writes it to `path` if given. In German it has semicolons and decimal commas.

        With `gradebook="canvas"` or `"moodle"`, it is the file to upload there, for the assignment named `title`.
        The points are scaled to the platform's maximum grade, or to `out_of`. For a scale such as 1 to 6, `convert`
        is a dictionary or a function from points to the grade.
        """
        if gradebook is not None:
            gradebook = one_of("gradebook", gradebook, ("canvas", "moodle"))
            out_of = None if out_of is None else real_number("out_of", out_of, above=0)
            if self._total is None:
                raise ValueError(self._read(_("This table has no single grade to upload.")))
            upload = Upload(title, self._total[1], out_of, convert, self._language)
            write = upload.canvas_rows if gradebook == "canvas" else upload.moodle_rows
            rows = write(self._upload_entries(self._total[0]), self._download.roster)
            return to_csv(rows, path, separator or ",")
        usual = ";" if in_language(_("."), self._language) == "," else ","
        return to_csv([self._titles(), *(row.values() for row in self.rows)], path, separator or usual)

    def feedback(self, name: str) -> str:
        """Returns one student's page as HTML."""
        student = self._students[one_of("student", name, self._students)]
        return _printable(feedback_page(name, student.sections(self._language), self._language))

    def save_feedback(self, folder: FilePath, *, progress: bool = True) -> None:
        """Writes `name.html` for each student, in place of an earlier one."""
        folder = Path(folder).expanduser()
        folder.mkdir(parents=True, exist_ok=True)
        taken = _IgnoringCase()
        with Progress(in_language(_("Feedback"), self._language), len(self._students), shown=progress) as bar:
            for done, name in enumerate(self._students, 1):
                stem = name_beside(_NOT_IN_A_FILE_NAME.sub("_", name), taken)
                taken.add(stem.casefold())
                write_atomically(folder / f"{stem}.html", self.feedback(name))
                bar.update(done)

    def __repr__(self) -> str:
        return "\n\n".join(table.plain() for table in self._tables())

    def _repr_html_(self) -> str:
        return "".join(table.html() for table in self._tables())

    def _upload_entries(self, key: str) -> list[UploadEntry]:
        """Leaves out, with a warning, both sides of a hand-in that has not been matched with the roster."""
        entries, strangers, in_doubt = [], [], []
        for name, row in zip(self._students, self.rows, strict=True):
            own = self._download.submissions.get(name, Submission())
            if own.canvas_id.startswith("anon_"):
                anonymous = _(
                    "These hand-ins are anonymous, and Canvas takes no upload of grades while they are. "
                    "Use SpeedGrader."
                )
                raise ValueError(self._read(anonymous))
            if self._download.roster and not own.person:
                strangers.append(name)
            elif own.is_in_doubt:
                in_doubt.append(name)
            else:
                comment = str(self._read(self._students[name].comment))
                entries.append(UploadEntry(name, own.canvas_id, own.person, row[key], comment))
        if strangers:
            warning = _("These hand-ins belong to nobody on the roster, so their points are not in the file: {names}.")
            warnings.warn(str(self._read(warning(names=", ".join(strangers)))), stacklevel=3)
        if in_doubt:
            warning = _("These students are not in the file, because one of those hand-ins may be theirs: {names}.")
            warnings.warn(str(self._read(warning(names=", ".join(in_doubt)))), stacklevel=3)
        return entries

    def _read(self, value: object) -> object:
        return _printable(in_language(value, self._language)) if isinstance(value, Text | str) else value

    def _titles(self) -> list[str]:
        return [in_language(column.title, self._language) for column in self._columns]

    def _tables(self) -> list[TextTable]:
        rows = [[cell_text(value, self._language) for value in row.values()] for row in self.rows]
        grades = TextTable(in_language(pgettext("for hand-ins", "Grades"), self._language), [self._titles(), *rows])
        return [*warning_tables(self._download, self._language), grades, *self._summary]


def warning_tables(download: ClassDownload, language: str) -> list[TextTable]:
    """Returns the doubts about whose files are whose, if there are any, and how a class list's file was read."""
    tables = []
    if download.warnings:
        rows = [[_printable(in_language(each, language))] for each in (_("Warning"), *download.warnings)]
        tables.append(TextTable(in_language(_("Please check"), language), rows))
    if download.roster and download.roster.people[0].row:
        description = in_language(download.roster.description(), language)
        tables.append(TextTable(in_language(_("Class list"), language), [[description]]))
    return tables


def _printable(text: str) -> str:
    """What a student's code has raised or returned may hold any character."""
    return valid_text(text, len(text))


class _IgnoringCase(set[str]):
    """Compares file names as Windows and macOS do."""

    def __contains__(self, name: object) -> bool:
        return super().__contains__(str(name).casefold())
