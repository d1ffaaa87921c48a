import pytest
from ipywidgets import Widget

from vollschaf._modes import play


@pytest.fixture(autouse=True)
def quick_bots_and_no_boards_left_open(monkeypatch):
    monkeypatch.setattr(play, "BOT_PACE", 0)
    yield
    Widget.close_all()
