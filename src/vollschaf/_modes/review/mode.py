"""Going through a game: variations, comments, the engine, overlays and a report."""

from contextlib import closing
from dataclasses import replace
from functools import partial, reduce
from typing import Any

from vollschaf._base.text import Words
from vollschaf._coach import Finding, LineReport
from vollschaf._drawing.overlays import OVERLAYS, valid_overlays
from vollschaf._modes.base import controls
from vollschaf._modes.base import words as board_words
from vollschaf._modes.base.context import ViewerContext
from vollschaf._modes.base.mode import DRAW_TOOL
from vollschaf._modes.base.requests import ANY, among, between
from vollschaf._modes.base.views import Block, View
from vollschaf._modes.games.game_mode import GameMode
from vollschaf._modes.games.own_mistakes import judging_task
from vollschaf._modes.games.position_view import moves_list, players_table, position_view
from vollschaf._modes.games.table_mode import OPEN_TOOL, SAVE_TOOL
from vollschaf._modes.play.ladder import challenger
from vollschaf._modes.review import words
from vollschaf._modes.review.move_list import move_entries
from vollschaf._modes.review.report import EVERYONE, report_blocks, show_mistake, whose_moves
from vollschaf._modes.review.retry import Retry
from vollschaf._modes.review.values import LONGEST_LINE, engine_blocks, previews, show_best_moves
from vollschaf._records import Game
from vollschaf._records.marks import valid_text
from vollschaf._records.tree import MAX_COMMENT, Node
from vollschaf._records.verdicts import VERDICTS, split_verdict, with_verdict
from vollschaf._rules import Move, Position
from vollschaf._rules import words as game_words
from vollschaf._rules.moves import as_move
from vollschaf._search import Analysis, analysis_steps
from vollschaf._table import Refusal, Seats, Steps, Task
from vollschaf._table import words as table_words
from vollschaf.hexes import Hex

ENGINE_SECONDS = 30


def _judge(report: LineReport) -> Steps:
    with closing(report.steps()) as steps:
        for found in steps:
            yield found and partial(report.keep, found)


class Review(GameMode):
    NAME = "review"
    NEEDS_CURRENT_VIEW = GameMode.NEEDS_CURRENT_VIEW | {"promote", "delete", "answer", "line"}

    def __init__(self, context: ViewerContext) -> None:
        super().__init__(context)
        self._engine = False
        self._analysis: Analysis | None = None
        self._overlays: tuple[str, ...] = ()
        self._report = LineReport.saved_in(self.tree)
        self._tab = "report" if self._report else "moves"
        self._whose = self._report.player if self._report else None
        self._retry: Retry | None = None
        self._is_simple = False  # A child who looks back on a game gets Try again, and no numbers.

    def entered(self) -> None:
        """After a game against a rung, starts a report on the player's own moves without being asked."""
        seat = challenger(self.table)
        self._is_simple = seat is not None and self.position.to_move is None
        if self._is_simple and not self._report:
            report = LineReport(self.tree, seat)
            if report.subjects:
                self._report, self._tab, self._whose = report, "report", seat

    def state_key(self) -> object:
        retry = self._retry
        return super().state_key(), retry, retry and retry.is_over

    def state_changed(self) -> None:
        super().state_changed()
        self._retry, self.alert = self.retry, ""
        if not self.report and (saved := LineReport.saved_in(self.tree)):
            self._report, self._tab, self._whose = saved, "report", saved.player

    @property
    def retry(self) -> Retry | None:
        """The mistake that is being tried again. That ends when the cursor moves."""
        retry = self._retry
        return retry if retry and retry.cursor is self.node and self.report else None

    @property
    def position(self) -> Position:
        return self.retry.before.position if self.retry else super().position

    @property
    def analysis(self) -> Analysis | None:
        """The engine's newest values, unless they are for a position that is no longer shown."""
        current = self._engine and self._analysis and self._analysis.position == self.node.position
        return self._analysis if current else None

    @property
    def report(self) -> LineReport | None:
        """The current report, unless its last move has been deleted or the game replaced."""
        end = self._report and self._report.line[-1]
        return self._report if end and self.tree.holds(end) else None

    def traits(self) -> dict[str, Any]:
        node = self.retry.before if self.retry else self.node
        shown = {"position": node.position, "last_move": node.move, "ply": node.ply}
        return (
            super().traits() | shown | {"engine": self._engine, "analysis": self.analysis, "overlays": self._overlays}
        )

    def task(self) -> Task | None:
        if retry := self.retry:
            return retry.task()
        if self.report and not self.report.finished:
            return Task(self.report, partial(_judge, self.report))
        if self._engine and self.node.position.to_move is not None:
            return Task(self.node, partial(self._deepen, self.node.position))
        return judging_task(self.context.profile)

    def task_failed(self, error: BaseException) -> None:
        super().task_failed(error)
        self._retry = None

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

    def set_game(self, game: Game | Position) -> None:
        """A game keeps its own players, since it may be in play at another board."""
        if isinstance(game, Game) and game is not self.game:
            self.table.replace(game, Seats.recorded(game, self.table.seats.seed, self.table.seats.occupants))
        else:
            super().set_game(game)

    def set_engine(self, on: bool) -> None:
        self._engine, self._is_simple = bool(on), False

    def set_overlays(self, names: object) -> None:
        self._overlays, self._is_simple = valid_overlays(names), False

    def _numbered(self, number: int) -> Node:
        node = self.tree.nodes.get(number)
        if node is None:
            raise Refusal("stale", table_words.STALE)
        return node

    def _visit(self, node: Node) -> None:
        self.table.just_set_aside = None  # The news of a deleted line or a replaced game is old by now.
        self.tree.visit(node)

    def set_ply(self, ply: int) -> None:
        if ply != self.node.ply:
            self.table.just_set_aside = None
        super().set_ply(ply)

    def try_move(self, move: Move) -> None:
        """Adds the move as a variation. A bot at another board of the same game doesn't reply to it."""
        self._visit(self.tree.grow(self.node, move))

    def on_move(self, move: str) -> None:
        chosen = as_move(move)
        if retry := self.retry:
            self._expect_try(retry)
            self.position.after(chosen)
            self._retry = replace(retry, tried=chosen, advice=None)
        else:
            self.try_move(chosen)

    def on_line(self, moves: str) -> None:
        """Adds one of the engine's lines as a variation, and goes to its end."""
        line = [as_move(move) for move in moves.split()]
        between(len(line), 1, LONGEST_LINE)
        reduce(Position.after, line, self.position)  # Nothing is added unless all of it is legal.
        self._visit(reduce(self.tree.grow, line, self.node))

    def on_probe(self, cell: Hex, origin: Hex | None) -> None:
        if retry := self.retry:
            self._expect_try(retry)
        super().on_probe(cell, origin)

    def _expect_try(self, retry: Retry) -> None:
        if retry.is_over or retry.is_checking:
            raise Refusal("not_your_turn", words.GO_ON_FIRST if retry.is_over else words.CHECKING)

    def _to_try_again(self) -> list[tuple[Node, Finding]]:
        """Returns the people's mistakes, or all mistakes if only bots played or the report is on one player."""
        report, people = self.report, self.table.seats.people
        if not report or not report.finished:
            return []
        mistakes = report.mistakes.items()
        return [
            (node, found) for node, found in mistakes if node.seat in people or not people or report.player is not None
        ]

    def on_try_again(self, node: int) -> None:
        mistakes = self._to_try_again()
        numbers = [each.number for each, _ in mistakes]
        if node not in numbers:
            raise Refusal("stale", table_words.STALE)
        self._retry = Retry(mistakes, numbers.index(node), self.node)

    def on_answer(self) -> None:
        if retry := self.retry:
            self._retry = replace(retry, tried=None, advice=None, gave_up=True)

    def on_full_report(self) -> None:
        self._is_simple = False

    def on_end_retry(self) -> None:
        self._retry, self._tab = None, "report"

    def on_visit(self, node: int) -> None:
        self._visit(self._numbered(node))

    def on_ply(self, value: int) -> None:
        self.set_ply(value)

    def on_walk(self, by: int) -> None:
        self.set_ply(self.node.ply + by)

    def on_sibling(self, by: int) -> None:
        node = self.node
        siblings = list(node.parent.children.values()) if node.parent else [node]
        self._visit(siblings[(siblings.index(node) + by) % len(siblings)])

    def on_chart(self, value: int) -> None:
        if report := self.report:
            self._visit(report.line[between(value, 0, len(report.line) - 1)])

    def on_comment(self, node: int, value: str) -> None:
        self.tree.mark_changed()
        self._numbered(node).comment = valid_text(value, MAX_COMMENT)

    def on_verdict(self, node: int, value: str) -> None:
        self.on_comment(node, with_verdict(self._numbered(node).comment, among(value, ("", *VERDICTS))))

    def on_promote(self) -> None:
        self.game.promote()

    def on_delete(self) -> None:
        self.table.delete_line()

    def on_engine(self, on: bool) -> None:
        self._engine = on

    def on_overlay(self, name: str) -> None:
        self.set_overlays({among(name, OVERLAYS)}.symmetric_difference(self._overlays))

    def on_tab(self, name: str) -> None:
        self._tab = among(name, words.TABS)

    def on_report(self) -> None:
        self._start_report(self._player)

    def _start_report(self, player: int | None) -> None:
        report = LineReport(self.tree, player)
        if not report.subjects:
            raise Refusal("no_moves", words.NOTHING_TO_REPORT)
        self._report, self._tab, self._retry = report, "report", None

    @property
    def _player(self) -> int | None:
        return self._whose if self._whose in range(self.position.players) else None

    def on_whose(self, value: int) -> None:
        player = None if between(value, EVERYONE, self.position.players - 1) == EVERYONE else value
        if self.report:
            self._start_report(player)
        self._whose = player

    def on_stop_report(self) -> None:
        """Discards a finished report. An unfinished one leaves its findings in the game for the next report."""
        report, self._report = self.report, None
        if report and report.finished:
            report.discard()

    def help_paragraphs(self) -> list[tuple[Words, Words]]:
        return [*words.HELP, *board_words.HELP]

    def view(self) -> View:
        node, coordinates = self.node, self.context.coordinates
        if retry := self.retry:
            view = retry.view(self.names)
            if coordinates:
                view.scene.show_coordinates()
            return self.with_tabs(replace(view, tools=[self.coordinates_tool(), self.help_tool(board_words.HELP_TOOL)]))
        if self._is_simple:
            return self._simple_view()
        view = position_view(node, self.names)
        for name in self._overlays:
            OVERLAYS[name](view.scene, node.position)
        if self.analysis:
            show_best_moves(view.scene, self.analysis)
            view.previews = previews(self.analysis)
        if (finding := self.report and self.report.findings.get(node)) and finding.mark:
            show_mistake(view, finding)
        self.with_marks(view.scene)
        engine = controls.button(words.ENGINE, "engine", {"on": not self._engine}, pressed=self._engine, keys=["e"])
        tabs = [
            controls.button(label, "tab", {"name": tab}, pressed=tab == self._tab) for tab, label in words.TABS.items()
        ]
        players = players_table(node.position, self.names, compact=True)
        content = {"moves": self._moves_tab, "report": self._report_tab, "position": self._position_tab}[self._tab]
        view = replace(
            view,
            busy=bool(self.report and not self.report.finished),
            actions=self._steering(),
            panel=[
                *(engine_blocks(node.position, self.analysis, self.names, coordinates) if self._engine else [players]),
                controls.row(engine, *tabs),
                *content(),
            ],
            tools=[OPEN_TOOL, SAVE_TOOL, DRAW_TOOL, self.coordinates_tool(), self.help_tool(board_words.HELP_TOOL)],
        )
        return self.with_tabs(view)

    def _simple_view(self) -> View:
        view, report, mistakes = position_view(self.node, self.names, may_move=False), self.report, self._to_try_again()
        view.actions, view.drawable = (
            [controls.button(words.BACK_TO_GAME, "switch", {"to": "play"}, icon="undo")],
            False,
        )
        if report and not report.finished:
            view.status, view.busy = words.LOOKING_BACK, True
        elif mistakes:
            view.status, first = words.MOVES_TO_TRY(len(mistakes)), {"node": mistakes[0][0].number}
            view.actions.insert(0, controls.button(words.TRY_AGAIN, "try_again", first, icon="hint", look="primary"))
        else:
            view.status = words.NOTHING_TO_TRY
        view.announcement, view.panel = view.status, [controls.button(words.FULL_REPORT, "full_report", look="link")]
        self.with_marks(view.scene)
        return view

    def _steering(self) -> list[Block]:
        ply, end = self.node.ply, len(self.game.line)

        def walk(label: Words, by: int, icon: str, *keys: str) -> Block:
            enabled = ply > 0 if by < 0 else ply < end
            return controls.button(label, "walk", {"by": by}, icon=icon, look="icon", enabled=enabled, keys=keys)

        return [
            walk(game_words.FIRST, -ANY, "first", "Home"),
            walk(game_words.PREVIOUS, -1, "previous", "ArrowLeft", ","),
            controls.field("slider", "ply", game_words.MOVE, ply, "ply", least=0, most=end, bare=True),
            walk(game_words.NEXT, 1, "next", "ArrowRight", "."),
            walk(game_words.LAST, ANY, "last", "End"),
        ]

    def _moves_tab(self) -> list[Block]:
        node = self.node
        on_main_line = all(step.parent.main_child() is step for step in node.path() if step.parent)
        has_siblings = bool(node.parent and len(node.parent.children) > 1)
        about, deleted = {"node": node.number}, self._deleted_here()
        entries = move_entries(self.tree, self.report.findings if self.report else {}, self.context.coordinates)
        verdict, options = split_verdict(node.comment)[0], {"": "! ?"} | {each: each for each in VERDICTS}
        return [
            moves_list(entries, node, clickable=True),
            {
                "kind": "row",
                "look": "comment-row",
                "blocks": [
                    controls.field(
                        "lines", "comment", words.COMMENT, node.comment, "comment", about, most=MAX_COMMENT, bare=True
                    ),
                    controls.field(
                        "select", "verdict", words.VERDICT, verdict, "verdict", about, options=options, bare=True
                    ),
                ][: 2 if node.parent else 1],
            },
            controls.row(
                controls.button(
                    words.OTHER_MOVE, "sibling", {"by": 1}, icon="turn", look="icon", enabled=has_siblings, keys=["v"]
                ),
                controls.button(words.PROMOTE, "promote", icon="up", enabled=not on_main_line),
                controls.button(words.RESTORE, "bring_back", {"number": deleted}, icon="undo")
                if deleted and self.table.just_set_aside is self.table.shelf.works[deleted]
                else controls.button(words.DELETE, "delete", icon="trash", enabled=bool(node.parent)),
            ),
        ]

    def _deleted_here(self) -> int | None:
        """The number on the shelf of the line that was last deleted at the cursor."""
        works = reversed(self.table.shelf.works.items())
        return next((number for number, work in works if work.branch and work.branch[0] is self.node), None)

    def _report_tab(self) -> list[Block]:
        report, whose = self.report, whose_moves(self._player, self.names)
        if not report:
            about = controls.text(words.REPORT_ABOUT, "quiet")
            return [about, whose, controls.button(words.MAKE_REPORT, "report", look="primary")]
        blocks = report_blocks(report, self.node, self.names, self.context.coordinates)
        if mistakes := [node for node, _ in self._to_try_again()]:
            first = {"node": (self.node if self.node in mistakes else mistakes[0]).number}
            blocks.insert(0, controls.button(words.TRY_AGAIN, "try_again", first, icon="undo", look="primary"))
        if self.tree.line()[-1] is not report.line[-1]:
            blocks.append(controls.button(words.THIS_LINE, "report"))
        label = words.DISCARD_REPORT if report.finished else words.STOP_REPORT
        return [*blocks, whose, controls.button(label, "stop_report")]

    def _position_tab(self) -> list[Block]:
        toggles = [
            controls.button(label, "overlay", {"name": name}, pressed=name in self._overlays)
            for name, (label, _) in words.OVERLAYS.items()
        ]
        return [
            controls.row(*toggles[:2]),
            controls.row(*toggles[2:]),
            *(controls.text(words.OVERLAYS[name][1], "quiet") for name in self._overlays),
        ]
