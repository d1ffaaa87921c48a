"""Who has won, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from vollschaf._rules.field import around
from vollschaf._rules.stacks import Stacks
from vollschaf.hexes import Hex


class Score(NamedTuple):
    """Compares as the rules do: pastures first, then the largest herd."""

    pastures: int
    largest_herd: int


@dataclass(frozen=True, slots=True)
class Outcome:
    """The winning seats, and what decided: most `"pastures"`, the `"largest_herd"`, or nothing, in a `"tie"`.

    Under the rules of that name, it is the `"last_move"`.
    """

    winners: tuple[int, ...]
    reason: Literal["pastures", "largest_herd", "tie", "last_move"]


def holdings(stacks: Stacks, players: int) -> list[set[Hex]]:
    """Each seat's pastures."""
    held: list[set[Hex]] = [set() for _ in range(players)]
    for cell, stack in stacks.items():
        held[stack.player].add(cell)
    return held


def score(pastures: set[Hex]) -> Score:
    unseen, largest = set(pastures), 0
    while len(unseen) > largest:
        herd = [unseen.pop()]
        for cell in herd:
            herd += unseen.intersection(around(cell))
            unseen.difference_update(around(cell))
        largest = max(largest, len(herd))
    return Score(len(pastures), largest)


def by_last_move(stuck: int | None, seats: Sequence[int]) -> Outcome:
    return Outcome(tuple(seat for seat in seats if seat != stuck) or tuple(seats), "last_move")


def by_pastures(held: list[set[Hex]], seats: Sequence[int]) -> Outcome:
    most = max((len(held[seat]) for seat in seats), default=0)
    leaders = tuple(seat for seat in seats if len(held[seat]) == most)
    if len(leaders) == 1:
        return Outcome(leaders, "pastures")
    scores = {seat: score(held[seat]) for seat in leaders}
    winners = tuple(seat for seat in leaders if scores[seat] == max(scores.values()))
    return Outcome(winners, "largest_herd" if len(winners) == 1 else "tie")
