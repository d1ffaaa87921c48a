"""Boards in frames of the shapes in which VS Code and Colab show a notebook's outputs. Neither may fill the screen."""

import pytest
from playwright.sync_api import expect
from support.board_page import BoardPage
from support.bridge import SHOW, bridge
from support.lone_page import LAPTOP
from support.static_site import static_site

import vollschaf as vs

SANDBOX = "allow-scripts allow-same-origin allow-forms allow-downloads"
FRAME = f'iframe src="inner.html" sandbox="{SANDBOX}" allow="fullscreen \'none\'"'
# VS Code's one frame holds all outputs. Its script saves a file when a click on the link has reached the body, and
# moves the frame when the wheel has.
VS_CODE = (
    f'<{FRAME} style="position:fixed; top:-5000px; height:15000px; width:1000px"></iframe>',
    """<style>table, th, tr { text-align: right }</style>
    <body class="vscode-dark" style="background: #1f1f1f">
    <div id="output" style="position: absolute; top: 5020px; width: 960px"></div>
    <script>
    window.saved = []; window.keys = [];
    document.body.addEventListener("click", event => {
        if (!event.target.download) return;
        event.preventDefault();
        saved.push(event.target.download);
    });
    addEventListener("keydown", event => keys.push(event.key));
    addEventListener("wheel", event => {
        if (!event.defaultPrevented) frameElement.style.top = `${frameElement.offsetTop - event.deltaY}px`;
    });
    </script>""",
)
# Colab's frame grows with what it holds.
COLAB = (
    f'<{FRAME} style="height: 0; width: 1000px; border: 0"></iframe>',
    """<body style="margin: 0"><div id="output"></div>
    <script>
    new ResizeObserver(() => frameElement.style.height = `${output.offsetHeight}px`).observe(output);
    </script>""",
)
GAME = vs.Position.named("meadow")


def double(cell):
    return cell * 2


def school_class(folder):
    room = vs.classroom(folder=folder / "class")
    room.enrol(["Ada", "Ben"])
    return room


SCREENS = {
    "play": (lambda folder: vs.play(game=GAME), ["New", "Save", "Rules"]),
    "review": (lambda folder: vs.review(GAME), ["Save"]),
    "editor": (lambda folder: vs.edit(GAME), ["Save"]),
    "first steps": (lambda folder: vs.learn(), []),
    "puzzle": (lambda folder: vs.play_puzzle(), ["Save"]),
    "quiz": (lambda folder: vs.quiz("mirror"), []),
    "explorer": (lambda folder: vs.explore_hexes(), ["Save"]),
    "trace": (lambda folder: vs.trace(double, vs.Hex(1, 0)), []),
    "grid": (lambda folder: vs.grid(3), []),
    "class": (school_class, ["Lessons", "Send a task", "Pair", "Ada", "Class list", "Corrections", "Private view"]),
}


@pytest.fixture
def framed(browser, tmp_path):
    (tmp_path / "www").mkdir()
    with bridge() as address_of, static_site(tmp_path / "www") as site:
        page = browser.new_page(viewport=LAPTOP, screen=LAPTOP, locale="en-GB")

        def show(host, widget):
            for name, content in zip(("outer.html", "inner.html"), host, strict=True):
                (tmp_path / "www" / name).write_text(f"<!doctype html>{content}")
            page.goto(f"{site.url}/outer.html")
            page.frames[1].locator("#output").evaluate(SHOW, address_of(widget))
            return BoardPage(page.frames[1].locator(".vs-root"))

        yield show
        page.close()


def assert_on_screen(part):
    box = part.bounding_box()
    assert box["y"] >= 0
    assert 100 < box["height"] <= LAPTOP["height"] - box["y"]


@pytest.mark.parametrize("host", [VS_CODE, COLAB], ids=["VS Code", "Colab"])
@pytest.mark.parametrize("name", SCREENS)
def test_each_screen_with_its_dialogs_and_its_large_view_is_on_the_screen(framed, tmp_path, host, name):
    make, dialogs = SCREENS[name]
    board = framed(host, make(tmp_path))
    assert_on_screen(board.root)
    for label in dialogs:
        board.button(label).click()
        assert_on_screen(dialog := board.root.get_by_role("dialog"))
        board.page.keyboard.press("Escape")
        expect(dialog).to_have_count(0)
    before = board.root.bounding_box()
    if name == "first steps":
        board.button("More").click()
    board.button("Full screen").click()
    expect(board.root).to_have_attribute("data-full", "frame")
    assert_on_screen(board.root)
    after = board.root.bounding_box()
    assert after["width"] * after["height"] > before["width"] * before["height"]


def test_vs_code_sees_a_download_and_only_its_harmless_keys(framed):
    board = framed(VS_CODE, vs.play(game=GAME))
    assert board.root.evaluate("root => getComputedStyle(root).colorScheme") == "dark"
    board.button("Save").click()
    board.button("Copy").click()
    expect(board.button("Copied")).to_be_visible()
    board.button("Game (.sheep)").click()
    frame = board.page.frames[1]
    frame.wait_for_function("saved.length")
    board.page.keyboard.press("Escape")
    board.offered.first.focus()
    for key in ("ArrowDown", "d", "d", "Escape", "Control+z", "Shift+Enter", "F1", "Control+Shift+P"):
        board.page.keyboard.press(key)
    assert frame.evaluate("[saved, keys]") == [["game.sheep"], ["Enter", "F1", "P"]]


def test_vs_code_scrolls_an_enlarged_board_and_a_dialog_opens_in_the_part_that_is_in_sight(framed):
    board = framed(VS_CODE, vs.play(game=GAME))
    board.button("Full screen").click()
    board.offered.first.hover()
    board.page.mouse.wheel(0, 300)
    expect(board.page.locator("iframe")).to_have_css("top", "-5300px")
    board.button("Save").click()
    expect(board.root.get_by_role("dialog")).to_be_in_viewport(ratio=0.99)


def test_vs_code_does_not_set_a_traces_source_flush_right(framed):
    board = framed(VS_CODE, vs.trace(double, vs.Hex(1, 0)))
    expect(board.root.locator(".vs-source td").last).to_have_css("text-align", "left")
