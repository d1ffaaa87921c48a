from support.games import SMALL, random_game
from support.page import Page, eventually

import vollschaf as vs

DUEL = vs.Position.parse("0,0:r5.../0,1:..../0,2:...b5 2 r")


def test_the_engine_never_shows_a_value_for_a_position_that_was_left():
    board = vs.review(random_game(vs.Position.named("meadow"), 1, 8), engine=True)
    matches = []
    board.observe(lambda change: matches.append(not board.analysis or board.analysis.position == board.position))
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
    [moves] = [block for block in page.view["panel"] if block["kind"] == "moves"]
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
    page.press("Game", page.press("Earlier work")["dialog"])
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
