"""A review that another mode opens on a copy of its game."""

from typing import Any

from vollschaf._base.text import Words
from vollschaf._modes.base import controls
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import Mode
from vollschaf._modes.base.requests import Reply, malformed
from vollschaf._modes.base.views import View
from vollschaf._modes.review.mode import Review
from vollschaf._records import Game
from vollschaf._table import Seats, Table


class SideReview(Review):
    """A review whose only way out leads back to `home`, so that nothing of that mode gets lost."""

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
