"""The report on a game: how its value went, and which moves threw it away."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from vollschaf._drawing.scene import Data
from vollschaf._modes import controls
from vollschaf._modes.game_mode import mover
from vollschaf._modes.mode import Steps
from vollschaf._modes.values import height
from vollschaf._records.tree import Node
from vollschaf._rules import Move
from vollschaf._search import MoveValue, analysis_steps
from vollschaf._text import review as words
from vollschaf._text.game import move_entry

SECONDS_PER_MOVE = 0.5
MISTAKE = 1.0
BLUNDER = 2.5

_RANKS = {"loss": 0, "draw": 1, "win": 2}


@dataclass(frozen=True)
class Finding:
    """The move played and the best one, valued by one search for the player who moved."""

    played: MoveValue
    best: MoveValue

    @property
    def mark(self) -> str:
        """`??` for giving up a proved result or many pastures, `?` for fewer."""
        played, best = self.played, self.best
        if played.result and best.result:
            return "??" if _RANKS[played.result] < _RANKS[best.result] else ""
        lost = best.value - played.value
        if lost >= BLUNDER or (played.result == "loss" and best.value > 0):
            return "??"
        return "?" if lost >= MISTAKE and played.result != "win" else ""


@dataclass(eq=False)
class Report:
    """On the moves of `line`, once the tiles are laid."""

    line: Sequence[Node]
    findings: dict[Node, Finding] = field(default_factory=dict)

    @property
    def subjects(self) -> list[Node]:
        return [node for node in self.line if node.parent and node.parent.position.phase != "laying"]

    @property
    def finished(self) -> bool:
        return len(self.findings) == len(self.subjects)

    def steps(self) -> Steps:
        # From the end, where values are exact and come at once.
        for node in reversed(self.subjects):
            if node.parent and node not in self.findings:
                search = analysis_steps(node.parent.position, seconds=SECONDS_PER_MOVE)
                try:
                    while True:
                        next(search)
                        yield None
                except StopIteration as stop:
                    values = stop.value.moves
                finally:
                    search.close()
                played = next(value for value in values if value.move == node.move)
                yield partial(self.findings.__setitem__, node, Finding(played, values[0]))

    def mark(self, node: Node) -> str:
        return self.findings[node].mark if node in self.findings else ""

    def better_move(self, node: Node) -> Move | None:
        return self.findings[node].best.move if self.mark(node) else None

    def blocks(self, current: Node) -> list[Data]:
        found = [node for node in self.subjects if node in self.findings]
        mistakes = [node for node in found if self.mark(node)]
        blocks = [self._chart(found, mistakes, current)]
        if not self.finished:
            total = len(self.subjects)
            blocks.append(controls.meter(words.PROGRESS(done=len(found), total=total), len(found) / total))
        elif not mistakes:
            blocks.append(controls.text(words.NO_MISTAKES, "quiet"))
        for node in mistakes:
            finding = self.findings[node]
            played, best = move_entry(finding.played.move), move_entry(finding.best.move)
            label = words.MISTAKE(ply=node.ply, played=played, mark=finding.mark, best=best)
            details = {"node": node.number}
            blocks.append(
                controls.button(label, "visit", details, seat=mover(node), look="link", pressed=node is current)
            )
        return blocks

    def _chart(self, found: list[Node], mistakes: list[Node], current: Node) -> Data:
        """One line from Red's side for two players; for more, a line each, through their own moves."""
        duel = self.line[0].position.players == 2
        first = self.subjects[0].ply - 1
        points = {
            node: (node.ply, round(height(self.findings[node].played) * (-1 if duel and mover(node) else 1), 2))
            for node in found
        }
        lines: dict[int, list[tuple[int, float]]] = {}
        for node, point in points.items():
            lines.setdefault(0 if duel else mover(node), []).append(point)
        return {
            "kind": "chart",
            "label": words.CHART,
            "first": first,
            "last": self.line[-1].ply,
            "current": current.ply,
            "duel": duel,
            "lines": [{"seat": seat, "points": course} for seat, course in lines.items()],
            "flags": [points[node] for node in mistakes],
            "request": {"type": "chart"},
        }
