"""Boards as parts of other widgets, and the plain grid and the trace, in JupyterLab."""

import re

from playwright.sync_api import expect
from support.board_page import BoardPage
from support.lone_page import PHONE

import vollschaf as vs

IMPORTS = "from ipywidgets import *\nimport time, traitlets\n"


def boards_in(cell, count):
    expect(cell.locator(".vs-root .vs-field")).to_have_count(count)
    return [BoardPage(root) for root in cell.locator(".vs-root").all()]


def wholly_inside(board, box):
    board.at_rest()
    field = board.root.locator(".vs-field > svg > g").bounding_box()
    return all(
        box[start] - 1 <= field[start] and field[start] + field[length] <= box[start] + box[length] + 1
        for start, length in (("x", "width"), ("y", "height"))
    )


def test_a_board_has_a_size_of_its_own_in_every_box(notebook):
    cell = notebook.add_cell(
        IMPORTS + "out = Output()\n"
        "with out: display(vs.play(game=vs.Position.named('pond')))\n"
        "VBox([HBox([vs.edit(), IntSlider()]), HBox([vs.grid(), vs.explore_hexes()]), HBox([out, IntSlider()]),\n"
        "      VBox([vs.grid()], layout={'align_items': 'center'})])"
    )
    room = cell.locator(".widget-vbox").first.bounding_box()
    for board in boards_in(cell, 5):
        box = board.root.bounding_box()
        assert min(box["width"], box["height"]) > 280
        assert wholly_inside(board, box)
        assert box["x"] + box["width"] <= room["x"] + room["width"]
    assert all(slider.bounding_box()["width"] > 200 for slider in cell.locator(".widget-slider").all())


def test_a_board_fits_into_the_height_of_its_layout(notebook):
    cell = notebook.add_cell(
        IMPORTS + "boards = [vs.play(game=vs.Position.random(seed=n)) for n in range(12)]\n"
        "for n, board in enumerate(boards): board.panel, board.layout.height = n == 0, '300px'\n"
        "GridBox(boards, layout={'grid_template_columns': 'repeat(4, 1fr)'})"
    )
    for board in boards_in(cell, 12):
        assert board.root.bounding_box()["height"] == 300
        assert wholly_inside(board, board.root.bounding_box())
    expect(cell.locator(".vs-side")).to_have_count(1)


def test_a_board_that_was_hidden_in_a_tab_or_an_accordion_appears_whole(notebook):
    cell = notebook.add_cell(
        IMPORTS + "tabs, folded = Tab([Label('x'), vs.grid()]), Accordion([vs.explore_hexes()])\nVBox([tabs, folded])"
    )
    expect(cell.locator(".vs-root")).to_have_count(2)
    notebook.execute("tabs.selected_index, folded.selected_index = 1, 0")
    for board in boards_in(cell, 2):
        assert board.cell((0, 0)).bounding_box()["width"] > 30
        assert wholly_inside(board, board.root.bounding_box())


def test_interact_links_and_a_second_view_all_follow(notebook):
    cell = notebook.add_cell(
        IMPORTS + "grid, slider, top = vs.grid(1), IntSlider(max=2), Dropdown(options=['pointy', 'flat'])\n"
        "grid.animate([{'caption': name} for name in ('one', 'two', 'three')], seconds=999)\n"
        "traitlets.link((grid, 'frame'), (slider, 'value')), traitlets.link((grid, 'orientation'), (top, 'value'))\n"
        "display(HBox([grid, grid]), slider, top)\n"
        "sized = interact(lambda radius=0: vs.grid(radius), radius=(0, 4))"
    )
    first, second, _ = boards_in(cell, 3)
    first.button("One step on").click()
    expect(second.status).to_have_text("two")
    expect(cell.locator(".widget-readout").first).to_have_text("1")
    notebook.execute("slider.value = 2; sized.widget.children[0].value = 2")
    expect(first.status).to_have_text("three")
    expect(cell.locator(".vs-root").last.locator("[data-hex]")).to_have_count(19)
    cell.locator("select").select_option("flat")
    expect(second.cell((0, 1)).locator("path")).to_have_attribute("d", re.compile("^M0 86.6m-50 0"))


def test_clicks_and_hovering_by_mouse_and_keyboard(notebook):
    board = notebook.show(
        "grid, hovers = vs.grid(2), []\n"
        "grid.on_click(lambda cell: print('clicked', *cell))\n"
        "grid.observe(lambda change: setattr(grid, 'caption', str(change.new)) or hovers.append(1), 'hovered')\n"
        "grid"
    )
    board.cell((1, 0)).dblclick()
    expect(board.status).to_have_text("Hex(1, 0)")
    notebook.page.keyboard.press("ArrowRight")
    notebook.page.keyboard.press("Enter")
    expect(board.status).to_have_text("Hex(2, 0)")
    expect(board.root.locator(".vs-output-text")).to_have_text("clicked 1 0 clicked 1 0 clicked 2 0")
    assert board.accessibility_violations() == []

    notebook.execute("hovers.clear()")
    board.root.evaluate(
        """root => { for (const cell of root.querySelectorAll("[data-hex]"))
            cell.dispatchEvent(new PointerEvent("pointermove", {bubbles: true})) }"""
    )
    expect(board.status).to_have_text("Hex(0, 2)")
    assert notebook.value("len(hovers)") <= 2


def test_a_tap_clicks_and_points_on_a_game_too(lone):
    game, heard = vs.play(game=vs.Position.parse("0,0:r3../0,1:..b2 2 r")), []
    game.panel = False
    game.on_click(heard.append)
    game.observe(lambda change: None, "hovered")
    board = lone(game, PHONE, has_touch=True, is_mobile=True)
    board.cell((0, 0)).tap()
    board.cell((2, 0)).tap()
    with board.changing():
        board.button("Go").tap()
    assert (heard, game.ply) == ([(0, 0), (2, 0)], 1)


def test_a_german_heat_map_has_decimal_commas_and_leaves_labels_alone(notebook):
    board = notebook.show("vs.grid(1, values={(0, 0): 0, (1, 0): 2.5}, labels={(0, 1): 'a.b'}, language='de')")
    board.cell((1, 0)).hover()
    expect(board.root.get_by_role("status")).to_have_text("2,5")
    assert {"1,25", "2,5", "a.b"} <= set(board.root.locator("svg text, .vs-heat span").all_text_contents())


def test_an_animation_plays_while_the_kernel_is_busy_and_saves_as_files_that_work(notebook, tmp_path):
    board = notebook.show(
        "grid = vs.grid(2)\n"
        "grid.animate(({'caption': n, 'values': {(0, 0): n}} for n in range(100)), seconds=0.01)\n"
        "grid.frame = 90\n"
        "grid"
    )
    notebook.add_cell("import time; time.sleep(2)", wait=False)
    board.button("Play").click()
    expect(board.status).to_have_text("99", timeout=1500)
    board.root.get_by_role("slider").fill("70")
    board.root.get_by_role("slider").fill("5")
    expect(board.status).to_have_text("5")
    for label, name in (("Picture (.png)", "a.png"), ("Web page (.html)", "a.html")):
        board.button("Save").click()
        with notebook.page.expect_download() as download:
            board.button(label).click()
        download.value.save_as(tmp_path / name)
    assert notebook.value("grid.frame") == 5
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    page = notebook.page.context.new_page()
    page.goto((tmp_path / "a.html").as_uri())
    expect(page.locator(".vs-status")).to_have_text("99")
    page.close()


def test_a_failed_check_offers_to_step_through_its_case(notebook):
    cell = notebook.add_cell(
        "def neighbours(cell):\n"
        "    found = []\n"
        "    for step in vs.hexes.DIRECTIONS[1:]:\n"
        "        found.append(cell + step)\n"
        "    return found\n\n"
        "vs.check(neighbours)"
    )
    cell.get_by_role("button", name="Step through").click()
    board, line = BoardPage(cell.locator(".vs-root")), cell.locator(".vs-source [aria-current]")
    expect(line).to_contain_text("found = []")
    for _ in range(2):
        board.button("One turn of the loop on").click()
    expect(line).to_contain_text("for step in")
    expect(cell.locator(".vs-variables mark")).to_have_text("[(1,\N{NO-BREAK SPACE}-1)]")
    notebook.page.keyboard.press("End")
    expect(board.status).to_contain_text("neighbours returns")
    assert board.accessibility_violations() == []
