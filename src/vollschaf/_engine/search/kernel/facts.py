"""The proofs' hash table. A fact is a range: of what the mover will still gain, or of its grade where herds decide.

A bucket is four entries, and one line of the processor's cache. An entry is its key xor its data, and its data, so that
one which two threads wrote at once matches no key. Checkpoints hold entries as they are: a new meaning for the data
needs new keys.
"""

from vollschaf._engine.search.kernel.board import SearchBoard, mix_cells
from vollschaf._engine.search.kernel.primitives import greater, lesser, mix, prefetch, size, span
from vollschaf._engine.search.kernel.tree import SearchTree

FAR = 4095
"""Beyond any lead or grade."""
BUCKET = 8
WORTH = 255
"""The lowest byte of the data: how many binary digits the number of nodes has that the fact took to prove."""
_PLACE = (1 << 14) - 1


def future_key(board: SearchBoard, mover: int) -> int:
    """A key for all that bears on the rest of the game; who holds the pastures behind the front is no part of it."""
    key = mix_cells(board, mix(mover + 16, board.passes + 2048 << 8), board.free)
    stacks = board.tall
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        # With n pastures in reach, 2 ** n sheep can do all that more could.
        height = lesser(board.sheep[cell], 1 << lesser(size(board.reach[cell]), 10))
        key = mix(key, cell << 11 | height << 1 | board.own[1] >> cell & 1)
    return key


def herd_key(board: SearchBoard, key: int) -> int:
    """Facts about herds hold only where the same sides hold the same pastures."""
    return mix_cells(board, mix_cells(board, key, board.own[0]), board.own[1])


def expect(tree: SearchTree, key: int) -> None:
    prefetch(tree.facts, key & (len(tree.facts) - BUCKET))


def known_range(tree: SearchTree, key: int) -> tuple[int, int]:
    facts, found = tree.facts, 0
    bucket = key & (len(facts) - BUCKET)
    for slot in range(bucket, bucket + BUCKET, 2):
        data = facts[slot + 1]
        found = data if facts[slot] ^ data == key else found
    return (found >> 8 & _PLACE) - FAR, FAR - (found >> 22)


def establish(tree: SearchTree, key: int, bound: int, is_lower: bool, worth: int) -> None:
    keep(tree, key, (bound + FAR << 8 if is_lower else FAR - bound << 22) | worth)


def keep(tree: SearchTree, key: int, data: int) -> None:
    """Adds to what is known of `key`, or else replaces the bucket's entry of least worth."""
    facts = tree.facts
    mask = len(facts) - BUCKET
    bucket = key & mask
    chosen, least = bucket, WORTH + 1
    for slot in range(bucket, bucket + BUCKET, 2):
        old = facts[slot + 1]
        if facts[slot] ^ old == key:
            low, high = greater(old >> 8 & _PLACE, data >> 8 & _PLACE), greater(old >> 22, data >> 22)
            chosen, data = slot, high << 22 | low << 8 | greater(old & WORTH, data & WORTH)
            break
        # The table grows by copying itself, which leaves each entry in one bucket where it doesn't belong.
        worth = old & WORTH if (facts[slot] ^ old) & mask == bucket else 0
        if worth < least:
            chosen, least = slot, worth
    facts[chosen], facts[chosen + 1] = key ^ data, data
