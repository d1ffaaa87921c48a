"""`worksheet`: questions and their answer sheet, as one page to print."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from itertools import islice
from random import Random
from typing import NamedTuple, TypeAlias

from vollschaf._base.checks import excerpt, one_of
from vollschaf._base.files import FilePath, save_as
from vollschaf._base.pages import html_page
from vollschaf._base.text import Text, Words, _, in_language, joined, pgettext, valid_language
from vollschaf._grid.scene import ART, Scene, path, text
from vollschaf._grid.svg import paint_svg
from vollschaf._practice.quizzes import TOPICS, Task, TaskLike, as_task
from vollschaf._practice.quizzes.questions import Question
from vollschaf._practice.quizzes.tasks import question_of
from vollschaf._practice.quizzes.tree_figure import tree_svg
from vollschaf._records.marks import valid_label
from vollschaf._rules import PlaceStack, Position, Split
from vollschaf._rules.sentences import COLOUR_NAMES
from vollschaf.hexes import Hex
from vollschaf.puzzles import Puzzle
from vollschaf.puzzles._titles import puzzle_title

# These appear only on worksheets.
NAME = _("Name")
ANSWERS = pgettext("on a worksheet", "Answers")
RULE = _(
    "Split a stack and leave at least one sheep. The others run straight on until sheep or the edge stop them. "
    "The most pastures wins; in a tie, the largest herd."
)
ASK_PUZZLE = {
    "win": _("{name} moves and wins. Draw the move. How many sheep go?"),
    "fill": _("Spread {name} over every free pasture. Draw the moves, and number them."),
}

_FILL_AND_INK = (("#666", "#fff"), ("#c8c8c8", "#000"), ("#000", "#fff"), ("#fff", "#000"))


class Figure(NamedTuple):
    """A picture with the text above it. The picture is a scene, or finished SVG in each language."""

    picture: Scene | Words
    caption: Words


def figures(position: Position, question: Question) -> tuple[Figure, Figure]:
    """Returns the figure for the pupils' sheet, and the one for the answer sheet."""
    prompt = joined([question.prompt, "" if position.rules.victory == "pastures" else _("Here, who can't move loses.")])
    if question.blanks:
        empty, full = (
            Text(partial(tree_svg, question, filled, pointing=False, paper=_grey_scene))
            for filled in (0, len(question.blanks))
        )
        return Figure(empty, prompt), Figure(full, question.why)
    if question.choices or question.needs_blank:
        prompt = joined([prompt, _("Answer:\u00a0__________")])
    asked, answered = (_grey_scene(position, sheep=question.shows_sheep) for __ in range(2))
    answered.tint(question.cells, "#777")
    question.draw_given(asked, "#000")
    question.draw_given(answered, "#000")
    question.draw_why(answered, "#000")
    chosen = _("Answer: {answer}.", answer=question.options[question.choices[0]]) if question.choices else ""
    return Figure(asked, prompt), Figure(answered, joined([chosen, question.why]) or _("This is the answer."))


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
    task, why = ASK_PUZZLE[puzzle.goal], _("Each arrow shows a winning move and how many sheep go.")
    if puzzle.position.phase == "placing":
        task, why, splits = (
            _("{name} places a stack of {sheep} and wins. Mark the pasture to start on."),
            _("Each dark pasture is a winning start."),
            [],
        )
    elif not is_duel:
        why = _(
            "One solution; the numbers show where each move ends. Sheep that go, move by move: {sheep}.",
            sheep=", ".join(str(move.sheep) for move in splits),
        )

    def draw_why(scene: Scene, ink: str) -> None:
        for way in dict.fromkeys((move.origin, move.target) for move in splits):
            sheep = ",".join(str(move.sheep) for move in splits if is_duel and (move.origin, move.target) == way)
            scene.arrow(*way, ink if is_duel else "#555", label=sheep, width=6)
        for number, move in enumerate([] if is_duel else splits, 1):
            scene.label(move.target, f"{number}.", size=32)

    task = task(name=COLOUR_NAMES[puzzle.player], sheep=puzzle.position.rules.sheep_for(puzzle.player))
    prompt = joined([task, " (", _("Difficulty {level} of 5", level=puzzle.difficulty), ")"], "")
    return Question(
        prompt,
        joined([why, " (", puzzle_title(puzzle), f", {puzzle.id})"], ""),
        starts,
        draw_why=draw_why,
        needs_blank=is_duel and not starts,
    )


Item: TypeAlias = Position | Puzzle | TaskLike

MOST_ITEMS = 200
_USUAL_TOPIC = {"laying": "outer_edge", "placing": "outer_edge", "splitting": "moves", "over": "score"}

_STYLE = """
@page { margin: 14mm }
body { font: 11pt/1.35 sans-serif; color: #000; background: #fff; max-width: 182mm; margin: auto; padding: 0 2mm }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 8mm }
h1 { font-size: 16pt; margin: 3mm 0 0 }
section + section { break-before: page }
.rules { font-size: 9.5pt; margin: 2mm 0 4mm }
.rules span { white-space: nowrap; margin-right: 3mm }
.rules svg { vertical-align: middle }
ol { display: grid; grid-template-columns: 1fr 1fr; gap: 4mm 8mm; list-style: none; margin: 3mm 0; padding: 0 }
li { break-inside: avoid; border-top: 1px solid; padding-top: 1mm; min-width: 0 }
li p { margin: 0; min-height: 4.05em }
li svg { display: block; margin: auto; max-height: 51mm }
li.wide { grid-column: 1 / -1 }
li.wide p { min-height: 2em }
li.wide > svg { max-height: 105mm }
"""


@dataclass(frozen=True)
class Worksheet:
    """A page to print, which shows a preview in a notebook. `save` it, open the file in a browser, and print."""

    html: str

    def save(self, path: FilePath) -> None:
        """Writes the sheet as a web page to print."""
        save_as(path, {".html": lambda: self.html})

    def _repr_html_(self) -> str:
        return f'<iframe title="Worksheet" sandbox srcdoc="{escape(self.html)}" width="760" height="600"></iframe>'

    def __repr__(self) -> str:
        return f"<Worksheet: {len(self.html)} characters of HTML>"


def worksheet(
    items: Iterable[Item] | Position | Puzzle,
    *,
    question: str | None = None,
    title: str = "Voll Schaf",
    answers: bool = True,
    language: str = "en",
) -> Worksheet:
    """Makes a black-and-white page of positions and puzzles. The answers follow on a sheet of their own.

    A position is asked the `question`, or the one that it is paired with as `(position, question)`, or else one that
    suits its phase. The questions are `"moves"`, `"outer_edge"`, `"score"`, `"coordinates"` and `"distance"`, and
    the other topics of a `quiz`. Its `tasks` are items too, as is your own `(position, question, answer)`.
    """
    language, title = valid_language(language), valid_label(title)
    chosen = (
        [items]
        if isinstance(items, Position | Puzzle | Task)
        else list(islice(getattr(items, "tasks", items), MOST_ITEMS + 1))
    )
    if not 1 <= len(chosen) <= MOST_ITEMS:
        raise ValueError(f"A worksheet takes 1 to {MOST_ITEMS} positions or puzzles.")
    asked, answered = zip(*(figures(_position_of(item), _question(item, question)) for item in chosen), strict=True)
    players = max(_position_of(item).players for item in chosen)
    key = "".join(f"<span>{_chip(seat, language)}</span>" for seat in range(players))
    body = (
        f"<section><header><h1>{escape(title)}</h1><span>{in_language(NAME, language)}: {'_' * 26}</span>"
        f'</header><p class="rules">{key}{in_language(RULE, language)}</p>'
        f"{_listed(asked, language)}</section>"
    )
    if answers:
        heading = f"<h1>{escape(title)}: {in_language(ANSWERS, language)}</h1>"
        body += f"<section>{heading}{_listed(answered, language)}</section>"
    return Worksheet(html_page(language, title, f"<main>{body}</main>", style=_STYLE))


def _position_of(item: Item) -> Position:
    match item:
        case (
            Puzzle(position=position)
            | Task(position=position)
            | (Position() as position, str(), *_)
            | (Position() as position)
        ):
            return position
    raise TypeError(f"A worksheet holds positions, puzzles, tasks and (position, question) pairs, not {excerpt(item)}.")


def _question(item: Item, usual: str | None) -> Question:
    if isinstance(item, Puzzle):
        return puzzle_question(item)
    position = _position_of(item)
    if isinstance(item, Position):
        item = item, usual or _USUAL_TOPIC[position.phase]
    if not isinstance(item, Task) and len(item) == 2 and " " not in item[1] and position.cells:
        written = TOPICS[one_of("question", item[1], TOPICS)].written
        if written:
            return written(position)
    return question_of(as_task(item, Random(position.notation())))


def _chip(seat: int, language: str) -> str:
    scene = Scene(in_view={Hex(0, 0)})
    add_chip(scene, Hex(0, 0), seat, "")
    name = in_language(COLOUR_NAMES[seat], language)
    return f"{paint_svg(scene, name, 30)} {name}"


def _listed(listed: Sequence[Figure], language: str) -> str:
    items = []
    for number, (scene, caption) in enumerate(listed, 1):
        said = in_language(caption, language)
        picture = paint_svg(scene, said) if isinstance(scene, Scene) else in_language(scene, language)
        wide = "" if isinstance(scene, Scene) else ' class="wide"'  # A tree needs room to be read and written in.
        items.append(f"<li{wide}><p><b>{number}.</b> {escape(said)}</p>{picture}</li>")
    return f"<ol>{''.join(items)}</ol>"
