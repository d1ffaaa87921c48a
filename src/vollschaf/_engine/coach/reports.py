"""The findings on one line of a game. They are kept in the game's nodes, and so are saved with it."""

from collections.abc import Container, Generator
from time import perf_counter

from vollschaf._base.changes import atomic, locked
from vollschaf._engine.coach.advice import can_be_retried
from vollschaf._engine.coach.findings import Finding, verdict_steps
from vollschaf._engine.coach.reasons import CONSEQUENCES, visible_reason_against
from vollschaf._records.tree import Node, Tree
from vollschaf._rules import LayTile, Position

MOST_RETRIES = 3


class LineReport:
    """On the line through the cursor as far as redo goes, or on another `line`; on one `player`'s moves, or all.

    It starts with the findings that the game holds, unless it is to judge `afresh`. Weak ones are judged again.
    """

    @locked
    def __init__(
        self, tree: Tree, player: int | None = None, *, afresh: bool = False, line: list[Node] | None = None
    ) -> None:
        self._tree, self.player = tree, player
        self.line = line or tree.line()
        self.subjects = [
            node for node in self.line[1:] if not isinstance(node.move, LayTile) and player in (None, node.seat)
        ]
        self.branch = next((node for node in self.line if node.parent and node is not node.parent.main_child()), None)
        """The first move off the main line."""
        self.findings = {node: found for node in self.subjects if not afresh and (found := _stored(node))}
        self.waiting = [n for n in self.subjects if n not in self.findings or not self.findings[n].is_thorough]
        self._afresh = afresh

    @staticmethod
    @locked
    def saved_in(tree: Tree, line: list[Node] | None = None) -> "LineReport | None":
        """The whole report that the game holds on `line` or the line through the cursor, or else on the game itself."""
        lines = [line or tree.line(), tree.game_end.path(), tree.root.main_end().path()]
        seats = {node.seat for each in lines for node in each if node.finding}
        players = (None, *sorted(seats)) if seats else ()
        reports = (LineReport(tree, player, line=each) for player in players for each in lines)
        return next((report for report in reports if 0 < len(report.subjects) == len(report.findings)), None)

    @property
    def finished(self) -> bool:
        return not self.waiting

    @property
    def judged(self) -> dict[Node, Finding]:
        """In the order of play. `finding.played.value` is the course of the game, from the side of `node.seat`."""
        return {node: self.findings[node] for node in self.subjects if node in self.findings}

    @property
    def mistakes(self) -> dict[Node, Finding]:
        return {node: finding for node, finding in self.judged.items() if finding.mark}

    @property
    def turning_point(self) -> Node | None:
        """The last move that is proved to have given away a win or a draw."""
        return next((node for node, finding in reversed(self.mistakes.items()) if finding.spoils_result), None)

    def to_try_again(self, seats: Container[int]) -> list[tuple[Node, Finding]]:
        """The few mistakes of these seats from which there is most to learn, in the order of play."""
        mistakes = [item for item in self.mistakes.items() if item[0].seat in seats and can_be_retried(item[1])]
        mistakes.sort(key=lambda item: _worth_retrying(item[1]), reverse=True)
        return sorted(mistakes[:MOST_RETRIES], key=lambda item: item[0].ply)

    def steps(
        self, seconds: float | None = None, nodes: int | None = None
    ) -> Generator[tuple[Node, Finding] | None, None, None]:
        """Yields each missing finding, for `keep`, and None in between. `seconds` are for all, `nodes` for each."""
        waiting = self.waiting.copy()
        deadline = perf_counter() + (seconds or 0)
        while waiting:
            share = None if seconds is None else max(0, deadline - perf_counter()) / len(waiting)
            node = waiting.pop()  # From the end, where values are exact and come at once.
            assert node.move is not None
            yield node, (yield from verdict_steps(_position_before(node), node.move, share, nodes))

    @atomic
    def keep(self, *found: tuple[Node, Finding]) -> None:
        """A finding never replaces a stronger one in the game."""
        self._tree.mark_changed()
        for node, finding in found:
            held = _stored(node)
            strongest = held if held and held.strength > finding.strength else finding
            if strongest.compared:
                node.finding = strongest.data()
            self.findings[node] = finding if self._afresh else strongest
            self.waiting = [other for other in self.waiting if other is not node]

    @atomic
    def discard(self) -> None:
        """A variation shares its first moves with other lines. Their findings stay for the report on such a line."""
        self._tree.mark_changed()
        for node, following in zip(self.line[::-1], [None, *self.line[:0:-1]], strict=True):
            goes_past_the_game = following is not None and node is self._tree.game_end
            if goes_past_the_game or any(child is not following and child.finding for child in node.children.values()):
                return
            node.finding = None


def _worth_retrying(mistake: Finding) -> tuple[bool, bool, float]:
    reason = visible_reason_against(mistake.position, mistake.played.move, mistake.best.move)
    return reason is not None and reason.code in CONSEQUENCES, mistake.spoils_result, mistake.cost


def _stored(node: Node) -> Finding | None:
    if node.finding is None or node.parent is None or node.move is None:
        return None
    return Finding.from_data(node.parent.position, node.move, node.finding)


@locked
def _position_before(node: Node) -> Position:
    return (node.parent or node).position
