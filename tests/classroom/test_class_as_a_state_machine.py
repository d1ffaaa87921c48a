"""A teacher and five tablets do whatever their screens offer. A plain model says who did what, and on which day."""

import json
from base64 import b64encode
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from random import Random

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule
from support.machines import Machine, machine_settings
from support.page import Page, whole_view

import vollschaf as vs
from vollschaf._boards.server.handlers import Arrival
from vollschaf._classroom import Room, corrections, history, host
from vollschaf._classroom.teacher import widget
from vollschaf._classroom.teacher.mode import Teacher
from vollschaf._classroom.teacher.pages import PAGES, Screen
from vollschaf._records import tree_of

NAMES = ["Anna", "Ben", "Cem", "Dana"]
SHORT = vs.Position.parse("0,0:r3../0,1:b2. 2 r")
WAYS = {
    "assign": ["ask_task"],
    "pair": ["ask_pairs"],
    "end_games": ["ask_end"],
    "move_entry": ["ask_corrections", "entries"],
    "drop_task": ["ask_corrections"],
    "reopen_task": ["ask_corrections"],
    "undo_correction": ["ask_corrections"],
    "let_back_in": ["about"],
    "merge": ["about"],
    "rename": ["about"],
    "remove": ["about"],
    "end_task": [],
}


class Tablet(Page):
    """It talks to the host as a page does, but with no socket between them."""

    def __init__(self):
        self.token, self.visitor, self.state, self.verdicts = "", None, {}, []
        self.pupil = self.claim = None  # The model's: whose name it has, and since which tap.

    def connect(self, class_host):
        self.leave()
        room = class_host.room
        self.visitor = class_host.admit(Arrival(self.token or room.records.door_token + room.door_key, "", "", ["en"]))
        self.visitor.arrive(self)
        self.visitor.viewer.receive({"resend": True})

    def leave(self):
        if visitor := self.visitor:
            self.visitor = None
            visitor.leave(self)

    def post(self, state, messages):
        self.state |= state
        self.verdicts += [message["verdict"] for message in messages if "verdict" in message]

    def disconnect(self, why):
        self.visitor = None

    @property
    def view(self):
        self.visitor.viewer.flush()
        return whole_view(self.state)


@dataclass
class Fact:
    """An answer, or the moves of one side of a game."""

    pupil: str
    day: str
    claim: object
    entry: str
    assignment: int = 0
    right: bool | None = None
    file: str = ""
    nodes: int = 0
    moved: list = field(default_factory=list)

    @property
    def owner(self):
        return self.moved[-1][1] if self.moved else self.pupil


class ClassMachine(Machine):
    def set_up(self):
        self.tablets = [Tablet() for _ in range(5)]
        self.board = None
        self.facts, self.given, self.dropped = [], [], {}
        self.may_have_grades = set()
        self.first_days = {}  # Of the games, by their file.
        self.day, self.last_activity, self.old_codes = self.clock.time.date(), self.clock.time, set()
        note = Room.note
        self.patch.setattr(Room, "note", lambda room, *what: self.given.append(what) or note(room, *what))
        self.patch.setattr("vollschaf._classroom.room.Random", lambda: Random(self.rng.random()))
        self.patch.setattr("vollschaf._classroom.room.PROOF_SECONDS", 0.01)
        self.patch.setattr("vollschaf._classroom.teacher.mode.start_on", lambda *choices: SHORT)

    def open(self):
        is_first = self.board is None
        self.board = widget.classroom(self.folder, language="en", port=0)
        self.teacher, self.room = Page(self.board), self.board._room
        self.host = host._open[self.room.folder]
        if is_first:
            self.board.enrol(NAMES[:2])
            self.copy = (self.folder / "room.json").read_bytes()
            self.board.enrol(NAMES)
            self.a_lesson_begins()
            self.time_passes(7 * 24 * 60, asleep=False)
            self.a_lesson_begins()

    def close(self):
        if self.board:
            self.board.close()
        for tablet in self.tablets:
            tablet.leave()

    def unseat(self, pupil=None):
        for tablet in self.tablets:
            if pupil in (None, tablet.pupil):
                tablet.pupil = tablet.claim = None

    # The teacher

    def teacher_sends(self, request, times=1):
        self.last_activity = self.clock.time
        before = {each.correction.id for each in corrections.made(self.room)}
        counts = self.room.records.rounds + self.room.records.assignments, len(self.room.tables)
        stays_open = self.room.open_assignment if request.get("by_hand") else None
        taken = set(filter(self.room.seating.is_taken, self.room.pupils))
        verdict, *repeats = [self.teacher.ask(**request) for _ in range(times)]
        assert all(each.get("reason") != "internal_error" for each in (verdict, *repeats)), (request, verdict, repeats)
        assert self.room.records.rounds + self.room.records.assignments <= counts[0] + 1, "A double tap did it twice."
        assert stays_open in (None, self.room.open_assignment)
        new = {each.correction.id for each in corrections.made(self.room)} - before
        assert len(new) <= 1
        if verdict["ok"]:
            self.follow(request, min(new, default=None), taken)
        return verdict

    def follow(self, request, correction, taken):
        def move(facts, to):
            self.may_have_grades.add(to)
            for fact in facts:
                if fact.owner != to:
                    fact.moved.append((correction, to))

        match request:
            case {"type": "move_entry", "entry": entry, "to": to}:
                move([fact for fact in self.facts if fact.entry == entry], to)
            case {"type": "merge", "pupil": pupil, "into": into}:
                move([fact for fact in self.facts if fact.owner == pupil], into)
                for tablet in self.tablets:
                    if tablet.pupil == pupil and into not in taken:
                        self.unseat(into)
                        tablet.pupil = into
                self.unseat(pupil)
            case {"type": "let_back_in", "pupil": pupil, "really": really}:
                claims = [tablet.claim for tablet in self.tablets if tablet.pupil == pupil]
                sides = {work.id: work.pupil for _event, work in corrections.entries(self.room)}
                own = [fact for fact in self.facts if fact.owner == pupil and really]
                # A game stays where it is if the real child has one of their own.
                move([f for f in own if (sides.get(f.entry) == really if f.file else f.claim in claims)], really)
                self.unseat(pupil)
            case {"type": "remove", "pupil": pupil}:
                self.unseat(pupil)
            case {"type": "drop_task", "number": number}:
                self.dropped[correction] = int(number)
            case {"type": "undo_correction", "key": key}:
                self.dropped.pop(key, None)
                for fact in self.facts:
                    fact.moved = [each for each in fact.moved if each[0] != key]

    def go_home(self):
        """From a game on the projector, or from a preview."""
        if not isinstance(self.board._viewer.mode, Teacher):
            self.teacher = Page(self.board)
            self.board._viewer.show(Teacher(self.board._viewer.mode.context, self.room))
        self.teacher_sends({"type": "tab", "name": "door"})

    @rule(goal=st.sampled_from([*WAYS, "assign", "pair", "move_entry", "undo_correction"]), times=st.integers(1, 2))
    def the_teacher_does(self, goal, times):
        self.go_home()
        shown = self.teacher.view
        for kind in [*WAYS[goal], goal]:
            offers = [each for each in self.offers(shown) if each["type"] == kind and each.get("use", "send") == "send"]
            if not offers:
                return
            request = self.rng.choice(offers)
            if kind == "assign":
                subject = self.rng.choice(["quiz distance", "quiz slide", "puzzle 1", "lesson 1"])
                request |= {"subjects": [subject], "count": 2}
            if kind == "rename":
                request["name"] = self.rng.choice([*NAMES, "Eli", "Finn"])
            shown = self.teacher_sends(request, times if kind == goal else 1).get("dialog", {})

    @rule(times=st.integers(1, 2))
    def the_teacher_presses_anything(self, times):
        shown = None
        for _ in range(3):
            if offers := self.offers(shown or self.teacher.view):
                shown = self.teacher_sends(self.rng.choice(offers), times).get("dialog")

    @rule(names=st.lists(st.sampled_from([*NAMES, "Eli"]), min_size=1, unique=True), times=st.integers(1, 2))
    def a_class_list_is_opened(self, names, times):
        self.go_home()
        before = set(self.board.pupils)
        content = "\r\n".join(["Klasse 4b;", "Nr;Vorname", *(f"1;{name}" for name in names)]).encode("utf-16")
        dialog = self.teacher_sends({"type": "open", "data": b64encode(content).decode()}, times)["dialog"]
        assert set(self.board.pupils) == before, "Somebody was enrolled before the teacher had seen the list."
        [enrol] = [each for each in self.offers(dialog) if each["type"] == "enrol"]
        self.teacher_sends(enrol, times)
        assert sorted(self.board.pupils) == sorted(before.union(names))

    @rule(way=st.sampled_from(["ask_task", "ask_lesson"]), use=st.sampled_from(["print", "preview"]))
    def tasks_are_looked_at_and_not_sent(self, way, use):
        self.go_home()
        before = self.room.records.assignments, self.room.open_assignment
        offers = self.offers(self.teacher_sends({"type": way})["dialog"])
        verdict = self.teacher_sends(self.rng.choice([each for each in offers if each["use"] == use]) | {"count": 1})
        assert ("download" in verdict) == (verdict["ok"] and use == "print")
        assert (self.room.records.assignments, self.room.open_assignment) == before

    @rule(which=st.integers(0, 3), steps=st.sampled_from([8, 20]))
    def a_child_gets_to_the_game_of_a_lesson(self, which, steps):
        if not (self.room.open_assignment and self.room.open_assignment.lesson):
            self.go_home()
            offers = self.offers(self.teacher_sends({"type": "ask_lesson"})["dialog"])
            self.teacher_sends(self.rng.choice([each for each in offers if each["use"] == "send"]))
        for _ in range(steps):
            self.tablet_acts(self.tablets[which], 1)

    @rule()
    def a_lesson_begins(self):
        self.go_home()
        self.teacher_sends({"type": "enrol", "lines": "\n".join(NAMES)})
        for tablet in self.tablets[:3]:
            self.tablet_acts(tablet, 1, only="join")
        self.the_teacher_does(self.rng.choice(["assign", "assign", "pair"]), 1)
        self.all_children_work()

    @rule(goal=st.sampled_from(["move_entry", "let_back_in", "merge", "drop_task"]), undone=st.booleans())
    def something_is_put_right(self, goal, undone):
        self.the_teacher_does(goal, 1)
        if undone:
            self.the_teacher_does("undo_correction", 1)

    # The tablets

    def tablet_acts(self, tablet, times, only=None):
        if not tablet.visitor or not tablet.token:  # One that has never had a seat scans today's code.
            tablet.connect(self.host)
        view = tablet.view
        assert (view["mode"] == "door") == (tablet.pupil is None)
        if tablet.pupil:
            assert f"{self.room.pupils[tablet.pupil].name}? That's not me" in tablet.says()
        offers = [each for each in self.offers(view) if only in (None, each["type"])]
        work = [each for each in offers if each["type"] not in ("home", "help", "coordinates", "probe", "hint")]
        if not offers or (not work and self.rng.random() < 0.8):
            return
        request = tablet.stamp(**self.rng.choice(work if work and self.rng.random() < 0.9 else offers))
        visitor, mode = tablet.visitor, tablet.visitor.viewer.mode
        if tablet.pupil:
            self.last_activity = self.clock.time
        self.given.clear()
        for _ in range(times):
            visitor.receive(tablet, {"request": request})
        for _ in range(200):
            if not tablet.visitor or not tablet.view["tick"]:
                break
            visitor.viewer.receive({"tick": True})
        verdict = next((each for each in tablet.verdicts if each["id"] == request["id"]), {})
        assert verdict.get("reason") != "internal_error", (request, verdict)
        self.follow_tablet(tablet, request, verdict, mode)
        if "dialog" in verdict and tablet.visitor:  # The help, which offers the languages.
            for each in (self.rng.choice(self.offers(verdict["dialog"])), {"type": "language", "value": "en"}):
                visitor.receive(tablet, {"request": tablet.stamp(**each)})
                assert tablet.verdicts[-1].get("reason") != "internal_error"

    def follow_tablet(self, tablet, request, verdict, mode):
        day = self.day.isoformat()
        for assignment, _pupil, answer in self.given:
            [work] = [work for work in assignment.work if any(each is answer for each in work.tries)]
            self.facts.append(Fact(tablet.pupil, day, tablet.claim, work.id, assignment.number, answer.right))
        if request["type"] == "move" and verdict.get("ok"):
            for match, table in self.room.tables.items():
                if table is mode.source:
                    side = match.sides[request["seat"] if match.event.NAME == "round" else 0]
                    fact = Fact(side.recorded_for, day, tablet.claim, side.id, file=match.file)
                    fact.moved = [(each.id, each.to) for each in side.corrections]
                    fact.nodes = len(table.tree.nodes)
                    assert fact.owner == tablet.pupil
                    self.facts.append(fact)
        if request["type"] == "home" and tablet.pupil:
            self.unseat(tablet.pupil)
        if "goto" in verdict:
            self.last_activity = self.clock.time
            pupil = self.room.seating.called(request["name"]).id
            self.unseat(pupil)
            self.may_have_grades.add(pupil)
            tablet.token, tablet.pupil, tablet.claim = verdict["goto"], pupil, object()
            tablet.connect(self.host)

    @rule(which=st.integers(0, 4), times=st.integers(1, 2))
    def a_child_works(self, which, times):
        for _ in range(3):
            self.tablet_acts(self.tablets[which], times)

    @rule()
    def all_children_work(self):
        for tablet in self.tablets[:4] * 2:
            self.tablet_acts(tablet, 1)

    @rule(which=st.integers(0, 4))
    def a_connection_is_lost(self, which):
        self.tablets[which].leave()

    @rule(which=st.integers(0, 4))
    def a_tablet_is_handed_on(self, which):
        for only in ("home", "join"):
            self.tablet_acts(self.tablets[which], 1, only=only)

    # The laptop

    @rule(how=st.sampled_from(["closed", "killed", "closed", "killed", "put back"]))
    def it_starts_again(self, how):
        self.kill() if how == "killed" else self.close()
        if how == "put back":
            (self.folder / "room.json").write_bytes(self.copy)
            self.unseat()
            self.day, self.last_activity = self.clock.time.date(), self.clock.time - timedelta(days=1)
        self.open()

    @rule(minutes=st.sampled_from([6, 40, 14 * 60 + 40, 7 * 24 * 60, "to midnight"]), asleep=st.booleans())
    def time_passes(self, minutes, asleep):
        self.note_new_games()
        code = self.room.records.last_day.private_token
        if minutes == "to midnight":
            self.time_passes((23 - self.clock.time.hour) * 60 + 59 - self.clock.time.minute, asleep)
            self.go_home()
            minutes = 20
        self.clock.jump(minutes=minutes)
        if self.clock.time.date() != self.day and self.clock.time >= self.last_activity + timedelta(hours=1):
            self.day = self.clock.time.date()
            waiting = [tablet for tablet in self.tablets if tablet.visitor and tablet.pupil]
            self.unseat()
            for tablet in waiting[:1] if asleep else ():  # The first thing that the laptop hears when it wakes.
                tablet.visitor.receive(tablet, {"request": {"type": "help", "id": "yawn"}})
                self.last_activity = self.clock.time
                assert not tablet.visitor
            assert (self.board.paused, self.board.door_open, self.room.round) == (False, True, None)
            assert self.host.admit(Arrival(code, "", "", ["en"])) is None

    def note_new_games(self):
        for match in self.room.tables:
            self.first_days.setdefault(match.file, self.day.isoformat())

    # What must always hold

    @invariant()
    def every_view_builds(self):
        assert self.teacher.view["alerts"] == []
        for page in PAGES.values():
            page(self.room, Screen("", 0, True))
        for tablet in self.tablets:
            assert not tablet.visitor or json.dumps(tablet.view)

    @invariant()
    def each_answer_has_its_pupil_and_its_day(self):
        found = Counter((row["assignment"], row["pupil"], row["date"], row["right"]) for row in self.board.answers)
        wanted = Counter(
            (fact.assignment, self.room.records.pupils[fact.owner].name, fact.day, fact.right)
            for fact in self.facts
            if fact.assignment and fact.owner and fact.assignment not in self.dropped.values()
        )
        assert found == wanted
        assert history.answer_rows(Room(self.folder, read_only=True)) == self.board.answers, "It is not in the files."
        assert self.room.today.day == self.day.isoformat()

    @invariant()
    def each_game_has_its_moves_its_pupils_and_its_day(self):
        self.note_new_games()
        matches = {match.file: match for event in self.room.archive.events() for match in event.matches}
        for fact in {fact.entry: fact for fact in self.facts if fact.file}.values():
            # A pupil who leaves an unfinished game is replaced by the computer.
            if side := next((s for s in getattr(matches.get(fact.file), "sides", ()) if s.id == fact.entry), None):
                day = fact.day if matches[fact.file].points else self.first_days.get(fact.file, fact.day)
                assert (side.pupil, side.day) == (fact.owner, day)
                assert len(tree_of(self.room.game_of(matches[fact.file])).nodes) >= fact.nodes
        for match in matches.values():
            if match.points is None:
                assert self.room.game_of(match).position.to_move is not None

    @invariant()
    def nobody_has_a_grade_who_was_never_there(self):
        never = {pupil.name for key, pupil in self.room.records.pupils.items() if key not in self.may_have_grades}
        for row in self.board.grades().rows:
            assert row["name"] not in never or all(row[key] is None for key in row if key.startswith("done_"))


TestClass = pytest.mark.slow(ClassMachine.TestCase)
TestClass.settings = machine_settings(runs=6, steps=40)
