"""Siblings do whatever the menu offers. A plain model says who played which game, and where each one is."""

from base64 import b64encode
from collections import defaultdict
from dataclasses import dataclass, field, replace
from random import Random

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule
from support.learning import settle
from support.machines import Machine, machine_settings
from support.page import Page, blocks_in, form_values

from vollschaf._boards.people import profile
from vollschaf._boards.play.mode import Play
from vollschaf._boards.requests import Reply
from vollschaf._boards.viewer import Exit
from vollschaf._boards.widget import Board
from vollschaf._practice.start import MENU, open_menu
from vollschaf._records import tree_of

NAMES = ["Anna", "Ben", "Cem"]
SEATS = ("human", "nobody", "1", "2")  # The other levels are slow, and a guest has a device of their own.


@dataclass
class Sitting:
    """What the model knows of one game."""

    seated: dict = field(default_factory=dict)  # Who sits on each seat of a game between people.
    is_swapped: bool = False
    has_ended: bool = False


def has_an_end(game):
    return any(node.position.to_move is None and not node.is_tried for node in tree_of(game).nodes.values())


def shelf_of(table):
    return {work.text or work.open().notation(): work.title for work in table.shelf.works.values()}


class FamilyMachine(Machine):
    def set_up(self):
        for pace in ("first_steps.REPLY_PACE", "puzzle.mode.ANSWER_PACE", "puzzle.mode.SHOWING_PACE"):
            self.patch.setattr(f"vollschaf._practice.{pace}", 0)
        self.patch.setattr("vollschaf._boards.table.table.Random", lambda seed: Random(self.rng.random()))
        self.page = None
        self.chosen = "first"
        self.games = defaultdict(list)  # By player: the day, the score, and the rung if the game is rated.
        self.sittings = defaultdict(Sitting)  # By the owner of a table.
        self.set_aside = defaultdict(dict)  # By owner, the sittings of earlier games by their text.
        self.shelves = defaultdict(dict)  # By owner, the titles of earlier games by their text.
        self.coached = set()
        self.places, self.texts = {}, {}
        self.backup = None
        self.progress = defaultdict(set)

    def open(self):
        is_first = self.page is None
        self.patch.setattr(profile, "_open_files", {})  # As in a new process.
        menu = open_menu(self.folder, None)
        self.context, self.page = menu.context, Page(Board(menu, language="en"))
        self.page.board._viewer.exit = Exit("Home", lambda: Reply(switch=menu), menu)
        if is_first:  # Small games are quick, and are often won.
            self.the_form_for_a_game_is_sent("new_game", ["human", "1"], self.rng.choice(["", "2"]))
            self.a_game_is_played(self.rng.choice([0, 1, 40]), undoes=False)
            for name in NAMES[: self.rng.randrange(3)]:
                self.a_name_is_typed(name, is_me=False, times=1)
                self.the_form_for_a_game_is_sent("new_game", ["human", "1"], "")

    def close(self):
        if self.page:
            self.page.board.close()

    @property
    def learners(self):
        return self.context.profile.family.learners

    @property
    def mode(self):
        return self.page.board._viewer.mode

    def send(self, request, times=1):
        owner, table = self.chosen, self.context.table
        game, text, title, bots = table.game, table.game.notation(), table.title, table.seats.records()
        was_nameless, in_editor = not self.learners["first"].name, self.mode.NAME == "editor"
        if "seats" in request:
            request["seats"] = [seat if seat in SEATS else self.rng.choice(SEATS) for seat in request["seats"]]
        stamped = self.page.stamp(**request)
        for _ in range(times):
            self.page.tell({"request": stamped})
        verdict = self.page.verdicts[-times]
        assert verdict.get("reason") != "internal_error", (request, verdict)
        if table.game is not game:
            assert not game.line or shelf_of(table)[text] == title or not title, "A game has lost its name."
            self.follow_change_of_game(request["type"], text)
        self.follow_shelf(request["type"], owner, text, in_editor)
        if verdict["ok"]:
            self.follow(request, was_nameless, is_swap=table.seats.records() != bots)
        settle(self.page)
        self.note_ending()
        self.texts[self.chosen] = self.context.table.game.notation()
        return verdict

    def follow_change_of_game(self, kind, text):
        game, earlier = self.context.table_of(self.chosen).game, self.set_aside[self.chosen]
        before = earlier[text] = self.sittings[self.chosen]
        known = earlier.get(game.notation()) if kind in ("bring_back", "undo", "redo") else None
        sitting = replace(known) if known else Sitting(before.seated if kind == "again" else {})
        sitting.is_swapped |= kind == "open" and any(node.position.stacks for node in tree_of(game).nodes.values())
        sitting.has_ended |= has_an_end(game)
        self.sittings[self.chosen] = sitting

    def follow_shelf(self, kind, owner, text, in_editor):
        table = self.context.table_of(owner)
        before, now = self.shelves[owner], shelf_of(table)
        if kind in ("delete", "wipe"):
            self.set_aside[owner][text] = replace(self.sittings[owner])
        if kind == "bring_back" and table.game.notation() in before.keys() - now.keys():
            assert before[table.game.notation()] in (table.title, "") or self.texts[owner] == text
        if kind not in ("bring_back", "delete_work", "name_work") and not (in_editor and kind in ("undo", "redo")):
            assert all(now[text] == title or not title for text, title in before.items()), "Earlier work is lost."
        self.shelves[owner] = now

    def follow(self, request, was_nameless, is_swap):
        sitting = self.sittings[self.chosen]
        match request:
            case {"type": "language"} if request["value"] != "en":
                self.send(request | {"value": "en"})
            case {"type": "start_game"}:
                sitting.seated = {0: self.chosen}
            case {"type": "learner", "key": key}:
                self.chosen = key
            case {"type": "add_learner", "name": name, "is_me": is_me}:
                before, self.chosen = self.chosen, self.context.profile.family.called(name).id
                is_new = self.chosen != before and self.chosen not in self.texts
                assert not is_new or not self.context.table.game.line, "A new player got another's game."
                if self.chosen == "first" and not is_me and was_nameless and before != "first":
                    assert not self.context.table.game.line, "A new player got the nameless one's game."
            case {"type": "remove_learner", "key": key}:
                self.chosen = self.context.profile.key
                assert self.learners[key].removed
                assert not self.learners[self.chosen].removed
            case {"type": "duel", "key": key}:
                sitting.seated = {0: self.chosen, 1: key}
            case {"type": "new_game" | "reseat", "seats": seats, "names": names}:
                sitting.seated = self.called(names) if seats.count("human") > 1 else {}
                game = self.context.table.game
                has_begun = bool(game.position.stacks or tree_of(game).cursor.children)
                sitting.is_swapped |= request["type"] == "reseat" and is_swap and has_begun
            case {"type": "coach", "on": on}:
                (self.coached.add if on else self.coached.discard)(self.chosen)
            case {"type": "choose" | "next"} if self.mode.NAME == "puzzle" and "From your own" not in self.title():
                self.places[self.chosen] = self.mode.traits()["puzzle"].id

    def called(self, names):
        keys = {one.name: key for key, one in self.learners.items() if one.name}
        return {seat: keys[name] for seat, name in enumerate(names) if name in keys}

    def title(self):
        return " ".join(block["text"] for block in blocks_in(self.page.view) if block["kind"] == "text")

    def note_ending(self):
        table, sitting = self.context.table, self.sittings[self.chosen]
        outcome, start = table.game.position.outcome(), table.game.start
        if not outcome or table.tree.cursor.is_tried:
            return
        people = sorted(table.seats.people)
        rung = table.seats.occupants[1 - people[0]].rung if len(people) == 1 and start.players == 2 else None
        if self.mode.NAME in ("play", "lesson") and not sitting.has_ended:
            is_fair = start.rules.sheep_for(0) == start.rules.sheep_for(1) and not (sitting.is_swapped or start.stacks)
            is_fair &= not any(node.is_tried and node.seat not in people for node in table.tree.cursor.path())
            seated = {people[0]: self.chosen} if len(people) == 1 else self.called(table.game.names) | sitting.seated
            for key, seat in {
                key: seat for seat, key in sorted(seated.items(), reverse=True) if seat in people
            }.items():
                score = (seat in outcome.winners) / min(2, len(outcome.winners))
                self.games[key].append((self.clock.time.date().isoformat(), score, rung if is_fair else None))
        sitting.has_ended |= table.tree.in_play is table.tree.cursor
        if rung and outcome.winners == tuple(people) and self.mode.NAME == "play":
            assert ("No star this time" in self.page.says()) == (rung not in self.stars(self.chosen))

    def stars(self, key):
        return {rung for _day, score, rung in self.games[key] if rung and score == 1}

    def enter(self, what):
        if what == self.mode.NAME:
            return
        if what in ("review", "editor"):
            self.enter("play")
            self.send({"type": "switch", "to": what})
            return
        self.send({"type": "home"})
        if what != "start":
            dialog = self.send({"type": "enter", "what": what}).get("dialog")
            if what in ("quiz", "lesson"):
                self.send(self.rng.choice(self.offers(dialog)))

    def press(self, *kinds, shown=None, times=1):
        """Sends one of the requests on offer, of these kinds if any are named. Returns the dialog that it opens."""
        offers = [each for each in self.offers(shown or self.page.view) if not kinds or each["type"] in kinds]
        return self.send(self.rng.choice(offers), times).get("dialog") if offers else None

    @rule(name=st.sampled_from(NAMES), is_me=st.booleans(), times=st.integers(1, 2))
    def a_name_is_typed(self, name, is_me, times):
        self.enter("play") if self.mode.NAME in ("review", "editor", "lesson") else None
        self.send({"type": "add_learner", "name": name, "is_me": is_me and self.chosen == "first"}, times)

    @rule(kind=st.sampled_from(["learner", "learner", "duel", "rename_learner", "face", "remove_learner"]))
    def the_list_of_players_is_used(self, kind):
        if kind == "duel" or self.mode.NAME in ("review", "editor", "lesson"):
            self.enter("play")
        offers = [each for each in self.offers(self.send({"type": "who"})["dialog"]) if each["type"] == kind]
        if offers:
            self.send(self.rng.choice(offers) | {"spelling": self.rng.choice([*NAMES, "Dana"])})

    @rule(
        kind=st.sampled_from(["new_game", "new_game", "reseat"]),
        seats=st.sampled_from([["human", "1"], ["1", "human"], ["human", "2"], ["human", "human"]]),
        handicap=st.sampled_from(["", "", "2"]),
    )
    def the_form_for_a_game_is_sent(self, kind, seats, handicap):
        self.enter("play")
        form = form_values(self.send({"type": "setup"})["dialog"])
        changes = {"seats": [*seats, "nobody", "nobody"], "field": "random", "tiles": 1, "sheep": ["", handicap]}
        self.send(form | changes | {"type": kind})

    @rule(moves=st.sampled_from([1, 40, 40]), undoes=st.booleans())
    def a_game_is_played(self, moves, undoes):
        self.enter("play")
        for _ in range(2 if undoes else 0):
            self.send({"type": "undo"})
        self.press("hint") if self.rng.random() < 0.2 else None
        self.make_moves(moves)

    def make_moves(self, moves):
        for _ in range(moves):
            if legal := self.context.table.game.position.legal_moves():
                self.send({"type": "move", "move": str(self.rng.choice(legal))})
                self.send({"type": "insist", "yes": True}) if "Careful" in self.page.says() else None

    @rule(kind=st.sampled_from(["delete", "promote", "play_on", "try_again"]), moves=st.sampled_from([0, 1, 40]))
    def a_game_is_reviewed_and_taken_up_again(self, kind, moves):
        self.enter("review")
        self.make_moves(moves)
        self.press(kind)
        self.a_game_is_played(40, undoes=False)

    @rule(kind=st.sampled_from(["bring_back", "bring_back", "name_work", "delete_work"]), times=st.integers(1, 2))
    def the_shelf_is_used(self, kind, times):
        self.enter("play")
        shown = self.press("earlier")
        if shown and kind != "bring_back":
            shown = self.press("about_work", shown=shown)
        if shown:
            self.press(kind, shown=shown, times=times)

    @rule(names=st.permutations(NAMES), then=st.sampled_from(["finish", "finish and again", "shelve"]))
    def two_siblings_play(self, names, then):
        for name in names[:2]:
            self.a_name_is_typed(name, is_me=False, times=1)
        self.the_form_for_a_game_is_sent("new_game", ["human", "1"], "")
        self.the_list_of_players_is_used("duel")
        self.make_moves(2 if then == "shelve" else 40)
        if then == "finish and again":
            self.press("again")
        elif then == "shelve":
            self.the_form_for_a_game_is_sent("new_game", ["human", "1"], "")
            self.the_list_of_players_is_used("rename_learner")
            self.it_starts_again(killed=True, days=1)
            self.the_shelf_is_used("bring_back", 1)
        self.make_moves(40)

    @rule(moves=st.sampled_from([1, 40]))
    def a_lesson_is_taken(self, moves):
        self.enter("start")
        self.enter("lesson")
        for _ in range(8):
            self.press("start_part", "click", "reveal", "onward", "end_part", "start_game")
            if self.mode.source:
                return self.make_moves(moves)
        return None

    @rule(times=st.integers(1, 2))
    def a_backup_is_made_or_restored(self, times):
        """It adds nothing to anybody's record, since all of it is here already."""
        self.enter("start")
        if not self.backup or self.rng.random() < 0.3:
            self.backup = self.send({"type": "download_backup"})["download"]["text"]
            return
        people, games = len(self.learners), {key: self.context.table_of(key).game for key in self.learners}
        for _ in range(times):
            assert self.page.do("open", data=b64encode(self.backup.encode()).decode())
        assert len(self.learners) == people, "Somebody is there twice."
        self.chosen = self.context.profile.key
        for key, game in games.items():
            table = self.context.table_of(key)
            if table.game is not game:
                assert not game.line
                self.sittings[key] = Sitting(has_ended=has_an_end(table.game))
            for text in shelf_of(table).keys() - self.shelves[key].keys():
                self.set_aside[key].pop(text, None)
            self.texts[key], self.shelves[key] = table.game.notation(), shelf_of(table)

    @rule(on=st.booleans())
    def the_coach_is_switched(self, on):
        self.enter("play")
        self.send({"type": "coach", "on": on})
        self.the_list_of_players_is_used("learner")

    @rule(to=st.none() | st.integers(0, 20))
    def the_puzzles_are_opened(self, to):
        self.enter("puzzle")
        if to is not None:
            self.send({"type": "choose", "value": to})

    @rule(where=st.sampled_from([*MENU, "start", "review", "editor", None]), times=st.integers(1, 2))
    def anything_is_pressed(self, where, times):
        if where:
            self.enter(where)
        shown = None
        for _ in range(4):
            shown = self.press(shown=shown, times=times)

    @rule(killed=st.booleans(), days=st.sampled_from([0, 1, 7]))
    def it_starts_again(self, killed, days):
        self.kill() if killed else self.close()
        self.clock.jump(days=days)
        self.open()
        for key, shelf in self.shelves.items():
            assert shelf_of(self.context.table_of(key)).items() >= shelf.items(), "Earlier work is lost."

    @rule()
    def the_laptop_sleeps_for_a_night(self):
        self.clock.jump(days=1)

    @invariant()
    def each_player_has_their_own_games_stars_and_place(self):
        assert (self.context.profile.key, self.page.view["alerts"]) == (self.chosen, [])
        for key, learner in self.learners.items():
            assert [(game.day, game.score, game.rung) for game in learner.activities_of("game")] == self.games[key]
            assert (learner.stars, learner.place) == (self.stars(key), self.places.get(key, ""))
            assert self.texts.get(key) in (None, self.context.table_of(key).game.notation())

    @invariant()
    def no_progress_is_lost(self):
        for key, learner in self.learners.items():
            now = {*learner.entries, *learner.steps}
            assert now >= self.progress[key]
            self.progress[key] = now

    @invariant()
    def the_map_and_the_coach_are_the_chosen_players(self):
        if isinstance(self.mode, Play):
            buttons = [block for block in blocks_in(self.page.do("ladder")["dialog"]) if block["kind"] == "button"]
            assert {one["request"]["rung"] for one in buttons if one.get("icon") == "star"} == self.stars(self.chosen)
            assert bool(self.mode.traits()["coach"]) == (self.chosen in self.coached)


TestFamily = pytest.mark.slow(FamilyMachine.TestCase)
TestFamily.settings = machine_settings(runs=14, steps=30)
