"""The kinds of task that a class can be sent: how each is stored, shown, and worked on."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from vollschaf._base.checks import excerpt
from vollschaf._base.text import Words, _, joined
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.games.position_view import show_move
from vollschaf._boards.mode import Mode
from vollschaf._boards.table import Refusal
from vollschaf._boards.views import View
from vollschaf._classroom.poll import Poll
from vollschaf._practice.puzzle.mode import Puzzles
from vollschaf._practice.quizzes import MAX_TASKS, Task
from vollschaf._practice.quizzes.mode import Quiz
from vollschaf._practice.quizzes.tasks import question_of, read_task, task_data
from vollschaf._records import Game
from vollschaf._records.tries import Try
from vollschaf._rules import Position
from vollschaf._rules.scenes import position_scene
from vollschaf._rules.sentences import situation
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._pack import puzzle_record, read_puzzle
from vollschaf.puzzles._titles import puzzle_title


class TaskKind(NamedTuple):
    """`read` opens a stored task. `view` shows it with or without its answer, and `mode` is a pupil's screen."""

    read: Callable[[Any], Any]
    title: Callable[[Any], Words]
    view: Callable[[Any, bool], View]
    mode: Callable[[list[Any], Sequence[Try], Callable[[Try], None]], Mode]


def _quiz_view(task: Task, revealed: bool) -> View:
    view = Quiz([task], tries=[Try(0, (), "", False, True)] * revealed).view()
    status, why = (question_of(task).prompt, joined([view.status, view.prompt])) if revealed else (view.status, "")
    return View(view.scene, status, prompt=why, stage=view.stage)


def _puzzle_view(puzzle: Puzzle, revealed: bool) -> View:
    view = Puzzles([puzzle]).view()
    for move in puzzle.solutions if revealed else ():
        show_move(view.scene, move, "green")
    return View(view.scene, view.status, seat=view.seat)


KINDS = {
    "position": TaskKind(
        Position.parse,
        situation,
        lambda position, revealed: View(position_scene(position), situation(position), seat=position.to_move),
        lambda tasks, tries, on_try: Poll(ViewerContext(), tasks[0], tries, on_try),
    ),
    "quiz": TaskKind(
        read_task,
        lambda task: question_of(task).prompt,
        _quiz_view,
        lambda tasks, tries, on_try: Quiz(tasks, tries=tries, on_try=on_try),
    ),
    "puzzle": TaskKind(
        read_puzzle, puzzle_title, _puzzle_view, lambda tasks, tries, on_try: Puzzles(tasks, tries=tries, on_try=on_try)
    ),
}


def stored(subject: object) -> tuple[str, list[Any]]:
    """Returns the kind of a quiz, puzzles or a position, and its tasks as JSON."""
    if isinstance(subject, Position | Game):
        position = subject.position if isinstance(subject, Game) else subject
        if position.to_move is None:
            raise Refusal("game_over", _("There is no move to ask for: that game is over."))
        return "position", [position.notation()]
    tasks: list[Any] = list(subject) if isinstance(subject, Iterable) and not isinstance(subject, str) else [subject]
    if not 0 < len(tasks) <= MAX_TASKS:
        raise ValueError(f"Send 1 to {MAX_TASKS} tasks at a time, not {len(tasks)}.")
    if all(isinstance(task, Puzzle) for task in tasks):
        return "puzzle", [puzzle_record(task) for task in dict.fromkeys(tasks)]
    if all(isinstance(task, Task) for task in tasks):
        return "quiz", [task_data(task) for task in tasks]
    raise TypeError(f"Send a quiz, puzzles or a position, not {excerpt(subject)}.")
