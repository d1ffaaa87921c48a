"""Answers questions about a goal. Every answer is a fact of the game, whichever way the solver comes by it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import reduce
from itertools import islice

from vollschaf._engine.search.budget import Budget, OutOfBudgetError, finish
from vollschaf._engine.search.kernel.grades import lead_of
from vollschaf._engine.search.memory import Tables
from vollschaf._engine.search.solver import Prover
from vollschaf._rules import Move, Position, UnsolvedError
from vollschaf._rules.position import free_pastures, lead_for, result_for, seats_that_can_split
from vollschaf.puzzles._puzzle import Goal

_COMPARED = 3600
"""Equal defences times legal moves that are compared: all of them, in a position with up to 60 moves."""
_FORESEEN = 300
"""A win counts as safe only if that shows within this many positions."""


def end_of(position: Position, line: Iterable[Move]) -> Position:
    return reduce(Position.after, line, position)


class Judge:
    """Judges for one `player` with one `goal`. Once its `seconds` are over, it raises `UnsolvedError`."""

    def __init__(self, player: int, goal: Goal, seconds: float | None = None, *, entries: int = 1 << 14) -> None:
        self.player, self.goal = player, goal
        self._budget, self._entries = Budget(seconds), entries
        # One for all questions, so these must be about one field: a proof's keys don't tell fields apart.
        self._tables: Tables | None = None
        self._right_moves: dict[Position, list[Move]] = {}

    def is_met(self, position: Position) -> bool:
        """Whether the goal would be met if the game ended here."""
        if self.goal == "fill":
            return not free_pastures(position)
        return result_for(position, self.player) > 0

    def is_safe(self, position: Position) -> bool:
        """Whether the puzzle is over: the field is full, or the game is won whatever anyone plays."""
        if self.goal == "fill":
            return self.is_met(position)
        pending, seen = [position], {position}
        while pending and len(seen) <= _FORESEEN:
            position = pending.pop()
            unopposed = position.phase != "placing" and set(seats_that_can_split(position)) <= {self.player}
            if unopposed and self.is_met(position):
                continue
            if position.to_move is None:
                return False
            following = [after for move in position.legal_moves() if (after := position.after(move)) not in seen]
            seen.update(following)
            pending += following
        return not pending

    def can_be_met(self, position: Position, move: Move | None = None) -> bool:
        """Whether the player to move can still meet the goal, starting with `move` if one is given."""
        everything = lead_for(position, self.player) + free_pastures(position)
        return self.reaches(position, 1 if self.goal == "win" else _least_grade(everything), move)

    def right_moves(self, position: Position) -> list[Move]:
        if position not in self._right_moves:
            self._right_moves[position] = [move for move in position.legal_moves() if self.can_be_met(position, move)]
        return self._right_moves[position]

    def odds(self, position: Position) -> Fraction:
        """Returns the number of legal moves for each right one. It is 1 when the opponent is to move."""
        if position.to_move != self.player:
            return Fraction(1)
        return Fraction(len(position.legal_moves()), len(self.right_moves(position)))

    def best_line(self, position: Position) -> list[Move]:
        """Both sides play for the largest lead. Of equal defences, the one that is hardest to answer is taken."""
        line = []
        while position.to_move is not None:
            line.append(self._attack(position) if position.to_move == self.player else self._defence(position))
            position = position.after(line[-1])
        return line

    def best_lead(self, position: Position) -> int:
        """Returns the largest final lead that the seat to move can be sure of."""
        with self._proving(position) as prover:
            finish(prover.find_grade())
            return lead_of(prover.low)

    def reaches(self, position: Position, grade: int, move: Move | None = None) -> bool:
        """Whether the seat to move is sure of that grade: 1 for a win, 0 for a draw."""
        with self._proving(position, move) as prover:
            return finish(prover.reaches(grade))

    def _attack(self, position: Position) -> Move:
        moves = self.right_moves(position)
        return moves[0] if self.goal == "fill" else next(self._for_the_lead(position, moves))

    def _defence(self, position: Position) -> Move:
        moves = position.legal_moves()
        best = islice(self._for_the_lead(position, moves), max(1, _COMPARED // len(moves)))
        return max(best, key=lambda move: self.odds(position.after(move)))

    def _for_the_lead(self, position: Position, moves: list[Move]) -> Iterator[Move]:
        if len(moves) == 1 or position.rules.victory != "pastures":
            return iter(moves)
        grade = _least_grade(self.best_lead(position))
        return (move for move in moves if self.reaches(position, grade, move))

    @contextmanager
    def _proving(self, position: Position, move: Move | None = None) -> Iterator[Prover]:
        self._tables = self._tables or Tables(position, self._entries)
        try:
            yield Prover(position, self._tables, self._budget, move)
        except OutOfBudgetError:
            raise UnsolvedError("Not solved within the limit.") from None


def _least_grade(lead: int) -> int:
    return 2 * lead + (1 if lead > 0 else -1)
