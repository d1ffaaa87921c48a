"""95% intervals from games that come in rounds. The games of a round share a field, and so part of their luck."""

from collections.abc import Sequence
from itertools import chain
from math import ceil, inf, sqrt
from statistics import fmean, variance
from typing import TypeAlias

Z = 1.959964
"""95% of a normal distribution lies within this many standard deviations."""

Rounds: TypeAlias = Sequence[Sequence[float]]


def share_interval(rounds: Rounds, different: int | None = None) -> tuple[float, float]:
    """Wilson's interval for a share of wins, with the number of games corrected as Korn and Graubard do.

    The games count for less as far as the rounds differ by more than chance, and if there are too few rounds to tell.
    They never count for more than the `different` games that there are.
    """
    shares = [*chain(*rounds)]
    mean = fmean(shares)
    if not (freedom := _freedom(rounds, different)):
        return 0.0, 1.0
    n = float(different or len(shares))
    if (of_mean := _variance_of_mean(rounds)) > 0:
        n = min(n, mean * (1 - mean) / of_mean)
    n *= (Z / _student(freedom)) ** 2
    centre, spread = n * mean + Z**2 / 2, Z * sqrt(n * mean * (1 - mean) + Z**2 / 4)
    return max(0.0, min(mean, (centre - spread) / (n + Z**2))), min(1.0, max(mean, (centre + spread) / (n + Z**2)))


def points_interval(rounds: Rounds, different: int | None = None) -> tuple[float, float]:
    """Student's interval for mean points, no narrower than if the `different` games were independent."""
    points = [*chain(*rounds)]
    if not (freedom := _freedom(rounds, different)):
        return -inf, inf
    of_mean = max(_variance_of_mean(rounds), variance(points) / (different or len(points)))
    spread = _student(freedom) * sqrt(of_mean)
    return fmean(points) - spread, fmean(points) + spread


def difference_interval(differences: Sequence[float], widest: float) -> tuple[float, float]:
    """Student's interval for the mean of each round's difference, none of which can exceed `widest` either way.

    A few rounds that happen to agree would show no spread at all. So, as Agresti and Min do for pairs, half a round is
    added at each extreme.
    """
    count, mean = len(differences), fmean(differences)
    if count < 2:
        return -widest, widest
    centre = sum(differences) / (count + 1)
    squares = sum(difference**2 for difference in differences) + widest**2 - (count + 1) * centre**2
    spread = _student(count - 1) * sqrt(squares / count / (count + 1))
    return max(-widest, min(mean, centre - spread)), min(widest, max(mean, centre + spread))


def _freedom(rounds: Rounds, different: int | None) -> int:
    """One less than the number of rounds that the `different` games would fill."""
    games = sum(map(len, rounds))
    return ceil(len(rounds) * (different or games) / games) - 1


def _variance_of_mean(rounds: Rounds) -> float:
    games = sum(map(len, rounds))
    mean = sum(map(sum, rounds)) / games
    squares = sum((sum(each) - mean * len(each)) ** 2 for each in rounds)
    return len(rounds) / (len(rounds) - 1) * squares / games**2


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t. From 6 degrees of freedom on, the series is within 0.5%."""
    series = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
    return {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}.get(freedom, series)
