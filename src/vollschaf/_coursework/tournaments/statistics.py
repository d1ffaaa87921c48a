"""Statistics by bot, seat and field. Identical games count only once towards an interval."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from vollschaf._coursework.tournaments.intervals import difference_interval, points_interval, share_interval
from vollschaf._coursework.tournaments.scoring import GameResult
from vollschaf._rules import Position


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


class Comparison(NamedTuple):
    """On the same `fields`, `first` got `difference` more points a game than `second`; `low` to `high` at 95%."""

    first: str
    second: str
    difference: float
    low: float
    high: float
    fields: int

    @property
    def better(self) -> str | None:
        """The name of the bot that these games show to be better; None if the difference may be luck."""
        return self.first if self.low > 0 else self.second if self.high < 0 else None


def _in_rounds(games: Sequence[GameResult], values: Sequence[float]) -> list[list[float]]:
    rounds: dict[int, list[float]] = {}
    for game, value in zip(games, values, strict=True):
        rounds.setdefault(game.round, []).append(value)
    return list(rounds.values())


def comparison(first: str, second: str, games: Sequence[GameResult], *, win_shares: bool) -> Comparison:
    """A round whose games are all copies of an earlier round's counts once."""
    rounds: dict[int, list[GameResult]] = {}
    for game in games:
        if first in game.names or second in game.names:
            rounds.setdefault(game.round, []).append(game)
    distinct = {frozenset((game.names, game.start, game.moves) for game in each): each for each in rounds.values()}
    differences = [_mean_points(first, each) - _mean_points(second, each) for each in distinct.values()]
    points = [point for game in games for point in game.points]
    low, high = difference_interval(differences, 1.0 if win_shares else max(points) - min(points))
    return Comparison(first, second, fmean(differences), low, high, len(differences))


def _mean_points(name: str, games: Sequence[GameResult]) -> float:
    return fmean(game.points[game.names.index(name)] for game in games if name in game.names)


def standings(names: Sequence[str], games: Sequence[GameResult], *, win_shares: bool) -> list[Standing]:
    """Returns the standings, best first. Bots with equal points share a rank."""
    rows = []
    for name in names:
        own = [game for game in games if name in game.names]
        points = [game.points[game.names.index(name)] for game in own]
        wins = sum(game.winners == (name,) for game in own)
        losses = sum(name not in game.winners for game in own)
        forfeits = sum(forfeit.name == name for game in own for forfeit in game.forfeits)
        low, high = (share_interval if win_shares else points_interval)(_in_rounds(own, points), different_games(own))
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
        rows.append(
            SeatResult(field, seat, *counts, fmean(shares), *share_interval(_in_rounds(games, shares), different))
        )
    return rows
