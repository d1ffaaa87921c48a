"""Decides who plays whom. None stands for the computer."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeAlias

Pair: TypeAlias = tuple[str | None, str | None]

_MAX_STEPS = 20_000


def pair_off(pupils: Sequence[str], points: Mapping[str, float], earlier: Sequence[Pair], rng: Random) -> list[Pair]:
    """Pairs each pupil with someone who has about as many `points`. If possible, no two meet for a second time.

    With an odd number, the computer plays the lowest-ranked of those who have played it least often. In each pair, the
    one who has been red less often is red.
    """
    order = sorted(rng.sample(list(pupils), len(pupils)), key=lambda pupil: -points.get(pupil, 0))
    alone = Counter(pupil for pair in earlier if None in pair for pupil in pair)
    odd: list[Pair] = []
    if len(order) % 2:
        last = min(reversed(order), key=alone.__getitem__)
        odd = [(last, None)]
        order.remove(last)
    pairs = _without_rematch(order, {frozenset(pair) for pair in earlier}) or zip(order[::2], order[1::2], strict=True)
    reds = Counter(pair[0] for pair in earlier)
    return [(one, other) if reds[one] <= reds[other] else (other, one) for one, other in pairs] + odd


def _without_rematch(order: list[str], met: set[frozenset[str | None]]) -> list[tuple[str, str]]:
    """Searches depth first from the top of the table. Returns no pairs if it finds no way soon."""
    ways: list[tuple[list[tuple[str, str]], list[str], int]] = [([], order, 1)]
    for _ in range(_MAX_STEPS):
        if not ways:
            break
        pairs, waiting, place = ways.pop()
        if not waiting:
            return pairs
        if place + 1 < len(waiting):
            ways.append((pairs, waiting, place + 1))
        if frozenset((waiting[0], waiting[place])) not in met:
            ways.append(([*pairs, (waiting[0], waiting[place])], waiting[1:place] + waiting[place + 1 :], 1))
    return []
