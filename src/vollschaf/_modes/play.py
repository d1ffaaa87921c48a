"""Playing a game, with people and bots."""

from dataclasses import replace
from functools import partial
from random import Random
from time import monotonic

from vollschaf._bots import Bot, bot, bot_steps
from vollschaf._drawing.scene import Data
from vollschaf._modes import controls
from vollschaf._modes.game_mode import OPEN_TOOL, GameMode, list_entry
from vollschaf._modes.mode import DRAW_TOOL, Steps, Task, View
from vollschaf._modes.new_game import new_game_dialog, read_new_game
from vollschaf._modes.position_view import players_table, show_move
from vollschaf._modes.requests import Refusal, Reply, Request
from vollschaf._modes.seats import Seats
from vollschaf._records import Game
from vollschaf._rules import IllegalMoveError, LayTile, Move, NotationError, Position
from vollschaf._rules.errors import excerpt
from vollschaf._rules.tiles import random_tile
from vollschaf._text import board as board_words
from vollschaf._text import play as words
from vollschaf._text.errors import explain
from vollschaf._text.game import move_entry

BOT_PACE = 0.6
"""A bot's move takes at least this many seconds, so that people can follow it and the move before."""
HINT_SECONDS = 1.0


class Play(GameMode):
    NAME = "play"
    NEEDS_CURRENT_VIEW = GameMode.NEEDS_CURRENT_VIEW | {"hint"}

    def __init__(self, game: Game, seats: Seats) -> None:
        super().__init__(game, seats)
        seats.record_in(game)
        self._rng = Random(seats.seed)
        self._paused = False
        self._stepping = False
        self._hint_wanted = False
        self._hint: Move | None = None

    @property
    def _only_bots(self) -> bool:
        return all(self.seats.bots)

    @property
    def _bot_to_move(self) -> Bot | None:
        seat = self.node.position.to_move
        return None if seat is None else self.seats.bots[seat]

    @property
    def _thinker(self) -> Bot | None:
        """While the bots are paused, a person may move for them."""
        return self._bot_to_move if self._stepping or not self._paused else None

    def replace_game(self, game: Game, seats: Seats) -> None:
        super().replace_game(game, seats)
        seats.record_in(game)
        self._paused = False

    def moved_on(self) -> None:
        super().moved_on()
        self._hint, self._hint_wanted, self._stepping, self.alert = None, False, False, ""
        self._paused &= self._only_bots

    def task(self) -> Task | None:
        position = self.node.position
        if thinker := self._thinker:
            pace = 0 if self._stepping else BOT_PACE
            return Task(("move", self.node), partial(self._think, thinker, position, pace))
        if self._hint_wanted:
            return Task(("hint", self.node), partial(self._find_hint, position))
        return None

    def _think(self, thinker: Bot, position: Position, pace: float) -> Steps:
        earliest = monotonic() + pace
        move = yield from bot_steps(thinker, position)
        yield max(0.0, earliest - monotonic())
        yield partial(self._play_for_bot, move)

    def _play_for_bot(self, move: Move) -> None:
        try:
            self._play(move)
        except (IllegalMoveError, NotationError, TypeError) as error:
            self._stop_bots()
            self.alert = words.BOT_ILLEGAL(name=self._name_to_move(), move=excerpt(move), why=explain(error))

    def _find_hint(self, position: Position) -> Steps:
        move = yield from bot_steps(bot("strong", seconds=HINT_SECONDS), position)
        yield partial(self._show_hint, move)

    def _show_hint(self, move: Move) -> None:
        self._hint, self._hint_wanted = move, False

    def task_failed(self, error: BaseException) -> None:
        self._stop_bots()
        self.alert = words.BOT_RAISED(name=self._name_to_move(), error=explain(error))

    def _stop_bots(self) -> None:
        self._paused, self._stepping, self._hint_wanted = True, False, False

    def _name_to_move(self) -> object:
        return self.names[self.node.position.to_move or 0]

    def _play(self, move: Move | str) -> None:
        self.game.play(move)
        self.game.promote()
        self.earlier = None

    def _expect_person(self) -> None:
        if self._thinker:
            raise Refusal("bot_to_move", words.WAIT_FOR_BOT(name=self._name_to_move()))

    def on_move(self, request: Request) -> None:
        self._expect_person()
        self._play(request.text("move"))

    def on_probe(self, request: Request) -> None:
        self._expect_person()
        super().on_probe(request)

    def on_lay_rest(self, request: Request) -> None:
        while self.game.position.phase == "laying":
            self._play(LayTile(random_tile(self.game.position.cells, self._rng)))

    def _undo_ply(self) -> int | None:
        return next((ply for ply in reversed(self._resting_plies()) if ply < self.node.ply), None)

    def _redo_ply(self) -> int | None:
        end = len(self.game.line)
        return next((ply for ply in [*self._resting_plies(), end] if ply > self.node.ply), None)

    def _resting_plies(self) -> list[int]:
        """Where undo and redo stop: wherever a person is to move, or everywhere if there are only bots."""
        turns = ((node.ply, node.position.to_move) for node in self.game._tree.line())
        return [ply for ply, seat in turns if seat is not None and (self._only_bots or not self.seats.bots[seat])]

    def _jump(self, ply: int | None) -> None:
        if ply is not None:
            self._paused = self._only_bots
            self.game.go_to(ply)

    def on_undo(self, request: Request) -> None:
        self._jump(self._undo_ply())

    def on_redo(self, request: Request) -> None:
        self._jump(self._redo_ply())

    def on_pause(self, request: Request) -> None:
        self._paused, self._stepping, self.alert = request.flag("on"), False, ""

    def on_step(self, request: Request) -> None:
        self._paused, self._stepping, self.alert = True, True, ""

    def on_hint(self, request: Request) -> None:
        self._expect_person()
        self._hint_wanted = self._hint is None and self.node.position.to_move is not None

    def on_setup(self, request: Request) -> Reply:
        return Reply(dialog=new_game_dialog(self.game, self.seats))

    def on_new_game(self, request: Request) -> None:
        self.replace_game(*read_new_game(request, self.game, self.seats, self._rng))

    def on_review(self, request: Request) -> Reply:
        return Reply(switch="review")

    def view(self) -> View:
        position = self.node.position
        view = self.game_view(may_move=not self._thinker)
        self.annotated(view.scene)
        if self._thinker:
            view.status = words.THINKING(name=self._name_to_move())
        elif self._hint:
            show_move(view.scene, self._hint, "purple")
            view.prompt = words.HINT_IS(move=move_entry(self._hint))
        elif self._hint_wanted:
            view.prompt = words.HINT_COMING
        details = [self.seats.description(seat) if bot else "" for seat, bot in enumerate(self.seats.bots)]
        entries = [list_entry(node) for node in self.node.path()[1:]]
        moves = {"kind": "moves", "label": board_words.MOVES, "entries": entries, "current": self.node.number}
        return replace(
            view,
            busy=bool(self._thinker) or self._hint_wanted,
            actions=self._actions(),
            panel=[
                players_table(position, self.names, details),
                self._history_buttons(),
                moves | {"clickable": False},
                *self.way_back(),
            ],
            tools=[
                controls.button(words.NEW, "setup", icon="plus", look="tool"),
                OPEN_TOOL,
                controls.button(board_words.SAVE, "download", {"what": "game"}, icon="save", look="tool"),
                DRAW_TOOL,
                self.coordinates_tool(),
                self.help_tool(),
            ],
        )

    def _history_buttons(self) -> Data:
        may_ask = self.node.position.to_move is not None and not self._thinker
        return controls.row(
            controls.button(board_words.UNDO, "undo", icon="undo", enabled=self._undo_ply() is not None, keys=["u"]),
            controls.button(board_words.REDO, "redo", icon="redo", enabled=self._redo_ply() is not None, keys=["U"]),
            controls.button(board_words.HINT, "hint", icon="hint", enabled=may_ask, keys=["h"]),
        )

    def _actions(self) -> list[Data]:
        phase = self.node.position.phase
        if phase == "over":
            return [
                controls.button(words.NEW_GAME, "setup", icon="plus", look="primary"),
                controls.button(words.REVIEW, "review", icon="look"),
            ]
        actions = []
        if self._only_bots or self._paused:
            label, icon = (words.RESUME, "play") if self._paused else (words.PAUSE, "pause")
            actions.append(controls.button(label, "pause", {"on": not self._paused}, icon=icon, keys=["p"]))
        if self._only_bots:
            actions.append(controls.button(words.STEP, "step", icon="last", keys=["."]))
        if phase == "laying":
            actions.append(controls.button(words.LAY_REST, "lay_rest", icon="dice"))
        return actions
