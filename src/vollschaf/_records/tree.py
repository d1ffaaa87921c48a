"""The tree of moves behind a game. Nothing here recurses, so no game is too deep."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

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


class Tree(SharedState):
    """A game as the rest of the package sees it, through `tree_of(game)`."""

    def __init__(self, start: Position) -> None:
        super().__init__()
        self.root = self.cursor = Node(start, deque())
        self.in_play = self.root  # Where play has got to. The cursor may be elsewhere, to look.
        self.nodes = {0: self.root}
        self.names = ("",) * start.players
        self.bots: dict[int, str] = {}
        self.revision = 0  # Counts the cursor's moves.
        self._last_number = 0

    def has_work(self) -> bool:
        """Whether the game has any moves, comments or marks."""
        return bool(self.root.children or self.root.comment or self.root.marks != NO_MARKS)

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
        while node.parent and node.move:
            node.parent.children = {node.move: node} | node.parent.children
            node = node.parent

    @changes_state
    def prune(self, node: Node) -> None:
        """Removes `node` and all that follows it, and puts the cursor before it."""
        if node.parent and node.move:
            self.visit(node.parent)
            node.parent.visited = None
            del node.parent.children[node.move]
            for gone in node.below():
                del self.nodes[gone.number]

    @changes_state
    def restore(self, parent: Node, children: list[Node]) -> None:
        """Takes back a `prune`, given the children that `parent` had before it."""
        lost = [child for child in children if child.move not in parent.children]
        nodes = [node for child in lost for node in child.below()]
        if len(self.nodes) + len(nodes) > MAX_MOVES + 1:
            raise NotationError("too_many_moves", limit=MAX_MOVES)
        self.nodes |= {node.number: node for node in nodes}
        parent.children = {child.move: child for child in children if child.move} | parent.children
