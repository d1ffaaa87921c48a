import pytest
from support.games import SMALL, random_game
from support.learning import RIGHT, do_step, labels, play_out, seeded
from support.page import Page

import vollschaf as vs
from vollschaf._practice.first_steps import STEPS


def test_the_steps_lead_to_a_won_game_and_the_next_rung(file):
    page = Page(seeded(vs.learn(profile=file)))
    for number, step in enumerate(STEPS):
        assert f"{number} of 10 steps" in page.says()
        do_step(page, step.key)
        if step.key in ("blocked", "block"):
            assert any(cell.get("shut_in") for cell in page.view["scene"]["cells"])
        page.press("Next")
    assert "against Lambkin" in page.says()
    page.press("Let's play")
    assert (page.view["mode"], len(page.board.position.cells)) == ("play", 16)
    assert "New here? Learn to play" not in labels(page.view)
    play_out(page, vs.bot("strong", nodes=2000, seed=1))
    assert page.board.position.outcome().winners == (0,)
    page.press("Play Daisy")
    assert "blue bot: 2" in page.board.game.notation()
    assert "Ready for" in Page(vs.learn(profile=file)).says()


def test_what_the_steps_say_of_their_ends_is_so():
    page, ends = Page(vs.learn()), {}
    for step in STEPS:
        do_step(page, step.key)
        ends[step.key] = page.board.position
        page.press("Next")
    assert ends["leave"].stacks[0, 0].sheep == 1
    for key, owner in (("blocked", 0), ("block", 1)):
        assert ends[key].stacks[0, 0].player == owner
        assert ends[key].stacks[0, 0].sheep > 1
        assert not any(line.path for line in ends[key].sight_lines((0, 0)))
    assert [score.pastures for score in ends["count"].scores()] == [4, 2]
    assert (ends["herds"].outcome().winners, ends["herds"].outcome().reason) == ((0,), "largest_herd")


@pytest.mark.parametrize(
    ("key", "moves", "says"),
    [
        ("leave", ["0,0>3,0:2"], "Even more"),
        ("stop", ["0,0>0,1:1"], "away from"),
        ("fill", ["0,0>0,1:1", "0,0>2,0:1", "0,0>1,0:1"], None),
        ("fill", ["0,0>2,0:2", "2,0>1,0:1", "0,0>0,1:1"], None),
        ("blocked", ["0,0>3,0:3"], "only one"),
        ("block", ["1,2>3,2:1"], "still get out"),
        ("herds", ["1,0>1,2:1"], "all alone"),
    ],
)
def test_another_way_is_accepted_or_explained_and_tried_again(key, moves, says):
    page = Page(vs.learn())
    page.do("choose", value=list(RIGHT).index(key))
    for move in moves:
        page.do("move", move=move)
    if says:
        assert says in page.says()
        assert "0 of 10" in page.says()
        page.press("Try again")
        do_step(page, key)
    assert "1 of 10" in page.says()


def test_only_red_pastures_count_and_each_once():
    page = Page(vs.learn())
    page.do("choose", value=list(RIGHT).index("count"))
    assert page.ask("click", cell="0,0")["message"] == "That one isn't red."
    for _ in range(4):
        page.do("click", cell="1,0")
    assert "1 red pasture so far" in page.says()


def test_the_play_board_offers_the_steps_and_loses_nothing(tmp_path):
    game = random_game(vs.Position.empty(2), 1, 3)
    before, page = game.notation(), Page(vs.play(game=game, autosave=tmp_path / "game.sheep"))
    page.press("New here?")
    do_step(page, "slide")
    page.press("Back to my game")
    assert (page.board.game, game.notation()) == (game, before)
    page.press("New here?", page.do("help")["dialog"])
    assert "1 of 10" in page.says()
    page.press("Skip to the game")
    assert (tmp_path / "game-1.sheep").read_text() == before
    page.press("Bring back", page.press("Earlier work")["dialog"])
    assert page.board.game is game


def test_nobody_is_offered_the_steps_in_mid_game_or_among_bots():
    for board in (vs.play(game=SMALL), vs.play("easy", "easy")):
        assert "New here" not in Page(board).says()
