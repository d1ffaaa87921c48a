import secrets
import sys
from contextlib import contextmanager

from playwright.sync_api import expect
from support.board_page import BoardPage
from support.browser import free_port, private_jupyter, serving
from support.lab import Notebook
from support.lone_page import LAPTOP, PHONE
from support.page import eventually


def test_vollschaf_lab_opens_a_german_board_that_still_shows_its_position_the_next_day(browser, tmp_path):
    @contextmanager
    def lab(viewport):
        port, token = free_port(), secrets.token_hex(16)
        command = [sys.executable, "-m", "vollschaf", "lab", "--language=de", "--no-browser", "--ip=127.0.0.1"]
        command += [f"--port={port}", f"--IdentityProvider.token={token}", "--expose-app-in-browser"]
        command += ["--LabApp.extension_manager=readonly"]
        with (
            serving(command, port, tmp_path, private_jupyter(tmp_path)) as url,
            browser.new_page(viewport=viewport) as page,
        ):
            page.set_default_timeout(90_000)
            page.goto(f"{url}/?token={token}")
            yield page

    file = tmp_path / "vollschaf-notebooks" / "de" / "spielen.ipynb"
    with lab(PHONE) as page:
        notebook = Notebook(page)
        assert page.locator(".jp-Notebook").bounding_box()["width"] > 300
        page.set_viewport_size(LAPTOP)
        expect(page.locator(".lm-MenuBar-itemLabel").first).to_have_text("Datei")
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        board = BoardPage(page.locator(".vs-root"))
        board.cell("0,0").click()
        expect(board.moves).to_have_count(2)
        expect(page.locator(".Toastify__toast")).to_have_count(0)
        notebook.command("docmanager:save")
        eventually(lambda: "widget-state" in file.read_text(encoding="utf-8"))
    assert not list(tmp_path.rglob("*.jupyterlab-settings"))
    with lab(LAPTOP) as page:
        expect(page.locator(".vs-root .vs-rescue")).to_be_visible(timeout=90_000)
        expect(BoardPage(page.locator(".vs-root")).moves).to_have_count(2)
