"""Runs kernel.wasm: with wasmtime, or in Pyodide with the browser's own WebAssembly."""

import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

FILE = Path(__file__).with_name("kernel.wasm")
PAGE = 1 << 16
ENTRY_POINTS = ("look_ahead", "prove")


class Instance(Protocol):
    """One copy of the module, with a memory of its own. Only one thread may use it at a time."""

    size: int
    """The bytes of its memory."""
    arguments_at: int
    """Where the entry points find their arguments. All memory from there on is the caller's."""
    entry_points: dict[str, Callable[[], object]]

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
    import wasmtime

    config = wasmtime.Config()
    config.parallel_compilation = False  # Its threads would stay for good, and make it unsafe to fork.
    engine = _quiet_at_exit(wasmtime.Engine)(config)
    return partial(_WasmtimeInstance, engine, _quiet_at_exit(wasmtime.Module)(engine, FILE.read_bytes()))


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
        self.entry_points: dict[str, Callable[[], object]] = {}
        for name in ENTRY_POINTS:
            function = exports[name]
            # Or each call would make and finalise a FuncType, and Python drops an interrupt that lands in a finaliser.
            function.type = partial(lambda known, _: known, _quiet_at_exit(wasmtime.FuncType)([], []))
            self.entry_points[name] = partial(function, store)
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
        self.entry_points = {name: getattr(exports, name) for name in ENTRY_POINTS}
        self.grow(0)

    def grow(self, pages: int) -> None:
        self._memory.grow(pages)
        self._bytes = self._js.Uint8Array.new(self._memory.buffer)
        self.size = self._bytes.length

    def read_into(self, address: int, target: memoryview) -> None:
        self._bytes.subarray(address, address + len(target)).assign_to(target)

    def write(self, address: int, data: memoryview) -> None:
        self._bytes.subarray(address, address + len(data)).assign(data)
