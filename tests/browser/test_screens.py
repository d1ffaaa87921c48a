"""Measures boards on a phone, a projector and a laptop."""

import base64
import random

import pytest
from playwright.sync_api import expect
from support.lone_page import LAPTOP, PHONE, PROJECTOR

import vollschaf as vs

SMALL = vs.Position.parse("0,0:r6..../0,1:...../0,2:....b6 2 r")
TOUCH = {"has_touch": True, "reduced_motion": "reduce"}
# The longest field that the box's sixteen tiles can make.
LONGEST = vs.Position.from_stacks([(q, r) for q in range(32) for r in range(2)], {}, players=4)

SMALLEST_TEXT = """root => {
    const sizes = [], walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const it = walker.currentNode.parentElement;
        if (!walker.currentNode.data.trim() || it.closest(".vs-unseen") || !it.getClientRects().length) continue;
        sizes.push([parseFloat(getComputedStyle(it).fontSize) * (it.getScreenCTM?.().a ?? 1), it.textContent]);
    }
    return sizes.sort((one, other) => one[0] - other[0])[0];
}"""
CUT_OFF = """root => [...root.querySelectorAll("button, b, small, th, .vs-row, .vs-status, .vs-panel, dialog")]
    .filter(it => it.scrollWidth > it.clientWidth + 1 || it.getBoundingClientRect().right > innerWidth + 1)
    .map(it => it.outerHTML.slice(0, 200))"""


def played(start, moves):
    game, rng = vs.Game(start), random.Random(2)
    while game.ply < moves and game.position.to_move is not None:
        game.play(rng.choice(game.position.legal_moves()))
    return game


def each_mode(language):
    game = played(vs.Position.named("pond", 4), 20)
    game.names = ["Maximiliane-Charlotte", "Jörg", "", ""]
    boards = [vs.play(*["human"] * 4), vs.play(game=game), vs.review(game), vs.edit(), vs.play_puzzle()]
    for board in [*boards, vs.explore_hexes()]:
        board.language = language
        yield board


def lies_within(inner, outer):
    return all(
        outer.get(start, 0) - 1 <= inner[start] <= outer.get(start, 0) + outer[length] + 1 - inner[length]
        for start, length in (("x", "width"), ("y", "height"))
    )


def width_of(board, cell="0,0"):
    board.at_rest()
    return board.cell(cell).locator("path").first.bounding_box()["width"]


@pytest.mark.parametrize("screen", [PHONE, PROJECTOR, LAPTOP], ids=["phone", "projector", "laptop"])
def test_each_mode_fills_the_screen_and_nothing_is_cut_off(lone, pages, screen):
    board = lone(vs.play(), screen, has_touch=screen is PHONE)
    for widget in each_mode("de"):
        board.page.goto(pages.link(widget))
        board.cell("0,0").or_(board.offered).first.wait_for()
        board.at_rest()
        assert board.root.bounding_box() == {"x": 0, "y": 0} | screen
        assert board.root.evaluate(CUT_OFF) == [], widget
        bar = board.root.locator(".vs-bar").all()  # A diagram of the explorer has none.
        for part in (board.root.locator(".vs-field"), board.root.locator(".vs-tools"), *bar):
            assert lies_within(part.bounding_box(), screen), (widget, part)
        if screen is PROJECTOR:
            assert board.root.locator(".vs-side").evaluate(SMALLEST_TEXT)[0] >= 20, widget
            assert all(part.evaluate(SMALLEST_TEXT)[0] >= 20 for part in bar), widget


def test_coordinates_can_be_read_on_a_projector(lone, pages):
    board = lone(vs.play(), PROJECTOR)
    for field in (vs.Position.named("meadow"), vs.Position.named("pond", 4), vs.Position.random(4, seed=1)):
        widget = vs.play(game=field)
        widget.coordinates = True
        board.page.goto(pages.link(widget))
        expect(board.root.locator(".vs-coordinate")).to_have_count(len(field.cells))
        board.at_rest()
        assert board.root.locator(".vs-field").evaluate(SMALLEST_TEXT)[0] >= 20


@pytest.mark.parametrize("field", [vs.Position.named("pond", 4), LONGEST], ids=["pond", "longest"])
def test_a_tapped_pasture_is_large_enough_for_a_finger_and_stays_under_it(lone, field):
    widget = vs.play(game=field)
    board = lone(widget, PHONE, **TOUCH)
    start = board.offers()[0]
    before = board.middle_of(start)
    assert width_of(board, start) < 40
    board.page.touchscreen.tap(*before)
    assert width_of(board, start) >= 40
    assert board.middle_of(start) == pytest.approx(before, abs=3)
    assert widget.ply == 0
    with board.changing():
        board.page.touchscreen.tap(*before)
    assert str(widget.last_move) == f"@{start}"
    assert width_of(board, start) < 40

    for _ in range(3):
        with board.changing():
            board.tap(board.offers()[-1])
    board.tap(start)
    target = board.offers()[0]
    board.tap(target)
    assert width_of(board, target) >= 40
    with board.changing():
        board.button("Go").tap()
    assert str(widget.last_move) == f"{start}>{target}:8"


def test_a_quizs_game_tree_fills_the_stage_of_a_projector(lone):
    board = lone(vs.quiz("tree", seed=1), viewport=PROJECTOR)
    picture, stage = (board.root.locator(part).bounding_box() for part in (".vs-stage img", ".vs-stage"))
    assert lies_within(picture, stage)
    assert picture["height"] > 0.95 * stage["height"]


def test_pinch_wheel_and_keys_zoom_and_pan_without_making_a_move(lone):
    widget = vs.play(game=vs.Position.named("meadow"))
    board = lone(widget, PROJECTOR, **TOUCH)
    cell, keys, mouse = board.offers()[0], board.page.keyboard, board.page.mouse
    whole, (x, y) = width_of(board, cell), board.middle_of(cell)

    board.touch(*([(x - gap, y), (x + gap, y)] for gap in (20, 30, 40)))
    assert width_of(board, cell) == pytest.approx(2 * whole, rel=0.05)
    assert board.middle_of(cell) == pytest.approx((x, y), abs=8)
    board.button("Show the whole field").click()
    assert width_of(board, cell) == pytest.approx(whole)

    mouse.move(x, y)
    mouse.wheel(0, -100)
    board.button("Show the whole field").wait_for()
    assert width_of(board, cell) > 1.2 * whole
    mouse.down()
    mouse.move(x + 50, y + 30, steps=2)
    mouse.up()
    assert board.middle_of(cell) == pytest.approx((x + 50, y + 30), abs=2)
    keys.press("Shift+ArrowRight")
    assert board.middle_of(cell)[0] < x
    keys.type("--")
    assert width_of(board, cell) == pytest.approx(whole)

    keys.type("+++++")
    for key in ["n", *["ArrowRight", "ArrowDown"] * 4]:
        keys.press(key)
        board.at_rest()
        cursor, frame = (board.root.locator(part).bounding_box() for part in ("[data-hex]:focus", ".vs-field"))
        assert lies_within(cursor, frame)
    assert width_of(board, cell) > 2 * whole
    assert widget.ply == 0


def test_a_double_tap_lays_one_tile_and_one_undo_takes_back_the_rest(lone):
    widget = vs.play("human", "easy", language="de")
    board = lone(widget, PHONE, **TOUCH)
    buttons = board.root.locator(".vs-bar button")
    board.tap("0,0")
    buttons.evaluate_all(
        """buttons => {
            const places = () => JSON.stringify(buttons.map(button => button.getBoundingClientRect()));
            window.layouts = new Set([places()]);
            new MutationObserver(() => layouts.add(places())).observe(document.body, {subtree: true, attributes: true});
        }"""
    )
    box = board.button("Legen").bounding_box()
    for _ in range(2):
        board.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(board.moves).to_have_count(2)
    assert board.page.evaluate("layouts.size") == 1
    board.button("Rest zufällig legen").tap()
    expect(board.moves).to_have_count(8)
    board.button("Zurück").tap()
    expect(board.moves).to_have_count(2)


def test_a_double_click_does_not_press_what_appears_under_it(lone):
    widget = vs.review(SMALL)
    board = lone(widget)
    board.cell("0,0").click()
    board.cell("4,0").click()
    board.button("Go").click()
    board.button("To the start").click()
    board.cell("0,0").click()
    board.cell("0,2").click()
    box = board.button("Cancel").bounding_box()
    point = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    board.page.mouse.dblclick(*point, delay=60)
    assert board.page.evaluate("point => !!document.elementFromPoint(...point).closest('button')", point)
    board.button("Help").click()
    board.button("Close").wait_for()
    assert widget.ply == 0


def test_laying_for_four_keeps_the_field_large_and_a_hint_sets_the_tile(lone):
    widget = vs.play(*["human"] * 4)
    board = lone(widget, reduced_motion="reduce")
    frame = board.root.locator(".vs-field").bounding_box()
    for _ in range(12):
        with board.changing():
            board.page.mouse.click(*board.middle_of(board.offers()[-1]))
        board.at_rest()
        boxes = board.offered.evaluate_all("all => all.map(cell => cell.getBoundingClientRect().toJSON())")
        assert all(lies_within(box, frame) for box in boxes)
    assert max(box["bottom"] for box in boxes) - min(box["top"] for box in boxes) > 0.7 * frame["height"]
    board.button("Hint").click()
    expect(board.root.locator(".vs-ghost")).to_have_attribute("data-fits", "true")


def test_what_can_move_is_brighter_than_the_last_move_and_the_grass(lone):
    game = vs.Game(SMALL)
    game.play("0,0>4,0:3")
    board = lone(vs.play(game=game))

    def brightness(cell):
        """Of the pasture's lower corner, which no stack covers."""
        x, y = board.middle_of(cell)
        clip = {"x": x - 6, "y": y + 0.44 * width_of(board), "width": 1, "height": 1}
        return board.page.evaluate(
            """async png => {
                const image = Object.assign(new Image(), {src: `data:image/png;base64,${png}`});
                const canvas = document.createElement("canvas").getContext("2d");
                await image.decode();
                canvas.drawImage(image, 0, 0);
                return canvas.getImageData(0, 0, 1, 1).data.slice(0, 3).reduce((sum, part) => sum + part, 0);
            }""",
            base64.b64encode(board.page.screenshot(clip=clip)).decode(),
        )

    assert brightness("4,2") > brightness("2,1") > brightness("4,0")


def test_news_errors_and_dialogs_are_in_sight_on_a_phone(lone):
    def broken(position):
        return 1 / 0

    widget = vs.play("human", broken, "human", game=vs.Position.parse("0,0:r4...k2/0,1:..../0,2:b3... 3 r"))
    widget.observe(lambda change: print("seen", change.new), "ply")
    board = lone(widget, PHONE, **TOUCH)
    board.split("0,0", "3,0")
    alert = board.root.get_by_role("alert")
    expect(alert).to_contain_text("line")
    expect(alert).to_contain_text("return 1 / 0")
    expect(alert).to_be_in_viewport(ratio=1)
    expect(board.root.locator(".vs-output-text")).to_have_text("seen 1")

    board.button("Rules").tap()
    expect(board.root.get_by_role("dialog")).to_contain_text("Tap your stack")
    expect(board.root.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    board.button("Close").tap()

    board.button("New").tap()
    name = board.root.get_by_role("dialog").get_by_role("textbox").last
    name.fill("Dora")
    assert name.evaluate("input => parseFloat(getComputedStyle(input).fontSize)") >= 16
    board.button("Start").tap()
    expect(board.root.get_by_role("dialog").get_by_role("alert")).to_contain_text("Dora")
    expect(board.root.get_by_role("dialog").get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert board.root.evaluate(CUT_OFF) == []


def test_undo_hint_and_try_again_need_no_scrolling_on_a_phone(lone):
    game = vs.Game(vs.Position.parse("0,0:.r6..../0,2:b1b1b1b1b1b1b1 2 r"))
    board = lone(vs.play("human", 1, game=game), PHONE, **TOUCH)
    for name in ("Undo", "Hint"):
        expect(board.button(name)).to_be_in_viewport(ratio=1)
    board.split("1,0", "0,0", 5)
    board.button("Look back").click()
    expect(board.button("Try again")).to_be_in_viewport(ratio=1)


def test_everybody_is_told_of_a_blocked_player_and_nothing_moves_for_it(lone):
    board = lone(vs.play(game=vs.Position.parse("0,0:..r4.b2 2 r"), language="de"), PHONE, **TOUCH)
    field = board.root.locator(".vs-field").bounding_box()
    board.split("2,0", "3,0", 1)
    expect(board.root.locator(".vs-news")).to_contain_text("Blau kann")
    assert board.root.locator(".vs-field").bounding_box() == field
    assert board.root.evaluate(CUT_OFF) == []


def test_a_tap_shows_a_listed_move_and_a_second_makes_it(lone):
    widget = vs.review(SMALL, engine=True)
    board = lone(widget, PHONE, **TOUCH)
    expect(board.root.locator(".vs-meter")).to_contain_text("Proved")
    best = board.root.locator("button[data-move]").first
    best.tap()
    expect(board.root.locator(".vs-shown")).to_have_count(3)
    assert widget.ply == 0
    with board.changing():
        best.tap()
    assert widget.ply == 1


def test_blacks_line_in_the_chart_shows_in_the_dark(lone):
    game = played(vs.Position.parse("0,0:r3...k3/0,1:..../0,2:b3... 3 r"), 99)
    board = lone(vs.review(game), color_scheme="dark")
    board.button("Report").click()
    board.button("Make a report").click()
    expect(board.root.locator(".vs-chart polyline")).to_have_count(6)
    edge = board.root.locator(".vs-chart polyline").nth(4)
    assert min(edge.evaluate(r"line => getComputedStyle(line).stroke.match(/\d+/g).map(Number)")) > 200
    expect(board.root.locator(".vs-plies")).to_have_text(f"0Movesproved: {game.ply}")
