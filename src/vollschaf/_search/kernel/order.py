"""In which order a proof tries its moves: those first that are likely to reach the goal, and quick to prove.

Nothing here bears on the result. Scores are in the evaluation's units, and were tuned for few nodes in close games.
"""

from vollschaf._search.kernel.board import Board
from vollschaf._search.kernel.evaluation import PASTURE, evaluate
from vollschaf._search.kernel.primitives import lesser, size, span
from vollschaf._search.kernel.tree import Node

AMPLE = 100  # Surplus beyond this counts half.
SURE = 70  # For each pasture of lead that a move makes sure of.
REPLY = 12  # Against each slide that it leaves the other side.
CONTESTED = 90  # For landing in a contested region.


def aim_of(node: Node) -> int:
    """The goal of `node` in the evaluation's units."""
    return (2 * node.beta - 1) * PASTURE // 4


def surplus_of(board: Board, node: Node, mover: int) -> int:
    """By how much the evaluation, with `mover` to move, exceeds the goal of `node`."""
    board.hero = node.mover
    return evaluate(board, mover) - aim_of(node)


def appeal(surplus: int) -> int:
    return lesser(surplus, (surplus + AMPLE) // 2)


def ease(board: Board, node: Node, child: Node) -> int:
    """How short a proof to expect after the move from `node` to `child`, which is on the board."""
    score = SURE * ((child.least if child.mover == node.mover else -child.most) - node.least)
    stacks = board.tall & board.own[1 - node.mover]
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        score -= REPLY * size(board.near[cell] & board.free)
    return score


def merit(board: Board, node: Node, origin: int, target: int) -> int:
    """A first guess at a slide: high for saving many sheep from a narrow place, and for hemming in the other side's."""
    free, around = board.free ^ 1 << target, board.near[target]
    score = _danger(board, origin, board.free) + CONTESTED * (node.contested >> target & 1)
    score += 4 * size(around & free) + 3 * size(around & (board.own[0] | board.own[1])) - 5 * (around >> origin & 1)
    touched = around & board.tall & ~(1 << origin)
    while touched:
        cell = span(touched) - 1
        touched ^= 1 << cell
        harm = _danger(board, cell, free)
        score += -harm if board.own[node.mover] >> cell & 1 else harm
    return score


def _danger(board: Board, cell: int, free: int) -> int:
    """What a stack has at stake: its spare sheep, the more so the fewer exits it has."""
    exits = size(board.near[cell] & free)
    return (board.sheep[cell] - 1) * (1 + 33 // (1 + exits + exits * exits))
