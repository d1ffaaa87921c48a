from support.page import Page, blocks_in, eventually

import vollschaf as vs


def rules_are_in_sight(page):
    return next(block for block in blocks_in(page.do("setup")["dialog"]) if block["kind"] == "folded")["open"]


def test_the_form_shows_a_handicap_that_is_in_force():
    page = Page(vs.play(game=vs.Position.named("meadow")))
    assert not rules_are_in_sight(page)
    assert page.new_game(field="same", sheep=["9", "", "", ""])["ok"]
    assert rules_are_in_sight(page)


def test_a_new_handicap_applies_to_the_same_start_or_is_refused():
    page = Page(board := vs.play(game=vs.Position.parse("0,0:r6..../0,1:b2...b4 2 r")))
    assert page.new_game(field="same", sheep=["3", "", "", ""])["ok"]
    assert board.position.stacks == {(0, 0): (0, 3), (0, 1): (1, 2), (4, 1): (1, 4)}
    assert page.new_game(field="same", sheep=["3", "5", "", ""])["reason"] == "several_stacks"


def test_a_bot_plays_with_the_code_of_its_latest_cell_unless_an_old_version_was_asked_for():
    cell, start = "def mine(position): return position.legal_moves()[{}]", vs.Position.named("meadow")
    exec(cell.format(0), notebook := {})
    old, page = notebook["mine"], Page(board := vs.play(notebook["mine"], "human", game=start))
    eventually(lambda: board.last_move == start.legal_moves()[0])
    exec(cell.format(-1), notebook)
    assert page.new_game(field="same")["ok"]
    eventually(lambda: board.last_move)
    assert board.last_move == start.legal_moves()[-1]
    other = vs.play(old, "human", game=start)
    eventually(lambda: other.last_move)
    assert other.last_move == start.legal_moves()[0]
