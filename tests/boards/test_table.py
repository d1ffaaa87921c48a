import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.games import SMALL
from support.page import eventually

import vollschaf as vs
from vollschaf._base.changes import atomic
from vollschaf._boards.table import Refusal, Seats, open_table

FIRST, OTHER_FIRST, REPLY = "0,0>4,0:1", "0,0>0,2:1", "4,2>0,2:2"


@atomic
def table_for(*seats, game=None, **options):
    table = open_table(game or vs.Game(SMALL), Seats.taken_by(seats, 1), **options)
    table.watch(lambda: None)
    table.set_present("test", True)
    return table


def play(table, *moves):
    for move in moves:
        table.play(move, seat=table.game.position.to_move, revision=table.revision)


def main_line(game):
    twin = vs.Game.parse(game.notation().replace("here", "").replace("played", ""))
    return [str(move) for move in twin.moves]


@pytest.mark.slow
def test_bots_finish_and_save_a_game_with_no_widget_loaded(tmp_path):
    code = f"""
import sys, threading, vollschaf as vs
from vollschaf._base.changes import Job, Stage, atomic
from vollschaf._boards.table import Seats, open_table, table as module
module.BOT_PACE, over = 0, threading.Event()
table = open_table(vs.Game({SMALL!r}), Seats.taken_by(["easy", 2]), autosave=sys.argv[1])
table.watch(Job(lambda: table.game.position.outcome() and over.set(), Stage.SEND).request)
atomic(table.set_present)("me", True)
assert over.wait(60) and "ipywidgets" not in sys.modules
atomic(table.mark_changed)()
""".replace("Position.", "vs.Position.")
    subprocess.run([sys.executable, "-c", code, tmp_path / "a.sheep"], check=True)
    assert vs.Game.load(tmp_path / "a.sheep").position.phase == "over"


def test_a_request_names_its_seat_and_revision():
    table = table_for("human", "human")
    old = table.revision
    with pytest.raises(Refusal, match="not_your_turn"):
        table.play(FIRST, seat=1, revision=old)
    play(table, FIRST)
    for late in (lambda: table.play(REPLY, seat=1, revision=old), lambda: table.undo({0, 1}, revision=old)):
        with pytest.raises(Refusal, match="stale"):
            late()
    revisions = [old, table.revision]
    table.replace(vs.Game(SMALL))
    assert table.revision > max(revisions)


def test_only_a_move_in_place_of_one_taken_back_becomes_the_main_line():
    table = table_for("human", "human")
    play(table, FIRST, REPLY)
    for _ in range(2):
        table.undo({0, 1}, revision=table.revision)
    play(table, OTHER_FIRST)
    assert main_line(table.game) == [OTHER_FIRST]
    table.game.go_to(0)
    table.resume_from_cursor()
    play(table, "0,0>4,0:5", REPLY)
    for _ in range(2):
        table.undo({0, 1}, revision=table.revision)
    play(table, "0,0>4,0:4")
    assert main_line(table.game) == [OTHER_FIRST]


def test_one_undo_takes_back_all_tiles_that_were_laid_at_random():
    table = table_for("human", "human", game=vs.Game())
    play(table, "0,0+0,1+1,0+1,1")
    table.lay_rest(revision=table.revision)
    table.undo({0, 1}, revision=table.revision)
    assert table.game.ply == 1
    table.redo({0, 1}, revision=table.revision)
    assert table.game.ply == 8


def test_a_slow_disk_holds_no_lock_and_a_move_returns_once_it_is_saved(tmp_path, monkeypatch):
    table, writing, disk_is_free = (
        table_for("human", "human", autosave=tmp_path / "a.sheep"),
        threading.Event(),
        threading.Event(),
    )
    monkeypatch.setattr(os, "fsync", lambda file: (writing.set(), disk_is_free.wait(60)))
    with ThreadPoolExecutor() as threads:
        threads.submit(play, table, FIRST)
        assert writing.wait(60)
        reply = threads.submit(play, table, REPLY)
        eventually(lambda: vs.Game.parse(table.game.notation()).ply == 2)
        assert not reply.done()
        disk_is_free.set()
    assert vs.Game.load(tmp_path / "a.sheep").ply == 2
