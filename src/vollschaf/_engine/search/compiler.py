"""Gets numba's build of the kernel ready without holding anything up.

Compiling is mostly Python code, so in a thread it would take the interpreter lock from the search and from the board.
Another process does it instead and leaves the result in numba's cache, from which a thread loads it.
"""

import atexit
import os
import re
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable
from importlib.util import find_spec
from time import sleep
from typing import TypeAlias

from vollschaf._base.changes import with_lock
from vollschaf._base.progress import SECONDS_BETWEEN_LOOKS

Kernels: TypeAlias = dict[Callable[..., int], Callable[..., int]]

_FILL_CACHE = "from vollschaf._engine.search.native import compile_kernel; compile_kernel(cache=True)"
_TRY_HERE = " vollschaf.warm_up() tries again in this process."
_MOVE_CACHE = "Set NUMBA_CACHE_DIR to an empty folder that can be written."


class _Compiler:
    def __init__(self) -> None:
        self.kernels: Kernels | None = None
        self._thread: threading.Thread | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._starting = threading.RLock()
        self._loading = threading.Lock()
        self._exiting = self._broken = self._torn = False

    def start(self) -> None:
        with_lock(self._starting, self._start_thread)

    def _start_thread(self) -> None:
        if self._thread is None and self.kernels is None:
            self._thread = threading.Thread(target=self._prepare, name="vollschaf compiler", daemon=True)
            try:
                self._thread.start()
            except RuntimeError as error:
                _warn_of_failure(f"no thread could be started to compile it ({error}).{_TRY_HERE}")

    def wait(self) -> None:
        while self._thread is not None and self._thread.is_alive():
            sleep(SECONDS_BETWEEN_LOOKS)
        self._load()

    def stop(self) -> None:
        """At exit. A thread that is cut off inside LLVM can crash the interpreter, so loading gets to finish."""
        with self._loading:
            self._exiting = True
            if self._process is not None:
                self._process.kill()
                self._process.wait()

    def forget_thread(self) -> None:
        """After a fork, which copies neither the thread nor the process, and may copy numba halfway loaded."""
        self._torn = self._torn or self._loading.locked()
        self._thread = self._process = None
        self._starting = threading.RLock()
        self._loading = threading.Lock()

    def _prepare(self) -> None:
        command = [sys.executable or "python", "-P", "-c", _FILL_CACHE]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
        nowhere = subprocess.DEVNULL
        try:
            with self._loading:
                if not self._may_load():
                    return
                # In a session of its own, so that interrupting a search leaves the compiler at work.
                process = self._process = subprocess.Popen(
                    command,
                    stdin=nowhere,
                    stdout=nowhere,
                    stderr=subprocess.PIPE,
                    env=environment,
                    start_new_session=True,
                )
            complaints = process.communicate()[1].decode(errors="replace").strip()
        except OSError as error:
            _warn_of_failure(f"no process could be started to compile it ({error}).{_TRY_HERE}")
            return
        if process.returncode == 0:
            self._load()
        elif not self._exiting:
            cause = _last_error(complaints) or f"exit status {process.returncode}"
            _warn_of_failure(f"compiling it failed ({cause}).{_TRY_HERE}")

    def _load(self) -> None:
        with self._loading:
            if self._may_load():
                try:
                    self.kernels = _compile()
                except Exception as error:  # Whatever is wrong with numba, the search works without it.
                    self._broken = True
                    _warn_of_failure(f"numba failed ({_last_error(str(error))}).")

    def _may_load(self) -> bool:
        if self._torn and not self._broken and self.kernels is None:
            self._broken = True
            _warn_of_failure("this process was forked while numba was loading. Call vollschaf.warm_up() first.")
        return self.kernels is None and not (self._exiting or self._broken)


def _compile() -> Kernels:
    from vollschaf._engine.search.native import compile_kernel

    try:
        return compile_kernel(cache=True)
    except Exception as error:  # The cache can't be written, or is damaged.
        kernels = compile_kernel(cache=False)
        _warn(f"The search is compiled anew in each process, since numba's cache failed ({error}). {_MOVE_CACHE}")
        return kernels


def _last_error(traceback: str) -> str:
    """What follows the last frame of a traceback."""
    return " ".join(re.split(r"(?m)^  File .*\n(?:    .*\n)*", traceback)[-1].split())[:500]


def _warn_of_failure(cause: str) -> None:
    _warn(f"The search runs without numba, and so on one core, since {cause}")


def _warn(message: str) -> None:
    warnings.warn(message, RuntimeWarning, stacklevel=1)


_COMPILER = _Compiler()
atexit.register(_COMPILER.stop)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_COMPILER.forget_thread)

_HAS_NUMBA = find_spec("numba") is not None


def _is_wanted() -> bool:
    return _HAS_NUMBA and os.environ.get("NUMBA_DISABLE_JIT", "0") == "0"


def compiled_kernels() -> Kernels | None:
    """The compiled entry points, if they are ready. Never waits."""
    return _COMPILER.kernels if _is_wanted() else None


def compile_in_background() -> None:
    if _is_wanted():
        _COMPILER.start()


def wait_for_kernels() -> Kernels | None:
    if _is_wanted():
        _COMPILER.wait()
    return compiled_kernels()
