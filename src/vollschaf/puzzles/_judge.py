"""Answers questions about a goal. Every answer is a fact of the game, whichever way the solver comes by it."""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from time import monotonic

from vollschaf._rules import Move, Position, Split
from vollschaf._rules.position import free_pastures, seats_that_can_split
from vollschaf._search import solve
from vollschaf.puzzles._puzzle import Goal

_FORESEEN = 300
"""A win counts as safe only if that shows within this many positions."""


def splits(position: Position) -> list[Split]:
    return [move for move in position.legal_moves() if isinstance(move, Split)]


def end_of(position: Position, line: Iterable[Move]) -> Position:
    return reduce(Position.after, line, position)


class Judge:
    """Judges for one `player` with one `goal`. Once its `seconds` are over, it raises `UnsolvedError`."""

    def __init__(self, player: int, goal: Goal, seconds: float | None = None) -> None:
        self.player, self.goal = player, goal
        self._deadline = None if seconds is None else monotonic() + seconds
        self._endings: dict[tuple[Position, bool], Position] = {}

    def is_met(self, position: Position) -> bool:
        """Whether the goal would be met if the game ended here."""
        if self.goal == "fill":
            return not free_pastures(position)
        scores = list(position.scores())
        return scores.pop(self.player) > max(scores)

    def is_safe(self, position: Position) -> bool:
        """Whether the puzzle is over: the field is full, or the game is won whatever anyone plays."""
        if self.goal == "fill":
            return self.is_met(position)
        pending, seen = [position], {position}
        while pending and len(seen) <= _FORESEEN:
            position = pending.pop()
            if set(seats_that_can_split(position)) <= {self.player} and self.is_met(position):
                continue
            if position.to_move is None:
                return False
            following = [after for move in position.legal_moves() if (after := position.after(move)) not in seen]
            seen.update(following)
            pending += following
        return not pending

    def ending(self, position: Position, *, margin: bool = False) -> Position:
        """Where best play ends. Only its result is a fact; with `margin`, or for a player alone, its lead is too."""
        if position.to_move is None:
            return position
        if (position, margin) not in self._endings:
            seconds = None if self._deadline is None else max(1e-9, self._deadline - monotonic())
            line = solve(position, seconds=seconds, margin=margin, progress=False).line
            self._endings[position, margin] = end_of(position, line)
        return self._endings[position, margin]

    def can_be_met(self, position: Position) -> bool:
        return self.is_met(self.ending(position))

    def right_moves(self, position: Position) -> list[Split]:
        return [move for move in splits(position) if self.can_be_met(position.after(move))]

    def odds(self, position: Position) -> Fraction:
        """Legal moves per right move, in a position where the goal can be met; 1 unless the player is to move."""
        if position.to_move != self.player:
            return Fraction(1)
        return Fraction(len(splits(position)), len(self.right_moves(position)))

    def best_line(self, position: Position) -> list[Split]:
        """Both sides play for the largest lead. Of equal defences, the one that is hardest to answer is taken."""
        line = []
        while position.to_move is not None:
            line.append(self._attack(position) if position.to_move == self.player else self._defence(position))
            position = position.after(line[-1])
        return line

    def _attack(self, position: Position) -> Split:
        moves = self.right_moves(position)
        if self.goal == "fill" or len(moves) == 1:
            return moves[0]
        return max(moves, key=lambda move: self._lead(position.after(move)))

    def _defence(self, position: Position) -> Split:
        leads = {move: self._lead(position.after(move)) for move in splits(position)}
        best = [move for move, lead in leads.items() if lead == min(leads.values())]
        return max(best, key=lambda move: self.odds(position.after(move)))

    def _lead(self, position: Position) -> int:
        pastures = [score.pastures for score in self.ending(position, margin=True).scores()]
        return pastures.pop(self.player) - max(pastures)
