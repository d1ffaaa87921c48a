"""How hard a puzzle is, and what it is about."""

from bisect import bisect_right
from collections.abc import Callable
from fractions import Fraction

from vollschaf._rules import Move, Position, Split
from vollschaf._rules.field import around
from vollschaf.hexes import Hex
from vollschaf.puzzles._judge import Judge, end_of
from vollschaf.puzzles._puzzle import Puzzle

THEMES = ("one_move", "trap", "seal", "escape", "exact_split", "right_order", "largest_herd", "placing")

_HARDER_FROM = {"win": (2**5, 2**8, 2**11, 2**14), "fill": (2**8, 2**12, 2**16, 2**21)}
"""The least effort of difficulties 2 to 5. Effort is the odds, doubled for each move that has to be foreseen."""


def rated(position: Position, judge: Judge) -> Puzzle:
    """Makes a puzzle, with its difficulty and themes, of a position in which the judge's goal can be met."""
    solutions, line = judge.right_moves(position), judge.best_line(position)
    odds, foreseen, here = Fraction(1), 0, position
    while not foreseen or not judge.is_safe(here):
        odds *= judge.odds(here)
        here, foreseen = here.after(line[foreseen]), foreseen + 1
    difficulty = 1 + bisect_right(_HARDER_FROM[judge.goal], round(odds) * 2**foreseen)
    themes = _themes(position, solutions, line, judge)
    return Puzzle(position, judge.goal, tuple(solutions), tuple(line), round(odds), difficulty, themes)


def _themes(position: Position, moves: list[Move], line: list[Move], judge: Judge) -> tuple[str, ...]:
    if position.phase == "placing":
        return ("placing",)
    solutions = _splits(moves)

    def always(feature: Callable[[Position, Split], bool]) -> bool:
        return all(feature(position, move) for move in solutions)

    lanes = {(move.origin, move.target) for move in solutions}
    origins = {move.origin for move in solutions}
    outcome = end_of(position, line).outcome()
    found = {
        "one_move": all(judge.is_safe(position.after(move)) for move in solutions),
        "trap": always(_traps),
        "seal": always(_seals),
        "escape": always(_escapes),
        "exact_split": len(lanes) == len(solutions) and all(position.stacks[cell].sheep > 3 for cell in origins),
        "right_order": judge.goal == "fill"
        and len(origins) < len({move.origin for move in _splits(position.legal_moves())}),
        "largest_herd": judge.goal == "win" and outcome is not None and outcome.reason == "largest_herd",
    }
    return tuple(theme for theme in THEMES if found.get(theme))


def _splits(moves: list[Move]) -> list[Split]:
    return [move for move in moves if isinstance(move, Split)]


def _traps(position: Position, move: Split) -> bool:
    """Boxes in a rival stack."""
    boxed_in = position.after(move).blocked_stacks() - position.blocked_stacks() - {move.target}
    return any(position.stacks[cell].player != position.to_move for cell in boxed_in)


def _seals(position: Position, move: Split) -> bool:
    """Shuts the rival out of two or more pastures that the mover can still get to."""
    after = position.after(move)
    rivals = _rival_stacks(position)
    lost = _within_reach(position, rivals) - _within_reach(after, rivals)
    own = [cell for cell, stack in after.stacks.items() if stack.player == position.to_move and stack.sheep > 1]
    return len(lost & _within_reach(after, own)) >= 2


def _escapes(position: Position, move: Split) -> bool:
    """Leaves by a stack's last way out, which the rival could close with the next move."""
    exits = [line.path[0] for line in position.sight_lines(move.origin) if line.path]
    landings = {line.target for cell in _rival_stacks(position) for line in position.sight_lines(cell)}
    return len(exits) == 1 and exits[0] in landings


def _rival_stacks(position: Position) -> list[Hex]:
    return [cell for cell, stack in position.stacks.items() if stack.player != position.to_move and stack.sheep > 1]


def _within_reach(position: Position, stacks: list[Hex]) -> set[Hex]:
    beside = {neighbour for cell in stacks for neighbour in around(cell)}
    return {cell for region in position.regions() if region & beside for cell in region}
