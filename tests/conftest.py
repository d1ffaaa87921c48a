import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def a_network_that_is_loopback(monkeypatch):
    """A test that lets the network in binds to nothing but this machine."""
    monkeypatch.setattr("vollschaf._boards.server.server.EVERYWHERE", "127.0.0.2")
    monkeypatch.setattr("vollschaf._boards.server.server.network_address", lambda: "127.0.0.2")
    monkeypatch.setattr("vollschaf._classroom.host.network_addresses", lambda: {"127.0.0.2": "Wi-Fi"})


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests that are marked as slow")


def pytest_configure(config):
    # A shell's background job ignores interrupts, and so would every process that the tests start and stop.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if config.option.quick:
        config.option.markexpr = "not slow"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With `-n 2 --dist loadgroup`, one worker drives the browser while the other runs the rest."""
    for item in items:
        in_browser = item.path.parent.name == "browser"
        item.add_marker(pytest.mark.xdist_group("browser" if in_browser else "rest"))
        if in_browser:
            item.add_marker(pytest.mark.slow)
