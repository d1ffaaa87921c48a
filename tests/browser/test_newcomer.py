import secrets
import sys

from playwright.sync_api import expect
from support.board_page import BoardPage
from support.browser import free_port, private_jupyter, serving
from support.lab import Notebook
from support.lone_page import LAPTOP, PHONE


def test_vollschaf_lab_opens_the_play_notebook_whose_first_cell_gives_a_board(browser, tmp_path):
    port, token = free_port(), secrets.token_hex(16)
    command = [sys.executable, "-m", "vollschaf", "lab", "--no-browser", "--ip=127.0.0.1", f"--port={port}"]
    command += [f"--IdentityProvider.token={token}", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with serving(command, port, tmp_path, private_jupyter(tmp_path)) as url, browser.new_page(viewport=PHONE) as page:
        page.set_default_timeout(90_000)
        page.goto(f"{url}/?token={token}")
        Notebook(page)
        assert page.locator(".jp-Notebook").bounding_box()["width"] > 300
        page.set_viewport_size(LAPTOP)
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        board = BoardPage(page.locator(".vs-root"))
        board.cell("0,0").click()
        expect(board.moves).to_have_count(2)
    assert (tmp_path / "vollschaf-notebooks" / "play.ipynb").exists()
