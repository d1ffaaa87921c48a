"""A game in play: its seats, bots, saving and earlier work. It runs with no widget."""

from vollschaf._table.opening import open_table
from vollschaf._table.refusal import Refusal
from vollschaf._table.runner import Steps, Task
from vollschaf._table.seats import GUEST, HUMAN, Seat, Seats
from vollschaf._table.table import Table

__all__ = ["GUEST", "HUMAN", "Refusal", "Seat", "Seats", "Steps", "Table", "Task", "open_table"]
