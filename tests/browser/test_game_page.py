"""`Game.html()`, on a phone with no network."""

import pytest
from playwright.sync_api import expect

import vollschaf as vs
from vollschaf._records import tree_of


def played_out(start):
    game, bot = vs.Game(start), vs.bot("random", seed=1)
    while game.position.to_move is not None:
        game.play(bot(game.position))
    return game


@pytest.fixture
def opened(browser, tmp_path):
    with browser.new_context(offline=True, viewport={"width": 390, "height": 720}) as context:

        def opened(game):
            (tmp_path / "game.html").write_text(game.html(), encoding="utf-8")
            page = context.new_page()
            page.goto((tmp_path / "game.html").as_uri())
            return page

        yield opened


def assert_shows(page, position):
    cells = page.locator("#field [data-hex]").evaluate_all("cells => cells.map(cell => cell.dataset.hex)")
    assert sorted(cells) == sorted(f"{q},{r}" for q, r in position.cells)
    numbers = page.locator("#field g text").all_text_contents()
    assert sorted(map(int, numbers)) == sorted(sheep for _, sheep in position.stacks.values() if sheep > 1)


def test_every_variation_comment_and_mark_can_be_reached(opened):
    game = played_out(vs.Position.empty())
    for ply in (14, 3):
        game.go_to(ply)
        game.play(next(move for move in game.position.legal_moves() if move not in game.variations))
    game.comment = "<!--<script></script> Better?"
    cursor = tree_of(game).cursor
    cursor.marks = cursor.marks.changed(labels={min(game.position.cells): "<here>"})
    page, nodes = opened(game), tree_of(game).root.below()
    entries = page.locator("#moves button")
    expect(entries).to_have_count(len(nodes))
    assert "," not in page.locator("#moves").inner_text()
    for number in range(0, len(nodes), 3):
        entries.nth(number).click()
        assert_shows(page, nodes[number].position)
    entries.nth(3).click()
    page.locator("#choices button", has=page.get_by_label("with a comment")).click()
    assert_shows(page, game.position)
    expect(page.locator("#comment")).to_have_text(game.comment)
    expect(page.locator("#field > text")).to_have_text("<here>")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.get_by_label("One move on").bounding_box()["height"] >= 44


def test_a_page_grows_with_moves_plus_pastures():
    assert len(played_out(vs.Position.empty()).html().encode()) < 200_000
    cells = [(q, r) for q in range(32) for r in range(32)]
    large = played_out(vs.Position.from_stacks(cells, {(0, 0): (0, 99), (31, 31): (1, 99)}))
    assert len(large.html().encode()) < 700 * len(cells) + 5000 * len(large.line)
