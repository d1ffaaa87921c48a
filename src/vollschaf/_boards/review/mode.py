"""Going through a game: variations, comments, the engine, overlays and a report."""

from contextlib import closing
from dataclasses import replace
from functools import partial, reduce
from typing import Any, Literal

from vollschaf._base.mending import Latest
from vollschaf._base.student_code import student_lines
from vollschaf._base.text import Words, _, joined, ngettext, pgettext
from vollschaf._boards import controls
from vollschaf._boards.context import ViewerContext
from vollschaf._boards.games.game_mode import GameMode
from vollschaf._boards.games.own_mistakes import judging_task
from vollschaf._boards.games.pasture_names import show_pasture_names
from vollschaf._boards.games.position_view import moves_list, players_table, position_view
from vollschaf._boards.games.table_mode import OPEN_TOOL, SAVE_TOOL
from vollschaf._boards.mode import DRAW_TOOL, RULES_HELP
from vollschaf._boards.play.ladder import challenger, follow_match
from vollschaf._boards.requests import ANY, Reply, among, between
from vollschaf._boards.review.own_engine import Scorer, Scores, read_scores, score_blocks, show_scores
from vollschaf._boards.review.panel import LONGEST_LINE, engine_blocks, move_entries, previews, show_best_moves
from vollschaf._boards.review.report import EVERYONE, report_blocks, show_mistake, whose_moves
from vollschaf._boards.review.retry import Retry
from vollschaf._boards.table import HUMAN, Refusal, Seats, SlowTask, Steps
from vollschaf._boards.table.refusal import stale
from vollschaf._boards.views import Block, Row, View
from vollschaf._engine.coach import Finding, LineReport
from vollschaf._engine.search import Analysis, analysis_steps
from vollschaf._records import Game
from vollschaf._records.marks import valid_text
from vollschaf._records.tree import MAX_COMMENT, Node
from vollschaf._records.verdicts import VERDICTS, split_verdict, with_verdict
from vollschaf._rules import Move, Position
from vollschaf._rules.errors import explain
from vollschaf._rules.moves import as_move
from vollschaf._rules.overlays import OVERLAYS, valid_overlays
from vollschaf.hexes import Hex

TABS = {
    "moves": _("Moves"),
    "report": _("Report"),
    "position": _("Overlays"),
}
OVERLAY_TEXTS = {
    "territory": (
        _("Territory"),
        _("Territory: whose spare sheep are the fewest steps from each free pasture."),
    ),
    "trapped": (
        _("Trapped sheep"),
        _("Trapped: sheep for which their stack can't reach enough pastures."),
    ),
    "regions": (
        _("Regions"),
        _("Regions: free pastures that are joined, and how many."),
    ),
    "herds": (
        _("Herds"),
        _("Herds: joined pastures of one colour, and how many."),
    ),
}
HELP = (
    (
        _("Reviewing"),
        _(
            "Step with the comma and full stop keys, or with ← and → when you aren't walking on the field. A move off "
            "the line starts a variation; V goes to the next one. Home and End lead to the ends of the game itself. E "
            "switches the engine. Drag with the right mouse button to draw an arrow."
        ),
    ),
    (
        _("The engine's lines"),
        _(
            "Under each of the best moves are the moves that the engine expects next. Point at one to see that "
            "position, and click it to add the line as a variation."
        ),
    ),
)

ENGINE_SECONDS = 30
DEPTH_BEFORE_REPORT = 3
"""A report takes a while, so the engine first gets far enough to show lines."""
OPPONENT = "normal"
"""Who plays on against the user, in a game that has no bot."""


def _judge(report: LineReport) -> Steps:
    with closing(report.steps()) as steps:
        for found in steps:
            yield found and partial(report.keep, found)


class Review(GameMode):
    NAME = "review"
    OFFERS_PLAY = True
    NEEDS_CURRENT_VIEW = GameMode.NEEDS_CURRENT_VIEW | {"promote", "delete", "answer", "line", "play_on"}

    def __init__(self, context: ViewerContext) -> None:
        super().__init__(context)
        self._engine = False
        self._analysis: Analysis | None = None
        self._is_deep_enough = False  # For the engine to let a report go on.
        self._scores: Scores | None = None
        self._overlays: tuple[str, ...] = ()
        self._report = LineReport.saved_in(self.tree)
        self._tab = "report" if self._report else "moves"
        self._whose = self._report.player if self._report else None
        self._retry: Retry | None = None
        self._praised: tuple[Node, Words] | None = None  # Where Try again ended, and what is said there.
        self._is_simple = False  # A child who looks back on a game gets Try again, and no numbers.

    def entered(self) -> None:
        """After a game against a rung, or any on a child's screen, starts a report without being asked."""
        seat = challenger(self.table)
        self._is_simple = (seat is not None or self.context.simple) and self.position.to_move is None
        if self._is_simple and not self._report:
            report = LineReport(self.tree, seat)
            if report.subjects:
                self._report, self._tab, self._whose = report, "report", seat

    def state_key(self) -> object:
        retry = self._retry
        return super().state_key(), retry, retry and (retry.is_over, retry.played_out)

    def state_changed(self) -> None:
        super().state_changed()
        self._retry, self.alert = self.retry, ""
        if self.table.match:
            follow_match(self.context)
        if not self.report and (saved := LineReport.saved_in(self.tree)):
            self._report, self._tab, self._whose = saved, "report", saved.player

    @property
    def retry(self) -> Retry | None:
        """The mistake that is being tried again. That ends when the cursor moves."""
        retry = self._retry
        return retry if retry and retry.cursor is self.node and self.report else None

    @property
    def _praise(self) -> Words:
        return self._praised[1] if self._praised and self._praised[0] is self.node else ""

    @property
    def position(self) -> Position:
        return self.retry.before.position if self.retry else super().position

    @property
    def analysis(self) -> Analysis | None:
        """The engine's newest values, unless they are for a position that is no longer shown."""
        current = self._engine and self._analysis and self._analysis.position == self.node.position
        return self._analysis if current else None

    @property
    def scores(self) -> Scores | None:
        """What the user's function has said of the position that is shown."""
        return self._scores if self._scores and self._scores.position == self.node.position else None

    def alerts(self) -> list[Words]:
        problem = self._engine and self.scores and self.scores.problem
        return [*super().alerts(), _("Your function gave no scores. {why}", why=problem) if problem else ""]

    @property
    def report(self) -> LineReport | None:
        """The current report, unless its last move has been deleted or the game replaced."""
        end = self._report and self._report.line[-1]
        return self._report if end and self.tree.holds(end) else None

    def traits(self) -> dict[str, Any]:
        node = self.retry.before if self.retry else self.node
        shown = {"position": node.position, "last_move": node.move, "ply": node.ply}
        scorer = self.context.scorer
        engine = scorer.given if scorer and self._engine else self._engine
        return super().traits() | shown | {"engine": engine, "analysis": self.analysis, "overlays": self._overlays}

    def task(self) -> SlowTask | None:
        if retry := self.retry:
            return retry.task()
        wants_engine = self._engine and self.node.position.to_move is not None
        engine_goes_first = wants_engine and not (self.analysis and self._is_deep_enough)
        if self.report and not self.report.finished and not engine_goes_first:
            return SlowTask(self.report, partial(_judge, self.report))
        if wants_engine:
            scorer = self.context.scorer
            return SlowTask((self.node, scorer), partial(self._deepen, self.node.position, scorer))
        return judging_task(self.context.profile)

    def task_failed(self, error: BaseException) -> None:
        super().task_failed(error)
        self._retry = None

    def _deepen(self, position: Position, scorer: Latest[Scorer] | None) -> Steps:
        if scorer:
            try:
                scores = read_scores(position, scorer.get()(position))
            except Exception as error:
                scores = Scores(position, problem=joined([explain(error), *student_lines(error)], "\n"))
            yield partial(setattr, self, "_scores", scores)
        with closing(analysis_steps(position, seconds=ENGINE_SECONDS)) as search:
            try:
                while True:
                    analysis = next(search)
                    yield partial(self._show, analysis, analysis.depth >= DEPTH_BEFORE_REPORT) if analysis else None
            except StopIteration as stop:
                final = stop.value
        yield partial(self._show, final, is_deep_enough=True)

    def _show(self, analysis: Analysis, is_deep_enough: bool) -> None:
        self._analysis, self._is_deep_enough = analysis, is_deep_enough

    def set_game(self, game: Game | Position) -> None:
        """A game keeps its own players, since it may be in play at another board."""
        if isinstance(game, Game) and game is not self.game:
            self.table.replace(game, Seats.recorded(game, self.table.seats.seed, self.table.seats.occupants))
        else:
            super().set_game(game)

    def set_engine(self, engine: bool | Scorer) -> None:
        """A function takes the place of the built-in engine, until True is assigned."""
        if engine:
            self.context.scorer = Latest(engine) if callable(engine) else None
            self._scores = None
        self._engine = bool(engine)
        self._is_simple = False

    def set_overlays(self, names: object) -> None:
        self._overlays, self._is_simple = valid_overlays(names), False

    def _numbered(self, number: int) -> Node:
        node = self.tree.nodes.get(number)
        if node is None:
            raise stale()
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
        self._visit(self._add_try(self.node, move))

    def _add_try(self, node: Node, move: Move) -> Node:
        if move not in node.children:
            self.tree.grow(node, move).is_tried = True
        return node.children[move]

    def on_move(self, move: str) -> None:
        chosen = as_move(move)
        if retry := self.retry:
            self._expect_try(retry)
            self.position.after(chosen)
            self._retry = retry.trying(chosen)
        else:
            self.try_move(chosen)

    def on_line(self, moves: str) -> None:
        """Adds one of the engine's lines as a variation, and goes to its end."""
        line = [as_move(move) for move in moves.split()]
        between(len(line), 1, LONGEST_LINE)
        reduce(Position.after, line, self.position)  # Nothing is added unless all of it is legal.
        self._visit(reduce(self._add_try, line, self.node))

    def on_probe(self, cell: Hex, origin: Hex | None) -> None:
        if retry := self.retry:
            self._expect_try(retry)
        super().on_probe(cell, origin)

    def _expect_try(self, retry: Retry) -> None:
        if not retry.takes_moves:
            raise Refusal(
                "not_your_turn",
                _("The coach is looking at your move …")
                if retry.is_checking
                else _("Use the button below the field to go on."),
            )

    def _to_try_again(self) -> list[tuple[Node, Finding]]:
        """Returns the people's mistakes, or all mistakes if only bots played or the report is on one player."""
        report, people = self.report, self.table.seats.people
        if not report or not report.finished:
            return []
        return report.to_try_again(people if people and report.player is None else range(self.position.players))

    def on_try_again(self, node: int) -> None:
        mistakes = self._to_try_again()
        numbers = [each.number for each, __ in mistakes]
        if node not in numbers:
            raise stale()
        solved = self.retry.solved if self.retry else frozenset[int]()
        self._retry = Retry(mistakes, numbers.index(node), self.node, solved)

    def on_start_trying(self) -> None:
        if retry := self.retry:
            retry.played_out = None

    def on_answer(self) -> None:
        if retry := self.retry:
            self._retry = retry.answered()

    def on_full_report(self) -> None:
        self._is_simple = False

    def on_end_retry(self) -> None:
        retry = self.retry
        if retry and (retry.solved or retry.is_over):
            self._praised = self.node, retry.praise
        self._retry, self._tab = None, "report"

    def on_visit(self, node: int) -> None:
        self._visit(self._numbered(node))

    def on_ply(self, value: int) -> None:
        self.set_ply(value)

    def on_walk(self, by: int) -> None:
        """All the way back or on leads out of any variation, to that end of the game itself."""
        if abs(by) == ANY:
            self._visit(self.tree.game_end)
        if by != ANY:
            self.set_ply(self.node.ply + by)

    def on_leave_variation(self) -> None:
        fork = self.tree.last_on_path_to(self.tree.game_end)
        self._visit(self.tree.game_end)
        self._visit(fork)

    @property
    def _may_play_on(self) -> bool:
        return self.OFFERS_PLAY and self.position.to_move is not None and not self.table.seats.guests

    def on_play_on(self) -> Reply:
        """Starts a new game against the computer. The one that is reviewed goes on the shelf as it is."""
        if not self._may_play_on:
            raise stale()
        position, seats, names = self.position, self.table.seats.afresh(), self.game.names
        if len(seats.people) != 1:
            mover = position.to_move
            seats = Seats.taken_by([HUMAN if seat == mover else OPPONENT for seat in range(position.players)])
            names = ("",) * position.players
        self.table.replace(Game(position, names=names), seats, custom_start=True)
        return self.on_switch("play")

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
        self._tab = among(name, TABS)

    def on_report(self) -> None:
        self._start_report(self._player)

    def _start_report(self, player: int | None) -> None:
        report = LineReport(self.tree, player)
        if not report.subjects:
            raise Refusal("no_moves", _("No sheep have moved yet."))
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
        return [*HELP, *RULES_HELP]

    def view(self) -> View:
        node, coordinates = self.node, self.context.coordinates
        if retry := self.retry:
            view = retry.view(self.names)
            if self.context.simple:
                retry.simplify(view)
            if coordinates:
                view.scene.show_coordinates(self.context.shown_system)
            return self.with_tabs(replace(view, tools=[self.coordinates_tool(), self.help_tool(_("Help"))]))
        if self._is_simple:
            return self._simple_view()
        view = position_view(node, self.names)
        view.news = self._praise or view.news
        for name in self._overlays:
            OVERLAYS[name](view.scene, node.position)
        if self.context.scorer:
            if self._engine and self.scores:
                show_scores(view.scene, self.scores, self.analysis)
        elif self.analysis:
            show_best_moves(view.scene, self.analysis, self.names)
            view.previews = previews(self.analysis)
        if (finding := self.report and self.report.findings.get(node)) and finding.mark:
            show_mistake(view, finding)
        if not coordinates:
            show_pasture_names(view.scene, node.position, node.marks.labels)
        self.with_marks(view.scene)
        engine = controls.button(_("Engine"), "engine", {"on": not self._engine}, pressed=self._engine, keys=["e"])
        tabs = [controls.button(label, "tab", {"name": tab}, pressed=tab == self._tab) for tab, label in TABS.items()]
        view = replace(
            view,
            busy=bool(self.report and not self.report.finished),
            actions=self._steering(),
            panel=[
                *self._engine_or_players(),
                controls.row(engine, *tabs),
                *self._panes(),
            ],
            tools=[OPEN_TOOL, SAVE_TOOL, DRAW_TOOL, self.coordinates_tool(), self.help_tool(_("Help"))],
        )
        return self.with_tabs(view)

    def _panes(self) -> list[Block]:
        """The chosen tab comes first, and a narrow board shows only that. A wide one shows both, side by side."""
        other = self._position_tab() if self._tab == "position" else self._report_tab()
        moves: Row = {"kind": "row", "blocks": self._moves_tab(), "look": "moves-pane"}
        beside: Row = {"kind": "row", "blocks": other, "look": "pane"}
        return [moves, beside] if self._tab == "moves" else [beside, moves]

    def _engine_or_players(self) -> list[Block]:
        position, scorer, coordinates = self.node.position, self.context.scorer, self.context.coordinates
        if not self._engine:
            return [players_table(position, self.names, compact=True)]
        if scorer and position.to_move is not None:
            return score_blocks(self.scores, self.analysis, scorer.name, self.names, coordinates)
        return engine_blocks(position, self.analysis, self.names, coordinates)

    def _simple_view(self) -> View:
        view = position_view(self.node, self.names, may_move=False)
        report, mistakes = self.report, self._to_try_again()
        view.drawable = False
        view.actions = [controls.button(_("Back to the game"), "switch", {"to": "play"}, icon="undo")]
        if report and not report.finished:
            view.status = _("The coach is looking at your game …")
            view.busy = True
        elif mistakes:
            view.status = self._praise or ngettext(
                "The coach found {count} move to try again.",
                "The coach found {count} moves to try again.",
                len(mistakes),
            )
            label, first = pgettext("a mistake", "Try again"), {"node": mistakes[0][0].number}
            look: Literal["primary"] | None = None if self._praise else "primary"
            view.actions.insert(0, controls.button(label, "try_again", first, icon="hint", look=look))
        else:
            view.status = _("Well played: the coach found nothing to try again.")
        view.announcement = view.status
        if self.context.simple:
            view.sentence = view.status
        view.panel = [controls.button(_("Show the whole report"), "full_report", look="link")]
        self.with_marks(view.scene)
        return view

    def _steering(self) -> list[Block]:
        tree, ply, end = self.tree, self.node.ply, len(self.game.line)

        def walk(label: Words, by: int, icon: str, enabled: bool, *keys: str) -> Block:
            return controls.button(label, "walk", {"by": by}, icon=icon, look="icon", enabled=enabled, keys=keys)

        return [
            walk(_("To the start"), -ANY, "first", ply > 0, "Home"),
            walk(_("One move back"), -1, "previous", ply > 0, "ArrowLeft", ","),
            controls.field("slider", "ply", _("Move"), ply, "ply", least=0, most=end, bare=True),
            walk(_("One move on"), 1, "next", ply < end, "ArrowRight", "."),
            walk(_("To the end"), ANY, "last", tree.cursor is not tree.game_end, "End"),
        ]

    def _ways_on(self) -> Block:
        is_in_variation = self.tree.last_on_path_to(self.tree.game_end) is not self.node
        buttons = [controls.button(_("Leave the variation"), "leave_variation", look="link", enabled=is_in_variation)]
        if self.OFFERS_PLAY:
            buttons.append(
                controls.button(_("Continue against the computer"), "play_on", look="link", enabled=self._may_play_on)
            )
        return controls.row(*buttons)

    def _moves_tab(self) -> list[Block]:
        node = self.node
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
                        "lines", "comment", _("Comment"), node.comment, "comment", about, most=MAX_COMMENT, bare=True
                    ),
                    controls.field(
                        "select",
                        "verdict",
                        _("Your verdict on the move"),
                        verdict,
                        "verdict",
                        about,
                        options=options,
                        bare=True,
                    ),
                ][: 2 if node.parent else 1],
            },
            controls.row(
                controls.button(
                    _("Next variation"),
                    "sibling",
                    {"by": 1},
                    icon="turn",
                    look="icon",
                    enabled=has_siblings,
                    keys=["v"],
                ),
                controls.button(_("Promote"), "promote", icon="up", enabled=not self._is_settled),
                controls.button(_("Restore"), "bring_back", {"number": deleted}, icon="undo")
                if deleted and self.table.just_set_aside is self.table.shelf.works[deleted]
                else controls.button(_("Delete"), "delete", icon="trash", enabled=bool(node.parent)),
            ),
            self._ways_on(),
        ]

    @property
    def _is_settled(self) -> bool:
        """Whether the cursor is on both the main line and the played line."""
        tree = self.tree
        return all(tree.last_on_path_to(end) is tree.cursor for end in (tree.in_play, tree.root.main_end()))

    def _deleted_here(self) -> int | None:
        """The number on the shelf of the line that was last deleted at the cursor."""
        works = reversed(self.table.shelf.works.items())
        return next((number for number, work in works if work.cut and work.cut.node.parent is self.node), None)

    def _report_tab(self) -> list[Block]:
        report, whose = self.report, whose_moves(self._player, self.names)
        if not report:
            about = controls.text(
                _("The coach looks at every move of this line, charts who was ahead, and explains the mistakes."),
                "quiet",
            )
            return [about, whose, controls.button(_("Make a report"), "report", look="primary")]
        blocks = report_blocks(report, self.node, self.names, self.context.coordinates)
        if mistakes := [node for node, __ in self._to_try_again()]:
            first = {"node": (self.node if self.node in mistakes else mistakes[0]).number}
            blocks.insert(
                0, controls.button(pgettext("a mistake", "Try again"), "try_again", first, icon="undo", look="primary")
            )
        if self.tree.line()[-1] is not report.line[-1]:
            blocks.append(controls.button(_("Report on this line instead"), "report"))
        label = _("Discard the report") if report.finished else _("Stop")
        return [*blocks, whose, controls.button(label, "stop_report")]

    def _position_tab(self) -> list[Block]:
        toggles = [
            controls.button(label, "overlay", {"name": name}, pressed=name in self._overlays)
            for name, (label, __) in OVERLAY_TEXTS.items()
        ]
        return [
            controls.row(*toggles[:2]),
            controls.row(*toggles[2:]),
            *(controls.text(OVERLAY_TEXTS[name][1], "quiet") for name in self._overlays),
        ]
