"""A lesson shows a card that explains a part, then the part itself as a quiz or a game, and then the next card."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from vollschaf._base.changes import SharedState
from vollschaf._base.text import Words, _, pgettext
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.faces import face_svg
from vollschaf._boards.mode import Mode
from vollschaf._boards.play.mode import Play
from vollschaf._boards.requests import Reply
from vollschaf._boards.table import HUMAN, Refusal, Seats, SlowTask, Table
from vollschaf._boards.task_list import TaskList
from vollschaf._boards.views import Block, View
from vollschaf._engine.bots import RUNGS
from vollschaf._grid.scene import Scene
from vollschaf._practice.quizzes import Task as QuizTask
from vollschaf._practice.quizzes.lessons import LessonPlan
from vollschaf._practice.quizzes.mode import Quiz
from vollschaf._records import Game
from vollschaf._records.tries import Tries, Try

_GAME_REQUESTS = frozenset({"move", "probe", "undo", "lay_rest", "insist", "help"})


class Lesson(Mode):
    """While a part is open, its own mode gets the requests and makes the view. `tries` are as for a quiz.

    In a class, `new_table` gives the table of a game that is to be recorded, and `table` is one that was begun before.
    """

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
        *,
        new_table: Callable[[Seats], Table | None] | None = None,
        table: Table | None = None,
    ) -> None:
        super().__init__(context)
        self.plan = plan
        self._tasks = tasks or plan.tasks()
        self._tries = Tries(tries)
        self._on_try = on_try
        self._starts = [0, *accumulate(part.size for part in plan.parts)]
        self._parts = TaskList([*plan.parts, None], self._is_done)  # None stands for the game.
        self._open_part: Mode | None = None
        self._has_played = False
        self._new_table = new_table
        if table:
            self._show_game(table, table.seats.people)

    def _is_done(self, part: int) -> bool:
        if part == len(self.plan.parts):
            return False  # The game can be played again and again.
        return self._tries.done().issuperset(range(self._starts[part], self._starts[part + 1]))

    def _show_game(self, table: Table, seats: frozenset[int] | None) -> None:
        self._open_part = Play(
            ViewerContext(table, seats, _GAME_REQUESTS, profile=self.context.profile, simple=self.context.simple)
        )
        self._open_part.shown_key = self._open_part.state_key()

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

    def task(self) -> SlowTask | None:
        return self._open_part.task() if self._open_part else None

    def traits(self) -> dict[str, Any]:
        part = self._open_part.traits() if self._open_part else {}
        return super().traits() | {"position": part.get("position")}

    def handle(self, fields: Mapping[str, object], *, is_current: bool) -> Reply:
        if not self._open_part or fields.get("type") in (*self.NEEDS_CURRENT_VIEW, "language"):
            return super().handle(fields, is_current=is_current)
        return self._open_part.handle(fields, is_current=is_current)

    def on_start_part(self) -> None:
        number = self._parts.index
        if self._open_part or number == len(self.plan.parts):
            raise Refusal("not_now", _("Finish this part first."))
        first, end = self._starts[number : number + 2]

        def note(made: Try) -> None:
            self._tries.append(made := made._replace(task=made.task + first))
            self._on_try(made)

        tries = [each._replace(task=each.task - first) for each in self._tries if first <= each.task < end]
        self._open_part = Quiz(self._tasks[first:end], tries=tries, on_try=note, context=self.context)

    def on_start_game(self, alone: bool) -> None:
        if self._open_part or self._parts.index < len(self.plan.parts):
            raise Refusal("not_now", _("Finish this part first."))
        seats = Seats.taken_by([HUMAN, RUNGS[0] if alone else HUMAN])
        if self._new_table and (table := self._new_table(seats)):
            self._show_game(table, seats.people)
            return
        game, own = Game(self.plan.start()), self.context.table
        seats = seats.with_players({0: self.context.profile.key})
        if own and not own.seats.guests:  # There it is saved like any other game of the player.
            own.replace(game, seats)
            self._show_game(own, None)
        else:
            self._show_game(Table(game, seats), None)

    def on_end_part(self) -> None:
        if not self._part_is_over():
            raise Refusal("not_now", _("Finish this part first."))
        self._has_played |= isinstance(self._open_part, Play)
        self._open_part = None
        self._parts.go_on(0)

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
            view.actions = [
                controls.button(_("On with the lesson"), "end_part", icon="play", look="primary", keys=["g"])
            ]
        self.with_marks(view.scene)
        return replace(view, drawable=False)

    def _card(self) -> View:
        plan, number = self.plan, self._parts.index
        buttons: list[Block] = [
            controls.button(_("Play with a partner"), "start_game", {"alone": False}, look="primary"),
            controls.button(_("Play against the computer"), "start_game", {"alone": True}),
        ]
        texts: Sequence[Words]
        if number < len(plan.parts):
            part = plan.parts[number]
            title = part.title
            texts = [part.about] if number else [plan.about, part.about]
            buttons = [
                controls.button(
                    pgettext("a part of a lesson", "Start"), "start_part", icon="play", look="primary", keys=["g"]
                )
            ]
        elif self._has_played:
            title, texts = _("Talk about it"), [plan.talk]
            again = _("Play once more, for no points") if self._new_table else _("Play once more")
            buttons = [controls.folded(again, controls.row(*buttons))]
        else:
            how = _(
                "Put your stack on the outer edge. Then take turns: tap your stack, tap where the sheep stop, "
                "choose how many go, and tap there again. At least one stays behind. The most pastures wins."
            )
            title, texts = _("A short game"), [how, plan.game_about]
        face = controls.picture(face_svg(2 + number + self._has_played, size=96), "")
        stage: list[Block] = [face, controls.text(title, "large"), *map(controls.text, texts), controls.row(*buttons)]
        status = _("Quiz lesson {number}: {title}", number=plan.number, title=plan.title)
        return View(Scene(), status, announcement=title, spoken=[title, *texts], stage=stage, drawable=False)
