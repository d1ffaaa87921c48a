"""A game's result and points, and intervals for mean points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf, isfinite, sqrt
from numbers import Real
from statistics import fmean, stdev
from typing import NamedTuple

from vollschaf._base.checks import excerpt
from vollschaf._base.text import Words, in_language, joined
from vollschaf._records import Game
from vollschaf._rules import Move, Position, Score
from vollschaf._rules.position import outcome_now
from vollschaf._tournaments import words
from vollschaf._tournaments.faults import Fault, Reason
from vollschaf._tournaments.referee import PlannedGame, Played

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
    """One game of a tournament. `names`, `scores`, `points`, `output` and each move's `seconds` are by seat."""

    number: int
    names: tuple[str, ...]
    scores: tuple[Score, ...]
    points: tuple[float, ...]
    winners: tuple[str, ...]
    forfeits: tuple[Forfeit, ...]
    start: Position = field(repr=False)
    moves: tuple[Move, ...] = field(repr=False)
    output: tuple[str, ...] = field(repr=False)
    seconds: tuple[tuple[float, ...], ...] = field(repr=False, compare=False)
    _faults: dict[str, Fault] = field(repr=False, compare=False)
    _language: str = field(repr=False, compare=False)

    @property
    def game(self) -> Game:
        """Returns a new record of the game, to save. Its comments mark a forfeit and the random moves after it."""
        return self._record(len(self.moves), self.names)

    def _for_review(self) -> Game:
        """Returns the game up to the forfeit that decides it. If others play on, the forfeiting seat is renamed."""
        plies = sorted(forfeit.ply for forfeit in self.forfeits)
        end = plies[len(self.names) - 2] if len(plies) >= len(self.names) - 1 else len(self.moves)
        replaced = {forfeit.name for forfeit in self.forfeits if forfeit.ply < end}
        renamed = {name: in_language(words.THEN_DICE(name=name[:60]), self._language) for name in replaced}
        return self._record(end, [renamed.get(name, name) for name in self.names])

    def _record(self, end: int, names: Sequence[str]) -> Game:
        game = Game(self.start, names=names)
        for ply in range(end + 1):
            notes: list[Words] = []
            if ply:
                mover = self.names[game.position.to_move or 0]
                game.play(self.moves[ply - 1])
                notes += [words.RANDOM_MOVE(name=mover) for f in self.forfeits if f.name == mover and f.ply < ply]
            notes += [words.FORFEITS_HERE(name=f.name, deed=f.detail) for f in self.forfeits if f.ply == ply]
            if ply == end and self.forfeits:
                notes.append(words.COUNTS_AS_WON(names=joined(self.winners, words.AND) or words.NOBODY))
            if notes:
                game.comment = in_language(joined(notes, "\n"), self._language)
        return game


def points_for(score: Score, scoring: Callable[[Score], float]) -> float:
    points: object = scoring(score)
    if not isinstance(points, Real) or not isfinite(points):
        raise TypeError(f"scoring must return a number, but for {score} it returned {excerpt(points)}.")
    return float(points)


def scored(plan: PlannedGame, played: Played, scoring: Callable[[Score], float] | None, language: str) -> GameResult:
    """A bot that has forfeited can't win and gets no points."""
    positions = [plan.start]
    for move in played.moves:
        positions.append(positions[-1].after(move))
    scores, names, out = positions[-1].scores(), plan.names, played.faults
    in_the_running = [seat for seat in range(len(names)) if seat not in out]
    winners = tuple(names[seat] for seat in outcome_now(positions[-1], among=in_the_running).winners)
    if scoring is None:
        points = [1 / len(winners) if name in winners else 0.0 for name in names]
    else:
        points = [min(points_for(score, scoring), 0.0 if seat in out else inf) for seat, score in enumerate(scores)]
    forfeits = tuple(
        Forfeit(names[seat], played.number, ply, fault.reason, in_language(fault.detail(given), language), given)
        for seat, (ply, fault) in out.items()
        for given in [positions[ply]]
    )
    faults = {names[seat]: fault for seat, (_, fault) in out.items()}
    record = plan.start, played.moves, played.output, played.seconds, faults, language
    return GameResult(played.number, names, scores, tuple(points), winners, forfeits, *record)


def wilson_interval(shares: Sequence[float], n: int | None = None) -> tuple[float, float]:
    """Returns a 95% interval that also holds if every game was won or lost. `n` is the number of distinct games."""
    n, mean = n or len(shares), fmean(shares)
    centre, spread = n * mean + Z**2 / 2, Z * sqrt(n * mean * (1 - mean) + Z**2 / 4)
    return max(0.0, min(mean, (centre - spread) / (n + Z**2))), min(1.0, max(mean, (centre + spread) / (n + Z**2)))


def student_interval(points: Sequence[float], n: int | None = None) -> tuple[float, float]:
    n = n or len(points)
    freedom = n - 1
    series = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
    # From 6 on, the series is within 0.5%.
    t = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}.get(freedom, series)
    spread = t * stdev(points) / sqrt(n)
    return fmean(points) - spread, fmean(points) + spread
