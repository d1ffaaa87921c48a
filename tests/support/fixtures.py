"""Fixtures that the tests of several packages use."""

import threading

import pytest
from ipywidgets import Widget
from support.page import eventually

from vollschaf._boards.table import table
from vollschaf._practice import first_steps as learn
from vollschaf._practice.puzzle import mode as puzzle

_reported = set()  # A server that one test has left must not fail every later test too.


def _server_threads():
    return {thread for thread in threading.enumerate() if thread.name.startswith("vollschaf-server")} - _reported


@pytest.fixture(autouse=True)
def quick_bots_and_no_server_left(monkeypatch):
    monkeypatch.setattr(table, "BOT_PACE", 0)
    yield
    Widget.close_all()
    try:
        eventually(lambda: not _server_threads(), 15)
    finally:
        _reported.update(_server_threads())


@pytest.fixture(autouse=True)
def no_threads_as_in_jupyterlite_and_no_waiting(monkeypatch):
    monkeypatch.setenv("VOLLSCHAF_THREADS", "0")
    for module, pace in ((table, "BOT_PACE"), (learn, "REPLY_PACE"), (puzzle, "ANSWER_PACE"), (puzzle, "SHOWING_PACE")):
        monkeypatch.setattr(module, pace, 0)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "family.json"
