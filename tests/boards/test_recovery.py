"""Boards catch up after the stop button and after a full disk, and old boards don't pretend to be current."""

import errno
import gc
import json
import os
import weakref
from functools import partial
from itertools import count
from random import Random

import ipywidgets
import pytest
from support.device import join
from support.games import SMALL
from support.page import Page, eventually
from support.stop_button import needs_signals, press_stop_during

import vollschaf as vs
from vollschaf._base.changes import atomic
from vollschaf._boards import reruns
from vollschaf._classroom import Room

FIRST = "0,0>4,0:1"
PRESSES = int(os.getenv("VOLLSCHAF_INTERRUPTS", "40"))
KINDS = {
    "play": lambda folder: vs.play(game=SMALL, autosave=folder / "game.sheep"),
    "guests": lambda folder: vs.play("human", "guest", game=SMALL, autosave=folder / "game.sheep"),
    "review": lambda folder: vs.review(SMALL, autosave=folder / "game.sheep"),
    "edit": lambda folder: vs.edit(SMALL),
    "learn": lambda folder: vs.learn(profile=folder / "profile.json"),
    "puzzle": lambda folder: vs.play_puzzle(),
    "lesson": lambda folder: vs.learn(lesson=1),
    "quiz": lambda folder: vs.quiz("slide"),
    "explorer": lambda folder: vs.explore_hexes(radius=2),
    "classroom": lambda folder: vs.classroom(folder),
}


def state_in_the_page(board):
    """A dictionary that holds what has really been sent over the comm."""
    state = board.get_state()
    board._send = lambda message, buffers=None: state.update(message.get("state", {}))
    board.send = lambda message: state.update(message.get("state", {}))  # A board with secrets sends messages.
    return state


@needs_signals
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning", "ignore::ResourceWarning")
@pytest.mark.parametrize("kind", KINDS)
def test_after_the_stop_button_the_next_change_is_saved_drawn_and_observed(kind, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: None)
    board, rng, seen = KINDS[kind](tmp_path), Random(kind), []
    board._viewer.mode.PAUSE = 0.001
    shown, page = state_in_the_page(board), Page(board)
    if kind == "lesson":
        page.press("Start")
    board.observe(lambda change: seen.append(change.new), "labels")
    actions = [partial(setattr, board, "labels", {(0, 0): text}) for text in "ab"]
    actions.append(lambda: page.write({"type": "help", "id": str(rng.random())}))
    if has_file := kind in ("play", "guests", "review"):
        actions += [lambda: (board.game.go_to(0), board.game.play(FIRST)), lambda: setattr(board, "game", SMALL)]
    if kind == "classroom":
        actions += [partial(setattr, board, "paused", on) for on in (True, False)]
    presses = 0
    for number in range(PRESSES):
        rng.shuffle(actions)
        presses += press_stop_during(actions, rng.uniform(0.00001, 0.005))
        board.labels = {(0, 0): (text := f"label-{number}")}
        eventually(lambda text=text: text in shown["_view"] and seen[-1] == {(0, 0): text}, 20)
        assert json.loads(shown["_view"])["alerts"] == []
        if has_file:
            assert vs.Game.load(tmp_path / "game.sheep").notation() == board.game.notation()
        if kind == "classroom":
            board.hints = bool(number % 2)
            assert Room(tmp_path, read_only=True).records.data() == board._room.records.data()
    assert presses > 15


@needs_signals
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_after_the_stop_button_a_bot_still_replies():
    board, rng = vs.play("human", "random", game=SMALL), Random(1)
    start = atomic(lambda: (board.game.go_to(0), board.game.play(FIRST)))
    for _ in range(PRESSES):
        press_stop_during([start], rng.uniform(0.00001, 0.002))
        start()
        eventually(lambda: board.ply == 2, 20)


@pytest.fixture
def disk(monkeypatch):
    class Disk:
        is_full = False

    def fsync(file):
        if Disk.is_full:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr("vollschaf._base.store.RETRY_SECONDS", 0.02)
    return Disk


@pytest.mark.parametrize("threads", ["1", "0"])
def test_a_game_is_saved_once_the_disk_is_freed_by_a_timer_or_at_the_latest_by_close(
    disk, tmp_path, monkeypatch, threads
):
    monkeypatch.setenv("VOLLSCHAF_THREADS", threads)
    page, disk.is_full = Page(KINDS["play"](tmp_path)), True
    page.do("move", move=FIRST)
    assert "No space left" in page.says()
    disk.is_full = False
    if threads == "0":
        page.board.close()
    else:
        eventually(lambda: "No space left" not in page.says())
    assert vs.Game.load(tmp_path / "game.sheep").ply == 1


def test_closing_a_board_that_cannot_save_says_so(disk, tmp_path):
    board, disk.is_full = KINDS["play"](tmp_path), True
    board.game.play(FIRST)
    with pytest.warns(UserWarning, match="No space left"):
        board.close()


@pytest.mark.parametrize("threads", ["1", "0"])
def test_a_profile_is_saved_once_the_disk_is_freed(disk, tmp_path, monkeypatch, threads):
    monkeypatch.setenv("VOLLSCHAF_THREADS", threads)
    page, disk.is_full = Page(KINDS["learn"](tmp_path)), True
    page.do("add_learner", name="Anna")
    assert "No space left" in page.says()
    disk.is_full = False
    if threads == "0":
        page.board.close()
    else:
        eventually(lambda: "No space left" not in page.says())
    assert "Anna" in (tmp_path / "profile.json").read_text()


@pytest.mark.parametrize("closes", [False, True])
def test_a_class_keeps_an_answer_that_it_took_while_the_disk_was_full(disk, tmp_path, monkeypatch, closes):
    if closes:
        monkeypatch.setattr("vollschaf._base.store.RETRY_SECONDS", 600)
    room = vs.classroom(tmp_path)
    anna = join(room.link, "Anna")
    room.assign(SMALL)
    anna.until(anna.some_move)
    disk.is_full = True
    anna.do("move", move=FIRST)
    disk.is_full = False
    if closes:
        room.close()
    eventually(lambda: Room(tmp_path, read_only=True).assignment.first_tries(0))


def test_the_end_of_a_task_is_sent_at_once_and_not_with_the_next_request(monkeypatch):
    monkeypatch.setenv("VOLLSCHAF_THREADS", "0")
    page = Page(vs.review(vs.Position.parse("0,0:r3../0,1:..b2 2 r"), engine=True))
    eventually(lambda: page.tell({"tick": True}) or not page.view["tick"], 20)
    before = page.view
    assert (page.ask("report")["reason"], page.view) == ("no_moves", before)


@pytest.fixture
def rerun(monkeypatch):
    runs = count()
    monkeypatch.setattr(reruns, "_cells", {})

    def rerun(call):
        name = str(next(runs))
        monkeypatch.setattr(reruns, "_running_cell", lambda: ("cell", name))
        return call()

    return rerun


@pytest.mark.parametrize("kind", KINDS)
def test_a_retired_board_on_a_reloaded_page_says_so_and_takes_no_request(rerun, kind, tmp_path):
    old, _ = (Page(rerun(partial(KINDS[kind], tmp_path))) for _ in range(2))
    old.tell({"shown": True})
    assert old.view["status"] == "This board is retired"
    assert (old.view["choices"], old.ask("move", move=FIRST)["reason"]) == ({"kind": "none"}, "retired")
    assert old.ask("reopen")["ok"] == (kind not in ("play", "guests", "review", "classroom"))


def test_reruns_free_old_boards_and_one_that_is_kept_can_be_shown_and_played_again(rerun):
    kept = rerun(partial(vs.play, game=SMALL))
    others = [weakref.ref(rerun(partial(vs.play, game=SMALL))) for _ in range(25)]
    gc.collect()
    assert sum(board() is not None for board in others) == reruns.KEPT_CONNECTED + 1
    assert kept.comm is None
    assert ipywidgets.HBox([kept]).get_state()["children"] == [f"IPY_MODEL_{kept.comm.comm_id}"]
    assert kept._repr_mimebundle_()
    Page(kept).do("move", move=FIRST)


def test_a_closed_board_never_starts_its_server_again():
    board = vs.play("human", "guest", game=SMALL)
    assert board.invitations
    board.close()
    board.coordinates = True
    board.game.play(FIRST)
    assert (board.invitations, board._guest_host._server) == ({}, None)
