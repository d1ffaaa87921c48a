"""The kinds of task that a class can be sent: how each is stored, shown, and worked on."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from vollschaf._base.checks import excerpt
from vollschaf._base.text import Words
from vollschaf._drawing import position_scene
from vollschaf._drawing.scene import Scene
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.classroom import words
from vollschaf._modes.pupil.poll import Poll
from vollschaf._modes.puzzle.mode import Puzzles
from vollschaf._modes.quiz.mode import Quiz
from vollschaf._quizzes import MAX_TASKS, Task
from vollschaf._quizzes.tasks import question_of, read_task, task_data, task_scene
from vollschaf._records import Game
from vollschaf._records.tries import Try
from vollschaf._rules import Position
from vollschaf._rules.words import situation
from vollschaf._table import Refusal
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._pack import _puzzle as read_puzzle
from vollschaf.puzzles._pack import _record as puzzle_record
from vollschaf.puzzles._words import puzzle_title


class Kind(NamedTuple):
    read: Callable[[Any], Any]
    title: Callable[[Any], Words]
    scene: Callable[[Any], Scene]
    mode: Callable[[list[Any], Sequence[Try], Callable[[Try], None]], Mode]


KINDS = {
    "position": Kind(
        Position.parse,
        situation,
        position_scene,
        lambda tasks, tries, on_try: Poll(ViewerContext(), tasks[0], tries, on_try),
    ),
    "quiz": Kind(
        read_task,
        lambda task: question_of(task).prompt,
        task_scene,
        lambda tasks, tries, on_try: Quiz(tasks, tries=tries, on_try=on_try),
    ),
    "puzzle": Kind(
        read_puzzle,
        puzzle_title,
        lambda puzzle: position_scene(puzzle.position),
        lambda tasks, tries, on_try: Puzzles(tasks, tries=tries, on_try=on_try),
    ),
}


def stored(subject: object) -> tuple[str, list[Any]]:
    """The kind, and the tasks as JSON."""
    if isinstance(subject, Position | Game):
        position = subject.position if isinstance(subject, Game) else subject
        if position.to_move is None:
            raise Refusal("game_over", words.NO_MOVE_TO_ASK)
        return "position", [position.notation()]
    tasks: list[Any] = list(subject) if isinstance(subject, Iterable) and not isinstance(subject, str) else [subject]
    if not 0 < len(tasks) <= MAX_TASKS:
        raise ValueError(f"Send 1 to {MAX_TASKS} tasks at a time, not {len(tasks)}.")
    if all(isinstance(task, Puzzle) for task in tasks):
        return "puzzle", [puzzle_record(task) for task in dict.fromkeys(tasks)]
    if all(isinstance(task, Task) for task in tasks):
        return "quiz", [task_data(task) for task in tasks]
    raise TypeError(f"Send a quiz, puzzles or a position, not {excerpt(subject)}.")
