"""One attempt at a puzzle: which moves were right, and what the board plays in reply."""

from collections.abc import Generator, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from vollschaf._engine.coach import Reason, reason_against, reason_for
from vollschaf._engine.search import solve_steps
from vollschaf._records import Game, tree_of
from vollschaf._records.tree import Node
from vollschaf._rules import Move, Position, Split
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._judge import Judge, end_of

State: TypeAlias = Literal["turn", "checking", "answering", "wrong", "solved", "shown"]

HINT_STEPS = 3
_GIVE_THE_ANSWER_AWAY = ("too_few", "too_many")


def best_play(position: Position) -> Generator[None, None, Sequence[Move]]:
    """Finds the moves to the end of the game when each side plays for the largest lead."""
    solution = yield from solve_steps(position, margin=True)
    return solution.line


@lru_cache(maxsize=16)
def _reason(position: Position, move: Move, better: Move | None) -> Reason | None:
    reason = reason_against(position, move, better) if better else reason_for(position, move)
    return reason if reason and reason.code not in ("seems_fine", *_GIVE_THE_ANSWER_AWAY) else None


class PuzzleAttempt:
    """`plan` is best play from the cursor. A move that follows it needs no search, and hints come from it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.game = puzzle, Game(puzzle.position)
        self.state: State = "turn"
        self.plan: list[Move] = list(puzzle.line)
        self.hints = 0
        self.tried: Node | None = None  # The solver's latest move.
        self.refutation: Sequence[Move] = ()  # What follows that move, if it is wrong.
        self.retrying = False
        self._judge = Judge(puzzle.player, puzzle.goal)
        self._last_turn = self.node, self.plan

    @property
    def node(self) -> Node:
        return tree_of(self.game).cursor

    @property
    def is_over(self) -> bool:
        return self.state in ("wrong", "solved", "shown")

    @property
    def moves_by_itself(self) -> bool:
        return self.state == "answering" or (self.is_over and bool(self.plan))

    @property
    def hint(self) -> Move | None:
        return self.plan[0] if self.hints and self.state == "turn" else None

    @property
    def has_more_hints(self) -> bool:
        return self.state == "turn" and self.hints < (HINT_STEPS if isinstance(self.plan[0], Split) else 1)

    @property
    def reason(self) -> Reason | None:
        """The coach's reason for the move that the hints have revealed, or else for the solver's latest move."""
        if self.hint and not self.has_more_hints:
            return _reason(self.node.position, self.hint, None)
        tried, (turn, plan) = self.tried, self._last_turn
        if not tried or not tried.move or self.state == "checking":
            return None
        return _reason(turn.position, tried.move, plan[0] if self.state == "wrong" else None)

    @property
    def is_as_good_as_solved(self) -> bool:
        """Whether the puzzle is solved, or will be once the board has replied."""
        position, plan = self.node.position, iter(self.plan)
        while self.state == "answering" and position.to_move not in (None, self.puzzle.player):
            if self._judge.is_safe(position := position.after(next(plan))):
                return True
        return self.state == "solved"

    def line(self) -> list[Node]:
        return tree_of(self.game).line() if self.is_over and not self.plan else self.node.path()

    def play(self, move: Move | str) -> None:
        """Plays the solver's move. If that needs a search, the state is `"checking"` until `judge` gets the result."""
        turn = self.node
        self.game.play(move)
        self._last_turn, self.tried, self.state, self.retrying = (turn, self.plan), self.node, "checking", False
        if self.node.move == self.plan[0]:
            self.judge(self.plan[1:])
        elif self.node.position.to_move is None:
            self.judge([])

    def judge(self, best_play: Sequence[Move]) -> None:
        self.plan = list(best_play)
        if self._judge.is_met(end_of(self.node.position, self.plan)):
            self.hints = 0
            self._go_on()
        else:
            self.state, self.refutation = "wrong", best_play

    def advance(self) -> None:
        """Plays the next move of the plan."""
        self.game.play(self.plan[0])
        self.plan = self.plan[1:]
        if self.state == "answering":
            self._go_on()

    def _go_on(self) -> None:
        self.game.promote()
        position = self.node.position
        if self._judge.is_safe(position):
            self.state = "solved"
        else:
            self.state = "turn" if position.to_move == self.puzzle.player else "answering"

    def show_solution(self) -> None:
        self._last_turn, self.tried, self.state = (self.node, self.plan), None, "shown"

    def retry(self) -> None:
        """Goes back to the solver's last turn. The hints that were given there still stand."""
        node, self.plan = self._last_turn
        tree_of(self.game).visit(node)
        self.retrying, self.state, self.tried = self.state == "wrong", "turn", None

    def play_out(self) -> None:
        while self.plan:
            self.advance()

    def go_to(self, ply: int) -> None:
        """Moves through the moves of an attempt that is over."""
        self.play_out()
        self.game.go_to(max(0, min(ply, len(self.game.line))))
