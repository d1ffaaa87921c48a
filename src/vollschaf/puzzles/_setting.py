"""Turns someone's own position into a puzzle, or says why it makes none."""

import warnings
from dataclasses import replace

from vollschaf._base.checks import excerpt, real_number
from vollschaf._base.files import FilePath
from vollschaf._engine.coach import Finding
from vollschaf._engine.search.budget import Budget
from vollschaf._engine.search.solver import is_alone, is_solvable, proof_entries
from vollschaf._records import Game, tree_of
from vollschaf._records.position_text import read_setup
from vollschaf._rules import COLOURS, Position, UnsolvedError
from vollschaf._rules.position import free_pastures, lead_for, seats_that_can_split
from vollschaf.puzzles._judge import Judge
from vollschaf.puzzles._puzzle import GOALS, Goal, Puzzle, PuzzleError, option
from vollschaf.puzzles._rating import rated


def from_position(position: Position | Game | str, *, goal: Goal | None = None, seconds: float | None = 60) -> Puzzle:
    """The puzzle of a position, of a game at its cursor, or of any text that `Position.parse` reads.

    The `goal` is `"win"` or `"fill"`; by default `"fill"` if only one player can move. Raises `PuzzleError`, which says
    why, if the goal can't be met, and `UnsolvedError` if the proof takes more than `seconds`. Warns if nothing can go
    wrong, or if a text gives the turn to a player who is blocked.
    """
    goal = option("goal", goal, GOALS.values())
    seconds = None if seconds is None else real_number("seconds", seconds, above=0)
    puzzle = _proved(_as_position(position), goal, seconds)
    asked = read_setup(position).to_move if isinstance(position, str) else puzzle.player
    if asked != puzzle.player and any(stack.player == asked for stack in _as_position(position).stacks.values()):
        skipped, colour = COLOURS[asked], COLOURS[puzzle.player]
        warnings.warn(f"The puzzle is for {colour}: {skipped} has the turn, but can't move.", stacklevel=2)
    if not has_wrong_moves(puzzle):
        warnings.warn("This is no real puzzle: every first move is right.", stacklevel=2)
    if isinstance(position, Game):
        return replace(puzzle, comment=position.comment, marks=tree_of(position).cursor.marks)
    return puzzle


def from_mistake(mistake: Finding, *, seconds: float = 2) -> Puzzle | None:
    """Makes a puzzle of a move that is proved to throw away a win or a full field. Other mistakes give None."""
    goals: list[Goal] = ["win"] if mistake.spoils_result and mistake.best.result == "win" else []
    if mistake.exact and mistake.cost and is_alone(mistake.position):
        everything = lead_for(mistake.position, mistake.position.to_move or 0) + free_pastures(mistake.position)
        goals += ["fill"] if mistake.best.value == everything else []
    try:
        puzzle = _proved(mistake.position, goals[0], seconds) if goals else None
    except (PuzzleError, UnsolvedError):  # Findings come from files too, and a slow proof makes a poor puzzle.
        return None
    return puzzle if puzzle and mistake.played.move not in puzzle.solutions else None


def has_wrong_moves(puzzle: Puzzle) -> bool:
    return len(puzzle.solutions) < len(puzzle.position.legal_moves())


def _proved(position: Position, goal: Goal | None, seconds: float | None) -> Puzzle:
    for_pastures = position.rules.victory == "pastures"
    if goal == "fill" and not for_pastures:
        raise PuzzleError("cannot_fill_by_rules")
    if position.phase == "placing" and goal != "win" and for_pastures and len(seats_that_can_split(position)) == 1:
        position = _with_onlookers(position)
    player, alone = _player_of(position, goal), is_alone(position)
    goal = goal or ("fill" if alone and for_pastures else "win")
    if goal == "fill" and not alone:
        raise PuzzleError("not_alone", colour=COLOURS[player])
    if position.players > 2 and not alone:
        raise PuzzleError("too_many_players", players=position.players)
    judge = Judge(player, goal, seconds, entries=4 * proof_entries(position, Budget(seconds)))
    try:
        (_check_fill if goal == "fill" else _check_win)(position, judge)
        return rated(position, judge)
    except UnsolvedError:
        raise UnsolvedError(
            f"This puzzle was not proved within {seconds:g} seconds. Use a position with fewer than "
            f"{free_pastures(position)} free pastures, or give puzzles.from_position more seconds."
        ) from None


def game_in_file(path: FilePath) -> Game:
    """The game, with its cursor on the position that the file shows. A variation that was looked at doesn't count."""
    game = Game.load(path)
    tree = tree_of(game)
    on_the_line = tree.last_on_path_to(tree.in_play)
    is_shown = on_the_line is tree.cursor or tree.in_play.position.to_move is None
    tree.visit(on_the_line if is_shown else tree.in_play)
    return game


def _as_position(subject: Position | Game | str) -> Position:
    if subject is None:  # The position of an editor whose table is empty.
        raise PuzzleError("no_position")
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
    return Position.from_stacks(
        [*position.cells, *onlookers], dict(stacks), players=position.players, rules=position.rules
    )


def _player_of(position: Position, goal: Goal | None) -> int:
    if position.to_move is None:
        raise PuzzleError("game_over")
    if position.phase != "splitting" and (goal == "fill" or not is_solvable(position)):
        colours = " or ".join(COLOURS[seat] for seat in _seats_without_sheep(position))
        raise PuzzleError("not_started", missing=f"There is no {colours} stack yet.")
    return position.to_move


def _check_fill(position: Position, judge: Judge) -> None:
    colour, free = COLOURS[judge.player], free_pastures(position)
    spare = sum(sheep - 1 for seat, sheep in position.stacks.values() if seat == judge.player)
    if spare < free:
        raise PuzzleError("too_few_sheep", colour=colour, free=free, spare=spare)
    if not judge.can_be_met(position):
        taken = judge.best_lead(position) - lead_for(position, judge.player)
        raise PuzzleError("cannot_fill", colour=colour, free=free, taken=taken)


def _check_win(position: Position, judge: Judge) -> None:
    if not judge.can_be_met(position):
        raise PuzzleError("only_draw" if judge.reaches(position, 0) else "lost", colour=COLOURS[judge.player])
