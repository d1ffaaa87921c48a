"""What is known of a position without a search: from its regions, and from the table.

A grade is twice the final lead, plus 1 for a win or minus 1 for a loss. So -1, 0 and 1 are the games that the largest
herd decides, and only the goals 0 and 1 need to look at herds. A node's goal is its `beta`. Its `best` ends as a grade
that it is sure to reach, if that meets the goal, and otherwise as one that it can't exceed.
"""

from vollschaf._engine.search.kernel.board import SearchBoard, flood, largest_herd
from vollschaf._engine.search.kernel.facts import establish, expect, future_key, herd_key, known_range
from vollschaf._engine.search.kernel.primitives import greater, lesser, size, span
from vollschaf._engine.search.kernel.regions import outlook, settle, threatened
from vollschaf._engine.search.kernel.tree import DONE, NEW, PathNode, SearchTree


def lead_of(grade: int) -> int:
    return grade // 2 if grade >= 0 else -(-grade // 2)


def lowest_grade(lead: int) -> int:
    return 2 * lead + (1 if lead > 0 else -1)


def highest_grade(lead: int) -> int:
    return -lowest_grade(-lead)


def _herds_matter(node: PathNode) -> bool:
    return 0 <= node.beta <= 1


def assess(board: SearchBoard, tree: SearchTree, node: PathNode) -> None:
    """Settles the board, and decides `node` from bounds or from the table if it can."""
    node.stage, node.contested = NEW, settle(board, _herds_matter(node))
    if not board.tall & board.own[node.mover]:
        node.mover, node.beta = 1 - node.mover, 1 - node.beta
    node.key = future_key(board, node.mover)
    expect(tree, node.key)
    if _herds_matter(node):
        node.herd_key = herd_key(board, node.key)
        expect(tree, node.herd_key)
    ours, theirs = board.own[node.mover], board.own[1 - node.mover]
    our_threats = threatened(board, node.mover, node.contested)
    their_threats = threatened(board, 1 - node.mover, node.contested)
    our_private, our_fought, our_most, our_reach = outlook(board, node.mover, node.contested, their_threats, True)
    their_private, their_fought, their_most, their_reach = outlook(
        board, 1 - node.mover, node.contested, our_threats, False
    )
    lead = size(ours) - size(theirs)
    least = lead + our_private + our_fought - lesser(their_most, size(their_reach) - our_fought)
    most = lead - their_private - their_fought + lesser(our_most, size(our_reach) - their_fought)
    node.least, node.most = least, most
    node.first_own, node.second_own = board.own[0], board.own[1]
    low, high = lowest_grade(least), highest_grade(most)
    if _is_decided(node, low, high):
        return
    low, high = _with_facts(tree, node)
    if low == -1 and _herds_matter(node) and high >= node.beta:
        low = _sign(
            largest_herd(board, ours)
            - _herd_limit(board, theirs, their_reach & ~node.contested | their_threats, their_most)
        )
    if high == 1 and _herds_matter(node) and low < node.beta:
        high = _sign(
            _herd_limit(board, ours, our_reach & ~node.contested | our_threats, our_most) - largest_herd(board, theirs)
        )
    _is_decided(node, low, high)


def _herd_limit(board: SearchBoard, own: int, reach: int, most: int) -> int:
    """No herd of the side that holds `own` can get larger than this."""
    largest, cells = 0, own | reach
    while size(cells) > largest:
        herd = flood(board, cells & -cells, cells)
        largest = greater(largest, lesser(size(herd), size(herd & own) + most))
        cells ^= herd
    return largest


def _sign(number: int) -> int:
    return greater(-1, lesser(1, number))


def is_known(tree: SearchTree, node: PathNode) -> bool:
    """Finishes an assessed `node` if the table decides it by now, wherever the board is."""
    low, high = _with_facts(tree, node)
    return _is_decided(node, low, high)


def _with_facts(tree: SearchTree, node: PathNode) -> tuple[int, int]:
    """The range of the node's grade."""
    lead = _lead(node)
    least, most = known_range(tree, node.key)
    low, high = lowest_grade(greater(node.least, lead + least)), highest_grade(lesser(node.most, lead + most))
    if _herds_matter(node) and (low == -1 or high == 1):
        least, most = known_range(tree, node.herd_key)
        return greater(low, least), lesser(high, most)
    return low, high


def _lead(node: PathNode) -> int:
    return (size(node.first_own) - size(node.second_own)) * (1 - 2 * node.mover)


def _is_decided(node: PathNode, low: int, high: int) -> bool:
    """Finishes `node` if it is enough to know that its grade lies from `low` to `high`."""
    if low < node.beta <= high:
        return False
    node.stage, node.best = DONE, low if low >= node.beta else high
    return True


def record(board: SearchBoard, tree: SearchTree, node: PathNode) -> None:
    """What was learnt of the lead holds for every position with the same future; of the herds, only for this one."""
    lead, reached, worth = lead_of(node.best), node.best >= node.beta, span(board.work - node.opened)
    establish(tree, node.key, lead - _lead(node), reached, worth)
    if _herds_matter(node) and lead == 0:
        establish(tree, node.herd_key, node.best, reached, worth)
