import pytest

from vollschaf._coursework.tournaments import referee


@pytest.fixture(autouse=True)
def _no_long_wait_for_a_bot_that_never_answers(monkeypatch):
    monkeypatch.setattr(referee, "SECONDS_TO_WARM_UP", 0)
