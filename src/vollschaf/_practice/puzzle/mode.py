"""Solving puzzles, one after another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Any

from vollschaf._base.text import LANGUAGES, Words, _, in_language, joined
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.games.names import names_in_a_task
from vollschaf._boards.games.own_mistakes import judging_task
from vollschaf._boards.games.position_view import explain_click
from vollschaf._boards.games.table_mode import MODES
from vollschaf._boards.links import link_blocks
from vollschaf._boards.mode import DRAW_TOOL, RULES_HELP, Mode
from vollschaf._boards.people import Result
from vollschaf._boards.requests import Reply, among, between
from vollschaf._boards.review.side_review import SideReview
from vollschaf._boards.simple_screen import hand_on_a_choice
from vollschaf._boards.table import Refusal, SlowTask, Steps
from vollschaf._boards.table.refusal import stale
from vollschaf._boards.task_list import TaskList
from vollschaf._boards.views import Block, View
from vollschaf._engine.coach.reasons import landing
from vollschaf._grid.svg import paint_svg
from vollschaf._practice.puzzle.attempt import PuzzleAttempt, best_play
from vollschaf._practice.puzzle.page import PageTooLargeError, puzzle_page
from vollschaf._practice.puzzle.path import path_dialog
from vollschaf._practice.puzzle.view import attempt_view, one_sentence, stars
from vollschaf._records import Game
from vollschaf._records.marks import NO_MARKS
from vollschaf._records.tries import Try
from vollschaf._rules import Position
from vollschaf._rules.errors import excerpt
from vollschaf.hexes import Hex
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._puzzle import task_of
from vollschaf.puzzles._titles import puzzle_title

HELP = (
    (
        _("Puzzles"),
        _(
            "In a duel, win against the best defence: a draw is not enough. In a solo, put a sheep on every free "
            "pasture. Every move that keeps the goal within reach is right. After a wrong one, the board shows what "
            "would happen. Hints come in three steps: the stack, the direction, the number."
        ),
    ),
    (
        _("Keys for puzzles"),
        _(
            "H gives a hint, U tries again, and G goes on to the next puzzle once this one is solved. Page Up and "
            "Page Down leaf through the puzzles. Comma and full stop step through a finished line."
        ),
    ),
)

ANSWER_PACE = 0.55
"""Seconds from a move to the answer, so that one slide has ended before the next."""
SHOWING_PACE = 0.9
_WHY_NOT_NOW = {
    "wrong": _("Press “Try again” to make another move."),
    "shown": _("Press “Try again” to make another move."),
    "solved": _("This puzzle is solved already."),
}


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
            self._note(self._given[earlier.task], solved=earlier.done, mistakes=int(earlier.right is False))
        self.learner_changed()

    def learner_changed(self) -> None:
        """Starts over for the new player, with the puzzles from their own unsolved mistakes first.

        Those can be hard, so a child's screen opens where they were in the pack.
        """
        learner = self.context.profile.learner
        self._own = [one for one in learner.mistakes if self._with_own and not learner.has_solved(one)]
        self._puzzles = (*self._own, *(one for one in self._given if one not in self._own))
        self._list = TaskList(
            self._puzzles, lambda index: self.context.profile.learner.has_solved(self._puzzles[index])
        )
        self._list.go_on(0 if self._own and not self.context.simple else self._place)
        self._begin()

    @property
    def _place(self) -> int:
        """The index of the puzzle of the pack at which the player was last."""
        ids, place = [puzzle.id for puzzle in self._puzzles], self.context.profile.learner.place
        return ids.index(place) if self._with_own and place in ids else len(self._own)

    def _after(self, index: int) -> int:
        """After their own mistakes, a player goes on where they were in the pack."""
        return self._place if index + 1 == len(self._own) else index + 1

    def _begin(self) -> None:
        self._attempt = PuzzleAttempt(self._list.current)
        self.alert = ""

    def _open(self, index: int) -> None:
        """Goes to a puzzle that the player has asked for. Only that moves their place in the pack."""
        self._list.open(index)
        self._begin()
        profile, puzzle = self.context.profile, self._list.current
        if self._with_own and puzzle not in self._own and puzzle.id != profile.learner.place:
            profile.note("place", puzzle=puzzle.id)

    @property
    def _results(self) -> dict[str, Result]:
        here = {puzzle.id for puzzle in self._puzzles}
        return {name: result for name, result in self.context.profile.learner.puzzles.items() if name in here}

    @property
    def _result(self) -> Result:
        return self._results.get(self._attempt.puzzle.id, Result())

    def _note(self, puzzle: Puzzle, **more: int) -> None:
        self.context.profile.note("try", puzzle=puzzle.id, **more)

    @property
    def _solved(self) -> tuple[str, ...]:
        return tuple(name for name, result in self._results.items() if result.solved)

    def state_key(self) -> object:
        return self._attempt.node, self._attempt.is_over

    def state_changed(self) -> None:
        super().state_changed()
        self.set_marks(NO_MARKS)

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
        if (index := self._index_of(puzzle)) != self._list.index:
            self._open(index)

    def set_solved(self, solved: Iterable[Puzzle | str]) -> None:
        """Restores the progress of another day, and goes to the first puzzle that is still unsolved."""
        if isinstance(solved, str) or not isinstance(solved, Iterable):
            raise TypeError(f"Expected a list of ids, not {excerpt(solved)}.")
        names = [self._puzzles[self._index_of(puzzle)].id for puzzle in solved]
        if set(names) != set(self._solved):
            ticks = dict.fromkeys(names, True) | {name: False for name in self._solved if name not in names}
            for name, solved_now in ticks.items():
                self.context.profile.note("tick", puzzle=name, solved=solved_now)
            self._list.go_on(0)
            self._begin()

    def task(self) -> SlowTask | None:
        attempt = self._attempt
        if attempt.state == "checking":
            return SlowTask((attempt.node, "check"), partial(self._check, attempt.node.position))
        if attempt.moves_by_itself:
            answers = attempt.node is attempt.tried and attempt.state != "solved"
            due = self._moved_at + (ANSWER_PACE if answers else SHOWING_PACE)
            return SlowTask((attempt.node, "move"), partial(self._move_at, due))
        return judging_task(self.context.profile) if self._with_own else None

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
            self._on_try(Try(self._list.index, (landing(move),), str(move), right, done))
        if attempt.state == "solved" and before != "solved":
            self._note(attempt.puzzle, solved=True)
        elif attempt.state == "wrong" and before != "wrong":
            self._note(attempt.puzzle, mistakes=1)

    def task_failed(self, error: BaseException) -> None:
        super().task_failed(error)
        self._attempt.retry()

    def _expect_turn(self) -> None:
        if self._attempt.state != "turn":
            raise Refusal("not_your_turn", _WHY_NOT_NOW.get(self._attempt.state, _("Just a moment.")))

    def _expect_over(self) -> None:
        if not self._attempt.is_over:
            raise Refusal("unsolved", _("Solve the puzzle first."))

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
            self._note(self._attempt.puzzle, hints=1)

    def on_solution(self) -> None:
        self._expect_turn()
        self._attempt.show_solution()
        self._move(self._attempt.advance)
        self._note(self._attempt.puzzle, saw_solution=True)

    def on_retry(self) -> None:
        if self._attempt.state in ("wrong", "shown"):
            self._attempt.retry()

    def on_restart(self) -> None:
        self._begin()

    def on_walk(self, by: int) -> None:
        self._expect_over()
        self._attempt.go_to(self._attempt.node.ply + by)

    def on_visit(self, node: int) -> None:
        self._expect_over()
        plies = {step.number: step.ply for step in self._attempt.line()}
        if node not in plies:
            raise stale()
        self._attempt.go_to(plies[node])

    def on_choose(self, value: int) -> None:
        self._open(value)

    def on_path(self, around: int | None) -> Reply:
        index = self._list.index if around is None else between(around, 0, len(self._puzzles) - 1)
        return Reply(dialog=path_dialog(self._list, index, own=len(self._own), is_new=not self._results))

    def on_next(self, after: int) -> None:
        """Goes to the next puzzle. The request names the puzzle that it leaves, so that a double click skips none."""
        self._list.go_on(self._after(after))
        self._open(self._list.index)

    def on_review(self) -> Reply:
        if self._attempt.state != "solved":
            raise Refusal("unsolved", _("Solve the puzzle first."))
        self._attempt.play_out()
        game = Game.parse(self._attempt.game.notation())
        game.go_to(0)
        return Reply(switch=SideReview(game, self, _("Back to the puzzle"), self.progress()))

    def saved_page(self, language: str) -> Callable[[], str]:
        return partial(puzzle_page, self._attempt.puzzle, language)

    def on_share(self) -> Reply:
        page = controls.button(_("Web page (.html)"), "save_page", icon="save", look="primary")
        about = controls.text(_("On the web page, anyone can solve this puzzle. It needs no network."))
        rows = [controls.row(page), controls.row(*self.picture_buttons())]
        return Reply(dialog=controls.dialog(_("Save"), about, *rows, *link_blocks(self._attempt.puzzle)))

    def on_save_page(self, language: str) -> Reply:
        write = self.saved_page(self.context.language or among(language, LANGUAGES))

        def write_or_refuse() -> str:
            try:
                return write()
            except PageTooLargeError:
                why = _("This puzzle has too many ways to solve it to fit on a page. Send a link to it instead.")
                raise Refusal("too_large", why) from None

        return Reply(download=(f"{self._attempt.puzzle.id}.html", write_or_refuse))

    def picture(self, language: str, *, width: float | None = None, style: str = "colour") -> str:
        task = in_language(task_of(self._attempt.puzzle), language)
        return paint_svg(self.view().scene, task, width, style, caption=task, language=language)

    def help_paragraphs(self) -> list[tuple[Words, Words]]:
        return [*HELP, *RULES_HELP[2:]]

    def view(self) -> View:
        attempt, count = self._attempt, len(self._puzzles)
        names = names_in_a_task(self.context.profile, attempt.puzzle.player)
        view = attempt_view(attempt, names, self._title(attempt.puzzle), self.context.coordinates)
        self.with_marks(view.scene)
        tools: list[Block] = [controls.button(_("Restart"), "restart", icon="undo", look="tool")]
        if attempt.state == "solved" and self._result == Result(solved=True):
            view.status = _("Solved at the first try!")
        if count > 1:
            chooser = [] if self.context.simple else [self._chooser()]
            view.panel = [*chooser, *view.panel, self._progress_bar()]
            tools = [
                self._leaf(_("Previous"), self._list.index - 1, "previous", "PageUp"),
                self._leaf(_("Skip"), self._after(self._list.index), "next", "PageDown"),
                *tools,
            ]
            if attempt.state == "solved" and len(self._solved) == count:
                view.status = _("Solved, all {total} of them!", total=count)
            elif not attempt.node.ply and not attempt.retrying:
                view.announcement = joined(
                    [_("Puzzle {number} of {total}.", number=self._list.index + 1, total=count), view.announcement]
                )
        tools += [
            DRAW_TOOL,
            self.coordinates_tool(),
            controls.button(_("Save"), "share", icon="save", look="tool"),
            self.help_tool(_("Help")),
        ]
        view = replace(view, actions=self._actions(), panel=[*view.panel, *self.who_plays()], tools=tools)
        if self.context.simple:
            self._simplify(view)
        return view

    def _simplify(self, view: View) -> None:
        """A child's screen keeps the first action, and has the path in place of the list."""
        main, *others = view.actions
        path = [controls.button(_("Puzzles"), "path", icon="map")] if len(self._puzzles) > 1 else []
        view.sentence = one_sentence(self._attempt, view)
        view.actions = [*path, main]
        learner = self.context.profile.learner
        is_new = not (learner.steps or learner.puzzles or learner.activities)
        if self._attempt.hint and not self._attempt.has_more_hints:
            view.hand = hand_on_a_choice(view, self._attempt.hint)
        elif is_new and self._with_own and not self._list.index and not self._attempt.node.ply:
            view.hand = hand_on_a_choice(view, self._attempt.puzzle.line[0])
        view.panel = [controls.row(*others), *view.panel]

    def _title(self, puzzle: Puzzle) -> Words:
        return _("From your own game") if puzzle in self._own else puzzle_title(puzzle)

    def _chooser(self) -> Block:
        solved = set(self._solved)
        titles: dict[str, Words] = {
            str(index): joined([f"{index + 1}.", self._title(puzzle), stars(puzzle), "✓" * (puzzle.id in solved)])
            for index, puzzle in enumerate(self._puzzles)
        }
        return controls.field("select", "puzzle", _("Puzzle"), str(self._list.index), "choose", options=titles)

    def _leaf(self, label: Words, index: int, icon: str, key: str) -> Block:
        exists = 0 <= index < len(self._puzzles)
        return controls.button(label, "choose", {"value": index}, icon=icon, look="tool", enabled=exists, keys=[key])

    def _progress_bar(self) -> Block:
        return self._list.meter(_("{solved} of {total} solved", solved=self._list.done_count, total=len(self._puzzles)))

    def _actions(self) -> list[Block]:
        attempt = self._attempt
        if not attempt.is_over:
            turn = attempt.state == "turn"
            return [
                controls.button(_("Hint"), "hint", icon="hint", enabled=attempt.has_more_hints, keys=["h"]),
                controls.button(_("Solution"), "solution", icon="play", enabled=turn),
            ]
        ply, goes_on = attempt.node.ply, attempt.node.position.to_move is not None
        steps = [
            controls.button(label, "walk", {"by": by}, icon=icon, look="icon", enabled=enabled, keys=[key])
            for label, by, icon, key, enabled in (
                (_("One move back"), -1, "previous", ",", ply > 0),
                (_("One move on"), 1, "next", ".", goes_on),
            )
        ]
        if attempt.state != "solved":
            return [controls.button(_("Try again"), "retry", icon="undo", look="primary", keys=["u"]), *steps]
        review = controls.button(MODES["review"], "review", icon="look")
        if len(self._puzzles) == 1:
            return [review, *steps]
        return [
            controls.button(
                _("Next puzzle"), "next", {"after": self._list.index}, icon="play", look="primary", keys=["g"]
            ),
            review,
            *steps,
        ]
