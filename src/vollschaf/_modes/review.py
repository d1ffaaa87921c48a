"""Going through a game: variations, comments, the engine, overlays and a report."""

from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from vollschaf._drawing import draw
from vollschaf._drawing.overlays import OVERLAYS, valid_overlays
from vollschaf._drawing.scene import Data
from vollschaf._modes import controls
from vollschaf._modes.game_mode import OPEN_TOOL, GameMode, list_entry
from vollschaf._modes.mode import DRAW_TOOL, Steps, Task, View
from vollschaf._modes.position_view import players_table, show_move
from vollschaf._modes.report import Report
from vollschaf._modes.requests import Refusal, Reply, Request
from vollschaf._modes.seats import Seats
from vollschaf._modes.values import engine_blocks, show_best_moves
from vollschaf._records import Game
from vollschaf._records.marks import valid_text
from vollschaf._records.tree import MAX_COMMENT, Node
from vollschaf._rules import Position
from vollschaf._search import Analysis, analysis_steps
from vollschaf._text import Words
from vollschaf._text import board as board_words
from vollschaf._text import game as game_words
from vollschaf._text import review as words

ENGINE_SECONDS = 30
_LISTED = 300
_ANY = 10**9


class Review(GameMode):
    NAME = "review"
    NEEDS_CURRENT_VIEW = GameMode.NEEDS_CURRENT_VIEW | {"promote", "delete"}

    def __init__(self, game: Game, seats: Seats) -> None:
        super().__init__(game, seats)
        self._engine = False
        self._analysis: Analysis | None = None
        self._overlays: tuple[str, ...] = ()
        self._tab = "moves"
        self._report: Report | None = None
        self._deleted: tuple[Node, list[Node]] | None = None

    @property
    def analysis(self) -> Analysis | None:
        """Never that of a position that has been left."""
        current = self._engine and self._analysis and self._analysis.position == self.node.position
        return self._analysis if current else None

    @property
    def report(self) -> Report | None:
        """Void once its last move has been deleted, or the game replaced."""
        end = self._report and self._report.line[-1]
        return self._report if end and self.game._tree.nodes.get(end.number) is end else None

    def traits(self) -> dict[str, Any]:
        return super().traits() | {"engine": self._engine, "analysis": self.analysis, "overlays": self._overlays}

    def moved_on(self) -> None:
        super().moved_on()
        if self._deleted and self._deleted[0] is not self.node:
            self._deleted = None

    def task(self) -> Task | None:
        if self.report and not self.report.finished:
            return Task(self.report, self.report.steps)
        if self._engine and self.node.position.to_move is not None:
            return Task(self.node, partial(self._deepen, self.node.position))
        return None

    def _deepen(self, position: Position) -> Steps:
        with closing(analysis_steps(position, seconds=ENGINE_SECONDS)) as search:
            try:
                while True:
                    analysis = next(search)
                    yield partial(self._show, analysis) if analysis else None
            except StopIteration as stop:
                final = stop.value
        yield partial(self._show, final)

    def _show(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def set_engine(self, on: bool) -> None:
        self._engine = bool(on)

    def set_overlays(self, names: object) -> None:
        self._overlays = valid_overlays(names)

    def _numbered(self, request: Request) -> Node:
        node = self.game._tree.nodes.get(request.number("node", 0, _ANY))
        if node is None:
            raise Refusal("stale", board_words.STALE)
        return node

    def _visit(self, node: Node) -> None:
        with self.game._tree.changing() as tree:
            tree.visit(node)

    def on_move(self, request: Request) -> None:
        self.game.play(request.text("move"))

    def on_visit(self, request: Request) -> None:
        self._visit(self._numbered(request))

    def on_ply(self, request: Request) -> None:
        self.set_ply(request.number("value", 0, _ANY))

    def on_walk(self, request: Request) -> None:
        self.set_ply(self.node.ply + request.number("by", -_ANY, _ANY))

    def on_sibling(self, request: Request) -> None:
        by = request.number("by", -1, 1)
        siblings = list(self.node.parent.children.values()) if self.node.parent else [self.node]
        self._visit(siblings[(siblings.index(self.node) + by) % len(siblings)])

    def on_chart(self, request: Request) -> None:
        if self.report:
            self._visit(self.report.line[request.number("value", 0, len(self.report.line) - 1)])

    def on_comment(self, request: Request) -> None:
        with self.game._tree.changing():
            self._numbered(request).comment = valid_text(request.text("value"), MAX_COMMENT)

    def on_promote(self, request: Request) -> None:
        self.game.promote()

    def on_delete(self, request: Request) -> None:
        if parent := self.node.parent:
            self._deleted = parent, list(parent.children.values())
            self.game.delete()

    def on_restore(self, request: Request) -> None:
        if self._deleted:
            deleted, self._deleted = self._deleted, None
            with self.game._tree.changing() as tree:
                tree.regraft(*deleted)

    def on_engine(self, request: Request) -> None:
        self._engine = request.flag("on")

    def on_overlay(self, request: Request) -> None:
        self.set_overlays({request.choice("name", OVERLAYS)}.symmetric_difference(self._overlays))

    def on_tab(self, request: Request) -> None:
        self._tab = request.choice("name", words.TABS)

    def on_report(self, request: Request) -> None:
        report = Report(self.game._tree.line())
        if not report.subjects:
            raise Refusal("no_moves", words.NOTHING_TO_REPORT)
        self._report, self._tab = report, "report"

    def on_stop_report(self, request: Request) -> None:
        self._report = None

    def on_switch(self, request: Request) -> Reply:
        return Reply(switch=request.choice("to", ("play", "editor")))

    def on_share(self, request: Request) -> Reply:
        position = self.node.position
        saves = [controls.button(label, "download", {"what": what}, icon="save") for what, label in words.SAVES.items()]
        return Reply(
            dialog=controls.dialog(
                board_words.SAVE,
                controls.row(*saves),
                controls.text(board_words.NOTATION, "heading"),
                controls.code(position.notation(), board_words.NOTATION),
            )
        )

    def picture(self) -> str:
        return draw(self.game, coordinates=self.coordinates, overlays=self._overlays).svg

    def help_paragraphs(self) -> list[tuple[Words, Words]]:
        return [*words.HELP, *board_words.HELP]

    def view(self) -> View:
        node, view = self.node, self.game_view()
        for name in self._overlays:
            OVERLAYS[name](view.scene, node.position)
        if self.analysis:
            show_best_moves(view.scene, self.analysis)
        if self.report and (better := self.report.better_move(node)):
            show_move(view.scene, better, "orange")
            view.prompt = words.BETTER_WAS(move=game_words.move_entry(better))
        self.annotated(view.scene)
        engine = controls.button(words.ENGINE, "engine", {"on": not self._engine}, pressed=self._engine, keys=["e"])
        play_on = controls.button(
            words.PLAY_ON, "switch", {"to": "play"}, icon="play", enabled=node.position.to_move is not None
        )
        tabs = [
            controls.button(label, "tab", {"name": tab}, pressed=tab == self._tab) for tab, label in words.TABS.items()
        ]
        players = players_table(node.position, self.names, compact=True)
        content = {"moves": self._moves_tab, "report": self._report_tab, "position": self._position_tab}[self._tab]
        return replace(
            view,
            busy=bool(self.report and not self.report.finished),
            actions=self._steering(),
            panel=[
                controls.row(engine, play_on),
                *(engine_blocks(node.position, self.analysis, self.names) if self._engine else [players]),
                controls.row(*tabs) | {"look": "tabs"},
                *content(),
                *self.way_back(),
            ],
            tools=[
                controls.button(words.EDIT, "switch", {"to": "editor"}, icon="hex", look="tool"),
                OPEN_TOOL,
                controls.button(board_words.SAVE, "share", icon="save", look="tool"),
                DRAW_TOOL,
                self.coordinates_tool(),
                self.help_tool(board_words.HELP_TOOL),
            ],
        )

    def _steering(self) -> list[Data]:
        ply, end = self.node.ply, len(self.game.line)

        def walk(label: Words, by: int, icon: str, *keys: str) -> Data:
            enabled = ply > 0 if by < 0 else ply < end
            return controls.button(label, "walk", {"by": by}, icon=icon, look="icon", enabled=enabled, keys=keys)

        return [
            walk(game_words.FIRST, -_ANY, "first", "Home"),
            walk(game_words.PREVIOUS, -1, "previous", "ArrowLeft", ","),
            controls.field("slider", "ply", game_words.MOVE, ply, "ply", least=0, most=end, bare=True),
            walk(game_words.NEXT, 1, "next", "ArrowRight", "."),
            walk(game_words.LAST, _ANY, "last", "End"),
        ]

    def _moves_tab(self) -> list[Data]:
        node = self.node
        on_main_line = all(step.parent.main_child() is step for step in node.path() if step.parent)
        has_siblings = bool(node.parent and len(node.parent.children) > 1)
        about = {"node": node.number}
        return [
            {
                "kind": "moves",
                "label": board_words.MOVES,
                "entries": self._entries(),
                "current": node.number,
                "clickable": True,
            },
            controls.field(
                "lines", "comment", words.COMMENT, node.comment, "comment", about, most=MAX_COMMENT, bare=True
            ),
            controls.row(
                controls.button(
                    words.OTHER_MOVE, "sibling", {"by": 1}, icon="turn", look="icon", enabled=has_siblings, keys=["v"]
                ),
                controls.button(words.PROMOTE, "promote", icon="up", enabled=not on_main_line),
                controls.button(words.RESTORE, "restore", icon="undo")
                if self._deleted
                else controls.button(words.DELETE, "delete", icon="trash", enabled=bool(node.parent)),
            ),
        ]

    def _entries(self) -> list[Data]:
        """In a big tree, only the part around the cursor."""
        depth, listed = 0, []
        for item in self.game._tree.root.written_order():
            if isinstance(item, Node):
                listed.append((item, depth))
            else:
                depth += 1 if item == "(" else -1
        at = next((index for index, (node, _) in enumerate(listed) if node is self.node), 0)
        first = max(0, min(at - _LISTED // 2, len(listed) - _LISTED))
        report = self.report
        return [
            list_entry(node)
            | {"depth": depth, "mark": (report.mark(node) if report else "") + " ✎" * bool(node.comment)}
            for node, depth in listed[first : first + _LISTED]
        ]

    def _report_tab(self) -> list[Data]:
        if not self.report:
            return [
                controls.text(words.REPORT_ABOUT, "quiet"),
                controls.button(words.MAKE_REPORT, "report", look="primary"),
            ]
        label = words.DISCARD_REPORT if self.report.finished else words.STOP_REPORT
        return [*self.report.blocks(self.node), controls.button(label, "stop_report")]

    def _position_tab(self) -> list[Data]:
        toggles = [
            controls.button(label, "overlay", {"name": name}, pressed=name in self._overlays)
            for name, (label, _) in words.OVERLAYS.items()
        ]
        return [
            controls.row(*toggles[:2]),
            controls.row(*toggles[2:]),
            *(controls.text(words.OVERLAYS[name][1], "quiet") for name in self._overlays),
        ]
