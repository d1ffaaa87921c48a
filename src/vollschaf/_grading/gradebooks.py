"""The rows that Canvas and Moodle take as an upload of grades.

They follow Canvas's lib/gradebook_importer.rb, and Moodle's mod/assign/feedback/offline/importgradeslib.php.
"""

from collections.abc import Sequence
from typing import NamedTuple

from vollschaf._base.roster import Person, Roster, column_of


class Entry(NamedTuple):
    name: str
    canvas_id: str
    person: Person | None
    points: float
    comment: str


def canvas_rows(entries: Sequence[Entry], title: str, most: float | None) -> list[list[object]]:
    """Canvas finds a student by id, or else by name. It takes every column after Section for an assignment."""
    rows: list[list[object]] = [["Student", "ID", "Section", title], ["Points Possible", "", "", most]]
    return rows + [[(each.person or each).name, each.canvas_id, "", each.points] for each in entries]


def suits_moodle(roster: Roster) -> bool:
    is_worksheet = column_of(roster.headings, "lastmodifiedgrade zuletztgeändertbewertung") is not None
    has_logins = column_of(roster.headings, "username anmeldename idnumber idnummer") is not None
    return is_worksheet or has_logins or (bool(roster.headings) and "@" in "".join(roster.people[0].row))


def moodle_rows(entries: Sequence[Entry], roster: Roster, title: str, most: float | None) -> list[list[object]]:
    """Fills in Moodle's own file. If that states a maximum grade, the points are scaled to it."""
    headings = list(roster.headings)

    def column(known: str, new: str) -> int:
        if (found := column_of(headings, known)) is None:
            headings.append(new)
        return len(headings) - 1 if found is None else found

    grade = column("grade bewertung", title)
    comment = column("feedbackcomments feedbackalskommentar", f"{title} (Feedback)")
    maximum = column_of(headings, "maximumgrade bestwertung")
    rows: list[list[object]] = [[*headings]]
    for each in entries:
        given = each.person.row[: len(roster.headings)] if each.person else ()
        row: list[object] = [*given, *[""] * (len(headings) - len(given))]
        top = _number(given[maximum]) if maximum is not None else None
        row[grade], row[comment] = round(each.points * top / most if top and most else each.points, 2), each.comment
        rows.append(row)
    return rows


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None
