"""A class's grade table, and each pupil's page of feedback."""

from collections.abc import Sequence
from functools import partial

from vollschaf._base.changes import locked
from vollschaf._base.text import Text, Words, _, day_text, joined
from vollschaf._boards.people.person import Activity
from vollschaf._classroom.history import activities
from vollschaf._classroom.records import Assignment, Round
from vollschaf._classroom.room import Room
from vollschaf._coursework.grading import Column, Grades, Section, Student
from vollschaf._coursework.grading.feedback import Rows
from vollschaf._practice.quizzes import TOPICS

KINDS = {"quiz": _("Quiz"), "puzzle": _("Puzzles"), "position": _("Position")}
GAME_RESULTS: dict[float, Text] = {0: _("lost"), 0.5: _("shared win"), 1: _("won")}


def grades(room: Room, language: str) -> Grades:
    """A pupil who was absent has no value in that column, and one who was there and solved nothing has 0."""
    done = activities(room)
    games = {key: [each for each in own if each.kind == "game"] for key, own in done.items()}
    values: dict[str, dict[str, float]] = {
        key: {"games": len(played), "points": sum(game.score for game in played)} for key, played in games.items()
    }
    by_day: list[tuple[str, Column]] = []
    for assignment in room.assignments():
        title = joined([day_text(assignment.day), title_of(assignment)])
        solved, flawless = f"done_{assignment.number}", f"first_try_{assignment.number}"
        heading = _("{title}: done, of {count}", title=title, count=len(assignment.tasks))
        by_day.append((assignment.day, Column(solved, heading)))
        if has_right_answers := assignment.kind != "position":
            by_day.append((assignment.day, Column(flawless, _("{title}: at the first try", title=title))))
        for key, tries in assignment.tries_by_pupil().items():
            values[key][solved] = len(tries.solved())
            if has_right_answers:
                values[key][flawless] = len(tries.flawless())
    for day in {game.day for played in games.values() for game in played} - {""}:
        by_day.append((day, Column(f"points_{day}", joined([day_text(day), _("Points")]))))
        for key, played in games.items():
            if scores := [game.score for game in played if game.day == day]:
                values[key][f"points_{day}"] = sum(scores)
    columns = [Column("games", _("Games")), Column("points", _("Points"))]
    columns += [column for __, column in sorted(by_day, key=lambda pair: pair[0])]
    students = (
        Student(room.records.pupils[key].name, values[key], partial(_sections, room, key, own))
        for key, own in done.items()
    )
    return Grades(columns, students, language=language)


def activity_rows(done: Sequence[Activity]) -> list[list[Words]]:
    """Returns a heading and a row for each thing that a pupil did, the newest first."""
    rows = [[day_text(each.day), _subject(each), _outcome(each)] for each in reversed(done)]
    return [[_("Date"), _("Activity"), _("Result")], *rows]


def trend(done: Sequence[Activity]) -> Words:
    """Compares the share of tasks that were right at the first try in the earlier and the later half of the lessons."""
    tasks = [each for each in done if each.kind in ("quiz", "puzzle")]
    days = list(dict.fromkeys(each.day for each in tasks))
    if len(days) < 2:
        return ""
    halves = days[: len(days) // 2], days[len(days) // 2 :]
    earlier, later = (_percent([each for each in tasks if each.day in half]) for half in halves)
    return _(
        "Right at the first try: {earlier}% in the earlier lessons, and {later}% in the later ones.",
        earlier=earlier,
        later=later,
    )


def _percent(tasks: Sequence[Activity]) -> int:
    return round(100 * sum(each.score for each in tasks) / sum(each.total for each in tasks))


def _topic_names(topics: Sequence[str]) -> Words:
    return joined((TOPICS[topic].title for topic in topics if topic in TOPICS), " · ")


def title_of(assignment: Assignment) -> Words:
    numbered = _("{kind} {number}", kind=KINDS[assignment.kind], number=assignment.number)
    topics = _topic_names(assignment.topics)
    return _("{title} ({topics})", title=numbered, topics=topics) if topics else numbered


def game_title(rival: Sequence[str]) -> Words:
    if not rival:
        return _("Game against the computer")
    return _("Game against {name}", name=rival[0]) if rival[0] else _("Game with a partner")


def _subject(activity: Activity) -> Words:
    if activity.kind == "game":
        return game_title(activity.about)
    return _topic_names(activity.about) or KINDS[activity.kind]


def _outcome(activity: Activity) -> Words:
    if activity.kind == "game":
        return GAME_RESULTS[activity.score]
    if activity.kind == "position":
        return "✓" if activity.score else "–"
    return _("{right} of {count} at the first try", right=int(activity.score), count=activity.total)


@locked
def _sections(room: Room, pupil: str, done: Sequence[Activity], language: str) -> list[Section]:
    sections = [Section(_("History"), [*filter(None, [trend(done)]), Rows(activity_rows(done))])]
    for assignment in room.assignments():
        if (tries := assignment.tries_by_pupil().get(pupil)) is not None:
            wrong, solved = [each.task for each in tries if each.right is False], tries.solved()
            rows: list[list[Words | int]] = [
                [task + 1, "✓" if task in solved else "–", wrong.count(task)] for task in range(len(assignment.tasks))
            ]
            title = joined([day_text(assignment.day_of(pupil)), title_of(assignment)])
            sections.append(Section(title, [Rows([[_("Task"), _("Done"), _("Mistakes")], *rows])]))
    for match in room.all_matches():
        if pupil in match.pupils and (game := room.game_of(match)):
            event = match.event
            title = _("Round {number}", number=event.number) if isinstance(event, Round) else _("A short game")
            sections.append(Section(joined([day_text(match.sides[0].day), title]), [game]))
    return sections
