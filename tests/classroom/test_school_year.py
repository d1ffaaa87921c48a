"""A class over many lessons: the list of names, dates, finished work, the private view and damaged files."""

import errno
import json
import os
import re
from base64 import b64encode
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import ifaddr
import pytest
from support.clock import FIRST_LESSON, stopped_clock
from support.device import Device, id_of, join
from support.games import SMALL
from support.page import Page, blocks_in, eventually, form_values
from websockets.exceptions import ConnectionClosed, InvalidStatus

import vollschaf as vs
from vollschaf._base.store import Store
from vollschaf._boards.server import addresses, handlers
from vollschaf._classroom import seating
from vollschaf._classroom.teacher.tasks import KINDS
from vollschaf._practice.quizzes.tasks import question_of, read_task
from vollschaf._records.tries import Try

ONE_MOVE = vs.Position.parse("0,0:r2./0,2:b1 2 r")
COUNT = [(SMALL, "How many stacks?", 2)]


@pytest.fixture
def clock(monkeypatch):
    return stopped_clock(monkeypatch)


@pytest.fixture
def open_on(tmp_path, monkeypatch, clock):
    """Opens the same class so many days after the first of September."""
    monkeypatch.setattr(handlers, "MESSAGES_A_SECOND", 10_000)

    def open_on(days, **options):
        clock.time = FIRST_LESSON + timedelta(days)
        return vs.classroom(tmp_path, **options)

    return open_on


@pytest.fixture
def room(open_on):
    room = open_on(0)
    room.enrol(["Anna", "Ben", "Cem"])
    return room


def token_of(device):
    return device.link.rpartition("/")[2]


def buttons(device):
    return [block["label"] for block in blocks_in(device.view) if block["kind"] == "button"]


def answer(device, *values):
    device.sees("How many stacks?")
    for value in values:
        device.do("answer", value=value)


def win(room, red, names=("Anna", "Ben")):
    room.pair([names], field=ONE_MOVE)
    red.sees(f"{names[0]}: split")
    red.do("move", move="0,0>1,0:1")


def test_a_class_list_from_names_a_file_and_the_board(open_on, tmp_path):
    room, file = open_on(0), tmp_path / "4b.csv"
    file.write_bytes("Klasse 4b;;\r\nNr;Nachname;Vorname\r\n1;Bär;Jörg\r\n2;Öz;Cem\r\n".encode("cp1252"))
    for _ in range(2):
        room.enrol(file)
        room.enrol([" Anna ", "Anna", "Jo\u0308rg Ba\u0308r"])
    teacher = Page(room)
    pasted = teacher.do("read_list", names="Klasse 4b\r\nDana\r\n\r\nEli\r\n")["dialog"]
    opened = teacher.do("open", data=b64encode(b"Name;Mail\nFinn;f@example.org\n").decode())["dialog"]
    assert (len(room.pupils), form_values(pasted), "@" in json.dumps(opened)) == (
        4,
        {"lines": "Klasse 4b\nDana\nEli"},
        False,
    )
    teacher.do("enrol", lines="Dana\nEli\n")
    teacher.do("enrol", **form_values(opened))
    assert room.pupils == ("Jörg Bär", "Cem Öz", "Anna", "Anna (2)", "Dana", "Eli", "Finn")
    with pytest.raises(ValueError, match="Type a name"):
        room.enrol(["Gus", "\u3164"])
    assert "Gus" not in room.pupils
    room.pair([(" jo\u0308rg ba\u0308r ", "Anna")])
    assert room.games[0]["red"] == "Jörg Bär"


def test_the_names_are_shown_only_to_those_who_have_the_link_or_the_code(room):
    stranger = Device(room.link.rpartition("/")[0] + "/")
    assert "Anna" not in json.dumps(stranger.state)
    stranger.do("code", code=room.code)
    assert buttons(stranger)[:3] == buttons(Device(room.link))[:3] == ["Anna", "Ben", "Cem"]


@pytest.mark.parametrize("how", ["reopened", "slept"])
def test_last_weeks_qr_code_shows_no_name_until_todays_code_is_typed(room, open_on, clock, how):
    old, for_ever = room.link, room._room.links.watching  # Earlier releases saved the second in notebooks.
    cem = join(old, "Cem")
    clock.jump(days=7)
    room = open_on(7) if how == "reopened" else room
    for link in (old, for_ever, f"{for_ever}-made-up", cem.link[:-2]):
        stranger = Device(link, was=link.rpartition("/")[2])
        assert "Anna" not in json.dumps(stranger.state)
        assert stranger.ask("join", name="Anna")["reason"] == "wrong_code"
    stranger.do("code", code=room.code)
    for device in (stranger, Device(room.link), Device(old, was=token_of(cem))):
        assert buttons(device)[:3] == ["Anna", "Ben", "Cem"]


def test_a_puzzle_that_is_sent_keeps_its_comment_and_marks(room, open_on):
    puzzle = vs.puzzles.pack()[0]
    one, other = sorted(puzzle.position.cells)[:2]
    marks = puzzle.marks.changed(arrows=[vs.Arrow(one, other, label="a")], colours={one: "red"}, labels={other: "?"})
    room.assign(replace(puzzle, comment="Look at the corner.", marks=marks))
    read = KINDS["puzzle"].read(open_on(0)._room.assignment.tasks[0])
    assert (read, read.comment, read.marks) == (puzzle, "Look at the corner.", marks)


def test_enrolling_from_a_file_says_which_columns_were_read(room, tmp_path, capsys):
    (tmp_path / "list.csv").write_text("name;longName;foreName\nLuDan1;Lu;Dana\n")
    room.enrol(tmp_path / "list.csv")
    assert "“foreName” as first name, “longName” as surname" in capsys.readouterr().out
    assert room.pupils[-1] == "Dana Lu"


def test_no_dialog_is_left_for_the_second_half_of_a_double_tap_on_a_correction(room):
    room.assign(vs.quiz(COUNT))
    teacher = Page(room)
    assert not teacher.do("drop_task", number=1).get("dialog")
    [undo] = [each for each in blocks_in(teacher.do("ask_corrections")["dialog"]) if each.get("label") == "Undo"]
    assert not teacher.do(**undo["request"]).get("dialog")
    assert "done_1" in room.grades().rows[0]


def test_next_week_everybody_picks_their_name_on_any_tablet_and_nothing_is_paused(room, open_on):
    cem = join(room.link, "Cem")
    room.assign(vs.quiz(COUNT))
    room.paused, room.door_open = True, False
    room = open_on(7)
    assert (room.paused, room.door_open) == (False, True)
    for tablet in (Device(cem.link), Device(room.link, was=token_of(cem))):
        assert buttons(tablet)[:3] == ["Anna", "Ben", "Cem"]
    join(room.link, "Cem").sees("Wait for your teacher")
    assert "Tap your name" in Device(cem.link).says()


def test_a_seat_holds_one_child_and_the_teacher_sees_a_second_claim(room, monkeypatch):
    anna = join(room.link, "Anna")
    assert Device(room.link).ask("join", name="ANNA")["reason"] == "name_taken"
    assert "A second child says they are Anna" in Page(room).says()
    twin = Device(anna.link)
    with pytest.raises(ConnectionClosed):
        anna.until(lambda: False)
    monkeypatch.setattr(seating, "HELD_SECONDS", 0)
    twin.close()
    eventually(lambda: "0 of 3 here" in Page(room).says())
    assert join(room.link, "Anna").link != anna.link


def test_that_is_not_me_leads_back_to_the_names_even_with_the_door_closed(room):
    device, room.door_open = join(room.link, "Cem"), False
    request = device.stamp("home")
    assert "Cem? That's not me" in buttons(device)
    device.tell({"request": request})
    with pytest.raises(ConnectionClosed):
        device.until(lambda: False)
    again = Device(device.link)
    assert again.ask("home", id=request["id"])["ok"]
    assert again.press("Anna")["goto"] != token_of(device)
    assert Device(room.link).ask("join", name="Ben")["reason"] == "door_closed"


def test_undoing_a_wrong_claim_moves_only_what_was_done_under_it(room, open_on):
    room.assign(vs.quiz(COUNT))
    answer(join(room.link, "Cem"), 2)
    room = open_on(7)
    room.assign(vs.quiz(COUNT))
    answer(join(room.link, "Cem"), 3, 2)
    Page(room).do("let_back_in", pupil=id_of(room, "Cem"), really=id_of(room, "Anna"))
    expected = [("Cem", "2026-09-01"), ("Anna", "2026-09-08"), ("Anna", "2026-09-08")]
    assert [(row["pupil"], row["date"]) for row in open_on(7).answers] == expected


def test_two_entries_are_merged_with_all_their_history(room, open_on):
    ana = join(room.link, "Ana")
    win(room, ana, ("Ana", "Ben"))
    room.assign(vs.quiz(COUNT))
    answer(ana, 2)
    room = open_on(7)
    assert Page(room).ask("merge", pupil=id_of(room, "Ana"), into=id_of(room, "Ben"))["reason"] == "bad_merge"
    Page(room).do("merge", pupil=id_of(room, "Ana"), into=id_of(room, "Anna"))
    rows = open_on(14).grades().rows
    assert [(row["name"], row["points"], row["done_1"]) for row in rows] == [
        ("Anna", 1, 1),
        ("Ben", 0, None),
        ("Cem", 0, None),
    ]


def test_grades_have_dates_and_topics_absent_is_not_zero_and_history_shows_progress(room, open_on):
    anna, _ben = join(room.link, "Anna"), join(room.link, "Ben")
    room.assign(vs.quiz(COUNT))
    answer(anna, 3, 2)
    room = open_on(7)
    room.assign(vs.quiz(COUNT))
    answer(join(room.link, "Anna"), 2)
    room.assign(vs.quiz("slide", count=1))
    grades = room.grades(language="de")
    assert [(row["done_1"], row["done_2"]) for row in grades.rows] == [(1, 1), (0, None), (None, None)]
    assert "08.09.2026 Quiz 3 (" in grades.to_csv()
    history = room.to_dataframe("history")
    assert history[history.name == "Anna"][["date", "score"]].values.tolist()[:2] == [
        ["2026-09-01", 0],
        ["2026-09-08", 1],
    ]
    page = Page(room).do("feedback", pupil=id_of(room, "Anna"))["download"]["text"]
    assert "0% in the earlier lessons, and 50% in the later ones" in page


def test_a_finished_game_stays_finished_and_a_removed_pupil_keeps_their_grades(room):
    anna, _ben = join(room.link, "Anna"), join(room.link, "Ben")
    win(room, anna)
    room.undo = True
    assert anna.ask("undo")["reason"] == "no_undo"
    Page(room).do("remove", pupil=id_of(room, "Anna"))
    assert (room.pupils, room.grades().rows[0]["points"]) == (("Ben", "Cem"), 1)
    room.enrol(["Anna"])
    assert [row["name"] for row in room.grades().rows] == ["Anna", "Ben", "Cem"]


def test_a_double_tap_is_one_answer_and_a_shown_answer_is_not_solved(room, monkeypatch):
    monkeypatch.setattr("vollschaf._practice.quizzes.mode.DOUBLE_TAP_SECONDS", 60)
    anna, teacher = join(room.link, "Anna"), Page(room)
    room.assign(vs.quiz(COUNT))
    answer(anna, 3, 3)
    assert len(room.answers) == 1
    answer(anna, 1)
    anna.do("reveal")
    shown = json.dumps(teacher.do("private")["dialog"])
    assert ("0 / 1" in shown, "was shown 1 answer" in shown) == (True, True)


def test_the_private_view_goes_to_one_device_once_and_can_be_taken_back(room):
    teacher = Page(room)

    def invitation():
        return next(b["text"] for b in blocks_in(teacher.press("Private view")["dialog"]) if b["kind"] == "code")

    link = invitation()
    phone, pupil = Device(link), Device(link)
    desk = Device(f"{link.rpartition('/')[0]}/{phone.press('Use this device')['goto']}")
    assert pupil.ask("take_private")["reason"] == "used"
    desk.do("toggle", name="paused", on=True)
    assert room.paused
    invitation()
    for old in (link, desk.link):
        with pytest.raises((ConnectionClosed, InvalidStatus)):
            Device(old)


def test_a_mixed_quiz_is_previewed_printed_sent_and_revealed(room):
    anna, teacher = join(room.link, "Anna"), Page(room)
    choice = {"subjects": ["quiz distance", "", "quiz tree"], "count": "1"}
    assert "How many steps" in teacher.do("assign", use="print", **choice)["download"]["text"]
    teacher.do("assign", use="preview", **choice)
    previewed = teacher.view["scene"]
    assert (room._room.assignment, "Nothing has been sent" in teacher.says()) == (None, True)
    teacher.press("Send these tasks")
    anna.sees("steps")
    assert anna.view["scene"]["cells"] == json.loads(json.dumps(previewed["cells"]))
    anna.do("answer", value=next(b for b in blocks_in(anna.view) if b["kind"] == "button")["request"]["value"])
    teacher.press("Answers")
    assert ("chosen by 1" in teacher.says(), "Right:" in teacher.says()) == (True, False)
    teacher.press("Show the answer")
    assert "Right:" in teacher.says()
    teacher.press("Next task")
    assert teacher.view["stage"][0]["look"] == "figure"


def test_a_latecomer_gets_a_game_and_the_bell_ends_them_all(room, monkeypatch):
    monkeypatch.setattr("vollschaf._classroom.room.PROOF_SECONDS", 60)
    anna, ben = join(room.link, "Anna"), join(room.link, "Ben")
    room.pair(field=SMALL)
    cem = join(room.link, "Cem")
    cem.sees("Cem: split")
    red = anna if room.games[0]["red"] == "Anna" else ben
    red.until(red.some_move)
    red.do("move", move="0,0>4,0:1")
    Page(room).do("end_games", count=True)
    cem.sees("Wait for your teacher")
    game, unbegun = room.games
    winners = {"win": game["blue"], "loss": game["red"], "draw": f"{game['red']} and {game['blue']}"}
    assert (game["winner"], unbegun["winner"]) == (winners[vs.solve(game["game"].position).result], None)


def test_a_lesson_leads_a_pupil_through_its_parts_also_after_a_restart(room, open_on):
    anna = join(room.link, "Anna")
    teacher = Page(room)
    lessons = teacher.press("Lessons")["dialog"]
    teacher.do(**next(b for b in blocks_in(lessons) if b["kind"] == "button")["request"])
    anna.sees("Sheep always run straight on")
    anna.press("Start")
    for task in room._room.assignment.tasks[:6]:
        question = question_of(read_task(task))
        for q, r in question.cells:
            anna.do("click", cell=f"{q},{r}")
        if not question.only_one:
            anna.do("check")
        anna.press("On with the lesson" if "On with the lesson" in anna.says() else "Next")
    room = open_on(0)
    Device(anna.link).sees("The shepherd may walk round corners")
    assert room.grades().rows[0]["first_try_1"] == 6


def test_opening_and_answering_touch_the_same_files_however_long_the_history(room, open_on, monkeypatch):
    touched, read, write = [], Store.read, Store.write
    monkeypatch.setattr(Store, "read", lambda store, parse: (touched.append(store.path.name), read(store, parse))[1])
    monkeypatch.setattr(Store, "write", lambda store, data: (touched.append(store.path.name), write(store, data))[1])
    for _ in range(12):
        room.pair()
        room.assign(vs.quiz(COUNT))
    touched.clear()
    room = open_on(0)
    assert {name for name in touched if "-12" not in name} == {"room.json"}
    assert {"round-12.json", "assignment-12.json"} <= set(touched)
    anna = join(room.link, "Anna")
    anna.sees("How many")
    eventually(lambda: "1 of 3 here" in Page(room).says())
    room.hints = True
    touched.clear()
    answer(anna, 2)
    assert touched == ["assignment-12.json"]


@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_text(""), lambda file: file.write_text("?")])
def test_one_bad_file_costs_one_game(room, open_on, tmp_path, damage):
    room.pair([("Anna", "Ben"), ("Cem", None)])
    room.assign(vs.quiz(COUNT))
    room.close()
    game, task = tmp_path / "games" / room._room.matches[0].file, tmp_path / "history" / "assignment-1.json"
    for file in (game, task):
        damage(file)
    before = [file.exists() and file.read_bytes() for file in (game, task)]
    room = open_on(0)
    assert (game.name in Page(room).says(), task.name in Page(room).says()) == (True, True)
    with pytest.warns(UserWarning, match="missing or damaged"):
        assert [row["game"] is None for row in room.games] == [True, False]
    join(room.link, "Cem").sees("Cem: place")
    assert [file.exists() and file.read_bytes() for file in (game, task)] == before


def test_rounds_that_were_paired_on_a_full_disk_are_saved_once_it_is_freed(room, open_on, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        room.pair()
        room.pair()
        assert "No space left" in Page(room).says()
    assert [bool(row["game"]) for row in open_on(0).games] == [True] * 4


def test_a_class_on_a_read_only_disk_opens_for_reading(room, open_on, tmp_path, monkeypatch):
    win(room, join(room.link, "Anna"))
    room.close()

    def refuse(*arguments, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    before = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    monkeypatch.setattr("filelock.FileLock.acquire", refuse)
    room = open_on(7)
    assert ("reading only" in Page(room).says(), room.link, room.grades().rows[0]["points"]) == (True, None, 1)
    assert Page(room).ask("remove", pupil=id_of(room, "Anna"))["reason"] == "not_allowed"
    for change in (room.pair, lambda: setattr(room, "paused", True)):
        with pytest.raises(PermissionError, match="reading only"):
            change()
    room.close()
    assert {file: file.read_bytes() for file in tmp_path.rglob("*.*")} == before


@pytest.mark.parametrize(
    "name", ["VMware Virtual Ethernet Adapter for VMnet8", "NordLynx Tunnel", "bridge100", "vEthernet (WSL)", "Acme"]
)
def test_the_wifi_wins_over_other_adapters(name, monkeypatch):
    known = {"Intel(R) Wi-Fi 6": "192.168.178.23", name: "10.5.0.2"}
    adapters = [ifaddr.Adapter(each, each, [ifaddr.IP(ip, 24, each)]) for each, ip in known.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses.network_address() == "192.168.178.23"


def test_the_teacher_switches_the_address_and_it_is_remembered(open_on, monkeypatch):
    known = {"127.0.0.2": "Wi-Fi", "127.0.0.3": "Cable"}
    monkeypatch.setattr("vollschaf._classroom.host.network_addresses", lambda: known)
    room = open_on(0, network=True)
    assert "//127.0.0.2:" in room.link
    Page(room).do("address", value="127.0.0.3")
    assert "//127.0.0.3:" in room.link
    assert room.link.rpartition("/")[0] == open_on(7, network=True).link.rpartition("/")[0]


def test_a_proxy_that_rewrites_the_host_is_let_in_if_the_address_names_it(open_on):
    room = open_on(0, address="https://school.example:443/sheep/")
    direct = f"http://127.0.0.1:{room._room.records.port}/{room.link.rpartition('/')[2]}"
    assert "Welcome" in Device(direct, origin="https://school.example").says()
    with pytest.raises(InvalidStatus, match="403"):
        Device(direct, origin="https://elsewhere.example")


def test_a_guests_link_outlasts_the_kernel_when_the_game_is_autosaved(tmp_path):
    board = vs.play("human", "guest", game=SMALL, autosave=tmp_path / "game.sheep")
    board.game.play("0,0>4,0:1")
    link = board.invitations[1]
    board.close()
    assert vs.play("human", "guest", game=SMALL, autosave=tmp_path / "game.sheep").invitations[1] == link
    Device(link).sees("Blue: split")
    assert link.rpartition("/")[2] not in (tmp_path / "game.sheep").read_text()


@pytest.mark.parametrize("how", ["reopened", "slept"])
def test_next_week_is_not_last_week_even_if_nothing_was_ended(room, open_on, clock, how):
    anna, _ben = join(room.link, "Anna"), join(room.link, "Ben")
    room.pair([("Anna", "Ben")], field=SMALL)
    room.assign(vs.quiz(COUNT))
    anna.sees("How many")
    typist, code = Device(room.link.rpartition("/")[0] + "/"), room.code
    typist.do("code", code=code)
    desk = Device(f"{room.link.rpartition('/')[0]}/{room._room.today.private_token}")
    clock.jump(days=7)
    room = open_on(7) if how == "reopened" else room
    for device, request in ((anna, {"type": "answer", "value": 2}), (desk, {"type": "private"})):
        with pytest.raises(ConnectionClosed):
            device.ask(**request)
    if how == "slept":
        assert typist.ask("join", name="Cem", code=code)["reason"] == "wrong_code"
    assert (room.answers, "Tap your name" in Device(anna.link).says()) == ([], True)
    win(room, join(room.link, "Anna"))
    assert [row["date"] for row in room.games] == ["2026-09-01", "2026-09-08"]


def test_a_lesson_goes_on_past_midnight_and_ends_after_a_break(room, open_on, clock, tmp_path):
    clock.jump(hours=14, minutes=50)
    anna = join(room.link, "Anna")
    room.assign(vs.quiz(COUNT))
    clock.jump(minutes=40)
    room = vs.classroom(tmp_path)
    answer(Device(anna.link), 2)
    token = room._room.today.private_token
    assert [row["date"] for row in room.answers] == ["2026-09-01"]
    clock.jump(minutes=61)
    assert ("Tap your name" in Device(anna.link).says(), room._room.today.private_token == token) == (True, False)


@pytest.mark.parametrize("older_copy", [False, True])
def test_work_stays_with_its_child_when_the_list_is_put_back_or_deleted(room, open_on, tmp_path, older_copy):
    file = tmp_path / "room.json"
    copy = file.read_bytes()
    room.assign(vs.quiz(COUNT))
    answer(join(room.link, "Dana"), 2)
    room.close()
    file.write_bytes(copy) if older_copy else file.unlink()
    room = open_on(7)
    room.enrol(["Anna", "Ben", "Cem", "Emil", "Dana"])
    assert {row["name"]: row["done_1"] for row in room.grades().rows if row["done_1"] is not None} == {"Dana": 1}
    assert sorted(room.pupils) == ["Anna", "Ben", "Cem", "Dana", "Emil"]


def button_in(dialog, label):
    return next(
        block["request"] for block in blocks_in(dialog) if block["kind"] == "button" and block["label"] == label
    )


@pytest.mark.parametrize(
    ("opener", "label"),
    [("Lessons", "Start the lesson"), ("Send a task", "Send a task"), ("Pair", "Start a new round")],
)
def test_a_double_tap_starts_one_thing(room, opener, label):
    teacher = Page(room)
    dialog = teacher.press(opener)["dialog"]
    for _ in range(2):
        teacher.do(**form_values(dialog) | button_in(dialog, label))
    assert room._room.records.rounds + room._room.records.assignments == 1


def test_pairing_two_leaves_the_others_at_their_task_and_the_two_come_back_to_it(room):
    anna, ben, cem = (join(room.link, name) for name in room.pupils)
    room.assign(vs.quiz(COUNT))
    win(room, anna)
    answer(cem, 2)
    ben.sees("Back to the tasks")
    ben.press("Back to the tasks")
    answer(ben, 2)
    assert [row["pupil"] for row in room.answers] == ["Ben", "Cem"]


def test_a_lessons_own_game_is_saved_and_counted_once(room, open_on):
    anna = join(room.link, "Anna")
    room.assign(vs.learn(lesson=1))
    for task in range(10):
        room._room.note(room._room.assignment, id_of(room, "Anna"), Try(task, (), "", True, True))
    for moves in (3, 100):
        room = open_on(0)
        anna = Device(anna.link)
        if moves == 3:
            anna.press("Play with a partner")
        assert room.games[0]["game"].ply == (0 if moves == 3 else 3)
        while (move := anna.some_move()) and (moves := moves - 1) >= 0:
            anna.do("move", move=move)
    anna.press("On with the lesson")
    anna.press("Play with a partner")
    assert [(row["round"], row["red"], row["blue"]) for row in room.games] == [(None, "Anna", "partner")]
    assert open_on(7).grades().rows[0]["games"] == 1


def test_a_lessons_game_counts_on_the_day_and_for_the_device_on_which_it_ends(room, open_on):
    anna = join(room.link, "Anna")
    room.assign(vs.learn(lesson=1))
    for task in range(10):
        room._room.note(room._room.assignment, id_of(room, "Anna"), Try(task, (), "", True, True))
    open_on(0)
    anna = Device(anna.link)
    anna.press("Play with a partner")
    anna.do("move", move=anna.some_move())
    room = open_on(7)
    Page(room).do("reopen_task", number=1)
    anna = join(room.link, "Anna")
    assert [row["date"] for row in room.games] == ["2026-09-01"]
    while move := anna.some_move():
        anna.do("move", move=move)
    Page(room).do("let_back_in", pupil=id_of(room, "Anna"), really=id_of(room, "Ben"))
    [row] = open_on(14).games
    assert (row["date"], row["red"], row["game"].position.to_move) == ("2026-09-08", "Ben", None)


def test_a_teacher_moves_drops_and_reopens_next_week_and_undoes_each(room, open_on):
    cem = join(room.link, "Cem")
    room.assign(vs.quiz(COUNT))
    answer(cem, 2)
    room = open_on(7)
    teacher, _ben = Page(room), join(room.link, "Ben")

    def grades():
        return [row.get("done_1", "dropped") for row in room.grades().rows]

    def undo():
        teacher.do(**button_in(teacher.press("Corrections")["dialog"], "Undo"))
        assert grades() == [None, None, 1]

    entries = teacher.do("entries", pupil=id_of(room, "Cem"))["dialog"]
    for to, expected in ((id_of(room, "Anna"), [1, None, None]), ("", [None, None, None])):
        teacher.do("move_entry", **form_values(entries) | {"to": to})
        assert grades() == expected
        undo()
    teacher.do("drop_task", number=1)
    assert (grades(), room.answers) == (["dropped"] * 3, [])
    undo()
    teacher.do("reopen_task", number=1)
    assert grades() == [None, 0, 1]
    undo()
    teacher.do("merge", pupil=id_of(room, "Cem"), into=id_of(room, "Anna"))
    undo()
    teacher.do("reopen_task", number=1)
    answer(join(room.link, "Anna"), 2)
    assert [(row["pupil"], row["date"]) for row in room.answers] == [("Anna", "2026-09-08"), ("Cem", "2026-09-01")]


def test_tapping_an_absent_childs_name_by_mistake_leaves_no_grade(room):
    room.assign(vs.quiz(COUNT))
    tablet = join(room.link, "Cem")
    eventually(lambda: room.grades().rows[2]["done_1"] == 0)
    with pytest.raises(ConnectionClosed):
        tablet.ask("home")
    assert room.grades().rows[2]["done_1"] is None


@pytest.mark.parametrize("way", ["dismiss_claim", "merge"])
def test_a_second_claim_can_be_settled(room, way):
    _cem, teacher = join(room.link, "Cem"), Page(room)
    Device(room.link).ask("join", name="Cem")
    assert "A second child" in teacher.says()
    teacher.do(way, pupil=id_of(room, "Cem"), into=id_of(room, "Anna"))
    assert "A second child" not in teacher.says()


def test_a_spare_tablet_gets_the_list_and_a_first_name_makes_no_new_pupil(open_on):
    room = open_on(0)
    room.enrol(["Leon Maier"])
    _leon, spare = join(room.link, "Leon Maier"), Device(room.link)
    assert (buttons(spare)[0], spare.ask("join", name="leon")["reason"]) == ("Leon Maier", "name_is_listed")
    spare.do("join", name="Leon K")
    assert room.pupils == ("Leon Maier", "Leon K")


def test_a_pupil_whose_partner_has_left_can_go_on_against_the_computer(open_on, clock, monkeypatch):
    monkeypatch.setattr("vollschaf._classroom.host.CLOCK_SECONDS", 0.05)
    room = open_on(0)
    anna, ben = join(room.link, "Anna"), join(room.link, "Ben")
    room.pair([("Anna", "Ben")], field=SMALL)
    anna.close()
    ben.sees("Anna is away")
    assert not ben.ask("play_computer")["ok"]
    clock.jump(minutes=2)
    ben.sees("Go on against the computer")
    ben.press("Go on against the computer")
    ben.sees("Ben: split")
    assert room.games[0]["red"] == "rung 2"


@pytest.mark.parametrize(
    ("start", "winner"), [("0,0:r2./0,2:b4... 2 r", "Ben"), (vs.Position.named("meadow").notation(), "Anna and Ben")]
)
def test_a_stopped_game_goes_by_proof_and_not_by_the_extra_move(room, start, winner):
    anna, ben = join(room.link, "Anna"), join(room.link, "Ben")
    room.pair([("Anna", "Ben")], field=vs.Position.parse(start))
    for device in [anna] if winner == "Ben" else [anna, ben, anna]:
        device.until(device.some_move)
        device.do("move", move=device.some_move())
    Page(room).do("end_games", count=True)
    [game] = room.games
    assert (game["red_pastures"] - game["blue_pastures"], game["winner"]) == (1, winner)


def test_whoever_lost_ranks_above_the_absent(room):
    win(room, join(room.link, "Cem"), ("Cem", "Ben"))
    teacher = Page(room)
    teacher.press("Standings")
    rows = [[cell["text"] for cell in row[:2]] for row in teacher.view["stage"][0]["rows"]]
    assert rows == [["1.", "Cem"], ["2.", "Ben"], ["–", "Anna"]]


@pytest.mark.parametrize("language", ["de", None])
def test_a_tablet_in_a_third_language_gets_that_of_the_class(open_on, language):
    room = open_on(0, language=language)
    Page(room).tell({"shown": True, "reader": "teacher", "languages": ["de-DE"]})
    tablet = join(room.link, "Ayşe", language="tr-TR,tr,en")
    tablet.tell({"shown": True, "languages": ["tr-TR", "en"]})
    assert (tablet.ask("pair")["message"][:3], tablet.view["status"]) == ("Von", "Hallo, Ayşe!")
    page = build_opener(ProxyHandler({})).open(Request(room.link, headers={"Accept-Language": "tr,en"})).read().decode()
    assert "No connection" not in page


def test_no_synced_trait_or_output_holds_a_name_or_a_key(room):
    teacher, _anna = Page(room), join(room.link, "Anna")
    host = Page(vs.play(game=SMALL))
    host.new_game(seats=["human", "guest", "nobody", "nobody"], field="random")
    room.pair([("Anna", "Ben")], field=SMALL)
    secrets = [*room.pupils, room.link.rpartition("/")[2], f"type {room.code}", host.board.invitations[1][-20:]]
    assert secrets[-1] in host.says()
    for request in ({"type": "tab", "name": "door"}, {"type": "project", "number": 0}, {"type": "review"}):
        teacher.do(**request)
        assert "Anna" in teacher.says()
        saved = json.dumps([[board.get_state(), board._repr_mimebundle_()] for board in (room, host.board)])
        assert [secret for secret in secrets if re.search(rf"(?<!\w){re.escape(secret)}(?!\w)", saved)] == []


def test_a_second_tab_of_one_browser_takes_another_name_without_unseating_the_first(room):
    anna = join(room.link, "Anna")
    Device(room.link, was=token_of(anna)).do("join", name="Ben")
    assert anna.ask("help")["ok"]


def test_on_the_page_a_teacher_names_the_columns_and_the_encoding_of_a_class_list(open_on):
    teacher = Page(room := open_on(0))
    asked = teacher.do("open", data=b64encode("4b;Yılmaz;Ayşe\n4b;Doğan;Çağrı\n".encode("cp1254")).decode())["dialog"]
    assert "not clear which column" in json.dumps(asked)
    assert "lacks one" in json.dumps(teacher.do("read_columns", first="4", last="", encoding="")["dialog"])
    read = teacher.do("read_columns", **form_values(asked) | {"first": "3", "last": "2", "encoding": "cp1254"})
    teacher.do("enrol", **form_values(read["dialog"]))
    assert room.pupils == ("Ayşe Yılmaz", "Çağrı Doğan")
    assert form_values(teacher.do("ask_columns")["dialog"]) == {"first": "3", "last": "2", "encoding": "cp1254"}


def test_a_pasted_table_shows_its_row_below_the_title_and_has_no_encoding_to_choose(open_on):
    teacher = Page(room := open_on(0))
    asked = teacher.do("read_list", names="\tKlasse 4b\n1\tAyşe Öz\n2\tJörg Roß")["dialog"]
    assert "1 | Ay" in json.dumps(asked)
    assert form_values(asked) == {"first": "", "last": ""}
    teacher.do("enrol", **form_values(teacher.do("read_columns", first="2", last="2")["dialog"]))
    assert room.pupils[-2:] == ("Ayşe Öz", "Jörg Roß")
