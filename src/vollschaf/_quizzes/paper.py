"""Draws a question and its answer in black and white, for a worksheet."""

from functools import partial
from typing import NamedTuple

from vollschaf._base.text import Text, Words, joined
from vollschaf._drawing.artwork import ART
from vollschaf._drawing.scene import Scene, path, text
from vollschaf._quizzes import words
from vollschaf._quizzes.questions import Question
from vollschaf._quizzes.tree_figure import tree_svg
from vollschaf._rules import PlaceStack, Position, Split
from vollschaf._rules.words import COLOUR_NAMES
from vollschaf.hexes import Hex
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._words import puzzle_title

_FILL_AND_INK = (("#666", "#fff"), ("#c8c8c8", "#000"), ("#000", "#fff"), ("#fff", "#000"))


class Figure(NamedTuple):
    """A picture with the text above it. The picture is a scene, or finished SVG in each language."""

    picture: Scene | Words
    caption: Words


def figures(position: Position, question: Question) -> tuple[Figure, Figure]:
    """Returns the figure for the pupils' sheet, and the one for the answer sheet."""
    prompt = joined([question.prompt, "" if position.rules.victory == "pastures" else words.LAST_MOVE])
    if question.blanks:
        empty, full = (
            Text(partial(tree_svg, question, filled, pointing=False, paper=_grey_scene))
            for filled in (0, len(question.blanks))
        )
        return Figure(empty, prompt), Figure(full, question.why)
    if question.choices or question.needs_blank:
        prompt = joined([prompt, words.BLANK])
    asked, answered = (_grey_scene(position, sheep=question.shows_sheep) for _ in range(2))
    answered.tint(question.cells, "#777")
    question.draw_given(asked, "#000")
    question.draw_given(answered, "#000")
    question.draw_why(answered, "#000")
    chosen = words.ANSWER(answer=question.options[question.choices[0]]) if question.choices else ""
    return Figure(asked, prompt), Figure(answered, joined([chosen, question.why]) or words.SHOWN)


def add_chip(scene: Scene, cell: Hex, seat: int, sheep: object) -> None:
    """Draws a stack as a plain chip. The players differ by shape and shade, which survives a photocopier."""
    x, y = scene.centre(cell)
    shape, place = ART["seats"][seat]["shape"], f"translate({x} {y}) scale(.9)"
    fill, ink = _FILL_AND_INK[seat]
    scene.over.append(path(shape, fill=fill, stroke="#000", stroke_width=4, transform=place))
    scene.over.append(text(str(sheep), x, y, 34 if len(str(sheep)) < 3 else 24, fill=ink, halo="none"))


def _grey_scene(position: Position, *, sheep: bool = True) -> Scene:
    scene = Scene()
    scene.add_cells(position.cells)
    for data in scene.cells.values():
        data |= {"fill": "#f2f2f2", "seam": "#555"}
    scene.outline(position.cells, "#000", width=2)
    for cell, stack in position.stacks.items() if sheep else ():
        add_chip(scene, cell, *stack)
    return scene


def puzzle_question(puzzle: Puzzle) -> Question:
    is_duel = puzzle.goal == "win"
    splits = [move for move in (puzzle.solutions if is_duel else puzzle.line) if isinstance(move, Split)]
    starts = frozenset(move.cell for move in puzzle.solutions if isinstance(move, PlaceStack))
    task, why = words.ASK_PUZZLE[puzzle.goal], words.WINNING
    if puzzle.position.phase == "placing":
        task, why, splits = words.ASK_START, words.WINNING_STARTS, []
    elif not is_duel:
        why = words.FILLING(sheep=", ".join(str(move.sheep) for move in splits))

    def draw_why(scene: Scene, ink: str) -> None:
        for way in dict.fromkeys((move.origin, move.target) for move in splits):
            sheep = ",".join(str(move.sheep) for move in splits if is_duel and (move.origin, move.target) == way)
            scene.arrow(*way, ink if is_duel else "#555", label=sheep, width=6)
        for number, move in enumerate([] if is_duel else splits, 1):
            scene.label(move.target, f"{number}.", size=32)

    task = task(name=COLOUR_NAMES[puzzle.player], sheep=puzzle.position.rules.sheep_for(puzzle.player))
    prompt = joined([task, " (", words.LEVEL(level=puzzle.difficulty), ")"], "")
    return Question(
        prompt,
        joined([why, " (", puzzle_title(puzzle), f", {puzzle.id})"], ""),
        starts,
        draw_why=draw_why,
        needs_blank=is_duel and not starts,
    )
