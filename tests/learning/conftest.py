import pytest

from vollschaf._modes.learn import mode as learn
from vollschaf._modes.puzzle import mode as puzzle
from vollschaf._table import table


@pytest.fixture(autouse=True)
def no_threads_as_in_jupyterlite_and_no_waiting(monkeypatch):
    monkeypatch.setenv("VOLLSCHAF_THREADS", "0")
    for module, pace in ((table, "BOT_PACE"), (learn, "REPLY_PACE"), (puzzle, "ANSWER_PACE"), (puzzle, "SHOWING_PACE")):
        monkeypatch.setattr(module, pace, 0)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "family.json"
