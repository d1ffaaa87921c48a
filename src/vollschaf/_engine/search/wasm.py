"""The search as WebAssembly. `tools/build_wasm.py` builds the module from the kernel's source.

A search has an instance to itself, and its hash tables stay in that instance's memory. Its state is small, and is
copied in and out for each slice.
"""

import struct
import sys
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

from vollschaf._engine.search.encoding import Stacks
from vollschaf._engine.search.kernel.board import COMPILED_CELLS, SearchBoard
from vollschaf._engine.search.kernel.glance import estimate, play_at_random
from vollschaf._engine.search.kernel.lookahead import look_ahead
from vollschaf._engine.search.kernel.proof import prove
from vollschaf._engine.search.states import MOVES_AT, NODE_COUNT, NODES_AT, WORD, Kernel, PackedBoard, PackedState

FILE = Path(__file__).with_name("kernel.wasm")
PAGE = 1 << 16
_TIGHT_RESERVE = 16 << 20
ENTRY_POINTS = (look_ahead, prove, estimate, play_at_random)


class Instance(Protocol):
    """One copy of the module, with a memory of its own. Only one thread may use it at a time."""

    size: int
    """The bytes of its memory."""
    arguments_at: int
    """Where the entry points find their arguments. All memory from there on is the caller's."""
    entry_points: dict[Kernel, Callable[[], object]]

    def grow(self, pages: int) -> None: ...

    def read_into(self, address: int, target: memoryview) -> None: ...

    def write(self, address: int, data: memoryview) -> None: ...


def compile_module() -> Callable[[], Instance]:
    """Returns a function that makes instances. Raises whatever the host raises if it can't run the module."""
    if sys.platform == "emscripten":
        js, code = import_module("js"), FILE.read_bytes()
        array = js.Uint8Array.new(len(code))
        array.assign(code)
        return partial(_BrowserInstance, js, js.WebAssembly.Module.new(array))
    is_tight = _is_address_space_limited()
    _wasmtime_module(is_tight)
    return partial(_new_wasmtime_instance, is_tight)


def _is_address_space_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def _new_wasmtime_instance(is_tight: bool) -> Instance:
    import wasmtime

    try:
        return _WasmtimeInstance(*_wasmtime_module(is_tight))
    except wasmtime.WasmtimeError:  # The system has refused the address space.
        return _WasmtimeInstance(*_wasmtime_module(True))


@cache
def _wasmtime_module(is_tight: bool) -> tuple[Any, Any]:
    """An engine and the module compiled for it.

    Usually an instance reserves 4 GB of addresses, so that the processor checks each access for nothing. A tight one
    reserves little more than it uses, and is about a fifth slower.
    """
    import wasmtime

    config = wasmtime.Config()
    config.parallel_compilation = False  # Its threads would stay for good, and make it unsafe to fork.
    config.macos_use_mach_ports = False  # With them, a forked child aborts.
    if is_tight:
        config.memory_reservation = 0
        config.memory_reservation_for_growth = _TIGHT_RESERVE
        config.memory_guard_size = PAGE
    engine = _quiet_at_exit(wasmtime.Engine)(config)
    return engine, _quiet_at_exit(wasmtime.Module)(engine, FILE.read_bytes())


@cache
def _quiet_at_exit(kind: Any) -> Any:
    """wasmtime's finalisers print errors if they run after Python has emptied its modules."""

    def finalise(self: Any, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_finalizing():
            self.close()

    return type(kind.__name__, (kind,), {"__del__": finalise})


class _WasmtimeInstance:
    def __init__(self, engine: Any, module: Any) -> None:
        import wasmtime

        self._store = store = _quiet_at_exit(wasmtime.Store)(engine)
        exports: Any = wasmtime.Instance(store, module, []).exports(store)
        self._memory, self.arguments_at = exports["memory"], exports["__heap_base"].value(store)
        self.entry_points: dict[Kernel, Callable[[], object]] = {}
        for kernel in ENTRY_POINTS:
            function = exports[kernel.__name__]
            # Or each call would make and finalise a FuncType, and Python drops an interrupt that lands in a finaliser.
            function.type = partial(lambda known, _: known, _quiet_at_exit(wasmtime.FuncType)([], []))
            self.entry_points[kernel] = partial(function, store)
        self.grow(0)

    def grow(self, pages: int) -> None:
        self._memory.grow(self._store, pages)
        self._bytes = memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")
        self.size = len(self._bytes)

    def read_into(self, address: int, target: memoryview) -> None:
        target[:] = self._bytes[address : address + len(target)]

    def write(self, address: int, data: memoryview) -> None:
        self._bytes[address : address + len(data)] = data


class _BrowserInstance:
    def __init__(self, js: Any, module: Any) -> None:
        self._js, exports = js, js.WebAssembly.Instance.new(module).exports
        self._memory, self.arguments_at = exports.memory, getattr(exports, "__heap_base").value
        self.entry_points: dict[Kernel, Any] = {kernel: getattr(exports, kernel.__name__) for kernel in ENTRY_POINTS}
        self.grow(0)

    def grow(self, pages: int) -> None:
        self._memory.grow(pages)
        everything = self._js.Uint8Array.new(self._memory.buffer)
        self.size = everything.length
        # Making a view from Python takes longer than a small job's work, and most jobs use the same few.
        self._window = lru_cache(maxsize=16)(lambda start, length: everything.subarray(start, start + length))

    def read_into(self, address: int, target: memoryview) -> None:
        self._window(address, len(target)).assign_to(target)

    def write(self, address: int, data: memoryview) -> None:
        self._window(address, len(data)).assign(data)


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

    def new_state(self, board: SearchBoard) -> "_WasmState":
        return _WasmState(board, self)

    def run(self, kernel: Kernel, state: PackedState, tables: list[Any], limit: int) -> int:
        if self._state_bytes < len(state.block):
            self._state_at, self._state_bytes = self._reserve(len(state.block)), len(state.block)
        instance, at = self._instance, self._state_at
        parts = _state_parts(state, at)
        for table in tables:
            parts += getattr(table, "address", 0), len(table)  # A lookahead has no table of facts yet.
        arguments = memoryview(bytearray(ARGUMENTS.pack(at, *parts, limit)))
        instance.write(instance.arguments_at, arguments)
        instance.write(at, state.block)
        instance.entry_points[kernel]()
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
    def __init__(self, board: SearchBoard, backend: WasmBackend) -> None:
        super().__init__(board)
        self._backend = backend

    def run(self, kernel: Kernel, tables: list[Any], limit: int) -> int:
        return self._backend.run(kernel, self, tables, limit)


POSITION = struct.Struct(f"<q2Q4Q{COMPILED_CELLS}q5q4q")
"""The fields of a board from `bias` to `wins`."""
_RESULTS = struct.Struct("<5q")
"""The fields `dice` and `wins`."""


class StandingBoard:
    """A board that stays in an instance of its own, for jobs so short that copying a whole board would outlast them."""

    def __init__(self, new_instance: Callable[[], Instance]) -> None:
        self._instance = instance = new_instance()
        self._at = instance.arguments_at + ARGUMENTS.size
        self._at += -self._at % _CACHE_LINE
        self._answer = memoryview(bytearray(WORD))
        self._parts: list[int] = []

    def set_field(self, board: SearchBoard) -> None:
        state, at = PackedState(board), self._at
        self._instance.grow(max(0, -((self._instance.size - at - len(state.block)) // PAGE)))
        self._instance.write(at, state.block)
        self._parts = [at, *_state_parts(state, at), 0, 0, 0, 0, 0, 0]

    def run(self, kernel: Kernel, stacks: Stacks, hero: int, mover: int, dice: int, limit: int) -> int:
        """Runs an entry point of `glance` on the field that was set."""
        bias, free, tall, own, sheep, unplaced = stacks
        own, sheep = own + [0] * (4 - len(own)), sheep + [0] * (COMPILED_CELLS - len(sheep))
        position = POSITION.pack(bias, free, tall, *own, *sheep, unplaced, 0, hero, mover, dice, 0, 0, 0, 0)
        instance = self._instance
        instance.write(self._at + PackedBoard.bias.offset, memoryview(position))
        instance.write(instance.arguments_at, memoryview(ARGUMENTS.pack(*self._parts, limit)))
        instance.entry_points[kernel]()
        instance.read_into(instance.arguments_at, self._answer)
        return int.from_bytes(self._answer, "little", signed=True)

    def dice_and_wins(self) -> Sequence[int]:
        results = memoryview(bytearray(_RESULTS.size))
        self._instance.read_into(self._at + PackedBoard.dice.offset, results)
        return _RESULTS.unpack(results)


def _state_parts(state: PackedState, at: int) -> list[int]:
    """The address and length of the nodes, the moves and the scores of a state that lies `at` this address."""
    return [at + NODES_AT, NODE_COUNT, at + MOVES_AT, state.capacity, at + state.scores_at, state.capacity]
