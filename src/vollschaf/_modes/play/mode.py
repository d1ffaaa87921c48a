"""Playing a game, with people and bots."""

from dataclasses import replace
from functools import partial

from vollschaf._bots import bot, bot_steps
from vollschaf._modes.base import controls
from vollschaf._modes.base.bench import Bench
from vollschaf._modes.base.mode import DRAW_TOOL
from vollschaf._modes.base.requests import Reply
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.games.game_mode import GameMode
from vollschaf._modes.games.position_view import list_entry, moves_list, players_table, position_view, suggest
from vollschaf._modes.games.table_mode import OPEN_TOOL, SAVE_TOOL
from vollschaf._modes.play import new_game
from vollschaf._rules import Move, Position
from vollschaf._rules.variants import Victory
from vollschaf._table import Refusal, Steps, Task
from vollschaf._text import Words
from vollschaf._text import board as board_words
from vollschaf._text import play as words
from vollschaf._text.game import move_entry
from vollschaf.hexes import Hex

HINT_SECONDS = 1.0


class Play(GameMode):
    NAME = "play"
    LETS_BOTS_PLAY = True
    NEEDS_CURRENT_VIEW = GameMode.NEEDS_CURRENT_VIEW | {"hint", "undo", "redo", "lay_rest"}

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._hint_wanted = False
        self._hint: Move | None = None

    @property
    def seats(self) -> frozenset[int]:
        """Those that this viewer may move."""
        everyone = frozenset(range(self.game.start.players))
        return everyone - self.table.seats.guests if self.bench.seats is None else self.bench.seats

    @property
    def _has_turn(self) -> bool:
        return self.position.to_move in self.seats and not self.table.thinker

    def entered(self) -> None:
        self.table.go_on()

    def alerts(self) -> list[Words]:
        sitters = zip(self.names, self.table.seats.sitters, strict=False)
        absent = (
            words.BOT_MISSING(name=name, bot=one.own_name) for name, one in sitters if one.own_name and not one.bot
        )
        return [*super().alerts(), self.table.trouble, *absent]

    def moved_on(self) -> None:
        super().moved_on()
        self._hint, self._hint_wanted, self.alert = None, False, ""

    def task(self) -> Task | None:
        return Task(self.seen, partial(self._find_hint, self.position)) if self._hint_wanted else None

    def _find_hint(self, position: Position) -> Steps:
        move = yield from bot_steps(bot("strong", seconds=HINT_SECONDS), position)
        yield partial(self._show_hint, move)

    def _show_hint(self, move: Move) -> None:
        self._hint, self._hint_wanted = move, False

    def task_failed(self, error: BaseException) -> None:
        super().task_failed(error)
        self._hint_wanted = False

    def _own(self, seat: int | None) -> int:
        if seat is None or seat not in self.seats:
            raise Refusal("not_your_seat", words.NOT_YOUR_SEAT)
        return seat

    def on_move(self, move: str, seat: int | None) -> None:
        self.table.play(move, seat=self._own(seat), revision=self.seen)

    def on_probe(self, cell: Hex, origin: Hex | None, seat: int | None = None) -> None:
        self.table.expect_turn(self._own(seat), self.seen)
        super().on_probe(cell, origin)

    def on_hint(self, seat: int | None) -> None:
        self.table.expect_turn(self._own(seat), self.seen)
        self._hint_wanted = self._hint is None and self.position.to_move is not None

    def on_undo(self, seat: int | None) -> None:
        self._own(seat)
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

    def on_step(self) -> None:
        self.table.pause(step=True)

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
        node, table, names, seats = self.node, self.table, self.names, self.seats
        position, thinker, coordinates = node.position, table.thinker, self.bench.coordinates
        view = position_view(node, names, may_move=self._has_turn)
        self.annotated(view.scene)
        if thinker:
            view.status = words.THINKING(name=table.name_to_move)
        elif self._hint:
            suggest(view, self._hint, "purple")
            view.prompt = words.HINT_IS(move=move_entry(self._hint, coordinates))
        elif self._hint_wanted:
            view.prompt = words.HINT_COMING
        details = [new_game.description(sitter) for sitter in table.seats.sitters]
        entries = [list_entry(step, coordinates) for step in node.path()[1:]]
        view = replace(
            view,
            acting=position.to_move if position.to_move in seats else min(seats, default=None),
            busy=bool(thinker) or self._hint_wanted,
            actions=self._actions(),
            panel=[
                players_table(position, names, details),
                self._history_buttons(),
                moves_list(entries, node, clickable=False),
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

    def _history_buttons(self) -> Block:
        back, on = self.table.undo_target(self.seats), self.table.redo_target(self.seats)
        return controls.row(
            controls.button(board_words.UNDO, "undo", icon="undo", enabled=bool(back), keys=["u"]),
            controls.button(board_words.REDO, "redo", icon="redo", enabled=bool(on), keys=["U"]),
            controls.button(board_words.HINT, "hint", icon="hint", enabled=self._has_turn, keys=["h"]),
        )

    def _actions(self) -> list[Block]:
        phase, table = self.position.phase, self.table
        if phase == "over":
            return [
                controls.button(words.NEW_GAME, "setup", icon="plus", look="primary"),
                controls.button(words.LOOK_BACK, "switch", {"to": "review"}, icon="look"),
            ]
        actions: list[Block] = []
        waiting = table.bots_wait
        if table.only_bots or (waiting and table.bot_to_move):
            label, icon = (words.RESUME, "play") if waiting else (words.PAUSE, "pause")
            actions.append(controls.button(label, "pause", {"on": not waiting}, icon=icon, keys=["p"]))
        if table.only_bots:
            actions.append(controls.button(words.STEP, "step", icon="last", keys=["."]))
        if phase == "laying":
            actions.append(controls.button(words.LAY_REST, "lay_rest", icon="dice"))
        return actions
