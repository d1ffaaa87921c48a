"""A game: a tree of moves, the line in it that was played, and a cursor."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from vollschaf._base.changes import atomic, locked
from vollschaf._base.checks import as_whole
from vollschaf._base.files import FilePath, save_as
from vollschaf._records.files import check_size, decode, read_bytes
from vollschaf._records.game_reader import read_game
from vollschaf._records.game_writer import write_game
from vollschaf._records.marks import valid_label, valid_text
from vollschaf._records.tree import MAX_COMMENT, Node, Tree
from vollschaf._rules import Move, Position, Stack
from vollschaf._rules.errors import excerpt
from vollschaf._rules.moves import as_move
from vollschaf.hexes import Hex


class Game:
    """The moves played from `start` (by default the bare table for two), with variations and comments."""

    def __init__(self, start: Position | None = None, *, names: Sequence[str] | None = None) -> None:
        if start is not None and not isinstance(start, Position):
            raise TypeError(f"A game starts from a Position, not from {excerpt(start)}.")
        self._tree = Tree(start or Position.empty())
        if names is not None:
            self.names = names

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._tree.root.position

    @property
    def position(self) -> Position:
        """The position at the cursor."""
        return self._tree.cursor.position

    @property
    def ply(self) -> int:
        """How many moves lie before the cursor."""
        return self._tree.cursor.ply

    @property
    def moves(self) -> list[Move]:
        """The moves from the start to the cursor."""
        return [node.move for node in self._tree.cursor.path() if node.move]

    @property
    def line(self) -> list[Move]:
        """`moves`, and those that `redo` would add."""
        return [node.move for node in self._tree.line() if node.move]

    @property
    def variations(self) -> list[Move]:
        """The moves that have been tried at the cursor, the main one first."""
        return list(self._tree.cursor.children)

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names by seat; `""` for one who goes by their colour."""
        return self._tree.names

    @names.setter
    @atomic
    def names(self, names: Sequence[str]) -> None:
        if isinstance(names, str) or len(names) != self.start.players:
            raise ValueError(f"Expected a name for each of {self.start.players} players, not {excerpt(names)}.")
        self._tree.mark_changed()
        self._tree.names = tuple(map(valid_label, names))

    @property
    def comment(self) -> str:
        """The comment on the move before the cursor, or on the start."""
        return self._tree.cursor.comment

    @comment.setter
    @atomic
    def comment(self, text: str) -> None:
        self._tree.mark_changed()
        self._tree.cursor.comment = valid_text(text, MAX_COMMENT)

    @atomic
    def play(self, move: Move | str) -> None:
        """Makes a move. Where the game has got to, it is played; anywhere else it is a variation.

        At a board with bots or guests it is played wherever the cursor is, and they answer it.
        """
        tree = self._tree
        is_played = tree.cursor is tree.in_play or bool(tree.bots and tree.listeners)
        tree.visit(tree.grow(tree.cursor, as_move(move)), play=is_played)

    @atomic
    def undo(self) -> Move | None:
        """Steps back and returns the move taken back; None at the start."""
        left = self._tree.cursor
        self._tree.visit(left.parent or left)
        return left.move

    @atomic
    def redo(self) -> Move | None:
        """Steps forward along the line last visited and returns the move; None at its end."""
        node = self._tree.cursor.redo_child()
        self._tree.visit(node or self._tree.cursor)
        return node.move if node else None

    @atomic
    def go_to(self, ply: int) -> None:
        """Puts the cursor after the first `ply` moves of `line`."""
        line, number = self._tree.line(), as_whole(ply)
        if number is None or not 0 <= number < len(line):
            raise ValueError(f"This line has plies 0 to {len(line) - 1}, not {excerpt(ply)}.")
        self._tree.visit(line[number])

    @atomic
    def promote(self) -> None:
        """Makes the moves up to the cursor the main line. A variation then takes the place of the played game."""
        self._tree.promote(self._tree.cursor)

    @atomic
    def delete(self) -> None:
        """Removes the move before the cursor, and all that follows it."""
        if not self._tree.cursor.parent:
            raise ValueError("There is no move to delete: the cursor is at the start.")
        self._tree.prune(self._tree.cursor)

    @locked
    def notation(self) -> str:
        """The text of the game's file, which `Game.parse` reads back."""
        return write_game(self._tree)

    @staticmethod
    def parse(text: str) -> "Game":
        """Reads the text of a game file."""
        return game_of(read_game(text).tree)

    def save(self, path: FilePath) -> None:
        """Writes a `.sheep` file; as `.html` a page; or as `.svg` or `.gif` a picture that plays the game.

        If that fails, an older file at `path` is left whole.
        """
        from vollschaf._records.pictures import moving_game

        text = self.notation()
        check_size(text)
        formats: dict[str, Callable[[], str | bytes]] = {
            ".sheep": lambda: text,
            ".html": self.html,
            ".svg": lambda: moving_game(self).svg(),
            ".gif": lambda: moving_game(self).gif(),
        }
        save_as(path, formats)

    @staticmethod
    def load(path: FilePath) -> "Game":
        """Reads a `.sheep` file, all of it or not at all: `NotationError` names the line at fault."""
        return Game.parse(decode(read_bytes(path)))

    def html(self, *, language: str = "en", coordinates: bool = False) -> str:
        """A page that needs no network, in which the game and its variations can be stepped through."""
        from vollschaf._boards.tours import game_page

        return game_page(self, language, coordinates=coordinates)

    def _repr_stacks_(self) -> tuple[frozenset[Hex], Mapping[Hex, Stack]]:
        return self.position.cells, self.position.stacks

    def _repr_svg_(self) -> str:
        from vollschaf._records.pictures import draw

        return draw(self).svg

    def __str__(self) -> str:
        return str(self.position)

    def __repr__(self) -> str:
        return f"<Game of {self.start.players} players, at move {self.ply} of {len(self.line)}>"

    @locked
    def __reduce__(self) -> tuple[Any, ...]:
        return Game.parse, (self.notation(),), [node.visited and node.visited.move for node in self._nodes()]

    def __setstate__(self, visited: list[Move | None]) -> None:
        """A file doesn't say which way redo goes."""
        for node, move in zip(self._nodes(), visited, strict=True):
            node.visited = node.children[move] if move else None

    def _nodes(self) -> list[Node]:
        return self._tree.root.below()


def tree_of(game: Game) -> Tree:
    return game._tree


def game_of(tree: Tree) -> Game:
    game = Game.__new__(Game)
    game._tree = tree
    return game
