"""In which order a proof tries its moves: those first that are likely to reach the goal, and quick to prove.

Nothing here bears on the result. Scores are in the evaluation's units, and were tuned for few nodes in close games.
"""

from vollschaf._engine.search.kernel.board import HISTORY, SearchBoard, unpack_move
from vollschaf._engine.search.kernel.evaluation import PASTURE, evaluate
from vollschaf._engine.search.kernel.primitives import lesser, size, span
from vollschaf._engine.search.kernel.tree import PathNode

AMPLE = 100  # Surplus beyond this counts half.
SURE, SURE_ALONE = 45, 70  # For each pasture of lead that a move makes sure of; more if no region is contested.
REPLY = 26  # Against each slide that it leaves the other side.
CONTESTED = 90  # For landing in a contested region.
RELIABLE = 150  # For a slide that has lately always reached its goal.


def aim_of(node: PathNode) -> int:
    """The goal of `node` in the evaluation's units."""
    return (2 * node.beta - 1) * PASTURE // 4


def surplus_of(board: SearchBoard, node: PathNode, mover: int) -> int:
    """By how much the evaluation, with `mover` to move, exceeds the goal of `node`."""
    board.hero = node.mover
    return evaluate(board, mover) - aim_of(node)


def appeal(surplus: int) -> int:
    return lesser(surplus, (surplus + AMPLE) // 2)


def ease(board: SearchBoard, node: PathNode, child: PathNode) -> int:
    """How short a proof to expect after the move from `node` to `child`, which is on the board."""
    weight = SURE if node.contested else SURE_ALONE
    score = weight * ((child.least if child.mover == node.mover else -child.most) - node.least)
    stacks = board.tall & board.own[1 - node.mover]
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        score -= REPLY * size(board.near[cell] & board.free)
    return score


def merit(board: SearchBoard, node: PathNode, origin: int, target: int) -> int:
    """A first guess at a slide: high for saving many sheep from a narrow place, and for hemming in the other side's."""
    free, around = board.free ^ 1 << target, board.near[target]
    score = _danger(board, origin, board.free) + CONTESTED * (node.contested >> target & 1)
    score += 4 * size(around & free) + 3 * size(around & (board.own[0] | board.own[1])) - 5 * (around >> origin & 1)
    if node.contested:  # Filling one's own regions is another kind of task, which these two mislead.
        score += RELIABLE * board.history[_slot(node, origin, target)] // 1024 - 4 * board.sheep[origin]
    touched = around & board.tall & ~(1 << origin)
    while touched:
        cell = span(touched) - 1
        touched ^= 1 << cell
        harm = _danger(board, cell, free)
        score += -harm if board.own[node.mover] >> cell & 1 else 9 * harm // 4
    return score


def note_attempt(board: SearchBoard, node: PathNode, move: int, reached: bool) -> None:
    """Keeps a running average, out of 1,024, of how often the slide of `move` reaches its goal."""
    origin, target, _ = unpack_move(move)
    slot = _slot(node, origin, target)
    board.history[slot] += (1024 if reached else 0) - board.history[slot] >> 4


def _slot(node: PathNode, origin: int, target: int) -> int:
    """On fields of more than 32 pastures, some slides share one."""
    return ((origin << 5 ^ target) << 1 | node.mover) & (HISTORY - 1)


def _danger(board: SearchBoard, cell: int, free: int) -> int:
    """What a stack has at stake: its spare sheep, the more so the fewer exits it has."""
    exits = size(board.near[cell] & free)
    return (board.sheep[cell] - 1) * (1 + 33 // (1 + exits + exits * exits))
