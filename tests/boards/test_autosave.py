import errno
import os
import subprocess
import sys
import time

import pytest
from support.games import SMALL
from support.page import Page, eventually

import vollschaf as vs


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Spiel für später.sheep"


def test_each_move_is_written_and_the_same_cell_resumes(path):
    page = Page(vs.play("human", "easy", game=SMALL, autosave=path))
    page.do("move", move="0,0>4,0:1")
    eventually(lambda: page.board.ply == 2)
    eventually(lambda: vs.Game.load(path).moves == page.board.game.moves)
    page.do("undo")
    for resumed in (vs.play("human", "easy", game=SMALL, autosave=path), vs.play(autosave=path)):
        assert (resumed.ply, resumed.game.line) == (0, page.board.game.line)
        assert "easy" in Page(resumed).says()


def test_a_game_that_is_replaced_is_kept_beside_the_file(path):
    board = vs.play(game=SMALL, autosave=path)
    board.game.play("0,0>4,0:1")
    board.game = vs.Position.empty()
    board.game.play("0,0+0,1+1,0+1,1")
    vs.play(game=vs.Position.named("pond"), autosave=path)
    kept = [vs.Game.load(path.with_stem(f"{path.stem}-{number}")).moves for number in (1, 2)]
    assert [str(move) for [move] in kept] == ["0,0>4,0:1", "0,0+0,1+1,0+1,1"]


@pytest.mark.parametrize("text", ["Voll Schaf game, format 1\n1. @0,", "Voll Schaf game, format 4\nend", "my essay"])
def test_a_damaged_newer_or_foreign_file_is_left_alone(path, text):
    path.write_text(text)
    with pytest.raises(vs.NotationError, match="left as it is"):
        vs.play(autosave=path)
    assert path.read_text() == text


def test_a_file_that_another_board_has_written_is_left_alone(path):
    one, other = Page(vs.play(game=SMALL, autosave=path)), Page(vs.play(autosave=path))
    other.do("move", move="0,0>4,0:1")
    one.do("move", move="0,0>0,2:5")
    assert "something else has written" in one.says()
    assert vs.Game.load(path).moves == other.board.game.moves != one.board.game.moves


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_trouble_with_the_disk_is_shown_and_play_goes_on(path, monkeypatch, code):
    def failing(descriptor):
        raise OSError(code, os.strerror(code))

    page = Page(vs.play(game=SMALL, autosave=path))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing)
        page.do("move", move="0,0>4,0:1")
    assert os.strerror(code) in page.says()
    assert vs.Game.load(path).moves == []
    page.do("move", move="4,2>0,2:1")
    assert (page.view["alerts"], vs.Game.load(path).ply) == ([], 2)


def test_a_missing_folder_is_shown_from_the_start(tmp_path):
    assert "could not be saved" in Page(vs.play(autosave=tmp_path / "nowhere" / "game.sheep")).says()


@pytest.mark.parametrize("delay", [0, 0.013, 0.037, 0.071])
@pytest.mark.slow
def test_a_kernel_killed_at_any_instant_leaves_a_whole_file(path, delay):
    code = f"""
import vollschaf as vs
game = vs.play(game=vs.Position.parse({SMALL.notation()!r}), autosave={str(path)!r}).game
game.comment = "long " * 2000
print(flush=True)
while True:
    game.play("0,0>4,0:1")
    game.undo()
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as kernel:
        kernel.stdout.readline()
        time.sleep(delay)
        kernel.kill()
    game = vs.Game.load(path)
    game.go_to(0)
    assert game.comment == "long " * 2000


def test_a_given_game_stays_the_boards_own_while_the_file_holds_the_same(path):
    game = vs.Game(SMALL)
    for _ in range(2):
        for _ in range(2):
            board = vs.play(game=game, autosave=path)
            assert board.game is game
            board.close()
        game.play(game.position.legal_moves()[0])
    assert [file.name for file in path.parent.iterdir()] == [path.name]


def test_notes_on_the_start_are_resumed_before_any_move(path):
    vs.review(SMALL, autosave=path).game.comment = "Look at this."
    assert vs.review(SMALL, autosave=path).game.comment == "Look at this."
