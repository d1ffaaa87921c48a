import copy
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import traitlets
from ipywidgets import Widget
from support.games import SMALL, random_game
from support.page import Page, eventually

import vollschaf as vs
from vollschaf._boards import viewer
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.play.mode import Play
from vollschaf._boards.widget import Board

FIRST, REPLY = "0,0>4,0:1", "4,2>0,2:2"


def test_two_boards_at_one_table_have_their_own_seats_and_languages():
    red = vs.play(game=SMALL, language="en")
    table = red._viewer.mode.table
    red, blue = Page(red), Page(Board(Play(ViewerContext(table, frozenset({1}))), language="de"))
    assert blue.view["choices"]["kind"] == "none"
    assert blue.ask("move", move=FIRST, seat=0)["reason"] == "not_your_seat"
    assert blue.ask("move", move=FIRST)["reason"] == "not_your_turn"
    red.do("move", move=FIRST)
    assert (red.view["status"], blue.view["status"]) == ("Blue: split a stack", "Blau: Teile einen Schafstapel")
    blue.do("move", move=REPLY)
    assert red.board.ply == 2


def test_a_view_carries_only_the_languages_that_are_being_read():
    page = Page(vs.play(game=SMALL))
    page.tell({"shown": True, "reader": "a", "languages": ["fr-FR", "de-CH", "en"]})
    assert (page.view["status"], json.loads(page.board._phrases)["go"]) == ("Rot: Teile einen Schafstapel", "Los")
    page.tell({"shown": True, "reader": "b", "languages": ["it"]})
    assert set(page.view["status"]) == {"en", "de"}
    page.tell({"shown": False, "reader": "a"})
    assert page.view["status"] == "Red: split a stack"


def test_looking_never_plays():
    asked, game = [], random_game(SMALL, 1, 4)
    board = Page(vs.play("human", lambda position: asked.append(position) or position.legal_moves()[0], game=game))
    review, before = Page(vs.review(game)), game.notation()
    review.board.ply = 1
    assert (board.view["busy"], board.board.ply) == (False, 1)
    review.do("walk", by=-1)
    review.do("move", move=next(str(move) for move in SMALL.legal_moves() if move not in game.variations))
    assert not board.view["busy"]
    review.do("delete")
    review.board.ply = 4
    assert (game.notation(), asked) == (before, [])
    review.board.ply = 1
    board.press("Go on")
    eventually(lambda: game.ply == 2)


def test_a_slow_observer_holds_up_neither_this_game_nor_another_view_of_it():
    board, inside, go_on = vs.play(game=SMALL), threading.Event(), threading.Event()
    other = Page(vs.review(board.game))
    board.observe(lambda change: (inside.set(), go_on.wait(60)), "position")
    with ThreadPoolExecutor() as threads:
        threads.submit(board.game.play, FIRST)
        assert inside.wait(60)
        assert other.view["seat"] == 1
        threads.submit(board.game.play, REPLY).result(30)
        assert (board.ply, Page(board).view["seat"]) == (2, 0)
        go_on.set()


def test_an_observer_that_raises_leaves_no_board_stale_and_the_move_granted():
    page, linked = Page(vs.play(game=SMALL)), vs.review(SMALL)
    page.board.observe(lambda change: 1 / 0, "position")
    traitlets.dlink((page.board, "position"), (linked, "position"))
    other = Page(vs.review(page.board.game))
    other.do("move", move=FIRST)
    assert (linked.ply, page.view["seat"], other.view["alerts"]) == (1, 1, [])
    assert "ZeroDivisionError" in page.says()


def test_an_observer_can_be_taken_off_and_what_it_prints_for_a_click_is_shown():
    def observer(change):
        print("ply", change.new)

    page = Page(vs.play(game=SMALL))
    page.board.observe(observer, "ply")
    page.do("move", move=FIRST)
    page.board.unobserve(observer, "ply")
    page.do("move", move=REPLY)
    assert ("ply 1" in page.says(), "ply 2" in page.says()) == (True, False)


def sent_views(board):
    views, send = [], board._send
    board._send = lambda message, buffers=None: (views.append(message.get("state", {}).get("_view")), send(message))
    return views


def test_a_stale_or_repeated_request_brings_the_view_again():
    page = Page(vs.play(game=SMALL))
    request = page.stamp("move", move=FIRST)
    page.write(request)
    for late in ({"request": request}, {"request": request | {"id": "new"}}, {"seen": request["revision"]}):
        views = sent_views(page.board)
        page.tell(late)
        assert page.board._view in views


def test_the_meadow_travels_once_and_the_page_gets_the_whole_scene():
    page = Page(vs.play(game=random_game(vs.Position.named("meadow", 4), 1, 10)))
    page.board.labels, meadow = {min(page.board.position.cells): "A"}, page.board._field
    assert page.view["scene"] == json.loads(json.dumps(page.board._viewer.mode.view().scene.data()))
    page.do("move", move=str(page.board.position.legal_moves()[0]))
    assert page.board._field is meadow
    assert '"meadow"' not in page.board._view


def test_a_burst_is_merged_and_its_last_state_arrives():
    board = vs.play(game=SMALL)
    views = sent_views(board)
    for number in range(3000):
        board.labels = {(1, 1): f"label {number}"}
    eventually(lambda: "label 2999" in views[-1])
    assert len(views) < 1000


def test_without_threads_the_page_fetches_the_end_of_a_burst(monkeypatch):
    monkeypatch.setenv("VOLLSCHAF_THREADS", "0")
    monkeypatch.setattr(viewer.Throttle, "allows", lambda self, pause: False)
    page, signals = Page(vs.play(game=SMALL)), []
    page.board.get_state()
    page.board.send = signals.append
    for number in range(50):
        page.board.labels = {(1, 1): f"label {number}"}
    assert signals == [{"behind": 50}]
    page.tell({"resend": True})
    assert "label 49" in page.board._view


def test_marks_changed_in_place_are_checked_and_drawn():
    page = Page(vs.explore_hexes(radius=2))
    labels = page.board.labels
    labels[0, 0] = "here"
    page.board.colours |= {(1, 0): "#123456"}
    with pytest.raises(ValueError, match="not a colour"):
        page.board.colours[0, 1] = "plaid"
    assert ("here" in page.says(), "#123456" in page.says(), page.board.colours) == (True, True, {(1, 0): "#123456"})
    copy.copy(labels).clear()
    assert page.board.labels.pop((0, 0)) == "here"
    assert "here" not in page.says()


def test_a_closed_board_leaves_no_widget_behind():
    from ipywidgets.widgets.widget import _instances

    Widget.close_all()
    vs.play().close()
    assert not _instances


def test_numpy_numbers_work_on_boards():
    one = np.int64(1)
    board, explorer = vs.play("human", one, game=random_game(SMALL, 1, 2), seed=one), vs.explore_hexes(radius=one)
    board.ply = explorer.frame = one
    assert (board.ply, type(explorer.frame)) == (1, int)
    assert "blue bot: 1\n" in board.game.notation()


def test_an_observer_can_change_several_marks_in_place():
    board = vs.play(game=SMALL)
    board.observe(lambda change: [board.labels.update({(q, 1): "x"}) for q in (0, 1)], "ply")
    board.game.play(FIRST)
    assert set(board.labels) == {(0, 1), (1, 1)}
