"""A class's grade table, and each pupil's page of feedback."""

from collections.abc import Iterator, Sequence
from functools import partial

from vollschaf._base.changes import state_lock
from vollschaf._base.text import Words, day_text, joined
from vollschaf._classroom import words
from vollschaf._classroom.history import with_activities
from vollschaf._classroom.records import Assignment, Pupil
from vollschaf._classroom.room import Room
from vollschaf._grading import Column, Grades, Section, Student
from vollschaf._grading.feedback import Rows
from vollschaf._people.person import Activity
from vollschaf._quizzes import TOPICS


def grades(room: Room, language: str) -> Grades:
    """A pupil who was absent has no value in that column, and one who was there and solved nothing has 0."""
    pupils, columns = with_activities(room), [Column("games", words.GAMES), Column("points", words.POINTS)]
    games = {number: pupil.activities_of("game") for number, pupil in pupils.items()}
    values: dict[int, dict[str, float]] = {
        number: {"games": len(played), "points": sum(game.score for game in played)} for number, played in games.items()
    }
    by_day: list[tuple[str, Column]] = []
    for assignment in room.archive.all(Assignment):
        title = joined([day_text(assignment.day), _title(assignment)])
        counts = {"done": (words.DONE_OF, assignment.solved), "first_try": (words.FIRST_TRY_OF, assignment.flawless)}
        for name, (heading, tasks_of) in list(counts.items())[: 1 if assignment.kind == "position" else 2]:
            key = f"{name}_{assignment.number}"
            by_day.append((assignment.day, Column(key, heading(title=title, count=len(assignment.tasks)))))
            for number in filter(assignment.took_part, pupils):
                values[number][key] = len(tasks_of(number))
    for day in {game.day for played in games.values() for game in played} - {""}:
        by_day.append((day, Column(f"points_{day}", joined([day_text(day), words.POINTS]))))
        for number, played in games.items():
            if scores := [game.score for game in played if game.day == day]:
                values[number][f"points_{day}"] = sum(scores)
    columns += [column for _, column in sorted(by_day, key=lambda pair: pair[0])]
    students = (
        Student(pupil.name, values[number], partial(_sections, room, pupil)) for number, pupil in pupils.items()
    )
    return Grades(columns, students, language=language)


def activity_rows(pupil: Pupil) -> list[list[Words]]:
    """Returns a heading and a row for each thing that the pupil did, the newest first."""
    rows = [[day_text(each.day), _subject(each), _outcome(each)] for each in reversed(pupil.activities)]
    return [[words.DATE, words.ACTIVITY, words.RESULT], *rows]


def trend(pupil: Pupil) -> Words:
    """Compares the share of tasks that were right at the first try in the earlier and the later half of the lessons."""
    tasks = [each for each in pupil.activities if each.kind in ("quiz", "puzzle")]
    days = list(dict.fromkeys(each.day for each in tasks))
    if len(days) < 2:
        return ""
    halves = days[: len(days) // 2], days[len(days) // 2 :]
    earlier, later = (_percent([each for each in tasks if each.day in half]) for half in halves)
    return words.TREND(earlier=earlier, later=later)


def _percent(activities: Sequence[Activity]) -> int:
    return round(100 * sum(each.score for each in activities) / sum(each.total for each in activities))


def _topic_names(topics: Sequence[str]) -> Words:
    return joined((TOPICS[topic].title for topic in topics if topic in TOPICS), " · ")


def _title(assignment: Assignment) -> Words:
    numbered = words.ASSIGNMENT(kind=words.KINDS[assignment.kind], number=assignment.number)
    topics = _topic_names(assignment.topics)
    return words.WITH_TOPICS(title=numbered, topics=topics) if topics else numbered


def _subject(activity: Activity) -> Words:
    if activity.kind == "game":
        return words.GAME_AGAINST(name=activity.about[0]) if activity.about else words.GAME_AGAINST_COMPUTER
    return _topic_names(activity.about) or words.KINDS[activity.kind]


def _outcome(activity: Activity) -> Words:
    if activity.kind == "game":
        return words.GAME_RESULTS[activity.score]
    if activity.kind == "position":
        return "✓" if activity.score else "–"
    return words.AT_FIRST_TRY(right=int(activity.score), count=activity.total)


def _sections(room: Room, pupil: Pupil, language: str) -> list[Section]:
    with state_lock:
        return list(_all_sections(room, pupil))


def _all_sections(room: Room, pupil: Pupil) -> Iterator[Section]:
    number = int(pupil.id)
    yield Section(words.HISTORY, [*filter(None, [trend(pupil)]), Rows(activity_rows(pupil))])
    for assignment in filter(lambda each: each.took_part(number), room.archive.all(Assignment)):
        done, tries = assignment.solved(number), assignment.tries.get(number, ())
        rows: list[list[Words | int]] = [
            [task + 1, "✓" if task in done else "–", sum(each.task == task and each.right is False for each in tries)]
            for task in range(len(assignment.tasks))
        ]
        title = joined([day_text(assignment.day), _title(assignment)])
        yield Section(title, [Rows([[words.TASK, words.DONE, words.MISTAKES], *rows])])
    for each in room.all_rounds():
        for match in each.matches:
            if number in match.pupils and (game := room.game_of(match)):
                yield Section(joined([day_text(each.day), words.ROUND(number=each.number)]), [game])
