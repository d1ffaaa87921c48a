"""A game in play. A change is made under the table's lock, then saved, then told."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from random import Random
from time import monotonic

from vollschaf._base.checks import excerpt
from vollschaf._base.locks import Listener, Lock, Pump, tell
from vollschaf._base.student_code import student_lines
from vollschaf._base.text import Words, joined
from vollschaf._bots import Bot, bot_steps
from vollschaf._records import Game, tree_of
from vollschaf._records.tree import Node, Tree
from vollschaf._rules import IllegalMoveError, LayTile, Move, NotationError, Position
from vollschaf._rules.error_words import explain
from vollschaf._rules.moves import as_move
from vollschaf._rules.tiles import random_tile
from vollschaf._rules.words import player_names
from vollschaf._table import words
from vollschaf._table.guests import AllowedHelp, Guests, UndoRequest
from vollschaf._table.refusal import Refusal
from vollschaf._table.runner import Runner, Steps, Task
from vollschaf._table.saving import Saving
from vollschaf._table.seats import Seats
from vollschaf._table.shelf import EarlierWork, Shelf

BOT_PACE = 0.6
"""A bot's move takes at least this many seconds, so that people can follow it and the move before."""


class Table:
    def __init__(self, game: Game, seats: Seats, saving: Saving | None = None) -> None:
        self.game, self.seats, self.saving = game, seats, saving
        self.shelf, self.guests, self.allowed_help = Shelf(), Guests(), AllowedHelp()
        self.just_set_aside: EarlierWork | None = None  # Until a person has moved.
        self.custom_start = False  # The start is somebody's work too.
        self.rng = Random(seats.seed)
        self.runner = Runner(self._bots_task, self.changing, self._bot_raised)
        self._lock = Lock()
        self._listeners: list[Listener] = []
        self._players: set[object] = set()
        self._changes = self._revisions_before = 0
        self._paused = False
        self._step_at: int | None = None
        self._problem: tuple[int, Words] | None = None
        self._taken_back: set[Node] = set()
        self._laid_at_once: set[Node] = set()
        self._unsaved: list[EarlierWork] = []
        self._save = Pump(self._write)
        self._take(game, seats)

    # Following it

    def watch(self, listener: Listener) -> None:
        """A table that nobody watches lets go of its game."""
        with self.changing() as tree:
            if not self._listeners:
                tree.listeners.append(self._settle)
            self._listeners.append(listener)

    def unwatch(self, listener: Listener) -> None:
        with self.changing() as tree:
            self._listeners.remove(listener)
            if not self._listeners:
                tree.listeners.remove(self._settle)

    def attend(self, player: object, present: bool = True) -> None:
        """Bots think only while somebody is there to play or watch them."""
        if present != (player in self._players):
            with self.changing():
                self._players ^= {player}

    @contextmanager
    def changing(self) -> Iterator[Tree]:
        with self._lock, self.tree.lock:
            yield self.tree
            self._changes += 1
            tell(self._settle)

    def stamp(self) -> object:
        """Differs after any change, and waits for one that is being made."""
        with self._lock, self.tree.lock:
            return self._changes, self.tree.changes

    def _settle(self) -> None:
        if self.saving and self._listeners:
            self._save()
        with self._lock, self.tree.lock:
            self.runner.follow()
            for listener in self._listeners:
                tell(listener)

    def _write(self) -> None:
        assert self.saving is not None
        with self._lock:
            game, self._unsaved = self.game, [work for work in self._unsaved if not work.file]
            earlier = self._unsaved.copy()
        self.saving.save(self.saving.text_of(game), earlier)

    def wait_until_saved(self, seconds: float = 10) -> None:
        self._save.wait(seconds)

    # How things stand

    @property
    def tree(self) -> Tree:
        return tree_of(self.game)

    @property
    def revision(self) -> int:
        """Grows whenever a move that was chosen before would mean something else."""
        return self._revisions_before + self.tree.revision

    @property
    def only_bots(self) -> bool:
        return not self.seats.people

    @property
    def problem(self) -> Words:
        """Why the bot that is to move has not."""
        problem = self._problem
        return problem[1] if problem and problem[0] == self.revision else ""

    @property
    def bot_to_move(self) -> Bot | None:
        seat = self.tree.cursor.position.to_move
        return None if seat is None else self.seats.occupants[seat].bot

    @property
    def bots_wait(self) -> bool:
        """They do when paused or broken, and wherever someone is only looking. A person may then move for them."""
        return (self._paused and self.only_bots) or bool(self.problem) or self.tree.cursor is not self.tree.in_play

    @property
    def host_is_browsing(self) -> bool:
        """With guests, nobody moves while the cursor is away from the game."""
        return self.tree.cursor is not self.tree.in_play and bool(self.seats.guests)

    @property
    def undo_request(self) -> UndoRequest | None:
        undo_request = self.guests.undo_request
        return undo_request if undo_request and undo_request.revision == self.revision else None

    @property
    def thinking_bot(self) -> Bot | None:
        return self.bot_to_move if self._step_at == self.revision or not self.bots_wait else None

    @property
    def name_to_move(self) -> Words:
        return player_names(self.game.names)[self.tree.cursor.position.to_move or 0]

    # Playing

    def expect_turn(self, seat: int, revision: int) -> None:
        self._expect(revision)
        if self.thinking_bot:
            raise Refusal("bot_to_move", words.WAIT_FOR(name=self.name_to_move))
        if self.host_is_browsing:
            raise Refusal("looking", words.HOST_IS_LOOKING)
        if self.tree.cursor.position.to_move not in (seat, None):
            raise Refusal("not_your_turn", words.WAIT_FOR(name=self.name_to_move))

    def _expect(self, revision: int) -> None:
        if revision != self.revision:
            raise Refusal("stale", words.STALE)

    def play(self, move: Move | str, *, seat: int, revision: int) -> None:
        with self.changing():
            self.expect_turn(seat, revision)
            self._play(move)
            self.just_set_aside = None

    def lay_rest(self, *, revision: int) -> None:
        """At random. One undo takes it all back."""
        with self.changing() as tree:
            self._expect(revision)
            while tree.cursor.position.phase == "laying":
                self._play(LayTile(random_tile(tree.cursor.position.cells, self.rng)))
                self._laid_at_once.add(tree.cursor)
            self._laid_at_once.discard(tree.cursor)

    def _play(self, move: Move | str) -> None:
        """A move becomes the main one only in place of one that was taken back."""
        with self.tree.changing() as tree:
            here, main = tree.cursor, tree.cursor.main_child()
            tree.in_play = tree.grow(here, move := as_move(move))
            if main in self._taken_back:
                here.children = {move: tree.in_play} | here.children
            self._taken_back.discard(tree.in_play)
            tree.visit(tree.in_play)

    def undo_target(self, seats: Collection[int]) -> Node | None:
        """The last turn of a person among `seats`; with only bots, the last turn."""
        node = self.tree.cursor
        while node.parent:
            if self._stops_before(node, seats):
                return node.parent
            node = node.parent
        return None

    def redo_target(self, seats: Collection[int]) -> Node | None:
        node = None if self.seats.guests or not self.allowed_help.undo else self.tree.cursor.onward()
        while node and (following := node.onward()) and not self._stops_before(following, seats):
            node = following
        return node

    def _stops_before(self, node: Node, seats: Collection[int]) -> bool:
        is_theirs = self.only_bots or (node.seat in seats and not self.seats.occupants[node.seat].bot)
        return is_theirs and node.parent not in self._laid_at_once

    def undo(self, seats: Collection[int], *, revision: int) -> None:
        """If anyone sits at another device, they are asked first."""
        with self.changing():
            self._expect(revision)
            if not self.allowed_help.undo or (
                self.undo_request and self.undo_request.refused and self.undo_request.seats == seats
            ):
                raise Refusal("no_undo", words.UNDO_REFUSED if self.allowed_help.undo else words.SWITCHED_OFF)
            if self.undo_target(seats):
                self._grant_if_agreed(UndoRequest(frozenset(seats), revision, self.seats.people.difference(seats)))

    def answer_undo_request(self, seats: Collection[int], *, yes: bool, revision: int) -> None:
        with self.changing():
            self._expect(revision)
            undo_request = self.undo_request
            if not undo_request or undo_request.waiting_for.isdisjoint(seats):
                raise Refusal("stale", words.STALE)
            waiting = undo_request.waiting_for.difference(seats) if yes else frozenset()
            self._grant_if_agreed(UndoRequest(undo_request.seats, revision, waiting, refused=not yes))

    def _grant_if_agreed(self, undo_request: UndoRequest) -> None:
        self.guests.undo_request = undo_request
        if not undo_request.waiting_for and not undo_request.refused:
            self._jump(self.undo_target(undo_request.seats))

    def redo(self, seats: Collection[int], *, revision: int) -> None:
        with self.changing():
            self._expect(revision)
            self._jump(self.redo_target(seats))

    def _jump(self, node: Node | None) -> None:
        if node:
            with self.tree.changing() as tree:
                if tree.cursor is tree.in_play:
                    self._taken_back |= set(tree.cursor.path())
                self._taken_back -= set(node.path())
                tree.visit(node)
                tree.in_play, self._paused = node, self.only_bots

    def resume_from_cursor(self) -> None:
        """Play goes on from the cursor."""
        with self.changing() as tree:
            if tree.in_play is not tree.cursor:
                tree.in_play, self._taken_back = tree.cursor, set()
            self._paused, self._step_at, self._problem = False, None, None

    def return_to_play(self) -> None:
        """To where play has got to, if that is still in the game."""
        with self.changing() as tree, tree.changing():
            if tree.holds(tree.in_play):
                tree.visit(tree.in_play)
            self.resume_from_cursor()

    def pause(self, *, step: bool = False) -> None:
        """With `step`, after one more move."""
        with self.changing():
            self._paused, self._step_at, self._problem = True, self.revision if step else None, None

    def resumed(self, *, custom_start: bool) -> None:
        """A file doesn't say whether its cursor was only looking. So bots wait there, though guests may go on."""
        self.custom_start = custom_start
        if not self.seats.guests:
            self.tree.in_play = self.tree.line()[-1]

    # Bots

    def _bots_task(self) -> Task | None:
        thinking_bot = self.thinking_bot if self._players else None
        pace = 0 if self._step_at == self.revision else BOT_PACE
        return (
            Task(self.revision, partial(self._think, thinking_bot, self.tree.cursor.position, pace))
            if thinking_bot
            else None
        )

    def _think(self, thinking_bot: Bot, position: Position, pace: float) -> Steps:
        earliest = monotonic() + pace
        move = yield from bot_steps(thinking_bot, position)
        yield max(0.0, earliest - monotonic())
        yield partial(self._play_for_bot, move)

    def _play_for_bot(self, move: Move) -> None:
        try:
            self._play(move)
        except (IllegalMoveError, NotationError, TypeError) as error:
            self._stop_bot(words.BOT_ILLEGAL(name=self.name_to_move, move=excerpt(move), why=explain(error)))

    def _bot_raised(self, error: BaseException) -> None:
        what = joined([explain(error), *student_lines(error)], "\n")
        self._stop_bot(words.BOT_RAISED(name=self.name_to_move, error=what))

    def _stop_bot(self, why: Words) -> None:
        self._paused, self._step_at, self._problem = True, None, (self.revision, why)

    # Other games and other players

    def reseat(self, seats: Seats) -> None:
        with self.changing():
            self._revisions_before += 1
            self._take(self.game, seats)

    def replace(self, game: Game, seats: Seats | None = None, *, custom_start: bool = False, keep: bool = True) -> None:
        """The game that was here goes on the shelf, if there is anything to it."""
        seats = seats or self.seats.resized(game.start.players)
        with self._lock:
            with self.changing() as old:
                self.just_set_aside = self.just_set_aside if not keep else None
                if keep and (work := self._as_work()):
                    self.set_aside(work)
                revision = self.revision
                if self._listeners:
                    old.listeners.remove(self._settle)
            self.game, self.seats, self.custom_start = game, seats, custom_start
            with self.changing() as new:
                self._revisions_before = revision + 1 - new.revision
                if self._listeners:
                    new.listeners.append(self._settle)
                self._take(game, seats)

    def _take(self, game: Game, seats: Seats) -> None:
        self.seats, self._paused, self._taken_back = seats, False, set()
        with tree_of(game).changing() as tree:
            is_shared = any(listener != self._settle for listener in tree.listeners)
            if not is_shared or tree.bots != seats.records():  # Else another board may only be looking.
                tree.bots, tree.in_play = seats.records(), tree.cursor

    def _as_work(self) -> EarlierWork | None:
        if not (self.tree.has_work() or self.custom_start):
            return None
        return EarlierWork("game" if self.tree.has_work() else "position", self.game.notation(), self.game, self.seats)

    def set_aside(self, work: EarlierWork) -> None:
        with self.changing():
            self.shelf.add(work)
            self.just_set_aside = work
            self._unsaved += [work] * bool(self.saving)

    def take_over(self, other: "Table") -> None:
        self.shelf.add(*other.shelf.works.values())
        if (work := other._as_work()) and work.text != self.game.notation():
            self.set_aside(work)

    def delete_line(self) -> None:
        """The move at the cursor, and all that follows it."""
        with self.changing() as tree, tree.changing():
            if parent := tree.cursor.parent:
                branch = parent, list(parent.children.values())
                self.set_aside(EarlierWork("line", self.game.notation(), seats=self.seats, branch=branch))
                tree.prune(tree.cursor)

    def bring_back(self, work: EarlierWork, game: Game) -> None:
        """`game` is the opened `work`. A deleted line goes back into its own game, if that is still here."""
        with self.changing() as tree:
            if work.branch and tree.holds(work.branch[0]):
                with tree.changing():
                    tree.regraft(*work.branch)
                    tree.visit(work.branch[0])
                self.just_set_aside = None
            elif game is not self.game:
                seats = work.seats or Seats.recorded(game, self.seats.seed, self.seats.occupants)
                self.replace(game, seats, custom_start=True)
            self.shelf.remove([work])
