"""A tournament's results: as Python values, tables in a notebook, a data frame and CSV."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import permutations
from statistics import fmean
from typing import TYPE_CHECKING, Any

from vollschaf._base.checks import one_of, whole_number
from vollschaf._base.extras import needs
from vollschaf._base.files import FilePath
from vollschaf._base.spreadsheet import to_csv
from vollschaf._base.tables import TextTable
from vollschaf._base.text import _, in_language
from vollschaf._coursework.tournaments import statistics
from vollschaf._coursework.tournaments.entries import Entrants
from vollschaf._coursework.tournaments.scoring import Forfeit, GameResult
from vollschaf._coursework.tournaments.standings import moves_dataframe
from vollschaf._coursework.tournaments.statistics import Comparison, SeatResult, Standing
from vollschaf._rules import Position

if TYPE_CHECKING:
    from vollschaf._coursework.grading import Grades


class Results:
    """Holds the `standings` (best first), the `games` in their order, and the `seed` that plays them all again.

    `problems` says by name why a bot could not play, and `flags` which of this package's players a hand-in calls.
    """

    def __init__(
        self, entered: Entrants, games: Sequence[GameResult], *, seed: int, win_shares: bool, language: str
    ) -> None:
        self.seed = seed
        self.games = list(games)
        self.standings = statistics.standings(entered.ranked, games, win_shares=win_shares)
        self.problems = entered.problems
        self.flags = {name: bot.flags for name, bot in entered.hand_ins.items() if bot.flags}
        self._language = language
        self._entered = entered
        self._win_shares = win_shares

    @property
    def forfeits(self) -> list[Forfeit]:
        """Every forfeit, with its reason and the position that the bot was given."""
        return [forfeit for game in self.games for forfeit in game.forfeits]

    @property
    def cross_table(self) -> dict[str, dict[str, float]]:
        """`cross_table[a][b]` is a's points a game in the games that b played too."""
        points = defaultdict(list)
        for game in self.games:
            for (name, own), (other, __) in permutations(zip(game.names, game.points, strict=True), 2):
                points[name, other].append(own)
        names = [row.name for row in self.standings]
        others = self._entered.references or names
        return {name: {other: fmean(points[name, other]) for other in others if other != name} for name in names}

    @property
    def rank_ranges(self) -> dict[str, tuple[int, int]]:
        """Gives each bot's best and worst plausible rank, judging by which intervals overlap."""
        return {row.name: statistics.rank_range(row, self.standings) for row in self.standings}

    def compare(self, first: str, second: str) -> Comparison:
        """Compares two bots field by field, so that the luck of the fields drops out.

        The result has the `difference` in points a game, a 95% interval from `low` to `high`, and the name of the
        `better` bot, which is None unless that interval leaves out 0.
        """
        names = [row.name for row in self.standings]
        if one_of("bot", first, names) == one_of("bot", second, names):
            raise ValueError(f"Name two different bots, not {first!r} twice.")
        return statistics.comparison(first, second, self.games, win_shares=self._win_shares)

    def by_seat(self) -> list[SeatResult]:
        """Each seat's share of the wins, in the games without a forfeit."""
        return statistics.seat_results([game for game in self.games if not game.forfeits], None)

    def by_field(self) -> list[SeatResult]:
        """Returns the same as `by_seat`, with a row for each field and seat."""
        fields: dict[Position, list[GameResult]] = {game.start: [] for game in self.games}
        for game in self.games:
            if not game.forfeits:
                fields[game.start].append(game)
        return [row for field, games in fields.items() for row in statistics.seat_results(games, field)]

    def review(self, number: int) -> Any:
        """Opens `games[number]` on a review board. A game that a forfeit decided ends there."""
        if not -len(self.games) <= whole_number("A game's number", number, least=None) < len(self.games):
            raise IndexError(
                in_language(
                    _(
                        "There is no game {number}: they are numbered 0 to {last}.",
                        number=number,
                        last=len(self.games) - 1,
                    ),
                    self._language,
                )
            )
        language = None if self._language == "en" else self._language
        return import_module("vollschaf").review(self.games[number].for_review(), language=language)

    def grades(self, *, language: str | None = None) -> "Grades":
        """Returns a table with a row and a feedback page for everyone, including those who couldn't play."""
        from vollschaf._coursework.tournaments.grades import league_grades

        return league_grades(self, self._entered, self._win_shares, self._language if language is None else language)

    def to_dataframe(self, table: str = "standings") -> Any:
        """A pandas data frame: the `"standings"`, best first, or the `"moves"` of all games, with a row for each."""
        if one_of("table", table, ("standings", "moves")) == "moves":
            return moves_dataframe(self.games)
        return needs("pandas", "data").DataFrame(self.standings, columns=Standing._fields)

    def to_csv(self, path: FilePath | None = None, *, separator: str = ",") -> str:
        """The standings as CSV, also written to `path` if there is one. `";"` is for German Excel."""
        return to_csv([Standing._fields, *self.standings], path, separator)

    def __repr__(self) -> str:
        return "\n\n".join(table.plain() for table in self._tables())

    def _repr_html_(self) -> str:
        return "".join(table.html() for table in self._tables())

    def _tables(self) -> Iterator[TextTable]:
        from vollschaf._coursework.tournaments.standings import tables

        return tables(self, self._entered, self._language)
