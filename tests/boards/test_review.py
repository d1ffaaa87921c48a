import pytest
from support.games import SMALL, random_game
from support.page import Page, blocks_in, eventually, tour_in

import vollschaf as vs
from vollschaf._base.changes import locked

DUEL = vs.Position.parse("0,0:r5.../0,1:..../0,2:...b5 2 r")


def test_the_engine_never_shows_a_value_for_a_position_that_was_left():
    board = vs.review(random_game(vs.Position.named("meadow"), 1, 8), engine=True)
    matches = []

    @locked  # Or the test's thread could move on between these two readings.
    def compare(change):
        matches.append(not board.analysis or board.analysis.position == board.position)

    board.observe(compare)
    for ply in (8, 5, 7, 2):
        board.ply = ply
        eventually(lambda: board.analysis)
    assert "Estimated" in Page(board).says()
    board.engine = False
    assert board.analysis is None
    assert len(matches) > 8
    assert all(matches)


def test_the_report_marks_the_move_that_threw_the_win_away_and_no_other():
    game = next(
        game
        for game in (random_game(DUEL, seed, 2) for seed in range(99))
        if {"win", "loss"} <= {value.result for value in vs.analyse(game.position, nodes=10**6).moves}
    )
    values = vs.analyse(game.position, nodes=10**6).moves
    game = vs.Game(game.position)
    game.play(values[-1].move)
    while game.position.to_move is not None:
        game.play(vs.solve(game.position).best)
    page = Page(vs.review(game))
    page.do("report")
    eventually(lambda: not page.view["busy"])
    page.do("tab", name="moves")
    [moves] = [block for block in blocks_in(page.view) if block["kind"] == "moves"]
    assert [entry["mark"] for entry in moves["entries"]] == ["??"] + [""] * (game.ply - 1)
    page.do("chart", value=1)
    page.do("tab", name="report")
    assert "gives away a sure win" in page.says()
    page.do("delete")
    assert page.board._viewer.mode.report is None


def test_a_comment_goes_to_the_move_it_was_typed_for():
    page = Page(vs.review(random_game(SMALL, 1, 2)))
    page.do("walk", by=-1)
    page.do("comment", node=2, value="late")
    assert page.board.game.comment == ""
    page.board.ply = 99
    assert (page.board.ply, page.board.game.comment) == (2, "late")


def test_a_deleted_line_comes_back_whole():
    game = random_game(SMALL, 1, 5)
    game.go_to(2)
    before, page = game.notation(), Page(vs.review(game))
    page.do("delete")
    assert len(game.line) == 1
    page.press("Restore")
    game.go_to(2)
    assert game.notation() == before


def test_overlays_show_on_the_board_and_in_the_picture():
    page = Page(vs.review(vs.Position.parse("0,0:r6..b2. 2 r")))
    page.do("overlay", name="trapped")
    assert page.board.overlays == ("trapped",)
    assert "3 trapped" in page.says()
    assert "−3" in page.do("picture", what="svg")["download"]["text"]


def test_a_trip_through_the_editor_does_not_lose_the_game():
    game = random_game(SMALL, 1, 3)
    page = Page(vs.review(game))
    page.do("switch", to="editor")
    page.do("click", cell="9,9")
    page.do("switch", to="review")
    assert (9, 9) in page.board.position.cells
    page.press("Bring back", page.press("Earlier work")["dialog"])
    assert page.board.game is game


def test_the_editor_changes_undoes_and_explains():
    page = Page(vs.edit(SMALL))
    page.do("click", cell="0,0")
    assert "Only Blue has sheep" in page.says()
    page.do("click", cell="0,0")
    page.do("tool", name="3")
    page.do("height", value=120)
    page.do("click", cell="1,0")
    assert page.board.position is None
    assert page.ask("switch", to="play")["reason"] == "stack_owner"
    page.do("players", value="4")
    assert page.board.position.stacks == {(1, 0): (3, 120), (4, 2): (1, 6)}
    for _ in range(4):
        page.do("undo")
    assert page.board.position == SMALL
    page.do("redo")
    assert (0, 0) not in page.board.position.stacks


def test_a_move_of_a_line_shows_its_position_and_a_click_makes_it_a_variation():
    page = Page(board := vs.review(game := vs.Game(DUEL), engine=True))
    eventually(lambda: board.analysis and all(value.exact and value.line[1:] for value in board.analysis.moves))
    best = board.analysis.moves[0]
    assert (best.result, best.value) == ((solved := vs.solve(DUEL, margin=True)).result, solved.margin)
    assert f"proved {best.result} by " in page.says() or best.result == "draw"
    text = " ".join(map(str, best.line[:3]))
    shown = {cell: tuple(stack) for cell, stack in page.view["previews"][text].items()}
    page.do(**next(block for block in blocks_in(page.view) if block.get("move") == text)["request"])
    assert game.moves == list(best.line[:3])
    assert {f"{q},{r}": stack for (q, r), stack in game.position.stacks.items() - DUEL.stacks.items()} == shown
    before = game.notation()
    assert not page.ask("line", moves=f"{best.line[3]} 9,9>8,8:1")["ok"]
    assert game.notation() == before


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("0,0:r4...b1 2 r", "Red wins by 3 pastures"),
        ("0,0:r3.. 2 r last_move placed", "the winner has 1 move to spare"),
    ],
)
def test_a_proved_result_shows_its_margin(position, words):
    page = Page(vs.review(vs.Position.parse(position), engine=True))
    eventually(lambda: words in page.says(), 10)


def test_verdicts_and_comments_show_in_the_list_and_are_saved():
    page = Page(vs.review(game := random_game(DUEL, 1, 3)))

    def entry():
        return next(block for block in blocks_in(page.view) if block["kind"] == "moves")["entries"][-1]

    page.do("comment", node=entry()["node"], value="!!! is no verdict")
    for verdict in ("?", "!!"):
        page.do("verdict", node=entry()["node"], value=verdict)
        assert (entry()["mark"], entry()["comment"]) == (verdict, "!!! is no verdict")
    assert "'mark': '!! ✎'" in str(tour_in(vs.Game.parse(game.notation()).html())[1][0])
    page.do("verdict", node=entry()["node"], value="")
    assert game.comment == "!!! is no verdict"


def test_a_saved_report_shows_on_the_board_and_the_web_page_when_the_cursor_is_in_a_variation():
    game = random_game(DUEL, 3)
    mistakes, played = vs.report(game).mistakes, game.moves
    game.go_to(1)
    game.play(next(move for move in game.position.legal_moves() if move != played[1]))
    game = vs.Game.parse(game.notation())
    page = Page(vs.review(game))
    chart = next(block for block in blocks_in(page.view) if block["kind"] == "chart")
    assert (chart["current"], chart["last"], chart["proved"][0]) == (1, len(played), 1)
    assert mistakes
    for mistake in mistakes:
        assert mistake.text in page.says()
        assert any(mistake.text in view["panel"][1]["text"] for view in tour_in(game.html())[1])


def test_old_news_goes_with_the_next_step():
    page = Page(vs.review(random_game(DUEL, 1, 3)))
    page.do("delete")
    assert page.view["news"]
    page.do("walk", by=-1)
    assert not page.view["news"]


def test_the_engine_shows_values_while_a_report_is_still_being_made(monkeypatch):
    def endless(report):
        while True:
            yield 0.01

    monkeypatch.setattr("vollschaf._boards.review.mode._judge", endless)
    game = random_game(vs.Position.named("meadow"), 1, 6)
    vs.report(game, nodes=50)
    board = vs.review(game, engine=True)
    eventually(lambda: board.analysis and board.analysis.depth >= 3)
    assert not board._viewer.mode.report.finished
