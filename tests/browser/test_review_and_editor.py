import random

import pytest
from playwright.sync_api import expect
from support.games import random_game
from support.hosts import is_dark
from support.page import eventually

import vollschaf as vs

SMALL = "0,0:r6..../0,1:...../0,2:....b6 2 r"
GAME = f"""
game = vs.Game(vs.Position.parse({SMALL!r}))
for move in ["0,0>4,0:1", "4,2>0,2:2", "0,0>0,1:2"]:
    game.play(move)
"""


def finished():
    game, rng = vs.Game(vs.Position.parse("0,0:r7.../0,1:..../0,2:...b7 2 r")), random.Random(4)
    while game.position.legal_moves():
        game.play(rng.choice(game.position.legal_moves()))
    return game


def test_stepping_by_buttons_keys_and_a_linked_slider(notebook):
    board = notebook.show(
        f"{GAME}import ipywidgets, traitlets\n"
        "board, slider = vs.review(game), ipywidgets.IntSlider(max=3)\n"
        "traitlets.link((board, 'ply'), (slider, 'value'))\n"
        "board"
    )
    steps = [
        (board.button("To the start").click, 0),
        (lambda: notebook.page.keyboard.press("ArrowRight"), 1),
        (board.moves.nth(2).click, 3),
        (lambda: board.root.get_by_role("slider").fill("2"), 2),
        (lambda: notebook.execute("slider.value = 1"), 1),
    ]
    for step, ply in steps:
        with board.changing():
            step()
        assert len(board.stacks()) == 2 + ply
        assert notebook.value("board.ply, slider.value") == (ply, ply)
        expect(board.root.get_by_role("slider")).to_have_value(str(ply))


def test_variations_comments_and_drawings_survive_saving(notebook):
    board = notebook.show(f"{GAME}game.go_to(1)\nboard = vs.review(game)\nboard")
    board.split("4,2", "4,1", 3)
    expect(board.root.locator(".vs-variation")).to_contain_text("C5→B5")
    board.root.get_by_label("Comment").press_sequentially("<b>dd</b> better ")
    board.button("Promote").click()
    expect(board.root.locator(".vs-variation")).to_have_count(2)
    board.button("Draw").click()
    for cell in ("0,0", "3,0", "2,1", "2,1"):
        board.cell(cell).click()
    board.root.get_by_label("Label").fill("<A>")
    board.cell("1,1").click()
    expect(board.cell("1,1")).to_have_accessible_name("Pasture 1,1, free, <A>")
    board.button("Done").click()
    board.button("Save").click()
    with notebook.page.expect_download() as download:
        board.button("Game (.sheep)").click()
    game = vs.Game.load(download.value.path())
    assert game.comment == "<b>dd</b> better "
    assert "arrow 0,0 3,0 green\ncolour 2,1 green\nlabel 1,1 <A>\n(\n" in game.notation()

    board.button("Close").click()
    board.button("Delete").click()
    expect(board.moves).to_have_count(3)
    board.button("Restore").click()
    expect(board.moves).to_have_count(4)


def test_a_finished_game_leads_to_engine_report_and_playing_on(lone):
    board = lone(widget := vs.play(game=(game := finished())))
    board.button("Review").click()
    board.button("To the start").click()
    board.button("Engine").click()
    expect(board.root.locator(".vs-meter")).to_contain_text("Proved")
    assert widget.analysis.position == game.start
    board.button("Report").click()
    board.button("Make a report").click()
    board.button("Discard the report").wait_for()
    mistake = board.root.get_by_role("button", name="?").first
    mistake.click()
    expect(mistake).to_have_attribute("aria-pressed", "true")
    chart = board.root.locator(".vs-chart")
    with board.changing():
        chart.click(position={"x": chart.bounding_box()["width"] - 3, "y": 20})
    assert widget.ply == len(game.line)
    board.button("To the start").click()
    board.button("Play").click()
    expect(board.root).to_have_attribute("data-mode", "play")


def test_editing_a_position_and_playing_it(lone):
    board = lone(editor := vs.edit())
    board.button("Clear all").click()
    expect(board.status).to_have_text("The field needs at least one pasture.")
    assert editor.position is None
    for cell in ("0,0", "1,0", "2,0"):
        with board.changing():
            board.cell(cell).click()
    board.root.get_by_label("Sheep in a stack").fill("3")
    for colour, cell in (("Red", "0,0"), ("Black", "3,0")):
        board.button(f"Stack for {colour}").click()
        board.cell(cell).click()
    expect(board.status).to_have_text("The stack on 3,0 belongs to none of the 2 players.")
    board.button("Undo").click()
    board.button("Stack for Blue").click()
    board.cell("2,1").click()
    board.root.get_by_label("To move").select_option(label="Blue")
    expect(board.root.get_by_label("Position as text")).to_have_value("0,0:r3../2,1:b3 2 b")

    board.button("Paste").click()
    board.root.get_by_role("dialog").get_by_role("textbox").fill("R5  .   .\n  .   .   .\n .   B4")
    board.button("Use this position").click()
    expect(board.root.get_by_role("dialog")).to_contain_text("Row 3 is out of line")
    board.root.get_by_role("dialog").get_by_role("textbox").fill(SMALL)
    board.button("Use this position").click()
    board.button("Play").click()
    expect(board.status).to_have_text("Red: split a stack")
    assert editor.position.notation() == SMALL


def test_painting_by_dragging_and_laying_a_tile(lone):
    board = lone(editor := vs.edit(vs.Position.parse("0,0:r2..b2 2 r")))
    mouse = board.page.mouse
    with board.changing():
        mouse.move(*board.middle_of("0,1"))
        mouse.down()
        mouse.move(*board.middle_of("3,1"))
        mouse.up()
    assert editor.position.notation() == "0,0:r2..b2/0,1:.... 2 r"
    board.button("Tile").click()
    with board.changing():
        board.cell("1,2").click()
    assert len(editor.position.cells) == 12


def test_pointing_at_a_move_of_a_line_shows_that_position(lone):
    board = lone(widget := vs.review(vs.Position.parse("0,0:r4../0,1:..b4 2 r"), engine=True))
    eventually(lambda: widget.analysis and all(value.exact and value.line[1:] for value in widget.analysis.moves))
    line = widget.analysis.moves[0].line
    third = board.root.locator(f'[data-move="{" ".join(map(str, line[:3]))}"]')
    third.hover()
    expect(board.root.locator("[data-stack]")).to_have_count(5)
    board.status.hover()
    expect(board.root.locator("[data-stack]")).to_have_count(2)
    third.click()
    expect(board.moves).to_have_count(3)
    board.page.wait_for_timeout(600)  # By now, the next position's lines have appeared under the pointer.
    assert len(board.stacks()) == 5


def test_the_board_follows_jupyterlabs_theme(notebook):
    board = notebook.show(f"{GAME}vs.review(game)")
    for theme in ("Dark", "Light"):
        notebook.set_theme(theme)
        assert is_dark(board) == (theme == "Dark")
        assert board.accessibility_violations() == []


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_no_violation(lone, theme):
    visits = [
        (vs.play(), ["New", "Close", "Rules", "Close", "Draw"]),
        (vs.play("human", lambda position: 0, game=vs.Position.parse(SMALL)), ["0,0", "4,0", "Go"]),
        (vs.play(game=finished()), ["Review", "To the start", "Engine", "Overlays", "Report", "Make a report"]),
        (vs.edit(), ["Paste"]),
        (vs.play_puzzle(), ["Hint"]),
        (vs.explore_hexes(), ["0,0"]),
    ]
    for widget, presses in visits:
        board = lone(widget, color_scheme=theme, reduced_motion="reduce")
        assert board.accessibility_violations() == [], widget
        for name in presses:
            (board.cell(name) if "," in name else board.button(name)).click()
            if name != "Close":
                board.page.wait_for_timeout(150)
                assert board.accessibility_violations() == [], (widget, name)


@pytest.mark.parametrize("size", [{"width": 1366, "height": 650}, {"width": 1920, "height": 1080}])
def test_a_wide_desk_shows_moves_lines_and_chart_together(lone, monkeypatch, size):
    monkeypatch.setattr("vollschaf._engine.coach.findings.NODES", 300)
    game = random_game(vs.Position.named("meadow"), 1)
    vs.report(game)
    game.go_to(14)
    board = lone(vs.review(game, engine=True), viewport=size)
    line = board.root.locator(".vs-line").first
    for part in (board.moves.nth(8), board.moves.nth(18), line, board.root.locator(".vs-course")):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(board.root.locator(".vs-meter")).to_contain_text("Proved:")
    line.hover()
    expect(line.get_by_role("button").last).to_be_in_viewport(ratio=0.99)
    expect(board.root.locator(".vs-name").first).to_be_visible()


def test_the_engine_leaves_room_for_the_chart_or_five_moves_in_a_notebook_on_a_laptop(open_notebook):
    notebook = open_notebook(viewport={"width": 1366, "height": 650})
    notebook.execute(
        """
import vollschaf._engine.coach.findings as findings
findings.NODES = 3000
game = vs.Game(vs.Position.random(seed=3))
while game.position.to_move is not None:
    game.play(vs.bot(2, seed=1)(game.position))
vs.report(game)
game.go_to(14)
"""
    )
    board = notebook.show("vs.review(game, engine=True)")
    expect(board.button("Try again")).to_be_attached()
    expect(board.root.locator(".vs-course")).to_be_in_viewport(ratio=0.99)
    notebook.page.set_viewport_size({"width": 860, "height": 650})
    board.button("Moves").click()
    moves = board.root.locator(".vs-moves")
    expect(moves).to_be_in_viewport(ratio=0.99)
    assert moves.bounding_box()["height"] >= 5 * board.moves.first.bounding_box()["height"]
