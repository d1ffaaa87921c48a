"""The tree of moves behind a game. Nothing here recurses, so no game is too deep."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from vollschaf._records.marks import NO_MARKS, Marks
from vollschaf._rules import Move, NotationError, Position

MAX_MOVES = 50_000
MAX_COMMENT = 10_000


@dataclass(eq=False, slots=True, repr=False)
class Node:
    position: Position
    move: Move | None = None
    parent: "Node | None" = None
    ply: int = 0
    number: int = 0
    children: dict[Move, "Node"] = field(default_factory=dict)  # The main line comes first.
    visited: "Node | None" = None  # The child that redo returns to.
    comment: str = ""
    marks: Marks = NO_MARKS

    def path(self) -> list["Node"]:
        """From the root to this node."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def main_child(self) -> "Node | None":
        return next(iter(self.children.values()), None)

    def main_end(self) -> "Node":
        node = self
        while child := node.main_child():
            node = child
        return node

    def onward(self) -> "Node | None":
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


class Tree:
    """Nodes by number, a cursor, and who plays."""

    def __init__(self, start: Position) -> None:
        self.root = self.cursor = Node(start)
        self.nodes = {0: self.root}
        self.names = ("",) * start.players
        self.bots: dict[int, str] = {}
        self._last_number = 0

    def grow(self, node: Node, move: Move) -> Node:
        """The child that `move` leads to, added if it is new."""
        if move not in node.children:
            position = node.position.after(move)
            if len(self.nodes) > MAX_MOVES:
                raise NotationError("too_many_moves", limit=MAX_MOVES)
            self._last_number += 1
            child = Node(position, move, node, node.ply + 1, self._last_number)
            node.children[move] = self.nodes[child.number] = child
        return node.children[move]

    def visit(self, node: Node) -> None:
        self.cursor = node
        while node.parent:
            node.parent.visited, node = node, node.parent

    def line(self) -> list[Node]:
        """From the root through the cursor, as far as redo goes."""
        nodes = self.cursor.path()
        while node := nodes[-1].onward():
            nodes.append(node)
        return nodes

    def promote(self, node: Node) -> None:
        while node.parent and node.move:
            node.parent.children = {node.move: node} | node.parent.children
            node = node.parent

    def prune(self, node: Node) -> None:
        """Removes `node` and all that follows it, and puts the cursor before it."""
        if node.parent and node.move:
            for gone in [node, *node.written_order()]:
                if isinstance(gone, Node):
                    del self.nodes[gone.number]
            del node.parent.children[node.move]
            node.parent.visited = None
            self.visit(node.parent)

    def regraft(self, parent: Node, children: list[Node]) -> None:
        """Takes back a `prune`, given the children that `parent` had before it."""
        lost = [child for child in children if child.move not in parent.children]
        nodes = [node for child in lost for node in (child, *child.written_order()) if isinstance(node, Node)]
        if len(self.nodes) + len(nodes) > MAX_MOVES + 1:
            raise NotationError("too_many_moves", limit=MAX_MOVES)
        parent.children = {child.move: child for child in children if child.move} | parent.children
        self.nodes |= {node.number: node for node in nodes}
