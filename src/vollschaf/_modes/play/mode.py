"""Playing a game, with people and bots."""

from dataclasses import replace
from typing import Any

from vollschaf._base.text import Words
from vollschaf._bots import RUNGS
from vollschaf._modes import mode_named
from vollschaf._modes.base import controls
from vollschaf._modes.base import words as board_words
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import DRAW_TOOL
from vollschaf._modes.base.requests import Reply, among, between
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.games.game_mode import GameMode
from vollschaf._modes.games.invitation import whole_link
from vollschaf._modes.games.own_mistakes import judging_task
from vollschaf._modes.games.position_view import list_entry, moves_list, players_table, position_view
from vollschaf._modes.games.table_mode import OPEN_TOOL, SAVE_TOOL
from vollschaf._modes.learn import words as learn_words
from vollschaf._modes.play import guests, ladder, new_game, words
from vollschaf._modes.play.coaching import Coaching
from vollschaf._modes.play.ending import show_ending
from vollschaf._modes.play.rival import rival_at
from vollschaf._records import Game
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

    def __init__(self, context: ViewerContext) -> None:
        super().__init__(context)
        self._coaching = Coaching()
        self._known = self.tree, max(self.tree.nodes)  # Moves with higher numbers are made at this board.

    @property
    def seats(self) -> frozenset[int]:
        """The seats that this viewer may move."""
        everyone = frozenset(range(self.game.start.players))
        return everyone - self.table.seats.guests if self.context.seats is None else self.context.seats

    @property
    def names(self) -> list[Words]:
        """The only person at the table goes by the name in the profile, unless their seat has a name."""
        people, own_name = self.table.seats.people, self.context.profile.learner.name
        lone = people if len(people) == 1 and people <= self.seats else ()
        given = [name or (own_name if seat in lone else "") for seat, name in enumerate(self.game.names)]
        return self.table.seats.names(given)

    @property
    def _has_turn(self) -> bool:
        return self.position.to_move in self.seats and not self.table.thinking_bot and not self.table.host_is_browsing

    @property
    def _result_stands(self) -> bool:
        """The end of a game can't be undone in a class, or by a guest who has no opponent to ask."""
        is_alone = self.context.seats is not None and len(self.table.seats.people) == 1
        return self.position.to_move is None and (is_alone or self.table.results_are_final)

    @property
    def _may_leave(self) -> bool:
        """While hints or undo are switched off, the players may not get them by switching to the review."""
        return (self.table.allowed_help.hints and self.table.allowed_help.undo) or self.position.to_move is None

    def entered(self) -> None:
        if self.table.seats.guests:
            self.table.return_to_play()
        else:
            self.table.resume_from_cursor()

    def alerts(self) -> list[Words]:
        if self.context.seats is not None:
            return super().alerts()
        occupants = zip(self.names, self.table.seats.occupants, strict=False)
        absent = (
            words.BOT_MISSING(name=name, bot=one.own_name) for name, one in occupants if one.own_name and not one.bot
        )
        return [*super().alerts(), self.table.problem, self.table.guests.links.problem, *absent]

    def traits(self) -> dict[str, Any]:
        links, site = self.table.guests.links, self.context.site
        invitations = {seat: whole_link(link, site) for seat, link in links.by_seat.items()}
        watching = whole_link(links.watching, site) or None
        return super().traits() | vars(self.table.allowed_help) | {"invitations": invitations, "watch_link": watching}

    def state_changed(self) -> None:
        super().state_changed()
        self._coaching, self.alert = Coaching(), ""
        tree, newest = self._known
        if tree is not self.tree or self.position.to_move is None:
            self._known = self.tree, max(self.tree.nodes)
            if tree is self.tree and self.node.number > newest and self.context.seats is None:
                ladder.note_result(self.context.profile, self.table, self.seats)

    def task(self) -> Task | None:
        return self._coaching.task(self.position, self._make_move) or judging_task(self.context.profile)

    def task_failed(self, error: BaseException) -> None:
        super().task_failed(error)
        self._coaching = Coaching()

    def set_hints(self, on: bool) -> None:
        self.table.mark_changed()
        self.table.allowed_help.hints = bool(on)

    def set_undo(self, on: bool) -> None:
        self.table.mark_changed()
        self.table.allowed_help.undo = bool(on)

    def set_coach(self, on: bool | None) -> None:
        self.table.mark_changed()
        self.table.allowed_help.coach = None if on is None else bool(on)

    def _own(self, seat: int | None) -> int:
        if seat is None or seat not in self.seats:
            raise Refusal("not_your_seat", words.NOT_YOUR_SEAT)
        return seat

    def _make_move(self, move: Move) -> None:
        self.table.play(move, seat=self.position.to_move or 0, revision=self.shown_key)

    def on_move(self, move: str, seat: int | None) -> None:
        chosen = as_move(move)
        if not self.table.allowed_help.coach or isinstance(chosen, LayTile):
            return self.table.play(chosen, seat=self._own(seat), revision=self.shown_key)
        self.table.expect_turn(self._own(seat), self.shown_key)
        self.position.after(chosen)
        self._coaching = Coaching(move_to_check=chosen)
        return None

    def on_insist(self, yes: bool) -> None:
        coaching, self._coaching = self._coaching, Coaching()
        if yes and coaching.move_to_check:
            self._make_move(coaching.move_to_check)

    def on_coach(self, on: bool) -> Reply:
        if self.table.allowed_help.coach is False:
            raise Refusal("no_coach", table_words.SWITCHED_OFF)
        self.set_coach(on or None)
        self.table.coach_is_wanted = on
        return Reply(words.COACH_ON if on else "")

    def on_agree(self, yes: bool) -> None:
        self.table.answer_undo_request(self.seats, yes=yes, revision=self.shown_key)

    def on_invite(self) -> Reply:
        return Reply(dialog=guests.dialog(self.table, self.context.site))

    def on_network(self) -> None:
        self.table.mark_changed()
        self.table.guests.network = True

    def on_switch(self, to: str) -> Reply:
        if not self._may_leave:
            raise Refusal("no_review", table_words.SWITCHED_OFF)
        return super().on_switch(to)

    def on_probe(self, cell: Hex, origin: Hex | None, seat: int | None = None) -> None:
        self.table.expect_turn(self._own(seat), self.shown_key)
        super().on_probe(cell, origin)

    def on_hint(self, seat: int | None) -> None:
        self.table.expect_turn(self._own(seat), self.shown_key)
        if not self.table.allowed_help.hints:
            raise Refusal("no_hints", table_words.SWITCHED_OFF)
        if not self._coaching.hint_wanted and self.position.to_move is not None:
            self._coaching = Coaching(hint_wanted=True)

    def on_undo(self, seat: int | None) -> None:
        self._own(seat)
        if self._result_stands:
            raise Refusal("no_undo", table_words.SWITCHED_OFF)
        self.table.undo(self.seats, revision=self.shown_key)

    def on_redo(self, seat: int | None) -> None:
        self._own(seat)
        self.table.redo(self.seats, revision=self.shown_key)

    def on_lay_rest(self) -> None:
        self.table.lay_rest(revision=self.shown_key)

    def on_pause(self, on: bool) -> None:
        if on:
            self.table.pause()
        else:
            self.table.resume_from_cursor()

    def on_come_back(self) -> None:
        self.table.return_to_play()

    def on_step(self) -> None:
        self.table.pause(step=True)

    def on_learn(self) -> Reply:
        if self.table.seats.guests:
            raise Refusal("guests", words.NOT_NOW)
        return Reply(switch=mode_named("learn")(self.context))

    def on_help(self) -> Reply:
        reply = super().on_help()
        if reply.dialog and not self.table.seats.guests:
            offer = controls.form([], controls.button(words.OFFER, "learn", icon="star"))
            reply.dialog["blocks"] = [offer, *reply.dialog["blocks"]]
        return reply

    def on_ladder(self) -> Reply:
        return Reply(dialog=ladder.dialog(self.context.profile, self.table))

    def on_challenge(self, rung: int) -> None:
        ladder.challenge(self.table, between(rung, RUNGS[0], RUNGS[-1]))

    def on_again(self) -> None:
        self.table.replace(Game(self.game.start, names=self.game.names), custom_start=self.table.custom_start)

    def on_duel(self, key: str) -> None:
        profile = self._kept_profile()
        rival = profile.family.learners[among(key, profile.family.learners.keys() - {profile.key})]
        ladder.duel(self.table, [profile.learner.name, rival.name])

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
            new_game.read_game(self.table, form, called),
            taken,
            custom_start=field == "same" and self.table.custom_start,
        )

    def on_reseat(self, seats: list[str], names: list[str]) -> None:
        taken, called = new_game.read_players(self.table, seats, names)
        if len(called) != self.game.start.players:
            raise Refusal("other_players", words.OTHER_PLAYERS(count=self.game.start.players))
        self.game.names = called
        self.table.reseat(taken)

    def view(self) -> View:
        node, table, names, seats, coaching = self.node, self.table, self.names, self.seats, self._coaching
        position, thinking_bot, coordinates = node.position, table.thinking_bot, self.context.coordinates
        view = position_view(node, names, may_move=self._has_turn and not coaching.move_to_check)
        view.actions = self._actions()
        self.with_marks(view.scene)
        if thinking_bot:
            view.status = words.THINKING(name=table.name_to_move)
        routine = view.status, view.prompt
        coaching.show(view, position, names)
        show_ending(view, position, seats & table.seats.people, names)
        if (seat := ladder.challenger(table)) is not None and (rung := ladder.rival_rung(table)):
            view.rival = rival_at(node, 1 - seat, rung, names[1 - seat])
        # Reading the same instruction at every turn would drown the coach and the rival.
        coach_says = [text for text in (view.status, view.prompt) if text not in routine and not view.busy]
        remark = view.rival["remark"] if view.rival else ""
        view.spoken = [view.status, view.prompt, remark] if view.ending else coach_says or [remark]
        details = list(map(new_game.description, table.seats.occupants, self.game.names))
        if table.seats.guests:
            guests.show(view, details, table, seats)
        entries = [list_entry(step, coordinates) for step in node.path()[1:]]
        view = replace(
            view,
            acting=position.to_move if position.to_move in seats else min(seats, default=None),
            busy=bool(thinking_bot) or view.busy,
            panel=[
                *self._offer_to_learn(),
                ladder.with_faces(players_table(position, names, details), table),
                *(guests.host_blocks(table, self.context.site) if self.context.seats is None else []),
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
        return self.with_tabs(view)

    def with_tabs(self, view: View) -> View:
        view = super().with_tabs(view)
        if not self._may_leave:
            del view.panel[0]
        return view

    def _offer_to_learn(self) -> list[Block]:
        """Offers the first steps to a player who has neither learned nor played, until the first sheep move."""
        learner, seats = self.context.profile.learner, self.table.seats
        is_new = not learner.activities_of("game") and len(learner.steps) < len(learn_words.STEPS)
        is_early = self.position.phase in ("laying", "placing") and seats.people and not seats.guests
        return (
            [controls.button(words.OFFER, "learn", icon="star")]
            if is_new and is_early and self.context.offers_steps
            else []
        )

    def _aid_buttons(self) -> Block:
        table, allowed_help, buttons = self.table, self.table.allowed_help, []
        if allowed_help.undo and not self._result_stands:
            back, on = bool(table.undo_target(self.seats)), bool(table.redo_target(self.seats))
            buttons.append(controls.button(board_words.UNDO, "undo", icon="undo", enabled=back, keys=["u"]))
            if not table.seats.guests:
                buttons.append(
                    controls.button(board_words.REDO, "redo", icon="redo", look="icon", enabled=on, keys=["U"])
                )
        if allowed_help.hints:
            buttons.append(controls.button(board_words.HINT, "hint", icon="hint", enabled=self._has_turn, keys=["h"]))
        if allowed_help.coach is not False:
            buttons.append(
                controls.button(words.COACH, "coach", {"on": not allowed_help.coach}, pressed=bool(allowed_help.coach))
            )
        return controls.row(*buttons)

    def _actions(self) -> list[Block]:
        phase, table = self.position.phase, self.table
        if phase == "over":
            return [
                ladder.next_game_button(table),
                controls.button(words.LOOK_BACK, "switch", {"to": "review"}, icon="look"),
            ]
        actions: list[Block] = []
        waiting = table.bots_wait
        if self.tree.cursor is not self.tree.in_play:
            actions.append(controls.button(words.TO_LATEST, "come_back", icon="last", look="primary"))
        if table.only_bots or (waiting and table.bot_to_move) or table.host_is_browsing:
            label, icon = (words.RESUME, "play") if waiting else (words.PAUSE, "pause")
            actions.append(controls.button(label, "pause", {"on": not waiting}, icon=icon, keys=["p"]))
        if table.only_bots:
            actions.append(controls.button(words.STEP, "step", icon="last", keys=["."]))
        if phase == "laying":
            actions.append(controls.button(words.LAY_REST, "lay_rest", icon="dice"))
        return actions
