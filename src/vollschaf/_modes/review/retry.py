"""Trying again: the position before each mistake, until a better move is found. Tries don't enter the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from vollschaf._base.text import Words, joined
from vollschaf._coach import Advice, Finding, reason_of, retry_steps
from vollschaf._coach.words import simple_sentence
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.games.position_view import position_view, show_move, show_reason
from vollschaf._modes.review import words
from vollschaf._records.tree import Node
from vollschaf._rules import Move, PlaceStack
from vollschaf._rules.words import move_entry
from vollschaf._table import Steps, Task

_COLOURS = {"best": "green", "better": "blue", "no_better": "red"}


@dataclass(eq=False)
class Retry:
    """One of the `mistakes` is tried again. The game's cursor stays where it is, so a finished game stays finished.

    `tried` is the latest move, and `advice` the verdict on it once there is one.
    """

    mistakes: Sequence[tuple[Node, Finding]]
    index: int
    cursor: Node
    tried: Move | None = None
    advice: Advice | None = None
    gave_up: bool = False

    @property
    def finding(self) -> Finding:
        return self.mistakes[self.index][1]

    @property
    def before(self) -> Node:
        node = self.mistakes[self.index][0]
        return node.parent or node

    @property
    def is_over(self) -> bool:
        return self.gave_up or bool(self.advice and self.advice.grade == "best")

    @property
    def is_checking(self) -> bool:
        return bool(self.tried and not self.advice)

    def task(self) -> Task | None:
        return Task(self, partial(self._check, self.tried)) if self.tried and not self.advice else None

    def _check(self, move: Move) -> Steps:
        advice = yield from retry_steps(self.finding, move)
        yield partial(setattr, self, "advice", advice)

    def view(self, names: Sequence[Words]) -> View:
        finding, advice, seat = self.finding, self.advice, self.finding.position.to_move or 0
        view = position_view(self.before, names, may_move=not self.is_over and not self.is_checking)
        view.news, view.slide, view.busy, view.drawable = "", None, self.is_checking, False
        view.status, view.prompt = words.FIND_BETTER(name=names[seat]), words.RED_WAS_PLAYED
        if self.gave_up:
            best = finding.best
            advice = Advice(best.move, "best", reason_of(Finding(finding.position, best, best)))
        shown = advice.move if advice else self.tried or finding.played.move
        colour = _COLOURS[advice.grade] if advice else "grey" if self.tried else "red"
        if advice:
            show_reason(view.scene, advice.reason.cells, colour)
            view.status = words.THE_ANSWER if self.gave_up else words.GRADES[advice.grade]
            view.prompt = simple_sentence(advice.reason, seat, names)
        elif self.tried:
            view.prompt = words.CHECKING
        show_move(view.scene, shown, colour)
        if isinstance(shown, PlaceStack) and colour == "red":
            # A red tint alone would be lost among the other starts' dots, which may be red too.
            view.scene.label(shown.cell, words.PROVED_SIGNS["loss"], size=44, colour="red")
            view.scene.add_note(shown.cell, view.prompt)
        view.announcement = joined([view.status, move_entry(shown)])
        view.actions = self._actions()
        progress = words.RETRY_PROGRESS(number=self.index + 1, total=len(self.mistakes))
        view.panel = [
            controls.meter(progress, (self.index + self.is_over) / len(self.mistakes)),
            controls.button(words.TO_REPORT, "end_retry"),
        ]
        return view

    def _actions(self) -> list[Block]:
        """After a better move, the player may look for the best one or go on."""
        actions: list[Block] = (
            [] if self.is_over else [controls.button(words.SHOW_ANSWER, "answer", icon="hint", keys=["h"])]
        )
        if not self.is_over and not (self.advice and self.advice.grade == "better"):
            return actions
        if self.index + 1 == len(self.mistakes):
            return [*actions, controls.button(words.FINISHED, "end_retry", icon="check", look="primary", keys=["g"])]
        following = {"node": self.mistakes[self.index + 1][0].number}
        return [
            *actions,
            controls.button(words.NEXT_MISTAKE, "try_again", following, icon="play", look="primary", keys=["g"]),
        ]
