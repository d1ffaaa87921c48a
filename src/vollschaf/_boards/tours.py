"""Boards that need no Python. Python works out every view that a reader can reach, and js/src/tour.ts shows them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from itertools import pairwise
from typing import Any

from vollschaf._base.text import LANGUAGES, Words, _, in_language, joined, valid_language
from vollschaf._boards import controls
from vollschaf._boards.games.pasture_names import move_label, show_pasture_names
from vollschaf._boards.games.position_view import list_entry, moves_list, players_table, position_view
from vollschaf._boards.open_pages import phrases
from vollschaf._boards.views import Block, Button, Envelope, MoveEntry, View
from vollschaf._engine.coach import Finding
from vollschaf._engine.coach.course import proved_from
from vollschaf._engine.coach.reports import LineReport
from vollschaf._engine.coach.sentences import mistake_sentences, report_heading, report_summary
from vollschaf._grid.frames import patch, translated_json
from vollschaf._grid.page import live_page
from vollschaf._grid.scene import Data
from vollschaf._grid.svg import paint_svg
from vollschaf._records import Game, tree_of
from vollschaf._records.tree import Node, Tree
from vollschaf._records.verdicts import split_verdict
from vollschaf._rules.sentences import player_names


class Tour:
    """Views by number. Each is kept as a patch to an earlier one, and a button's request `visit` leads to another."""

    def __init__(self, mode: str, languages: Sequence[str] = LANGUAGES) -> None:
        self._mode, self._languages = mode, languages
        self._patches: list[tuple[int, Any]] = []
        self.start = 0

    def add(self, view: View, like: tuple[int, Data] = (-1, {}), **more: object) -> tuple[int, Data]:
        """Returns the view's number and its data, which a later view can be `like`."""
        number = len(self._patches)
        envelope = Envelope(
            field=0,
            mode=self._mode,
            revision=number,
            languages=self._languages,
            alerts=[],
            select=(0, None),
            tick=False,
            is_visitor=False,
            bare=False,
            reports=[],
            printed=[],
            saves_in_browser=False,
        )
        data = vars(view) | {"scene": view.scene.data(), "drawable": False} | envelope | more
        self._patches.append((like[0], patch(like[1], data) or {}))
        return number, data

    def json(self, **more: object) -> str:
        return translated_json({"start": self.start, "views": self._patches, **more}, self._languages)

    def page(self, title: Words, cover: View, *, frames: str = "", record: str = "", **more: object) -> str:
        """One HTML file, which holds the board's own script. A reader without scripts sees the `cover`."""
        language, static = self._languages[0], files(__package__).joinpath("static")
        state = {"_tour": self.json(**more), "_frames": frames, "_record": record, "_phrases": phrases((language,))}
        script, style = (static.joinpath(name).read_text(encoding="utf-8") for name in ("board.js", "board.css"))
        caption, name = (in_language(words, language) for words in (cover.status, title))
        svg = paint_svg(cover.scene, name, caption=caption, language=language)
        return live_page(script, style, state, language=language, title=name, svg=svg)


def view_page(view: View, mode: str, language: str, frames: str = "") -> str:
    """The page of one view, which plays its frames if it has any."""
    view = replace(view, choices={"kind": "watch"}, tools=[], playback=view.playback and view.playback | {"frame": 0})
    tour = Tour(mode, (language,))
    tour.add(view)
    return tour.page(view.status, view, frames=frames)


def game_page(game: Game, language: str, *, coordinates: str | bool = False) -> str:
    """It searches nothing: a game without a saved report gets a page without one."""
    record, coordinates = game.notation(), coordinates != "none" and coordinates
    tree = tree_of(Game.parse(record))  # A copy, so that no lock is needed.
    title = joined(["Voll Schaf:", joined(player_names(tree.names), " – ")])
    tour = game_tour(tree, (valid_language(language),), tree.root, coordinates=coordinates)
    return tour.page(title, position_view(tree.game_end, player_names(tree.names)), record=record)


def game_tour(tree: Tree, languages: Sequence[str], start: Node, *, coordinates: str | bool = False) -> Tour:
    """A view for each move, variations too. Stepping on follows the line that was played."""
    names, report = player_names(tree.names), LineReport.saved_in(tree, tree.game_end.path())
    mistakes = report.mistakes if report else {}
    listed = _with_depths(tree.root.written_order())
    numbers = {node: number for number, node in enumerate([tree.root, *listed])}
    entries = [_entry(node, numbers[node], depth, mistakes, bool(coordinates)) for node, depth in listed.items()]
    summary = _report_blocks(report, names, numbers) if report else []
    played = tree.game_end.path()
    onward = dict(pairwise(played))
    tour = Tour("review", languages)
    added: dict[Node, tuple[int, Data]] = {}
    for node, number in numbers.items():
        view = position_view(node, names, may_move=False)
        view.growing = False
        view.scene.show_coordinates(coordinates)
        if not coordinates:
            show_pasture_names(view.scene, node.position, node.marks.labels)
        node.marks.draw(view.scene)
        said = mistake_sentences(mistakes[node], names) if node in mistakes else ""
        following = onward.get(node) or node.main_child()
        view.actions = [
            _step(_("To the start"), "first", "Home", numbers[tree.root] if node.parent else None),
            _step(_("One move back"), "previous", "ArrowLeft", numbers[node.parent] if node.parent else None),
            _step(_("One move on"), "next", "ArrowRight", numbers[following] if following else None),
            _step(_("To the end"), "last", "End", None if node is played[-1] else numbers[played[-1]]),
        ]
        view.panel = [
            players_table(node.position, names),
            controls.text(joined([node.comment, "" if in_language(said, "en") in node.comment else said], "\n")),
            moves_list(entries, node, clickable=True) | {"current": number},
            *summary,
        ]
        view.tools = [controls.button(_("Download the game"), "download", {"what": "game"}, icon="save", look="tool")]
        added[node] = tour.add(view, added[node.parent] if node.parent else (-1, {}))
    tour.start = numbers[start]
    return tour


def _with_depths(written: Iterable[Node | str]) -> dict[Node, int]:
    depth, depths = 0, {}
    for item in written:
        if isinstance(item, Node):
            depths[item] = depth
        else:
            depth += 1 if item == "(" else -1
    return depths


def _entry(node: Node, number: int, depth: int, mistakes: Mapping[Node, Finding], coordinates: bool) -> MoveEntry:
    """A person's verdict on a move replaces the coach's."""
    verdict, comment = split_verdict(node.comment)
    mark = verdict or (mistakes[node].mark if node in mistakes else "")
    entry = list_entry(node, coordinates)
    if node.move:
        entry["label"] = move_label(node.move, node.position.cells, coordinates)
    entry.update({"node": number, "depth": depth, "mark": f"{mark} ✎" if comment else mark})
    return entry


def _step(label: Words, icon: str, key: str, number: int | None) -> Button:
    details = {"node": number or 0}
    return controls.button(label, "visit", details, icon=icon, look="icon", keys=[key], enabled=number is not None)


def _report_blocks(report: LineReport, names: Sequence[Words], numbers: Mapping[Node, int]) -> list[Block]:
    proved = proved_from(report)
    sentences = [
        report_heading(report, names),
        report_summary(report),
        _("From move {number} on, the results are proved.", number=proved) if proved else "",
    ]
    blocks: list[Block] = [controls.text(joined(sentences))]
    for node, finding in report.mistakes.items():
        label = _("Move {number}, {name} {mark}", number=node.ply, name=names[node.seat], mark=finding.mark)
        blocks.append(controls.button(label, "visit", {"node": numbers[node]}, look="link"))
    return [{"kind": "folded", "label": _("The coach's report"), "blocks": blocks}]
