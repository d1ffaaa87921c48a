"""A rung of the ladder as a character, whose remarks are facts that the coach has found."""

from functools import lru_cache

from vollschaf._base.text import Words
from vollschaf._coach import reason_for
from vollschaf._drawing.faces import face_svg
from vollschaf._modes.base.views import Rival
from vollschaf._modes.games.position_view import seats_out
from vollschaf._modes.play import words
from vollschaf._records.tree import Node
from vollschaf._rules import Move, Position, Split


def rival_at(node: Node, seat: int, rung: int, name: Words) -> Rival:
    """Describes the rung that plays `seat` in a game of two."""
    return Rival(face=face_svg(rung), name=name, remark=_remark(node, seat))


def _remark(node: Node, seat: int) -> Words:
    """The rival speaks after its own move, so that finding the facts never delays the answer to a click."""
    position = node.position
    if outcome := position.outcome():
        return words.RIVAL_DREW if len(outcome.winners) > 1 else words.RIVAL_ENDS[seat in outcome.winners]
    if seat in seats_out(position):
        return words.RIVAL_IS_OUT
    if node.ply < 2:
        return words.RIVAL_GREETS
    if node.seat != seat or not node.parent:
        return ""
    for step, remarks in ((node.parent, words.ON_YOUR_MOVE), (node, words.ON_MY_MOVE)):
        if step.parent and isinstance(step.move, Split) and (step is node or step.seat != seat):
            code, count = _fact(step.parent.position, step.move)
            if code in remarks:
                return remarks[code](count=count)
    return ""


@lru_cache(maxsize=16)
def _fact(position: Position, move: Move) -> tuple[str, int]:
    reason = reason_for(position, move)
    return reason.code, reason.count
