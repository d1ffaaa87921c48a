"""Points for a game, and what many games say about a bot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf, isfinite, sqrt
from numbers import Real
from statistics import fmean, stdev
from typing import NamedTuple

from vollschaf._records import Game
from vollschaf._rules import Move, Position, Score
from vollschaf._rules.errors import excerpt
from vollschaf._tournaments.referee import Fixture, Played
from vollschaf._tournaments.seats import Reason

Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations.


class Forfeit(NamedTuple):
    """In game number `game`, after `ply` moves, the bot `name` did what `detail` says, on being given `position`."""

    name: str
    game: int
    ply: int
    reason: Reason
    detail: str
    position: Position


@dataclass(frozen=True)
class GameResult:
    """One game of a tournament. `names`, `scores` and `points` are by seat."""

    number: int
    names: tuple[str, ...]
    scores: tuple[Score, ...]
    points: tuple[float, ...]
    winners: tuple[str, ...]
    forfeits: tuple[Forfeit, ...]
    start: Position = field(repr=False)
    moves: tuple[Move, ...] = field(repr=False)

    @property
    def game(self) -> Game:
        """A new record of the game, to save or review."""
        game = Game(self.start, names=self.names)
        for move in self.moves:
            game.play(move)
        return game


class Standing(NamedTuple):
    """A bot's totals. `mean` is its points a game, and `low` to `high` a 95% interval for that."""

    rank: int
    name: str
    games: int
    wins: int
    ties: int
    losses: int
    forfeits: int
    points: float
    mean: float
    low: float
    high: float


def points_for(score: Score, scoring: Callable[[Score], float]) -> float:
    points: object = scoring(score)
    if not isinstance(points, Real) or not isfinite(points):
        raise TypeError(f"scoring must return a number, but for {score} it returned {excerpt(points)}.")
    return float(points)


def scored(fixture: Fixture, played: Played, scoring: Callable[[Score], float] | None) -> GameResult:
    """A bot that has forfeited can't win and gets no points."""
    positions = [fixture.start]
    for move in played.moves:
        positions.append(positions[-1].after(move))
    scores, names, out = positions[-1].scores(), fixture.names, played.faults
    best = max((score for seat, score in enumerate(scores) if seat not in out), default=None)
    winners = tuple(names[seat] for seat, score in enumerate(scores) if score == best and seat not in out)
    if scoring is None:
        points = [1 / len(winners) if name in winners else 0.0 for name in names]
    else:
        points = [min(points_for(score, scoring), 0.0 if seat in out else inf) for seat, score in enumerate(scores)]
    forfeits = (Forfeit(names[seat], played.number, ply, *fault, positions[ply]) for seat, (ply, fault) in out.items())
    return GameResult(
        played.number, names, scores, tuple(points), winners, tuple(forfeits), fixture.start, played.moves
    )


def standings(names: Sequence[str], games: Sequence[GameResult], *, win_shares: bool) -> list[Standing]:
    """Best first. Bots with equal points share a rank."""
    rows = []
    for name in names:
        own = [game for game in games if name in game.names]
        points = [game.points[game.names.index(name)] for game in own]
        wins = sum(game.winners == (name,) for game in own)
        losses = sum(name not in game.winners for game in own)
        forfeits = sum(forfeit.name == name for game in own for forfeit in game.forfeits)
        low, high = wilson_interval(points) if win_shares else student_interval(points)
        ties, total = len(own) - wins - losses, round(sum(points), 9)
        rows.append(Standing(0, name, len(own), wins, ties, losses, forfeits, total, fmean(points), low, high))
    rows.sort(key=lambda row: -row.points)
    return [row._replace(rank=1 + sum(other.points > row.points for other in rows)) for row in rows]


def wilson_interval(shares: Sequence[float]) -> tuple[float, float]:
    """Stays honest for a bot that has won, or lost, all of a few games."""
    n, mean = len(shares), fmean(shares)
    centre, spread = n * mean + Z**2 / 2, Z * sqrt(n * mean * (1 - mean) + Z**2 / 4)
    return max(0.0, min(mean, (centre - spread) / (n + Z**2))), min(1.0, max(mean, (centre + spread) / (n + Z**2)))


def student_interval(points: Sequence[float]) -> tuple[float, float]:
    freedom = len(points) - 1
    series = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
    # From 6 on, the series is within 0.5%.
    t = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}.get(freedom, series)
    spread = t * stdev(points) / sqrt(len(points))
    return fmean(points) - spread, fmean(points) + spread
