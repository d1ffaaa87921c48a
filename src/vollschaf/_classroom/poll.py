"""One position, in which a pupil hands in one move."""

from collections.abc import Callable, Sequence

from vollschaf._base.text import _
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.games.position_view import explain_click, position_view
from vollschaf._boards.mode import Mode
from vollschaf._boards.table import Refusal
from vollschaf._boards.views import View
from vollschaf._records import Game, tree_of
from vollschaf._records.tries import Try
from vollschaf._rules import LayTile, PlaceStack, Position
from vollschaf._rules.moves import as_move
from vollschaf._rules.sentences import COLOUR_NAMES
from vollschaf.hexes import Hex


class Poll(Mode):
    NAME = "poll"

    def __init__(
        self, context: ViewerContext, position: Position, tries: Sequence[Try], on_try: Callable[[Try], None]
    ) -> None:
        super().__init__(context)
        self._game, self._on_try = Game(position), on_try
        for earlier in tries[:1]:
            self._game.play(earlier.text)

    def state_key(self) -> int:
        return self._game.ply

    def on_move(self, move: str) -> None:
        self._expect_no_move_yet()
        self._game.play(made := as_move(move))
        cells = (
            made.cells if isinstance(made, LayTile) else (made.cell if isinstance(made, PlaceStack) else made.target,)
        )
        self._on_try(Try(0, cells, str(made), None, True))

    def on_probe(self, cell: Hex, origin: Hex | None) -> None:
        self._expect_no_move_yet()
        explain_click(self._game.position, cell, origin)

    def _expect_no_move_yet(self) -> None:
        if self._game.ply:
            raise Refusal("handed_in", _("Thank you! Your move has been handed in."))

    def view(self) -> View:
        node, seat = tree_of(self._game).cursor, self._game.start.to_move or 0
        view = position_view(node, may_move=not node.ply)
        view.status = view.announcement = (
            _("Thank you! Your move has been handed in.")
            if node.ply
            else _("What would you play for {name}?", name=COLOUR_NAMES[seat])
        )
        view.seat = seat
        view.news = ""
        view.tools = [self.coordinates_tool(), self.help_tool()]
        self.with_marks(view.scene)
        return view
