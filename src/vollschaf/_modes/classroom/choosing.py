"""Turns the teacher's choice in a dialog into tasks, for the screens or for paper."""

from random import Random

from vollschaf import puzzles
from vollschaf._classroom import Assignment
from vollschaf._modes.base.requests import among, between
from vollschaf._modes.classroom import words
from vollschaf._modes.classroom.tasks import KINDS, stored
from vollschaf._modes.puzzle import words as puzzle_words
from vollschaf._quizzes import MAX_TASKS, TOPICS, tasks_from
from vollschaf._quizzes.lessons import LESSONS
from vollschaf._quizzes.worksheets import worksheet
from vollschaf._rules import Position
from vollschaf._table import Refusal


def chosen_tasks(subjects: list[str], count: int | None, position: str | None, seed: int) -> Assignment:
    """Returns an assignment that is not sent yet. A subject is like "quiz slide", "puzzle 2" or "lesson 1"."""
    if position and position.strip():
        return Assignment(0, "", *stored(Position.parse(position)))
    first, *others = dict.fromkeys(filter(None, subjects)) or [""]
    kind, _, which = first.partition(" ")
    if kind == "lesson":
        plan = LESSONS[int(among(which, list(map(str, LESSONS))))]
        return Assignment(0, "", *stored(plan.tasks()), lesson=plan.number)
    count = between(count or 0, 1, MAX_TASKS // (1 + len(others)))
    if kind != "puzzle":
        topics = [among(subject.removeprefix("quiz "), TOPICS) for subject in (first, *others)]
        return Assignment(0, "", *stored(tasks_from(topics, count=count, seed=seed)))
    if others:
        raise Refusal("bad_mix", words.NO_MIXED_PUZZLES)
    pack = puzzles.pack(difficulty=int(among(which, list(map(str, puzzle_words.LEVELS)))))
    return Assignment(0, "", *stored(Random(seed).sample(pack, min(count, len(pack)))))


def worksheet_html(draft: Assignment, language: str) -> str:
    """A lesson's worksheet has new tasks of the same kinds, since the children have done its own on the screen."""
    if plan := LESSONS.get(draft.lesson):
        tasks = tasks_from(draft.topics, count=2, seed=20 + plan.number)
        return worksheet(tasks, title=plan.title.read(language), language=language).html
    return worksheet(list(map(KINDS[draft.kind].read, draft.tasks)), language=language).html
