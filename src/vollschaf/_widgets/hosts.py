"""What differs from one notebook host to the next."""

import os
import sys
from threading import RLock
from typing import Protocol
from weakref import WeakSet

LOCK = RLock()


class Retirable(Protocol):
    def _retire(self) -> None: ...


_boards_by_cell: dict[str, tuple[str | None, WeakSet[Retirable]]] = {}


def has_threads() -> bool:
    """Pyodide can't start threads, and Colab drops the widget updates that come from one."""
    return sys.platform != "emscripten" and "google.colab" not in sys.modules and os.getenv("VOLLSCHAF_THREADS") != "0"


def retire_earlier_run() -> None:
    """Stops the boards that the running cell made the last time it ran."""
    _boards_of_this_run()


def note_made_here(board: Retirable) -> None:
    _boards_of_this_run().add(board)


def _boards_of_this_run() -> WeakSet[Retirable]:
    cell, run = _running_cell()
    if not cell:
        return WeakSet()
    earlier_run, boards = _boards_by_cell.get(cell, (None, WeakSet()))
    if earlier_run != run:
        for board in list(boards):
            board._retire()
        _boards_by_cell[cell] = run, WeakSet()
    return _boards_by_cell[cell][1]


def _running_cell() -> tuple[str | None, str | None]:
    """The ids of the cell and of this run of it, where the host tells."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    # In JupyterLite only the kernel knows, not the shell.
    get_parent = getattr(shell, "get_parent", None) or getattr(getattr(shell, "kernel", None), "get_parent", None)
    message = (get_parent and get_parent()) or {}
    metadata = message.get("metadata") or {}
    cell = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    return cell, message.get("header", {}).get("msg_id")
