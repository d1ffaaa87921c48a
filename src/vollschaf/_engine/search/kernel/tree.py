"""What a search remembers: the path it is on, the moves along it, and hash tables."""

from dataclasses import dataclass
from typing import NamedTuple

from vollschaf._engine.search.kernel.board import SearchBoard

# What a node does next.
NEW, SCORING, DESCENDING, DONE = range(4)
# Why a search returned. When CRAMPED, it needs longer lists of moves and scores to go on.
FINISHED, PAUSED, CRAMPED = range(3)

INFINITY = 1 << 18


@dataclass(slots=True)
class PathNode:
    """A position on the current path. Values are from the side of its mover.

    Its moves are `moves[first:last]`. Those before `scored` have a score, and those before `tried` have been searched.
    """

    stage: int = NEW
    mover: int = 0
    depth: int = 0
    alpha: int = 0
    beta: int = 0
    best: int = 0
    best_move: int = 0
    key: int = 0
    first: int = 0
    tried: int = 0
    scored: int = 0
    last: int = 0
    only_move: int = 0  # If not 0, the one move to look at.
    first_alpha: int = 0
    top_score: int = 0
    scouting: int = 0  # Whether the current move is getting a cheaper search than it would need to be chosen.
    least: int = 0  # The solver's bounds on the final lead.
    most: int = 0
    herd_key: int = 0
    contested: int = 0
    surplus: int = 0  # By how much the mover is expected to exceed the goal.
    choices: int = 0  # How many moves there are; the solver lists them as it goes.
    opened: int = 0  # The board's `work` by then.
    # The solver puts these back on the board after each move.
    free: int = 0
    tall: int = 0
    first_own: int = 0
    second_own: int = 0
    passes: int = 0


class SearchTree(NamedTuple):
    nodes: list[PathNode]
    moves: list[int]
    scores: list[int]
    table: list[int]  # Entries of a key xor its data, and the data; a power of two in length. Threads share it.
    facts: list[int]  # The same for proofs.
    guesses: list[int]  # Evaluations, each packed with the top of its key; a power of two in length.


def has_room(board: SearchBoard, tree: SearchTree, node: PathNode) -> bool:
    """Whether every move of `node` is sure to fit into the tree's lists."""
    return node.first + board.most_moves <= len(tree.moves)


def bring_forward(tree: SearchTree, start: int, stop: int) -> None:
    """Swaps the move with the highest score in a range to its start."""
    moves, scores = tree.moves, tree.scores
    top, highest = start, scores[start]
    for index in range(start + 1, stop):
        if scores[index] > highest:
            top, highest = index, scores[index]
    moves[start], moves[top] = moves[top], moves[start]
    scores[start], scores[top] = highest, scores[start]


def recall(tree: SearchTree, key: int) -> int:
    """What was stored for `key`, or 0."""
    table = tree.table
    bucket = key & (len(table) - 4)
    for slot in range(bucket, bucket + 4, 2):
        data = table[slot + 1]
        if table[slot] ^ data == key:
            return data >> 11
    return 0


def remember(tree: SearchTree, key: int, data: int, worth: int) -> None:
    """Stores 52 bits of `data`. A bucket keeps the entry of most `worth` (below 2,048) and the latest other one."""
    table = tree.table
    bucket = key & (len(table) - 4)
    if table[bucket] ^ table[bucket + 1] != key:
        if worth < table[bucket + 1] & 2047:
            bucket += 2
        else:
            table[bucket + 2], table[bucket + 3] = table[bucket], table[bucket + 1]
    data = data << 11 | worth
    table[bucket], table[bucket + 1] = key ^ data, data
