from playwright.sync_api import expect
from support.board_page import BoardPage

SMALL = "vs.Position.parse('0,0:r6..../0,1:...../0,2:....b6 2 r')"
SHOW_SMALL = f"board = vs.play(game={SMALL})\nboard"


def test_a_double_click_makes_one_move(notebook):
    board = notebook.show("board = vs.play()\nboard")
    board.cell("0,0").dblclick(delay=60)
    expect(board.moves).to_have_count(1)
    with board.changing():
        board.button("Lay the rest at random").click()
    start = board.offers()[0]
    board.cell(start).dblclick(delay=60)
    expect(board.moves).to_have_count(9)
    with board.changing():
        board.cell(board.offers()[-1]).click()
    board.cell(start).click()
    target = board.offers()[0]
    board.cell(target).click()
    board.cell(target).dblclick(delay=60)
    expect(board.moves).to_have_count(11)
    assert notebook.value("board.ply") == 11
    expect(board.root.locator(".vs-refusal")).to_have_count(0)


def test_clicks_while_a_cell_runs_make_one_move_each(notebook):
    board = notebook.show(SHOW_SMALL)
    notebook.add_cell("import time; time.sleep(3)", wait=False)
    board.cell("0,0").click()
    assert set(board.offers()) == {"4,0", "0,2"}
    board.cell("4,0").click()
    board.cell("4,0").click()
    expect(board.moves).to_have_count(1)
    board.split("4,2", "0,2")
    assert notebook.value("[str(move) for move in board.game.moves]") == ["0,0>4,0:3", "4,2>0,2:3"]


def test_python_observers_links_and_two_views_stay_in_step(notebook):
    first = notebook.show(SHOW_SMALL)
    second = notebook.show("board")
    linked = notebook.show(
        "import traitlets\n"
        "seen = []\n"
        "board.observe(lambda change: seen.append(len(change.new.stacks)), 'position')\n"
        "other = vs.play(game=board.position)\n"
        "traitlets.link((board, 'position'), (other, 'position'))\n"
        "other"
    )
    first.split("0,0", "4,0", 1)
    notebook.execute("board.game.play('4,2>0,2:2')")
    expect(linked.moves).to_have_count(2)
    linked.split("0,0", "0,1", 2)
    for board in (first, second, linked):
        expect(board.moves).to_have_count(3)
        assert board.stacks() == {"0,0": 3, "4,0": 1, "0,1": 2, "0,2": 2, "4,2": 4}
    assert notebook.value("seen") == [3, 4, 5]
    notebook.execute("board.selected = (4, 2)")
    expect(second.advice).to_have_text("Where should the sheep run to?")


def test_play_goes_on_after_a_reload_and_a_dead_kernel_offers_the_record(open_notebook):
    notebook = open_notebook()
    board = notebook.show(f"board = vs.play(game={SMALL}, autosave='über leben.sheep')\nboard")
    board.split("0,0", "4,0", 1)
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_for_kernel()
    board = BoardPage(notebook.page.locator(".vs-root"))
    board.split("4,2", "0,2", 2)
    record = notebook.value("board.game.notation()")
    assert "2. 4,2>0,2:2" in record

    notebook.restart_kernel()
    notebook.page.mouse.move(0, 0)
    board.status.hover()
    expect(board.root.get_by_role("alert")).to_contain_text("This board has stopped")
    assert board.stacks().keys() == {"0,0", "4,0", "0,2", "4,2"}
    assert board.root.get_by_role("alert").inner_text().splitlines()[-1] == "Download the game"
    expect(board.offered).to_have_count(0)
    with notebook.page.expect_download() as download:
        board.button("Download the game").click()
    assert download.value.path().read_text(encoding="utf-8") == record

    resumed = notebook.show("import vollschaf as vs\nvs.play(autosave='über leben.sheep')")
    expect(resumed.moves).to_have_count(2)


def test_bots_play_in_steps_where_there_are_no_threads(notebook):
    notebook.execute("import os; os.environ['VOLLSCHAF_THREADS'] = '0'")
    try:
        board = notebook.show(f"board = vs.play('easy', 'normal', game={SMALL})\nboard")
        expect(board.moves.nth(1)).to_be_visible()
        board.button("Pause").click()
        board.button("Go on").wait_for()
        played = notebook.value("board.ply")
        board.button("One move").click()
        expect(board.moves).to_have_count(played + 1)
        assert notebook.value("board._viewer.mode.table.runner._run") is None
    finally:
        notebook.execute("del os.environ['VOLLSCHAF_THREADS']")


def test_rerunning_a_cell_leaves_no_thinking_and_no_listeners_behind(notebook):
    notebook.execute("import threading; endless = lambda: vs.bot('strong', seconds=600)")
    notebook.execute("game = vs.Game(vs.Position.named('meadow', 4))")
    notebook.show("vs.play(*[endless()] * 4, game=game)")
    for _ in range(10):
        notebook.command("notebook:run-cell")
    BoardPage(notebook.page.locator(".vs-root"))
    thinking = "sum(thread.name == 'vollschaf-board' for thread in threading.enumerate())"
    notebook.page.wait_for_timeout(1000)
    assert notebook.value(f"len(game._tree.listeners), {thinking}") == (1, 1)
    notebook.clear()
    notebook.page.wait_for_timeout(1500)
    assert notebook.value(thinking) == 0


def test_fifty_boards_in_one_notebook_are_all_playable(open_notebook):
    notebook = open_notebook()
    notebook.add_cell(f"boards = [vs.play(game={SMALL}) for _ in range(50)]\ndisplay(*boards)")
    roots = notebook.page.locator(".vs-root")
    expect(roots).to_have_count(50)
    for number in (0, 49):
        BoardPage(roots.nth(number)).split("0,0", "4,0")
    assert notebook.value("[board.ply for board in boards]") == [1, *[0] * 48, 1]


def test_a_board_that_loaded_too_slowly_for_anywidget_still_hears_python(notebook):
    notebook.page.evaluate("() => { window.timeout = AbortSignal.timeout }")
    notebook.page.evaluate("() => { AbortSignal.timeout = () => timeout.call(AbortSignal, 0) }")
    try:
        board = notebook.show(f"board = vs.play(game={SMALL})\ndisplay(board)\nboard.game.play('0,0>4,0:1')")
    finally:
        notebook.page.evaluate("() => { AbortSignal.timeout = timeout }")
    expect(board.moves).to_have_count(1)
    board.split("4,2", "0,2")


def test_after_a_rerun_and_a_reload_the_saved_board_says_that_it_is_retired_and_stop_jams_nothing(open_notebook):
    notebook = open_notebook()
    notebook.show(f"board = vs.play(game={SMALL}, autosave='retired.sheep')\nboard")
    notebook.command("docmanager:save")
    notebook.command("notebook:run-cell")
    BoardPage(notebook.page.locator(".vs-root")).split("0,0", "4,0")
    notebook.page.on("dialog", lambda dialog: dialog.accept())
    notebook.page.reload()
    notebook.wait_for_kernel()
    expect(BoardPage(notebook.page.locator(".vs-root")).status).to_have_text("This board is retired")
    notebook.command("notebook:run-all-cells")
    board = BoardPage(notebook.page.locator(".vs-root"))
    expect(board.moves).to_have_count(1)
    for _ in range(3):
        loop = "try:\n print('running', flush=True)\n for _ in range(10**5): board.game.undo(); board.game.redo()\n"
        loop += "except KeyboardInterrupt: pass"
        expect(notebook.add_cell(loop, wait=False).locator(".jp-OutputArea")).to_contain_text("running")
        notebook.command("notebook:interrupt-kernel")
        notebook.execute("board.game.go_to(1)")
    notebook.execute("board.game.play('4,2>0,2:2')")
    expect(board.moves).to_have_count(2)
    assert notebook.value("vs.Game.load('retired.sheep').ply") == 2
