import pytest
from support.engine import use_backend


@pytest.fixture
def plain(monkeypatch):
    use_backend(monkeypatch, "plain Python")


@pytest.fixture
def wasm(monkeypatch):
    use_backend(monkeypatch, "WebAssembly")


@pytest.fixture
def compiled(monkeypatch):
    use_backend(monkeypatch, "numba")


@pytest.fixture(params=["wasm", "compiled"])
def either_compiled(request):
    request.getfixturevalue(request.param)


@pytest.fixture(params=["plain", "wasm", "compiled"])
def either_path(request):
    request.getfixturevalue(request.param)
