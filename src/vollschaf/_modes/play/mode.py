"""Playing a game, with people and bots."""

from dataclasses import replace
from typing import Any

from vollschaf._base.text import Words
from vollschaf._bots import RUNGS
from vollschaf._modes import mode_named
from vollschaf._modes.base import controls
from vollschaf._modes.base import words as board_words
from vollschaf._modes.base.bench import Bench
from vollschaf._modes.base.mode import DRAW_TOOL
from vollschaf._modes.base.requests import Reply, between
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.games.game_mode import GameMode
from vollschaf._modes.games.invitation import whole_link
from vollschaf._modes.games.own_mistakes import judging_task
from vollschaf._modes.games.position_view import list_entry, moves_list, players_table, position_view
from vollschaf._modes.games.table_mode import OPEN_TOOL, SAVE_TOOL
from vollschaf._modes.learn import words as learn_words
from vollschaf._modes.play import guests, ladder, new_game, words
from vollschaf._modes.play.counsel import Counsel
from vollschaf._rules import LayTile, Move
from vollschaf._rules.moves import as_move
from vollschaf._rules.variants import Victory
from vollschaf._table import Refusal, Task
from vollschaf._table import words as table_words
from vollschaf.hexes import Hex


class Play(GameMode):
    NAME = "play"
    LETS_BOTS_PLAY = True
    NEEDS_CURRENT_VIEW = GameMode.NEEDS_CURRENT_VIEW | {"hint", "undo", "redo", "lay_rest", "agree", "insist"}

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._counsel = Counsel()
        self._known = self.tree, max(self.tree.nodes)  # Moves with higher numbers are made at this board.

    @property
    def seats(self) -> frozenset[int]:
        """Those that this viewer may move."""
        everyone = frozenset(range(self.game.start.players))
        return everyone - self.table.seats.guests if self.bench.seats is None else self.bench.seats

    @property
    def _has_turn(self) -> bool:
        return self.position.to_move in self.seats and not self.table.thinker and not self.table.is_looked_through

    @property
    def _result_stands(self) -> bool:
        """A pupil who has lost to the computer has nobody to ask."""
        return self.bench.seats is not None and self.position.to_move is None and len(self.table.seats.people) == 1

    @property
    def _may_leave(self) -> bool:
        """A review would be a way round hints or undo that are switched off."""
        return (self.table.aids.hints and self.table.aids.undo) or self.position.to_move is None

    def entered(self) -> None:
        if self.table.seats.guests:
            self.table.come_back()
        else:
            self.table.go_on()

    def alerts(self) -> list[Words]:
        if self.bench.seats is not None:
            return super().alerts()
        sitters = zip(self.names, self.table.seats.sitters, strict=False)
        absent = (
            words.BOT_MISSING(name=name, bot=one.own_name) for name, one in sitters if one.own_name and not one.bot
        )
        return [*super().alerts(), self.table.trouble, self.table.company.links.trouble, *absent]

    def traits(self) -> dict[str, Any]:
        links, site = self.table.company.links, self.bench.site
        invitations = {seat: whole_link(link, site) for seat, link in links.by_seat.items()}
        watching = whole_link(links.watching, site) or None
        return super().traits() | vars(self.table.aids) | {"invitations": invitations, "watch_link": watching}

    def moved_on(self) -> None:
        super().moved_on()
        self._counsel, self.alert = Counsel(), ""
        tree, newest = self._known
        if tree is not self.tree or self.position.to_move is None:
            self._known = self.tree, max(self.tree.nodes)
            if tree is self.tree and self.node.number > newest and self.bench.seats is None:
                ladder.note_result(self.bench.profile, self.table, self.seats)

    def task(self) -> Task | None:
        return self._counsel.task(self.position, self._make_move) or judging_task(self.bench.profile)

    def task_failed(self, error: BaseException) -> None:
        super().task_failed(error)
        self._counsel = Counsel()

    def set_hints(self, on: bool) -> None:
        with self.table.changing():
            self.table.aids.hints = bool(on)

    def set_undo(self, on: bool) -> None:
        with self.table.changing():
            self.table.aids.undo = bool(on)

    def set_coach(self, on: bool | None) -> None:
        with self.table.changing():
            self.table.aids.coach = None if on is None else bool(on)

    def _own(self, seat: int | None) -> int:
        if seat is None or seat not in self.seats:
            raise Refusal("not_your_seat", words.NOT_YOUR_SEAT)
        return seat

    def _make_move(self, move: Move) -> None:
        self.table.play(move, seat=self.position.to_move or 0, revision=self.seen)

    def on_move(self, move: str, seat: int | None) -> None:
        chosen = as_move(move)
        if not self.table.aids.coach or isinstance(chosen, LayTile):
            return self.table.play(chosen, seat=self._own(seat), revision=self.seen)
        self.table.expect_turn(self._own(seat), self.seen)
        self.position.after(chosen)
        self._counsel = Counsel(doubted=chosen)
        return None

    def on_insist(self, yes: bool) -> None:
        counsel, self._counsel = self._counsel, Counsel()
        if yes and counsel.doubted:
            self._make_move(counsel.doubted)

    def on_coach(self, on: bool) -> Reply:
        if self.table.aids.coach is False:
            raise Refusal("no_coach", table_words.SWITCHED_OFF)
        self.set_coach(on or None)
        return Reply(words.COACH_ON if on else "")

    def on_agree(self, yes: bool) -> None:
        self.table.answer_wish(self.seats, yes=yes, revision=self.seen)

    def on_invite(self) -> Reply:
        return Reply(dialog=guests.dialog(self.table, self.bench.site))

    def on_network(self) -> None:
        with self.table.changing():
            self.table.company.network = True

    def on_switch(self, to: str) -> Reply:
        if not self._may_leave:
            raise Refusal("no_review", table_words.SWITCHED_OFF)
        return super().on_switch(to)

    def on_probe(self, cell: Hex, origin: Hex | None, seat: int | None = None) -> None:
        self.table.expect_turn(self._own(seat), self.seen)
        super().on_probe(cell, origin)

    def on_hint(self, seat: int | None) -> None:
        self.table.expect_turn(self._own(seat), self.seen)
        if not self.table.aids.hints:
            raise Refusal("no_hints", table_words.SWITCHED_OFF)
        if not self._counsel.hint_wanted and self.position.to_move is not None:
            self._counsel = Counsel(hint_wanted=True)

    def on_undo(self, seat: int | None) -> None:
        self._own(seat)
        if self._result_stands:
            raise Refusal("no_undo", table_words.SWITCHED_OFF)
        self.table.undo(self.seats, revision=self.seen)

    def on_redo(self, seat: int | None) -> None:
        self._own(seat)
        self.table.redo(self.seats, revision=self.seen)

    def on_lay_rest(self) -> None:
        self.table.lay_rest(revision=self.seen)

    def on_pause(self, on: bool) -> None:
        if on:
            self.table.pause()
        else:
            self.table.go_on()

    def on_come_back(self) -> None:
        self.table.come_back()

    def on_step(self) -> None:
        self.table.pause(step=True)

    def on_learn(self) -> Reply:
        if self.table.seats.guests:
            raise Refusal("guests", words.NOT_NOW)
        return Reply(switch=mode_named("learn")(self.bench))

    def on_help(self) -> Reply:
        reply = super().on_help()
        if reply.dialog and not self.table.seats.guests:
            offer = controls.form([], controls.button(words.OFFER, "learn", icon="star"))
            reply.dialog["blocks"] = [offer, *reply.dialog["blocks"]]
        return reply

    def on_ladder(self) -> Reply:
        return Reply(dialog=ladder.dialog(self.bench.profile))

    def on_challenge(self, rung: int) -> None:
        ladder.challenge(self.table, between(rung, RUNGS[0], RUNGS[-1]))

    def on_setup(self) -> Reply:
        return Reply(dialog=new_game.dialog(self.table))

    def on_new_game(
        self,
        seats: list[str],
        names: list[str],
        sheep: list[int | None],
        field: str,
        tiles: int,
        first: int,
        victory: Victory,
    ) -> None:
        taken, called = new_game.read_players(self.table, seats, names)
        form = new_game.Form(len(called), sheep, field, tiles, first, victory)
        self.table.replace(
            new_game.read_game(self.table, form, called), taken, handmade=field == "same" and self.table.handmade
        )

    def on_reseat(self, seats: list[str], names: list[str]) -> None:
        taken, called = new_game.read_players(self.table, seats, names)
        if len(called) != self.game.start.players:
            raise Refusal("other_players", words.OTHER_PLAYERS(count=self.game.start.players))
        with self.table.changing():
            self.game.names = called
            self.table.reseat(taken)

    def view(self) -> View:
        node, table, names, seats, counsel = self.node, self.table, self.names, self.seats, self._counsel
        position, thinker, coordinates = node.position, table.thinker, self.bench.coordinates
        view = position_view(node, names, may_move=self._has_turn and not counsel.doubted)
        view.actions = self._actions()
        self.annotated(view.scene)
        if thinker:
            view.status = words.THINKING(name=table.name_to_move)
        counsel.show(view, position, names)
        details = [new_game.description(sitter) for sitter in table.seats.sitters]
        if table.seats.guests:
            guests.show(view, details, table, seats)
        entries = [list_entry(step, coordinates) for step in node.path()[1:]]
        view = replace(
            view,
            acting=position.to_move if position.to_move in seats else min(seats, default=None),
            busy=bool(thinker) or view.busy,
            panel=[
                *self._offer_to_learn(),
                ladder.with_faces(players_table(position, names, details), table),
                *(guests.host_blocks(table, self.bench.site) if self.bench.seats is None else []),
                self._aid_buttons(),
                *ladder.offer_of_another_rival(table),
                moves_list(entries, node, clickable=False),
                *self.who_plays(),
            ],
            tools=[
                controls.button(words.NEW, "setup", icon="plus", look="tool"),
                OPEN_TOOL,
                SAVE_TOOL,
                DRAW_TOOL,
                self.coordinates_tool(),
                self.help_tool(),
            ],
        )
        return self.framed(view)

    def framed(self, view: View) -> View:
        view = super().framed(view)
        if not self._may_leave:
            del view.panel[0]
        return view

    def _offer_to_learn(self) -> list[Block]:
        """Until the first sheep have run, to whoever has neither learned nor played."""
        learner, seats = self.bench.profile.learner, self.table.seats
        is_new = not learner.games and len(learner.steps) < len(learn_words.STEPS)
        is_early = self.position.phase in ("laying", "placing") and seats.people and not seats.guests
        return (
            [controls.button(words.OFFER, "learn", icon="star")]
            if is_new and is_early and self.bench.offers_steps
            else []
        )

    def _aid_buttons(self) -> Block:
        table, aids, buttons = self.table, self.table.aids, []
        if aids.undo and not self._result_stands:
            back, on = bool(table.undo_target(self.seats)), bool(table.redo_target(self.seats))
            buttons.append(controls.button(board_words.UNDO, "undo", icon="undo", enabled=back, keys=["u"]))
            if not table.seats.guests:
                buttons.append(
                    controls.button(board_words.REDO, "redo", icon="redo", look="icon", enabled=on, keys=["U"])
                )
        if aids.hints:
            buttons.append(controls.button(board_words.HINT, "hint", icon="hint", enabled=self._has_turn, keys=["h"]))
        if aids.coach is not False:
            buttons.append(controls.button(words.COACH, "coach", {"on": not aids.coach}, pressed=bool(aids.coach)))
        return controls.row(*buttons)

    def _actions(self) -> list[Block]:
        phase, table = self.position.phase, self.table
        if phase == "over":
            return [
                controls.button(words.NEW_GAME, "setup", icon="plus", look="primary")
                if ladder.challenger(table) is None
                else ladder.next_game_button(self.bench.profile, table),
                controls.button(words.LOOK_BACK, "switch", {"to": "review"}, icon="look"),
            ]
        actions: list[Block] = []
        waiting = table.bots_wait
        if self.tree.cursor is not self.tree.in_play:
            actions.append(controls.button(words.TO_LATEST, "come_back", icon="last", look="primary"))
        if table.only_bots or (waiting and table.bot_to_move) or table.is_looked_through:
            label, icon = (words.RESUME, "play") if waiting else (words.PAUSE, "pause")
            actions.append(controls.button(label, "pause", {"on": not waiting}, icon=icon, keys=["p"]))
        if table.only_bots:
            actions.append(controls.button(words.STEP, "step", icon="last", keys=["."]))
        if phase == "laying":
            actions.append(controls.button(words.LAY_REST, "lay_rest", icon="dice"))
        return actions
