"""What the coach has to say at one turn: a hint, or a warning of the move that was chosen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from vollschaf._base.text import Words, _, joined
from vollschaf._boards import controls
from vollschaf._boards.games.position_view import show_move, show_reason, suggest
from vollschaf._boards.table import SlowTask, Steps
from vollschaf._boards.views import View
from vollschaf._engine.coach import Advice, Reason, hint_steps, warning_steps
from vollschaf._engine.coach.sentences import simple_sentence
from vollschaf._rules import Move, Position
from vollschaf._rules.sentences import move_entry


@dataclass(eq=False)
class Coaching:
    hint_wanted: bool = False
    move_to_check: Move | None = None
    hint: Advice | None = None
    warning: Reason | None = None

    def task(self, position: Position, play: Callable[[Move], None]) -> SlowTask | None:
        if self.move_to_check and not self.warning:
            return SlowTask(self, partial(self._check, position, self.move_to_check, play))
        return SlowTask(self, partial(self._find_hint, position)) if self.hint_wanted and not self.hint else None

    def _check(self, position: Position, move: Move, play: Callable[[Move], None]) -> Steps:
        reason = yield from warning_steps(position, move)
        yield partial(setattr, self, "warning", reason) if reason else partial(play, move)

    def _find_hint(self, position: Position) -> Steps:
        advice = yield from hint_steps(position)
        yield partial(setattr, self, "hint", advice)

    def show(self, view: View, position: Position, names: Sequence[Words], *, has_hand: bool) -> None:
        """Where a hand points at the hint, the words need only say why."""
        seat = position.to_move or 0
        if self.move_to_check:
            show_move(view.scene, self.move_to_check, "red" if self.warning else "grey")
            view.prompt, view.busy = _("The coach is looking at your move …"), not self.warning
        if self.warning:
            show_reason(view.scene, self.warning.cells, "red")
            view.status, view.prompt = _("Careful!"), simple_sentence(self.warning, seat, names)
            view.actions = [
                controls.button(_("Think again"), "insist", {"yes": False}, icon="undo", look="primary", keys=["u"]),
                controls.button(_("Play it anyway"), "insist", {"yes": True}),
            ]
        elif self.hint:
            show_reason(view.scene, self.hint.reason.cells, "purple")
            suggest(view, self.hint.move, "purple")
            why = simple_sentence(self.hint.reason, seat, names)
            view.prompt = why if has_hand else joined([_("Try the purple move."), why])
            view.announcement = joined([_("Try the purple move."), move_entry(self.hint.move)])
        elif self.hint_wanted:
            view.prompt, view.busy = _("Looking for a good move …"), True
