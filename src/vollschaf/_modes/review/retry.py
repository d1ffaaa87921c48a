"""Trying again: the position before each mistake, until a better move is found. Tries don't enter the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from vollschaf._base.text import Words, joined
from vollschaf._coach import Advice, Finding, reason_of, retry_steps
from vollschaf._coach.words import reason_sentence
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.games.position_view import position_view, show_move
from vollschaf._modes.review import words
from vollschaf._records.tree import Node
from vollschaf._rules import Move, PlaceStack
from vollschaf._rules.words import move_entry
from vollschaf._table import Steps, Task


@dataclass(eq=False)
class Retry:
    """At one of the `mistakes`. `tried` is the latest move, and `advice` the verdict on it once there is one."""

    mistakes: Sequence[tuple[Node, Finding]]
    index: int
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
        advice = self.advice
        return self.gave_up or bool(advice and advice.is_good and advice.reason.code != "not_judged")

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
        view.news, view.slide, view.busy = "", None, self.is_checking
        view.status, view.prompt = words.FIND_BETTER(name=names[seat]), words.RED_WAS_PLAYED
        shown, best = self.tried or finding.played.move, finding.best.move
        if self.gave_up:
            shown, advice = best, Advice(best, True, reason_of(Finding(finding.position, finding.best, finding.best)))
        if advice:
            view.scene.tint(advice.reason.cells, "green" if self.is_over else "red", 0.3)
            view.status = words.THE_ANSWER if self.gave_up else words.FOUND if self.is_over else words.NOT_YET
            view.prompt = reason_sentence(advice.reason, seat, names)
        elif self.tried:
            view.prompt = words.CHECKING
        if self.is_over and shown != best:
            show_move(view.scene, best, "purple", width=8)
            view.prompt = joined([view.prompt, words.COACHS_CHOICE])
        show_move(view.scene, shown, "green" if self.is_over else "grey" if self.is_checking else "red")
        if isinstance(shown, PlaceStack) and not self.is_over and not self.is_checking:
            # A red tint alone would be lost among the other starts' dots, which may be red too.
            view.scene.label(shown.cell, words.PROVED_SIGNS["loss"], size=44, colour="red")
            view.scene.add_note(shown.cell, view.prompt)
        view.announcement = joined([view.status, *map(move_entry, {shown: 0, best if self.is_over else shown: 0})])
        view.actions = self._actions()
        done = self.index + self.is_over
        progress = words.RETRY_PROGRESS(number=self.index + 1, total=len(self.mistakes))
        view.panel = [
            controls.meter(progress, done / len(self.mistakes)),
            controls.button(words.TO_REPORT, "end_retry"),
        ]
        return view

    def _actions(self) -> list[Block]:
        if not self.is_over:
            return [controls.button(words.SHOW_ANSWER, "answer", icon="hint", keys=["h"])]
        if self.index + 1 == len(self.mistakes):
            return [controls.button(words.FINISHED, "end_retry", icon="check", look="primary", keys=["g"])]
        following = {"node": self.mistakes[self.index + 1][0].number}
        return [controls.button(words.NEXT_MISTAKE, "try_again", following, icon="play", look="primary", keys=["g"])]
