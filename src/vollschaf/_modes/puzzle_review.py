"""The review of a solved puzzle, with the way back."""

from typing import Any

from vollschaf._drawing.scene import Data
from vollschaf._modes import controls
from vollschaf._modes.mode import Mode, View
from vollschaf._modes.requests import Reply, Request
from vollschaf._modes.review import Review
from vollschaf._modes.seats import Seats
from vollschaf._records import Game
from vollschaf._text import puzzle as words


class PuzzleReview(Review):
    """It leads nowhere but back, so that what has been solved can't get lost."""

    def __init__(self, game: Game, puzzles: Mode, progress: dict[str, Any]) -> None:
        super().__init__(game, Seats.recorded(game))
        self._puzzles, self._progress = puzzles, progress

    def traits(self) -> dict[str, Any]:
        return super().traits() | self._progress

    def on_switch(self, request: Request) -> Reply:
        return Reply(switch=request.choice("to", [self._puzzles.NAME]))

    def successor(self, name: str) -> Mode:
        return self._puzzles

    def view(self) -> View:
        view = super().view()
        back = controls.button(words.BACK, "switch", {"to": self._puzzles.NAME}, icon="undo", look="primary")
        view.panel, view.tools = [back, *_without_exits(view.panel)], _without_exits(view.tools)
        return view


def _without_exits(blocks: list[Data]) -> list[Data]:
    return [
        block | {"blocks": _without_exits(block["blocks"])} if block["kind"] == "row" else block
        for block in blocks
        if block.get("request", {}).get("type") != "switch"
    ]
