"""A game as one HTML page that needs no network. For each move it holds only what that move changes."""

import json
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from vollschaf._base.changes import state_lock
from vollschaf._base.pages import html_page
from vollschaf._base.text import Words, in_language, joined, valid_language
from vollschaf._drawing import game_page_words as page_words
from vollschaf._drawing.artwork import ART
from vollschaf._drawing.position_scene import field_scene, position_scene, show_deciding_herds, show_move
from vollschaf._drawing.scene import Data, Scene
from vollschaf._drawing.svg import paint_cell, paint_shape, paint_stack, paint_svg
from vollschaf._records import Game, tree_of
from vollschaf._records.marks import NO_MARKS
from vollschaf._records.tree import Node
from vollschaf._records.verdicts import split_verdict
from vollschaf._rules import LayTile, PlaceStack, Split, words
from vollschaf.hexes import Hex

_SHARED_ART = [ART["sheep"], ART["curls"], *ART["decor"]]
_MAX_INDENT = 6


class PageMistake(NamedTuple):
    mark: str
    title: Words
    text: Words


class PageReport(NamedTuple):
    summary: Words
    mistakes: Mapping[Node, PageMistake]


def game_page(game: Game, language: str, *, coordinates: bool = False, report: PageReport | None = None) -> str:
    tree = tree_of(game)
    with state_lock:
        written, record, last = list(tree.root.written_order()), game.notation(), tree.line()[-1]
    page = _Page(
        valid_language(language), words.player_names(game.names), coordinates, report.mistakes if report else {}
    )
    nodes = [tree.root, *(item for item in written if isinstance(item, Node))]
    numbers = {node: number for number, node in enumerate(nodes)}
    steps = [page.step(node, numbers) for node in nodes]
    data = {"steps": steps, "stacks": [_shared(paint_stack(*stack)) for stack in page.stacks]}
    say, ending = page.say, position_scene(last.position, last.move)
    title = in_language(joined(["Voll Schaf:", joined(page.names, " – ")]), page.language)
    template, style = (files(__package__).joinpath(f"game_page.{kind}").read_text("utf-8") for kind in ("html", "css"))
    body = Template(template).substitute(
        title=escape(title),
        art="".join(f'<g id="art{number}">{art}</g>' for number, art in enumerate(_SHARED_ART))
        + "".join(
            f'<path id="seat{seat}" d="{look["shape"]}" fill="{look["face"]}"/>'
            for seat, look in enumerate(ART["seats"])
        ),
        font=ART["font"],
        view=" ".join(map(str, Scene(in_view=page.in_view).data()["view"])),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        .replace("</", r"<\/")
        .replace("<!", r"<\u0021"),
        entries=page.entries([tree.root, *written]),
        report=page.report(report.summary, numbers) if report else "",
        ending=_shared(paint_svg(ending, in_language(words.situation(last.position, page.names), page.language))),
        needs_scripts=say(page_words.NEEDS_SCRIPTS),
        choices=say(page_words.CHOICES),
        first=say(words.FIRST),
        previous=say(words.PREVIOUS),
        next=say(words.NEXT),
        last=say(words.LAST),
        move=say(words.MOVE),
        record=escape(record),
        record_title=say(words.RECORD),
    )
    return html_page(page.language, title, body, style=style)


class _Page:
    def __init__(
        self, language: str, names: Sequence[Words], coordinates: bool, mistakes: Mapping[Node, PageMistake]
    ) -> None:
        self._mistakes = mistakes
        self.language, self.names, self._coordinates = language, names, coordinates
        self.stacks: dict[tuple[int, int], int] = {}
        self.in_view: set[Hex] = set()

    def say(self, text: object) -> str:
        return escape(in_language(text, self.language))

    def step(self, node: Node, numbers: dict[Node, int]) -> Data:
        """The data for one move. Its pastures and stacks are added to the earlier ones; other shapes replace them."""
        position, move, scene = node.position, node.move, Scene()
        labelled = [cell for cell in node.marks.labels if cell in position.stacks]
        scene.cells = {cell: {"stack": position.stacks[cell]} for cell in labelled}
        show_move(scene, move)
        show_deciding_herds(scene, position)
        scene.show_marks(node.marks)
        self.in_view |= scene.in_view
        step = self._new_pastures(node) | {
            "under": _shapes(scene.under),
            "over": _shapes(scene.over),
            "stacks": [
                [*scene.centre(cell), self.stacks.setdefault(position.stacks[cell], len(self.stacks))]
                for cell in _changed(node)
            ],
            "comment": self._comment(node),
        }
        result = words.situation(position, self.names) if position.to_move is None else ""
        spoken = words.move_sentence(move, self.names[node.seat]) if move else words.START
        shown = page_words.short_sentence(move, self.names[node.seat]) if move and not self._coordinates else spoken
        step["shown"], step["spoken"] = (in_language(joined([text, result]), self.language) for text in (shown, spoken))
        links = {"parent": node.parent, "next": node.redo_child()}
        return {key: value for key, value in step.items() if value} | {
            key: numbers[other] for key, other in links.items() if other in numbers and other
        }

    def _comment(self, node: Node) -> str:
        said = in_language(self._mistakes[node].text, self.language) if node in self._mistakes else ""
        return "\n".join(filter(None, [node.comment, "" if said in node.comment else said]))

    def report(self, summary: Words, numbers: dict[Node, int]) -> str:
        items = "".join(
            f'<li><button data-show="{numbers[node]}">{self.say(title)}</button> {self.say(text)}</li>'
            for node, (_, title, text) in self._mistakes.items()
            if node in numbers
        )
        heading = f"<h2>{self.say(page_words.REPORT)}</h2>"
        return f'<section id="report">{heading}<p>{self.say(summary)}</p><ul>{items}</ul></section>'

    def _new_pastures(self, node: Node) -> Data:
        if node.move is None:
            field = position_scene(node.position)
            field.under = field.under[:1]
        elif isinstance(node.move, LayTile):
            field = field_scene(frozenset(node.move.cells), {}, (node.move.cells,))
            for cell in field.cells.values():
                cell["fill"] = ART["meadow"][(len(node.position.cells) // 4 - 1) % len(ART["meadow"])]
        else:
            return {}
        if self._coordinates:
            field.show_coordinates()
        self.in_view |= field.in_view
        return {
            "ground": _shapes(field.ground),
            "pastures": _shared("".join(paint_cell(cell, flat=False) for cell in field.cells.values())),
            "hedges": _shapes(field.under),
            "coordinates": _shapes(field.over),
        }

    def entries(self, written: Iterable[Node | str]) -> str:
        """A paragraph for each run of moves; a variation's is indented."""
        runs: list[tuple[int, list[str]]] = [(0, [])]
        for item in written:
            if isinstance(item, Node):
                runs[-1][1].append(self._entry(item))
            else:
                runs.append((runs[-1][0] + (1 if item == "(" else -1), []))
        kinds = (
            (f' class="variation" style="--depth:{min(depth, _MAX_INDENT)}"' * (depth > 0), run) for depth, run in runs
        )
        return "\n".join(f"<p{kind}>{''.join(run)}</p>" for kind, run in kinds if run)

    def _entry(self, node: Node) -> str:
        label = self.say(words.START)
        if move := node.move:
            badge = f'<svg viewBox="-40 -40 80 80" aria-label="{self.say(self.names[node.seat])}" role="img">'
            what = words.move_entry(move, self._coordinates)
            label = f'{node.ply}. {badge}<use href="#seat{node.seat}"/></svg> {self.say(what)}'
        verdict, comment = split_verdict(node.comment)
        if mark := verdict or (self._mistakes[node].mark if node in self._mistakes else ""):
            label += f" <b>{mark}</b>"
        if comment or node.marks != NO_MARKS:
            note = self.say(page_words.COMMENTED if comment else page_words.MARKED)
            label += f' <b role="img" aria-label="{note}" title="{note}">{"✎" if comment else "◆"}</b>'
        return f"<button>{label}</button>"


def _changed(node: Node) -> Iterable[Hex]:
    match node.move:
        case Split(origin, target):
            return origin, target
        case PlaceStack(cell):
            return (cell,)
    return () if node.move else node.position.stacks


def _shapes(shapes: Iterable[Data]) -> str:
    return "".join(map(paint_shape, shapes))


def _shared(markup: str) -> str:
    for number, art in enumerate(_SHARED_ART):
        markup = markup.replace(art, f'<use href="#art{number}"/>')
    return markup
