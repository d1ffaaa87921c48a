import pytest

from vollschaf import warm_up


@pytest.fixture
def plain(monkeypatch):
    monkeypatch.setenv("VOLLSCHAF_JIT", "0")


@pytest.fixture
def compiled(monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.delenv("VOLLSCHAF_JIT", raising=False)
    assert warm_up()


@pytest.fixture(params=["plain", "compiled"])
def either_path(request):
    request.getfixturevalue(request.param)
