"""A review that another mode opens on a copy of its game."""

from typing import Any

from vollschaf._base.text import Words
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.mode import Mode
from vollschaf._boards.requests import Reply, malformed
from vollschaf._boards.review.mode import Review
from vollschaf._boards.table import Seats, Table
from vollschaf._boards.views import View
from vollschaf._records import Game


class SideReview(Review):
    """A review whose only way out leads back to `home`, so that nothing of that mode gets lost."""

    OFFERS_PLAY = False

    def __init__(self, game: Game, home: Mode, way_back: Words, traits: dict[str, Any]) -> None:
        table = Table(game, Seats.recorded(game))
        super().__init__(ViewerContext(table, language=home.context.language, coordinates=home.context.coordinates))
        self._home, self._way_back, self._traits = home, way_back, traits

    def traits(self) -> dict[str, Any]:
        return super().traits() | self._traits

    def on_switch(self, to: str) -> Reply:
        if to != self._home.NAME:
            raise malformed("to")
        self._home.context.language, self._home.context.coordinates = self.context.language, self.context.coordinates
        return Reply(switch=self._home)

    def with_tabs(self, view: View) -> View:
        view = super().with_tabs(view)
        view.panel[0] = controls.button(self._way_back, "switch", {"to": self._home.NAME}, icon="undo", look="primary")
        return view
