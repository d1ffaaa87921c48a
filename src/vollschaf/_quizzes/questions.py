"""Questions for paper, and their answers, drawn in black and white."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from vollschaf._base.text import Text, Words, joined
from vollschaf._drawing.artwork import ART
from vollschaf._drawing.scene import Scene, path, text
from vollschaf._quizzes import words as topic_words
from vollschaf._quizzes import worksheet_words as words
from vollschaf._quizzes.tasks import Task, posed
from vollschaf._quizzes.tree_figure import tree_svg
from vollschaf._rules import Move, PlaceStack, Position, Split
from vollschaf._rules.position import outcome_now
from vollschaf._rules.words import COLOUR_NAMES
from vollschaf.hexes import Hex, flood_fill_steps, neighbours
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._words import puzzle_title

_FILL_AND_INK = (("#666", "#fff"), ("#c8c8c8", "#000"), ("#000", "#fff"), ("#fff", "#000"))


class Figure(NamedTuple):
    """The picture may be SVG already."""

    scene: Scene | Words
    caption: Words


class Question(NamedTuple):
    asked: Figure
    answered: Figure


def add_chip(scene: Scene, cell: Hex, seat: int, sheep: object) -> None:
    """The colours differ by shape and shade, and there is no artwork to smudge in a photocopier."""
    x, y = scene.centre(cell)
    shape, place = ART["seats"][seat]["shape"], f"translate({x} {y}) scale(.9)"
    fill, ink = _FILL_AND_INK[seat]
    scene.over.append(path(shape, fill=fill, stroke="#000", stroke_width=4, transform=place))
    scene.over.append(text(str(sheep), x, y, 34 if len(str(sheep)) < 3 else 24, fill=ink, halo="none"))


def _paper(position: Position, *, sheep: bool = True) -> Scene:
    scene = Scene()
    scene.add_cells(position.cells)
    for data in scene.cells.values():
        data |= {"fill": "#f2f2f2", "seam": "#555"}
    scene.outline(position.cells, "#000", width=2)
    for cell, stack in position.stacks.items() if sheep else ():
        add_chip(scene, cell, *stack)
    return scene


def _write(scene: Scene, cell: Hex, label: object) -> None:
    scene.label(cell, str(label), size=32, colour="#000")


def _ways(moves: Iterable[Move]) -> dict[tuple[Hex, Hex], list[int]]:
    ways: dict[tuple[Hex, Hex], list[int]] = {}
    for move in moves:
        if isinstance(move, Split):
            ways.setdefault((move.origin, move.target), []).append(move.sheep)
    return ways


def _moves(position: Position) -> Question:
    if position.phase != "splitting":
        raise ValueError("The question 'moves' needs a position in which a stack can be split.")
    answer, moves = _paper(position), position.legal_moves()
    for origin, target in _ways(moves):
        answer.arrow(origin, target, "#000", width=6)
    return Question(
        Figure(_paper(position), words.ASK_MOVES(name=COLOUR_NAMES[position.to_move or 0])),
        Figure(answer, words.MOVES(ways=len(_ways(moves)), moves=len(moves))),
    )


def _outer_edge(position: Position) -> Question:
    answer, outer = _paper(position), position.outer_pastures()
    answer.tint(outer, "#777")
    return Question(Figure(_paper(position), words.ASK_OUTER), Figure(answer, words.OUTER(count=len(outer))))


def _score(position: Position) -> Question:
    if position.rules.victory != "pastures":
        raise ValueError("The question 'score' needs rules under which pastures count.")
    answer, scores = _paper(position), position.scores()
    for seat in range(position.players):
        for herd in position.herds(seat)[:1]:
            answer.outline(herd, "#000", width=6, dashed=bool(seat % 2))
    lines = [
        words.SCORE(name=name, pastures=n, herd=herd) for name, (n, herd) in zip(COLOUR_NAMES, scores, strict=False)
    ]
    leaders = (COLOUR_NAMES[seat] for seat in outcome_now(position).winners)
    ahead = words.AHEAD(names=joined(leaders, ", "))
    return Question(Figure(_paper(position), words.ASK_SCORE), Figure(answer, joined([*lines, ahead])))


def _coordinates(position: Position) -> Question:
    """A cell and two neighbours off one line are given, which fixes both axes."""
    asked, answer = _paper(position, sheep=False), _paper(position, sheep=False)
    given = max(
        sorted(position.cells), key=lambda cell: sum(step + cell in position.cells for step in (Hex(1, 0), Hex(0, 1)))
    )
    for cell in position.cells:
        for scene in (asked, answer) if cell in (given, *neighbours(given)[::5]) else (answer,):
            _write(scene, cell, f"{cell.q},{cell.r}")
    return Question(Figure(asked, words.ASK_COORDINATES), Figure(answer, words.COORDINATES))


def _distance(position: Position) -> Question:
    asked, answer = _paper(position), _paper(position)
    if not (regions := position.regions()):
        raise ValueError("The question 'distance' needs a free pasture.")
    start, free = min(regions[0]), position.cells.difference(position.stacks)
    steps = {step.current: len(step.path) - 1 for step in flood_fill_steps(start, free)}
    _write(asked, start, "A")
    for cell in free:
        _write(answer, cell, steps.get(cell, "–") or "A")
    return Question(Figure(asked, words.ASK_DISTANCE), Figure(answer, words.DISTANCE))


def puzzle_question(puzzle: Puzzle) -> Question:
    answer = _paper(puzzle.position)
    task = words.ASK_PUZZLE[puzzle.goal]
    if puzzle.position.phase == "placing":
        task, caption = words.ASK_START, words.WINNING_STARTS
        answer.tint([move.cell for move in puzzle.solutions if isinstance(move, PlaceStack)], "#777")
    elif puzzle.goal == "win":
        caption = words.WINNING
        for (origin, target), sheep in _ways(puzzle.solutions).items():
            answer.arrow(origin, target, "#000", label=",".join(map(str, sheep)), width=6)
    else:
        line = [move for move in puzzle.line if isinstance(move, Split)]
        caption = words.FILLING(sheep=", ".join(str(move.sheep) for move in line))
        for move in line:
            answer.arrow(move.origin, move.target, "#555", width=5)
        for number, move in enumerate(line, 1):
            _write(answer, move.target, f"{number}.")
    task = task(name=COLOUR_NAMES[puzzle.player], sheep=puzzle.position.rules.sheep_for(puzzle.player))
    asked = joined([task, " (", words.LEVEL(level=puzzle.difficulty), ")"], "")
    return Question(
        Figure(_paper(puzzle.position), asked),
        Figure(answer, joined([caption, joined(["(", puzzle_title(puzzle), f", {puzzle.id})"], "")])),
    )


def task_question(task: Task) -> Question:
    question = posed(task)
    if question.blanks:
        empty, full = (
            Text(partial(tree_svg, question, filled, pointing=False, paper=_paper))
            for filled in (0, len(question.blanks))
        )
        return Question(Figure(empty, question.prompt), Figure(full, question.why))
    asked, answer = _paper(task.position), _paper(task.position)
    answer.tint(question.cells, "#777")
    for scene in (asked, answer):
        question.draw_given(scene, "#000")
    question.draw_why(answer, "#000")
    chosen = topic_words.ANSWER(answer=question.options[question.choices[0]]) if question.choices else ""
    return Question(Figure(asked, question.prompt), Figure(answer, joined([chosen, question.why]) or topic_words.SHOWN))


def with_rules(question: Question, position: Position) -> Question:
    """The top of the sheet states how the box is won; a question with another way says so."""
    if position.rules.victory == "pastures":
        return question
    return question._replace(asked=Figure(question.asked.scene, joined([question.asked.caption, words.LAST_MOVE])))


QUESTIONS: dict[str, Callable[[Position], Question]] = {
    "moves": _moves,
    "outer_edge": _outer_edge,
    "score": _score,
    "coordinates": _coordinates,
    "distance": _distance,
}
USUAL_QUESTION = {"laying": "outer_edge", "placing": "outer_edge", "splitting": "moves", "over": "score"}
