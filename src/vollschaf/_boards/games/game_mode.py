"""What playing and reviewing share: the table's game, shown at its cursor."""

from collections.abc import Callable
from functools import partial
from typing import Any

from vollschaf._base.checks import excerpt, whole_number
from vollschaf._base.text import Words
from vollschaf._boards.games.names import seat_names
from vollschaf._boards.games.position_view import explain_click
from vollschaf._boards.games.table_mode import TableMode
from vollschaf._boards.table.shelf import EarlierWork
from vollschaf._boards.tours import game_page
from vollschaf._records import Game, Marks
from vollschaf._records.game_writer import write_game
from vollschaf._records.marks import NO_MARKS
from vollschaf._records.tree import Node, Tree
from vollschaf._rules import Move, Position
from vollschaf.hexes import Hex


def as_game(subject: Game | Position) -> Game:
    if not isinstance(subject, Game | Position):
        raise TypeError(f"Expected a Game or a Position, not {excerpt(subject)}. Game.load(path) opens a file.")
    return subject if isinstance(subject, Game) else Game(subject)


class GameMode(TableMode):
    SHOWS_A_GAME = True

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def tree(self) -> Tree:
        return self.table.tree

    @property
    def node(self) -> Node:
        return self.tree.cursor

    @property
    def seats(self) -> frozenset[int]:
        """The seats that this viewer may move."""
        everyone = frozenset(range(self.game.start.players))
        return everyone - self.table.seats.guests if self.context.seats is None else self.context.seats

    @property
    def given_names(self) -> list[str]:
        """The names of the people at the table. Those of other seats are empty."""
        return seat_names(self.context.profile, self.table.seats, self.game.names, self.seats)

    @property
    def names(self) -> list[Words]:
        return self.table.seats.names(self.given_names)

    @property
    def marks(self) -> Marks:
        return self.node.marks

    def set_marks(self, marks: Marks) -> None:
        self.tree.mark_changed()
        self.node.marks = marks

    def state_key(self) -> object:
        return self.table.revision

    def saved_page(self, language: str) -> Callable[[], str]:
        return partial(game_page, self.game, language, coordinates=self.context.shown_system)

    def record(self) -> str:
        return write_game(self.tree)

    def traits(self) -> dict[str, Any]:
        node = self.node
        return super().traits() | {
            "game": self.game,
            "position": node.position,
            "last_move": node.move,
            "ply": node.ply,
        }

    def try_move(self, move: Move) -> None:
        self.game.play(move)

    def set_game(self, game: Game | Position) -> None:
        if game is not self.game:
            self.table.replace(as_game(game))

    def set_position(self, position: Position) -> None:
        """Follows the position within the game if it can, so that a linked board keeps the history."""
        if not isinstance(position, Position):
            raise TypeError(f"Expected a Position, not {excerpt(position)}.")
        here = self.position
        for node in self.tree.line():
            if node.position == position:
                return self.game.go_to(node.ply)
        grown = len(position.cells) + len(position.stacks) - len(here.cells) - len(here.stacks)
        for move in here.legal_moves() if grown in (1, 4) else ():
            if here.after(move) == position:
                return self.try_move(move)
        return self.set_game(position)

    def set_ply(self, ply: int) -> None:
        """Stops at either end of the line, as a slider linked to it may be longer."""
        self.game.go_to(max(0, min(whole_number("ply", ply, least=None), len(self.game.line))))

    def on_probe(self, cell: Hex, origin: Hex | None) -> None:
        explain_click(self.position, cell, origin)

    def on_wipe(self) -> None:
        if self.marks != NO_MARKS:
            self.table.set_aside(EarlierWork("marks", self.game.notation(), seats=self.table.seats))
        super().on_wipe()
