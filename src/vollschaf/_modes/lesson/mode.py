"""A lesson shows a card that explains a part, then the part itself as a quiz or a game, and then the next card."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from vollschaf._base.changes import SharedState
from vollschaf._base.text import Words
from vollschaf._bots import RUNGS
from vollschaf._drawing.faces import face_svg
from vollschaf._drawing.scene import Scene
from vollschaf._modes.base import controls
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.base.requests import Reply
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.lesson import words
from vollschaf._modes.play.mode import Play
from vollschaf._modes.quiz.mode import Quiz
from vollschaf._quizzes import Task as QuizTask
from vollschaf._quizzes.lessons import LessonPlan
from vollschaf._records import Game
from vollschaf._records.tries import Try
from vollschaf._table import HUMAN, Refusal, Seats, Table, Task

_GAME_REQUESTS = frozenset({"move", "probe", "undo", "lay_rest", "help"})


class Lesson(Mode):
    """While a part is open, its own mode gets the requests and makes the view. `tries` are as for a quiz."""

    NAME = "lesson"
    LETS_BOTS_PLAY = True
    NEEDS_CURRENT_VIEW = frozenset({"start_part", "end_part", "start_game"})

    def __init__(
        self,
        context: ViewerContext,
        plan: LessonPlan,
        tasks: Sequence[QuizTask] | None = None,
        tries: Sequence[Try] = (),
        on_try: Callable[[Try], None] = lambda made: None,
    ) -> None:
        super().__init__(context)
        self.plan, self._tasks, self._tries, self._on_try = plan, tasks or plan.tasks(), list(tries), on_try
        self._starts = [0, *accumulate(part.size for part in plan.parts)]
        self._open_part: Mode | None = None
        self._has_played = False

    @property
    def _part_number(self) -> int:
        """The index of the first quiz that is unfinished, or the number of quizzes if there is none."""
        done = {each.task for each in self._tries if each.done}
        first_left = next((task for task in range(len(self._tasks)) if task not in done), len(self._tasks))
        return sum(start <= first_left for start in self._starts[1:])

    @property
    def source(self) -> SharedState | None:
        return self._open_part.source if self._open_part else None

    def state_key(self) -> object:
        return self._open_part, self._open_part and self._open_part.state_key(), self._has_played

    def state_changed(self) -> None:
        super().state_changed()
        if self._open_part:
            self._open_part.shown_key = self._open_part.state_key()
            self._open_part.state_changed()

    def task(self) -> Task | None:
        return self._open_part.task() if self._open_part else None

    def traits(self) -> dict[str, Any]:
        part = self._open_part.traits() if self._open_part else {}
        return super().traits() | {"position": part.get("position")}

    def handle(self, fields: Mapping[str, object], *, is_current: bool) -> Reply:
        if not self._open_part or fields.get("type") in (*self.NEEDS_CURRENT_VIEW, "language"):
            return super().handle(fields, is_current=is_current)
        return self._open_part.handle(fields, is_current=is_current)

    def on_start_part(self) -> None:
        number = self._part_number
        if self._open_part or number == len(self.plan.parts):
            raise Refusal("not_now", words.NOT_FINISHED)
        first, end = self._starts[number : number + 2]

        def note(made: Try) -> None:
            self._tries.append(made := made._replace(task=made.task + first))
            self._on_try(made)

        tries = [each._replace(task=each.task - first) for each in self._tries if first <= each.task < end]
        self._open_part = Quiz(self._tasks[first:end], tries=tries, on_try=note, context=self.context)

    def on_start_game(self, alone: bool) -> None:
        if self._open_part or self._part_number < len(self.plan.parts):
            raise Refusal("not_now", words.NOT_FINISHED)
        table = Table(Game(self.plan.start()), Seats.taken_by([HUMAN, RUNGS[0] if alone else HUMAN]))
        self._open_part = Play(ViewerContext(table, allowed=_GAME_REQUESTS, profile=self.context.profile))

    def on_end_part(self) -> None:
        if not self._part_is_over():
            raise Refusal("not_now", words.NOT_FINISHED)
        self._has_played |= isinstance(self._open_part, Play)
        self._open_part = None

    def _part_is_over(self) -> bool:
        part = self._open_part
        return part.position.to_move is None if isinstance(part, Play) else isinstance(part, Quiz) and part.is_finished

    def view(self) -> View:
        if not self._open_part:
            return self._card()
        view = self._open_part.view()
        if isinstance(self._open_part, Play):
            panel, tools = (controls.only(blocks, _GAME_REQUESTS) for blocks in (view.panel, view.tools))
            view = replace(view, actions=controls.only(view.actions, _GAME_REQUESTS), panel=panel, tools=tools)
        else:
            view.panel = controls.only(view.panel, ())  # The player can't be changed in the middle of a lesson.
        if self._part_is_over():
            view.actions = [controls.button(words.GO_ON, "end_part", icon="play", look="primary", keys=["g"])]
        self.with_marks(view.scene)
        return replace(view, drawable=False)

    def _card(self) -> View:
        plan, number = self.plan, self._part_number
        buttons: list[Block] = [
            controls.button(words.WITH_PARTNER, "start_game", {"alone": False}, look="primary"),
            controls.button(words.WITH_COMPUTER, "start_game", {"alone": True}),
        ]
        texts: Sequence[Words]
        if number < len(plan.parts):
            title, texts = plan.parts[number].title, [plan.about] * (number == 0) + [plan.parts[number].about]
            buttons = [controls.button(words.START, "start_part", icon="play", look="primary", keys=["g"])]
        elif self._has_played:
            title, texts = words.TALK, [plan.talk]
            buttons = [controls.folded(words.PLAY_AGAIN, controls.row(*buttons))]
        else:
            title, texts = words.GAME, [words.HOW_TO_PLAY, plan.game_about]
        face = controls.picture(face_svg(2 + number + self._has_played, size=96), "")
        stage: list[Block] = [face, controls.text(title, "large"), *map(controls.text, texts), controls.row(*buttons)]
        status = words.NUMBERED(number=plan.number, title=plan.title)
        return View(Scene(), status, announcement=title, spoken=[title, *texts], stage=stage, drawable=False)
