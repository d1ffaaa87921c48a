"""What playing and reviewing share: a game, and the ways it gets in and out."""

import binascii
from base64 import b64decode
from typing import Any

from vollschaf._drawing import draw
from vollschaf._drawing.scene import Data
from vollschaf._modes import controls
from vollschaf._modes.mode import Mode, View
from vollschaf._modes.position_view import explain_click, position_view
from vollschaf._modes.requests import Reply, Request, download, malformed
from vollschaf._modes.seats import Seats
from vollschaf._records import Game, Marks
from vollschaf._records.files import MAX_TEXT, decode
from vollschaf._records.tree import Node
from vollschaf._rules import NotationError, Position
from vollschaf._rules.errors import excerpt
from vollschaf._text import LANGUAGES, Words
from vollschaf._text import board as words
from vollschaf._text.game import move_entry, player_names

OPEN_TOOL: Data = {"kind": "open", "label": words.OPEN}


def as_game(subject: Game | Position) -> Game:
    if not isinstance(subject, Game | Position):
        raise TypeError(f"Expected a Game or a Position, not {excerpt(subject)}. Game.load(path) opens a file.")
    return subject if isinstance(subject, Game) else Game(subject)


def mover(node: Node) -> int:
    """The seat that made the move leading to `node`."""
    return (node.parent and node.parent.position.to_move) or 0


def list_entry(node: Node) -> Data:
    return {"node": node.number, "ply": node.ply, "seat": mover(node), "label": node.move and move_entry(node.move)}


class GameMode(Mode):
    def __init__(self, game: Game, seats: Seats) -> None:
        super().__init__()
        self._game = game
        self.seats = seats

    @property
    def game(self) -> Game:
        return self._game

    @property
    def node(self) -> Node:
        return self._game._tree.cursor

    @property
    def names(self) -> list[Words]:
        return player_names(self._game.names)

    @property
    def marks(self) -> Marks:
        return self.node.marks

    def set_marks(self, marks: Marks) -> None:
        with self._game._tree.changing() as tree:
            tree.cursor.marks = marks

    def moment(self) -> object:
        return self.node

    def record(self) -> str:
        return self._game.notation()

    def traits(self) -> dict[str, Any]:
        node = self.node
        return super().traits() | {
            "game": self._game,
            "position": node.position,
            "last_move": node.move,
            "ply": node.ply,
        }

    def game_view(self, *, may_move: bool = True) -> View:
        node = self.node
        return position_view(
            node.position, last_move=node.move, last_mover=mover(node), names=self.names, may_move=may_move
        )

    def way_back(self) -> list[Data]:
        """A slip on "New" or "Open" loses nothing: the game that was replaced is a click away."""
        return [controls.button(words.EARLIER_GAME, "earlier_game", icon="undo")] if self.earlier else []

    def replace_game(self, game: Game, seats: Seats) -> None:
        if self._game.line:
            self.earlier = self._game, self.seats
        self._game, self.seats, self.alert = game, seats, ""

    def set_game(self, game: Game | Position) -> None:
        if game is not self._game:
            game = as_game(game)
            self.replace_game(game, self.seats.resized(game.start.players))

    def set_position(self, position: Position) -> None:
        """Follows the position within the game if it can, so that a linked board keeps the history."""
        if not isinstance(position, Position):
            raise TypeError(f"Expected a Position, not {excerpt(position)}.")
        here = self.node.position
        for node in self._game._tree.line():
            if node.position == position:
                return self._game.go_to(node.ply)
        grown = len(position.cells) + len(position.stacks) - len(here.cells) - len(here.stacks)
        for move in here.legal_moves() if grown in (1, 4) else ():
            if here.after(move) == position:
                return self._game.play(move)
        return self.set_game(position)

    def set_ply(self, ply: int) -> None:
        """Stops at either end of the line, as a slider linked to it may be longer."""
        self._game.go_to(max(0, min(ply, len(self._game.line))))

    def on_probe(self, request: Request) -> None:
        explain_click(self.node.position, request)

    def on_earlier_game(self, request: Request) -> None:
        if self.earlier:
            earlier, self.earlier = self.earlier, None
            self.replace_game(*earlier)

    def on_open(self, request: Request) -> None:
        try:
            data = b64decode(request.text("data"), validate=True)
        except (binascii.Error, ValueError):
            raise malformed("data") from None
        if len(data) > MAX_TEXT:
            raise NotationError("too_large", limit=MAX_TEXT)
        game = Game.parse(decode(data))
        self.replace_game(game, Seats.recorded(game, self.seats.seed))

    def on_download(self, request: Request) -> Reply:
        match request.choice("what", ("game", "page", "picture")):
            case "game":
                return download("game.sheep", self._game.notation())
            case "page":
                return download("game.html", self._game.html(language=request.choice("language", LANGUAGES)))
            case _:
                return download("position.svg", self.picture())

    def picture(self) -> str:
        return draw(self._game, coordinates=self.coordinates).svg
