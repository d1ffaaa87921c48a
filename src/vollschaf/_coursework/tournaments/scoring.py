"""A game's result and points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf, isfinite
from numbers import Real
from typing import NamedTuple

from vollschaf._base.checks import excerpt
from vollschaf._base.text import Words, _, in_language, joined
from vollschaf._coursework.tournaments.faults import Fault, Reason
from vollschaf._coursework.tournaments.referee import PlannedGame, Played
from vollschaf._records import Game
from vollschaf._rules import Move, Position, Score
from vollschaf._rules.position import outcome_now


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
    round: int = field(repr=False)  # The games of one round share their field.
    faults: dict[str, Fault] = field(repr=False, compare=False)
    _language: str = field(repr=False, compare=False)

    @property
    def game(self) -> Game:
        """Returns a new record of the game, to save. Its comments mark a forfeit and the random moves after it."""
        return self._record(len(self.moves), self.names)

    def for_review(self) -> Game:
        """Returns the game up to the forfeit that decides it. If others play on, the forfeiting seat is renamed."""
        plies = sorted(forfeit.ply for forfeit in self.forfeits)
        end = plies[len(self.names) - 2] if len(plies) >= len(self.names) - 1 else len(self.moves)
        replaced = {forfeit.name for forfeit in self.forfeits if forfeit.ply < end}
        renamed = {name: in_language(_("{name}, then dice", name=name[:60]), self._language) for name in replaced}
        return self._record(end, [renamed.get(name, name) for name in self.names])

    def _record(self, end: int, names: Sequence[str]) -> Game:
        game = Game(self.start, names=names)
        for ply in range(end + 1):
            notes: list[Words] = []
            if ply:
                mover = self.names[game.position.to_move or 0]
                game.play(self.moves[ply - 1])
                notes += [
                    _("A random move in place of {name}.", name=mover)
                    for f in self.forfeits
                    if f.name == mover and f.ply < ply
                ]
            notes += [
                _("{name} forfeits here: it {deed}", name=f.name, deed=f.detail) for f in self.forfeits if f.ply == ply
            ]
            if ply == end and self.forfeits:
                notes.append(
                    _("The game counts as won by {names}.", names=joined(self.winners, _(" and ")) or _("nobody"))
                )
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
    faults = {names[seat]: fault for seat, (__, fault) in out.items()}
    record = plan.start, played.moves, played.output, played.seconds, plan.round, faults, language
    return GameResult(played.number, names, scores, tuple(points), winners, forfeits, *record)
