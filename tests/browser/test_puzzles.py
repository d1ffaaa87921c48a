from threading import Event

from playwright.sync_api import expect
from support.puzzles import CORRIDOR, TRAP

import vollschaf as vs

DUEL = vs.puzzles.pack(kind="duel", difficulty=3)[0]


def test_the_mouse_solves_a_duel_against_the_defence_and_reviews_it(notebook):
    board = notebook.show(f"board = vs.play_puzzle([{DUEL.id!r}, {TRAP!r}])\nboard")
    height = board.root.bounding_box()["height"]
    expect(board.status).to_have_text("Red to move and win")
    while True:
        board.offered.or_(board.button("Next puzzle")).first.wait_for()
        if not board.offers():
            break
        move = DUEL.line[board.moves.count()]
        board.split(move.origin, move.target, move.sheep)
    expect(board.status).to_have_text("Solved at the first try!")
    assert notebook.value("board.solved") == (DUEL.id,)
    board.button("Review").click()
    expect(board.moves).to_have_count(len(DUEL.line))
    board.button("Back to the puzzle").click()
    board.button("Next puzzle").click()
    expect(board.root).to_contain_text("1 of 2 solved")
    expect(board.root.locator("[data-hex]")).to_have_count(6)
    assert board.root.bounding_box()["height"] == height


def test_the_keyboard_slips_asks_for_a_hint_and_solves_while_all_is_read_out(notebook):
    board, keys = notebook.show(f"board = vs.play_puzzle([{TRAP!r}, {CORRIDOR!r}])\nboard"), notebook.page.keyboard
    cells, spoken = notebook.cells(), board.root.get_by_role("status")
    expect(spoken).to_have_text("Puzzle 1 of 2. Red to move and win")
    board.cell("0,0").focus()

    def press(*sequence):
        with board.changing():
            for key in sequence:
                keys.press(key)

    press("n", "Enter", "n", "Enter", "1", "Enter")
    expect(board.advice).to_have_text("Another move would shut in 2 of Blue's sheep. The game ends in a draw.")
    expect(board.moves).to_have_count(3)
    expect(spoken).to_contain_text("That's not it")
    assert board.accessibility_violations() == []
    press("u")
    keys.press("h")
    expect(board.cell("2,0")).to_have_accessible_name("Pasture 2,0, 3 sheep of Red, can move, hint")
    assert board.accessibility_violations() == []
    press("n", "Enter", "n", "n", "Enter", "1", "Enter")
    expect(spoken).to_contain_text("Solved!")
    press("g")
    expect(spoken).to_have_text("Puzzle 2 of 2. Red: fill every free pasture")
    assert notebook.value("[tuple(result) for result in board.results.values()]") == [(True, 1, 1, False)]
    assert notebook.cells() == cells


def test_a_german_phone_solves_a_solo_by_touch_without_threads(open_notebook):
    notebook = open_notebook(viewport={"width": 375, "height": 740}, has_touch=True, locale="de-DE")
    notebook.execute("import os; os.environ['VOLLSCHAF_THREADS'] = '0'")
    board = notebook.show(f"board = vs.play_puzzle({CORRIDOR!r})\nboard")
    expect(board.status).to_have_text("Rot: Besetze alle freien Weiden")

    def tap(*targets):
        notebook.page.wait_for_timeout(700)  # Or a tap on the stack that has just landed is half of a double tap.
        with board.changing():
            for target in targets:
                (board.cell(target) if "," in target else board.button(target)).tap()

    tap("0,0", "3,0", "3,0")
    expect(board.advice).to_contain_text("eine Weide leer")
    expect(board.moves).to_have_count(2)
    tap("Noch einmal")
    tap("0,0", "3,0", "Ein Schaf mehr", "3,0")
    expect(board.status).to_have_text("Richtig, weiter so!")
    tap("3,0", "1,0", "1,0")
    expect(board.offered).to_have_count(1)
    tap("3,0", "2,0", "2,0")
    expect(board.status).to_have_text("Gelöst!")
    assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth && root.clientWidth <= 375")


def test_while_a_large_page_is_made_the_dialog_shows_it_and_the_server_gives_signs_of_life(lone, monkeypatch):
    may_end = Event()
    monkeypatch.setattr("vollschaf._practice.puzzle.mode.puzzle_page", lambda *_: str(may_end.wait(60)))
    monkeypatch.setattr("vollschaf._boards.server.handlers.SIGN_OF_LIFE_SECONDS", 0.1)
    board = lone(vs.play_puzzle(DUEL))
    with board.page.expect_websocket() as opening:
        board.page.reload()
    board.button("Save").click()
    board.button("Web page (.html)").click()
    busy = board.root.locator("dialog .vs-thinking")
    expect(busy).to_be_visible()
    opening.value.wait_for_event("framereceived")
    with board.page.expect_download() as saving:
        may_end.set()
    assert saving.value.path().read_text() == "True"
    expect(busy).to_have_count(0)
