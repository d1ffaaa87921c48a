"""A game in play, with its seats, its bots and its autosave file."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from time import monotonic

from vollschaf._base.changes import Listener, SharedState, atomic, changes_state, state_lock
from vollschaf._base.checks import excerpt
from vollschaf._base.store import Data, Saver
from vollschaf._base.student_code import student_lines
from vollschaf._base.text import Words, _, joined
from vollschaf._boards.table.guests import AllowedHelp, Guests, UndoRequest
from vollschaf._boards.table.refusal import Refusal, stale
from vollschaf._boards.table.runner import Runner, SlowTask, Steps
from vollschaf._boards.table.saving import OpenMatch, Saving
from vollschaf._boards.table.seats import Seats
from vollschaf._boards.table.shelf import EarlierWork, Shelf
from vollschaf._engine.bots import Bot, bot_steps
from vollschaf._records import Game, tree_of
from vollschaf._records.tree import Node, Tree
from vollschaf._rules import IllegalMoveError, LayTile, Move, NotationError, Position
from vollschaf._rules.errors import explain
from vollschaf._rules.moves import as_move
from vollschaf._rules.tiles import random_tile

BOT_PACE = 0.6
"""A bot's move takes at least this many seconds, so that people can follow it and the move before."""


class Table(SharedState):
    def __init__(self, game: Game, seats: Seats, saving: Saving | None = None) -> None:
        super().__init__()
        self.game, self.seats, self.saving = game, seats, saving
        self.shelf, self.guests, self.allowed_help = Shelf(), Guests(), AllowedHelp()
        self.just_set_aside: EarlierWork | None = None  # The board mentions it until a person has moved.
        self.title = ""  # The name that the game had on the shelf.
        self.custom_start = False  # Somebody made the starting position, so it is worth keeping even with no moves.
        self.draft = ""  # The editor's work on this game, as a line of notation, for as long as it is no position.
        self.match: OpenMatch | None = None
        self.coach_is_wanted = False  # A player has switched the coach on, which outlasts a rerun.
        self.results_are_final = False  # In a class, nobody can undo the end of a game.
        self.rng = Random(seats.seed)
        self.runner = Runner(self, self._bots_task, self._bot_raised)
        self._audience: set[object] = set()
        self._revisions_before = 0
        self._paused = False
        self._step_at: int | None = None
        self._problem: tuple[int, Words] | None = None
        self._left_behind: set[Node] = set()  # The game as it was before play went on from another of its moves.
        self._emptied_files: set[Path] = set()  # Their work is back on the table. They go once it is saved there.
        self._laid_at_once: set[Node] = set()
        self.saver = Saver(self, self._save, saving.explain if saving else explain)
        self._record_seats()

    # Following the table

    def watch(self, listener: Listener) -> None:
        """A table follows and saves its game only while somebody watches it."""
        self.tree.watch(self.mark_changed)
        super().watch(listener)
        self.mark_changed()

    def unwatch(self, listener: Listener) -> None:
        self.mark_changed()  # This saves once more, in case the last save failed.
        super().unwatch(listener)
        if not self.listeners:
            self.tree.unwatch(self.mark_changed)

    def set_present(self, viewer: object, present: bool) -> None:
        """Bots think only while somebody is there to play against them or to watch."""
        if present != (viewer in self._audience):
            self.mark_changed()
            self._audience ^= {viewer}

    def mark_changed(self) -> None:
        if self.listeners:
            self.request_save()
        self.runner.job.request()
        super().mark_changed()

    def request_save(self) -> None:
        """Saves the table after this change, even if nobody watches it."""
        if self.saving:
            self.saver.request()

    def _save(self) -> None:
        assert self.saving is not None
        with state_lock:
            text = self.saving.text_of(self.game)
            earlier = [work for work in self.shelf.works.values() if not work.file]
            notes = self._notes()
            emptied = set(self._emptied_files)
        self.saving.save(text, earlier, notes)
        self._remove_emptied(emptied)
        if earlier:  # Work that has just got its file may have a title, which goes into the notes.
            with state_lock:
                super().mark_changed()
                self.shelf.merge_twins_of(earlier)
                self.saver.request()

    def _remove_emptied(self, files: set[Path]) -> None:
        with state_lock:
            self._emptied_files -= files
            unused = files.difference(work.file for work in self.shelf.works.values())
        for file in unused:
            with suppress(OSError):  # Then the shelf lists it once more, and nothing is lost.
                file.unlink()

    def _notes(self) -> Data:
        """What has to outlast the kernel, but doesn't belong in a game file that people pass on."""
        titles = {work.file.name: work.title for work in self.shelf.works.values() if work.file and work.title}
        if self.saving and self.title:
            titles[self.saving.autosave.path.name] = self.title
        shelved = {
            work.file.name: seat_notes
            for work in self.shelf.works.values()
            if work.file and (seat_notes := work.notes_on_seats())
        }
        drafts = {work.file.name: work.draft for work in self.shelf.works.values() if work.file and work.draft}
        tried = {work.file.name: work.tried for work in self.shelf.works.values() if work.file and work.tried}
        if self.saving and (places := self._tried_places()):
            tried[self.saving.autosave.path.name] = places
        tokens = {str(seat): token for seat, token in self.guests.tokens.items()}
        notes = {
            "port": tokens and self.guests.port,
            "tokens": tokens,
            "titles": titles,
            "shelved": shelved,
            "coach": self.coach_is_wanted,
            "draft": self.draft,
            "drafts": drafts,
            "tried": tried,
            "looking": self.tree.cursor is not self.tree.in_play,
            "match": self.match and self.match.has_file and self.match.id,
        }
        return {name: value for name, value in (notes | self.seats.notes()).items() if value}

    # How things stand

    @property
    def tree(self) -> Tree:
        return tree_of(self.game)

    @property
    def revision(self) -> int:
        """This grows whenever the position or the seats change, so that a move on an old view can be refused."""
        return self._revisions_before + self.tree.revision

    @property
    def only_bots(self) -> bool:
        return not self.seats.people

    @property
    def is_staged(self) -> bool:
        """Whether the played line holds a move that was chosen for a bot in a review."""
        people = self.seats.people
        return any(node.is_tried and node.seat not in people for node in self.tree.in_play.path())

    def _tried_places(self) -> list[int]:
        """They matter only to a result that is still to be saved."""
        return self.tree.tried_places() if self.match and self.match.has_file else []

    @property
    def problem(self) -> Words:
        """The error that stopped the bot whose turn it is, if there was one."""
        problem = self._problem
        return problem[1] if problem and problem[0] == self.revision else ""

    @property
    def bot_to_move(self) -> Bot | None:
        seat = self.tree.cursor.position.to_move
        return None if seat is None else self.seats.occupants[seat].latest_bot

    @property
    def bots_wait(self) -> bool:
        """Bots wait while paused or broken, or while someone looks at another move. A person may move for them."""
        return (self._paused and self.only_bots) or bool(self.problem) or self.tree.cursor is not self.tree.in_play

    @property
    def host_is_browsing(self) -> bool:
        """In a game with guests, nobody may move while the host looks at another move."""
        return self.tree.cursor is not self.tree.in_play and bool(self.seats.guests)

    @property
    def undo_request(self) -> UndoRequest | None:
        undo_request = self.guests.undo_request
        return undo_request if undo_request and undo_request.revision == self.revision else None

    @property
    def thinking_bot(self) -> Bot | None:
        return self.bot_to_move if self._step_at == self.revision or not self.bots_wait else None

    @property
    def names(self) -> list[Words]:
        return self.seats.names(self.game.names)

    @property
    def name_to_move(self) -> Words:
        return self.names[self.tree.cursor.position.to_move or 0]

    # Playing

    def expect_turn(self, seat: int, revision: int) -> None:
        self._expect(revision)
        if self.thinking_bot:
            raise Refusal("bot_to_move", _("Just a moment: it is {name}'s turn.", name=self.name_to_move))
        if self.host_is_browsing:
            raise Refusal("looking", _("Just a moment: the host is looking at other moves."))
        if self.tree.cursor.position.to_move not in (seat, None):
            raise Refusal("not_your_turn", _("Just a moment: it is {name}'s turn.", name=self.name_to_move))

    def _expect(self, revision: int) -> None:
        if revision != self.revision:
            raise stale()

    @changes_state
    def play(self, move: Move | str, *, seat: int, revision: int) -> None:
        self.expect_turn(seat, revision)
        self._play(move)
        self.just_set_aside = None

    @changes_state
    def lay_rest(self, *, revision: int) -> None:
        """Lays the remaining tiles at random. One undo takes them all back."""
        tree = self.tree
        self._expect(revision)
        while tree.cursor.position.phase == "laying":
            self._play(LayTile(random_tile(tree.cursor.position.cells, self.rng)))
            self._laid_at_once.add(tree.cursor)
        self._laid_at_once.discard(tree.cursor)

    def _play(self, move: Move | str) -> None:
        """The move becomes the main one, unless the game had gone on otherwise and that was never taken back."""
        tree, move = self.tree, as_move(move)
        here = tree.cursor
        node = tree.grow(here, move)
        node.is_tried = False
        self._go_on_from_cursor()
        if here.main_child() not in self._left_behind:
            here.children = {move: node} | here.children
        tree.visit(node, play=True)

    def _go_on_from_cursor(self) -> None:
        tree = self.tree
        if tree.in_play is not tree.cursor:
            self._left_behind.update(tree.in_play.path())
            tree.in_play = tree.cursor

    def undo_target(self, seats: Collection[int]) -> Node | None:
        """Where undo leads: to the last turn of a person among `seats`, or with only bots to the last turn."""
        node = self.tree.cursor
        while node.parent:
            if self._stops_before(node, seats):
                return node.parent
            node = node.parent
        return None

    def redo_target(self, seats: Collection[int]) -> Node | None:
        node = None if self.seats.guests or not self.allowed_help.undo else self.tree.cursor.redo_child()
        while node and (following := node.redo_child()) and not self._stops_before(following, seats):
            node = following
        return node

    def _stops_before(self, node: Node, seats: Collection[int]) -> bool:
        is_theirs = self.only_bots or (node.seat in seats and not self.seats.occupants[node.seat].bot)
        return is_theirs and node.parent not in self._laid_at_once

    @changes_state
    def undo(self, seats: Collection[int], *, revision: int) -> None:
        """Takes back the last move of `seats`. Anyone who plays at another device has to agree first."""
        self._expect(revision)
        if not self.allowed_help.undo or (
            self.undo_request and self.undo_request.refused and self.undo_request.seats == seats
        ):
            raise Refusal(
                "no_undo",
                _("The move stays: the others said no.")
                if self.allowed_help.undo
                else _("That is switched off in this game."),
            )
        if self.undo_target(seats):
            self._grant_if_agreed(UndoRequest(frozenset(seats), revision, self.seats.people.difference(seats)))

    @changes_state
    def answer_undo_request(self, seats: Collection[int], *, yes: bool, revision: int) -> None:
        self._expect(revision)
        undo_request = self.undo_request
        if not undo_request or undo_request.waiting_for.isdisjoint(seats):
            raise stale()
        waiting = undo_request.waiting_for.difference(seats) if yes else frozenset()
        self._grant_if_agreed(UndoRequest(undo_request.seats, revision, waiting, refused=not yes))

    def _grant_if_agreed(self, undo_request: UndoRequest) -> None:
        self.guests.undo_request = undo_request
        if not undo_request.waiting_for and not undo_request.refused:
            self._jump(self.undo_target(undo_request.seats))

    @changes_state
    def redo(self, seats: Collection[int], *, revision: int) -> None:
        self._expect(revision)
        self._jump(self.redo_target(seats))

    def _jump(self, node: Node | None) -> None:
        if node:
            self._go_on_from_cursor()
            self._paused = self.only_bots
            self.tree.visit(node, play=True)

    @changes_state
    def resume_from_cursor(self) -> None:
        """Lets play go on from the position that is shown."""
        self._go_on_from_cursor()
        self._paused, self._step_at, self._problem = False, None, None

    @changes_state
    def return_to_play(self) -> None:
        """Moves the cursor back to the latest move that was played."""
        self.tree.visit(self.tree.in_play)
        self.resume_from_cursor()

    @changes_state
    def pause(self, *, step: bool = False) -> None:
        """Pauses the bots. With `step`, they make one more move first."""
        self._paused, self._step_at, self._problem = True, self.revision if step else None, None

    # Bots

    def _bots_task(self) -> SlowTask | None:
        thinking_bot = self.thinking_bot if self._audience else None
        pace = 0 if self._step_at == self.revision else BOT_PACE
        return (
            SlowTask(self.revision, partial(self._think, thinking_bot, self.tree.cursor.position, pace))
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
            self._stop_bot(
                _(
                    "The bot playing {name} answered {move}. {why}\nThe game is kept: let it try again, move for it, "
                    "or undo.",
                    name=self.name_to_move,
                    move=excerpt(move),
                    why=explain(error),
                )
            )

    def _bot_raised(self, error: BaseException) -> None:
        what = joined([explain(error), *student_lines(error)], "\n")
        self._stop_bot(
            _(
                "The bot playing {name} failed. {error}\nThe game is kept: let it try again, move for it, or undo.",
                name=self.name_to_move,
                error=what,
            )
        )

    def _stop_bot(self, why: Words) -> None:
        self._paused, self._step_at, self._problem = True, None, (self.revision, why)

    # Other games and other players

    @changes_state
    def reseat(self, seats: Seats) -> None:
        self._revisions_before += 1
        self.seats = seats
        self._record_seats()

    @changes_state
    def replace(self, game: Game, seats: Seats | None = None, *, custom_start: bool = False, keep: bool = True) -> None:
        """Puts another game on the table. With `keep`, the old one goes on the shelf if it holds any work."""
        old, new = self.tree, tree_of(game)
        if keep:
            self.just_set_aside = None
            if work := self._as_work():
                self.set_aside(work)
            self.title = ""
        self.draft, self.match = "", None
        for work in [work for work in self.shelf.works.values() if work.game is game]:
            self._take_off_shelf(work)
            self.title, seats = work.title, seats or work.seats
        if self.listeners:
            new.watch(self.mark_changed)
        self._revisions_before = self.revision + 1 - new.revision
        self.game, self.seats, self.custom_start = game, seats or self.seats.resized(game.start.players), custom_start
        if old is not new:
            old.unwatch(self.mark_changed)
        self._record_seats()

    @changes_state
    def keep_draft(self, text: str) -> None:
        self.draft = text

    @changes_state
    def keep_match(self, match: OpenMatch | None) -> None:
        self.match = match

    @atomic
    def _record_seats(self) -> None:
        """Writes the seats into the game."""
        self._paused, self._left_behind = False, set()
        self.tree.mark_changed()
        self.tree.bots = self.seats.records()

    def _as_work(self) -> EarlierWork | None:
        if not (self.tree.has_work() or self.custom_start or self.draft):
            return None
        return EarlierWork(
            "game" if self.tree.has_work() else "position",
            self.game.notation(),
            self.game,
            self.seats,
            title=self.title,
            draft=self.draft,
            tried=self._tried_places(),
        )

    @changes_state
    def set_aside(self, work: EarlierWork) -> None:
        self.shelf.add(work)
        self.just_set_aside = work

    def take_over(self, other: "Table") -> None:
        """Takes on the earlier work and the guests' links of the table that the same cell made on its last run."""
        self.coach_is_wanted |= other.coach_is_wanted
        if other.guests.tokens:
            self.guests.port, self.guests.tokens = other.guests.port, dict(other.guests.tokens)
        self.shelf.add(*other.shelf.works.values())
        work = other._as_work()
        if work and work.text != self.game.notation():
            self.set_aside(work)
        elif work:
            self.title, self.draft = work.title, work.draft

    @changes_state
    def delete_line(self) -> None:
        """Deletes the move before the cursor and all that follows it, and puts a copy on the shelf."""
        tree = self.tree
        if tree.cursor.parent:
            work = EarlierWork("line", self.game.notation(), seats=self.seats)
            self.set_aside(work)
            if tree.in_play.position.to_move is None and tree.cursor in tree.in_play.path():
                self.seats = replace(self.seats, had_ended=True)
            work.cut = tree.prune(tree.cursor)

    @changes_state
    def bring_back(self, work: EarlierWork, game: Game) -> None:
        """Puts `work`, opened as `game`, back on the table. A deleted line rejoins its game if that is still here."""
        if work.cut and work.cut.tree is self.tree:
            self.just_set_aside = None
            if not self.tree.restore(work.cut):
                work.cut = None  # Some of its notes found no room, so it stays, as a game of its own.
                return
        elif game is not self.game:
            if not work.game:
                tree_of(game).mark_tried(work.tried)
            self.replace(game, work.seats_at(game, self.seats.seed, self.seats.occupants), custom_start=True)
            self.title, self.draft = work.title, work.draft
        self._take_off_shelf(work)

    def _take_off_shelf(self, work: EarlierWork) -> None:
        self.shelf.remove([work])
        if work.file:
            self._emptied_files.add(work.file)

    @changes_state
    def delete_work(self, work: EarlierWork) -> None:
        """Takes `work` off the shelf, and deletes its file."""
        if work.file:
            work.file.unlink(missing_ok=True)
        self.shelf.remove(
            [each for each in self.shelf.works.values() if each is work or (work.file and each.file == work.file)]
        )
        self.just_set_aside = None
