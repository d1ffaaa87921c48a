from playwright.sync_api import expect
from support.board_page import BoardPage
from support.learning import RIGHT, seeded
from support.lone_page import PHONE

import vollschaf as vs
from vollschaf._boards.table import table

WORDS = {
    "de": ("Los", "Weiter", "Ein Schaf mehr", "Ein Schaf weniger", "Legen", "Los geht's!", "Gegen Blümchen"),
    "en": ("Go", "Next", "One sheep more", "One sheep fewer", "Lay", "Let's play!", "Play Daisy"),
}


def go_from_the_first_step_to_a_won_game(board, widget, language, look=lambda: None):
    go, onward, more, fewer, lay, play, next_rung = map(board.button, WORDS[language])

    def move(text):
        origin, _, rest = text.lstrip("@").partition(">")
        with board.changing():
            board.cell(origin).tap()
            if rest:
                target, sheep = rest.split(":")
                board.cell(target).tap()
                lacking = int(sheep) - int(board.root.get_by_role("slider").input_value())
                for _ in range(abs(lacking)):
                    (more if lacking > 0 else fewer).tap()
                go.tap()

    for key, moves in RIGHT.items():
        look()
        for text in moves:
            if key == "count":
                board.cell(text).tap()
            elif key == "lay":
                board.cell(board.offers()[0] if board.offers() else "3,0").tap()
                lay.tap()
            else:
                move(text)
        onward.wait_for()
        look()
        with board.changing():
            onward.tap()
    look()
    board.page.wait_for_timeout(500)  # Or this tap is the second half of a double tap on "Next".
    with board.changing():
        play.tap()
    while board.wait_for_turn():
        board.page.wait_for_timeout(700)  # Or a tap on the stack that has just landed is half of a double tap.
        move(str(vs.bot("strong", nodes=2000, seed=1)(widget.position)))
    expect(next_rung).to_be_visible()
    look()


def test_a_new_player_taps_through_the_steps_to_a_won_game(browser, pages, tmp_path, monkeypatch):
    monkeypatch.setattr(table, "BOT_PACE", 0)
    widget = seeded(vs.learn(language="de", profile=tmp_path / "family.json"))
    with browser.new_context(viewport=PHONE, has_touch=True) as context:
        page = context.new_page()
        page.goto(pages.link(widget))
        board = BoardPage(page.locator(".vs-root"))
        go_from_the_first_step_to_a_won_game(board, widget, "de")
        assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth")
