"""The first steps, which teach the rules and lead to a small game against the lowest rung."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from vollschaf._base.text import Text, Words, _, joined, ngettext
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.faces import face_svg
from vollschaf._boards.games.names import names_in_a_task
from vollschaf._boards.games.position_view import explain_click, position_view
from vollschaf._boards.mode import Mode
from vollschaf._boards.play.mode import Play
from vollschaf._boards.requests import Reply
from vollschaf._boards.simple_screen import add_way_out
from vollschaf._boards.table import HUMAN, Refusal, Seats, SlowTask, Steps, Table
from vollschaf._boards.task_list import TaskList
from vollschaf._boards.views import Block, Hand, View
from vollschaf._engine.bots import RUNG_NAMES, RUNGS
from vollschaf._records import Game, tree_of
from vollschaf._records.tree import Node
from vollschaf._rules import Move, Position, Rules
from vollschaf._rules.position import free_pastures, seats_that_can_split
from vollschaf._rules.scenes import field_scene, position_scene, show_move, show_shut_in
from vollschaf._rules.sentences import move_sentence
from vollschaf.hexes import Hex


class StepWords(NamedTuple):
    title: Text
    task: Text
    how: Words
    done: Text
    wrong: Words = ""


STEP_TEXTS = {
    "slide": StepWords(
        _("Run"),
        _("Send a sheep to the far end."),
        _("Tap your red sheep, then where they land, then “Go”."),
        _("Sheep run straight on, as far as they can."),
    ),
    "leave": StepWords(
        _("One stays"),
        _("Send as many sheep as you can."),
        _("Before “Go”, press + to send more."),
        _("At least one sheep always stays behind."),
        _("Even more sheep can go: press + until it stops."),
    ),
    "stop": StepWords(
        _("In the way"),
        _("Run towards the blue sheep."),
        "",
        _("Sheep never jump over other sheep."),
        _("That was away from the blue sheep."),
    ),
    "fill": StepWords(
        _("Split again"),
        _("Put a sheep on every pasture."),
        _("Any stack of two or more can split."),
        _("The more pastures you have, the better."),
        _("A pasture stayed empty: try other numbers."),
    ),
    "blocked": StepWords(
        _("Shut in"),
        _("Send just one sheep, and watch Blue."),
        _("Before “Go”, press − to send fewer."),
        _("Oh no, your stack is shut in and can't move any more!"),
        _("Send only one sheep this time."),
    ),
    "block": StepWords(
        _("Block"),
        _("Now you shut in Blue's stack."),
        _("It has only one way out."),
        _("Those blue sheep will get no more pastures."),
        _("Blue can still get out: land right beside its stack."),
    ),
    "count": StepWords(
        _("Count"),
        _("Nobody can move: tap each red pasture to count it."),
        "",
        _("{name} wins 4 to 2: pastures count, not sheep."),
        _("That one isn't red."),
    ),
    "herds": StepWords(
        _("Herds"),
        _("Move so that all your sheep stay together."),
        _("Pastures that touch make a herd."),
        _("With as many pastures each, the largest herd wins."),
        _("That sheep is all alone now."),
    ),
    "place": StepWords(
        _("Start"),
        _("Put your stack on a bright pasture."),
        "",
        _("Your sheep always start at the outer edge."),
    ),
    "lay": StepWords(
        _("Build"),
        _("Lay a tile so that it touches the field."),
        "",
        _("That is how the field is built, before the sheep come."),
    ),
}

RED, BLUE = 0, 1


@dataclass(frozen=True)
class Step:
    """One small task.

    `is_right` judges the position after Red's move, and returns None if Red should keep moving. In that case Blue plays
    `reply`.
    """

    key: str
    start: str
    is_right: Callable[[Position], bool | None] = lambda __: True
    reply: str = ""


def _left_at_home(sheep: int) -> Callable[[Position], bool]:
    return lambda position: position.stacks[Hex(0, 0)].sheep == sheep


def _is_full(position: Position) -> bool | None:
    return not free_pastures(position) if position.to_move is None else None


STEPS = (
    Step("slide", "0,0:r2... 2 r placed"),
    Step("leave", "0,0:r5... 2 r placed", _left_at_home(1)),
    Step("stop", "0,0:r2..b1./0,1:. 2 r", lambda position: Hex(2, 0) in position.stacks),
    Step("fill", "0,0:r4../0,1:. 2 r placed", _is_full),
    Step("blocked", "0,0:r6.../1,1:./1,2:b2 2 r", _left_at_home(5), reply="1,2>1,0:1"),
    Step("block", "0,0:b6.../1,1:./1,2:r2.. 2 r", lambda position: BLUE not in seats_that_can_split(position)),
    Step("count", "0,0:b7r1r1/0,1:r1r1b1 2 -"),
    Step("herds", "0,0:r1r2.b1/1,1:.b1/0,2:b1. 2 r", lambda position: len(position.herds(RED)) == 1),
    Step("place", "1,0:.../0,1:..../0,2:... 2 r sheep 8 tiles 2"),
    Step("lay", "0,0:../0,1:.. 2 r lay"),
)

# The hand shows each kind of tap where it is first needed. The steps between them are for the child to work out.
_HANDS = {
    "slide": Hand(cells=["0,0", "3,0"]),
    "leave": Hand(cells=["0,0", "3,0"], sheep=4),
    "blocked": Hand(cells=["0,0", "3,0"], sheep=1),
    "count": Hand(cells=["1,0"]),
    "place": Hand(cells=["2,2"]),
    "lay": Hand(cells=["1,2"]),
}


def first_field() -> Position:
    return Position.random(2, seed=1, rules=Rules(sheep=8, tiles=2))


class StepAttempt:
    def __init__(self, step: Step) -> None:
        self.step, self.game = step, Game(Position.parse(step.start))
        self.state: Literal["doing", "watching", "wrong", "done"] = "doing"
        self.counted: tuple[Hex, ...] = ()

    @property
    def node(self) -> Node:
        return tree_of(self.game).cursor

    @property
    def to_count(self) -> set[Hex]:
        """Whether the step asks for counting, which is so if nobody can move in its position."""
        start = self.game.start
        return {cell for cell, stack in start.stacks.items() if stack.player == RED and start.to_move is None}

    def play(self, move: Move | str) -> None:
        self.game.play(move)
        if (right := self.step.is_right(self.game.position)) is not None:
            self.state = "wrong" if not right else "watching" if self.step.reply else "done"

    def answer(self) -> None:
        self.game.play(self.step.reply)
        self.state = "done"

    def count(self, cell: Hex) -> None:
        if cell not in self.counted:
            self.counted += (cell,)
        if set(self.counted) == self.to_count:
            self.state = "done"

    @property
    def hand(self) -> Hand | None:
        if self.state == "wrong" or (self.state == "done" and self.step is STEPS[0]):
            return Hand(cells=[])
        if self.state != "doing" or self.counted:
            return None
        return _HANDS.get(self.step.key)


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
        self._steps = TaskList([*STEPS, None], self._is_learned)  # None stands for the first game.
        self._begin()

    def _is_learned(self, index: int) -> bool:
        return index < _GAME and STEPS[index].key in self.context.profile.learner.steps

    def _begin(self) -> None:
        step = self._steps.current
        self._go = StepAttempt(step) if step else None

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

    def task(self) -> SlowTask | None:
        go = self._go
        return SlowTask(go, self._reply) if go and go.state == "watching" else None

    def _reply(self) -> Steps:
        yield REPLY_PACE
        yield self._answer

    def _answer(self) -> None:
        assert self._go is not None
        self._go.answer()
        self._keep_score(self._go)

    def _keep_score(self, go: StepAttempt) -> None:
        if go.state == "done" and not self._is_learned(self._steps.index):
            self.context.profile.note("step", step=go.step.key)

    def _doing(self) -> StepAttempt:
        if self._go and self._go.state == "doing":
            return self._go
        why = {
            "done": _("Press “Next” to go on."),
            "wrong": _("Press “Try again” to make another move."),
            "watching": _("Watch …"),
        }
        raise Refusal("not_your_turn", why[self._go.state] if self._go else _("Press “Let's play!” to start."))

    def on_move(self, move: str) -> None:
        go = self._doing()
        go.play(move)
        self._keep_score(go)

    def on_probe(self, cell: Hex, origin: Hex | None) -> None:
        explain_click(self._doing().node.position, cell, origin)

    def on_click(self, cell: Hex) -> None:
        go = self._doing()
        if cell not in go.to_count:
            raise Refusal("not_red", STEP_TEXTS["count"].wrong)
        go.count(cell)
        self._keep_score(go)

    def on_choose(self, value: int) -> None:
        self._steps.open(value)
        self._begin()

    def on_first_game(self) -> Reply:
        self.source.replace(Game(first_field()), Seats.taken_by([HUMAN, RUNGS[0]], self.source.seats.seed))
        return self.on_leave()

    def on_leave(self) -> Reply:
        return Reply(switch=Play(self.context))

    def view(self) -> View:
        view = self._step_view(self._go) if self._go else self._invitation()
        self.with_marks(view.scene)
        learned = self._steps.done_count
        names = [*(STEP_TEXTS[step.key].title for step in STEPS), _("A first game")]
        titles: dict[str, Words] = {
            str(index): joined([f"{index + 1}.", name, "✓" if self._is_learned(index) else ""])
            for index, name in enumerate(names)
        }
        panel: list[Block] = [
            controls.meter(_("{count} of {total} steps learned", count=learned, total=_GAME), learned / _GAME),
            controls.field("select", "step", _("Step"), str(self._steps.index), "choose", options=titles),
            *self.who_plays(),
        ]
        tools: list[Block] = [self.help_tool()]
        if self._go:
            tools.insert(0, controls.button(_("Skip to the game"), "first_game", icon="last", look="tool"))
        view = replace(view, panel=[*view.panel, *panel], tools=tools, drawable=False)
        if self._way_back:
            back = controls.button(_("Back to my game"), "leave", icon="previous")
            if self.context.simple:  # The way to the menu and reading aloud leave no room for it.
                view.panel = [back, *view.panel]
            else:
                add_way_out(view, back)
        return view

    def _step_view(self, go: StepAttempt) -> View:
        said, node = STEP_TEXTS[go.step.key], go.node
        names = names_in_a_task(self.context.profile, RED)
        view = position_view(node, names, may_move=go.state == "doing")
        if node.position.to_move is None and go.step.key != "herds":  # Who has won these fragments is beside the point.
            view.scene = field_scene(node.position.cells, node.position.stacks)
            show_move(view.scene, node.move)
            show_shut_in(view.scene, node.position)
        view.status, view.prompt = {
            "doing": (said.task, said.how),
            "watching": (_("Watch …"), ""),
            "wrong": (_("Not quite"), said.wrong),
            "done": (said.done(name=names[RED]), "" if go.step.reply else _("Well done!")),
        }[go.state]
        view.sentence = said.wrong if go.state == "wrong" else view.status
        view.cheers = go.state == "done"
        view.seat = RED
        view.news = ""
        view.busy = go.state == "watching"
        for number, cell in enumerate(go.counted, 1):
            view.scene.tint([cell], "yellow")
            view.scene.label(cell, str(number))
            view.scene.add_note(cell, str(number))
        if go.to_count and go.state == "doing":
            so_far = ngettext("{count} red pasture so far.", "{count} red pastures so far.", len(go.counted))
            view.choices = {"kind": "click"}
            view.prompt = so_far if go.counted else ""
        view.hand = go.hand
        happened = move_sentence(node.move, names[node.seat]) if node.move else ""
        view.announcement = joined([happened, view.status])
        if go.state in ("done", "wrong"):
            label, icon = (_("Next"), "play") if go.state == "done" else (_("Try again"), "undo")
            step = {"value": self._steps.index + (go.state == "done")}
            view.actions = [controls.button(label, "choose", step, icon=icon, look="primary", keys=["g"])]
        return view

    def _invitation(self) -> View:
        name = RUNG_NAMES[RUNGS[0]]
        status = _("Ready for a small game against {name}?", name=name)
        return View(
            position_scene(first_field()),
            status,
            prompt=_("You are Red: take more pastures than {name}.", name=name),
            announcement=status,
            sentence=status,
            hand=Hand(cells=[]),
            stage=[controls.picture(face_svg(RUNGS[0], size=200), name)],
            actions=[controls.button(_("Let's play!"), "first_game", icon="play", look="primary", keys=["g"])],
        )
