import pytest
from support.learning import labels, play_out, settle
from support.page import Page

import vollschaf as vs


def board(notation, *seats, **options):
    return Page(vs.play(*seats, game=vs.Position.parse(notation), language="en", **options))


def stops_on_the_map(page):
    forms = page.ask("ladder")["dialog"]["blocks"][-1]["blocks"]
    return [form["submits"][0].get("icon") for form in forms]


def test_only_a_stack_with_spare_sheep_and_no_way_out_gets_a_fence():
    page = board("0,0:b1b3r2.. 2 r")
    fenced = [cell["id"] for cell in page.view["scene"]["cells"] if cell.get("shut_in")]
    assert fenced == ["1,0"]


@pytest.mark.parametrize(
    ("notation", "comfort"),
    [
        ("0,0:r1r1b1b1b1", "only 1 pasture behind"),
        ("0,0:r1b1b1r1", "just as many pastures"),
        ("0,0:b1.b1.b1.b1.b1r1r1", "largest herd, with 2"),
        ("0,0:b1b1b1b1b1r1r1", "found 2 pastures"),
        ("0,0:b1b1b1r1", "played to the end"),
    ],
)
def test_the_loser_hears_something_true(notation, comfort):
    view = board(f"{notation} 2 -", "human", 1).view
    assert comfort in view["prompt"]
    assert (view["ending"]["celebrates"], labels(view)[0]) == (False, "Again")


def test_each_pasture_is_counted_once_and_a_tie_names_the_herds():
    ending = board("0,0:b1r1r1r1b1b1 2 -").view["ending"]
    assert ending["pastures"] == [["1,0", "2,0", "3,0"], ["0,0", "4,0", "5,0"]]
    assert (ending["herds"], ending["winners"]) == (["1,0", "2,0", "3,0", "4,0", "5,0"], [0])


def test_the_rival_has_one_name_and_remarks_on_what_happened():
    page = board("0,0:b4.r3..b5../2,1:./5,1:.. 2 r", "human", 2, seed=1)
    assert "Blue" not in page.says()
    page.do("move", move="2,0>1,0:1")
    settle(page)
    assert page.view["rival"]["name"] == "Daisy"
    assert page.view["spoken"] == [page.view["rival"]["remark"]] == ["Oh! You have shut in 4 of my sheep."]


def test_again_repeats_the_start_and_the_players():
    page = board("0,0:r2.b4... 2 r", "human", 3)
    start = page.board.position
    play_out(page, lambda position: position.legal_moves()[0])
    page.press("Again")
    assert (page.board.position, page.view["rival"]["name"]) == (start, "Woolly")


def test_beating_a_rung_opens_the_next_one_for_good(tmp_path):
    file = tmp_path / "family.json"
    page = Page(vs.play("human", 1, game=vs.Position.named("meadow"), seed=1, profile=file, language="en"))
    assert stops_on_the_map(page) == [None, *["lock"] * 9]
    play_out(page, vs.bot("strong", nodes=2000, seed=1))
    assert page.view["ending"]["celebrates"]
    assert labels(page.view)[0] == "Play Daisy"
    assert stops_on_the_map(Page(vs.play(profile=file))) == ["star", None, *["lock"] * 8]
