"""A person plays the computer in each host that has a server."""

import secrets
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from support.board_page import BoardPage
from support.browser import free_port, private_jupyter, serving
from support.hosts import AGAINST_A_BOT, START, is_dark, play_to_the_end, write_notebook
from support.lab import LAPTOP, Notebook
from support.static_site import static_site

NOTE_THREADS = (
    "import threading\n"
    "threads = set()\n"
    "board.observe(lambda _: threads.add(threading.current_thread().name), 'position')"
)


@pytest.fixture
def offline_page(browser, tmp_path):
    """A page that reaches this machine alone."""
    with (
        static_site(tmp_path) as site,
        browser.new_context(viewport=LAPTOP, locale="en-GB", proxy=site.proxy) as context,
    ):
        context.set_default_timeout(90_000)
        yield context.new_page()


@contextmanager
def running(folder, *arguments, **variables):
    port = free_port()
    command = [sys.executable, "-m", *arguments, f"--port={port}"]
    with serving(command, port, folder, private_jupyter(folder) | variables) as url:
        yield url


@pytest.fixture(scope="module")
def own_notebook(lab, browser):
    notebook = lab.open(browser)
    yield notebook
    notebook.close()
    assert notebook.errors == []


@pytest.fixture(params=[False, True], ids=["without subshells", "with subshells"])
def subshells(request, own_notebook):
    own_notebook.clear()
    setting = "perCommTarget" if request.param else "disabled"
    own_notebook.page.evaluate(f"jupyterapp.serviceManager.kernels.commsOverSubshells = '{setting}'")
    return request.param


@contextmanager
def cell_running(notebook, folder, pause):
    """Keeps a cell running, in a loop around the statement `pause`, until the block ends."""
    flag = folder / "running"
    code = f"import asyncio, pathlib, time\nflag = pathlib.Path({str(flag)!r})\nflag.touch()"
    notebook.add_cell(f"{code}\nwhile flag.exists(): {pause}", wait=False)
    deadline = time.monotonic() + 60
    while not flag.exists():
        assert time.monotonic() < deadline
        notebook.page.wait_for_timeout(50)
    try:
        yield
    finally:
        flag.unlink()


def click_through_a_split(board):
    board.offered.first.click()
    target = board.cell(board.offers()[0])
    target.click()
    target.click()


def test_jupyterlab(own_notebook, subshells):
    board = own_notebook.show(AGAINST_A_BOT)
    own_notebook.execute(NOTE_THREADS)
    play_to_the_end(board)
    assert any(name.startswith("subshell") for name in own_notebook.value("threads")) == subshells
    assert own_notebook.value("board.ply") == board.moves.count()


def test_a_click_during_an_await_cell_counts_once_and_leaves_the_board_working(own_notebook, subshells, tmp_path):
    board = own_notebook.show(AGAINST_A_BOT)
    with cell_running(own_notebook, tmp_path, "await asyncio.sleep(0.05)"):
        click_through_a_split(board)
        board.moves.first.or_(board.advice.get_by_text("Waiting for the kernel")).first.wait_for()
    expect(board.moves).to_have_count(2)
    play_to_the_end(board)
    assert own_notebook.value("board.ply") == board.moves.count()


def test_a_click_during_a_busy_cell_waits_unless_there_are_subshells(own_notebook, subshells, tmp_path):
    board = own_notebook.show(f"vs.play(game={START})")
    # ipykernel sends a widget's messages to the shell from which the widget last spoke: at first, the main one.
    board.split("0,0", "4,0")
    with cell_running(own_notebook, tmp_path, "time.sleep(0.05)"):
        click_through_a_split(board)
        if not subshells:
            expect(board.advice).to_contain_text("Waiting for the kernel")
        expect(board.moves).to_have_count(2 if subshells else 1)
    expect(board.moves).to_have_count(2)


def test_notebook_7(offline_page, tmp_path):
    write_notebook(tmp_path / "game.ipynb", "")
    token = secrets.token_hex(16)
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--IdentityProvider.token={token}"]
    with running(tmp_path, "notebook", *options, "--expose-app-in-browser") as url:
        offline_page.goto(f"{url}/notebooks/game.ipynb?token={token}")
        notebook = Notebook(offline_page)
        play_to_the_end(notebook.show(AGAINST_A_BOT))
        assert notebook.errors == []


def test_voila(offline_page, tmp_path):
    write_notebook(tmp_path / "game.ipynb", AGAINST_A_BOT)
    with running(tmp_path, "voila", "game.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", "--theme=dark") as url:
        offline_page.goto(url)
        board = BoardPage(offline_page.locator(".vs-root"))
        play_to_the_end(board)
        assert is_dark(board)


MARIMO_APP = f"""
import marimo

app = marimo.App()


@app.cell
def _():
    import marimo as mo
    import vollschaf as vs

    board = vs.play("human", "normal", game={START}, seed=1)
    board
    return board, mo


@app.cell
def _(mo):
    count = mo.ui.button(label="Count")
    count
    return (count,)


@app.cell
def _(board, count, mo):
    count
    mo.md(f"Python knows of {{board.ply}} moves.")
    return
"""


def test_marimo(offline_page, tmp_path):
    (tmp_path / "game.py").write_text(MARIMO_APP)
    (tmp_path / ".marimo.toml").write_text('[display]\ntheme = "system"\n')
    own_settings = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "STATE", "CACHE")}
    with running(
        tmp_path, "marimo", "run", "game.py", "--headless", MARIMO_SKIP_UPDATE_CHECK="1", **own_settings
    ) as url:
        offline_page.goto(url)
        board = BoardPage(offline_page.locator(".vs-root"))
        play_to_the_end(board)
        offline_page.get_by_role("button", name="Count").click()
        offline_page.get_by_text(f"Python knows of {board.moves.count()} moves.").wait_for()
        assert not is_dark(board)
        offline_page.emulate_media(color_scheme="dark")
        offline_page.locator("body.dark").wait_for()
        assert is_dark(board)
