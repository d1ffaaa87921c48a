"""How an attempt at a puzzle looks: the goal, a tick or a cross, hints, and why a move fails."""

from collections.abc import Sequence

from vollschaf._base.text import Words, _, joined, ngettext
from vollschaf._boards import controls
from vollschaf._boards.games.position_view import (
    circle,
    list_entry,
    moves_list,
    players_table,
    position_view,
    show_verdict,
)
from vollschaf._boards.views import Block, View
from vollschaf._engine.coach.reasons import landing
from vollschaf._engine.coach.sentences import simple_sentence
from vollschaf._grid.scene import Scene, paint, path
from vollschaf._practice.puzzle.attempt import HINT_STEPS, PuzzleAttempt
from vollschaf._rules import Move, Position, Split
from vollschaf._rules.moves import cell_text
from vollschaf._rules.position import free_pastures
from vollschaf._rules.sentences import COLOUR_NAMES, move_sentence, situation
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._judge import end_of
from vollschaf.puzzles._puzzle import DIFFICULTIES, task_of

TASKS = {
    "win": _("You are {name}. Find the split that wins, however well the other side plays."),
    "fill": _("Only you move. Split your stacks so that no pasture stays empty."),
}
KINDS = {"duel": _("Duel"), "solo": _("Solo")}
LEVELS = {
    1: _("Very easy"),
    2: _("Easy"),
    3: _("Medium"),
    4: _("Hard"),
    5: _("Very hard"),
}
THEMES = {
    "one_move": _("One move decides"),
    "trap": _("Trap a stack"),
    "seal": _("Seal a region"),
    "escape": _("Get out in time"),
    "exact_split": _("The exact split"),
    "right_order": _("The right stack first"),
    "largest_herd": _("Win on the largest herd"),
    "placing": _("Where to start"),
}
FAILURES = {
    "pastures": _("In the end, {name} has more pastures."),
    "largest_herd": _("The pastures end level, and {name} has the larger herd."),
    "last_move": _("In the end, {name} has the last move."),
    "tie": _("The game ends in a draw."),
}
HINTS = (
    _("Split the stack in the orange ring."),
    _("How many sheep should follow the orange arrow?"),
    _("Send {sheep} along the orange arrow."),
)

_HINT_COLOUR = "orange"


def stars(puzzle: Puzzle) -> str:
    return "★" * puzzle.difficulty + "☆" * (len(DIFFICULTIES) - puzzle.difficulty)


def attempt_view(
    attempt: PuzzleAttempt, names: Sequence[Words] = COLOUR_NAMES, title: Words = "", coordinates: bool = False
) -> View:
    node, state = attempt.node, attempt.state
    view = position_view(node, names, may_move=state == "turn")
    view.seat, view.busy = attempt.puzzle.player, state in ("checking", "answering")
    view.status, view.prompt = _status(attempt, names), _prompt(attempt, names, coordinates)
    happened = move_sentence(node.move, names[node.seat]) if node.move and not attempt.retrying else ""
    view.announcement = "" if state == "checking" else joined([happened, view.status])
    if attempt.hint:
        view.announcement = _hinted_cells(attempt.hint, attempt.hints)
    view.news = view.news if attempt.puzzle.goal == "win" and state == "turn" else ""
    view.cheers = state == "solved"
    view.panel = _panel(attempt, names, title, coordinates)
    if node.parent is None:
        attempt.puzzle.marks.draw(view.scene)
    tried = attempt.tried
    if tried and tried.move and state != "checking" and tried.ply <= node.ply:
        show_verdict(view.scene, landing(tried.move), right=state != "wrong")
    if (reason := attempt.reason) and (node is tried or state == "wrong" or attempt.hint):
        view.scene.tint(reason.cells, "red" if state == "wrong" else "purple", 0.3)
    if attempt.hint:
        _show_hint(view.scene, attempt.hint, attempt.hints)
    if state == "wrong" and attempt.puzzle.goal == "fill" and node.position.to_move is None:
        _show_empty(view.scene, node.position)
    return view


def one_sentence(attempt: PuzzleAttempt, view: View) -> Words:
    """What a child's screen says. The last hint has a hand, so its words need only say why."""
    if attempt.hint:
        return view.prompt if attempt.has_more_hints else _why(attempt, view.names) or view.prompt
    if attempt.state == "wrong":
        return _why(attempt, view.names) or view.status
    return view.status


def _status(attempt: PuzzleAttempt, names: Sequence[Words]) -> Words:
    if attempt.state == "turn" and attempt.tried:
        return _("Right, keep going!")
    goal = task_of(attempt.puzzle, names)
    verdicts = {
        "answering": _("Right!"),
        "wrong": _("That's not it"),
        "solved": _("Solved!"),
        "shown": _("This is how it goes"),
    }
    return verdicts.get(attempt.state, goal)


def _hinted_cells(move: Move, steps: int) -> str:
    cells = (move.origin, move.target)[:steps] if isinstance(move, Split) else (landing(move),)
    return f"({' → '.join(map(cell_text, cells))})"


def _why(attempt: PuzzleAttempt, names: Sequence[Words]) -> Words:
    return simple_sentence(attempt.reason, attempt.puzzle.player, names) if attempt.reason else ""


def _prompt(attempt: PuzzleAttempt, names: Sequence[Words], coordinates: bool) -> Words:
    puzzle, position = attempt.puzzle, attempt.node.position
    if move := attempt.hint:
        hint = (
            HINTS[attempt.hints - 1](sheep=ngettext("{count} sheep", "{count} sheep", move.sheep))
            if isinstance(move, Split)
            else _("Put your stack in the orange ring.")
        )
        why = "" if attempt.has_more_hints else _why(attempt, names)
        return joined([hint, _hinted_cells(move, attempt.hints) if coordinates else "", why])
    match attempt.state:
        case "turn" if attempt.retrying:
            return _("Try another move.")
        case "turn" if attempt.tried and puzzle.goal == "win":
            return _("Your turn again.")
        case "turn" if position.phase == "placing":
            return _(
                "You are {name}. Find the start that wins, however well the other side plays.",
                name=COLOUR_NAMES[puzzle.player],
            )
        case "turn":
            return TASKS[puzzle.goal](name=COLOUR_NAMES[puzzle.player])
        case "wrong":
            return _refutation(attempt, names)
        case "solved" | "shown" if position.to_move is None:
            return _("Every pasture has its sheep.") if puzzle.goal == "fill" else situation(position, names)
        case "solved" if attempt.plan:
            return _("Nothing can go wrong now. Watch the end.")
    return ""


def _refutation(attempt: PuzzleAttempt, names: Sequence[Words]) -> Words:
    assert attempt.tried is not None
    player, after = attempt.puzzle.player, attempt.tried.position
    ending = end_of(after, attempt.refutation)
    if attempt.puzzle.goal == "fill":
        empty = free_pastures(ending)
        return joined(
            [
                _why(attempt, names),
                _("Even with the best moves from there, one pasture stays empty.")
                if empty == 1
                else _("Even with the best moves from there, {count} pastures stay empty.", count=empty),
            ]
        )
    outcome = ending.outcome()
    assert outcome is not None
    rival = names[next(seat for seat in outcome.winners if seat != player)]
    result = FAILURES[outcome.reason](name=rival)
    if after.to_move in (None, player):
        return joined(
            [
                _why(attempt, names)
                or (
                    _("That was the last move.") if after.to_move is None else _("Even your best moves don't help now.")
                ),
                result,
            ]
        )
    return joined([_why(attempt, names) or _("Watch how {name} answers.", name=rival), result])


def _panel(attempt: PuzzleAttempt, names: Sequence[Words], title: Words, coordinates: bool) -> list[Block]:
    puzzle, position = attempt.puzzle, attempt.node.position
    # A theme would give the answer away.
    themes = [THEMES[theme] for theme in puzzle.themes if attempt.state in ("solved", "shown")]
    entries = [list_entry(node, coordinates) for node in attempt.line()[1:]]
    tried = attempt.tried if attempt.state != "wrong" and not attempt.hint and attempt.reason else None
    praise = [controls.text(_("Move {number}: {why}", number=tried.ply, why=_why(attempt, names)))] if tried else []
    return [
        controls.text(title, "heading"),
        *([controls.text(puzzle.comment)] if puzzle.comment else []),
        players_table(position, names) if puzzle.goal == "win" else _filled(puzzle, position),
        *praise,
        moves_list(entries, attempt.node, clickable=attempt.is_over),
        controls.text(joined([KINDS[puzzle.kind], LEVELS[puzzle.difficulty], *themes], " · "), "quiet"),
    ]


def _filled(puzzle: Puzzle, position: Position) -> Block:
    total = free_pastures(puzzle.position)
    taken = total - free_pastures(position)
    return controls.meter(
        _("{taken} of {total} pastures filled", taken=taken, total=total), taken / total, (puzzle.player, -1)
    )


def _show_hint(scene: Scene, move: Move, steps: int) -> None:
    first = move.origin if isinstance(move, Split) else landing(move)
    ring = circle(*scene.centre(first), 47)
    scene.over += [path(ring, stroke="#fff", stroke_width=11), path(ring, stroke=paint(_HINT_COLOUR), stroke_width=7)]
    scene.cells[first]["note"] = _("hint")
    if steps > 1 and isinstance(move, Split):
        scene.arrow(move.origin, move.target, _HINT_COLOUR, label=str(move.sheep) if steps == HINT_STEPS else "")
        scene.cells[move.target]["note"] = _("hint")


def _show_empty(scene: Scene, position: Position) -> None:
    for cell in sorted(position.cells.difference(position.stacks)):
        scene.tint([cell], "orange")
        scene.label(cell, "?", size=40)
        scene.cells[cell]["note"] = _("stays empty")
