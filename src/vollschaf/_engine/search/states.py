"""The state of one search: the board, the path of nodes, and the lists of moves and scores along that path."""

import ctypes
import mmap
from collections.abc import Callable
from dataclasses import fields
from typing import Any, Protocol, TypeAlias, get_args

from vollschaf._engine.search.kernel.board import COMPILED_CELLS, SearchBoard
from vollschaf._engine.search.kernel.evaluation import VECTORS
from vollschaf._engine.search.kernel.primitives import LANES
from vollschaf._engine.search.kernel.tree import PathNode, SearchTree
from vollschaf._engine.search.weights import weight_bytes

Kernel: TypeAlias = Callable[..., int]
"""One of the kernel's entry points: `look_ahead` or `prove`."""

WORD = 8
FIRST_CAPACITY = 512
SPARE_NODES = 3
"""A path has a node for each free pasture, since every move takes one, and this many more."""


class State(Protocol):
    board: Any
    nodes: Any

    def run(self, kernel: Kernel, tables: list[Any], limit: int) -> int:
        """Visits up to `limit` nodes, and returns the kernel's status. `tables` are the last three parts of a Tree."""

    def double_lists(self) -> None:
        """Makes room for twice as many moves and scores."""


class PlainState:
    """The state as Python objects, for the kernel as it is written."""

    def __init__(self, board: SearchBoard) -> None:
        self.board, self.nodes = board, [PathNode() for _ in range(board.free.bit_count() + SPARE_NODES)]
        self._moves, self._scores = [0] * FIRST_CAPACITY, [0] * FIRST_CAPACITY

    def run(self, kernel: Kernel, tables: list[Any], limit: int) -> int:
        return kernel(self.board, SearchTree(self.nodes, self._moves, self._scores, *tables), limit)

    def double_lists(self) -> None:
        self._moves *= 2
        self._scores *= 2


class PackedWeight(ctypes.Structure):
    _fields_ = (("lanes", ctypes.c_int16 * LANES),)


def _c_type(annotation: object) -> Any:
    if annotation is int:
        return ctypes.c_int64
    length = get_args(annotation)[1]
    return PackedWeight * VECTORS if length == "vectors" else ctypes.c_int64 * length


class PackedBoard(ctypes.Structure):
    _fields_ = tuple((field.name, _c_type(field.type)) for field in fields(SearchBoard))


class PackedNode(ctypes.Structure):
    _fields_ = tuple((field.name, _c_type(field.type)) for field in fields(PathNode))


NODE_COUNT = COMPILED_CELLS + SPARE_NODES
NODES_AT = ctypes.sizeof(PackedBoard)
MOVES_AT = NODES_AT + NODE_COUNT * ctypes.sizeof(PackedNode)
_PackedPath = PackedNode * NODE_COUNT


class PackedState:
    """The state as one block of bytes, for a compiled kernel: the board, the nodes, the moves and the scores."""

    def __init__(self, board: SearchBoard) -> None:
        self._allocate(FIRST_CAPACITY)
        self.block[: len(weight_bytes())] = weight_bytes()
        for field in fields(SearchBoard):
            if field.type is int:
                setattr(self.board, field.name, getattr(board, field.name))
            elif field.name != "weights" and any(values := getattr(board, field.name)):
                getattr(self.board, field.name)[: len(values)] = values

    @property
    def scores_at(self) -> int:
        return MOVES_AT + WORD * self.capacity

    def double_lists(self) -> None:
        old, old_scores_at = self.block, self.scores_at
        self._allocate(2 * self.capacity)
        self.block[:old_scores_at] = old[:old_scores_at]
        self.block[self.scores_at : self.scores_at + len(old) - old_scores_at] = old[old_scores_at:]

    def _allocate(self, capacity: int) -> None:
        self.capacity = capacity
        # Mapped memory starts on a page, so no vector of weights straddles two cache lines.
        self.block = memoryview(mmap.mmap(-1, MOVES_AT + 2 * WORD * capacity, access=mmap.ACCESS_COPY))
        self.board = PackedBoard.from_buffer(self.block)
        self.nodes = _PackedPath.from_buffer(self.block, NODES_AT)
