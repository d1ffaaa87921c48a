"""Times opening a class of 28 and taking one answer, after 10 lessons and after 100.

Each lesson has a quiz of ten tasks that everybody answers, and a round of games. The two classes are timed in turn.
"""

import tempfile
from collections import defaultdict
from statistics import median
from time import perf_counter

import vollschaf as vs
from vollschaf._base.changes import atomic
from vollschaf._classroom import Room
from vollschaf._records.tries import Try

PUPILS, TASKS, REPEATS = 28, 10, 15


@atomic
def give_lesson(room: Room) -> None:
    for table in (room.tables[match] for match in room.matches):
        while table.game.position.to_move is not None:
            table.game.play(table.game.position.legal_moves()[0])
    for pupil in room.pupils:
        for task in range(TASKS):
            assert room.assignment is not None
            room.note(room.assignment, pupil, Try(task, (), "4", True, True))


def fill(folder: str, lessons: int) -> None:
    board, quiz = vs.classroom(folder), vs.quiz("distance", count=TASKS, seed=1)
    board.enrol(f"Pupil {number}" for number in range(PUPILS))
    for _ in range(lessons):
        board.pair(rules=vs.Rules(sheep=8, tiles=2))
        board.assign(quiz)
        give_lesson(board._room)
    board.close()


def main() -> None:
    times = defaultdict[tuple[str, int], list[float]](list)
    with tempfile.TemporaryDirectory() as folder:
        for lessons in (10, 100):
            fill(f"{folder}/{lessons}", lessons)
        for _ in range(REPEATS):
            for lessons in (10, 100):
                start = perf_counter()
                board = vs.classroom(f"{folder}/{lessons}")
                opened, room = perf_counter(), board._room
                assert room.assignment is not None
                room.note(room.assignment, next(iter(room.pupils)), Try(0, (), "5", False, False))
                times["One answer", lessons].append(perf_counter() - opened)
                times["Opening", lessons].append(opened - start)
                board.close()
    for what in ("Opening", "One answer"):
        few, many = (1000 * median(times[what, lessons]) for lessons in (10, 100))
        print(f"{what}: {few:.1f} ms after 10 lessons, {many:.1f} ms after 100, a ratio of {many / few:.2f}")


if __name__ == "__main__":
    main()
