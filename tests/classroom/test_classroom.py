import json
import re
import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from filelock import FileLock
from support.device import Device, id_of, is_listening, join
from support.fuzz_targets import request_types
from support.games import SMALL
from support.page import Page, blocks_in, eventually, form_values
from support.threads import Pause, started
from websockets.exceptions import ConnectionClosed

import vollschaf as vs
from vollschaf._base.changes import Job, Stage, atomic, state_lock
from vollschaf._boards.server import handlers
from vollschaf._boards.server import visitor as roles
from vollschaf._boards.server.server import Server
from vollschaf._boards.viewer import Viewer
from vollschaf._classroom import Room
from vollschaf._classroom.host import ClassHost
from vollschaf._classroom.pairing import pair_off

TINY = vs.Position.parse("0,0:r3../0,1:b2. 2 r")


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.setattr(handlers, "MESSAGES_A_SECOND", 10_000)
    return vs.classroom(tmp_path / "4b")


def play_out(*devices):
    for _ in range(200):
        for device in devices:
            device.do("coordinates", on=False)
            if move := device.some_move():
                device.ask("move", move=move)
        if all("winner" in device.says() for device in devices):
            return
    raise AssertionError("The games didn't end.")


def submit(teacher, opener, button, **changes):
    dialog = teacher.press(opener)["dialog"]
    [request] = [b["request"] for b in blocks_in(dialog) if b["kind"] == "button" and b["label"] == button]
    return teacher.ask(**form_values(dialog) | request | changes)


def test_a_lesson_from_the_door_to_the_grades(room):
    teacher, names = Page(room), ["Anna", "<b>Ben</b>", "=Cem"]
    devices = [join(room.link, f" {name} ") for name in names]
    eventually(lambda: "3 of 3 here" in teacher.says())
    assert submit(teacher, "Pair", "Start a new round", tiles="2", sheep="3")["ok"]
    assert len([block for block in blocks_in(teacher.view) if block["kind"] == "picture"]) == 2
    play_out(*devices)
    room.pair("swiss", field=TINY)
    play_out(*devices)
    frame = room.to_dataframe()
    assert (list(frame["round"]), frame.winner.isna().sum()) == ([1, 1, 2, 2], 0)
    assert len({frozenset(pair) for pair in zip(frame.red, frame.blue, strict=True)}) == 4
    rows = {row["name"]: row for row in room.grades().rows}
    for name in names:
        points = sum(1 / len(winners.split(" and ")) for winners in frame.winner if name in winners)
        assert (rows[name]["games"], rows[name]["points"]) == (2, points)
    assert "\n=Cem" not in teacher.press("Grades")["download"]["text"]
    assert "<b>Ben" not in room.grades().feedback(names[1])


def test_the_projector_and_its_review_leave_the_pupils_game_alone(room):
    anna, _ben, teacher = join(room.link, "Anna"), join(room.link, "Ben"), Page(room)
    room.pair([("anna", "Ben")], field=SMALL)
    teacher.do("project", number=0)
    anna.sees("Anna: split")
    anna.do("move", move="0,0>4,0:1")
    eventually(lambda: "Ben: split" in teacher.says())
    teacher.press("Review")
    teacher.do("delete")
    teacher.press("Back to the class")
    assert room.games[0]["game"].ply == 1


def test_a_pause_covers_every_screen_and_aids_can_be_switched_off(room):
    anna, _ben = join(room.link, "Anna"), join(room.link, "Ben")
    room.pair([("Anna", "Ben")], field=SMALL)
    room.paused = True
    anna.sees("Look to the front")
    assert not anna.ask("move", move="0,0>4,0:1", seat=0)["ok"]
    room.hints = room.undo = room.paused = False
    anna.sees("Anna: split")
    assert anna.ask("hint")["reason"] == "not_allowed"
    anna.do("move", move="0,0>4,0:1")
    assert anna.ask("undo")["reason"] == "no_undo"


def test_a_position_gives_a_heat_map_with_no_names(room):
    devices, teacher = [join(room.link, name) for name in ("Anna", "Ben", "Cem")], Page(room)
    room.assign(SMALL)
    for device, move in zip(devices, ("0,0>4,0:1", "0,0>4,0:2", "0,0>0,2:1"), strict=True):
        device.sees("What would you play")
        device.do("move", move=move)
    assert devices[0].ask("move", move="4,2>0,2:1")["reason"] == "handed_in"
    teacher.press("Answers")
    assert [shape["text"] for shape in teacher.view["scene"]["over"]] == ["2", "1"]
    assert not re.search("Anna|Ben|Cem", teacher.says())
    assert list(room.to_dataframe("answers").answer) == ["0,0>4,0:1", "0,0>4,0:2", "0,0>0,2:1"]


def test_the_teacher_sees_who_is_stuck_and_a_pupil_gets_no_solution(room):
    anna, teacher = join(room.link, "Anna"), Page(room)
    [puzzle] = puzzles = vs.puzzles.pack(kind="duel", difficulty=1)[:1]
    room.assign(puzzles)
    wrong = next(move for move in puzzle.position.legal_moves() if move not in puzzle.solutions)
    for _ in range(2):
        anna.until(anna.some_move)
        anna.do("move", move=str(wrong))
        anna.sees("That's not it")
        anna.do("retry")
    assert not re.search("stuck|Anna: ", json.dumps(teacher.view["stage"]))
    assert "stuck on task 1" in json.dumps(teacher.do("private")["dialog"])
    assert "stuck on" not in teacher.says(), "A second window on the projector shows the same view."
    for kind in set(request_types()) - roles.PUPIL:
        assert anna.ask(kind)["reason"] == "not_allowed", kind
    assert "solution" not in roles.PUPIL
    assert [row["right"] for row in room.answers] == [False, False]


def test_names_the_code_and_the_door(room):
    join(room.link, "Anna")
    newcomer = Device(room.link.rpartition("/")[0] + "/")
    for kind in set(request_types()) - roles.NEWCOMER:
        assert newcomer.ask(kind)["reason"] == "not_allowed", kind
    code = f" {room.code[:3]} {room.code[3:]} "
    for name, reason in [("an\u200bna", "name_taken"), (" ", "bad_name"), ("x" * 25, "bad_name")]:
        assert newcomer.ask("join", name=name, code=code)["reason"] == reason
    room.door_open = False
    assert newcomer.ask("join", name="Ben", code=code)["reason"] == "door_closed"
    room.door_open = True
    reasons = [newcomer.ask("join", name="Ben", code=typed)["reason"] for typed in [*["11111"] * 10, code]]
    assert reasons == [*["wrong_code"] * 10, "too_many_tries"]
    assert join(room.link, "Ben").view["status"] == "Hello, Ben!"
    assert room.pupils == ("Anna", "Ben")


def test_a_pupil_is_renamed_moved_to_another_device_and_removed(room):
    anna, ben, teacher = join(room.link, "Ana"), join(room.link, "Ben"), Page(room)
    room.pair([("Ana", "Ben")], field=TINY)
    assert Device(room.link, was=anna.link.rpartition("/")[2]).press("I am Ana")["goto"] in anna.link
    teacher.do("rename", pupil=id_of(room, "Ana"), name="Anna")
    ben.sees("Waiting for Anna")
    room.door_open = False
    teacher.do("let_back_in", pupil=id_of(room, "Anna"))
    with pytest.raises(ConnectionClosed):
        anna.until(lambda: False)
    anna = join(room.link, "anna")
    anna.sees("Anna: split")
    teacher.do("remove", pupil=id_of(room, "Ben"))
    play_out(anna)
    assert room.pupils == ("Anna",)


@pytest.mark.slow
def test_after_a_kill_every_game_and_seat_is_back_at_the_same_links(tmp_path):
    def start():
        command = [sys.executable, "-m", "vollschaf", "host", tmp_path, "--no-browser"]
        host = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        return host, [host.stdout.readline().split()[-1] for _ in range(2)]

    host, (page, door) = start()
    try:
        teacher, devices = Device(page), [join(door, name) for name in ("Anna", "Ben")]
        teacher.sees("2 of 2 here")
        assert submit(teacher, "Pair", "Start only these two", field="meadow")["ok"]
        for device in devices * 2:
            device.until(device.some_move)
            device.do("move", move=device.some_move())
        with pytest.raises(RuntimeError, match="Another notebook or program"):
            vs.classroom(tmp_path)
    finally:
        host.kill()
        host.communicate()
    room = vs.classroom(tmp_path)
    assert (room.link, room.games[0]["game"].ply) == (door, 4)
    Device(devices[0].link).sees("Anna: split")
    assert vs.classroom(tmp_path).link == door
    with pytest.raises(RuntimeError, match="has been closed"):
        room.pair()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":3', '"version":4', "Update vollschaf"),
        ('"pupils":[', '"pupil":[', "damaged"),
        ('"port":', '"port":[],"x":', "damaged"),
    ],
)
def test_a_damaged_or_newer_room_is_left_alone(room, tmp_path, old, new, message):
    room.close()
    file = tmp_path / "4b" / "room.json"
    file.write_text(text := file.read_text().replace(old, new))
    with pytest.raises(ValueError, match=message):
        vs.classroom(tmp_path / "4b")
    assert file.read_text() == text


def test_swiss_rounds_have_no_rematch_and_no_second_game_alone():
    rng, earlier, points = Random(1), [], Counter()
    for _ in range(7):
        pairs = pair_off(range(27), points, earlier, rng)
        assert sorted(pupil for pair in pairs for pupil in pair if pupil is not None) == list(range(27))
        if len(earlier) == 14:
            assert sum(points[red] != points[blue] for red, blue in pairs if blue is not None) <= 1
        points.update(red for red, _ in pairs)
        earlier += pairs
    assert len({frozenset(pair) for pair in earlier}) == len(earlier)


def test_misuse_is_explained(room):
    with pytest.raises(ValueError, match="Nobody has joined"):
        room.pair()
    join(room.link, "Anna")
    for call, message in [
        (lambda: room.pair([("Anna", "Bne")]), "no pupil 'Bne'"),
        (lambda: room.pair([("Anna", "Anna")]), "two different"),
        (lambda: room.pair(["Anna", "Ben"]), "two names"),
        (lambda: room.pair(field="pond", rules=vs.Rules(tiles=2)), "whole game"),
        (lambda: room.assign(3), "a quiz, puzzles or a position"),
    ]:
        with pytest.raises((ValueError, TypeError), match=message):
            call()


def test_a_quiz_keeps_its_answers_back_and_goes_on_after_a_restart(room, tmp_path):
    anna = join(room.link, "Anna")
    room.assign(vs.quiz([(SMALL, "How many stacks?", 2, "One each."), (SMALL, "Where is Red?", (0, 0))]))
    anna.sees("How many stacks?")
    assert (anna.ask("reveal")["ok"], anna.ask("onward")["ok"]) == (False, False)
    assert "One each" not in json.dumps(anna.state)
    for value in (3, 2):
        anna.do("answer", value=value)
    room = vs.classroom(tmp_path / "4b")
    Device(anna.link).sees("Where is Red?")
    assert room.grades().rows == [{"name": "Anna", "games": 0, "points": 0, "done_1": 1, "first_try_1": 0}]


def test_a_game_counts_in_the_moment_between_its_end_and_its_saving(room):
    room.enrol(["Anna", "Ben"])
    room.pair([("Anna", "Ben")], field=TINY)
    [table] = room._room.tables.values()
    with state_lock:
        while table.game.position.to_move is not None:
            table.game.play(table.game.position.legal_moves()[0])
        assert room.grades().rows[0]["games"] == 1


def test_a_result_stands_and_a_partner_who_is_left_behind_goes_on_against_the_computer(room):
    anna, ben = join(room.link, "Anna"), join(room.link, "Ben")
    room.pair([("Anna", "Ben")], field=SMALL)
    ben.sees("Waiting for Anna")
    room._room.start([(id_of(room, "Anna"), None)], TINY, rung=1, new_round=False)
    ben.sees("Ben: split")
    play_out(anna)
    assert anna.ask("undo")["reason"] == "no_undo"
    review = vs.review(room.games[1]["game"])
    review.ply = 0
    assert room.grades().rows[0]["games"] == 1
    assert review._viewer.mode.table.guests.links.by_seat == {}


def test_a_move_that_is_still_being_saved_does_not_serve_a_closed_class_again(room):
    link, saving = room.link, Pause()

    @atomic
    def move():
        Job(saving, Stage.SAVE).request()
        room._room.mark_changed(layout=False)

    computer = started(move)
    assert saving.reached.wait(30)
    room.close()
    saving.over.set()
    computer.join(30)
    assert not is_listening(link)


def test_a_class_opens_again_while_another_thread_is_closing_it(room, tmp_path, monkeypatch):
    room.enrol(["Anna"])
    closing, opened = Pause(), []
    monkeypatch.setattr(Room, "close", closing.before(Room.close))
    closer = started(room.close)
    assert closing.reached.wait(30)
    opener = started(lambda: opened.append(vs.classroom(tmp_path / "4b")))
    opener.join(0.5)
    closing.over.set()
    for thread in (closer, opener):
        thread.join(30)
    join(opened[0].link, "Anna")
    assert vs.classroom(tmp_path / "4b").pupils == ("Anna",)


def test_letting_other_devices_in_does_not_wait_for_a_request_that_waits_for_it(room, monkeypatch):
    anna, teacher, moving, asking = join(room.link, "Anna"), Page(room), Pause(), Pause()
    monkeypatch.setattr(Server, "close", moving.before(Server.close))
    monkeypatch.setattr(roles.Visitor, "receive", asking.before(roles.Visitor.receive))
    anna.tell({"request": anna.stamp("language", language="de")})
    assert asking.reached.wait(30)
    kernel = started(lambda: teacher.do("network"))
    assert moving.reached.wait(30)
    asking.over.set()
    moving.over.set()
    kernel.join(30)
    assert "127.0.0.2" in room.link


@pytest.mark.slow
def test_closing_does_not_wait_for_an_observer_that_waits_for_it(room, tmp_path, monkeypatch):
    observing, stopping = Pause(), Pause()
    monkeypatch.setattr(Server, "close", stopping.before(Server.close))
    room.observe(observing.before(lambda change: vs.classroom(tmp_path / "4b")), "pupils")
    anna = Device(room.link)
    anna.tell({"request": anna.stamp("join", name="Anna")})
    assert observing.reached.wait(30)
    kernel = started(room.close)
    assert stopping.reached.wait(30)
    observing.over.set()
    stopping.over.set()
    kernel.join(30)
    assert not kernel.is_alive()


def test_the_stop_button_leaves_no_class_open_without_a_board(tmp_path, monkeypatch):
    def interrupted(viewer):
        links.append(viewer.mode.room.door_link)
        raise KeyboardInterrupt

    links = []
    monkeypatch.setattr(Viewer, "first_state", interrupted)
    with pytest.raises(KeyboardInterrupt):
        vs.classroom(tmp_path)
    assert not is_listening(links[0])


def test_the_stop_button_leaves_no_server_and_no_lock_while_a_class_is_opening(tmp_path, monkeypatch):
    def interrupted(host):
        monkeypatch.setattr(ClassHost, "_seat_pupils", seat_pupils)
        links.append(host.link(""))
        raise KeyboardInterrupt

    links, seat_pupils = [], ClassHost._seat_pupils
    monkeypatch.setattr(ClassHost, "_seat_pupils", interrupted)
    with pytest.raises(KeyboardInterrupt):
        vs.classroom(tmp_path)
    with FileLock(tmp_path / ".hosting.lock", timeout=0):
        assert not is_listening(links[0])
