"""Small puzzles whose answers can be seen by eye, and a proof that uses nothing but the rules."""

from functools import cache

# Red wins only by boxing in the blue 2 with one sheep, which leaves a sheep for the other side.
TRAP = "0,0:b2.r3../0,1:b1 2 r"
# One sheep or three may run to the far end. Two and two would get in each other's way.
CORRIDOR = "0,0:r4...b1 2 r"


@cache
def can_meet(position, goal, seat):
    if position.to_move is None:
        full = len(position.stacks) == len(position.cells)
        return full if goal == "fill" else position.outcome().winners == (seat,)
    answers = (can_meet(position.after(move), goal, seat) for move in position.legal_moves())
    return any(answers) if position.to_move == seat else all(answers)


def right_moves(position, goal):
    return [move for move in position.legal_moves() if can_meet(position.after(move), goal, position.to_move)]


def wrong_moves(puzzle):
    return [move for move in puzzle.position.legal_moves() if move not in puzzle.solutions]
