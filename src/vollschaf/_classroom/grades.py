"""A room's games and answers as rows, and as the grade table."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from vollschaf._base.text import Words
from vollschaf._classroom import words
from vollschaf._classroom.room import Room
from vollschaf._grading import Column, Grades, Section, Student
from vollschaf._grading.feedback import Rows
from vollschaf._records import Game
from vollschaf._rules.moves import cell_text


def game_rows(room: Room) -> list[dict[str, Any]]:
    rows = []
    for match, table in room.tables.items():
        position = table.game.position
        outcome, scores = position.outcome(), position.scores()
        names = [
            name or f"rung {occupant.record}"
            for name, occupant in zip(table.game.names, table.seats.occupants, strict=True)
        ]
        winner = " and ".join(names[seat] for seat in outcome.winners) if outcome else None
        players = {"red": names[0], "blue": names[1], "red_pastures": scores[0][0], "blue_pastures": scores[1][0]}
        copy = Game.parse(table.game.notation())  # Stepping through it must not move the pupils' board.
        rows.append({"round": match.round, **players, "winner": winner, "game": copy})
    return rows


def answer_rows(room: Room) -> list[dict[str, Any]]:
    return [
        {
            "assignment": number,
            "kind": assignment.kind,
            "task": each.task + 1,
            "pupil": pupil.name,
            "answer": each.text or " ".join(map(cell_text, each.cells)),
            "right": each.right,
        }
        for number, assignment in enumerate(room.records.assignments, 1)
        for place, pupil in room.pupils.items()
        for each in assignment.tries.get(place, ())
    ]


def grades(room: Room, language: str) -> Grades:
    columns = [Column("games", words.GAMES), Column("points", words.POINTS)]
    values: dict[int, dict[str, float]] = {
        row.pupil: {"games": row.games, "points": row.points} for row in room.standings()
    }
    for number, assignment in enumerate(room.records.assignments, 1):
        title = words.ASSIGNMENT(kind=words.KINDS[assignment.kind], number=number)
        counts = {"done": (words.DONE_OF, assignment.solved), "first_try": (words.FIRST_TRY_OF, assignment.flawless)}
        for key, (heading, tasks_of) in list(counts.items())[: 1 if assignment.kind == "position" else 2]:
            columns.append(Column(f"{key}_{number}", heading(title=title, count=len(assignment.tasks))))
            for pupil in values:
                values[pupil][f"{key}_{number}"] = len(tasks_of(pupil))
    students = (Student(room.records.pupils[n].name, row, partial(_sections, room, n)) for n, row in values.items())
    return Grades(columns, students, language=language)


def _sections(room: Room, pupil: int, language: str) -> Iterator[Section]:
    for number, assignment in enumerate(room.records.assignments, 1):
        done, tries = assignment.solved(pupil), assignment.tries.get(pupil, ())
        rows: list[list[Words | int]] = [
            [task + 1, "✓" if task in done else "–", sum(each.task == task and each.right is False for each in tries)]
            for task in range(len(assignment.tasks))
        ]
        title = words.ASSIGNMENT(kind=words.KINDS[assignment.kind], number=number)
        yield Section(title, [Rows([[words.TASK, words.DONE, words.MISTAKES], *rows])])
    for match, table in room.tables.items():
        if pupil in match.pupils:
            yield Section(words.ROUND(number=match.round), [table.game])
