import random
import re

import pytest
from playwright.sync_api import expect
from support.lone_page import PHONE

import vollschaf as vs

SMALL = "0,0:r6..../0,1:...../0,2:....b6 2 r"
SHOW_SMALL = f"board = vs.play(game=vs.Position.parse({SMALL!r}))\nboard"


def lay_by_mouse(board, rng):
    for _ in range(rng.randrange(3)):
        board.button("Turn").click()
    # Back onto the field first: the view refits itself while the mouse is away.
    board.root.locator(".vs-field").hover()
    cell = board.cell(rng.choice(board.offers()))
    with board.changing():
        cell.click()


def small_game(*seats):
    return vs.play(*seats, game=vs.Position.parse(SMALL))


def assert_shows_pythons_result(widget, board):
    assert widget.position.phase == "over"
    assert board.stacks() == {f"{q},{r}": sheep for (q, r), (_, sheep) in widget.position.stacks.items()}
    for seat in widget.position.outcome().winners:
        expect(board.status).to_contain_text(["Red", "Blue", "Black", "White"][seat])
    expect(board.moves).to_have_count(len(widget.game.moves))


def test_two_people_play_from_the_first_tile_to_the_winner(lone):
    board, rng = lone(widget := vs.play(), reduced_motion="reduce"), random.Random(1)
    field = board.root.locator(".vs-field").bounding_box()
    for _ in range(8):
        lay_by_mouse(board, rng)
    assert set(board.offers()) == {f"{q},{r}" for q, r in widget.position.outer_pastures()}
    while board.wait_for_turn():
        board.make_some_move(rng)
        assert board.root.locator(".vs-field").bounding_box() == field
    assert_shows_pythons_result(widget, board)


def test_four_people_set_up_a_game_and_finish_it(lone):
    board, rng = lone(widget := vs.play(seed=3), reduced_motion="reduce"), random.Random(2)
    board.button("New").click()
    for colour in ("Black", "White"):
        board.root.get_by_label(f"Who plays {colour}").select_option("human")
    board.root.get_by_text("Handicap and other rules").click()
    board.root.get_by_label("First tile").select_option(label="White")
    board.button("Start").click()
    expect(board.status).to_have_text("White: lay a tile")
    with board.changing():
        board.button("Lay the rest at random").click()
    expect(board.root.locator("[data-kind=meadow]")).to_have_count(64)
    while board.wait_for_turn():
        board.make_some_move(rng, lambda cell: cell.dispatch_event("click"))
    assert_shows_pythons_result(widget, board)


def test_the_keyboard_alone_plays_a_whole_game(notebook):
    board, keys = notebook.show("board = vs.play()\nboard"), notebook.page.keyboard
    cells_before = notebook.cells()
    for _ in range(30):
        keys.press("Tab")
        if board.root.locator("[data-hex]:focus").count():
            break
    for tile in range(8):
        keys.type("r" * (tile % 2) + "n" * (1 + 3 * tile))
        with board.changing():
            keys.press("Enter")
    for _ in range(2):
        keys.type("nnnnn")
        with board.changing():
            keys.press("Enter")
    expect(board.root.get_by_role("status")).to_contain_text("Blue placed a stack on")
    while board.wait_for_turn():
        with board.changing():
            for key in ("n", "Enter", "n", "Enter", "2", "+", "Enter"):
                keys.press(key)
    assert notebook.value("board.game.moves[10].sheep") == 3
    assert notebook.value("board.position.phase") == "over"
    assert notebook.cells() == cells_before


def test_arrow_keys_walk_over_named_pastures(lone):
    board = lone(small_game())
    board.cell("0,0").focus()
    expect(board.cell("0,0")).to_have_accessible_name("Pasture 0,0, 6 sheep of Red, can move")
    for key, cell in [("Right", "1,0"), ("Down", "1,1"), ("Down", "0,2"), ("Left", "0,2"), ("Up", "1,1")]:
        board.page.keyboard.press(f"Arrow{key}")
        expect(board.cell(cell)).to_be_focused()


def test_no_key_reaches_the_notebook_but_shift_enter_does(notebook):
    board, keys = notebook.show(SHOW_SMALL), notebook.page.keyboard
    before = notebook.cells()

    def hammer():
        for key in ["d", "d", "r", "z", "m", "1", "a", "b", "x", "ArrowDown", "0", "0"]:
            keys.press(key)
        assert notebook.cells() == before

    board.cell("2,1").click()
    hammer()
    board.status.click()
    hammer()
    board.cell("0,0").click()
    board.cell("4,0").click()
    with board.changing():
        board.button("Go").click()  # This button vanishes while it has the focus.
    hammer()
    board.button("Rules").click()
    board.button("Close").click()
    hammer()
    keys.press("Shift+Enter")
    expect(notebook.page.locator(".jp-Notebook .jp-Cell")).to_have_count(2)


def test_a_phone_plays_a_whole_game_by_touch_and_still_scrolls(open_notebook):
    notebook = open_notebook(viewport=PHONE, has_touch=True, locale="de-DE", reduced_motion="reduce")
    start = "vs.Position.empty(2, rules=vs.Rules(sheep=8, tiles=3))"
    board, rng = notebook.show(f"board = vs.play(game={start}, seed=1)\nboard"), random.Random(3)
    expect(board.status).to_have_text("Rot: Lege eine Weidetafel")
    board.cell("0,0").tap()
    board.cell("0,0").tap()
    with board.changing():
        board.button("Legen").tap()
    assert notebook.value("str(board.last_move)") == "-1,0+-1,1+0,-1+0,0"
    with board.changing():
        board.button("Rest zufällig legen").tap()
    assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth && root.clientWidth <= innerWidth")

    field = board.root.locator(".vs-field")
    before = field.bounding_box()
    x, y = before["x"] + before["width"] / 2, before["y"] + before["height"] / 2
    board.touch(*([(x, y + moved)] for moved in range(0, 90, 10)))
    notebook.page.wait_for_timeout(600)
    assert field.bounding_box()["y"] > before["y"]
    assert notebook.value("board.ply") == 6

    while board.wait_for_turn():
        with board.changing():
            is_splitting = (first := rng.choice(board.offers())) in board.stacks()
            board.tap(first)
            if is_splitting:
                board.tap(rng.choice(board.offers()))
                board.button("Los").tap()
    assert notebook.value("board.position.phase") == "over"


def test_the_ghost_tile_shows_whether_it_fits_and_the_field_stays_under_the_mouse(lone):
    board = lone(vs.play(*["human"] * 4))
    ghost, mouse = board.root.locator(".vs-ghost"), board.page.mouse
    x, y = board.middle_of("0,0")
    mouse.move(x, y)
    expect(ghost).to_have_attribute("data-fits", "true")
    with board.changing():
        mouse.click(x, y)
    assert board.middle_of("0,0") == pytest.approx((x, y), abs=1)
    expect(ghost).to_have_attribute("data-fits", "false")
    mouse.click(x, y)
    expect(board.advice).to_have_text("The tile would lie on top of another one.")


def test_choosing_previews_both_halves_and_wrong_clicks_say_why(lone):
    board = lone(widget := small_game())
    board.cell("4,2").click()
    expect(board.advice).to_contain_text("belong to someone else")
    board.cell("0,0").click()
    assert set(board.offers()) == {"4,0", "0,2"}
    for cell, reason in [("2,0", "don't stop halfway"), ("2,1", "straight line")]:
        board.cell(cell).click()
        expect(board.advice).to_contain_text(reason)
    assert widget.selected == (0, 0)
    board.cell("4,0").click()
    board.button("One sheep more").click()
    assert board.stacks() == {"0,0": 2, "4,0": 4, "4,2": 6}
    board.root.get_by_role("slider").fill("1")
    assert board.stacks() == {"0,0": 5, "4,0": 1, "4,2": 6}
    with board.changing():
        board.button("Go").click()
    assert (str(widget.last_move), widget.selected) == ("0,0>4,0:1", None)


@pytest.mark.parametrize(("motion", "slides"), [("no-preference", 1), ("reduce", 0)])
def test_the_slide_is_animated_unless_motion_is_reduced(lone, motion, slides):
    board = lone(small_game(), reduced_motion=motion)
    board.page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.slides = 0;
            SVGElement.prototype.animate = function (...all) { window.slides++; return animate.apply(this, all) };
        }"""
    )
    board.split("0,0", "4,0")
    assert board.page.evaluate("slides") == slides


def test_against_the_computer_with_hint_and_undo(lone):
    board = lone(small_game("human", "easy"))
    board.button("Hint").click()
    expect(board.advice).to_contain_text("purple move")
    board.split("0,0", "4,0")
    expect(board.moves).to_have_count(2)
    board.button("Undo").click()
    expect(board.moves).to_have_count(0)
    board.button("Redo").click()
    expect(board.moves).to_have_count(2)


def test_a_failing_bot_and_its_prints_are_shown_at_the_board(notebook):
    bot = "def broken(position):\n    print('<b>hm</b>')\n    return 1 / 0\n"
    board = notebook.show(f"{bot}vs.play('human', broken, game=vs.Position.parse({SMALL!r}))")
    board.split("0,0", "4,0")
    expect(board.root.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    expect(board.root.locator(".vs-output-text")).to_have_text("<b>hm</b>")
    expect(board.moves).to_have_count(1)


def test_a_downloaded_game_opens_again_and_names_stay_text(notebook, tmp_path):
    name = "<img src=x> Jörg"
    board = notebook.show(f"board = vs.play(game=vs.Game(vs.Position.parse({SMALL!r}), names=[{name!r}, '']))\nboard")
    expect(board.status).to_have_text(f"{name}: split a stack")
    board.split("0,0", "4,0", 2)
    board.button("Save").click()
    with notebook.page.expect_download() as download:
        board.button("Game (.sheep)").click()
    board.button("Close").click()
    game = vs.Game.load(download.value.path())
    assert (game.names, game.moves) == ((name, ""), [vs.Split((0, 0), (4, 0), 2)])

    game.play("4,2>0,2:1")
    file = tmp_path / "from notepad.sheep"
    file.write_text(game.notation().replace("0,2:1", "1,2:1"), encoding="utf-16")
    board.root.locator("[type=file]").set_input_files(file)
    expect(board.advice).to_have_text(re.compile("Line 7: .*halfway"))
    file.write_text(game.notation(), encoding="utf-16")
    board.root.locator("[type=file]").set_input_files(file)
    expect(board.moves).to_have_count(2)
    expect(board.root.locator("img")).to_have_count(0)
