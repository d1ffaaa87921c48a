"""The end of a game, and what a rival says. Each remark is a fact that the board can show."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from vollschaf._base.text import Text, Words, _, joined, ngettext, plural
from vollschaf._boards.faces import face_svg
from vollschaf._boards.games.position_view import seats_out
from vollschaf._boards.views import Ending, Rival, View
from vollschaf._engine.coach import reason_for
from vollschaf._records.tree import Node
from vollschaf._rules import Move, Position, Split
from vollschaf._rules.moves import cell_text
from vollschaf._rules.scenes import deciding_herds

RIVAL_ENDS = {False: _("You beat me. Well played!"), True: _("That was fun! Shall we play again?")}
ON_YOUR_MOVE: dict[str, Callable[..., Text]] = {
    "shuts_in": _("Oh! You have shut in {count} of my sheep."),
    "squeezes": _("Baa! You have left my sheep little room."),
    "seals": plural(
        "Clever! You have cut me off from {count} pasture.", "Clever! You have cut me off from {count} pastures."
    ),
}
ON_MY_MOVE: dict[str, Callable[..., Text]] = {
    "shuts_in": _("Oops, {count} of your sheep are stuck."),
    "squeezes": _("Look out, your sheep are short of room."),
    "seals": plural("Yum! I have {count} more pasture to myself.", "Yum! I have {count} more pastures to myself."),
    "escapes": _("Phew! That was my only way out."),
    "open_meadow": _("There is so much room here!"),
    "joins_herd": _("My sheep like to stay together."),
}

_CLOSE = 2
"""A game that is lost by at most this many pastures was close."""


def show_ending(view: View, position: Position, people: frozenset[int], names: Sequence[Words]) -> None:
    """Adds the ending to the view, if the game is over. `people` are the seats of those who play at this screen."""
    outcome = position.outcome()
    if not outcome:
        return
    counted = range(position.players if position.rules.victory == "pastures" else 0)
    view.ending = Ending(
        pastures=[_in_counting_order(position, seat) for seat in counted],
        herds=[cell_text(cell) for herd in deciding_herds(position).values() for cell in sorted(herd)],
        winners=outcome.winners,
        celebrates=not people.isdisjoint(outcome.winners),
    )
    if losers := sorted(people.difference(outcome.winners)):
        seat = max(losers, key=position.scores().__getitem__)
        comfort = _comfort(position, seat, outcome.winners[0])
        view.prompt = joined([names[seat], comfort], ": ") if len(people) > 1 else comfort


def _in_counting_order(position: Position, seat: int) -> list[str]:
    """The largest herd comes last, so that the score stands on it. Each herd is counted in reading order."""
    herds = reversed(position.herds(seat))
    return [cell_text(cell) for herd in herds for cell in sorted(herd, key=lambda cell: (cell.r, cell.q))]


def _comfort(position: Position, seat: int, winner: int) -> Words:
    scores = position.scores()
    own, behind = scores[seat], scores[winner].pastures - scores[seat].pastures
    if position.rules.victory == "pastures" and behind <= _CLOSE and own.pastures > behind:
        return (
            ngettext(
                "That was close! You were only {count} pasture behind.",
                "That was close! You were only {count} pastures behind.",
                behind,
            )
            if behind
            else _("You had just as many pastures. Only the herd decided.")
        )
    if all(own.largest_herd > score.largest_herd for other, score in enumerate(scores) if other != seat):
        return _("You had the largest herd, with {count} pastures.", count=own.largest_herd)
    return (
        _("Your sheep found {count} pastures to graze on.", count=own.pastures)
        if own.pastures > 1
        else _("You played to the end. Next time, look for more room.")
    )


def rival_at(node: Node, seat: int, rung: int, name: Words) -> Rival:
    """Describes the rung that plays `seat` in a game of two."""
    return Rival(face=face_svg(rung), name=name, remark=_remark(node, seat))


def _remark(node: Node, seat: int) -> Words:
    """The rival speaks after its own move, so that finding the facts never delays the answer to a click."""
    position = node.position
    if outcome := position.outcome():
        return (
            _("A draw! We are just as good as each other.")
            if len(outcome.winners) > 1
            else RIVAL_ENDS[seat in outcome.winners]
        )
    if seat in seats_out(position):
        return _("I can't move any more. You go on!")
    if node.ply < 2:
        return _("Hello! Let's find some grass.")
    if node.seat != seat or not node.parent:
        return ""
    for step, remarks in ((node.parent, ON_YOUR_MOVE), (node, ON_MY_MOVE)):
        if step.parent and isinstance(step.move, Split) and (step is node or step.seat != seat):
            code, count = _fact(step.parent.position, step.move)
            if code in remarks:
                return remarks[code](count=count)
    return ""


@lru_cache(maxsize=16)
def _fact(position: Position, move: Move) -> tuple[str, int]:
    reason = reason_for(position, move)
    return reason.code, reason.count
