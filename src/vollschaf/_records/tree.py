"""The tree of moves behind a game. Nothing here recurses, so no game is too deep."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from vollschaf._base.changes import SharedState, changes_state
from vollschaf._records.marks import NO_MARKS, Marks
from vollschaf._rules import Move, NotationError, Position

MAX_MOVES = 50_000
MAX_COMMENT = 10_000
_KEPT_PASTURES = 600_000
"""A tree keeps its newest positions, with about so many pastures together, and plays the others again when asked."""


@dataclass(eq=False, slots=True, repr=False)
class Node:
    _position: Position | None
    _kept: deque["Node"]
    move: Move | None = None
    parent: "Node | None" = None
    ply: int = 0
    number: int = 0
    seat: int = 0  # Who made the move.
    text: str = ""  # Of the move, which each view and each save needs again.
    children: dict[Move, "Node"] = field(default_factory=dict)  # The main line comes first.
    visited: "Node | None" = None  # The child that redo returns to.
    comment: str = ""
    marks: Marks = NO_MARKS
    finding: dict[str, Any] | None = None  # What a report says of the move, as JSON.
    is_tried: bool = False  # The move was added in a review, and nobody has played it since.

    @property
    def position(self) -> Position:
        node, forgotten = self, []
        while (position := node._position) is None:
            forgotten.append(node)
            node = node.parent or node
        for node in reversed(forgotten):
            position = position.after(node.move or "")
            node._keep(position)
        return position

    def _keep(self, position: Position) -> None:
        self._position = position
        self._kept.append(self)
        if len(self._kept) * max(64, len(position.cells)) > _KEPT_PASTURES:
            self._kept.popleft()._position = None

    @property
    def is_played_end(self) -> bool:
        """Whether the game ends here, with a move that was not only tried."""
        return not self.is_tried and self.position.to_move is None

    @property
    def origin(self) -> tuple["Node", Move]:
        """The parent and the move from it. The root has neither."""
        if self.parent is None or self.move is None:
            raise ValueError("No move leads to the start.")
        return self.parent, self.move

    def path(self) -> list["Node"]:
        """Returns the nodes from the root to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def below(self) -> list["Node"]:
        """Returns this node and all that follow it, in the order of the game's file."""
        return [self, *(item for item in self.written_order() if isinstance(item, Node))]

    def main_child(self) -> "Node | None":
        return next(iter(self.children.values()), None)

    def main_end(self) -> "Node":
        node = self
        while child := node.main_child():
            node = child
        return node

    def redo_child(self) -> "Node | None":
        return self.visited or self.main_child()

    def written_order(self) -> Iterator["Node | Literal['(', ')']"]:
        """The moves after this node as books print them: a move, its alternatives in brackets, then what follows."""
        pending: list[tuple[Node | Literal["(", ")"], bool]] = [(self, True)]
        while pending:
            item, expand = pending.pop()
            if isinstance(item, str) or not expand:
                yield item
            elif item.children:
                main, *others = item.children.values()
                pending.append((main, True))
                for other in reversed(others):
                    pending += [(")", False), (other, True), (other, False), ("(", False)]
                pending.append((main, False))


class Cut(NamedTuple):
    """Moves that were deleted from `tree`: `node` and all below it."""

    tree: "Tree"
    node: Node
    place: int  # Among its siblings.
    in_play: Node | None  # Where play had got to, if that was among these moves.


class Tree(SharedState):
    """A game as the rest of the package sees it, through `tree_of(game)`."""

    def __init__(self, start: Position) -> None:
        super().__init__()
        self.root = self.cursor = Node(start, deque())
        self.in_play = self.root  # The end of the line that was played. The cursor is only where someone is looking.
        self.nodes = {0: self.root}
        self.names = ("",) * start.players
        self.bots: dict[int, str] = {}
        self.revision = 0  # Counts the cursor's moves.
        self._last_number = 0

    def has_work(self) -> bool:
        """Whether the game has any moves, comments or marks."""
        return bool(self.root.children or self.root.comment or self.root.marks != NO_MARKS)

    @property
    def game_end(self) -> Node:
        """The end of the played line. Where moves were only ever tried, that of the main line stands in for it."""
        return self.root.main_end() if self.in_play is self.root else self.in_play

    def last_on_path_to(self, end: Node) -> Node:
        """The cursor if it lies on the way to `end`, and otherwise the node at which its line leaves that way."""
        on_the_way = set(end.path())
        return next(node for node in reversed(self.cursor.path()) if node in on_the_way)

    def tried_places(self) -> list[int]:
        """Where the moves that were only tried stand in the game's file, which itself doesn't say so."""
        return [place for place, node in enumerate(self.root.below()) if node.is_tried]

    def mark_tried(self, places: Iterable[int]) -> None:
        tried = set(places)
        for place, node in enumerate(self.root.below()):
            node.is_tried |= place in tried

    def holds(self, node: Node) -> bool:
        return self.nodes.get(node.number) is node

    @changes_state
    def grow(self, node: Node, move: Move) -> Node:
        """Returns the child that `move` leads to, and adds it first if it is new."""
        if move not in node.children:
            before = node.position
            position = before.after(move)
            if len(self.nodes) > MAX_MOVES:
                raise NotationError("too_many_moves", limit=MAX_MOVES)
            self._last_number += 1
            child = Node(None, node._kept, move, node, node.ply + 1, self._last_number, before.to_move or 0, str(move))
            child._keep(position)
            node.children[move] = self.nodes[child.number] = child
        return node.children[move]

    @changes_state
    def visit(self, node: Node, *, play: bool = False) -> None:
        """Moves the cursor to `node`. With `play` the game goes on from there; otherwise someone is only looking."""
        self.revision += node is not self.cursor
        self.cursor, self.in_play = node, node if play else self.in_play
        while node.parent:
            node.parent.visited, node = node, node.parent

    def line(self) -> list[Node]:
        """Returns the nodes from the root through the cursor, and on as far as redo would go."""
        nodes = self.cursor.path()
        while node := nodes[-1].redo_child():
            nodes.append(node)
        return nodes

    @changes_state
    def promote(self, node: Node) -> None:
        """Makes the line through `node` the main line. It counts as played, unless `node` already does."""
        if node not in self.in_play.path():
            self.in_play = node.main_end()
        while node.parent and node.move:
            node.parent.children = {node.move: node} | node.parent.children
            node = node.parent

    @changes_state
    def prune(self, node: Node) -> Cut:
        """Removes `node`, which is not the root, and all that follows it. The cursor goes before it."""
        parent, move = node.origin
        was_played = node in self.in_play.path()
        cut = Cut(self, node, list(parent.children).index(move), self.in_play if was_played else None)
        self.visit(parent, play=was_played)
        parent.visited = None
        del parent.children[move]
        for gone in node.below():
            del self.nodes[gone.number]
        return cut

    @changes_state
    def restore(self, cut: Cut) -> bool:
        """Takes back a `prune`, and merges its moves with any that have been made again since.

        Returns False if a comment or a drawing was left out, because its move has got another.
        """
        lead_in, deleted = cut.node.path()[1:-1], cut.node.below()
        if len(self.nodes) + len(lead_in) + len(deleted) > MAX_MOVES + 1:
            raise NotationError("too_many_moves", limit=MAX_MOVES)
        twins = {cut.node.path()[0]: self.root}
        newest = self._last_number
        for old in [*lead_in, *deleted]:
            parent, move = old.origin
            twin = twins[old] = self.grow(twins[parent], move)
            twin.is_tried = old.is_tried and (twin.is_tried or twin.number > newest)
        first = twins[cut.node]
        parent = first.origin[0]
        if first.number > newest:
            siblings = list(parent.children.items())
            siblings.insert(cut.place, siblings.pop())
            parent.children = dict(siblings)
        if cut.in_play and self.in_play in twins[cut.in_play].path():
            self.in_play = twins[cut.in_play]
        self.visit(parent)
        copied = [_copy_notes(old, twins[old]) for old in deleted]
        return all(copied)


def _copy_notes(old: Node, new: Node) -> bool:
    """Fills in what `new` lacks, and says whether it then has all that `old` had."""
    new.finding = new.finding or old.finding
    new.comment = new.comment or old.comment
    if new.marks == NO_MARKS:
        new.marks = old.marks
    return old.comment in new.comment and old.marks in (NO_MARKS, new.marks)
