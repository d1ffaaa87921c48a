"""What can be proved about a two-sided position from how its free pastures fall into regions.

It all rests on one fact. A stack that has some regions to itself takes one pasture for each spare sheep until they are
full: wherever its sheep land, every piece that is left of that region lies beside them.
"""

from vollschaf._search.kernel.board import Board, active_stacks, beside, flood, mix_cells
from vollschaf._search.kernel.primitives import greater, lesser, mix, size, span


def settle(board: Board, herds_matter: bool) -> int:
    """Notes the regions that each stack touches, takes off the board what is decided, and returns what is contested.

    A stack that shares no region gets its pastures at once. The moves it would have made still count, as waiting
    moves; one of each side's cancel out.
    """
    active = stacks = active_stacks(board)
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        board.reach[cell] = 0
    live = contested = crowded = 0
    exits = beside(board, active) & board.free
    while exits:
        region = flood(board, exits & -exits, board.free)
        exits &= ~region
        live |= region
        stacks = beside(board, region) & active
        if size(stacks) > 1:
            crowded |= stacks
            if stacks & board.own[0] and stacks & board.own[1]:
                contested |= region
        while stacks:
            cell = span(stacks) - 1
            stacks ^= 1 << cell
            board.reach[cell] |= region
    stacks = active & ~crowded
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        taken, spare = board.reach[cell], board.sheep[cell] - 1
        if herds_matter and spare < size(taken):
            continue  # How many it takes is decided, but not which.
        live ^= taken
        active ^= 1 << cell
        for _ in range(size(taken) - spare):
            taken ^= taken & -taken
        seat = board.own[1] >> cell & 1
        board.own[seat] |= taken
        board.passes += -size(taken) if seat else size(taken)
    board.free, board.tall = live, active
    return contested


def outlook(board: Board, seat: int, contested: int, moving: bool) -> tuple[int, int, int, int]:
    """For `seat` on a settled board: how many more pastures it is sure of in its own regions, how many in contested
    ones, how many it can take at most, and the pastures that it could reach.
    """
    private = fought = most = filled = reachable = 0
    stacks = board.own[seat] & board.tall
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        reach, spare = board.reach[cell], board.sheep[cell] - 1
        taken = lesser(spare, size(reach & ~contested & ~reachable))
        private += taken
        # Each move of either side closes at most one of the stack's exits.
        fought = greater(fought, lesser(spare - taken, (size(board.near[cell] & contested) + moving) // 2))
        reachable |= reach
        if spare >= size(reach):
            filled |= reach
    stacks = board.own[seat] & board.tall
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        most += lesser(board.sheep[cell] - 1, size(board.reach[cell] & ~filled))
    return private, fought, most + size(filled), reachable


def future_key(board: Board, mover: int) -> int:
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
