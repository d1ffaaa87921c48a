"""What can be proved about a two-sided position from how its free pastures fall into regions.

It all rests on one fact. A stack that has some regions to itself takes one pasture for each spare sheep until they are
full: wherever its sheep land, every piece that is left of that region lies beside them.
"""

from vollschaf._engine.search.kernel.board import SearchBoard, active_stacks, beside, flood, path
from vollschaf._engine.search.kernel.primitives import greater, lesser, size, span


def settle(board: SearchBoard, herds_matter: bool) -> int:
    """Notes the regions that each stack touches, takes off the board what is decided, and returns what is contested.

    Stacks that share no region with the other side get their pastures at once, if it is clear how many. The moves they
    would have made still count, as waiting moves; one of each side's cancel out.
    """
    board.tall = active_stacks(board)
    contested = _find_regions(board)
    stacks = board.tall & ~beside(board, contested)
    while stacks:
        group = _group_of(board, stacks & -stacks)
        stacks &= ~group
        if not group & beside(board, contested):
            _award(board, group, herds_matter)
    return contested


def _find_regions(board: SearchBoard) -> int:
    """Leaves free only the pastures that sheep can get to, and returns those in regions that both sides touch."""
    stacks = board.tall
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        board.reach[cell] = 0
    live = contested = 0
    exits = beside(board, board.tall) & board.free
    while exits:
        region = flood(board, exits & -exits, board.free)
        stacks = beside(board, region) & board.tall
        exits &= ~region
        live |= region
        contested |= region if stacks & board.own[0] and stacks & board.own[1] else 0
        while stacks:
            cell = span(stacks) - 1
            stacks ^= 1 << cell
            board.reach[cell] |= region
    board.free = live
    return contested


def _group_of(board: SearchBoard, stack: int) -> int:
    """A stack, those that share a region with it, and so on."""
    group, fresh = 0, stack
    while fresh:
        cell = span(fresh) - 1
        group |= 1 << cell
        fresh = (fresh | beside(board, board.reach[cell]) & board.tall) & ~group
    return group


def _award(board: SearchBoard, group: int, herds_matter: bool) -> None:
    """Gives a `group` its pastures, if with one stack to each region it can fill them all or place all its sheep."""
    stacks, regions, sure, spare = group, 0, 0, 0
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        reach, sheep = board.reach[cell], board.sheep[cell] - 1
        sure += lesser(sheep, size(reach & ~regions))
        regions |= reach
        spare += sheep
    stacks, filled = group, 0
    while stacks and sure < size(regions):
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        filled |= board.reach[cell] if board.sheep[cell] > size(board.reach[cell] & ~filled) else 0
    sure = greater(sure, size(filled))
    if sure < size(regions) and (herds_matter or sure < spare):
        return  # It is open how many pastures it takes, or which.
    board.free ^= regions
    board.tall ^= group
    for _ in range(size(regions) - sure):
        regions &= regions - 1
    seat = 1 if board.own[1] & group else 0
    board.own[seat] |= regions
    board.passes += -sure if seat else sure


def threatened(board: SearchBoard, seat: int, contested: int) -> int:
    """The contested pastures that `seat` might take. A stack's last spare sheep slides only once."""
    stacks, found, last = board.own[seat] & board.tall, 0, 0
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        found |= board.reach[cell] if board.sheep[cell] > 2 else 0
        last |= (board.sheep[cell] == 2) << cell
    rest = contested & ~found
    while last and rest:
        cell = span(last) - 1
        last ^= 1 << cell
        exits = board.near[cell] & rest
        while exits:
            found |= path(board, cell, exits & -exits)
            exits &= exits - 1
    return found & contested


def outlook(board: SearchBoard, seat: int, contested: int, threats: int, moving: bool) -> tuple[int, int, int, int]:
    """For `seat` on a settled board: how many more pastures it is sure of in its own regions, how many in contested
    ones, how many it can take at most, and the pastures that it could reach.

    In contested regions its exits are put in pairs, and when the other side closes one of a pair, a single sheep takes
    the other. No slide may cross another exit in use, so each pair gives a move; as does an odd one, if it is `moving`.
    An exit that is not among the other side's `threats` is as good as a pair.
    """
    private = fought = most = filled = reachable = used = swept = halves = 0
    stacks = board.own[seat] & board.tall
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        reach, spare, exits = board.reach[cell], board.sheep[cell] - 1, board.near[cell] & contested
        taken = lesser(spare, size(reach & ~contested & ~reachable))
        private += taken
        reachable |= reach
        filled |= reach if spare >= size(reach) else 0
        # Each move of either side closes at most one of a single stack's exits.
        fought = greater(fought, lesser(spare - taken, (size(exits) + moving) // 2))
        wanted, exits = 2 * (spare - taken), exits & ~swept
        while exits and wanted > 0:
            way = exits & -exits
            exits ^= way
            crossed = path(board, cell, way)
            is_clear = crossed & used == 0
            used |= way if is_clear else 0
            swept |= crossed if is_clear else 0
            worth = lesser(wanted, 1 if way & threats else 2) if is_clear else 0
            wanted -= worth
            halves += worth
    stacks = board.own[seat] & board.tall
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        most += lesser(board.sheep[cell] - 1, size(board.reach[cell] & ~filled))
    return private, greater(fought, (halves + moving) // 2), most + size(filled), reachable
