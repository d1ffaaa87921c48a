"""Alpha-beta search to a given depth, with the hero on one side and all the other seats on the other.

Each node first scores its moves with the evaluation. The further a move's score falls short, the less deep it is
searched, and hopeless ones are not searched at all.
"""

from vollschaf._engine.search.kernel.board import (
    NOBODY,
    SearchBoard,
    active_stacks,
    is_placing,
    mix_cells,
    next_mover,
    play,
    take_back,
)
from vollschaf._engine.search.kernel.evaluation import evaluate, final_value
from vollschaf._engine.search.kernel.primitives import greater, lesser, mix, span
from vollschaf._engine.search.kernel.splits import BALANCED, list_moves
from vollschaf._engine.search.kernel.tree import (
    CRAMPED,
    DESCENDING,
    DONE,
    FINISHED,
    INFINITY,
    NEW,
    PAUSED,
    SCORING,
    PathNode,
    SearchTree,
    bring_forward,
    has_room,
    recall,
    remember,
)

AT_LEAST, AT_MOST = 1, 2
VALUE_BITS = (1 << 19) - 1
DEEPEST = 255
HINTS = 8388593  # A prime just below 2 ** 23.

# In the evaluation's units. Those that come in pairs grow by the second for each move of depth.
MARGIN, MARGIN_GROWTH = 60, 25  # How far a search is unlikely to move a score.
PROMISE, PROMISE_GROWTH = 100, 15  # How far another size of split is unlikely to beat the balanced one.
SHORTFALL = 40  # A move is searched one less deep for each time that its score is this far below alpha,
GAP = 128  # and this far below the top score.

SLIDES, SLIDES_GROWTH = 5, 3  # How many slides a node looks at.
MOST_SIZES = 16


def look_ahead(board: SearchBoard, tree: SearchTree, limit: int) -> int:
    """Works on the search that node 0 describes, until it is finished or `board.visited` reaches `limit`."""
    while board.visited < limit:
        node = tree.nodes[board.ply]
        if node.stage == SCORING:
            _score_next(board, tree, node)
        elif node.stage == DESCENDING:
            _descend(board, tree, node)
        elif node.stage == NEW:
            if not has_room(board, tree, node):
                return CRAMPED
            _open(board, tree, node)
        elif board.ply == board.root:
            return FINISHED
        else:
            board.ply -= 1
            _back_up(board, tree, tree.nodes[board.ply], node)
    return PAUSED


def _side(board: SearchBoard, seat: int) -> int:
    return 1 if seat == board.hero else -1


def _margin(depth: int) -> int:
    return MARGIN + MARGIN_GROWTH * depth if depth > 0 else 0


def _key(board: SearchBoard, mover: int) -> int:
    key = mix(board.field_key, mover + 2 | board.hero << 8)
    for seat in range(board.players):
        key = mix_cells(board, key, board.own[seat])
    stacks = active_stacks(board)
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        key = mix(key, cell << 10 | board.sheep[cell])
    return key


def _guess(board: SearchBoard, tree: SearchTree, mover: int) -> int:
    """The evaluation, from the cache if it is there."""
    key = _key(board, mover)
    slot = key & (len(tree.guesses) - 1)
    entry = tree.guesses[slot]
    if (entry ^ key) & ~VALUE_BITS:
        entry = tree.guesses[slot] = key & ~VALUE_BITS | evaluate(board, mover) + INFINITY
    return (entry & VALUE_BITS) - INFINITY


def _open(board: SearchBoard, tree: SearchTree, node: PathNode) -> None:
    board.visited += 1
    node.stage = DONE
    if node.mover == NOBODY:
        node.best = _side(board, NOBODY) * final_value(board)
        return
    node.key = _key(board, node.mover)
    entry = recall(tree, node.key)
    value, hint = (entry >> 10 & VALUE_BITS) - INFINITY, entry >> 29
    bound = AT_LEAST if value >= node.beta else AT_MOST if value <= node.alpha else AT_LEAST | AT_MOST
    if board.ply and entry & bound == bound and entry >> 2 & DEEPEST >= node.depth:
        node.best = value
        return
    node.stage, node.best, node.best_move, node.first_alpha = SCORING, -INFINITY, 0, node.alpha
    node.top_score = -INFINITY
    list_moves(board, tree, node, lesser(greater(node.depth - 2, 0), MOST_SIZES) if board.ply else MOST_SIZES)
    if hint:
        _try_first(tree, node, hint, value)


def _hint_of(move: int) -> int:
    """The 23 bits of a move that fit into the table; the few moves that share them are as good a start as any."""
    return 1 + move % HINTS


def stored_hint(board: SearchBoard, tree: SearchTree, mover: int) -> int:
    """The hint of the move that was found best in this position, or 0 if the table has none."""
    return recall(tree, _key(board, mover)) >> 29


def _try_first(tree: SearchTree, node: PathNode, hint: int, value: int) -> None:
    """The move that was best last time is searched before the others are even scored."""
    for index in range(node.first, node.last):
        if _hint_of(tree.moves[index]) == hint:
            tree.scores[index] = 2 * BALANCED
            _rate_other_splits(tree, node, tree.moves[index], value)
            if node.depth > 1:
                bring_forward(tree, node.first, node.last)
                node.scored += 1
                node.stage = DESCENDING
            return


def _score_next(board: SearchBoard, tree: SearchTree, node: PathNode) -> None:
    """Each slide is scored with its balanced split first. Its other splits follow only if that one shows promise."""
    bring_forward(tree, node.scored, node.last)
    promise, care = tree.scores[node.scored], node.depth if board.ply else DEEPEST
    balanced = promise > BALANCED // 2
    if balanced and node.scored - node.first >= SLIDES + SLIDES_GROWTH * care and not is_placing(board):
        node.last -= 1
        tree.moves[node.scored], tree.scores[node.scored] = tree.moves[node.last], tree.scores[node.last]
    elif not balanced and promise + PROMISE + PROMISE_GROWTH * care < greater(node.top_score, node.alpha):
        node.last = node.scored
    else:
        _score_move(board, tree, node, balanced)
    if node.best >= node.beta or (node.scored == node.last and (node.depth == 1 or node.tried == node.last)):
        _close(tree, node)
    elif node.scored == node.last:
        node.stage = DESCENDING


def _score_move(board: SearchBoard, tree: SearchTree, node: PathNode, balanced: bool) -> None:
    board.visited += 1
    move = tree.moves[node.scored]
    play(board, node.mover, move)
    score = _side(board, node.mover) * _guess(board, tree, next_mover(board, node.mover, move))
    sure = score - _margin(node.depth - 1)
    if node.depth == 1 or (sure >= node.beta and not is_placing(board)):
        _consider(node, move, sure)
    take_back(board, node.mover, move)
    tree.scores[node.scored], node.top_score = score, greater(node.top_score, score)
    node.scored += 1
    if balanced:
        _rate_other_splits(tree, node, move, score)


def _rate_other_splits(tree: SearchTree, node: PathNode, move: int, score: int) -> None:
    """Until they are scored themselves, the other splits along the slide of `move` go by its score."""
    for index in range(node.scored, node.last):
        if tree.moves[index] >> 10 == move >> 10 and tree.scores[index] < BALANCED // 2:
            tree.scores[index] = score


def _descend(board: SearchBoard, tree: SearchTree, node: PathNode) -> None:
    bring_forward(tree, node.tried, node.scored)
    depth, rank = node.depth - 1, node.tried - node.first
    shortfall = node.alpha - tree.scores[node.tried]
    if is_placing(board):
        shortfall = lesser(shortfall, -1)
    if rank:
        gap = node.top_score - tree.scores[node.tried]
        depth -= (6 * span(rank) + 8 * greater(shortfall, 0) // SHORTFALL + 8 * gap // GAP) // 8
    if shortfall >= _margin(node.depth - 1) or (depth <= 0 and shortfall >= 0):
        # This move and all after it are hopeless.
        _consider(node, tree.moves[node.tried], lesser(node.alpha, tree.scores[node.tried] + _margin(node.depth - 1)))
        _close(tree, node)
        return
    node.scouting = rank > 0 and (depth < node.depth - 1 or node.beta > node.alpha + 1)
    play(board, node.mover, tree.moves[node.tried])
    _push(board, tree, node, greater(depth, 1), node.alpha + 1 if rank else node.beta)


def _push(board: SearchBoard, tree: SearchTree, node: PathNode, depth: int, beta: int) -> None:
    """Starts on the position after the node's current move, which is on the board."""
    board.ply += 1
    child = tree.nodes[board.ply]
    child.stage, child.depth, child.first = NEW, depth, node.last
    child.mover = next_mover(board, node.mover, tree.moves[node.tried])
    if _side(board, child.mover) == _side(board, node.mover):
        child.alpha, child.beta = node.alpha, beta
    else:
        child.alpha, child.beta = -beta, -node.alpha


def _back_up(board: SearchBoard, tree: SearchTree, node: PathNode, child: PathNode) -> None:
    value = child.best * _side(board, child.mover) * _side(board, node.mover)
    if node.scouting and value > node.alpha:
        node.scouting = False
        _push(board, tree, node, node.depth - 1, node.beta)
        return
    move = tree.moves[node.tried]
    take_back(board, node.mover, move)
    node.tried += 1
    _consider(node, move, value)
    if node.best >= node.beta or node.tried == node.last:
        _close(tree, node)
    elif node.scored < node.last:
        node.stage = SCORING


def _consider(node: PathNode, move: int, value: int) -> None:
    if value > node.best:
        node.best, node.best_move = value, move
        node.alpha = greater(node.alpha, value)


def _close(tree: SearchTree, node: PathNode) -> None:
    node.stage = DONE
    if not node.only_move:
        bound = (AT_LEAST if node.best > node.first_alpha else 0) | (AT_MOST if node.best < node.beta else 0)
        entry = _hint_of(node.best_move) << 29 | node.best + INFINITY << 10 | node.depth << 2 | bound
        remember(tree, node.key, entry, node.depth)
