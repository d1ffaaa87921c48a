"""Lists a node's moves, each with a first guess at its merit."""

from vollschaf._engine.search.kernel.board import SearchBoard, beside, is_placing, pack_move, placing_move, slide
from vollschaf._engine.search.kernel.primitives import greater, size, span
from vollschaf._engine.search.kernel.tree import INFINITY, PathNode, SearchTree

BALANCED = 4 * INFINITY
"""Added to the merit of each slide's best balanced split, and taken from that of its other splits."""


def list_moves(board: SearchBoard, tree: SearchTree, node: PathNode, sizes: int) -> None:
    """Lists each slide with the smallest split, the largest, the best balanced, and about `sizes` others; and without
    those that leave spare sheep boxed in for nothing.
    """
    node.tried = node.scored = node.last = node.first
    if node.only_move:
        add_move(tree, node, node.only_move, BALANCED)
        return
    placing = is_placing(board)
    cells = board.outer & board.free if placing else board.own[node.mover] & board.tall
    while cells:
        cell = span(cells) - 1
        cells ^= 1 << cell
        exits = board.near[cell] & board.free
        if placing:
            add_move(tree, node, placing_move(board, node.mover, cell), BALANCED + size(exits))
            continue
        for direction in range(6):
            if board.rays[6 * cell + direction] & exits:
                _add_splits(board, tree, node, cell, slide(board, cell, direction), sizes)


def add_move(tree: SearchTree, node: PathNode, move: int, score: int) -> None:
    tree.moves[node.last], tree.scores[node.last] = move, score
    node.last += 1


def _add_splits(board: SearchBoard, tree: SearchTree, node: PathNode, origin: int, target: int, sizes: int) -> None:
    free, most = board.free ^ 1 << target, board.sheep[origin] - 1
    behind, ahead = _elbow_room(board, origin, free), _elbow_room(board, target, free)
    balanced, merit = _balance(most, behind, ahead), _merit(board, node.mover, origin, target, free)
    add_move(tree, node, pack_move(origin, target, balanced), BALANCED + merit)
    merit -= BALANCED
    if not (behind and ahead):
        return
    stride = 1 + most // (sizes + 1) if sizes else most
    if balanced != 1:
        add_move(tree, node, pack_move(origin, target, 1), merit - 16)
    if balanced != most:
        add_move(tree, node, pack_move(origin, target, most), merit - 16)
    for sheep in range(2 + (balanced - 2) % stride, most, stride):
        if sheep != balanced:
            add_move(tree, node, pack_move(origin, target, sheep), merit - 8 * abs(sheep - balanced))


def balanced_split(board: SearchBoard, origin: int, target: int) -> int:
    """How many sheep to move, so that each stack has them in proportion to its room."""
    free = board.free ^ 1 << target
    return _balance(board.sheep[origin] - 1, _elbow_room(board, origin, free), _elbow_room(board, target, free))


def _balance(most: int, behind: int, ahead: int) -> int:
    return 1 + (2 * (most - 1) * ahead + behind + ahead) // greater(2 * (behind + ahead), 1)


def _elbow_room(board: SearchBoard, cell: int, free: int) -> int:
    exits = board.near[cell] & free
    return size(exits) + size(exits | beside(board, exits) & free)


def _merit(board: SearchBoard, mover: int, origin: int, target: int, free: int) -> int:
    """High for saving many sheep from a narrow place, and for hemming in many of an opponent's."""
    merit = 24 * (board.sheep[origin] - 1) // (1 + size(board.near[origin] & board.free) ** 2)
    merit += 4 * size(board.near[target] & free)
    touched = board.near[target] & board.tall & ~(1 << origin)
    while touched:
        cell = span(touched) - 1
        touched ^= 1 << cell
        harm = 24 * (board.sheep[cell] - 1) // (1 + size(board.near[cell] & free) ** 2)
        merit += -harm if board.own[mover] >> cell & 1 else harm
    return merit
