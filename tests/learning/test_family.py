"""Siblings who share one profile and one board, and come back the next day."""

import json
import subprocess
import sys
from base64 import b64encode

import pytest
from support.device import Device
from support.games import SMALL
from support.page import Page, blocks_in

import vollschaf as vs
from vollschaf._modes.start.mode import open_menu
from vollschaf._people import Profile, profile
from vollschaf._widgets.board import Board

ONE_MOVE = vs.Position.parse("0,0:r2./0,2:b1 2 r")
FIRST = "0,0>4,0:1"


def players(page):
    return {one.name: one for one in page.board._viewer.mode.context.profile.family.learners.values()}


def choose(page, name):
    page.press(name, {"blocks": [b for b in blocks_in(page.do("who")["dialog"]) if b.get("label") == name]})


def test_the_only_person_at_the_table_goes_by_the_name_in_the_profile(tmp_path):
    page = Page(vs.play("human", 1, game=SMALL, profile=tmp_path / "p.json", language="en"))
    page.do("add_learner", name="Mia", is_me=True)
    assert page.view["names"] == ["Mia", "Lambkin"]
    assert Page(vs.play(game=SMALL, profile=tmp_path / "p.json", language="en")).view["names"] == ["Red", "Blue"]


def test_each_sibling_has_their_own_game_also_tomorrow(tmp_path):
    def open_board():
        return Page(vs.play("human", "human", game=SMALL, autosave=tmp_path / "a.sheep", profile=tmp_path / "p.json"))

    page = open_board()
    page.do("move", move=FIRST)
    page.do("add_learner", name="Anna", is_me=True)
    page.do("add_learner", name="Ben")
    assert page.board.ply == 0
    page.do("move", move="0,0>0,2:2")
    page.board.close()
    page = open_board()
    assert str(page.board.last_move) == "0,0>0,2:2"
    choose(page, "Anna")
    assert str(page.board.last_move) == FIRST
    page.do("undo")
    assert vs.Game.load(tmp_path / "a.sheep").ply == 0


def test_a_win_goes_to_whoever_played_and_a_game_between_siblings_counts_for_both(tmp_path):
    page = Page(vs.play("human", 1, game=ONE_MOVE, profile=tmp_path / "p.json"))
    for name in ("Anna", "Ben"):
        page.do("add_learner", name=name)
    choose(page, "Anna")
    page.do("move", move="0,0>1,0:1")
    choose(page, "Ben")
    assert [len(one.activities) for one in players(page).values()] == [1, 0]
    page.press("Play against Anna", page.do("who")["dialog"])
    while page.board.position.to_move is not None:
        page.do("move", move=str(page.board.position.legal_moves()[0]))
    anna, ben = (one.activities[-1] for one in players(page).values())
    assert (anna.about, ben.about, anna.score + ben.score) == (("Ben",), ("Anna",), 1)


def test_each_sibling_has_their_own_place_in_the_puzzles(tmp_path):
    page, pack = Page(vs.play_puzzle(profile=tmp_path / "p.json")), vs.puzzles.pack()
    page.do("add_learner", name="Anna")
    page.board.puzzle = pack[7]
    page.do("add_learner", name="Ben")
    assert page.board.puzzle == pack[0]
    choose(page, "Anna")
    assert page.board.puzzle == vs.play_puzzle(profile=tmp_path / "p.json").puzzle == pack[7]


@pytest.mark.parametrize("is_me", [False, True])
def test_a_second_notebook_never_renames_the_first_ones_player(tmp_path, monkeypatch, is_me):
    first = Page(vs.learn(profile=tmp_path / "p.json"))
    monkeypatch.setattr(profile, "_open_files", {})  # As in another kernel.
    second = Page(vs.learn(profile=tmp_path / "p.json"))
    first.do("add_learner", name="Anna", is_me=True)
    first.board._viewer.mode.context.profile.note(lambda learner: learner.with_step("slide"))
    second.do("add_learner", name="Ben", is_me=is_me)
    assert {name: one.steps for name, one in players(second).items()} == {"Anna": ("slide",), "Ben": ()}
    assert "Playing: Ben" in second.says()
    assert "That's my name" not in json.dumps(second.do("who")["dialog"])


def test_an_empty_file_is_reported(tmp_path):
    for name in ("p.json", "a.sheep"):
        (tmp_path / name).touch()
    says = Page(vs.play(autosave=tmp_path / "a.sheep", profile=tmp_path / "p.json")).says()
    assert ("p.json was empty" in says, "a.sheep was empty" in says) == (True, True)


def test_the_shelf_shows_games_after_a_restart_and_they_can_be_named_and_deleted(tmp_path):
    def open_board():
        return Page(vs.play("human", 1, game=ONE_MOVE, autosave=tmp_path / "a.sheep"))

    page = open_board()
    page.board.game.names = ["<Anna>", ""]
    page.do("move", move="0,0>1,0:1")
    page.board.game = SMALL
    page.do("name_work", number=1, name="My best")
    page.board.close()
    (tmp_path / "a-2.sheep").write_text("?")
    page = open_board()
    dialog = page.press("Earlier work")["dialog"]
    [picture] = [block for block in blocks_in(dialog) if block["kind"] == "picture"]
    title, names, result, day = picture["label"].split("\n")
    assert (title, names.startswith("<Anna> – "), result, len(day)) == ("My best", True, "<Anna> won, 2\xa0:\xa01", 10)
    assert "damaged" in json.dumps(dialog)
    page.do("delete_work", number=1)
    assert sorted(file.name for file in tmp_path.glob("*.sheep")) == ["a-2.sheep", "a.sheep"]


def test_a_backup_restores_everyone_on_another_device_and_takes_nothing_away(tmp_path):
    def menu(name):
        (tmp_path / name).mkdir(exist_ok=True)
        return Page(Board(open_menu(tmp_path / name, "en")))

    old, new = menu("old"), menu("new")
    for page, names in ((old, ("Anna", "Ben")), (new, ("Cem", "Anna"))):
        for name in names:
            page.do("add_learner", name=name)
            context = page.board._viewer.mode.context
            context.profile.note_quiz("slide", 1, 2 + (page is new))
            context.table.game.play(context.table.game.position.legal_moves()[page is new])
    text = old.do("download_backup")["download"]["text"]
    assert new.ask("open", data=b64encode(text[:-9].encode()).decode())["reason"] == "no_backup"
    for _ in range(2):
        new.do("open", data=b64encode(text.encode()).decode())
    new.board.close()
    context = open_menu(tmp_path / "new", "en").context
    found = {
        one.name: (len(one.activities), context.table_of(key).game.ply, len(context.table_of(key).shelf.works))
        for key, one in Profile.at(tmp_path / "new" / "profile.json").family.learners.items()
    }
    assert (found["Anna"], found["Ben"], found["Cem"][0], len(found)) == ((2, 1, 1), (1, 1, 0), 1, 3)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_lesson_leads_from_its_quizzes_through_a_game_to_the_talk(number):
    page = Page(vs.learn(lesson=number, language="de"))
    lesson = page.board._viewer.mode
    assert page.ask("start_game", alone=False)["reason"] == "not_now"
    assert page.view["spoken"] == [block["text"] for block in page.view["stage"] if block["kind"] == "text"]
    for _ in range(2):
        page.press("Los")
        quiz = lesson._open_part
        assert page.ask("end_part")["reason"] == "not_now"
        for task in range(len(quiz._tasks)):
            if task:
                page.do("onward")
            question = quiz._question
            for q, r in question.cells:
                page.do("click", cell=f"{q},{r}")
            if question.cells and not question.only_one:
                page.do("check")
            for value in question.choices:
                page.do("answer", value=value)
        page.press("Weiter in der Stunde")
    page.press("Zu zweit spielen")
    assert page.ask("switch", to="editor")["reason"] == "not_allowed"
    while page.board.position.to_move is not None:
        page.do("move", move=str(page.board.position.legal_moves()[0]))
    page.press("Weiter in der Stunde")
    assert "Sprecht darüber" in page.says()


@pytest.mark.slow
def test_vollschaf_play_serves_the_menu_and_keeps_the_game(tmp_path, monkeypatch):
    monkeypatch.delenv("VOLLSCHAF_THREADS")
    for expected in ("Red: place", "Red: split"):
        command = [sys.executable, "-m", "vollschaf", "play", "--folder", tmp_path, "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                device = Device(server.stdout.readline().split()[-1])
                device.press("Lesson 2", device.do("enter", what="lesson")["dialog"])
                device.sees("Edges and addresses")
                device.do("home")
                device.do("enter", what="play")
                device.sees(expected)
                device.do("move", move=device.some_move())
            finally:
                server.kill()
