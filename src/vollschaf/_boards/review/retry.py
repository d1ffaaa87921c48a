"""Trying again: what went wrong is played out, and then a better move is looked for. Tries don't enter the game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from vollschaf._base.text import Words, _, joined, ngettext
from vollschaf._boards import controls
from vollschaf._boards.games.position_view import position_view, show_move, show_reason, show_verdict
from vollschaf._boards.review.panel import PROVED_SIGNS
from vollschaf._boards.table import SlowTask, Steps
from vollschaf._boards.task_list import TaskList
from vollschaf._boards.views import Block, View
from vollschaf._engine.coach import Finding, GradedTry, Reason, retry_steps
from vollschaf._engine.coach.advice import answer_to
from vollschaf._engine.coach.reasons import CONSEQUENCES, landing, visible_reason_against
from vollschaf._engine.coach.sentences import simple_sentence
from vollschaf._records.tree import Node, Tree
from vollschaf._rules import Move, PlaceStack
from vollschaf._rules.sentences import move_entry

GRADES = {
    "best": _("Yes, no move is better!"),
    "saves": _("Yes, that saves the game!"),
    "better": _("Good, but there is an even better move."),
    "no_better": _("Not yet: try another move"),
    "unsure": _("The coach is not sure about this move"),
}
PACE = 1.1
"""The seconds before each move that is played out."""

_COLOURS = {"best": "green", "saves": "green", "better": "blue", "no_better": "red", "unsure": "grey"}


@dataclass(eq=False)
class Retry:
    """One of the `mistakes` is tried again. The game's cursor stays where it is, so a finished game stays finished."""

    mistakes: Sequence[tuple[Node, Finding]]
    index: int
    cursor: Node
    solved: frozenset[int] = frozenset()  # The indices of the mistakes for which a better move has been found.
    tried: Move | None = None
    verdict: GradedTry | None = None  # On the move that was tried, once there is one.
    gave_up: bool = False
    played_out: int | None = None  # While the harm is shown, how many of its moves have been made.

    def __post_init__(self) -> None:
        self._list = TaskList(self.mistakes, self._is_done)
        self._list.open(self.index)
        self._start_playing_out()

    def _is_done(self, index: int) -> bool:
        """Mistakes are gone through once, in the order of the game."""
        return index < self.index or (index == self.index and (self.is_over or index in self.solved))

    @property
    def finding(self) -> Finding:
        return self._list.current[1]

    @property
    def before(self) -> Node:
        node = self._list.current[0]
        return node.parent or node

    @property
    def is_over(self) -> bool:
        return self.gave_up or bool(self.verdict and self.verdict.grade in ("best", "saves"))

    @property
    def is_checking(self) -> bool:
        return bool(self.tried and not self.verdict)

    @property
    def takes_moves(self) -> bool:
        return not self.is_over and not self.is_checking and self.played_out is None

    @property
    def praise(self) -> Words:
        count = len(self.solved)
        if not count:
            return _("Good work: now you know what to look out for!")
        return ngettext("Well done, you found a better move!", "Well done, you found {count} better moves!", count)

    def trying(self, move: Move) -> "Retry":
        return replace(self, tried=move, verdict=None)

    def answered(self) -> "Retry":
        return replace(self, tried=None, verdict=answer_to(self.finding), gave_up=True)

    def task(self) -> SlowTask | None:
        if self.tried and not self.verdict:
            return SlowTask((self, "check"), partial(self._check, self.tried))
        if self.played_out is not None and self.played_out < len(self._harmful_moves):
            return SlowTask((self, self.played_out), partial(self._play_out, self.played_out + 1))
        return None

    def _check(self, move: Move) -> Steps:
        verdict = yield from retry_steps(self.finding, move)
        yield partial(self._take_verdict, verdict)

    def _take_verdict(self, verdict: GradedTry) -> None:
        self.verdict = verdict
        if verdict.grade in ("best", "saves", "better"):
            self.solved |= {self.index}
        self._start_playing_out()

    def _start_playing_out(self) -> None:
        has_harm = not self.is_checking and self._reason.code in CONSEQUENCES
        self.played_out = 0 if has_harm else None

    def _play_out(self, moves: int) -> Steps:
        yield PACE
        yield partial(setattr, self, "played_out", moves)

    @property
    def _move(self) -> Move:
        """The move that is spoken of."""
        return self.verdict.move if self.verdict else self.tried or self.finding.played.move

    @property
    def _reason(self) -> Reason:
        if self.verdict:
            return self.verdict.reason
        finding = self.finding
        reason = visible_reason_against(finding.position, finding.played.move, finding.best.move)
        assert reason is not None, "only mistakes with a visible reason are offered"
        return reason

    @property
    def _harmful_moves(self) -> list[Move]:
        reply = self._reason.reply
        return [self._move, reply] if reply else [self._move]

    def view(self, names: Sequence[Words]) -> View:
        view = self._field_to_try_on(names) if self.played_out is None else self._harm(self.played_out, names)
        view.news = ""
        view.drawable = False
        view.announcement = joined([view.status, move_entry(self._move), view.prompt])
        view.actions = self._actions()
        progress = _("Mistake {number} of {total}", number=self.index + 1, total=len(self.mistakes))
        view.panel = [
            self._list.meter(progress),
            controls.button(_("Back to the report"), "end_retry"),
        ]
        return view

    def simplify(self, view: View) -> None:
        """On a child's screen a verdict is the one sentence, and its reason waits in the panel."""
        if self.verdict and self.played_out is None and self._reason.code not in CONSEQUENCES:
            view.sentence, view.panel = view.status, [controls.text(view.prompt), *view.panel]
        else:
            view.sentence = view.prompt or view.status

    def _harm(self, moves: int, names: Sequence[Words]) -> View:
        tree, seat = Tree(self.finding.position), self.finding.position.to_move or 0
        node = tree.root
        for move in self._harmful_moves[:moves]:
            node = tree.grow(node, move)
        view = position_view(node, names, may_move=False)
        view.seat = seat
        view.status = GRADES["no_better"] if self.verdict else _("Watch what happens")
        if moves < len(self._harmful_moves):
            show_move(view.scene, self._harmful_moves[moves], "red")
        else:
            show_reason(view.scene, self._reason.cells, "red")
            view.prompt = simple_sentence(self._reason, seat, names)
        return view

    def _field_to_try_on(self, names: Sequence[Words]) -> View:
        seat, verdict, reason = self.finding.position.to_move or 0, self.verdict, self._reason
        view = position_view(self.before, names, may_move=self.takes_moves)
        view.slide = None
        view.busy = self.is_checking
        view.status = _("{name}: find a better move", name=names[seat])
        colour = _COLOURS[verdict.grade] if verdict else "red"
        if self.is_checking:
            colour = "grey"
            view.prompt = _("The coach is looking at your move …")
        elif reason.code in CONSEQUENCES:  # Its cells belong to a later position, which has just been shown.
            view.prompt = _("Find a better move than the one marked in red.")
        else:
            show_reason(view.scene, reason.cells, colour)
            view.prompt = simple_sentence(reason, seat, names)
            if verdict:
                view.status = _("The green move is better") if self.gave_up else GRADES[verdict.grade]
        move = self._move
        show_move(view.scene, move, colour)
        if isinstance(move, PlaceStack) and colour == "red":
            # A red tint alone would be lost among the other starts' dots, which may be red too.
            view.scene.label(move.cell, PROVED_SIGNS["loss"], size=44, colour="red")
            view.scene.add_note(move.cell, view.prompt)
        elif colour in ("red", "green"):  # Or a child who can't read would take the red arrow for a hint.
            show_verdict(view.scene, landing(move), right=colour == "green")
        view.cheers = self.is_over and not self.gave_up
        return view

    def _actions(self) -> list[Block]:
        """After a better move, the player may look for the best one or go on."""
        if self.played_out is not None:
            return [controls.button(_("Find a better move"), "start_trying", icon="undo", look="primary", keys=["g"])]
        actions: list[Block] = []
        if not self.is_over:
            actions.append(controls.button(_("Show the answer"), "answer", icon="hint", keys=["h"]))
        if not self._is_done(self.index):
            return actions
        if (left := self._list.next_left(self.index)) is None:
            return [*actions, controls.button(_("Finished"), "end_retry", icon="check", look="primary", keys=["g"])]
        following = {"node": self.mistakes[left][0].number}
        onwards = controls.button(_("Next mistake"), "try_again", following, icon="play", look="primary", keys=["g"])
        return [*actions, onwards]
