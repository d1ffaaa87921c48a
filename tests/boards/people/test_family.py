"""Siblings who share one profile and one board, and come back the next day."""

import json
import os
import shutil
import subprocess
import sys
import time
from base64 import b64encode
from dataclasses import replace
from datetime import date

import pytest
from support.device import Device
from support.games import SMALL
from support.learning import BETTER, BLUNDER, play_out, settle
from support.page import Page, blocks_in
from support.puzzles import TRAP

import vollschaf as vs
from vollschaf._base import files
from vollschaf._boards.people import Profile, profile
from vollschaf._boards.people.learner import ProfileEntry
from vollschaf._boards.widget import Board
from vollschaf._practice.start import open_menu
from vollschaf._records.game_writer import write_game

ONE_MOVE = vs.Position.parse("0,0:r2./0,2:b1 2 r")
TINY = vs.Position.random(seed=1, rules=vs.Rules(sheep=4, tiles=1))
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


def siblings(tmp_path, *seats, **options):
    page = Page(vs.play(*seats, autosave=tmp_path / "a.sheep", profile=tmp_path / "p.json", language="en", **options))
    for name in ("Ben", "Anna"):
        page.do("add_learner", name=name)
    return page


def first_move(position):
    return position.legal_moves()[0]


@pytest.mark.parametrize("request_type", ["new_game", "reseat"])
def test_after_a_duel_a_game_against_the_computer_is_the_chosen_players(tmp_path, request_type):
    page = siblings(tmp_path, game=TINY)
    page.do("duel", key=players(page)["Ben"].id)
    assert page.new_game(request_type, seats=["1", "human", "nobody", "nobody"], field="random")["ok"]
    assert page.view["names"] == ["Lambkin", "Anna"]
    play_out(page, first_move)
    assert {name: len(one.activities) for name, one in players(page).items()} == {"Ben": 0, "Anna": 1}


def test_a_duel_knows_its_players_after_a_restart_and_a_new_name(tmp_path):
    page = siblings(tmp_path, game=TINY)
    ben = players(page)["Ben"].id
    page.do("duel", key=ben)
    page.do("rename_learner", key=ben, spelling="Benno")
    page.board.close()
    page = Page(vs.play(game=TINY, autosave=tmp_path / "a.sheep", profile=tmp_path / "p.json", language="en"))
    play_out(page, first_move)
    assert [one.activities[0].about for one in players(page).values()] == [("Anna",), ("Benno",)]


@pytest.mark.parametrize(
    ("how", "why"),
    [("fairly", ""), ("own moves promoted", ""), ("undone", "ended once before"), ("handicap", "same number")]
    + [(how, "the two of you") for how in ("swapped", "opened", "promoted", "redone")],
)
def test_a_star_is_shown_only_if_it_is_earned_and_else_the_child_is_told_why(tmp_path, how, why):
    start = vs.Position.from_stacks([(0, 0), (1, 0), (0, 2)], {}, rules=vs.Rules((3, 2) if how == "handicap" else 2))
    page = siblings(tmp_path, "human", 2 if how == "swapped" else 1, game=start)
    if how == "undone":
        page.do("move", move="@0,2")
        settle(page)
        page.do("undo")
    if how in ("promoted", "redone"):
        page.do("switch", to="review")
        for move in ("@0,0", "@0,2"):
            page.do("move", move=move)
    else:
        page.board.game.play("@0,0")
        page.board.game.play("@0,2")
    if how == "own moves promoted":
        page.do("undo")
        page.do("switch", to="review")
        page.board.ply = 2
    if "promoted" in how:
        page.do("promote")
    page.do("switch", to="play")
    if how == "redone":
        page.do("redo")
    if how == "opened":
        page.do("open", data=b64encode(page.board.game.notation().encode()).decode())
    if how == "swapped":
        page.new_game("reseat", seats=["human", "1", "nobody", "nobody"])
    page.do("move", move="0,0>1,0:1")
    assert (why in page.says(), "No star" in page.says()) == (True, bool(why))
    for board in (page, Page(vs.play(profile=tmp_path / "p.json"))):
        assert ('"star"' in json.dumps(board.do("ladder")["dialog"])) == (not why)


def test_a_file_in_which_only_the_tiles_are_laid_can_earn_a_star(tmp_path):
    game = vs.Game(vs.Position.empty(2, rules=vs.Rules(sheep=2, tiles=1)))
    while game.position.phase == "laying":
        game.play(first_move(game.position))
    page = siblings(tmp_path, "human", 1, game=game)
    page.do("open", data=b64encode(game.notation().encode()).decode())
    play_out(page, first_move)
    assert [game.rung for game in players(page)["Anna"].activities] == [1]


def test_the_menu_opens_the_game_at_its_latest_move_after_a_look_at_the_review(tmp_path):
    page = Page(Board(open_menu(tmp_path, "en")))
    page.do("enter", what="play")
    page.do("move", move=str(first_move(vs.Position.named("meadow"))))
    settle(page)
    page.do("switch", to="review")
    page.do("walk", by=-2)
    page.board.close()
    menu = open_menu(tmp_path, "en")
    Page(Board(menu)).do("enter", what="play")
    assert menu.context.table.game.ply == 2


def test_a_second_child_never_gets_the_game_of_a_first_who_has_no_name(tmp_path):
    page = Page(vs.play(game=SMALL, autosave=tmp_path / "a.sheep", profile=tmp_path / "p.json"))
    page.do("move", move=FIRST)
    Page(vs.play_puzzle(profile=tmp_path / "p.json")).do("add_learner", name="Ben")
    choose(page, "Ben")
    assert (page.board.ply, list(players(page))) == (0, ["", "Ben"])


def test_the_coach_is_on_only_for_whoever_asked_unless_the_call_says_so(tmp_path):
    for coach in (None, True):
        page = siblings(tmp_path, game=SMALL, coach=coach)
        page.do("coach", on=True)
        choose(page, "Ben")
        assert page.board.coach is coach
        choose(page, "Anna")
        assert page.board.coach is True
        page.board.close()


def test_a_mistake_is_found_after_closing_and_leaves_the_place_in_the_puzzles_alone(tmp_path, monkeypatch):
    file, pack = tmp_path / "p.json", vs.puzzles.pack()
    vs.play_puzzle(profile=file).puzzle = pack[7]
    page = Page(vs.play(game=vs.Game(vs.Position.parse(TRAP), names=["Mia", ""]), profile=file))
    page.do("add_learner", name="Mia", is_me=True)
    page.do("move", move=BLUNDER)
    while page.board.position.to_move is not None:
        page.do("move", move=str(first_move(page.board.position)))
    page.board.close()
    assert not players(page)["Mia"].mistakes
    monkeypatch.setattr(profile, "_open_files", {})  # As in another kernel.
    settle(Page(vs.play_puzzle(profile=file)))
    page = Page(vs.play_puzzle(profile=file))
    page.do("move", move=BETTER)
    settle(page)
    page.press("Next puzzle")
    assert page.board.puzzle == vs.play_puzzle(profile=file).puzzle == pack[7]


def test_a_face_and_a_removal_are_kept_and_a_removed_player_comes_back_by_name(tmp_path, monkeypatch):
    page = siblings(tmp_path, game=SMALL)
    kept = page.board._viewer.mode.context.profile
    kept.change(lambda ben: replace(ben, face="3", removed=True), players(page)["Ben"].id)
    monkeypatch.setattr(profile, "_open_files", {})
    page = Page(vs.learn(profile=tmp_path / "p.json"))
    assert "Ben" not in json.dumps(page.do("who")["dialog"])
    page.do("add_learner", name="ben")
    assert (players(page)["Ben"].face, players(page)["Ben"].removed) == ("3", False)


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
    first.board._viewer.mode.context.profile.note("step", step="slide")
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
            context.profile.note("quiz", about=["slide"], score=1, total=2 + (page is new))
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
                device.press("Quiz lesson 2", device.do("enter", what="lesson")["dialog"])
                device.sees("Edges and addresses")
                device.do("home")
                device.do("enter", what="play")
                device.sees(expected)
                device.do("move", move=device.some_move())
            finally:
                server.kill()


@pytest.mark.parametrize("last", ["person", "bot"])
def test_a_kill_after_any_write_neither_loses_nor_doubles_nor_misdates_a_result(tmp_path, monkeypatch, last):
    start = ONE_MOVE if last == "person" else vs.Position.parse("0,0:r2./0,2:b2. 2 r")
    kills, replace_file = [], files._replace

    def open_board(folder):
        return Page(vs.play("human", 1, game=start, autosave=folder / "a.sheep", profile=folder / "p.json"))

    def write_and_copy(target, data):
        replace_file(target, data)
        kills.append(shutil.copytree(target.parent, tmp_path / str(len(kills)), ignore=shutil.ignore_patterns(".*")))

    monkeypatch.setenv("VOLLSCHAF_THREADS", "0")
    monkeypatch.setattr("vollschaf._boards.table.table.BOT_PACE", 0)
    (tmp_path / "home").mkdir()
    with monkeypatch.context() as patch:
        patch.setattr(files, "_replace", write_and_copy)
        page = open_board(tmp_path / "home")
        play_out(page, lambda position: position.legal_moves()[0])
        page.do("again")
        page.board.close()
    days, last_week = [], time.time() - 7 * 86_400
    for folder in kills:
        os.utime(folder / "a.sheep", (last_week, last_week))
        has_ended = any(vs.Game.load(file).position.outcome() for file in folder.glob("*.sheep"))
        for _ in range(2):
            page = open_board(folder)
            games = players(page)[""].activities_of("game")
            page.board.close()
            assert len(games) == has_ended
        days += [game.day for game in games]
    assert days[0] == date.fromtimestamp(last_week).isoformat()


def test_a_game_that_is_finished_in_the_review_counts_only_on_the_day_when_it_is_played_out(tmp_path):
    def open_board():
        return Page(vs.play("human", 1, game=ONE_MOVE, autosave=tmp_path / "a.sheep", profile=tmp_path / "p.json"))

    page = open_board()
    page.do("switch", to="review")
    page.do("move", move="0,0>1,0:1")
    page.board.close()
    os.utime(tmp_path / "a.sheep", (time.time() - 7 * 86_400,) * 2)
    page, opened = open_board(), date.today().isoformat()
    assert (page.board.position.to_move, players(page)[""].activities) == (None, [])
    for request in ({"type": "switch", "to": "review"}, {"type": "promote"}, {"type": "switch", "to": "play"}):
        page.do(**request)
    assert (page.board.position.to_move, players(page)[""].activities) == (None, [])
    page.do("undo")
    page.do("move", move="0,0>1,0:1")
    assert [game.day >= opened for game in players(page)[""].activities] == [True]


@pytest.mark.parametrize("between", ["nothing", "restart", "shelf", "shelf and restart"])
@pytest.mark.parametrize("tried", ["0,0>1,0:1", "0,0>0,1:1"])
def test_an_end_that_was_tried_in_the_review_costs_no_star(tmp_path, between, tried):
    def open_board():
        return Page(vs.play("human", 1, game=start, autosave=tmp_path / "a.sheep", profile=tmp_path / "p.json"))

    start = vs.Position.from_stacks([(0, 0), (1, 0), (0, 1), (0, 3)], {}, rules=vs.Rules(2))
    page = open_board()
    for move in ("@0,0", "@0,3"):
        page.board.game.play(move)
    page.do("switch", to="review")
    page.do("move", move=tried)
    page.do("switch", to="play")
    if "shelf" in between:
        page.do("again")
    if "restart" in between:
        page.board.close()
        page = open_board()
    if "shelf" in between:
        page.do("bring_back", number=1)
    page.do("move", move="0,0>1,0:1")
    assert players(page)[""].stars == {1}


@pytest.mark.parametrize("between", ["nothing", "restart", "shelf and restart"])
def test_a_game_whose_end_was_deleted_counts_only_once(tmp_path, between):
    def open_board():
        return Page(vs.play("human", "human", game=SMALL, autosave=tmp_path / "a.sheep", profile=tmp_path / "p.json"))

    page = open_board()
    for name in ("Ben", "Anna"):
        page.do("add_learner", name=name)
    page.new_game(names=["Anna", "Ben", "", ""], field="same")
    play_out(page, lambda position: position.legal_moves()[0])
    for request in ({"type": "switch", "to": "review"}, {"type": "delete"}, {"type": "switch", "to": "play"}):
        page.do(**request)
    if "shelf" in between:
        page.do("again")
    if "restart" in between:
        page.board.close()
        page = open_board()
    if "shelf" in between:
        page.do(**next(block for block in blocks_in(page.do("earlier")["dialog"]) if "request" in block)["request"])
    assert page.board.position.to_move is not None
    assert page.board.ply
    play_out(page, lambda position: position.legal_moves()[0])
    assert [len(one.activities) for one in players(page).values()] == [1, 1]


def test_a_game_that_is_on_two_boards_counts_once(tmp_path):
    game = vs.Game(ONE_MOVE)
    pages = [Page(vs.play("human", 1, game=game, profile=tmp_path / "p.json")) for _ in range(2)]
    pages[0].do("move", move="0,0>1,0:1")
    assert len(players(pages[1])[""].activities) == 1


def test_an_end_that_is_tried_out_on_another_board_is_no_result(tmp_path):
    page = Page(vs.play("human", 1, game=ONE_MOVE, profile=tmp_path / "p.json"))
    Page(vs.review(page.board.game)).do("move", move="0,0>1,0:1")
    assert (page.board.position.to_move, players(page)[""].activities) == (None, [])


@pytest.mark.slow
def test_a_game_counts_if_the_guest_ends_it_while_the_host_is_in_the_review(tmp_path):
    page = Page(vs.play("guest", "human", game=ONE_MOVE, profile=tmp_path / "p.json"))
    page.do("switch", to="review")
    guest = Device(page.board._viewer.mode.table.guests.links.by_seat[0])
    guest.do("move", move="0,0>1,0:1")
    guest.close()
    page.do("switch", to="play")
    page.board.close()
    assert [game.score for game in players(page)[""].activities] == [0]


def test_the_menu_records_a_result_that_a_kill_has_left_behind(tmp_path):
    game = vs.Game(ONE_MOVE)
    page = Page(vs.play("human", 1, game=game, autosave=tmp_path / "game.sheep", profile=tmp_path / "profile.json"))
    table = page.board._viewer.mode.table
    page.board.close()
    game.play("0,0>1,0:1")
    signature = open_menu(tmp_path / "other", None).context.table.saving.call.signature
    (tmp_path / "game.sheep").write_text(write_game(table.tree, signature))
    assert len(open_menu(tmp_path, None).context.profile.learner.activities) == 1


@pytest.mark.parametrize("has_played", [True, False])
@pytest.mark.parametrize("first_name", ["", "Ana"])
def test_a_backup_goes_to_the_same_child_under_a_new_name(tmp_path, first_name, has_played):
    menu = open_menu(tmp_path, None)
    page, kept = Page(Board(menu)), menu.context.profile
    if has_played:
        kept.note("step", step="slide")
    kept.rename(first_name, kept.key)
    backup = page.do("download_backup")["download"]["text"]
    kept.rename("Anna", kept.key)
    page.do("open", data=b64encode(backup.encode()).decode())
    assert list(players(page)) == ["Anna"]


@pytest.mark.parametrize("has_played", [True, False])
def test_a_backup_finds_a_child_who_was_renamed_on_the_other_device(tmp_path, has_played):
    (tmp_path / "other").mkdir()
    menus = open_menu(tmp_path, None), open_menu(tmp_path / "other", None)
    page, other = (Page(Board(menu)) for menu in menus)
    for name in ("Ana", "Ben"):
        page.do("add_learner", name=name)
    if has_played:
        menus[0].context.profile.note("step", step="slide")
    backup = b64encode(page.do("download_backup")["download"]["text"].encode()).decode()
    other.do("open", data=backup)
    other.do("rename_learner", key=players(other)["Ben"].id, spelling="Benni")
    other.do("open", data=backup)
    assert list(players(other)) == ["Ana", "Benni"]


def test_a_backup_keeps_two_children_apart_whose_old_entries_are_alike(tmp_path):
    (tmp_path / "other").mkdir()
    menus = open_menu(tmp_path, None), open_menu(tmp_path / "other", None)
    page, other = (Page(Board(menu)) for menu in menus)
    for name in ("Ana", "Ben"):
        page.do("add_learner", name=name)
        menus[0].context.profile.add_entry(ProfileEntry("alike", "2026-09-01", "step", {"step": "slide"}))
        other.do("open", data=b64encode(page.do("download_backup")["download"]["text"].encode()).decode())
    assert list(players(other)) == ["Ana", "Ben"]
