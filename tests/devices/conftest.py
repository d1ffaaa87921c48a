import threading

import pytest
from ipywidgets import Widget
from support.page import eventually

from vollschaf._table import table


@pytest.fixture(autouse=True)
def quick_bots_and_no_server_left(monkeypatch):
    monkeypatch.setattr(table, "BOT_PACE", 0)
    yield
    Widget.close_all()
    eventually(
        lambda: not [thread for thread in threading.enumerate() if thread.name.startswith("vollschaf-server")], 15
    )
