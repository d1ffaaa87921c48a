"""`explain` and `report`: the coach's findings, put into words."""

from dataclasses import dataclass, field
from html import escape

from vollschaf._base.checks import excerpt
from vollschaf._base.text import Words, _, in_language, valid_language
from vollschaf._engine.coach import Finding, LineReport, reason_for, reason_of
from vollschaf._engine.coach.findings import verdict_steps
from vollschaf._engine.coach.sentences import mistake_sentences, reason_sentence, report_heading, report_summary
from vollschaf._engine.search.budget import check_limits, finish, mover_of
from vollschaf._grid.svg import paint_svg
from vollschaf._records import Arrow, Game, tree_of
from vollschaf._records.marks import NO_MARKS
from vollschaf._rules import LayTile, Move, PlaceStack, Position, Split
from vollschaf._rules.moves import as_move
from vollschaf._rules.scenes import position_scene
from vollschaf._rules.sentences import player_names
from vollschaf._rules.validation import valid_seat
from vollschaf.hexes import Hex

_FIGURE_STYLE = "display:inline-block;vertical-align:top;width:300px;margin:8px"


@dataclass(frozen=True)
class Explanation:
    """The main `reason` for or against `move`, as a code, as `text`, and as the `cells` to look at.

    For a mistake, `better` is a better move and `cost` the final lead that is lost, in pastures: proved if `exact`, or
    else estimated. For any other move `better` is None.
    """

    position: Position = field(repr=False)
    move: Move
    better: Move | None
    cost: float
    exact: bool
    reason: str
    text: str
    cells: tuple[Hex, ...]

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return figure_of(self, "")


def figure_of(said: Explanation, title: str) -> str:
    """A picture of the move and its reason, as HTML."""
    moves = {said.move: "red", said.better: "green"} if said.better else {said.move: "green"}
    colours = dict.fromkeys(said.cells, "yellow")
    colours |= {move.cell: colour for move, colour in moves.items() if isinstance(move, PlaceStack)}
    splits = {move: colour for move, colour in moves.items() if isinstance(move, Split)}
    arrows = [Arrow(move.origin, move.target, colour=colour, label=str(move.sheep)) for move, colour in splits.items()]
    shown = said.position.after(said.move) if isinstance(said.move, LayTile) else said.position
    scene = position_scene(shown)
    NO_MARKS.changed(arrows=arrows, colours=colours).draw(scene)
    picture = paint_svg(scene, said.text, 300)
    caption = f"<figcaption><b>{escape(title)}</b> {escape(said.text)}</figcaption>"
    return f'<figure style="{_FIGURE_STYLE}">{picture}{caption}</figure>'


@dataclass(frozen=True)
class Mistake(Explanation):
    """A move of `player`, after `ply` moves of the game. Its `mark` is `"?"`, or `"??"` for a blunder."""

    ply: int
    player: int
    mark: str


@dataclass(frozen=True, repr=False)
class Report:
    """On the moves of `line`. `values` has, by ply, the final lead that each judged move gives its player.

    The `turning_point` is the last mistake that is proved to give away a win or a draw, or None.
    """

    line: list[Move]
    mistakes: tuple[Mistake, ...]
    turning_point: Mistake | None
    values: dict[int, float]
    _heading: str
    _titles: tuple[str, ...]
    _key: str

    @property
    def text(self) -> str:
        """The report as plain text."""
        entries = (f"{title} {mistake.text}" for title, mistake in zip(self._titles, self.mistakes, strict=True))
        return "\n".join([self._heading, *entries])

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        figures = (figure_of(mistake, title) for title, mistake in zip(self._titles, self.mistakes, strict=True))
        return f"<p>{escape(self._heading)} {escape(self._key) if self.mistakes else ''}</p>{''.join(figures)}"


def explain(
    position: Position,
    move: Move | str,
    *,
    language: str | None = None,
    seconds: float | None = None,
    nodes: int | None = None,
) -> Explanation:
    """Why `move` is good or bad in `position`. Without a limit it says the same on every machine, as `report` does."""
    language, (seconds, nodes) = _language(language), check_limits(seconds, nodes)
    seat, move = mover_of(position), as_move(move)
    position.after(move)
    if isinstance(move, LayTile):
        reason, better, cost, exact = reason_for(position, move), None, 0.0, False
    else:
        finding = finish(verdict_steps(position, move, seconds, nodes))
        reason, cost, exact = reason_of(finding), finding.cost, finding.exact
        better = finding.best.move if finding.mark else None
    text = in_language(reason_sentence(reason, seat), language)
    return Explanation(position, move, better, cost, exact, reason.code, text, reason.cells)


def report(
    game: Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    player: int | None = None,
    language: str | None = None,
) -> Report:
    """The mistakes on the line through the game's cursor, of all seats or of one `player`. The game keeps the findings.

    `seconds` are for the whole report, and `nodes` for each move; with `nodes` alone it repeats exactly. With neither,
    each move gets the effort that `explain` gives it, unless the game already holds a finding that is as strong.
    """
    if not isinstance(game, Game):
        raise TypeError(f"A report is on a Game, such as board.game, not on {excerpt(game)}.")
    language, (seconds, nodes) = _language(language), check_limits(seconds, nodes)
    seat = None if player is None else valid_seat(player, game.start.players)
    found = LineReport(tree_of(game), seat, afresh=bool(seconds or nodes))
    if fresh := list(filter(None, found.steps(seconds, nodes))):
        found.keep(*fresh)
    names, turn = player_names(game.names), found.turning_point
    mistakes = {node: _mistake(finding, node.ply - 1, names, language) for node, finding in found.mistakes.items()}
    titles = (
        _("Move {number}, {name} {mark}", number=m.ply + 1, name=names[m.player], mark=m.mark)
        for m in mistakes.values()
    )
    return Report(
        [node.move for node in found.line if node.move],
        tuple(mistakes.values()),
        mistakes[turn] if turn else None,
        {node.ply - 1: finding.played.value for node, finding in found.judged.items()},
        " ".join(in_language(part, language) for part in (report_heading(found, names), report_summary(found))),
        tuple(in_language(title, language) for title in titles),
        in_language(_("Red marks show the move that was played, and green marks a better one."), language),
    )


def _language(language: str | None) -> str:
    return "en" if language is None else valid_language(language)


def _mistake(finding: Finding, ply: int, names: list[Words], language: str) -> Mistake:
    reason, text = reason_of(finding), in_language(mistake_sentences(finding, names), language)
    moves = finding.position, finding.played.move, finding.best.move
    seat = mover_of(finding.position)
    return Mistake(*moves, finding.cost, finding.exact, reason.code, text, reason.cells, ply, seat, finding.mark)
