"""Siblings do whatever the menu offers. A plain model says who played which game, and where each one is."""

from collections import defaultdict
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
from vollschaf._practice.start import open_menu

NAMES = ["Anna", "Ben", "Cem"]
# These lead to screens with tests of their own, or to a server.
ELSEWHERE = ("switch", "open", "earlier", "new_game", "reseat", "lesson", "add_learner", "hint", "language")


class FamilyMachine(Machine):
    def set_up(self):
        for pace in ("first_steps.REPLY_PACE", "puzzle.mode.ANSWER_PACE", "puzzle.mode.SHOWING_PACE"):
            self.patch.setattr(f"vollschaf._practice.{pace}", 0)
        self.patch.setattr("vollschaf._boards.table.table.Random", lambda seed: Random(self.rng.random()))
        self.page = None
        self.chosen = "first"
        self.games = defaultdict(list)  # By player: the day, the score, and the rung if the game is rated.
        self.duels = {}  # By the owner of a table, who sits on each seat of a game between people.
        self.unrated, self.ended, self.coached = set(), set(), set()  # Owners of tables.
        self.places, self.texts = {}, {}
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
        owner, game = self.chosen, self.context.table.game
        stamped = self.page.stamp(**request)
        for _ in range(times):
            self.page.tell({"request": stamped})
        verdict = self.page.verdicts[-times]
        assert verdict.get("reason") != "internal_error", (request, verdict)
        if self.context.table_of(owner).game is not game:
            self.unrated.discard(owner)
            self.ended.discard(owner)
            if request["type"] != "again":
                self.duels.pop(owner, None)
        if verdict["ok"]:
            self.follow(request)
        settle(self.page)
        self.note_ending()
        self.texts[self.chosen] = self.context.table.game.notation()
        return verdict

    def follow(self, request):
        match request:
            case {"type": "learner", "key": key}:
                self.chosen = key
            case {"type": "add_learner", "name": name, "is_me": is_me}:
                before, self.chosen = self.chosen, self.context.profile.family.called(name).id
                is_new = self.chosen != before and self.chosen not in self.texts
                assert not is_new or not self.context.table.game.line, "A new player got another's game."
                if self.chosen == "first" and not is_me and self.was_nameless:
                    assert not self.context.table.game.line, "A new player got the nameless one's game."
            case {"type": "remove_learner", "key": key}:
                self.chosen = self.context.profile.key
                assert self.learners[key].removed
                assert not self.learners[self.chosen].removed
            case {"type": "duel", "key": key}:
                self.duels[self.chosen] = {0: self.chosen, 1: key}
            case {"type": "new_game" | "reseat", "seats": seats, "names": names}:
                called = {one.name: key for key, one in self.learners.items() if one.name}
                self.duels[self.chosen] = {seat: called[names[seat]] for seat in (0, 1) if names[seat] in called}
                if request["type"] == "reseat" and seats[:2] != self.seats_before and self.context.table.game.line:
                    self.unrated.add(self.chosen)
            case {"type": "coach", "on": on}:
                (self.coached.add if on else self.coached.discard)(self.chosen)
            case {"type": "choose" | "next"} if self.mode.NAME == "puzzle" and "From your own" not in self.title():
                self.places[self.chosen] = self.mode.traits()["puzzle"].id

    def title(self):
        return " ".join(block["text"] for block in blocks_in(self.page.view) if block["kind"] == "text")

    def note_ending(self):
        table = self.context.table
        outcome = table.game.position.outcome()
        if not outcome or not isinstance(self.mode, Play):
            return
        people = sorted(table.seats.people)
        rung = table.seats.occupants[1 - people[0]].rung if len(people) == 1 else None
        if self.chosen not in self.ended:
            self.ended.add(self.chosen)
            rules = table.game.start.rules
            is_fair = rules.sheep_for(0) == rules.sheep_for(1) and self.chosen not in self.unrated
            seated = {people[0]: self.chosen} if len(people) == 1 else self.duels.get(self.chosen, {})
            for key, seat in {key: seat for seat, key in sorted(seated.items(), reverse=True)}.items():
                score = (seat in outcome.winners) / len(outcome.winners)
                self.games[key].append((self.clock.time.date().isoformat(), score, rung if is_fair else None))
        if rung and outcome.winners == tuple(people):
            assert ("No star this time" in self.page.says()) == (rung not in self.stars(self.chosen))

    def stars(self, key):
        return {rung for _day, score, rung in self.games[key] if rung and score == 1}

    def enter(self, what):
        if what != self.mode.NAME:
            self.send({"type": "home"})
            self.send({"type": "enter", "what": what})

    @rule(name=st.sampled_from(NAMES), is_me=st.booleans(), times=st.integers(1, 2))
    def a_name_is_typed(self, name, is_me, times):
        self.was_nameless = not self.learners["first"].name
        self.send({"type": "add_learner", "name": name, "is_me": is_me and self.chosen == "first"}, times)

    @rule(kind=st.sampled_from(["learner", "learner", "duel", "rename_learner", "face", "remove_learner"]))
    def the_list_of_players_is_used(self, kind):
        if kind == "duel":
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
        self.seats_before = form["seats"][:2]
        changes = {"seats": [*seats, "nobody", "nobody"], "field": "random", "tiles": 1, "sheep": ["", handicap]}
        self.send(form | changes | {"type": kind})

    @rule(moves=st.sampled_from([1, 40, 40]), undoes=st.booleans())
    def a_game_is_played(self, moves, undoes):
        self.enter("play")
        for _ in range(2 if undoes else 0):
            self.send({"type": "undo"})
        for _ in range(moves):
            if legal := self.context.table.game.position.legal_moves():
                self.send({"type": "move", "move": str(self.rng.choice(legal))})
                self.send({"type": "insist", "yes": True}) if "Careful" in self.page.says() else None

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

    @rule(where=st.sampled_from(["play", "puzzle", "learn", "quiz", None]), times=st.integers(1, 2))
    def anything_is_pressed(self, where, times):
        if where:
            self.enter(where)
        shown = None
        for _ in range(4):
            if offers := [each for each in self.offers(shown or self.page.view) if each["type"] not in ELSEWHERE]:
                shown = self.send(self.rng.choice(offers), times).get("dialog")

    @rule(killed=st.booleans(), days=st.sampled_from([0, 1, 7]))
    def it_starts_again(self, killed, days):
        self.kill() if killed else self.close()
        self.clock.jump(days=days)
        self.open()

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
