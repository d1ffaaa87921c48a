"""Proves whether the mover can reach a goal, on a board with two sides. See `grades` for goals.

A node lists one split for each slide, and each split that is tried lists the next larger or smaller one. The move with
the highest score goes one step further each time: it is evaluated, then looked into ever deeper, and at last searched.
So a move is searched only once it still looks best after a close look. Where all moves are expected to fail, their
order makes no difference, and they are searched as they come.

Threads that work on one proof share the table, and mark the positions that they are in. A thread follows another into
a move that should reach the goal, and puts off one that shouldn't.
"""

from vollschaf._engine.search.kernel.board import (
    SearchBoard,
    is_placing,
    landing,
    pack_move,
    placing_move,
    play,
    unpack_move,
)
from vollschaf._engine.search.kernel.facts import FAR
from vollschaf._engine.search.kernel.grades import assess, is_known, record
from vollschaf._engine.search.kernel.lookahead import look_ahead
from vollschaf._engine.search.kernel.order import aim_of, appeal, ease, merit, note_attempt, surplus_of
from vollschaf._engine.search.kernel.primitives import greater, lesser, size, span
from vollschaf._engine.search.kernel.splits import add_move, balanced_split
from vollschaf._engine.search.kernel.tree import (
    CRAMPED,
    DESCENDING,
    DONE,
    FINISHED,
    INFINITY,
    NEW,
    PAUSED,
    PathNode,
    SearchTree,
    bring_forward,
)

# An item in a node's list is a move, or 0 for a waiting move, with these above it:
MOVE = (1 << 30) - 1
FEWER, MORE = 1 << 30, 1 << 31  # The splits of fewer sheep, or of more, are yet to be listed. With both, so is its own.
PUT_OFF = 1 << 32
RATING, RATINGS = 33, 4096  # From this bit, once it is evaluated: its surplus plus half of RATINGS.
DEPTH = 45  # From this bit: how deep a lookahead the surplus rests on.

# From so many free pastures on, it pays to evaluate moves, to share them out among threads, and to look ahead.
WORTH_RATING, WORTH_SHARING, WORTH_ADVICE = 11, 12, 15
DEEPEST_ADVICE = 14

# In the evaluation's units.
UNLIKELY = 70  # Where it falls this far short of the goal, moves are searched as they come;
HOPELESS = 150  # this far, and they aren't even evaluated.
CLEAR = 250  # A move with this much surplus needs no closer look.
NEIGHBOUR = 90  # How much better than a split the next larger or smaller one might be.
LATER = 500


def prove(board: SearchBoard, tree: SearchTree, limit: int) -> int:
    """Works on the proof that node 0 describes, until it is finished or `board.visited` reaches `limit`."""
    if board.shared and not board.root:
        _catch_up(board, tree)
    while board.visited < limit:
        node = tree.nodes[board.ply]
        if board.root:
            before = board.visited
            status = look_ahead(board, tree, limit)
            board.work += board.visited - before
            if status != FINISHED:
                return status
            board.ply, board.root = board.ply - 1, 0
            _take_advice(board, tree, tree.nodes[board.ply], tree.nodes[board.ply + 1])
        elif node.stage == DONE:
            if board.ply == 0:
                return FINISHED
            board.ply -= 1
            _mark(board, tree, tree.nodes[board.ply], node, 0)
            _back_up(board, tree, tree.nodes[board.ply], node)
        elif greater(node.first, node.last) + 6 * board.cells > len(tree.moves):
            return CRAMPED
        elif node.stage == NEW:
            _open(board, tree, node)
        else:
            _try_next(board, tree, node)
    return PAUSED


def _catch_up(board: SearchBoard, tree: SearchTree) -> None:
    """Leaves the positions on the path that other threads have finished."""
    for ply in range(1, board.ply):
        if tree.nodes[ply].key and is_known(tree, tree.nodes[ply]):
            while board.ply > ply:
                board.ply -= 1
                node = tree.nodes[board.ply]
                _mark(board, tree, node, tree.nodes[board.ply + 1], 0)
                _restore(board, node, tree.moves[node.tried])
            return


def _mark(board: SearchBoard, tree: SearchTree, node: PathNode, child: PathNode, mark: int) -> None:
    """Marks lie among the cached evaluations, where all threads see them."""
    if board.shared and size(node.free) >= WORTH_SHARING:
        tree.guesses[child.key & (len(tree.guesses) - 1)] = mark


def _is_marked(board: SearchBoard, tree: SearchTree, node: PathNode, child: PathNode) -> bool:
    if not board.shared or size(node.free) < WORTH_SHARING or not child.key:
        return False
    return tree.guesses[child.key & (len(tree.guesses) - 1)] == child.key


def _open(board: SearchBoard, tree: SearchTree, node: PathNode) -> None:
    node.free, node.tall, node.passes = board.free, board.tall, board.passes
    node.first_own, node.second_own = board.own[0], board.own[1]
    node.best, node.best_move, node.opened = -FAR, 0, board.work
    node.stage, node.tried, node.last, node.choices = DESCENDING, node.first, node.first, 0
    if board.ply == 0:
        _assess_root(board, tree, node)
    if node.only_move:
        _list(tree, node, node.only_move, 0, 1)
    elif is_placing(board):
        cells = board.outer & board.free
        while cells:
            _list(tree, node, placing_move(board, node.mover, span(cells) - 1), INFINITY, 1)
            cells ^= 1 << span(cells) - 1
    else:
        _list_slides(board, tree, node)


def _assess_root(board: SearchBoard, tree: SearchTree, root: PathNode) -> None:
    """Finishes the root if bounds rule out its goal. Bounds that promise the goal don't say by which move."""
    copy = tree.nodes[1]
    copy.mover, copy.beta, root.surplus = root.mover, root.beta, 0
    _assess(board, tree, copy)
    _restore(board, root, 0)
    side = 1 if copy.mover == root.mover else -1
    root.least, root.most = (copy.least, copy.most) if side > 0 else (-copy.most, -copy.least)
    root.contested = copy.contested
    if copy.stage == DONE and side * copy.best < root.beta:
        root.stage, root.best = DONE, side * copy.best


def _assess(board: SearchBoard, tree: SearchTree, node: PathNode) -> None:
    if is_placing(board):
        node.stage, node.key, node.least, node.most, node.contested = NEW, 0, 0, 0, board.free
    else:
        assess(board, tree, node)


def _list(tree: SearchTree, node: PathNode, item: int, score: int, choices: int) -> None:
    add_move(tree, node, item, score)
    node.choices += choices


def _list_slides(board: SearchBoard, tree: SearchTree, node: PathNode) -> None:
    stacks = board.own[node.mover] & board.tall
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        exits, spare = board.near[cell] & board.free, board.sheep[cell] - 1
        while exits:
            target = landing(board, cell, exits & -exits)
            exits &= exits - 1
            item = pack_move(cell, target, 1) | (FEWER | MORE if spare > 1 else 0)
            _list(tree, node, item, merit(board, node, cell, target), spare)
    if (-board.passes if node.mover else board.passes) > 0 and board.tall & board.own[1 - node.mover]:
        _list(tree, node, 0, -LATER, 1)


def _list_next_splits(board: SearchBoard, tree: SearchTree, node: PathNode) -> None:
    item = tree.moves[node.tried]
    origin, target, sheep = unpack_move(item & MOVE)
    if item & FEWER and item & MORE:
        sheep = balanced_split(board, origin, target)
    move, score = pack_move(origin, target, sheep), tree.scores[node.tried] - LATER
    tree.moves[node.tried] = move
    if item & FEWER and sheep > 1:
        add_move(tree, node, move - 1 | FEWER, score)
    if item & MORE and sheep < board.sheep[origin] - 1:
        add_move(tree, node, move + 1 | MORE, score)


def _try_next(board: SearchBoard, tree: SearchTree, node: PathNode) -> None:
    """Takes the move with the highest score one step further."""
    bring_forward(tree, node.tried, node.last)
    listed, child = node.last, tree.nodes[board.ply + 1]
    if tree.moves[node.tried] & (FEWER | MORE):
        _list_next_splits(board, tree, node)
    _play(board, tree, node, child, tree.moves[node.tried])
    if child.stage == DONE:
        _back_up(board, tree, node, child)
    elif size(node.free) < WORTH_RATING:
        board.ply += 1
    else:
        if not tree.moves[node.tried] >> RATING:
            _rate(board, tree, node, child, listed)
        _weigh(board, tree, node, child)


def _rate(board: SearchBoard, tree: SearchTree, node: PathNode, child: PathNode, listed: int) -> None:
    """The splits from `listed` on are the current one's neighbours, and go by its score until they have their own."""
    if child.mover == node.mover and not board.tall & board.own[1 - node.mover]:
        surplus = CLEAR  # For a side left alone, the bounds are a better guide.
    else:
        surplus = node.surplus if node.surplus < -HOPELESS else surplus_of(board, node, child.mover)
    tree.moves[node.tried] |= _rating(surplus) << RATING
    score = tree.scores[node.tried] = appeal(surplus) + ease(board, node, child)
    for index in range(listed, node.last):
        tree.scores[index] = score + NEIGHBOUR


def _rating(surplus: int) -> int:
    return greater(1, lesser(RATINGS - 1, surplus + RATINGS // 2))


def _surplus_in(item: int) -> int:
    return (item >> RATING & RATINGS - 1) - RATINGS // 2


def _weigh(board: SearchBoard, tree: SearchTree, node: PathNode, child: PathNode) -> None:
    """With an evaluated move on the board: leaves it for later, starts a lookahead on it, or searches it."""
    item = tree.moves[node.tried]
    surplus, depth = _surplus_in(item), item >> DEPTH
    wanted = lesser(5 * (size(node.free) - WORTH_ADVICE) // 4, DEEPEST_ADVICE) if item & MOVE else 0
    is_futile = node.surplus <= -UNLIKELY
    has_choice = node.tried + 1 < node.last and (not is_futile or surplus > UNLIKELY)
    is_taken = _is_marked(board, tree, node, child)
    if is_taken and (surplus < 0 or is_futile) and not item & PUT_OFF:
        tree.moves[node.tried], tree.scores[node.tried] = item | PUT_OFF, tree.scores[node.tried] - INFINITY
        _restore(board, node, item)
    elif has_choice and not is_taken and _is_outranked(tree, node):
        _restore(board, node, item)
    elif has_choice and not is_taken and depth < wanted and -HOPELESS < surplus < CLEAR:
        child.depth, board.hero = lesser(wanted, depth + 2), 0
        child.alpha, child.beta = aim_of(child) - CLEAR, aim_of(child) + CLEAR
        tree.moves[node.tried] += child.depth - depth << DEPTH
        board.ply = board.root = board.ply + 1
    else:
        child.surplus = surplus if child.mover == node.mover else -surplus
        _mark(board, tree, node, child, child.key)
        board.ply += 1


def _is_outranked(tree: SearchTree, node: PathNode) -> bool:
    top = -2 * INFINITY
    for index in range(node.tried + 1, node.last):
        top = greater(top, tree.scores[index])
    return top > tree.scores[node.tried]


def _take_advice(board: SearchBoard, tree: SearchTree, node: PathNode, child: PathNode) -> None:
    """Corrects the current move's score by the lookahead that has just ended on `child`."""
    item = tree.moves[node.tried]
    _restore(board, node, item)
    old = _surplus_in(item)
    new = _rating((child.best if child.mover == node.mover else -child.best) - aim_of(node)) - RATINGS // 2
    tree.moves[node.tried] += new - old << RATING
    tree.scores[node.tried] += appeal(new) - appeal(old)


def _play(board: SearchBoard, tree: SearchTree, node: PathNode, child: PathNode, item: int) -> None:
    board.visited += 1
    board.work += 1
    child.mover, child.beta, child.first = 1 - node.mover, 1 - node.beta, node.last
    if item & MOVE:
        unplaced = board.unplaced
        play(board, node.mover, item & MOVE)
        if board.unplaced < unplaced and node.mover == 0 and not is_placing(board):  # Splitting starts from seat 0.
            child.mover, child.beta = 0, node.beta
    else:
        board.passes += 1 if node.mover else -1
    _assess(board, tree, child)


def _restore(board: SearchBoard, node: PathNode, item: int) -> None:
    board.free, board.tall, board.passes = node.free, node.tall, node.passes
    board.own[0], board.own[1] = node.first_own, node.second_own
    if item & MOVE:
        origin, target, sheep = unpack_move(item & MOVE)
        board.sheep[origin] += sheep
        board.unplaced += origin == target


def _back_up(board: SearchBoard, tree: SearchTree, node: PathNode, child: PathNode) -> None:
    item = tree.moves[node.tried]
    _restore(board, node, item)
    node.tried += 1
    grade = child.best if child.mover == node.mover else -child.best
    note_attempt(board, node, item & MOVE, grade >= node.beta)
    if grade > node.best:
        node.best, node.best_move = grade, item & MOVE
    if node.best >= node.beta or node.tried == node.last:
        node.stage = DONE
        if board.ply and node.key:
            record(board, tree, node)
