"""How an attempt at a puzzle looks: the goal, a tick or a cross, hints, and why a move fails."""

from vollschaf._base.text import Words, joined
from vollschaf._coach.reasons import landing
from vollschaf._coach.words import simple_sentence
from vollschaf._drawing.scene import Scene, paint, path
from vollschaf._modes.base import controls
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.games.position_view import list_entry, moves_list, players_table, position_view
from vollschaf._modes.puzzle import words
from vollschaf._modes.puzzle.attempt import HINT_STEPS, Attempt
from vollschaf._rules import Move, Position, Split
from vollschaf._rules.moves import cell_text
from vollschaf._rules.position import free_pastures
from vollschaf._rules.words import COLOUR_NAMES, move_sentence, situation
from vollschaf.hexes import Hex
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._judge import end_of
from vollschaf.puzzles._puzzle import DIFFICULTIES

_TICK = "#17873f", "m-7 0l5 5l9 -10"
_CROSS = "#c81e24", "m-6 -6l12 12m0 -12l-12 12"
_HINT_COLOUR = "orange"


def stars(puzzle: Puzzle) -> str:
    return "★" * puzzle.difficulty + "☆" * (len(DIFFICULTIES) - puzzle.difficulty)


def attempt_view(attempt: Attempt, title: Words = "", coordinates: bool = False) -> View:
    node, state = attempt.node, attempt.state
    view = position_view(node, may_move=state == "turn")
    view.seat, view.busy = attempt.puzzle.player, state in ("checking", "answering")
    view.status, view.prompt = _status(attempt), _prompt(attempt, coordinates)
    happened = move_sentence(node.move, COLOUR_NAMES[node.seat]) if node.move and not attempt.retrying else ""
    view.announcement = "" if state == "checking" else joined([happened, view.status])
    if attempt.hint:
        view.announcement = _hinted_cells(attempt.hint, attempt.hints)
    view.news = view.news if attempt.puzzle.goal == "win" and state == "turn" else ""
    view.panel = _panel(attempt, title, coordinates)
    tried = attempt.tried
    if tried and tried.move and state != "checking" and tried.ply <= node.ply:
        _show_verdict(view.scene, landing(tried.move), right=state != "wrong")
    if (reason := attempt.reason) and (node is tried or state == "wrong" or attempt.hint):
        view.scene.tint(reason.cells, "red" if state == "wrong" else "purple", 0.3)
    if attempt.hint:
        _show_hint(view.scene, attempt.hint, attempt.hints)
    if state == "wrong" and attempt.puzzle.goal == "fill" and node.position.to_move is None:
        _show_empty(view.scene, node.position)
    return view


def _status(attempt: Attempt) -> Words:
    if attempt.state == "turn" and attempt.tried:
        return words.GO_ON
    goal = words.GOALS[attempt.puzzle.goal](name=COLOUR_NAMES[attempt.puzzle.player])
    verdicts = {"answering": words.RIGHT, "wrong": words.WRONG, "solved": words.SOLVED, "shown": words.SHOWN}
    return verdicts.get(attempt.state, goal)


def _hinted_cells(move: Move, steps: int) -> str:
    cells = (move.origin, move.target)[:steps] if isinstance(move, Split) else (landing(move),)
    return f"({' → '.join(map(cell_text, cells))})"


def _why(attempt: Attempt) -> Words:
    return simple_sentence(attempt.reason, attempt.puzzle.player) if attempt.reason else ""


def _prompt(attempt: Attempt, coordinates: bool) -> Words:
    puzzle, position = attempt.puzzle, attempt.node.position
    if move := attempt.hint:
        hint = (
            words.HINTS[attempt.hints - 1](sheep=words.SHEEP(move.sheep))
            if isinstance(move, Split)
            else words.START_HINT
        )
        why = "" if attempt.has_more_hints else _why(attempt)
        return joined([hint, _hinted_cells(move, attempt.hints) if coordinates else "", why])
    match attempt.state:
        case "turn" if attempt.retrying:
            return words.OTHER_MOVE
        case "turn" if attempt.tried and puzzle.goal == "win":
            return words.YOUR_TURN
        case "turn" if position.phase == "placing":
            return words.PLACING_TASK(name=COLOUR_NAMES[puzzle.player])
        case "turn":
            return words.TASKS[puzzle.goal](name=COLOUR_NAMES[puzzle.player])
        case "wrong":
            return _refutation(attempt)
        case "solved" | "shown" if position.to_move is None:
            return words.FULL if puzzle.goal == "fill" else situation(position)
        case "solved" if attempt.plan:
            return words.SAFE
    return ""


def _refutation(attempt: Attempt) -> Words:
    assert attempt.tried is not None
    player, after = attempt.puzzle.player, attempt.tried.position
    ending = end_of(after, attempt.refutation)
    if attempt.puzzle.goal == "fill":
        empty = free_pastures(ending)
        return joined([_why(attempt), words.ONE_STAYS_EMPTY if empty == 1 else words.SOME_STAY_EMPTY(count=empty)])
    outcome = ending.outcome()
    assert outcome is not None
    rival = COLOUR_NAMES[next(seat for seat in outcome.winners if seat != player)]
    result = words.FAILURES[outcome.reason](name=rival)
    if after.to_move in (None, player):
        return joined([_why(attempt) or (words.ENDED if after.to_move is None else words.UNANSWERED), result])
    return joined([_why(attempt) or words.ANSWERED(name=rival), result])


def _panel(attempt: Attempt, title: Words, coordinates: bool) -> list[Block]:
    puzzle, position = attempt.puzzle, attempt.node.position
    # A theme would give the answer away.
    themes = [words.THEMES[theme] for theme in puzzle.themes if attempt.state in ("solved", "shown")]
    entries = [list_entry(node, coordinates) for node in attempt.line()[1:]]
    tried = attempt.tried if attempt.state != "wrong" and not attempt.hint and attempt.reason else None
    praise = [controls.text(words.WHY_RIGHT(number=tried.ply, why=_why(attempt)))] if tried else []
    return [
        controls.text(title, "heading"),
        players_table(position) if puzzle.goal == "win" else _filled(puzzle, position),
        *praise,
        moves_list(entries, attempt.node, clickable=attempt.is_over),
        controls.text(joined([words.KINDS[puzzle.kind], words.LEVELS[puzzle.difficulty], *themes], " · "), "quiet"),
    ]


def _filled(puzzle: Puzzle, position: Position) -> Block:
    total = free_pastures(puzzle.position)
    taken = total - free_pastures(position)
    return controls.meter(words.FILLED(taken=taken, total=total), taken / total, (puzzle.player, -1))


def _show_verdict(scene: Scene, cell: Hex, *, right: bool) -> None:
    (x, y), (colour, sign) = scene.centre(cell), _TICK if right else _CROSS
    x, y = x - 24, y - 26  # The sheep's head is on the other side.
    scene.over.append(path(_circle(x, y, 15), fill=colour, stroke="#fff", stroke_width=2.5))
    scene.over.append(path(f"M{x:.1f} {y:.1f}{sign}", stroke="#fff", stroke_width=3.5))


def _circle(x: float, y: float, radius: int) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:.1f} {y:.1f}{arc} {2 * radius} 0{arc} {-2 * radius} 0"


def _show_hint(scene: Scene, move: Move, steps: int) -> None:
    first = move.origin if isinstance(move, Split) else landing(move)
    ring = _circle(*scene.centre(first), 47)
    scene.over += [path(ring, stroke="#fff", stroke_width=11), path(ring, stroke=paint(_HINT_COLOUR), stroke_width=7)]
    scene.cells[first]["note"] = words.HINTED
    if steps > 1 and isinstance(move, Split):
        scene.arrow(move.origin, move.target, _HINT_COLOUR, label=str(move.sheep) if steps == HINT_STEPS else "")
        scene.cells[move.target]["note"] = words.HINTED


def _show_empty(scene: Scene, position: Position) -> None:
    for cell in sorted(position.cells.difference(position.stacks)):
        scene.tint([cell], "orange")
        scene.label(cell, "?", size=40)
        scene.cells[cell]["note"] = words.STAYS_EMPTY
