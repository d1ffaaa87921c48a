"""The line of play that a search expects after a move."""

from collections.abc import Callable

from vollschaf._engine.search.budget import Budget, Steps
from vollschaf._engine.search.encoding import layout_of
from vollschaf._engine.search.kernel.board import play
from vollschaf._engine.search.kernel.lookahead import HINTS, stored_hint
from vollschaf._engine.search.kernel.tree import SearchTree
from vollschaf._engine.search.memory import Tables
from vollschaf._engine.search.searcher import Searcher
from vollschaf._engine.search.solver import Prover, is_alone
from vollschaf._rules import Move, Position

NewProver = Callable[[Position, Tables, Budget], Prover]

_LOSER_DEPTH = 3


def estimated_line(position: Position, move: Move, depth: int, tables: Tables) -> tuple[Move, ...]:
    """`move`, and the best moves that the lookahead left in its table for the positions after it."""
    layout, line = layout_of(position.cells), [move]
    board = layout.board(position, {seat: seat for seat in range(position.players)})
    board.hero = position.to_move or 0
    while len(line) < depth:
        mover = position.to_move or 0
        play(board, mover, layout.encode(line[-1], board.flocks[mover]))
        position = position.after(line[-1])
        if position.to_move is None:
            break
        hint = stored_hint(board, SearchTree([], [], [], tables.table, [], []), position.to_move)
        codes = range(hint - 1, board.cells << 20, HINTS) if hint else ()
        replies = (layout.decode(code) for code in codes if code >> 10 & 1023 < board.cells)
        if (reply := next((reply for reply in replies if not position.why_illegal(reply)), None)) is None:
            break
        line.append(reply)
    return tuple(line)


def proved_line(prover: Prover, *, margin: bool, new_prover: NewProver = Prover) -> Steps[tuple[Move, ...]]:
    """Moves to the end of the game, each of which keeps the result that `prover` has found, or even its `margin`."""
    start, grade = prover.position, prover.low if margin else prover.sign
    position, line = start, []
    while position.to_move is not None:
        turn = prover if position is start else new_prover(position, prover.tables, prover.budget)
        line.append((yield from _keep_to(turn, grade if position.to_move == start.to_move else -grade, margin)))
        position = position.after(line[-1])
    return tuple(line)


def _keep_to(prover: Prover, grade: int, margin: bool) -> Steps[Move]:
    """A move for the line. Where any move would keep the result, it is still one that takes pastures."""
    if prover.only is not None:
        return prover.only
    if is_alone(prover.position):
        yield from prover.find_grade()
    elif margin or grade >= 0:
        yield from prover.reaches(grade)
    else:
        searcher = Searcher(prover.position, prover.tables, prover.budget)
        yield from searcher.look_ahead(_LOSER_DEPTH)
        prover.best = searcher.best_move
    assert prover.best is not None
    return prover.best
