"""Turns someone's own position into a puzzle, or says why it makes none."""

from vollschaf._checks import real_number
from vollschaf._records import Game
from vollschaf._rules import COLOURS, Position, UnsolvedError
from vollschaf._rules.errors import excerpt
from vollschaf._rules.position import free_pastures, seats_that_can_split
from vollschaf.puzzles._judge import Judge
from vollschaf.puzzles._puzzle import GOALS, Goal, Puzzle, PuzzleError, option
from vollschaf.puzzles._rating import rated


def from_position(position: Position | Game | str, *, goal: Goal | None = None, seconds: float | None = 60) -> Puzzle:
    """The puzzle of a position, of a game at its cursor, or of any text that `Position.parse` reads.

    The `goal` is `"win"` or `"fill"`; by default `"fill"` if only one player can move. Raises `PuzzleError`, which says
    why, if the goal can't be met, and `UnsolvedError` if the proof takes more than `seconds`.
    """
    goal = option("goal", goal, GOALS.values())
    seconds = None if seconds is None else real_number("seconds", seconds, above=0)
    position = _as_position(position)
    if position.phase == "placing" and goal != "win" and len(seats_that_can_split(position)) == 1:
        position = _with_onlookers(position)
    player, alone = _player_of(position), len(seats_that_can_split(position)) == 1
    judge = Judge(player, goal or ("fill" if alone else "win"), seconds)
    if judge.goal == "fill" and not alone:
        raise PuzzleError("not_alone", colour=COLOURS[player])
    if position.players > 2 and not alone:
        raise PuzzleError("too_many_players", players=position.players)
    try:
        (_check_fill if judge.goal == "fill" else _check_win)(position, judge)
        return rated(position, judge)
    except UnsolvedError:
        raise UnsolvedError(
            f"This puzzle was not proved within {seconds:g} seconds. Use a position with fewer than "
            f"{free_pastures(position)} free pastures, or give puzzles.from_position more seconds."
        ) from None


def _as_position(subject: Position | Game | str) -> Position:
    if isinstance(subject, str):
        return Position.parse(subject)
    if not isinstance(subject, Position | Game):
        raise TypeError(f"A puzzle is made from a Position, a Game or a position's text, not {excerpt(subject)}.")
    return subject.position if isinstance(subject, Game) else subject


def _seats_without_sheep(position: Position) -> list[int]:
    return sorted(set(range(position.players)) - {stack.player for stack in position.stacks.values()})


def _with_onlookers(position: Position) -> Position:
    """A seat without sheep would have yet to place a stack, so it gets one sheep on a new pasture beside the field.

    That changes no move: a taken pasture stops a slide just where the edge did.
    """
    last = max(position.cells, key=lambda cell: (cell.r, cell.q))
    onlookers = {(last.q + step, last.r): (seat, 1) for step, seat in enumerate(_seats_without_sheep(position), 1)}
    stacks = [*position.stacks.items(), *onlookers.items()]
    return Position.from_stacks([*position.cells, *onlookers], dict(stacks), players=position.players)


def _player_of(position: Position) -> int:
    if position.to_move is None:
        raise PuzzleError("game_over")
    if position.phase != "splitting":
        colours = " or ".join(COLOURS[seat] for seat in _seats_without_sheep(position))
        raise PuzzleError("not_started", missing=f"There is no {colours} stack yet.")
    return position.to_move


def _check_fill(position: Position, judge: Judge) -> None:
    colour, free = COLOURS[judge.player], free_pastures(position)
    spare = sum(sheep - 1 for seat, sheep in position.stacks.values() if seat == judge.player)
    if spare < free:
        raise PuzzleError("too_few_sheep", colour=colour, free=free, spare=spare)
    if left := free_pastures(judge.ending(position)):
        raise PuzzleError("cannot_fill", colour=colour, free=free, taken=free - left)


def _check_win(position: Position, judge: Judge) -> None:
    if not judge.can_be_met(position):
        scores = judge.ending(position).scores()
        raise PuzzleError("only_draw" if scores[judge.player] == max(scores) else "lost", colour=COLOURS[judge.player])
