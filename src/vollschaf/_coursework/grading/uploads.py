"""The rows that Canvas and Moodle take as an upload of grades."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from vollschaf._base.checks import excerpt
from vollschaf._base.roster import Roster, RosterEntry, column_of
from vollschaf._base.spreadsheet import Verbatim, as_text
from vollschaf._base.text import Words, _, in_language

Conversion: TypeAlias = Callable[[float], float | str] | Mapping[float, float | str]


class UploadEntry(NamedTuple):
    name: str
    canvas_id: str
    person: RosterEntry | None
    points: float
    comment: str


class Upload(NamedTuple):
    """`most` is the most points that there are to get here. The other options are those of `Grades.to_csv`."""

    title: str
    most: float | None
    out_of: float | None
    convert: Conversion | None
    language: str

    def canvas_rows(self, entries: Sequence[UploadEntry], roster: Roster | None) -> list[list[object]]:
        """Canvas finds a student by id, or else by name. It takes every column after Section for an assignment.

        It reads Points Possible only for a new assignment, but a percentage is right for any.
        """
        heading, top = self.title, self.out_of
        if roster and roster.points_possible:
            named = rf"{re.escape(self.title)}( \(\d+\))?"  # An export puts the assignment's id after its name.
            stated = dict(zip(roster.headings, roster.points_possible, strict=False))
            if found := [each for each in stated if re.fullmatch(named, each)]:
                heading, top = found[0], top or _number(stated[found[0]])
        rows: list[list[object]] = [["Student", "ID", "Section", heading]]
        rows.append(["Points Possible", "", "", top or self.most])
        for each in entries:
            in_percent = self.most and not top and self.convert is None
            grade = f"{self._grade(each.points, 100):g}%" if in_percent else self._grade(each.points, top)
            rows.append([(each.person or each).name, each.canvas_id, "", grade])
        return rows

    def moodle_rows(self, entries: Sequence[UploadEntry], roster: Roster | None) -> list[list[object]]:
        """Fills in Moodle's own file, and leaves all else in it as it was."""
        if not roster or not _suits_moodle(roster):
            raise self._refusal(
                _(
                    "Moodle needs its own names for the students. Download the assignment's grading worksheet, "
                    "or an export of the grade book, and give that file as roster."
                )
            )
        headings = list(roster.headings)

        def column(known: str, new: str) -> int:
            if (found := column_of(headings, known)) is None:
                headings.append(new)
            return len(headings) - 1 if found is None else found

        grade = column("grade bewertung", self.title)
        comment = column("feedbackcomments feedbackalskommentar", f"{self.title} (Feedback)")
        rows: list[list[object]] = [[*headings]]
        for each in entries:
            given = list(each.person.row[: len(roster.headings)] if each.person else ())
            given += [""] * (len(headings) - len(given))
            row: list[object] = list(map(Verbatim, given))
            row[grade] = self._moodle_grade(each.points, headings, given)
            if (ours := as_text(each.comment)) not in given[comment]:
                row[comment] = Verbatim(f"{given[comment]}\n{ours}" if given[comment] else ours)
            rows.append(row)
        return rows

    def _moodle_grade(self, points: float, headings: list[str], row: list[str]) -> float | str:
        def cell(known: str) -> str:
            found = column_of(headings, known)
            return "" if found is None else row[found]

        if scale := [item.strip() for item in cell("scale skala bewertungsskala").splitlines()]:
            grade = None if self.convert is None else self._grade(points, None)
            item = f"{grade:g}" if isinstance(grade, float) else str(grade)
            if grade is not None and item in scale:
                return Verbatim(item)
            message = _(
                "This assignment is graded on the scale {scale}. Say with convert= which of those {points} points "
                "are: give a dictionary or a function from points to the grade."
            )
            raise self._refusal(message(scale=", ".join(scale), points=f"{points:g}"))
        top = self.out_of or _number(cell("maximumgrade bestwertung"))
        if not top and self.convert is None:
            raise self._refusal(_("This file doesn't say what the grade is out of. Say it, as in out_of=100."))
        return self._grade(points, top)

    def _grade(self, points: float, top: float | None) -> float | str:
        if self.convert is None:
            if not self.most or not top:
                raise self._refusal(
                    _("These points have no maximum. Give convert=, a function from points to the grade.")
                )
            return round(points * top / self.most, 2)
        grade = self.convert.get(points) if isinstance(self.convert, Mapping) else self.convert(points)
        if grade is None:
            raise self._refusal(_("convert gives no grade for {points} points.", points=excerpt(points)))
        return grade

    def _refusal(self, words: Words) -> ValueError:
        return ValueError(in_language(words, self.language))


def _suits_moodle(roster: Roster) -> bool:
    is_worksheet = column_of(roster.headings, "lastmodifiedgrade zuletztgeändertbewertung") is not None
    has_logins = column_of(roster.headings, "username anmeldename idnumber idnummer") is not None
    return is_worksheet or has_logins or (bool(roster.headings) and "@" in "".join(roster.people[0].row))


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None
