"""The end of a game: the count on the field, and something true and kind for a person who has lost."""

from collections.abc import Sequence

from vollschaf._base.text import Words, joined
from vollschaf._drawing.position_scene import deciding_herds
from vollschaf._modes.base.views import Ending, View
from vollschaf._modes.play import words
from vollschaf._rules import Position
from vollschaf._rules.moves import cell_text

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
        return words.WAS_CLOSE(behind) if behind else words.WAS_LEVEL
    if all(own.largest_herd > score.largest_herd for other, score in enumerate(scores) if other != seat):
        return words.HAD_LARGEST_HERD(count=own.largest_herd)
    return words.FOUND_PASTURES(count=own.pastures) if own.pastures > 1 else words.PLAYED_TO_THE_END
