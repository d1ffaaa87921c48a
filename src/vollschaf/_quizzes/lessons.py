"""The three quiz lessons. Each has two quizzes, a short game, and a question to talk about."""

from typing import NamedTuple

from vollschaf._base.text import Text
from vollschaf._quizzes import lesson_words as words
from vollschaf._quizzes.tasks import Task, tasks_from
from vollschaf._rules import Position, Rules

_SHORT = Rules(sheep=8, tiles=2)


class Part(NamedTuple):
    """A quiz with `each` tasks on each of the `topics`."""

    title: Text
    about: Text
    topics: tuple[str, ...]
    each: int

    @property
    def size(self) -> int:
        return self.each * len(self.topics)


class LessonPlan(NamedTuple):
    number: int
    title: Text
    about: Text
    parts: tuple[Part, ...]
    game_about: Text
    talk: Text
    lays_field: bool = False

    def tasks(self) -> list[Task]:
        """Returns the tasks of all parts, which are the same for everybody."""
        return [task for part in self.parts for task in tasks_from(part.topics, count=part.each, seed=10 + self.number)]

    def start(self) -> Position:
        return Position.empty(rules=_SHORT) if self.lays_field else Position.random(seed=self.number, rules=_SHORT)


_PLANS = (
    LessonPlan(
        1,
        words.PATHS,
        words.PATHS_ABOUT,
        (
            Part(words.STRAIGHT, words.STRAIGHT_ABOUT, ("slide", "moves"), 3),
            Part(words.FAR, words.FAR_ABOUT, ("distance",), 4),
        ),
        words.PATHS_GAME,
        words.PATHS_TALK,
    ),
    LessonPlan(
        2,
        words.SHAPES,
        words.SHAPES_ABOUT,
        (
            Part(words.EDGES, words.EDGES_ABOUT, ("outer_edge", "coordinates"), 2),
            Part(words.MIRRORS, words.MIRRORS_ABOUT, ("mirror", "turn"), 2),
        ),
        words.SHAPES_GAME,
        words.SHAPES_TALK,
        lays_field=True,
    ),
    LessonPlan(
        3,
        words.WINNING,
        words.WINNING_ABOUT,
        (
            Part(words.COUNTING, words.COUNTING_ABOUT, ("herd", "score"), 3),
            Part(words.AHEAD, words.AHEAD_ABOUT, ("tree",), 3),
        ),
        words.WINNING_GAME,
        words.WINNING_TALK,
    ),
)
LESSONS = {plan.number: plan for plan in _PLANS}
