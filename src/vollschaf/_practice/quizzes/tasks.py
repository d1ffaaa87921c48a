"""A task is one question about one position. It is generated from a seed, or written by a teacher."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, TypeAlias

from vollschaf._base.checks import as_whole, excerpt, one_of, valid_seed, whole_number
from vollschaf._grid.scene import Scene
from vollschaf._practice.quizzes.questions import Question, UnsuitedError
from vollschaf._practice.quizzes.topics import TOPICS, numbers_around
from vollschaf._records.marks import valid_text
from vollschaf._rules import Position
from vollschaf._rules.moves import cell_text
from vollschaf._rules.scenes import field_scene
from vollschaf._rules.validation import valid_cell
from vollschaf.hexes import Hex

MAX_TASKS = 50
INK = "purple"
_OWN = "own"
_MAX_TEXT = 300
_MOST_TRIES = 40


@dataclass(frozen=True, repr=False)
class Task:
    """A question about `position`. It can be given to another quiz, a worksheet or a classroom."""

    position: Position
    topic: str
    _cells: tuple[Hex, ...] = ()  # The cells that are asked about, or the answer of a teacher's own task.
    _own: tuple[str, int | None, str] | None = None  # A teacher's question, numeric answer and explanation.

    @cached_property
    def _question(self) -> Question:
        if self._own is None:
            return TOPICS[self.topic].ask(self.position, self._cells)
        question, number, why = self._own
        if number is None:
            return Question(question, why, frozenset(self._cells))
        return Question(question, why, choices=[number], options=numbers_around(number, self.position))

    def __repr__(self) -> str:
        prompt = self._question.prompt
        return f"<Task: {prompt if isinstance(prompt, str) else prompt.read('en')}>"


TaskLike: TypeAlias = Task | tuple[Position, str] | tuple[Position, str, Any] | tuple[Position, str, Any, str]


def question_of(task: Task) -> Question:
    return task._question


def task_scene(task: Task) -> Scene:
    """Draws the question, and nothing of its answer."""
    scene = field_scene(task.position.cells, task.position.stacks)
    question_of(task).draw_given(scene, INK)
    return scene


def task_data(task: Task) -> list[Any]:
    """Returns the task as JSON data. It holds the position, because a seed may give another in a later release."""
    return [task.position.notation(), task.topic, task._cells, task._own]


def read_task(data: list[Any]) -> Task:
    position, topic, cells, own = data
    return Task(Position.parse(position), topic, tuple(Hex(*cell) for cell in cells), own and tuple(own))


def as_task(item: object, rng: Random) -> Task:
    match item:
        case Task():
            return item
        case (Position() as position, *_) if not position.cells:
            raise ValueError("There is nothing to ask about a table with no tiles on it.")
        case (Position() as position, str(topic)):
            if topic not in TOPICS and " " in topic.strip():
                raise ValueError(
                    f"Your own question needs its answer too: (position, {excerpt(topic)}, cells or a number)."
                )
            return Task(position, topic, tuple(TOPICS[one_of("topic", topic, TOPICS)].pick(position, rng)))
        case (Position() as position, str(question), answer):
            return _own_task(position, question, answer, "")
        case (Position() as position, str(question), answer, str(why)):
            return _own_task(position, question, answer, why)
    raise TypeError(f"A task is a topic, (position, topic) or (position, question, answer), not {excerpt(item)}.")


def _own_task(position: Position, question: str, answer: object, why: str) -> Task:
    question, why = valid_text(question, _MAX_TEXT), valid_text(why, _MAX_TEXT)
    if as_whole(answer) is not None:
        return Task(position, _OWN, (), (question, whole_number("The answer", answer, most=9999), why))
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        raise TypeError(f"The answer is a cell, several cells or a whole number, not {excerpt(answer)}.")
    given = list(islice(answer, len(position.cells) + 2))
    cells = sorted(
        {valid_cell(cell) for cell in ([tuple(given)] if given and as_whole(given[0]) is not None else given)}
    )
    if outside := [cell for cell in cells if cell not in position.cells]:
        raise ValueError(f"The answer names {cell_text(outside[0])}, which is no pasture of that position.")
    if not cells:
        raise ValueError(f"The answer to {excerpt(question)} has no cells. Ask how many there are instead.")
    return Task(position, _OWN, tuple(cells), (question, None, why))


def tasks_from(subjects: object = None, *, count: int | None = None, seed: int | None = None) -> list[Task]:
    """Each topic that is named gives `count` tasks."""
    rng = Random(valid_seed(seed))
    is_one = isinstance(subjects, str | Task) or (
        isinstance(subjects, tuple) and subjects and isinstance(subjects[0], Position)
    )
    if subjects is None:
        subjects = TOPICS
    items = list(islice(subjects, MAX_TASKS + 1)) if isinstance(subjects, Iterable) and not is_one else [subjects]
    count = max(1, 6 // max(1, len(items))) if count is None else whole_number("count", count, least=1, most=MAX_TASKS)
    if not 0 < sum(count if isinstance(item, str) else 1 for item in items) <= MAX_TASKS:
        raise ValueError(f"A quiz has 1 to {MAX_TASKS} tasks.")
    tasks: list[Task] = []
    for item in items:
        for _ in range(count if isinstance(item, str) else 1):
            tasks.append(_fresh(item, rng, tasks, count) if isinstance(item, str) else as_task(item, rng))
    return tasks


def _fresh(topic: str, rng: Random, others: list[Task], count: int) -> Task:
    """Generates a task that is the next of its topic's stages, and whose answer is rare among the `others`."""
    chosen, earlier = TOPICS[one_of("topic", topic, TOPICS)], [task for task in others if task.topic == topic]
    stage = chosen.stages[len(earlier)] if count > 1 and len(earlier) < len(chosen.stages) else None
    answers = [question_of(task).choices[-1:] for task in earlier]

    def faults(task: Task) -> tuple[bool, bool, int]:
        answer = question_of(task).choices[-1:]
        repeats = answers.count(answer) if answer else 0
        return task in others, stage not in (None, task._cells), max(0, repeats - len(earlier) // 3)

    found: list[Task] = []
    while not found or (any(faults(found[-1])) and len(found) < _MOST_TRIES):
        with suppress(UnsuitedError):
            found.append(as_task((chosen.make(rng), topic), rng))
    return min(found, key=faults)
