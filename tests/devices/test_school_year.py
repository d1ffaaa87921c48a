"""A class over many lessons: the list of names, dates, finished work, the private view and damaged files."""

import errno
import json
import os
from base64 import b64encode
from datetime import date, timedelta
from pathlib import Path

import ifaddr
import pytest
from support.device import Device, join
from support.games import SMALL
from support.page import Page, blocks_in, eventually
from websockets.exceptions import ConnectionClosed, InvalidStatus

import vollschaf as vs
from vollschaf._base.store import Store
from vollschaf._classroom import seating
from vollschaf._quizzes.tasks import question_of, read_task
from vollschaf._server import addresses, handlers

ONE_MOVE = vs.Position.parse("0,0:r2./0,2:b1 2 r")
COUNT = [(SMALL, "How many stacks?", 2)]


@pytest.fixture
def open_on(tmp_path, monkeypatch):
    """Opens the same class so many days after the first of September."""
    monkeypatch.setattr(handlers, "MESSAGES_A_SECOND", 10_000)

    def open_on(days, **options):
        class Today(date):
            @classmethod
            def today(cls):
                return date(2026, 9, 1) + timedelta(days)

        monkeypatch.setattr("vollschaf._people.person.date", Today)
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
    Page(room).do("enrol", names="Dana\r\n\r\nEli\r\n")
    Page(room).do("open", data=b64encode(b"Name\nFinn\n").decode())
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
    Page(room).do("let_back_in", number=2, really=0)
    expected = [("Cem", "2026-09-01"), ("Anna", "2026-09-08"), ("Anna", "2026-09-08")]
    assert [(row["pupil"], row["date"]) for row in open_on(7).answers] == expected


def test_two_entries_are_merged_with_all_their_history(room, open_on):
    ana = join(room.link, "Ana")
    win(room, ana, ("Ana", "Ben"))
    room.assign(vs.quiz(COUNT))
    answer(ana, 2)
    room = open_on(7)
    assert Page(room).ask("merge", number=3, into=1)["reason"] == "bad_merge"
    Page(room).do("merge", number=3, into=0)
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
    page = Page(room).do("feedback", number=0)["download"]["text"]
    assert "0% in the earlier lessons, and 50% in the later ones" in page


def test_a_finished_game_stays_finished_and_a_removed_pupil_keeps_their_grades(room):
    anna, _ben = join(room.link, "Anna"), join(room.link, "Ben")
    win(room, anna)
    room.undo = True
    assert anna.ask("undo")["reason"] == "no_undo"
    Page(room).do("remove", number=0)
    assert (room.pupils, room.grades().rows[0]["points"]) == (("Ben", "Cem"), 1)
    room.enrol(["Anna"])
    assert [row["name"] for row in room.grades().rows] == ["Anna", "Ben", "Cem"]


def test_a_double_tap_is_one_answer_and_a_shown_answer_is_not_solved(room, monkeypatch):
    monkeypatch.setattr("vollschaf._modes.quiz.mode.DOUBLE_TAP_SECONDS", 60)
    anna, teacher = join(room.link, "Anna"), Page(room)
    room.assign(vs.quiz(COUNT))
    answer(anna, 3, 3)
    assert len(room.answers) == 1
    answer(anna, 1)
    anna.do("reveal")
    teacher.do("private", on=True)
    assert ("0 / 1" in teacher.says(), "was shown 1 answer" in teacher.says()) == (True, True)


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


def test_a_latecomer_gets_a_game_and_the_bell_ends_them_all(room):
    anna, ben = join(room.link, "Anna"), join(room.link, "Ben")
    room.pair(field=SMALL)
    cem = join(room.link, "Cem")
    cem.sees("Cem: split")
    red = anna if room.games[0]["red"] == "Anna" else ben
    red.until(red.some_move)
    red.do("move", move="0,0>4,0:1")
    Page(room).do("end_games", count=True)
    cem.sees("Wait for your teacher")
    assert [row["winner"] for row in room.games] == [room.games[0]["red"], None]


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
    assert Page(room).ask("remove", number=0)["reason"] == "not_allowed"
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
    monkeypatch.setattr("vollschaf._server.class_host.network_addresses", lambda: known)
    room = open_on(0, network=True)
    assert "//127.0.0.2:" in room.link
    Page(room).do("address", value="127.0.0.3")
    assert "//127.0.0.3:" in room.link == open_on(7, network=True).link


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


def test_a_second_tab_of_one_browser_takes_another_name_without_unseating_the_first(room):
    anna = join(room.link, "Anna")
    Device(room.link, was=token_of(anna)).do("join", name="Ben")
    assert anna.ask("help")["ok"]
