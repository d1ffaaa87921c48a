"""What only a notebook can do to a board: rerun it, clip it, and take its keys."""

import shutil

import pytest
from playwright.sync_api import expect
from support.board_page import BoardPage
from support.lone_page import LAPTOP, PHONE

from vollschaf._cli.notebooks import bundled_notebooks

SMALL = "vs.Position.parse('0,0:r6..../0,1:...../0,2:....b6 2 r')"


def rerun(notebook, board, run=None):
    with board.changing():
        run() if run else notebook.command("notebook:run-cell")


def bring_back(board):
    board.root.get_by_role("button", name="Earlier work").click()
    board.root.get_by_role("dialog").locator("form button").first.click()


def test_the_play_notebook_keeps_its_game_through_rerun_reload_and_restart(lab, open_notebook):
    (lab.folder / "mine").mkdir()
    shutil.copy(bundled_notebooks() / "play.ipynb", lab.folder / "mine")
    notebook = open_notebook(name="mine/play.ipynb")
    page, cells = notebook.page, notebook.cells()
    page.evaluate("jupyterapp.shell.mode = 'multiple-document'")

    def run_cell_with(text):
        index = next(index for index, (kind, source) in enumerate(cells) if kind == "code" and text in source)
        page.locator(".jp-Cell").nth(index).locator(".cm-content").click()
        page.keyboard.press("Shift+Enter")
        return BoardPage(page.locator(".jp-Cell").nth(index).locator(".vs-root"))

    board = run_cell_with("first-game")
    expect(board.root).to_be_in_viewport(ratio=0.99)
    board.cell("0,0").hover()
    tile = board.root.locator(".vs-ghost-edge").get_attribute("d")
    page.keyboard.press("r")
    expect(board.root.locator(".vs-ghost-edge")).not_to_have_attribute("d", tile)
    assert notebook.cells() == cells

    board.cell("0,0").click()
    expect(board.moves).to_have_count(2)
    rerun(notebook, board, lambda: page.keyboard.press("Shift+Enter"))
    expect(board.moves).to_have_count(2)

    notebook.command("docmanager:save")
    notebook.execute("thinking = vs.play(*[vs.bot('strong', seconds=600)] * 2, game=vs.Position.named('meadow'))")
    notebook.show("thinking")  # In a cell that isn't saved, so the reloaded page doesn't show it.
    is_thinking = "thinking._viewer.mode.table.runner._run is not None"
    assert notebook.value(is_thinking)
    page.on("dialog", lambda unsaved: unsaved.accept())
    page.reload()
    notebook.wait_for_kernel()
    assert not notebook.value(is_thinking)
    rerun(notebook, BoardPage(board.root), lambda: run_cell_with("first-game"))
    expect(board.moves).to_have_count(2)

    tomorrow = run_cell_with("my-game")
    tomorrow.cell("0,0").click()
    expect(tomorrow.moves).to_have_count(1)
    notebook.restart_kernel()
    rerun(notebook, tomorrow, lambda: run_cell_with("my-game"))
    expect(tomorrow.moves).to_have_count(1)


def test_a_rerun_new_delete_and_the_editor_leave_earlier_work(notebook):
    board = notebook.show(f"vs.play(game={SMALL})")
    board.split("0,0", "4,0")
    rerun(notebook, board)
    expect(board.root.locator(".vs-news")).to_contain_text("Earlier work")
    bring_back(board)
    expect(board.moves).to_have_count(1)

    board.button("New").click()
    board.button("Start").click()
    expect(board.moves).to_have_count(0)
    bring_back(board)
    board.button("Review").click()
    board.button("Delete").click()
    expect(board.root.locator(".vs-news")).to_contain_text("deleted moves")
    bring_back(board)
    expect(board.moves).to_have_count(1)

    notebook.clear()
    editor = notebook.show(f"vs.edit({SMALL})")
    with editor.changing():
        editor.cell("2,1").click()
    rerun(notebook, editor)
    bring_back(editor)
    expect(editor.cell("2,1")).to_have_attribute("data-kind", "table")


@pytest.mark.parametrize("has_api", [True, False], ids=["with the Fullscreen API", "as on an iPhone"])
def test_a_sliver_beside_the_file_browser_opens_to_the_full_screen(notebook, has_api):
    page, board = notebook.page, notebook.show(f"vs.play(game={SMALL})")
    if not has_api:
        board.root.evaluate("root => { root.requestFullscreen = undefined }")
    try:
        page.set_viewport_size(PHONE)
        board.root.evaluate("root => { root.parentElement.style.width = '50px' }")
        expect(board.root.get_by_role("button")).to_have_count(1)
        board.button("Full screen").click()
        expect(board.root.locator(":scope:fullscreen" if has_api else ":scope:popover-open")).to_be_visible()
        board.split("0,0", "4,0")
        assert board.root.bounding_box() == {"x": 0, "y": 0} | PHONE
        board.button("Rules").click()
        board.button("Close").click()
        board.button("Leave full screen").click()
        expect(board.root.get_by_role("button")).to_have_count(1)
        page.wait_for_function("!document.fullscreenElement")
    finally:
        page.set_viewport_size(LAPTOP)


def test_tab_stays_in_a_dialog_and_the_wheel_is_the_notebooks(notebook):
    board, keys = notebook.show(f"vs.play(game={SMALL})"), notebook.page.keyboard
    before = notebook.cells()
    board.button("Save").click()
    board.button("Close").wait_for()
    for key in ["Tab"] * 9 + ["Shift+Tab"] * 9:
        keys.press(key)
        assert board.root.locator("dialog :focus").count() == 1
    keys.type("dd")
    keys.press("Escape")
    expect(board.button("Save")).to_be_focused()
    assert notebook.cells() == before

    wheel = "(field, ctrlKey) => field.dispatchEvent(new WheelEvent('wheel', {deltaY: -99, ctrlKey, cancelable: true}))"
    assert board.root.locator(".vs-field").evaluate(wheel, False)
    assert not board.root.locator(".vs-field").evaluate(wheel, True)
    board.button("Show the whole field").wait_for()
