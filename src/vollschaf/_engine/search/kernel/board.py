"""The position as the search sees it, and the rules on it."""

from dataclasses import dataclass
from typing import Annotated

from vollschaf._engine.search.kernel.primitives import greater, mix_wide, size, span

NOBODY = -1
COMPILED_CELLS = 64
HISTORY = 2048


@dataclass(slots=True)
class SearchBoard:
    """Cells are numbered in sorted order. Each list is annotated with its length in the compiled record."""

    weights: Annotated[list[int], "vectors"]
    players: int
    cells: int
    most_moves: int  # No position that follows has more legal moves.
    field_key: int  # Lets searches on different fields share a table.
    flocks: Annotated[list[int], 4]  # The height of each seat's starting stack.
    outer: int
    near: Annotated[list[int], COMPILED_CELLS]
    near_byte: Annotated[list[int], 32 * COMPILED_CELLS]  # The neighbours of each set within each run of eight cells.
    rays: Annotated[list[int], 6 * COMPILED_CELLS]  # Lines of sight on the empty field; directions 0 to 2 ascend.
    ways: Annotated[list[int], 6 * COMPILED_CELLS]  # Those that aren't empty, in the order of their first cells.

    # `wasm.POSITION` lays out the fields from here to `wins`.
    bias: int  # Where the last move wins, what turns seat 0's lead in pastures into its lead in moves; otherwise 0.
    free: int
    tall: int  # The stacks with sheep to spare.
    own: Annotated[list[int], 4]
    sheep: Annotated[list[int], COMPILED_CELLS]
    unplaced: int  # How many seats have no stack.
    passes: int  # How many more waiting moves seat 0 has than seat 1; see `regions.settle`.

    hero: int  # The seat for which the search works.

    # Only for `glance`.
    mover: int
    dice: int  # The state of the random numbers.
    wins: Annotated[list[int], 4]

    # Notes on each stack, which one pass over the stacks leaves for the next.
    landings: Annotated[list[int], COMPILED_CELLS]
    openings: Annotated[list[int], COMPILED_CELLS]
    reach: Annotated[list[int], COMPILED_CELLS]

    # For each slide, how often it has lately reached its goal in a proof; see `order.note_attempt`.
    history: Annotated[list[int], HISTORY]

    ply: int = 0
    shared: int = 0  # Whether other threads are at the same proof.
    root: int = 0  # The ply at which a lookahead started; a proof starts them to order its moves.
    visited: int = 0  # In this slice.
    work: int = 0  # In all slices of all proofs.


def beside(board: SearchBoard, cells: int) -> int:
    """Every neighbour of any of `cells`."""
    table = board.near_byte
    found = (
        table[cells & 255]
        | table[256 + (cells >> 8 & 255)]
        | table[512 + (cells >> 16 & 255)]
        | table[768 + (cells >> 24 & 255)]
    )
    if cells >> 32:
        for shift in range(32, len(table) // 32, 8):
            found |= table[32 * shift + (cells >> shift & 255)]
    return found


def flood(board: SearchBoard, cells: int, within: int) -> int:
    """`cells`, and all of `within` that is joined to them."""
    while True:
        fresh = beside(board, cells) & within & ~cells
        if not fresh:
            return cells
        cells |= fresh


def largest_herd(board: SearchBoard, cells: int) -> int:
    largest = 1 if cells else 0
    cells &= beside(board, cells)
    while size(cells) > largest:
        herd = flood(board, cells & -cells, cells)
        largest = greater(largest, size(herd))
        cells ^= herd
    return largest


def active_stacks(board: SearchBoard) -> int:
    """The stacks that can split."""
    return board.tall & beside(board, board.free)


def slide(board: SearchBoard, cell: int, direction: int) -> int:
    """Where sheep from `cell` come to rest; -1 if they can't start."""
    ray = board.rays[6 * cell + direction]
    walls = ray & ~board.free
    if direction < 3:
        return span(ray & ~(walls | -walls)) - 1
    path = ray >> span(walls) << span(walls)
    return span(path & -path) - 1


def path(board: SearchBoard, cell: int, way: int) -> int:
    """The pastures that sheep from `cell` pass or end on, if they leave by the free neighbour in the set `way`."""
    ray = board.ways[6 * cell + size(board.near[cell] & (way - 1))]
    walls = ray & ~board.free
    return ray & ~(walls | -walls) if way >> cell else ray >> span(walls) << span(walls)


def landing(board: SearchBoard, cell: int, way: int) -> int:
    """The far end of that path."""
    cells = path(board, cell, way)
    return span(cells if way >> cell else cells & -cells) - 1


def pack_move(origin: int, target: int, sheep: int) -> int:
    """A move as a positive number. Placing a stack has its cell for both origin and target."""
    return origin << 20 | target << 10 | sheep


def unpack_move(move: int) -> tuple[int, int, int]:
    return move >> 20, move >> 10 & 1023, move & 1023


def placing_move(board: SearchBoard, seat: int, cell: int) -> int:
    return pack_move(cell, cell, board.flocks[seat])


def play(board: SearchBoard, seat: int, move: int) -> None:
    origin, target, sheep = unpack_move(move)
    board.free ^= 1 << target
    board.own[seat] ^= 1 << target
    board.sheep[target] = sheep
    board.tall |= (sheep > 1) << target
    if origin == target:
        board.unplaced -= 1
    else:
        board.sheep[origin] -= sheep
        board.tall ^= (board.sheep[origin] == 1) << origin


def take_back(board: SearchBoard, seat: int, move: int) -> None:
    origin, target, sheep = unpack_move(move)
    board.free ^= 1 << target
    board.own[seat] ^= 1 << target
    board.tall &= ~(1 << target)
    if origin == target:
        board.unplaced += 1
    else:
        board.sheep[origin] += sheep
        board.tall |= 1 << origin


def is_placing(board: SearchBoard) -> bool:
    return board.unplaced > 0 and board.outer & board.free != 0


def next_mover(board: SearchBoard, seat: int, move: int) -> int:
    """Whose turn it is now that `seat` has played `move`; NOBODY if the game is over."""
    origin, target, _ = unpack_move(move)
    placing, active = is_placing(board), active_stacks(board)
    if origin == target and not placing:
        seat = NOBODY  # Splitting starts from seat 0.
    for _ in range(board.players):
        seat = seat + 1 if seat + 1 < board.players else 0
        if board.own[seat] == 0 if placing else board.own[seat] & active != 0:
            return seat
    return NOBODY


def mix_cells(board: SearchBoard, key: int, cells: int) -> int:
    """Hashes a set of cells into `key`."""
    key = mix_wide(key, cells & 0xFFFFFFFF)
    shift = 32
    while shift < board.cells:
        key = mix_wide(key, cells >> shift & 0xFFFFFFFF)
        shift += 32
    return key
