import pytest
from playwright.sync_api import expect
from support.board_page import BoardPage
from support.page import Page, eventually

import vollschaf as vs


def test_pointing_shows_the_axes_and_a_click_reaches_python(notebook):
    board = notebook.show("explorer = vs.explore_hexes(radius=2); explorer")
    board.cell((0, 0)).hover()
    expect(board.root.locator(".vs-legend")).to_contain_text("same s")
    board.root.get_by_label("Tool", exact=True).select_option("distance")
    board.cell((-2, 0)).hover()
    expect(board.status).to_have_text("Distance: 2 from (0, 0) to (-2, 0)")
    board.cell((2, -1)).click()
    expect(board.root).to_contain_text(">>> hexes.distance((0, 0), (2, -1))")
    assert notebook.value("(tuple(explorer.selected), explorer.result)") == ((2, -1), 2)

    board.root.get_by_label("Coordinates", exact=True).select_option("odd-q")
    expect(board.root.get_by_label("Top", exact=True)).to_have_value("flat")
    board.root.evaluate("root => Promise.allSettled(root.getAnimations({subtree: true}).map(it => it.finished))")
    column = board.cell((0, 0)).or_(board.cell((0, 1)))
    above, below = column.evaluate_all("cells => cells.map(cell => cell.getBoundingClientRect().x)")
    assert abs(above - below) < 1


def test_the_keyboard_builds_a_wall_and_steps_through_a_search_in_german(notebook):
    board = notebook.show("explorer = vs.explore_hexes(radius=2, tool='flood_fill', language='de'); explorer")
    cells, keys, spoken = notebook.cells(), notebook.page.keyboard, board.root.get_by_role("status").last
    board.button("Mauern").press("Enter")
    expect(board.button("Mauern")).to_have_attribute("aria-pressed", "true")
    board.cell((0, 0)).focus()
    keys.press("ArrowRight")
    keys.press("Enter")
    expect(board.cell((1, 0))).to_have_accessible_name("Mauer 1,0")
    keys.press("Home")
    expect(spoken).to_contain_text("Schritt 0 von 18")
    keys.press(".")
    expect(spoken).to_contain_text("Schritt 1 von 18, 6 erreicht, 5 in der Front")
    assert "in der Front" in board.cell((0, 1)).get_attribute("aria-label")
    assert notebook.cells() == cells
    assert board.accessibility_violations() == []


def test_a_students_function_and_its_error_are_shown(notebook):
    board = notebook.show("def mine(cell):\n    return [cell * (2 // cell.q)]\n\nvs.explore_hexes(show=mine)")
    board.cell((1, 1)).click()
    expect(board.status).to_have_text("Your function: 1 cell")
    assert "marked" in board.cell((2, 2)).get_attribute("aria-label")
    board.cell((0, 1)).click()
    expect(board.root).to_contain_text("mine, line 2: return [cell * (2 // cell.q)]")
    assert board.accessibility_violations() == []


# Where the moving hexagon's far end is at the start and at the end of its movement, as the cell under that point.
JOURNEY = """shape => [0, 799].map(time => {
    shape.style.animation = "none", shape.getBoundingClientRect(), shape.style.animation = "";
    const [movement] = shape.getAnimations();
    movement.pause(), movement.currentTime = time;
    const box = shape.getBBox(), [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const point = new DOMPoint(x, y).matrixTransform(shape.getScreenCTM());
    return document.elementFromPoint(point.x, point.y).closest("[data-hex]").dataset.hex;
})"""


@pytest.mark.parametrize("tool", ["rotate", "reflect"])
def test_the_image_moves_from_the_cell_to_its_place(lone, tool):
    explorer = vs.explore_hexes(tool=tool)
    explorer.start, explorer.selected = (1, 0), (2, 1)
    image = "{},{}".format(*explorer.result)
    board = lone(explorer)
    board.at_rest()
    assert board.root.locator(".vs-moving").evaluate(JOURNEY) == ["{},{}".format(*explorer.selected), image]


def test_a_fence_is_painted_and_the_path_follows_the_goal_during_the_drag(lone):
    explorer = vs.explore_hexes(tool="a_star")
    board = lone(explorer)
    mouse = board.page.mouse
    board.button("Fences").click()
    expect(board.button("Fences")).to_have_attribute("aria-pressed", "true")
    mouse.move(*board.middle_of((1, -2)))
    mouse.down()
    mouse.move(*board.middle_of((1, 2)))
    mouse.up()
    expect(board.root.locator(".vs-legend")).to_contain_text("fence")
    mouse.move(*board.middle_of((3, -1)))
    mouse.down()
    mouse.move(*board.middle_of((-2, 0)))
    expect(board.status).to_contain_text("a way of length 2")
    mouse.up()
    assert (len(explorer.fences), explorer.selected) == (8, (-2, 0))


def test_a_saved_diagram_follows_the_pointer_with_no_python(browser, tmp_path):
    vs.explore_hexes(tool="distance", diagram=True).save(tmp_path / "a.html")
    page = browser.new_page()
    page.goto((tmp_path / "a.html").as_uri())
    board = BoardPage(page.locator(".vs-root"))
    board.cell((-2, 0)).hover()
    expect(board.status).to_have_text("Distance: 2 from (0, 0) to (-2, 0)")
    expect(board.root.locator(".vs-formula")).to_contain_text("max(2, 0, 2)")
    expect(board.root.get_by_role("alert")).to_have_text("")
    page.close()


def test_a_diagram_that_was_saved_with_a_brush_chosen_follows_the_pointer_and_gives_no_hint_for_the_brush(
    lone, tmp_path
):
    explorer = vs.explore_hexes(radius=2, tool="distance")
    board = lone(explorer)
    board.button("Start").click()
    expect(board.button("Start")).to_have_attribute("aria-pressed", "true")
    explorer.save(tmp_path / "distance.html")
    eventually(lambda: Page(explorer).view["followed"])
    before = board.status.inner_text()
    board.cell((-2, 0)).hover()
    assert board.status.inner_text() == before
    explorer.tool = "a_star"
    board.button("Fences").click()
    expect(board.root).to_contain_text("Drag over cells")
    explorer.save(tmp_path / "search.html")

    board.page.goto((tmp_path / "distance.html").as_uri())
    board.cell((-2, 0)).hover()
    expect(board.status).to_have_text("Distance: 2 from (0, 0) to (-2, 0)")
    board.page.goto((tmp_path / "search.html").as_uri())
    expect(board.status).to_contain_text("A*")
    expect(board.root).not_to_contain_text("Drag over cells")
