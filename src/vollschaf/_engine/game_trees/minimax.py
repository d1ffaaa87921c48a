"""Textbook minimax and alpha-beta, on a tree that keeps a note of what happened at each node."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Literal

from vollschaf._rules import Move, Position
from vollschaf._rules.position import result_for


@dataclass(eq=False)
class MinimaxNode:
    """The `position` after `move`. If alpha-beta has cut its search short, `value` is only a bound."""

    position: Position
    move: Move | None = None
    children: list["MinimaxNode"] = field(default_factory=list, repr=False)
    value: float | None = None
    bound: Literal["exactly", "at least", "at most"] = "exactly"
    skipped: bool = False

    def walk(self) -> Iterator["MinimaxNode"]:
        """Yields this node and all below it, in the order of a search."""
        yield self
        for child in self.children:
            yield from child.walk()


def result(position: Position) -> int:
    """Returns the result for red if the game ended now: +1 for a win, 0 for a shared one, -1 for a loss."""
    return result_for(position, 0)


def count_positions(position: Position, limit: int, depth: float = inf) -> int:
    """Returns the size of the tree, but stops counting at `limit`."""
    count, waiting = 1, [(position, depth)]
    while waiting and count < limit:
        position, depth = waiting.pop()
        moves = position.legal_moves() if depth > 0 else []
        count += len(moves)
        if count < limit:
            waiting += [(position.after(move), depth - 1) for move in moves]
    return min(count, limit)


def grow(position: Position, depth: float = inf, move: Move | None = None) -> MinimaxNode:
    moves = position.legal_moves() if depth > 0 else []
    return MinimaxNode(position, move, [grow(position.after(move), depth - 1, move) for move in moves])


def search(
    root: MinimaxNode, evaluate: Callable[[Position], float], *, prune: bool, window: tuple[float, float] = (-inf, inf)
) -> float:
    """Gives each node its value. Red maximises and everyone else minimises. Every leaf lies within `window`."""
    least, most = window

    def visit(node: MinimaxNode, alpha: float, beta: float) -> tuple[float, float]:
        """Returns the least and the most that `node` may be worth."""
        if not node.children:
            node.value = evaluate(node.position)
            return node.value, node.value
        entered_below, red, ranges = beta, node.position.to_move == 0, []
        for child in node.children:
            if prune and alpha >= beta:
                for unseen in child.walk():
                    unseen.skipped = True
                ranges.append((least, most))
            else:
                low, high = visit(child, alpha, beta)
                ranges.append((low, high))
                alpha, beta = (max(alpha, low), beta) if red else (alpha, min(beta, high))
        low, high = map(max if red else min, zip(*ranges, strict=True))
        node.value = low if low >= entered_below else high
        if low != high:
            node.bound = "at least" if low >= entered_below else "at most"
        return low, high

    return visit(root, least, most)[0]
