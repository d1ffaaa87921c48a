"""Proves whether the mover can reach a goal, on a board with two sides. The evaluation only orders the moves.

A grade is twice the final lead, plus 1 for a win or minus 1 for a loss. So -1, 0 and 1 are the games that the largest
herd decides, and only the goals 0 and 1 need to look at herds. A node's goal is its `beta`. Its `best` ends as a grade
that it is sure to reach, if that meets the goal, and otherwise as one that it can't exceed.
"""

from vollschaf._search.kernel.board import Board, largest_herd, mix_cells, play, unpack_move
from vollschaf._search.kernel.evaluation import PASTURE, evaluate
from vollschaf._search.kernel.primitives import greater, lesser, size
from vollschaf._search.kernel.regions import future_key, outlook, settle
from vollschaf._search.kernel.splits import BALANCED, EVERY_SIZE, add_move, list_moves
from vollschaf._search.kernel.tree import (
    CRAMPED,
    DESCENDING,
    DONE,
    FINISHED,
    NEW,
    PAUSED,
    SCORING,
    Node,
    Tree,
    bring_forward,
    has_room,
    recall,
    remember,
)

PASS = -1
FAR = 4095
"""Beyond any lead or grade."""
WORTH_SCORING = 11
"""With fewer free pastures than this, searching a move costs less than evaluating it."""
HOPELESS = 120
"""Where the evaluation falls this far short of the goal, every move will fail, so their order makes no difference."""
SURE = 20
"""What each pasture of lead that a move is already sure of adds to its score: safe wins are quicker to prove."""


def prove(board: Board, tree: Tree, limit: int) -> int:
    """Works on the proof that node 0 describes, until it is finished or `board.visited` reaches `limit`."""
    while board.visited < limit:
        node = tree.nodes[board.ply]
        if node.stage == SCORING:
            _score_move(board, tree, node)
        elif node.stage == DESCENDING:
            _descend(board, tree, node)
        elif node.stage == NEW:
            if not has_room(board, tree, node):
                return CRAMPED
            _open(board, tree, node)
        elif board.ply == 0:
            return FINISHED
        else:
            board.ply -= 1
            _back_up(board, tree, tree.nodes[board.ply], node)
    return PAUSED


def lead_of(grade: int) -> int:
    return grade // 2 if grade >= 0 else -(-grade // 2)


def lowest_grade(lead: int) -> int:
    return 2 * lead + (1 if lead > 0 else -1)


def highest_grade(lead: int) -> int:
    return -lowest_grade(-lead)


def _herds_matter(node: Node) -> bool:
    return 0 <= node.beta <= 1


def _open(board: Board, tree: Tree, node: Node) -> None:
    node.free, node.tall, node.passes = board.free, board.tall, board.passes
    node.first_own, node.second_own = board.own[0], board.own[1]
    node.best, node.best_move = -FAR, 0
    if board.ply == 0 and _is_out_of_reach(board, tree, node):
        return
    node.stage = DESCENDING
    if size(board.free) >= WORTH_SCORING and (board.ply == 0 or _surplus(board, node, node.mover) > -HOPELESS):
        node.stage = SCORING
    list_moves(board, tree, node, EVERY_SIZE)
    if (-board.passes if node.mover else board.passes) > 0 and board.tall & board.own[1 - node.mover]:
        add_move(tree, node, PASS, -BALANCED)


def _is_out_of_reach(board: Board, tree: Tree, root: Node) -> bool:
    """Finishes the root if bounds rule out its goal. Bounds that promise the goal don't say by which move."""
    copy = tree.nodes[1]
    copy.mover, copy.beta = root.mover, root.beta
    _assess(board, tree, copy)
    _restore(board, root, PASS)
    grade = copy.best if copy.mover == root.mover else -copy.best
    if copy.stage == DONE and grade < root.beta:
        root.stage, root.best = DONE, grade
    return root.stage == DONE


def _score_move(board: Board, tree: Tree, node: Node) -> None:
    """Scores the next move, or is done with it if it needs no search."""
    bring_forward(tree, node.scored, node.last)
    index, move = node.scored, tree.moves[node.scored]
    child = tree.nodes[board.ply + 1]
    _play(board, tree, node, child, move)
    node.scored += 1
    if node.scored == node.last:
        node.stage = DESCENDING
    if child.stage == DONE:
        tree.moves[index], tree.scores[index] = tree.moves[node.tried], tree.scores[node.tried]
        tree.moves[node.tried] = move
        _back_up(board, tree, node, child)
    else:
        sure_lead = child.least if child.mover == node.mover else -child.most
        tree.scores[index] = _surplus(board, node, child.mover) + SURE * sure_lead
        _restore(board, node, move)


def _surplus(board: Board, node: Node, mover: int) -> int:
    """By how much the evaluation, with `mover` to move, exceeds the goal of `node`."""
    board.hero = node.mover
    return evaluate(board, mover) - (2 * node.beta - 1) * PASTURE // 4


def _descend(board: Board, tree: Tree, node: Node) -> None:
    bring_forward(tree, node.tried, node.last)
    board.ply += 1
    _play(board, tree, node, tree.nodes[board.ply], tree.moves[node.tried])


def _play(board: Board, tree: Tree, node: Node, child: Node, move: int) -> None:
    board.visited += 1
    if move == PASS:
        board.passes += 1 if node.mover else -1
    else:
        play(board, node.mover, move)
    child.mover, child.beta, child.first = 1 - node.mover, 1 - node.beta, node.last
    _assess(board, tree, child)


def _assess(board: Board, tree: Tree, node: Node) -> None:
    """Settles the board, and decides `node` from bounds or from the table if it can."""
    contested = settle(board, _herds_matter(node))
    if not board.tall & board.own[node.mover]:
        node.mover, node.beta = 1 - node.mover, 1 - node.beta
    ours, theirs = board.own[node.mover], board.own[1 - node.mover]
    our_private, our_fought, our_most, our_reach = outlook(board, node.mover, contested, True)
    their_private, their_fought, their_most, their_reach = outlook(board, 1 - node.mover, contested, False)
    lead = size(ours) - size(theirs)
    least = lead + our_private + our_fought - lesser(their_most, size(their_reach) - our_fought)
    most = lead - their_private - their_fought + lesser(our_most, size(our_reach) - their_fought)
    node.least, node.most = least, most
    if _is_decided(node, lowest_grade(least), highest_grade(most)):
        return
    node.key = future_key(board, node.mover)
    known_least, known_most = _recall_range(tree, node.key)
    least, most = greater(least, lead + known_least), lesser(most, lead + known_most)
    low, high = lowest_grade(least), highest_grade(most)
    if _is_decided(node, low, high) or not _herds_matter(node):
        return
    if least == 0:
        low = greater(-1, lesser(1, largest_herd(board, ours) - largest_herd(board, theirs | their_reach)))
    if most == 0:
        high = greater(-1, lesser(1, largest_herd(board, ours | our_reach) - largest_herd(board, theirs)))
    if not _is_decided(node, low, high):
        low, high = _recall_range(tree, _herd_key(board, node))
        _is_decided(node, low, high)


def _is_decided(node: Node, low: int, high: int) -> bool:
    """Finishes `node` if it is enough to know that its grade lies from `low` to `high`."""
    decided = low >= node.beta or high < node.beta
    node.stage, node.best = DONE if decided else NEW, low if low >= node.beta else high
    return decided


def _restore(board: Board, node: Node, move: int) -> None:
    board.free, board.tall, board.passes = node.free, node.tall, node.passes
    board.own[0], board.own[1] = node.first_own, node.second_own
    if move != PASS:
        origin, _, sheep = unpack_move(move)
        board.sheep[origin] += sheep


def _back_up(board: Board, tree: Tree, node: Node, child: Node) -> None:
    move = tree.moves[node.tried]
    _restore(board, node, move)
    node.tried += 1
    grade = child.best if child.mover == node.mover else -child.best
    if grade > node.best:
        node.best, node.best_move = grade, move
    if node.best >= node.beta or node.tried == node.last:
        node.stage = DONE
        if board.ply:
            _record(board, tree, node)


def _record(board: Board, tree: Tree, node: Node) -> None:
    """What was learnt of the lead holds for every position with the same future; of the herds, only for this one."""
    reached, worth = node.best >= node.beta, size(board.free)
    gain = lead_of(node.best) - size(board.own[node.mover]) + size(board.own[1 - node.mover])
    _narrow_range(tree, node.key, gain, reached, worth)
    if _herds_matter(node) and lead_of(node.best) == 0:
        _narrow_range(tree, _herd_key(board, node), node.best, reached, worth)


def _herd_key(board: Board, node: Node) -> int:
    return mix_cells(board, mix_cells(board, node.key, board.own[0]), board.own[1])


def _recall_range(tree: Tree, key: int) -> tuple[int, int]:
    entry = recall(tree, key)
    return (entry & 0xFFFF) - FAR, FAR - (entry >> 16)


def _narrow_range(tree: Tree, key: int, bound: int, is_lower: bool, worth: int) -> None:
    low, high = _recall_range(tree, key)
    low, high = (greater(low, bound), high) if is_lower else (low, lesser(high, bound))
    remember(tree, key, FAR - high << 16 | low + FAR, worth)
