"""How long the board works on its reply to a move: to every legal one, at every turn of every shipped puzzle's line.

VOLLSCHAF_JIT=0 python benchmarks/puzzle_replies.py
"""

from collections.abc import Iterator
from statistics import median
from time import process_time

import vollschaf as vs
from vollschaf._engine.search.budget import finish
from vollschaf._practice.puzzle.attempt import PuzzleAttempt, best_play
from vollschaf._practice.puzzle.view import attempt_view
from vollschaf.puzzles import Puzzle


def attempt_after(puzzle: Puzzle, plies: int) -> PuzzleAttempt:
    attempt = PuzzleAttempt(puzzle)
    for move in puzzle.line[:plies]:
        if attempt.state == "turn":
            attempt.play(move)
        else:
            attempt.advance()
    return attempt


def reply_times(puzzle: Puzzle) -> Iterator[float]:
    """Processor seconds from a move to the view with its verdict, by when the answer is known too."""
    for plies in range(len(puzzle.line)):
        turn = attempt_after(puzzle, plies)
        for move in turn.node.position.legal_moves() if turn.state == "turn" else ():
            attempt = attempt_after(puzzle, plies)
            started = process_time()
            attempt.play(move)
            if attempt.state == "checking":
                attempt.judge(finish(best_play(attempt.node.position)))
            attempt_view(attempt)
            yield process_time() - started


def main() -> None:
    print("compiled" if vs.warm_up() else "plain Python")
    print("kind  difficulty  moves  median ms  slowest ms")
    for kind in ("duel", "solo"):
        for difficulty in range(1, 6):
            times = [
                time for puzzle in vs.puzzles.pack(kind=kind, difficulty=difficulty) for time in reply_times(puzzle)
            ]
            print(f"{kind}  {difficulty:10}  {len(times):5}  {1000 * median(times):9.0f}  {1000 * max(times):10.0f}")


if __name__ == "__main__":
    main()
