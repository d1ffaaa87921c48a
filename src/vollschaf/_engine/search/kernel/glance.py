"""Two quick looks at a position that need no search and no tables: its evaluation, and random games from it."""

from vollschaf._engine.search.kernel.board import (
    NOBODY,
    SearchBoard,
    is_placing,
    landing,
    largest_herd,
    next_mover,
    pack_move,
    placing_move,
    play,
)
from vollschaf._engine.search.kernel.evaluation import PASTURE, evaluate
from vollschaf._engine.search.kernel.primitives import greater, mix, size, span
from vollschaf._engine.search.kernel.tree import FINISHED, SearchTree

WIN = 12
"""What a game adds to `wins`. Two, three or four winners can share it evenly."""

_DICE_STEP = 0x1E3779B97F4A7C15


def estimate(board: SearchBoard, tree: SearchTree, limit: int) -> int:
    """The evaluation for the hero. Like every entry point it is given a tree and a limit, but needs neither."""
    return evaluate(board, board.mover)


def play_at_random(board: SearchBoard, tree: SearchTree, limit: int) -> int:
    """Plays `limit` games in which each legal move is equally likely, and adds their results to `wins`."""
    free, tall, unplaced = board.free, board.tall, board.unplaced
    own, sheep = tree.moves, board.reach  # Neither is in use, so they keep the position while a game is played.
    for seat in range(board.players):
        own[seat] = board.own[seat]
    for cell in range(board.cells):
        sheep[cell] = board.sheep[cell]
    for _ in range(limit):
        mover = board.mover
        while mover != NOBODY:
            move = _random_placing(board, mover) if is_placing(board) else _random_split(board, mover)
            play(board, mover, move)
            mover = next_mover(board, mover, move)
        _count_win(board)
        board.free, board.tall, board.unplaced = free, tall, unplaced
        for seat in range(board.players):
            board.own[seat] = own[seat]
        stacks = tall
        while stacks:
            cell = span(stacks) - 1
            stacks ^= 1 << cell
            board.sheep[cell] = sheep[cell]
    return FINISHED


def _roll(board: SearchBoard, count: int) -> int:
    """A random number below `count`."""
    board.dice = mix(board.dice, _DICE_STEP)
    return (board.dice >> 32) * count >> 31


def _nth_cell(cells: int, number: int) -> int:
    """The set that holds only this one of `cells`, counting from 0."""
    for _ in range(number):
        cells &= cells - 1
    return cells & -cells


def _random_placing(board: SearchBoard, mover: int) -> int:
    cells = board.outer & board.free
    return placing_move(board, mover, span(_nth_cell(cells, _roll(board, size(cells)))) - 1)


def _random_split(board: SearchBoard, mover: int) -> int:
    moves, stacks = 0, board.own[mover] & board.tall
    while stacks:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        moves += size(board.near[cell] & board.free) * (board.sheep[cell] - 1)
    chosen, stacks = _roll(board, moves), board.own[mover] & board.tall
    while True:
        cell = span(stacks) - 1
        stacks ^= 1 << cell
        exits, spare = board.near[cell] & board.free, board.sheep[cell] - 1
        if chosen < size(exits) * spare:
            while chosen >= spare:
                chosen -= spare
                exits &= exits - 1
            return pack_move(cell, landing(board, cell, exits & -exits), chosen + 1)
        chosen -= size(exits) * spare


def _count_win(board: SearchBoard) -> None:
    if board.bias:
        lead = (size(board.own[0]) - size(board.own[1])) * PASTURE + board.bias
        board.wins[0 if lead > 0 else 1] += WIN
        return
    most = 0
    for seat in range(board.players):
        most = greater(most, size(board.own[seat]))
    winners = 0
    for seat in range(board.players):
        winners |= (size(board.own[seat]) == most) << seat
    if size(winners) > 1:
        winners = _with_largest_herd(board, winners)
    for seat in range(board.players):
        if winners >> seat & 1:
            board.wins[seat] += WIN // size(winners)


def _with_largest_herd(board: SearchBoard, seats: int) -> int:
    largest, winners = -1, 0
    for seat in range(board.players):
        if seats >> seat & 1:
            herd = largest_herd(board, board.own[seat])
            if herd > largest:
                largest, winners = herd, 0
            if herd == largest:
                winners |= 1 << seat
    return winners
