"""The three quiz lessons. Each has two quizzes, a short game, and a question to talk about."""

from typing import NamedTuple

from vollschaf._base.text import Text, _
from vollschaf._practice.quizzes.tasks import Task, tasks_from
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
        _("Where do the sheep go?"),
        _("Sheep want grass. Today you find out how they run, and then you play for the most pastures."),
        (
            Part(
                _("Straight on"),
                _("Sheep always run straight on. They stop only in front of other sheep, or where the pastures end."),
                ("slide", "moves"),
                3,
            ),
            Part(
                _("How far?"),
                _(
                    "The shepherd may walk round corners. One step takes her to the next pasture. "
                    "Find her shortest way."
                ),
                ("distance",),
                4,
            ),
        ),
        _("Before each move, show with a finger where the sheep will stop."),
        _("Where does a tall stack have many ways to go? Where has it only one?"),
    ),
    LessonPlan(
        2,
        _("Edges, mirrors and turns"),
        _("Every field has a shape. Today you find its edge, and you mirror and turn flocks of sheep."),
        (
            Part(
                _("Edges and addresses"),
                _(
                    "Sheep come in from outside, so they start on the outer edge. "
                    "The shore of a pond doesn't count. Each pasture also "
                    "has an address of two numbers: the first grows to the right, and the second down to the right. "
                    "Go the other way, "
                    "and you count 0, −1, −2."
                ),
                ("outer_edge", "coordinates"),
                2,
            ),
            Part(
                _("Mirror and turn"),
                _(
                    "Take one sheep at a time. How far is it from the mirror, or from the middle? Afterwards it is "
                    "just as far."
                ),
                ("mirror", "turn"),
                2,
            ),
        ),
        _(
            "First lay the field: can you make one that has a mirror line? Then Blue tries to answer each move with "
            "its mirror "
            "image."
        ),
        _("Can Blue always mirror Red? How can Red spoil it?"),
        lays_field=True,
    ),
    LessonPlan(
        3,
        _("Who will win?"),
        _(
            "There are no dice in this game. So can you know who will win before it is over? Today you think ahead, "
            "the way a "
            "computer does."
        ),
        (
            Part(
                _("Counting up"),
                _(
                    "Whoever has more pastures wins, however many sheep stand on them. "
                    "If that is level, the largest herd decides: the "
                    "most pastures of one colour that are joined side to side."
                ),
                ("herd", "score"),
                3,
            ),
            Part(
                _("Thinking ahead"),
                _(
                    "A game tree shows all that can still happen. Each line leads down to the field one move later. "
                    "Where the game is "
                    "over, the box names the winner. Work upwards: whoever moves picks the box below that is best "
                    "for them."
                ),
                ("tree",),
                3,
            ),
        ),
        _("Stop when five pastures are still free, and write down who will win. Then play on: were you right?"),
        _("Why can't we draw the tree for a whole game?"),
    ),
)
LESSONS = {plan.number: plan for plan in _PLANS}
