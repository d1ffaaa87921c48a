"""Chooses what runs a search: numba's machine code, WebAssembly or plain Python. All three visit the same nodes."""

import mmap
import os
import sys
import warnings
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from typing import Any, Protocol

from vollschaf._engine.search import compiler
from vollschaf._engine.search.kernel.board import COMPILED_CELLS, SearchBoard
from vollschaf._engine.search.states import PlainState, State
from vollschaf._engine.search.wasm import StandingBoard, WasmBackend, compile_module

_HUGE_PAGES_FROM = 4 << 20


class Backend(Protocol):
    """The memory and the code for one search."""

    name: str
    has_threads: bool
    """Whether several threads can work on its tables at once."""
    largest_table: int

    def allocate(self, length: int) -> Any:
        """An array of 64-bit zeros that takes `length` bytes. Raises OSError if there is no room."""

    def new_state(self, board: SearchBoard) -> State: ...

    def close(self) -> None: ...


class _PlainBackend:
    name = "plain Python"
    has_threads = False
    largest_table = 1 << 62

    def allocate(self, length: int) -> Any:
        """The system clears mapped pages as they are first touched, so a search pays only for those that it uses."""
        block = mmap.mmap(-1, length, access=mmap.ACCESS_COPY)
        if length >= _HUGE_PAGES_FROM:
            with suppress(AttributeError, OSError):  # Only Linux has this, and only for speed.
                block.madvise(mmap.MADV_HUGEPAGE)
        return memoryview(block).cast("q")

    def new_state(self, board: SearchBoard) -> State:
        return PlainState(board)

    def close(self) -> None:
        """Mapped memory goes back to the system with the last view of it."""


class _NumbaBackend(_PlainBackend):
    name = "numba"
    has_threads = True

    def __init__(self, kernels: compiler.Kernels) -> None:
        self._kernels = kernels

    def new_state(self, board: SearchBoard) -> State:
        from vollschaf._engine.search.native import NumbaState

        return NumbaState(board, self._kernels)


def new_backend(cells: int) -> Backend:
    """The fastest backend that is ready for a field of so many cells."""
    if can_compile(cells):
        if kernels := compiler.compiled_kernels():
            return _NumbaBackend(kernels)
        if new_instance := _wasm_module():
            try:
                return WasmBackend(new_instance)
            except Exception as error:  # For example, a limit on address space leaves no room for its memory.
                _warn_of_plain(error)
        compiler.compile_in_background()
    return _PlainBackend()


def new_standing_board() -> StandingBoard | None:
    """None where WebAssembly doesn't work."""
    if new_instance := _wasm_module():
        try:
            return StandingBoard(new_instance)
        except Exception as error:
            _warn_of_plain(error)
    return None


def can_compile(cells: int = 0) -> bool:
    return cells <= COMPILED_CELLS and os.environ.get("VOLLSCHAF_JIT") != "0"


def has_numba(cells: int) -> bool:
    """Whether a search that started now would get numba's kernel."""
    return can_compile(cells) and compiler.compiled_kernels() is not None


def load_wasm() -> bool:
    """Loads the WebAssembly search, which takes a fraction of a second the first time, and says whether it works."""
    return can_compile() and _wasm_module() is not None


@cache
def _wasm_module() -> Any:
    try:
        # It is a dependency only on the platforms that it supports, so its absence is no fault.
        return compile_module() if sys.platform == "emscripten" or find_spec("wasmtime") else None
    except Exception as error:  # Whatever is wrong with the host, the plain search still works.
        _warn_of_plain(error)
        return None


def _warn_of_plain(error: Exception) -> None:
    cause = " ".join(str(error).split())[:300]
    message = f"The search runs as plain Python, about a hundred times slower, because WebAssembly failed ({cause})."
    warnings.warn(message, RuntimeWarning, stacklevel=1)


def warm_up() -> bool:
    """Waits for the fastest search that is installed, and says whether that is a compiled one.

    Calling this is never needed, but it makes timings fair. With the `fast` extra it waits for numba, which takes half
    a minute the first time. With the environment variable `VOLLSCHAF_JIT=0`, nothing is compiled.
    """
    has_wasm = load_wasm()  # Even with numba, the first timed search would otherwise stop to load it.
    return can_compile() and (compiler.wait_for_kernels() is not None or has_wasm)
