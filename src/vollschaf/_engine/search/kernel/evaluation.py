"""How good a position looks.

A small network estimates how many more pastures each stack will take. Each thing that can be said of a stack and its
surroundings has a vector of weights; the vectors are added up and put through `activate`. `tools/fit_weights.py` fits
them to self-play.
"""

from itertools import accumulate

from vollschaf._engine.search.kernel.board import (
    NOBODY,
    SearchBoard,
    active_stacks,
    beside,
    flood,
    is_placing,
    largest_herd,
    slide,
)
from vollschaf._engine.search.kernel.primitives import activate, greater, lesser, size, span

PASTURE = 128
"""The value of one pasture's lead."""
VICTORY = PASTURE // 2
"""What winning adds to the lead, so that the largest herd counts."""
FINE = 4
"""The network counts in units this many times finer."""
MOST_SPARE = 15

# Where each feature's vectors begin. Of a side:
FREE, LAND, BORDER, FLOCK, FOE_FLOCK, HERD, FOE_HERD, ALONE, _STACK = accumulate([0, 32, 21, 11, 16, 16, 21, 21, 1])
# Of a stack:
SPARE, OPENINGS, THREATS, CROWDING, SECOND_RING, ROOM, BORDER_ROOM, RIVALS, _SLIDE = accumulate(
    [_STACK, 16, 64, 28, 16, 13, 19, 9, 12]
)
# Of each of its slides:
LANDING, BLOCK = accumulate([_SLIDE, 192])
VECTORS = 4 * BLOCK
"""A block each for the side to move and for the others; first with two players, then with more."""


def evaluate(board: SearchBoard, mover: int) -> int:
    """The hero's expected final lead over the best opponent, plus or minus VICTORY."""
    if mover == NOBODY:
        return final_value(board)
    if is_placing(board):
        return _elbow_room(board)
    active = active_stacks(board)
    if board.players == 2:
        lead = _duel(board, mover, active)
        return (lead if mover == board.hero else -lead) + _bias(board)
    return _crowd(board, mover, active)


def _bias(board: SearchBoard) -> int:
    return -board.bias if board.hero else board.bias


def final_value(board: SearchBoard) -> int:
    mine = board.own[board.hero]
    most = 0
    for seat in range(board.players):
        if seat != board.hero:
            most = greater(most, size(board.own[seat]))
    lead = edge = size(mine) - most
    if board.bias:
        value = lead * PASTURE + _bias(board)
        return value + (VICTORY if value > 0 else -VICTORY)
    if lead == 0:
        largest = 0
        for seat in range(board.players):
            if seat != board.hero and size(board.own[seat]) == most:
                largest = greater(largest, largest_herd(board, board.own[seat]))
        edge = largest_herd(board, mine) - largest
    return lead * PASTURE + greater(-1, lesser(1, edge)) * VICTORY


def _elbow_room(board: SearchBoard) -> int:
    """Until all the stacks stand, there is only this to go by: who has more free pastures within two steps."""
    lead = 0
    for seat in range(board.players):
        exits = beside(board, board.own[seat]) & board.free
        room = 3 * size(exits) + size(beside(board, exits) & board.free) - 14 if board.own[seat] else 0
        lead += room * (board.players - 1) if seat == board.hero else -room
    return lead * PASTURE // (12 * (board.players - 1))


def _duel(board: SearchBoard, mover: int, active: int) -> int:
    ours, theirs = board.own[mover], board.own[1 - mover]
    our_landings, our_flock = look_around(board, ours & active)
    their_landings, their_flock = look_around(board, theirs & active)
    our_land, their_land, border = _share_out(board, ours & active, our_landings, theirs & active, their_landings)
    our_herd, their_herd = largest_herd(board, ours | our_land), largest_herd(board, theirs | their_land)
    gain = _prospects(
        board, 0, ours, active, our_land, border, their_landings, our_flock, their_flock, our_herd, their_herd
    )
    loss = _prospects(
        board, BLOCK, theirs, active, their_land, border, our_landings, their_flock, our_flock, their_herd, our_herd
    )
    return (size(ours) - size(theirs)) * PASTURE + gain - loss


def _crowd(board: SearchBoard, mover: int, active: int) -> int:
    """With three or four players, each is weighed against all the others together."""
    look_around(board, active)
    mine = most = 0
    for seat in range(board.players):
        pastures = expected_pastures(board, seat, mover, active)
        if seat == board.hero:
            mine = pastures
        else:
            most = greater(most, pastures)
    return mine - most


def expected_pastures(board: SearchBoard, seat: int, mover: int, active: int) -> int:
    """How many pastures `seat` will end with among three or four players, times PASTURE."""
    ours = board.own[seat]
    if not ours & active:
        return size(ours) * PASTURE
    our_landings = their_landings = flock = 0
    stacks = active
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        if ours >> cell & 1:
            our_landings |= board.landings[cell]
            flock += board.sheep[cell] - 1
        else:
            their_landings |= board.landings[cell]
    land, _, border = _share_out(board, ours & active, our_landings, active & ~ours, their_landings)
    block = (2 if seat == mover else 3) * BLOCK
    return size(ours) * PASTURE + _prospects(board, block, ours, active, land, border, their_landings, flock, 0, 0, 0)


def look_around(board: SearchBoard, stacks: int) -> tuple[int, int]:
    """Notes where each stack can land and in which directions. Returns all the landings and all the spare sheep."""
    everywhere = flock = 0
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        exits = board.near[cell] & board.free
        landings = openings = 0
        for direction in range(6):
            if board.rays[6 * cell + direction] & exits:
                landings |= 1 << slide(board, cell, direction)
                openings |= 1 << direction
        board.landings[cell], board.openings[cell] = landings, openings
        everywhere |= landings
        flock += board.sheep[cell] - 1
    return everywhere, flock


def _share_out(
    board: SearchBoard, ours: int, our_landings: int, theirs: int, their_landings: int
) -> tuple[int, int, int]:
    """The free pastures that our stacks reach first, those that theirs do, and the border that both reach at once."""
    left = board.free
    our_wave, their_wave = (beside(board, ours) | our_landings) & left, (beside(board, theirs) | their_landings) & left
    our_land = their_land = 0
    while our_wave | their_wave:
        our_land |= our_wave
        their_land |= their_wave
        left &= ~(our_wave | their_wave)
        our_wave, their_wave = beside(board, our_wave) & left, beside(board, their_wave) & left
    return our_land & ~their_land, their_land & ~our_land, our_land & their_land


def _prospects(
    board: SearchBoard,
    block: int,
    own: int,
    active: int,
    land: int,
    border: int,
    threats: int,
    flock: int,
    foe_flock: int,
    herd: int,
    foe_herd: int,
) -> int:
    """How many more pastures the side that holds `own` will take, times PASTURE."""
    weights, free, near = board.weights, board.free, board.near
    side = (
        weights[block + FREE + lesser(size(free) >> (board.players > 2), 31)]
        + weights[block + LAND + lesser(size(land), 20)]
        + weights[block + BORDER + lesser(size(border), 10)]
        + weights[block + FLOCK + lesser(flock, 15)]
        + weights[block + FOE_FLOCK + lesser(foe_flock, 15)]
        + weights[block + HERD + lesser(herd, 20)]
        + weights[block + FOE_HERD + lesser(foe_herd, 20)]
    )
    total = activate(side + weights[block + ALONE])
    stacks = friends = own & active
    foe_exits = beside(board, active & ~own)
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        spare, exits = board.sheep[cell] - 1, near[cell] & free
        reach = flood(board, exits, land | border)
        rivals = rival_exits = 0
        others = beside(board, reach) & friends & ~(1 << cell)
        while others:
            other = span(others) - 1
            others ^= 1 << other
            rivals += board.sheep[other] - 1
            rival_exits |= near[other]
        stack = (
            side
            + weights[block + SPARE + lesser(spare, MOST_SPARE)]
            + weights[block + OPENINGS + board.openings[cell]]
            + weights[block + THREATS + 4 * size(exits) + lesser(size(exits & threats), 3)]
            + weights[block + CROWDING + 4 * lesser(size(exits & foe_exits), 3) + lesser(size(exits & rival_exits), 3)]
            + weights[block + SECOND_RING + size(beside(board, exits) & free & ~exits)]
            + weights[block + ROOM + lesser(size(reach & land), 18)]
            + weights[block + BORDER_ROOM + lesser(size(reach & border), 8)]
            + weights[block + RIVALS + lesser(rivals, 11)]
        )
        landings = board.landings[cell]
        while landings:
            target = span(landings) - 1
            landings ^= 1 << target
            around = near[target]
            kind = (
                32 * size(around & free)
                + 16 * (exits >> target & 1)
                + 8 * (threats >> target & 1)
                + 4 * (foe_exits >> target & 1)
                + 2 * (around & own & ~(1 << cell) != 0)
                + (around & free & threats != 0)
            )
            stack = stack + weights[block + LANDING + kind]
        total += activate(stack)
        if spare > MOST_SPARE:  # The network has never seen a stack taller than the box allows.
            total += greater(0, lesser(spare, size(reach)) - MOST_SPARE) * PASTURE * FINE
    return total // FINE
