import pytest
from ipywidgets import Widget

from vollschaf._boards.review import retry
from vollschaf._boards.table import table


@pytest.fixture(autouse=True)
def quick_bots_and_no_boards_left_open(monkeypatch):
    monkeypatch.setattr(table, "BOT_PACE", 0)
    monkeypatch.setattr(retry, "PACE", 0)
    yield
    Widget.close_all()
