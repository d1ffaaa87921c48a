"""What a hand-in gets in place of Jupyter: a shell for its magics, and boards that cost nothing."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from vollschaf._coursework.hand_ins import sandbox

# While a hand-in's cells run, these functions of the package do nothing.
SKIPPED_CALLS = (
    *("classroom", "edit", "explore_hexes", "grid", "learn", "play", "play_puzzle", "quiz", "review", "trace"),
    *("check", "grade", "load_bots", "rate", "tournament", "warm_up", "worksheet"),
)
# A hand-in must not change the teacher's installation, and has nobody to show timings, plots or a debugger to.
_INSTALLS = re.compile(r"\b(pip3?|uv|conda|mamba|micromamba|apt|apt-get|brew)\b")
_SKIPPED_MAGICS = ("pip", "uv", "conda", "mamba", "micromamba", "timeit", "matplotlib", "debug")


class Nothing:
    """Stands in for a board, a report or a tournament's results. It is true and empty, and accepts any use."""

    def __call__(self, *arguments: object, **options: object) -> Self:
        return self

    def __getattr__(self, name: str) -> Self:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator[object]:
        return iter(())

    __getitem__ = __or__ = __ror__ = __call__


@contextmanager
def without_boards() -> Iterator[None]:
    package = vars(sys.modules["vollschaf"])
    before, is_active = {name: package[name] for name in SKIPPED_CALLS if name in package}, True

    def stand_in(name: str) -> Callable[..., Any]:
        def call(*arguments: object, **options: object) -> Any:
            # A function that keeps the stand-in, by `from vollschaf import check`, later gets the real one.
            return Nothing() if is_active else getattr(sys.modules["vollschaf"], name)(*arguments, **options)

        return call

    try:
        package.update({name: stand_in(name) for name in SKIPPED_CALLS})
        yield
    finally:
        is_active = False
        for name in SKIPPED_CALLS:
            package.pop(name, None)
        package.update(before)


def notebook_names(module: ModuleType, folder: Path) -> dict[str, Any]:
    """Returns the names that Jupyter provides. IPython is slow to import, so the shell is made on first use."""
    return {"display": lambda *shown, **options: None, "get_ipython": cache(lambda: _shell(module, folder))}


def _shell(module: ModuleType, folder: Path) -> Any:
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    def if_allowed(command: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *parts: [] if sandbox.is_confined or _INSTALLS.search(" ".join(parts)) else command(*parts)

    make: Any = InteractiveShell
    config = Config({"HistoryManager": {"enabled": False}, "InteractiveShell": {"warn_venv": False}})
    own = dict(vars(module))
    shell = make(user_module=module, ipython_dir=str(folder), config=config)
    vars(module).update({name: value for name, value in own.items() if name != "get_ipython"})
    shell.system, shell.getoutput = if_allowed(shell.system_piped), if_allowed(shell.getoutput)
    for name in _SKIPPED_MAGICS:
        shell.register_magic_function(lambda line: None, "line", name)
    for name in ("bash", "sh", "script"):
        shell.register_magic_function(if_allowed(shell.find_cell_magic(name)), "cell", name)
    return shell
