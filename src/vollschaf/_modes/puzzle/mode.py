"""Solving puzzles, one after another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Any

from vollschaf._base.text import Words, joined
from vollschaf._coach.reasons import landing
from vollschaf._modes.base import controls
from vollschaf._modes.base import words as board_words
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import DRAW_TOOL, Mode
from vollschaf._modes.base.requests import Reply, between
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.games.position_view import explain_click
from vollschaf._modes.puzzle import words
from vollschaf._modes.puzzle.attempt import Attempt, best_play
from vollschaf._modes.puzzle.view import attempt_view, stars
from vollschaf._modes.review.side_review import SideReview
from vollschaf._people import Result
from vollschaf._records import Game
from vollschaf._records.marks import NO_MARKS
from vollschaf._records.tries import Try
from vollschaf._rules import Position
from vollschaf._rules import words as game_words
from vollschaf._rules.errors import excerpt
from vollschaf._table import Refusal, Steps, Task
from vollschaf._table import words as table_words
from vollschaf.hexes import Hex
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._words import puzzle_title

ANSWER_PACE = 0.55
"""Seconds from a move to the answer, so that one slide has ended before the next."""
SHOWING_PACE = 0.9
_WHY_NOT_NOW = {"wrong": words.RETRY_FIRST, "shown": words.RETRY_FIRST, "solved": words.OVER}


class Puzzles(Mode):
    NAME = "puzzle"
    NEEDS_CURRENT_VIEW = Mode.NEEDS_CURRENT_VIEW | {"hint", "solution", "retry"}

    def __init__(
        self,
        puzzles: Sequence[Puzzle],
        *,
        tries: Sequence[Try] = (),
        on_try: Callable[[Try], None] | None = None,
        context: ViewerContext | None = None,
        own_mistakes: bool = False,
    ) -> None:
        """`on_try` is called for each move that has been judged. Pass those `tries` back in to restore the progress."""
        super().__init__(context)
        self._given, self._on_try, self._with_own = tuple(puzzles), on_try, own_mistakes
        self._moved_at = monotonic()
        for earlier in tries:
            self._note(Result(earlier.done, int(earlier.right is False)), self._given[earlier.task])
        self.learner_changed()

    def learner_changed(self) -> None:
        """Starts over for the new player, with the puzzles from their own unsolved mistakes first."""
        learner = self.context.profile.learner
        self._own = [one for one in learner.mistakes if self._with_own and not learner.has_solved(one)]
        self._puzzles = (*self._own, *(one for one in self._given if one not in self._own))
        ids = [puzzle.id for puzzle in self._puzzles]
        place = ids.index(learner.last_puzzle) if learner.last_puzzle in ids and not self._own else 0
        self._open(self._unsolved_from(place) or 0)

    def _open(self, index: int) -> None:
        self._index, self._attempt, self.alert = index, Attempt(self._puzzles[index]), ""

    @property
    def _results(self) -> dict[str, Result]:
        here = {puzzle.id for puzzle in self._puzzles}
        return {name: result for name, result in self.context.profile.learner.puzzles.items() if name in here}

    @property
    def _result(self) -> Result:
        return self._results.get(self._attempt.puzzle.id, Result())

    def _note(self, more: Result, puzzle: Puzzle | None = None) -> None:
        name = (puzzle or self._attempt.puzzle).id
        self.context.profile.note(lambda learner: learner.with_try(name, more))

    @property
    def _solved(self) -> tuple[str, ...]:
        return tuple(name for name, result in self._results.items() if result.solved)

    def state_key(self) -> object:
        return self._attempt.node, self._attempt.is_over

    def state_changed(self) -> None:
        super().state_changed()
        self.set_marks(NO_MARKS)
        profile, name = self.context.profile, self._attempt.puzzle.id
        if self._with_own and profile.path and name != profile.learner.last_puzzle:
            profile.note(lambda learner: replace(learner, last_puzzle=name))

    def record(self) -> str:
        return self._attempt.puzzle.position.notation()

    def progress(self) -> dict[str, Any]:
        """The traits that stay while a solved puzzle is reviewed."""
        return {
            "puzzles": self._puzzles,
            "puzzle": self._attempt.puzzle,
            "solved": self._solved,
            "results": self._results,
        }

    def traits(self) -> dict[str, Any]:
        node = self._attempt.node
        return super().traits() | self.progress() | {"position": node.position, "last_move": node.move, "ply": node.ply}

    def _index_of(self, puzzle: Puzzle | str) -> int:
        name = puzzle.id if isinstance(puzzle, Puzzle) else puzzle
        for index, candidate in enumerate(self._puzzles):
            if candidate.id == name:
                return index
        raise ValueError(f"This board has no puzzle {excerpt(puzzle)}. Its own are in .puzzles.")

    def set_puzzle(self, puzzle: Puzzle | str) -> None:
        if (index := self._index_of(puzzle)) != self._index:
            self._open(index)

    def set_solved(self, solved: Iterable[Puzzle | str]) -> None:
        """Restores the progress of another day, and goes to the first puzzle that is still unsolved."""
        if isinstance(solved, str) or not isinstance(solved, Iterable):
            raise TypeError(f"Expected a list of ids, not {excerpt(solved)}.")
        names = [self._puzzles[self._index_of(puzzle)].id for puzzle in solved]
        if set(names) != set(self._solved):
            ticks = dict.fromkeys(names, True) | {name: False for name in self._solved if name not in names}
            self.context.profile.note(lambda learner: learner.with_solved(ticks))
            self._open(self._unsolved_from(0) or 0)

    def _unsolved_from(self, first: int) -> int | None:
        solved, count = set(self._solved), len(self._puzzles)
        in_turn = (index % count for index in range(first, first + count))
        return next((index for index in in_turn if self._puzzles[index].id not in solved), None)

    def task(self) -> Task | None:
        attempt = self._attempt
        if attempt.state == "checking":
            return Task((attempt.node, "check"), partial(self._check, attempt.node.position))
        if attempt.moves_by_itself:
            answers = attempt.node is attempt.tried and attempt.state != "solved"
            due = self._moved_at + (ANSWER_PACE if answers else SHOWING_PACE)
            return Task((attempt.node, "move"), partial(self._move_at, due))
        return None

    def _check(self, position: Position) -> Steps:
        line = yield from best_play(position)
        yield lambda: self._keep_score(partial(self._attempt.judge, line))

    def _move_at(self, due: float) -> Steps:
        yield max(0.0, due - monotonic())
        yield lambda: self._move(self._attempt.advance)

    def _move(self, move: Callable[[], None]) -> None:
        self._keep_score(move)
        self._moved_at = monotonic()

    def _keep_score(self, change: Callable[[], None]) -> None:
        attempt, before = self._attempt, self._attempt.state
        change()
        move = attempt.tried and attempt.tried.move
        is_judged = before in ("turn", "checking") and attempt.state != "checking"
        if self._on_try and is_judged and move:
            right, done = attempt.state != "wrong", attempt.is_as_good_as_solved
            self._on_try(Try(self._index, (landing(move),), str(move), right, done))
        if attempt.state == "solved" != before:
            self._note(Result(solved=True))
        elif attempt.state == "wrong" != before:
            self._note(Result(mistakes=1))

    def task_failed(self, error: BaseException) -> None:
        super().task_failed(error)
        self._attempt.retry()

    def _expect_turn(self) -> None:
        if self._attempt.state != "turn":
            raise Refusal("not_your_turn", _WHY_NOT_NOW.get(self._attempt.state, words.WAIT))

    def _expect_over(self) -> None:
        if not self._attempt.is_over:
            raise Refusal("unsolved", words.SOLVE_FIRST)

    def on_move(self, move: str) -> None:
        self._expect_turn()
        self._move(partial(self._attempt.play, move))
        self.alert = ""

    def on_probe(self, cell: Hex, origin: Hex | None) -> None:
        self._expect_turn()
        explain_click(self._attempt.node.position, cell, origin)

    def on_hint(self) -> None:
        self._expect_turn()
        if self._attempt.has_more_hints:
            self._attempt.hints += 1
            self._note(Result(hints=1))

    def on_solution(self) -> None:
        self._expect_turn()
        self._attempt.show_solution()
        self._move(self._attempt.advance)
        self._note(Result(saw_solution=True))

    def on_retry(self) -> None:
        if self._attempt.state in ("wrong", "shown"):
            self._attempt.retry()

    def on_restart(self) -> None:
        self._open(self._index)

    def on_walk(self, by: int) -> None:
        self._expect_over()
        self._attempt.go_to(self._attempt.node.ply + by)

    def on_visit(self, node: int) -> None:
        self._expect_over()
        plies = {step.number: step.ply for step in self._attempt.line()}
        if node not in plies:
            raise Refusal("stale", table_words.STALE)
        self._attempt.go_to(plies[node])

    def on_choose(self, value: int) -> None:
        self._open(between(value, 0, len(self._puzzles) - 1))

    def on_next(self, after: int) -> None:
        """Goes to the next puzzle. The request names the puzzle that it leaves, so that a double click skips none."""
        index = self._unsolved_from(after + 1)
        self._open((after + 1) % len(self._puzzles) if index is None else index)

    def on_review(self) -> Reply:
        if self._attempt.state != "solved":
            raise Refusal("unsolved", words.SOLVE_FIRST)
        self._attempt.play_out()
        game = Game.parse(self._attempt.game.notation())
        game.go_to(0)
        return Reply(switch=SideReview(game, self, words.BACK, self.progress()))

    def help_paragraphs(self) -> list[tuple[Words, Words]]:
        return [*words.HELP, *board_words.HELP[2:]]

    def view(self) -> View:
        attempt, count = self._attempt, len(self._puzzles)
        view = attempt_view(attempt, self._title(attempt.puzzle), self.context.coordinates)
        self.with_marks(view.scene)
        tools: list[Block] = [controls.button(words.RESTART, "restart", icon="undo", look="tool")]
        if attempt.state == "solved" and self._result == Result(solved=True):
            view.status = words.FLAWLESS
        if count > 1:
            view.panel = [self._chooser(), *view.panel, self._progress_bar()]
            tools = [
                self._leaf(words.PREVIOUS, -1, "previous", "PageUp"),
                self._leaf(words.SKIP, 1, "next", "PageDown"),
                *tools,
            ]
            if attempt.state == "solved" and len(self._solved) == count:
                view.status = words.ALL_SOLVED(total=count)
            elif not attempt.node.ply and not attempt.retrying:
                view.announcement = joined([words.NUMBERED(number=self._index + 1, total=count), view.announcement])
        tools += [DRAW_TOOL, self.coordinates_tool(), self.help_tool(board_words.HELP_TOOL)]
        return replace(view, actions=self._actions(), panel=[*view.panel, *self.who_plays()], tools=tools)

    def _title(self, puzzle: Puzzle) -> Words:
        return words.OWN_MISTAKE if puzzle in self._own else puzzle_title(puzzle)

    def _chooser(self) -> Block:
        solved = set(self._solved)
        titles: dict[str, Words] = {
            str(index): joined([f"{index + 1}.", self._title(puzzle), stars(puzzle), "✓" * (puzzle.id in solved)])
            for index, puzzle in enumerate(self._puzzles)
        }
        return controls.field("select", "puzzle", words.PUZZLE, str(self._index), "choose", options=titles)

    def _leaf(self, label: Words, by: int, icon: str, key: str) -> Block:
        index = self._index + by
        exists = 0 <= index < len(self._puzzles)
        return controls.button(label, "choose", {"value": index}, icon=icon, look="tool", enabled=exists, keys=[key])

    def _progress_bar(self) -> Block:
        solved, total = len(self._solved), len(self._puzzles)
        return controls.meter(words.PROGRESS(solved=solved, total=total), solved / total)

    def _actions(self) -> list[Block]:
        attempt = self._attempt
        if not attempt.is_over:
            turn = attempt.state == "turn"
            return [
                controls.button(board_words.HINT, "hint", icon="hint", enabled=attempt.has_more_hints, keys=["h"]),
                controls.button(words.SOLUTION, "solution", icon="play", enabled=turn),
            ]
        ply, goes_on = attempt.node.ply, attempt.node.position.to_move is not None
        steps = [
            controls.button(label, "walk", {"by": by}, icon=icon, look="icon", enabled=enabled, keys=[key])
            for label, by, icon, key, enabled in (
                (game_words.PREVIOUS, -1, "previous", ",", ply > 0),
                (game_words.NEXT, 1, "next", ".", goes_on),
            )
        ]
        if attempt.state != "solved":
            return [controls.button(words.RETRY, "retry", icon="undo", look="primary", keys=["u"]), *steps]
        review = controls.button(board_words.MODES["review"], "review", icon="look")
        if len(self._puzzles) == 1:
            return [review, *steps]
        return [
            controls.button(words.NEXT, "next", {"after": self._index}, icon="play", look="primary", keys=["g"]),
            review,
            *steps,
        ]
