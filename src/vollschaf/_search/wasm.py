"""The search as WebAssembly. `tools/build_wasm.py` builds the module from the kernel's source.

A search has an instance to itself, and its hash tables stay in that instance's memory. Its state is small, and is
copied in and out for each slice.
"""

import struct
from collections.abc import Callable
from typing import Any

from vollschaf._search.kernel.board import Board
from vollschaf._search.states import MOVES_AT, NODE_COUNT, NODES_AT, WORD, Kernel, PackedState
from vollschaf._search.wasm_hosts import PAGE, Instance

ARGUMENTS = struct.Struct("<14q")
"""The board's address, the address and length of each part of a Tree, and the limit. The status replaces the first."""

_CACHE_LINE = 64
_ZEROS = memoryview(bytes(PAGE))

# Making an instance takes longer than a small search, so a few are kept. Memory never shrinks, so only small ones are.
_MOST_IDLE, _MOST_IDLE_BYTES = 4, 8 << 20
_IDLE: list[Instance] = []


class WasmArray:
    """64-bit numbers in an instance's memory, with as much of a memoryview's interface as the tables use."""

    def __init__(self, instance: Instance, address: int, length: int) -> None:
        self._instance, self.address, self.nbytes = instance, address, WORD * length

    def __len__(self) -> int:
        return self.nbytes // WORD

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            start, stop, _ = index.indices(len(self))
            return WasmArray(self._instance, self.address + WORD * start, stop - start)
        self._instance.read_into(self.address + WORD * index, word := memoryview(bytearray(WORD)))
        return int.from_bytes(word, "little", signed=True)

    def __setitem__(self, index: int | slice, value: Any) -> None:
        if isinstance(index, slice):
            self._instance.write(self[index].address, memoryview(value.tobytes()))
        else:
            self._instance.write(self.address + WORD * index, memoryview(value.to_bytes(WORD, "little", signed=True)))

    def tobytes(self) -> bytearray:
        self._instance.read_into(self.address, memoryview(data := bytearray(self.nbytes)))
        return data


class WasmBackend:
    name = "WebAssembly"
    has_threads = False
    largest_table = 1 << 31  # Addresses have 32 bits.

    def __init__(self, new_instance: Callable[[], Instance]) -> None:
        try:
            self._instance = _IDLE.pop()
        except IndexError:
            self._instance = new_instance()
        self._clean_from = self._instance.size
        self._end = self._instance.arguments_at + ARGUMENTS.size
        self._state_at = self._state_bytes = 0

    def allocate(self, length: int) -> WasmArray:
        address = self._reserve(length)
        for start in range(address, stop := min(address + length, self._clean_from), PAGE):
            self._instance.write(start, _ZEROS[: stop - start])
        return WasmArray(self._instance, address, length // WORD)

    def new_state(self, board: Board) -> "_WasmState":
        return _WasmState(board, self)

    def run(self, kernel: Kernel, state: PackedState, tables: list[Any], limit: int) -> int:
        if self._state_bytes < len(state.block):
            self._state_at, self._state_bytes = self._reserve(len(state.block)), len(state.block)
        instance, at = self._instance, self._state_at
        parts = [at + NODES_AT, NODE_COUNT, at + MOVES_AT, state.capacity, at + state.scores_at, state.capacity]
        for table in tables:
            parts += getattr(table, "address", 0), len(table)  # A lookahead has no table of facts yet.
        arguments = memoryview(bytearray(ARGUMENTS.pack(at, *parts, limit)))
        instance.write(instance.arguments_at, arguments)
        instance.write(at, state.block)
        instance.entry_points[kernel.__name__]()
        instance.read_into(at, state.block)
        instance.read_into(instance.arguments_at, arguments)
        return int(ARGUMENTS.unpack(arguments)[0])

    def close(self) -> None:
        instance = self._instance
        del self._instance
        if instance.size <= _MOST_IDLE_BYTES and len(_IDLE) < _MOST_IDLE:
            _IDLE.append(instance)

    def _reserve(self, length: int) -> int:
        address = self._end + -self._end % _CACHE_LINE
        if (missing := address + length - self._instance.size) > 0:
            try:
                self._instance.grow(-(-missing // PAGE))
            except Exception as error:  # Each host has an error of its own.
                raise OSError(str(error)) from error
        self._end = address + length
        return address


class _WasmState(PackedState):
    def __init__(self, board: Board, backend: WasmBackend) -> None:
        super().__init__(board)
        self._backend = backend

    def run(self, kernel: Kernel, tables: list[Any], limit: int) -> int:
        return self._backend.run(kernel, self, tables, limit)
