"""A puzzle as one page on which it can be solved with no Python. It keeps only the positions on winning lines."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from vollschaf._base.text import Words, _, joined
from vollschaf._boards import controls
from vollschaf._boards.games.position_view import position_view
from vollschaf._boards.tours import Tour
from vollschaf._boards.views import View
from vollschaf._engine.search import solve
from vollschaf._practice.puzzle.view import FAILURES, TASKS
from vollschaf._records import Game, tree_of
from vollschaf._rules import Move, PlaceStack, Position, Split
from vollschaf._rules.moves import cell_text
from vollschaf._rules.sentences import COLOUR_NAMES
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._judge import Judge, end_of
from vollschaf.puzzles._puzzle import task_of

MAX_MOVES = 12_000
MAX_BYTES = 1_000_000

Line: TypeAlias = Sequence[Move]


class PageTooLargeError(ValueError):
    """The puzzle has more winning lines than a page can hold."""


def puzzle_page(puzzle: Puzzle, language: str) -> str:
    """Each move has a lead: the steps that the page plays, the view at which they end, and any verdict over that."""
    lines = _winning_lines(puzzle)
    numbers = {position: number for number, position in enumerate(lines)}
    tour, first = Tour("puzzle", (language,)), None
    verdicts: dict[str, int] = {"solved": 0}
    for position, right in lines.items():
        leads = {}
        for move in position.legal_moves():
            if move in right:
                end = end_of(position, right[move])
                verdict = None if end in numbers else verdicts["solved"]
                leads[str(move)] = [_steps(position, right[move]), numbers.get(end, numbers[position]), verdict]
            else:
                line, failure = _refutation(puzzle, position, move)
                leads[str(move)] = [
                    _steps(position, line),
                    numbers[position],
                    verdicts.setdefault(failure, len(verdicts)),
                ]
        added = tour.add(_turn(puzzle, position), first or (-1, {}), leads=leads)
        first = first or added
    page = tour.page(
        task_of(puzzle), _turn(puzzle, puzzle.position), verdicts=[_verdict(puzzle, name) for name in verdicts]
    )
    if len(page.encode()) > MAX_BYTES:
        raise _too_large(puzzle)
    return page


def _winning_lines(puzzle: Puzzle) -> dict[Position, dict[Move, Line]]:
    """For each turn that right moves lead to, those moves with the replies to them."""
    judge = Judge(puzzle.player, puzzle.goal)
    lines: dict[Position, dict[Move, Line]] = {puzzle.position: {}}
    waiting, moves = [puzzle.position], len(puzzle.position.legal_moves())
    for position in waiting:
        for move in judge.right_moves(position):
            line, after = [move], position.after(move)
            while after.to_move not in (None, puzzle.player):
                line.append(solve(after, margin=True).line[0])
                after = after.after(line[-1])
            lines[position][move] = line
            if after not in lines and not judge.is_safe(after):
                lines[after] = {}
                waiting.append(after)
                moves += len(after.legal_moves())
        if moves > MAX_MOVES:
            raise _too_large(puzzle)
    return lines


def _too_large(puzzle: Puzzle) -> PageTooLargeError:
    return PageTooLargeError(
        f"{puzzle.id} has too many ways to solve it to fit on a page. Send vs.link(puzzle, site) instead."
    )


def _refutation(puzzle: Puzzle, position: Position, move: Move) -> tuple[Line, str]:
    """The wrong move with the other side's answer, and a key for how the game then ends."""
    after = position.after(move)
    if puzzle.goal == "fill":
        return [move], "empty"
    rest = () if after.to_move is None else solve(after, margin=True).line
    outcome = end_of(after, rest).outcome()
    assert outcome is not None
    rival = next(seat for seat in outcome.winners if seat != puzzle.player)
    answer = rest[:1] if after.to_move != puzzle.player else ()
    return [move, *answer], f"{outcome.reason} {rival}"


def _steps(position: Position, line: Line) -> list[dict[str, tuple[int, int]]]:
    """For each move, the stacks that it changes: the one that it leaves, and then the one that it makes."""
    steps = []
    for move in line:
        position = position.after(move)
        assert isinstance(move, Split | PlaceStack)
        cells = (move.origin, move.target) if isinstance(move, Split) else (move.cell,)
        steps.append({cell_text(cell): (position.stacks[cell].player, position.stacks[cell].sheep) for cell in cells})
    return steps


def _turn(puzzle: Puzzle, position: Position) -> View:
    view, is_first = position_view(tree_of(Game(position)).root), position == puzzle.position
    for cell in view.scene.cells.values():
        cell.pop("shut_in", None)  # The page moves stacks by itself, and could not take a fence away.
    view.status = task_of(puzzle) if is_first else _("Right, keep going!")
    view.news = view.announcement = ""
    if position.phase == "splitting":
        view.prompt = TASKS[puzzle.goal](name=COLOUR_NAMES[puzzle.player])
    view.panel = [controls.text(puzzle.comment)] if puzzle.comment else []
    if is_first:
        puzzle.marks.draw(view.scene)
    else:
        view.actions = [controls.button(_("Restart"), "visit", {"node": 0}, icon="first")]
    return view


def _verdict(puzzle: Puzzle, name: str) -> dict[str, Any]:
    """The parts of the view that change when an attempt is over. The node -1 is the turn that it ended on."""
    prompt: Words
    status = _("That's not it")
    button = controls.button(_("Try again"), "visit", {"node": -1}, icon="undo", look="primary")
    if name == "solved":
        status = _("Solved!")
        button = controls.button(_("Restart"), "visit", {"node": 0}, icon="first")
        prompt = _("Every pasture has its sheep.") if puzzle.goal == "fill" else _("Nothing can go wrong now.")
    elif name == "empty":
        prompt = _("Even with the best moves from there, some pasture stays empty.")
    else:
        reason, rival = name.split()
        prompt = FAILURES[reason](name=COLOUR_NAMES[int(rival)])
    return {"status": status, "announcement": joined([status, prompt]), "prompt": prompt, "actions": [button]}
