"""Remembers the boards that each cell has made, so that running the cell again retires them and hands on their work."""

import sys
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from anywidget import AnyWidget

from vollschaf._boards.table import Table
from vollschaf._boards.traits import viewer_of

if TYPE_CHECKING:
    from vollschaf._boards.widget import Board

KEPT_CONNECTED = 10
"""A reloaded page may show an old board from the saved notebook. This many can still say that they are retired."""


@dataclass
class _Cell:
    run: str | None = None
    boards: list["Board"] = field(default_factory=list)  # From this run and earlier ones, the oldest first.
    tables: list[Table] = field(default_factory=list)  # Those of this run.
    earlier_tables: list[Table] = field(default_factory=list)  # Those that no board of this run has taken over yet.


_cells: dict[str, _Cell] = {}


def previous_table() -> Table | None:
    """The table that the board which is about to be made should take over, if its cell has run before."""
    return next(iter(retire_previous_run().earlier_tables), None)


def remember(board: "Board") -> None:
    cell = retire_previous_run()
    cell.boards.append(board)
    if table := viewer_of(board).mode.context.table:
        cell.tables.append(table)
        del cell.earlier_tables[:1]


def retire_previous_run() -> _Cell:
    """Retires the boards from earlier runs of the running cell, the first time that it is called in a run."""
    name, run = _running_cell()
    cell = _cells.setdefault(name, _Cell()) if name else _Cell(run)
    if cell.run != run:
        for board in cell.boards:
            tables = list(viewer_of(board).mode.context.tables.values())
            for other in tables[1:]:
                if viewer_of(board).status == "live" and not other.saving:  # Another player's game would be lost.
                    tables[0].take_over(other)
            viewer_of(board).retire()
        oldest = [board for board in cell.boards[:-KEPT_CONNECTED] if not viewer_of(board).pages]
        for board in oldest:
            disconnect(board)
        cell.boards = [board for board in cell.boards if board.comm is not None]
        cell.run, cell.tables, cell.earlier_tables = run, [], cell.tables + cell.earlier_tables
    return cell


def is_run_unattended() -> bool:
    """Whether a program such as nbconvert runs the cell. It has nobody to answer `input`, and says so."""
    return _current_message().get("content", {}).get("allow_stdin") is False


def _current_message() -> dict[str, Any]:
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    # In JupyterLite only the kernel knows, not the shell.
    get_parent = getattr(shell, "get_parent", None) or getattr(getattr(shell, "kernel", None), "get_parent", None)
    return (get_parent and get_parent()) or {}


def _running_cell() -> tuple[str | None, str | None]:
    """The ids of the cell and of this run of it, where the host tells."""
    message = _current_message()
    metadata = message.get("metadata") or {}
    cell = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    return cell, message.get("header", {}).get("msg_id")


def disconnect(board: "Board") -> None:
    """ipywidgets keeps a widget alive for as long as it is connected to the page."""
    if board.comm is not None:
        AnyWidget.close(board)
        board.layout.close()
        board.__dict__.pop("_repr_mimebundle_", None)
