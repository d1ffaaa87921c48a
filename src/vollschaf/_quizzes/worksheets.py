"""`worksheet`: questions and their answer sheet, as one page to print."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import islice
from random import Random
from typing import TypeAlias

from vollschaf._base.checks import excerpt, one_of
from vollschaf._base.files import FilePath, save_as
from vollschaf._base.pages import html_page
from vollschaf._base.text import in_language, valid_language
from vollschaf._drawing.scene import Scene
from vollschaf._drawing.svg import paint_svg
from vollschaf._quizzes import TOPICS, Task, TaskLike, as_task, words
from vollschaf._quizzes.paper import Figure, add_chip, figures, puzzle_question
from vollschaf._quizzes.questions import Question
from vollschaf._quizzes.tasks import question_of
from vollschaf._records.marks import valid_label
from vollschaf._rules import Position
from vollschaf._rules.words import COLOUR_NAMES
from vollschaf.hexes import Hex
from vollschaf.puzzles import Puzzle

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
        f"<section><header><h1>{escape(title)}</h1><span>{in_language(words.NAME, language)}: {'_' * 26}</span>"
        f'</header><p class="rules">{key}{in_language(words.RULE, language)}</p>'
        f"{_listed(asked, language)}</section>"
    )
    if answers:
        heading = f"<h1>{escape(title)}: {in_language(words.ANSWERS, language)}</h1>"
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
