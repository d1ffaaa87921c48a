import pytest
from ipywidgets import Widget

from vollschaf._practice.puzzle import mode as puzzle


@pytest.fixture(autouse=True)
def no_pauses_and_no_boards_left_open(monkeypatch):
    monkeypatch.setattr(puzzle, "ANSWER_PACE", 0)
    monkeypatch.setattr(puzzle, "SHOWING_PACE", 0)
    yield
    Widget.close_all()
