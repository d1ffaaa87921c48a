"""`rate` finds a bot's place on the ladder, and where in the game it loses its lead."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from itertools import accumulate
from math import exp, log
from random import Random
from typing import NamedTuple

from vollschaf._base.checks import valid_seed, whole_number
from vollschaf._base.progress import Progress
from vollschaf._base.text import Words, _, in_language, joined, ngettext, number, valid_language
from vollschaf._coursework.tournaments.entries import Player
from vollschaf._coursework.tournaments.intervals import Z
from vollschaf._coursework.tournaments.referee import draw_seed
from vollschaf._coursework.tournaments.running import MAX_GAMES, tournament
from vollschaf._coursework.tournaments.scoring import Forfeit, GameResult
from vollschaf._engine.bots import RUNGS
from vollschaf._engine.coach.explaining import Mistake, figure_of, report
from vollschaf._rules import Position
from vollschaf._rules.position import free_pastures

STEPS = (1.17, 1.05, 1.06, 1.26, 1.07, 0.85, 1.37, 0.67, 0.8)
"""For rungs 2 to 10, the log of the odds that each beats the one below.

`benchmarks/rating.py steps --games 1200` measured all but the last, which is from the 200 games of `ladder.py`.
"""
PARTS = {
    "placing": _("the placing"),
    "opening": _("the opening"),
    "middle": _("the middle game"),
    "end": _("the endgame"),
}

_BOT = "bot"
_LOWEST, _HIGHEST = RUNGS[0] - 1, RUNGS[-1] + 1
_STRENGTHS = tuple(accumulate([0, STEPS[0], *STEPS, STEPS[-1]]))  # From one rung below the ladder to one above it.
_SCALE = [hundredths / 100 for hundredths in range(100 * _LOWEST, 100 * _HIGHEST + 1, 2)]
_FIRST_GUESS = 4.0
_FIRST_MATCHES = (4, 4, 6)  # Short ones find the right opponents. Each later match is as long as all before it.
_JUDGED_GAMES, _NODES_A_MOVE = 12, 10_000
_FREE_IN_OPENING, _FREE_IN_MIDDLE = 25, 15


class _Match(NamedTuple):
    opponent: int
    games: int
    points: float


@dataclass(frozen=True, repr=False)
class Rating:
    """A bot plays like `rung` of the ladder, and `low` to `high` is a 95% interval for that.

    The scale ends at 0 and 11, one step beyond the ladder. `games` are all that it played, under the name "bot".
    """

    rung: float
    low: float
    high: float
    games: tuple[GameResult, ...]
    seed: int
    _language: str = field(compare=False)

    @property
    def forfeits(self) -> list[Forfeit]:
        """The games that it lost by an error, an illegal move or its time."""
        return [forfeit for game in self.games for forfeit in game.forfeits]

    @property
    def losses(self) -> dict[str, float]:
        """The lead in pastures that its mistakes cost in an average game, by the coach's estimate.

        The keys are `"placing"`, `"opening"` (25 or more free pastures), `"middle"` (15 to 24) and `"end"`.
        """
        costs = dict.fromkeys(PARTS, 0.0)
        for mistakes in self._mistakes_by_game:
            for mistake in mistakes:
                costs[_part_of(mistake.position)] += mistake.cost / len(self._mistakes_by_game)
        return {part: round(cost, 2) for part, cost in costs.items()}

    @property
    def mistakes(self) -> list[Mistake]:
        """Its three costliest moves, each with its `position`, a `better` move and the reason."""
        found = (mistake for mistakes in self._mistakes_by_game for mistake in mistakes)
        return sorted(found, key=lambda mistake: -mistake.cost)[:3]

    @cached_property
    def _mistakes_by_game(self) -> list[tuple[Mistake, ...]]:
        """The last games are judged, since their opponents suit the bot best."""
        games = [game for game in self.games if not game.forfeits][-_JUDGED_GAMES:]
        return [
            report(game.game, nodes=_NODES_A_MOVE, player=game.names.index(_BOT), language=self._language).mistakes
            for game in games
        ]

    def _headline(self) -> Words:
        rung, low, high = (number(value, ".1f") for value in (self.rung, self.low, self.high))
        if self.low == _LOWEST:
            return _("at most rung {high}", high=high) if self.high >= RUNGS[0] else _("below rung 1")
        if self.high == _HIGHEST:
            return _("at least rung {low}", low=low) if self.low <= RUNGS[-1] else _("above rung 10")
        return _("about rung {rung} ({low} to {high})", rung=rung, low=low, high=high)

    def _sentences(self) -> list[str]:
        sentences = [self._headline()]
        if forfeits := self.forfeits:
            sentences.append(
                ngettext(
                    "It forfeited {count} game, which counts as lost: it {deed}",
                    "It forfeited {count} games, which count as lost. In the first, it {deed}",
                    len(forfeits),
                    deed=forfeits[0].detail,
                )
            )
        losses = self.losses
        if self.mistakes:
            costs = (joined([PARTS[part], number(cost, ".1f")], ": ") for part, cost in losses.items())
            sentences += [
                _("It loses the most in {part}.", part=PARTS[max(losses, key=losses.__getitem__)]),
                _("Pastures that its mistakes seem to cost in a game: {costs}.", costs=joined(costs, "; ")),
                _("Its costliest moves:"),
            ]
        return [in_language(sentence, self._language) for sentence in sentences]

    def __repr__(self) -> str:
        moves = (f"{each.move} in {each.position.notation()}\n  {each.text}" for each in self.mistakes)
        return "\n".join([*self._sentences(), *moves])

    def _repr_html_(self) -> str:
        headline, *others = map(escape, self._sentences())
        paragraphs = "".join(f"<p>{sentence}</p>" for sentence in others)
        figures = "".join(figure_of(mistake, str(mistake.move)) for mistake in self.mistakes)
        return f"<p><b>{headline}</b></p>{paragraphs}{figures}"


def rate(
    bot: Player,
    *,
    games: int = 60,
    seed: int | None = None,
    seconds: float = 1,
    workers: int | None = None,
    progress: bool = True,
    language: str = "en",
) -> Rating:
    """Finds a bot's strength on the ladder's scale, such as "about rung 5.5 (4.9 to 6.1)".

    The bot plays `games` games for two on random fields, always against the rung that is nearest to its results so
    far. Four times as many halve the interval. The result also shows in which part of the game the bot loses its lead,
    and its three costliest moves. The other options are those of `tournament`.
    """
    games, language = whole_number("games", games, least=2, most=MAX_GAMES), valid_language(language)
    seed = draw_seed(Random()) if seed is None else valid_seed(seed) or 0
    rng = Random(seed)
    played: list[GameResult] = []
    matches: list[_Match] = []
    rung = low = high = _FIRST_GUESS
    with Progress(in_language(_("Rating"), language), games, shown=progress) as bar:
        for length in _match_lengths(games):
            opponent = min(RUNGS, key=lambda other: abs(other - rung))
            match = tournament(
                {_BOT: bot},
                against=[opponent],
                games=length,
                seed=draw_seed(rng),
                seconds=seconds,
                workers=workers,
                progress=False,
                language=language,
            )
            played += match.games
            matches.append(_Match(opponent, len(match.games), match.standings[0].points))
            rung, low, high = _estimate(matches)
            bar.update(min(len(played), games))
    return Rating(rung, low, high, tuple(played), seed, language)


def _match_lengths(games: int) -> Sequence[int]:
    lengths: list[int] = []
    while (left := games - sum(lengths)) > 0:
        wanted = _FIRST_MATCHES[len(lengths)] if len(lengths) < len(_FIRST_MATCHES) else sum(lengths)
        lengths.append(left if left < 1.5 * wanted else wanted)
    return lengths


def _strength(rung: float) -> float:
    below = min(int(rung), _HIGHEST - 1)
    return _STRENGTHS[below] + (rung - below) * (_STRENGTHS[below + 1] - _STRENGTHS[below])


def _estimate(matches: Sequence[_Match]) -> tuple[float, float, float]:
    """The rung that makes the results most likely, and the range of rungs that a test at 5% would not reject.

    As in Elo's ratings, the log of the odds of a win is the difference between the two strengths.
    """

    def log_likelihood(rung: float) -> float:
        total = 0.0
        for opponent, games, points in matches:
            chance = 1 / (1 + exp(_strength(opponent) - _strength(rung)))
            total += points * log(chance) + (games - points) * log(1 - chance)
        return total

    fits = {rung: log_likelihood(rung) for rung in _SCALE}
    best = max(fits, key=fits.__getitem__)
    plausible = [rung for rung, fit in fits.items() if fit >= fits[best] - Z**2 / 2]
    return best, plausible[0], plausible[-1]


def _part_of(position: Position) -> str:
    free = free_pastures(position)
    if position.phase == "placing":
        return "placing"
    return "opening" if free >= _FREE_IN_OPENING else "middle" if free >= _FREE_IN_MIDDLE else "end"
