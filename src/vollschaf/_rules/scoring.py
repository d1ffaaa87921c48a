"""Who has won, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple


class Score(NamedTuple):
    """Compares as the rules do: pastures first, then the largest herd."""

    pastures: int
    largest_herd: int


@dataclass(frozen=True, slots=True)
class Outcome:
    """The winning seats, and what decided: most `"pastures"`, the `"largest_herd"`, or nothing, in a `"tie"`."""

    winners: tuple[int, ...]
    reason: Literal["pastures", "largest_herd", "tie"]


def decide(scores: Sequence[Score]) -> Outcome:
    best = max(scores)
    winners = tuple(seat for seat, score in enumerate(scores) if score == best)
    if len(winners) > 1:
        return Outcome(winners, "tie")
    leaders = sum(score.pastures == best.pastures for score in scores)
    return Outcome(winners, "pastures" if leaders == 1 else "largest_herd")
