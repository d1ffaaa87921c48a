import sys
import threading
from base64 import b64encode

import pytest
from support.games import SMALL, random_game
from support.page import Page, eventually

import vollschaf as vs


def first_move(position):
    return position.legal_moves()[0]


def test_bots_finish_a_game_and_a_seed_repeats_it():
    boards = [vs.play("random", "easy", first_move, seed=5) for _ in range(2)]
    eventually(lambda: all(board.position.phase == "over" for board in boards))
    assert boards[0].game.moves == boards[1].game.moves


@pytest.mark.parametrize("phase_moves", [0, 3])
def test_every_tile_that_fits_is_offered_and_no_other(phase_moves):
    game = random_game(vs.Position.empty(), 1, phase_moves)
    view = Page(vs.play(game=game)).view
    for shape, fits in zip(view["choices"]["shapes"], view["choices"]["fits"], strict=True):
        clickable = {cell["id"] for cell in view["scene"]["cells"]}
        assert set(fits) <= clickable
        for name in clickable:
            tile = vs.LayTile(vs.Hex(*map(int, name.split(","))) + offset for offset in shape["offsets"])
            assert (name in fits) == (game.position.why_illegal(tile) is None)


def test_undo_cancels_a_thought_and_its_move_never_lands():
    thinking, release, returned = threading.Event(), threading.Event(), threading.Event()

    def slow(position):
        thinking.set()
        release.wait(60)
        returned.set()
        return first_move(position)

    page = Page(vs.play("human", slow, game=SMALL))
    page.do("move", move="0,0>4,0:1")
    assert thinking.wait(60)
    assert page.view["busy"]
    assert page.ask("move", move="4,2>0,2:1")["reason"] == "bot_to_move"
    page.do("undo")
    release.set()
    eventually(lambda: returned.is_set() and not any(t.name == "vollschaf-board" for t in threading.enumerate()))
    assert (page.board.position, len(page.board.game.line), page.view["busy"]) == (SMALL, 1, False)


@pytest.mark.parametrize(
    ("bot", "report"),
    [
        (lambda position: {}["key"], "KeyError: 'key'"),
        (lambda position: sys.exit(3), "SystemExit: 3"),
        (lambda position: None, "answered None"),
        (lambda position: vs.Split((4, 2), (3, 2), 1), "don't stop halfway"),
    ],
)
def test_a_bad_bot_is_reported_and_a_person_can_move_for_it(bot, report):
    page = Page(vs.play("human", bot, game=SMALL))
    page.do("move", move="0,0>4,0:1")
    eventually(lambda: report in page.says())
    assert page.board.ply == 1
    page.do("move", move="4,2>0,2:1")
    assert (page.board.ply, page.view["alerts"]) == (2, [])


def test_a_hint_is_for_one_position_only():
    page = Page(vs.play(game=vs.Position.parse("0,0:r3..b1 2 r")))
    page.do("hint")
    eventually(lambda: "purple" in page.says())
    page.do("move", move="0,0>2,0:1")
    assert "purple" not in page.says()


def test_who_is_out_and_why_the_winner_won():
    page = Page(vs.play(game=vs.Position.parse("0,0:b1r2.b2./0,2:r1 2 r")))
    page.do("move", move="1,0>2,0:1")
    assert "Red can't move any more" in page.says()
    page.do("move", move="3,0>4,0:1")
    assert "Rot und Blau gewinnen gemeinsam" in page.says("de")


def test_a_new_game_takes_seats_names_and_field_and_the_old_one_is_not_lost():
    page = Page(vs.play("human", first_move, game=SMALL))
    page.do("move", move="0,0>4,0:1")
    eventually(lambda: page.board.ply == 2)
    old = page.board.game
    assert page.new_game(seats=["human", "own1", "easy", "nobody"], names=[" Anna ", "", "", ""], field="pond")["ok"]
    assert (page.board.game.start, page.board.game.names) == (vs.Position.named("pond", 3), ("Anna", "", ""))
    assert "first_move" in page.says()
    page.press("Bring back", page.press("Earlier work")["dialog"])
    assert page.board.game is old


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"seats": ["human", "human", "nobody", "easy"]}, "seat_gap"),
        ({"names": ["A", "B", "C", "D"]}, "name_without_seat"),
        ({"field": "pond", "tiles": "2"}, "full_size_field"),
        ({"seats": ["human"] * 4, "victory": "last_move"}, "last_move_for_two"),
        ({"first": "2"}, "not_playing"),
        ({"field": "same"}, "no_same_field"),
    ],
)
def test_a_form_that_makes_no_game(changes, reason):
    assert Page(vs.play()).new_game(**changes)["reason"] == reason


def test_a_new_game_can_be_short_and_have_a_handicap():
    page = Page(vs.play())
    assert page.new_game(field="random", tiles="2", sheep=["", "5", "", ""], seats=["human", "3", "nobody", "nobody"])[
        "ok"
    ]
    start = page.board.game.start
    assert (start.rules, len(start.cells), page.view["choices"]["sheep"]) == (vs.Rules([8, 5], 2), 16, 8)
    assert "Woolly" in page.says()
    assert page.new_game(field="same")["ok"]
    assert page.board.game.start == start


def test_an_opened_file_brings_its_bots():
    text = vs.play("human", "easy", game=SMALL).game.notation()
    page = Page(vs.play())
    page.do("open", data=b64encode(text.encode()).decode())
    page.do("move", move="0,0>4,0:1")
    eventually(lambda: page.board.ply == 2)
    assert page.board.game.start == SMALL


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: vs.play("human"), "2 to 4 seats"),
        (lambda: vs.play("human", "hard"), "'easy', 'normal', 'strong'"),
        (lambda: vs.play("human", "human", "human", game=SMALL), "has 2 players, but 3 seats"),
        (lambda: vs.play(SMALL), "game="),
        (lambda: vs.play(language="fr"), "en, de"),
        (lambda: vs.review("game.sheep"), "Game.load"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
