"""The plain grid as an ordinary widget, in JupyterLab."""

from itertools import pairwise

from playwright.sync_api import expect
from support.board_page import BoardPage
from support.page import eventually

from vollschaf import hexes

IMPORTS = "from ipywidgets import *\nimport traitlets\n"


def grids_in(cell, count):
    expect(cell.locator(".vs-grid .vs-field")).to_have_count(count)
    return [BoardPage(root) for root in cell.locator(".vs-grid").all()]


def test_linked_grids_play_in_step_frame_for_frame_while_the_kernel_is_busy(notebook):
    cell = notebook.add_cell(
        IMPORTS + "a, b, slider, words = vs.grid(1), vs.grid(1), IntSlider(max=29), Text()\n"
        "for grid in (a, b): grid.animate([{'labels': {(0, 0): n}} for n in range(30)], seconds=0.02); grid.frame = 0\n"
        "for other in ((b, 'frame'), (slider, 'value')): jslink((a, 'frame'), other)\n"
        "jslink((a, 'selected'), (b, 'selected')); jslink((words, 'value'), (b, 'caption'))\n"
        "VBox([HBox([a, b]), slider, words])"
    )
    first, second = grids_in(cell, 2)
    cell.evaluate(
        """cell => {
            const read = () => [...cell.querySelectorAll(".vs-field text")].map(it => +it.textContent);
            window.seen = [];
            const look = () => { seen.push(read()); if (seen.at(-1)[0] < 29) requestAnimationFrame(look) };
            look();
        }"""
    )
    notebook.add_cell("import time; time.sleep(2)", wait=False)
    second.button("Play").click()
    notebook.page.wait_for_function("seen.at(-1)[0] === 29")
    assert sorted({tuple(pair) for pair in notebook.page.evaluate("seen")}) == [(n, n) for n in range(30)]
    expect(cell.locator(".widget-readout")).to_have_text("29")
    first.cell((1, 0)).click()
    expect(second.root).to_have_attribute("data-selected", "1,0")
    cell.locator(".widget-text input").fill("typed")
    expect(second.status).to_have_text("typed")
    state = "(a.frame, b.frame, tuple(b.selected or ()), b.caption)"
    eventually(lambda: notebook.value(state) == (29, 29, (1, 0), "typed"))


def test_a_subclass_with_a_layout_a_validator_and_held_changes(notebook):
    board = notebook.show(
        IMPORTS + "class Rim(vs.HexGrid):\n"
        "    @traitlets.validate('selected')\n"
        "    def _outside(self, proposal):\n"
        "        if proposal.value == (0, 0): raise traitlets.TraitError('Not the middle.')\n"
        "        return proposal.value\n"
        "rim = Rim(1, layout={'width': '300px', 'height': '250px'}); rim"
    )
    box = board.root.bounding_box()
    assert (box["width"], box["height"]) == (300, 250)
    board.cell((1, 0)).click()
    board.cell((0, 0)).click()
    expect(board.root.get_by_role("alert")).to_contain_text("Not the middle.")
    expect(board.root).to_have_attribute("data-selected", "1,0")
    notebook.execute("held = rim.hold_sync(); held.__enter__(); rim.caption = 'Both'; rim.cells = 2")
    expect(board.status).to_have_text("")
    notebook.execute("held.__exit__(None, None, None)")
    expect(board.status).to_have_text("Both")
    assert board.root.locator("[data-hex]").count() == 19


def test_nothing_moves_when_a_legend_an_error_or_other_cells_appear(notebook):
    for make in ("vs.play(game=vs.Position.named('pond'))", "vs.grid(3)"):
        board = notebook.show(f"board = {make}; board.on_click(lambda cell: 1 / 0); board")
        size, place = board.root.bounding_box(), board.middle_of((0, 2))
        notebook.execute("board.values = {(0, 2): 1}; board.areas = {'near': [(0, 2)]}")
        expect(board.root.locator(".vs-legend")).to_contain_text("near")
        assert (board.root.bounding_box(), board.middle_of((0, 2))) == (size, place)
    board.cell((0, 2)).click()
    expect(board.root.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    assert board.middle_of((0, 2)) == place
    notebook.execute("board.cells = vs.hexes.rectangle(20, 2); board.caption = 'Wide ' * 60")
    expect(board.root.locator("[data-hex]")).to_have_count(40)
    assert board.root.bounding_box() == size


def test_a_drag_skips_no_cell_and_a_marker_follows_the_pointer_at_once(notebook):
    board = notebook.show(
        "grid, dragged, clicked = vs.grid(4, markers={'start': (0, 3)}), [], []\n"
        "grid.on_drag(lambda cell: dragged.append(tuple(cell))); grid.on_click(clicked.append); grid"
    )
    mouse, keys = notebook.page.mouse, notebook.page.keyboard
    board.root.scroll_into_view_if_needed()
    mouse.move(*board.middle_of((-4, 1)))
    mouse.down()
    mouse.move(*board.middle_of((4, -3)))
    mouse.up()
    eventually(lambda: notebook.value("dragged[-1:]") == [(4, -3)])
    dragged = notebook.value("dragged")
    assert (dragged[0], {hexes.distance(*step) for step in pairwise(dragged)}) == ((-4, 1), {1})

    notebook.execute("dragged.clear()")
    board.touch([board.middle_of((0, 0))], [board.middle_of((1, 0))], [board.middle_of((3, 0))])
    board.cell((0, -1)).focus()
    keys.press("Shift+ArrowRight")
    eventually(lambda: notebook.value("dragged") == [(0, 0), (1, 0), (2, 0), (3, 0), (0, -1), (1, -1)])

    mouse.move(*board.middle_of((0, 3)))
    mouse.down()
    x, y = board.middle_of((2, 1))
    mouse.move(x + 7, y)
    box = board.root.locator("[data-marker=start]").bounding_box()
    assert abs(box["x"] + box["width"] / 2 - x - 7) < 1
    mouse.up()
    board.cell((2, 1)).focus()
    keys.press("Shift+ArrowLeft")
    eventually(lambda: notebook.value("tuple(grid.markers['start'])") == (1, 1))
    assert notebook.value("(len(dragged), clicked)") == (6, [])


def test_follow_answers_the_pointer_in_a_saved_page(notebook, tmp_path):
    notebook.execute(
        "grid = vs.grid(4, caption='Point'); grid.follow(lambda c: {'paths': {'way': vs.hexes.line((0, 0), c)}, "
        f"'caption': c}}); grid.save({str(tmp_path / 'a.html')!r})"
    )
    page = notebook.page.context.new_page()
    page.goto((tmp_path / "a.html").as_uri())
    board = BoardPage(page.locator(".vs-root"))
    expect(board.status).to_have_text("Point")
    board.cell((3, -1)).hover()
    expect(board.status).to_have_text("Hex(3, -1)")
    assert (board.button("Save").count(), board.accessibility_violations()) == (0, [])
    assert (tmp_path / "a.html").stat().st_size < 200_000
    page.close()
