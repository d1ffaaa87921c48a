"""Playing a game, with people and bots."""

from dataclasses import replace
from typing import Any

from vollschaf._base.text import Words, _, joined
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.games.game_mode import GameMode
from vollschaf._boards.games.invitation import whole_link
from vollschaf._boards.games.own_mistakes import judging_task
from vollschaf._boards.games.position_view import list_entry, moves_list, players_table, position_view, seats_out
from vollschaf._boards.games.table_mode import OPEN_TOOL, SAVE_TOOL
from vollschaf._boards.mode import DRAW_TOOL, mode_named
from vollschaf._boards.people.learner import FIRST_STEP_COUNT
from vollschaf._boards.play import guests, ladder, new_game
from vollschaf._boards.play.coaching import Coaching
from vollschaf._boards.play.remarks import rival_at, show_ending
from vollschaf._boards.requests import Reply, among, between
from vollschaf._boards.simple_screen import hand_on_a_choice
from vollschaf._boards.table import Refusal, SlowTask
from vollschaf._boards.views import Block, Button, View
from vollschaf._engine.bots import RUNGS
from vollschaf._records import Game
from vollschaf._records.tree import Tree
from vollschaf._rules import LayTile, Move
from vollschaf._rules.moves import as_move
from vollschaf._rules.variants import Victory
from vollschaf.hexes import Hex


class Play(GameMode):
    NAME = "play"
    LETS_BOTS_PLAY = True
    NEEDS_CURRENT_VIEW = GameMode.NEEDS_CURRENT_VIEW | {"hint", "undo", "redo", "lay_rest", "agree", "insist"}

    def __init__(self, context: ViewerContext) -> None:
        super().__init__(context)
        self._coaching = Coaching()
        self._known = self.tree, max(self.tree.nodes)  # Moves with higher numbers are made at this board.
        self._warned_of: Tree | None = None  # The game in which the player has moved, knowing that it earns no star.
        ladder.follow_match(context)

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

    @property
    def shows_secrets(self) -> bool:
        return bool(self.table.guests.links.by_seat)

    def entered(self) -> None:
        self.table.return_to_play()

    def alerts(self) -> list[Words]:
        if self.context.seats is not None:
            return super().alerts()
        occupants = zip(self.names, self.table.seats.occupants, strict=False)
        absent = (
            _(
                "{name} was played by {bot}, which this board doesn't have. A person can move for it.",
                name=name,
                bot=one.own_name,
            )
            for name, one in occupants
            if one.own_name and not one.bot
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
        if tree is self.tree and self.node.number > newest and self.node.seat in self.table.seats.people:
            self.context.profile.note_beginning()
        if tree is not self.tree:
            self._known = self.tree, max(self.tree.nodes)
        ladder.follow_match(self.context)

    def task(self) -> SlowTask | None:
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
        self.context.coach = None if on is None else bool(on)
        self.table.allowed_help.coach = self.context.coach

    def _own(self, seat: int | None) -> int:
        if seat is None or seat not in self.seats:
            raise Refusal("not_your_seat", _("You can't move for that colour."))
        return seat

    def _make_move(self, move: Move) -> None:
        self.table.play(move, seat=self.position.to_move or 0, revision=self.shown_key)

    def on_move(self, move: str, seat: int | None) -> None:
        chosen = as_move(move)
        if self._star_warning:
            self._warned_of = self.tree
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
            raise Refusal("no_coach", _("That is switched off in this game."))
        self.table.mark_changed()
        self.table.allowed_help.coach = on or None
        self.table.coach_is_wanted = on
        return Reply(_("The coach will warn you before a big mistake.") if on else "")

    def on_agree(self, yes: bool) -> None:
        self.table.answer_undo_request(self.seats, yes=yes, revision=self.shown_key)

    def on_invite(self) -> Reply:
        return Reply(dialog=guests.dialog(self.table, self.context.site))

    def on_network(self) -> None:
        self.table.mark_changed()
        self.table.guests.network = True

    def on_switch(self, to: str) -> Reply:
        if not self._may_leave:
            raise Refusal("no_review", _("That is switched off in this game."))
        return super().on_switch(to)

    def on_probe(self, cell: Hex, origin: Hex | None, seat: int | None = None) -> None:
        self.table.expect_turn(self._own(seat), self.shown_key)
        super().on_probe(cell, origin)

    def on_hint(self, seat: int | None) -> None:
        self.table.expect_turn(self._own(seat), self.shown_key)
        if not self.table.allowed_help.hints:
            raise Refusal("no_hints", _("That is switched off in this game."))
        if not self._coaching.hint_wanted and self.position.to_move is not None:
            self._coaching = Coaching(hint_wanted=True)

    def on_undo(self, seat: int | None) -> None:
        self._own(seat)
        if self._result_stands:
            raise Refusal("no_undo", _("That is switched off in this game."))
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
            raise Refusal("guests", _("The first steps can't be opened at a table with guests."))
        return Reply(switch=mode_named("learn")(self.context))

    def on_help(self) -> Reply:
        reply = super().on_help()
        if reply.dialog and not self.table.seats.guests:
            offer = controls.form([], controls.button(_("New here? Learn to play"), "learn", icon="star"))
            reply.dialog["blocks"] = [offer, *reply.dialog["blocks"]]
        return reply

    def on_ladder(self) -> Reply:
        return Reply(dialog=ladder.dialog(self.context.profile, self.table))

    def on_challenge(self, rung: int) -> None:
        ladder.challenge(self.context.profile, self.table, between(rung, RUNGS[0], RUNGS[-1]))

    def on_again(self) -> None:
        game = Game(self.game.start, names=self.game.names)
        self.table.replace(game, self.table.seats.afresh(), custom_start=self.table.custom_start)

    def on_duel(self, key: str) -> None:
        profile = self._kept_profile()
        rival = profile.family.players[among(key, profile.family.players.keys() - {profile.key})]
        ladder.duel(self.table, profile.learner, rival)

    def on_setup(self) -> Reply:
        return Reply(dialog=new_game.dialog(self.table, self.given_names))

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
        taken, called = ladder.seated(self.context.profile, *new_game.read_players(self.table, seats, names))
        form = new_game.NewGameForm(len(called), sheep, field, tiles, first, victory)
        self.table.replace(
            new_game.read_game(self.table, form, called),
            taken,
            custom_start=field == "same" and self.table.custom_start,
        )

    def on_reseat(self, seats: list[str], names: list[str]) -> None:
        taken, called = ladder.seated(self.context.profile, *new_game.read_players(self.table, seats, names))
        if len(called) != self.game.start.players:
            raise Refusal(
                "other_players",
                _(
                    "This game is for {count} players. Start a new one for another number.",
                    count=self.game.start.players,
                ),
            )
        self.game.names = called
        is_swap = taken.records() != self.table.seats.records() and bool(self.position.stacks or self.node.children)
        before = self.table.seats
        self.table.reseat(replace(before, occupants=taken.occupants, swapped=is_swap or before.swapped))

    def view(self) -> View:
        node, table, names, seats, coaching = self.node, self.table, self.names, self.seats, self._coaching
        position, thinking_bot, coordinates = node.position, table.thinking_bot, self.context.coordinates
        view = position_view(node, names, may_move=self._has_turn and not coaching.move_to_check)
        view.actions = self._actions()
        self.with_marks(view.scene)
        if thinking_bot:
            view.status = _("{name} is thinking", name=table.name_to_move)
        routine = view.status, view.prompt
        coaching.show(view, position, names, has_hand=self.context.simple)
        show_ending(view, position, seats & table.seats.people, names)
        if (seat := ladder.challenger(table)) is not None and (rung := ladder.rival_rung(table)):
            view.rival = rival_at(node, 1 - seat, rung, names[1 - seat])
        if not self.context.simple:
            view.prompt = joined([view.prompt, self._missing_star])
        # Reading the same instruction at every turn would drown the coach and the rival.
        coach_says = [text for text in (view.status, view.prompt) if text not in routine and not view.busy]
        remark = view.rival["remark"] if view.rival else ""
        warning = self._star_warning
        view.news = joined([view.news, warning])
        view.spoken = [view.status, view.prompt, remark] if view.ending else coach_says or [warning or remark]
        details = list(map(new_game.description, table.seats.occupants, self.game.names))
        if table.seats.guests:
            guests.show(view, details, table, seats)
        aids = self._aid_buttons()
        if self.context.simple:
            self._say_one_sentence(view, coach_says)
            aids = self._simplify(view, aids)
        entries = [list_entry(step, coordinates) for step in node.path()[1:]]
        view = replace(
            view,
            acting=position.to_move if position.to_move in seats else min(seats, default=None),
            busy=bool(thinking_bot) or view.busy,
            panel=[
                *view.panel,
                *self._offer_to_learn(),
                ladder.with_faces(players_table(position, names, details), table, self.context.profile, seats),
                *(guests.host_blocks(table, self.context.site) if self.context.seats is None else []),
                controls.row(*aids),
                *ladder.offer_of_another_rival(table),
                moves_list(entries, node, clickable=False),
                *self.who_plays(),
            ],
            tools=[
                controls.button(_("New"), "setup", icon="plus", look="tool"),
                OPEN_TOOL,
                SAVE_TOOL,
                DRAW_TOOL,
                self.coordinates_tool(),
                self.help_tool(),
            ],
        )
        return self.with_tabs(view)

    @property
    def _missing_star(self) -> Words:
        return ladder.missing_star(self.context.profile.learner, self.table) if self.context.seats is None else ""

    @property
    def _star_warning(self) -> Words:
        """It stands until the player's next move, where stars are kept."""
        profile = self.context.profile
        is_news = profile.path and self.context.seats is None and self._warned_of is not self.tree
        if is_news and ladder.star_is_out_of_reach(profile.learner, self.table):
            return _("This game can't earn a star, but a new one can.")
        return ""

    def _say_one_sentence(self, view: View, coach_says: list[Words]) -> None:
        """Chooses what a child's screen says. Comfort comes from the rival, and other things wait in the panel."""
        undo_request = self.table.undo_request
        if view.ending and self._missing_star:
            view.sentence = _("You win, but this game earns no star.")
            view.spoken, view.panel = [view.sentence], [controls.text(self._missing_star)]
        elif view.ending:
            view.sentence = view.status
            if view.prompt and view.rival:
                view.rival["remark"], view.spoken = view.prompt, [view.status, view.prompt]
            elif view.prompt:
                view.panel = [controls.text(view.prompt)]
        elif undo_request and undo_request.waiting_for & self.seats:
            view.sentence = view.prompt
        elif coach_says:
            view.sentence = coach_says[-1]
        elif warning := self._star_warning:
            view.sentence = warning
        elif view.news and not view.rival and len(seats_out(self.position)) == 1 and not undo_request:
            view.sentence = view.news
        else:
            view.sentence = view.status

    def _simplify(self, view: View, aids: list[Button]) -> list[Button]:
        """Gives a child's screen its hand and its buttons, and returns the aids that are left for the panel."""
        hint, is_early = self._coaching.hint, self.node.ply < 2 * self.position.players
        if (hint or (self._is_new and is_early)) and view.choices["kind"] != "none":
            view.hand = hand_on_a_choice(view, hint.move if hint else None)
        if view.actions:
            return aids
        view.actions = [aid for aid in aids if aid["request"]["type"] in ("undo", "hint")]
        return [aid for aid in aids if aid not in view.actions]

    @property
    def _is_new(self) -> bool:
        """Whether the player has neither learned the rules nor finished a game."""
        learner = self.context.profile.learner
        return not learner.activities_of("game") and len(learner.steps) < FIRST_STEP_COUNT

    def with_tabs(self, view: View) -> View:
        view = super().with_tabs(view)
        if not self._may_leave:
            del view.panel[0]
        return view

    def _offer_to_learn(self) -> list[Block]:
        """Offers the first steps to a player who has neither learned nor played, until the first sheep move."""
        seats = self.table.seats
        is_early = self.position.phase in ("laying", "placing") and seats.people and not seats.guests
        return (
            [controls.button(_("New here? Learn to play"), "learn", icon="star")]
            if self._is_new and is_early and self.context.offers_steps
            else []
        )

    def _aid_buttons(self) -> list[Button]:
        table, allowed_help, buttons = self.table, self.table.allowed_help, []
        if allowed_help.undo and not self._result_stands:
            back, on = bool(table.undo_target(self.seats)), bool(table.redo_target(self.seats))
            buttons.append(controls.button(_("Undo"), "undo", icon="undo", enabled=back, keys=["u"]))
            if not table.seats.guests:
                buttons.append(controls.button(_("Redo"), "redo", icon="redo", look="icon", enabled=on, keys=["U"]))
        if allowed_help.hints:
            buttons.append(controls.button(_("Hint"), "hint", icon="hint", enabled=self._has_turn, keys=["h"]))
        if allowed_help.coach is not False:
            buttons.append(
                controls.button(_("Coach"), "coach", {"on": not allowed_help.coach}, pressed=bool(allowed_help.coach))
            )
        return buttons

    def _actions(self) -> list[Block]:
        phase, table = self.position.phase, self.table
        if phase == "over":
            return [
                ladder.next_game_button(self.context.profile.learner, table),
                controls.button(_("Look back"), "switch", {"to": "review"}, icon="look"),
            ]
        actions: list[Block] = []
        waiting = table.bots_wait
        if self.tree.cursor is not self.tree.in_play:
            actions.append(controls.button(_("To the latest move"), "come_back", icon="last", look="primary"))
        if table.only_bots or (waiting and table.bot_to_move) or table.host_is_browsing:
            label, icon = (_("Go on"), "play") if waiting else (_("Pause"), "pause")
            actions.append(controls.button(label, "pause", {"on": not waiting}, icon=icon, keys=["p"]))
        if table.only_bots:
            actions.append(controls.button(_("One move"), "step", icon="last", keys=["."]))
        if phase == "laying":
            actions.append(controls.button(_("Lay the rest at random"), "lay_rest", icon="dice"))
        return actions
