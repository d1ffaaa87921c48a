"""The first steps, which lead to a small game against the lowest rung."""

from dataclasses import replace
from typing import Any

from vollschaf._base.text import Words, joined
from vollschaf._bots import RUNGS
from vollschaf._bots.words import RUNG_NAMES
from vollschaf._drawing import position_scene
from vollschaf._drawing.faces import face_svg
from vollschaf._drawing.position_scene import field_scene, show_move, show_shut_in
from vollschaf._modes.base import controls
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.base.requests import Reply, between
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.games.position_view import explain_click, position_view
from vollschaf._modes.learn import words
from vollschaf._modes.learn.steps import RED, STEPS, StepAttempt, first_field
from vollschaf._modes.play.mode import Play
from vollschaf._modes.puzzle import words as puzzle_words
from vollschaf._records import Game
from vollschaf._rules.words import COLOUR_NAMES, move_sentence
from vollschaf._table import HUMAN, Refusal, Seats, Steps, Table, Task
from vollschaf.hexes import Hex

REPLY_PACE = 1.2
_GAME = len(STEPS)


class Learn(Mode):
    """The steps use positions of their own. Only the first real game is played at the context's table."""

    NAME = "learn"
    NEEDS_CURRENT_VIEW = Mode.NEEDS_CURRENT_VIEW | {"click"}

    def __init__(self, context: ViewerContext, *, way_back: bool = True) -> None:
        super().__init__(context)
        self._way_back = way_back
        context.offers_steps = False
        self.learner_changed()

    def learner_changed(self) -> None:
        learned = self.context.profile.learner.steps
        self._open(next((index for index, step in enumerate(STEPS) if step.key not in learned), _GAME))

    def _open(self, index: int) -> None:
        self._index, self._go = index, None if index == _GAME else StepAttempt(STEPS[index])

    @property
    def source(self) -> Table:
        assert self.context.table is not None
        return self.context.table

    def record(self) -> str:
        return self.source.game.notation() if self._way_back else ""

    def state_key(self) -> object:
        return self._go and self._go.node

    def traits(self) -> dict[str, Any]:
        node = self._go and self._go.node
        shown = {"position": node.position, "last_move": node.move} if node else {"position": first_field()}
        return super().traits() | shown | {"game": self.source.game}

    def task(self) -> Task | None:
        go = self._go
        return Task(go, self._reply) if go and go.state == "watching" else None

    def _reply(self) -> Steps:
        yield REPLY_PACE
        yield self._answer

    def _answer(self) -> None:
        assert self._go is not None
        self._go.answer()
        self._keep_score(self._go)

    def _keep_score(self, go: StepAttempt) -> None:
        if go.state == "done":
            self.context.profile.note(lambda learner: learner.with_step(go.step.key))

    def _doing(self) -> StepAttempt:
        if self._go and self._go.state == "doing":
            return self._go
        why = {"done": words.PRESS_NEXT, "wrong": puzzle_words.RETRY_FIRST, "watching": words.WATCH}
        raise Refusal("not_your_turn", why[self._go.state] if self._go else words.PRESS_PLAY)

    def on_move(self, move: str) -> None:
        go = self._doing()
        go.play(move)
        self._keep_score(go)

    def on_probe(self, cell: Hex, origin: Hex | None) -> None:
        explain_click(self._doing().node.position, cell, origin)

    def on_click(self, cell: Hex) -> None:
        go = self._doing()
        if cell not in go.to_count:
            raise Refusal("not_red", words.STEPS["count"].wrong)
        go.count(cell)
        self._keep_score(go)

    def on_choose(self, value: int) -> None:
        self._open(between(value, 0, _GAME))

    def on_first_game(self) -> Reply:
        self.source.replace(Game(first_field()), Seats.taken_by([HUMAN, RUNGS[0]], self.source.seats.seed))
        return self.on_leave()

    def on_leave(self) -> Reply:
        return Reply(switch=Play(self.context))

    def view(self) -> View:
        view = self._step_view(self._go) if self._go else self._invitation()
        self.with_marks(view.scene)
        learned = [step.key in self.context.profile.learner.steps for step in STEPS]
        names = [*(words.STEPS[step.key].title for step in STEPS), words.GAME_TITLE]
        titles: dict[str, Words] = {
            str(index): joined([f"{index + 1}.", name, "✓" * (index < _GAME and learned[index])])
            for index, name in enumerate(names)
        }
        panel: list[Block] = [
            controls.meter(words.PROGRESS(count=sum(learned), total=_GAME), sum(learned) / _GAME),
            controls.field("select", "step", words.STEP, str(self._index), "choose", options=titles),
            *self.who_plays(),
        ]
        tools: list[Block] = [self.help_tool()]
        if self._way_back:
            panel.insert(0, controls.button(words.BACK, "leave", icon="undo"))
        if self._go:
            tools.insert(0, controls.button(words.TO_THE_GAME, "first_game", icon="last", look="tool"))
        return replace(view, panel=[*view.panel, *panel], tools=tools, drawable=False)

    def _step_view(self, go: StepAttempt) -> View:
        said, node = words.STEPS[go.step.key], go.node
        view = position_view(node, may_move=go.state == "doing")
        if node.position.to_move is None and go.step.key != "herds":  # Who has won these fragments is beside the point.
            view.scene = field_scene(node.position.cells, node.position.stacks)
            show_move(view.scene, node.move)
            show_shut_in(view.scene, node.position)
        view.status, view.prompt = {
            "doing": (said.task, said.how),
            "watching": (words.WATCH, ""),
            "wrong": (words.NOT_QUITE, said.wrong),
            "done": (said.done, "" if go.step.reply else words.WELL_DONE),
        }[go.state]
        view.seat, view.news, view.busy = RED, "", go.state == "watching"
        for number, cell in enumerate(go.counted, 1):
            view.scene.tint([cell], "yellow")
            view.scene.label(cell, str(number))
            view.scene.add_note(cell, str(number))
        if go.to_count and go.state == "doing":
            view.choices, view.prompt = {"kind": "click"}, words.COUNTED(len(go.counted)) if go.counted else ""
        happened = move_sentence(node.move, COLOUR_NAMES[node.seat]) if node.move else ""
        view.announcement = joined([happened, view.status])
        if go.state in ("done", "wrong"):
            label, icon = (words.NEXT, "play") if go.state == "done" else (puzzle_words.RETRY, "undo")
            step = {"value": self._index + (go.state == "done")}
            view.actions = [controls.button(label, "choose", step, icon=icon, look="primary", keys=["g"])]
        return view

    def _invitation(self) -> View:
        name = RUNG_NAMES[RUNGS[0]]
        status = words.GAME_TASK(name=name)
        return View(
            position_scene(first_field()),
            status,
            prompt=words.GAME_HOW(name=name),
            announcement=status,
            stage=[controls.picture(face_svg(RUNGS[0], size=200), name)],
            actions=[controls.button(words.PLAY, "first_game", icon="play", look="primary", keys=["g"])],
        )
