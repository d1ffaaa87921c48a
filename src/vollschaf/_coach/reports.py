"""The findings on one line of a game. They are kept in the game's nodes, and so are saved with it."""

from collections.abc import Generator
from time import perf_counter

from vollschaf._base.changes import atomic, state_lock
from vollschaf._coach.findings import Finding, budget_for, judge_steps
from vollschaf._records.tree import Node, Tree
from vollschaf._rules import LayTile


class LineReport:
    """On the line through the cursor as far as redo goes, or on another `line`; on one `player`'s moves, or all.

    It starts with the findings that the game holds, unless it is to judge `afresh`. Weak ones are judged again.
    """

    def __init__(
        self, tree: Tree, player: int | None = None, *, afresh: bool = False, line: list[Node] | None = None
    ) -> None:
        self._tree, self.player = tree, player
        with state_lock:
            self.line = line or tree.line()
            self.subjects = [
                node for node in self.line[1:] if not isinstance(node.move, LayTile) and player in (None, node.seat)
            ]
            self.branch = next(
                (node for node in self.line if node.parent and node is not node.parent.main_child()), None
            )
            """The first move off the main line."""
            self.findings = {node: found for node in self.subjects if not afresh and (found := _stored(node))}
            self.waiting = [n for n in self.subjects if n not in self.findings or not self.findings[n].is_thorough]
        self._afresh = afresh

    @staticmethod
    def saved_in(tree: Tree) -> "LineReport | None":
        """The whole report that the game holds on the line through the cursor, or else on the main line."""
        with state_lock:
            lines = [tree.line(), tree.root.main_end().path()]
            seats = {node.seat for line in lines for node in line if node.finding}
        players = (None, *sorted(seats)) if seats else ()
        reports = (LineReport(tree, player, line=line) for player in players for line in lines)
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
        """The last mistake that turned the game; or else the costliest."""
        mistakes = self.mistakes
        turning = [node for node, finding in mistakes.items() if finding.turns_game]
        return turning[-1] if turning else max(mistakes, key=lambda node: mistakes[node].cost, default=None)

    def steps(
        self, seconds: float | None = None, nodes: int | None = None
    ) -> Generator[tuple[Node, Finding] | None, None, None]:
        """Yields each missing finding, for `keep`, and None in between. `seconds` are for all, `nodes` for each."""
        waiting = self.waiting.copy()
        deadline = perf_counter() + (seconds or 0)
        while waiting:
            share = None if seconds is None else max(0, deadline - perf_counter()) / len(waiting)
            node = waiting.pop()  # From the end, where values are exact and come at once.
            with state_lock:
                position = (node.parent or node).position
            yield node, (yield from judge_steps(position, node.move, budget_for(position, share, nodes)))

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
        self._tree.mark_changed()
        for node in self.line:
            node.finding = None


def _stored(node: Node) -> Finding | None:
    if node.finding is None or node.parent is None or node.move is None:
        return None
    return Finding.from_data(node.parent.position, node.move, node.finding)
