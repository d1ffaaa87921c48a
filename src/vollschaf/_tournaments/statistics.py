"""Statistics by bot, seat and field. Identical games count only once towards an interval."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from vollschaf._rules import Position
from vollschaf._tournaments.scoring import GameResult, student_interval, wilson_interval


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


class SeatResult(NamedTuple):
    """How a seat did, on one `field`, or on all if that is None. `mean` is its share of the wins."""

    field: Position | None
    seat: int
    games: int
    wins: int
    ties: int
    losses: int
    mean: float
    low: float
    high: float


def standings(names: Sequence[str], games: Sequence[GameResult], *, win_shares: bool) -> list[Standing]:
    """Returns the standings, best first. Bots with equal points share a rank."""
    rows = []
    for name in names:
        own = [game for game in games if name in game.names]
        points = [game.points[game.names.index(name)] for game in own]
        wins = sum(game.winners == (name,) for game in own)
        losses = sum(name not in game.winners for game in own)
        forfeits = sum(forfeit.name == name for game in own for forfeit in game.forfeits)
        low, high = (wilson_interval if win_shares else student_interval)(points, different_games(own))
        ties, total = len(own) - wins - losses, round(sum(points), 9)
        rows.append(Standing(0, name, len(own), wins, ties, losses, forfeits, total, fmean(points), low, high))
    rows.sort(key=lambda row: -row.points)
    return [row._replace(rank=1 + sum(other.points > row.points for other in rows)) for row in rows]


def different_games(games: Sequence[GameResult]) -> int:
    return len({(game.names, game.start, game.moves) for game in games})


def rank_range(row: Standing, rows: Sequence[Standing]) -> tuple[int, int]:
    """Returns the best and worst rank that the bot could have if it swapped with bots whose intervals overlap."""
    return 1 + sum(other.low > row.high for other in rows), sum(other.high >= row.low for other in rows)


def seat_results(games: Sequence[GameResult], field: Position | None) -> list[SeatResult]:
    if not games:
        return []
    different = len({(game.start, game.moves) for game in games})
    rows = []
    for seat in range(len(games[0].names)):
        shares = [(game.names[seat] in game.winners) / len(game.winners) for game in games]
        wins, losses = shares.count(1), shares.count(0)
        counts = len(games), wins, len(games) - wins - losses, losses
        rows.append(SeatResult(field, seat, *counts, fmean(shares), *wilson_interval(shares, different)))
    return rows
