"""A quiz as a widget."""

from collections.abc import Iterable

from vollschaf._base.files import FilePath
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.people import Profile
from vollschaf._boards.traits import ModeTrait
from vollschaf._boards.widget import Board
from vollschaf._practice.quizzes import Task, TaskLike, tasks_from
from vollschaf._practice.quizzes.mode import Quiz


class QuizBoard(Board):
    """Made by `quiz`. These traits can be observed."""

    tasks = ModeTrait[tuple[Task, ...]]((), help="Its tasks, which a worksheet or a classroom takes too.")
    solved = ModeTrait[tuple[int, ...]]((), help="The places in `tasks` of those that were answered rightly.")
    mistakes = ModeTrait[tuple[int, ...]]((), help="The number of wrong answers to each task.")


def quiz(
    tasks: str | TaskLike | Iterable[str | TaskLike] | None = None,
    *,
    count: int | None = None,
    seed: int | None = None,
    language: str | None = None,
    profile: FilePath | None = None,
) -> QuizBoard:
    """A board of tasks that are answered by tapping; by default one of each topic.

    The topics are `"coordinates"`, `"distance"`, `"slide"`, `"moves"`, `"outer_edge"`, `"mirror"`, `"turn"`, `"herd"`,
    `"score"` and `"tree"`. Each that is named gives `count` tasks, the same for one `seed`. Your own task is
    `(position, topic)`, or `(position, question, answer)` with a cell, cells or a number, and then perhaps why.
    `profile` is a file that keeps each player's finished quizzes.
    """
    return QuizBoard(
        Quiz(tasks_from(tasks, count=count, seed=seed), context=ViewerContext(profile=Profile.at(profile))),
        language=language,
    )
