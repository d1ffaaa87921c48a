"""A game in play: its seats, bots, saving and earlier work. It runs with no widget."""

from vollschaf._boards.table.opening import open_table
from vollschaf._boards.table.refusal import Refusal
from vollschaf._boards.table.runner import SlowTask, Steps
from vollschaf._boards.table.seats import GUEST, HUMAN, Seat, Seats
from vollschaf._boards.table.table import Table

__all__ = ["GUEST", "HUMAN", "Refusal", "Seat", "Seats", "SlowTask", "Steps", "Table", "open_table"]
