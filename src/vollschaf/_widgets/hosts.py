"""Which cell is running, and what it made the last time."""

import sys
from dataclasses import dataclass, field
from weakref import WeakSet

from vollschaf._table import Table
from vollschaf._viewer import Viewer


@dataclass
class _Cell:
    run: str | None = None
    viewers: WeakSet[Viewer] = field(default_factory=WeakSet)
    tables: list[Table] = field(default_factory=list)
    unclaimed: list[Table] = field(default_factory=list)


_cells: dict[str, _Cell] = {}


def table_before() -> Table | None:
    """That of the next board which the running cell made the last time it ran. Those boards all stop."""
    return next(iter(_this_run().unclaimed), None)


def note_made_here(viewer: Viewer) -> None:
    cell = _this_run()
    cell.viewers.add(viewer)
    if table := viewer.mode.context.table:
        cell.tables.append(table)
        del cell.unclaimed[:1]


def _this_run() -> _Cell:
    name, run = _running_cell()
    if not name:
        return _Cell()
    earlier = _cells.get(name, _Cell())
    if earlier.run != run:
        _cells[name] = _Cell(run, unclaimed=earlier.tables + earlier.unclaimed)
        for viewer in list(earlier.viewers):
            viewer.retire()
    return _cells.get(name, earlier)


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
