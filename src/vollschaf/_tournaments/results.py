"""A tournament's results: as Python values, tables in a notebook, a data frame and CSV."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from itertools import permutations
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Any

from vollschaf._extras import needs
from vollschaf._tournaments.scoring import Forfeit, GameResult, Standing, standings

_CAPTION_STYLE = "caption-side:top;text-align:left;font-weight:bold;white-space:nowrap"


class Results:
    """`standings` (best first), `games` in their order, and the `seed` that plays them all again."""

    def __init__(self, names: Sequence[str], games: Sequence[GameResult], *, seed: int, win_shares: bool) -> None:
        self.seed = seed
        self.games = list(games)
        self.standings = standings(names, games, win_shares=win_shares)

    @property
    def forfeits(self) -> list[Forfeit]:
        """Every forfeit, with its reason and the position that the bot was given."""
        return [forfeit for game in self.games for forfeit in game.forfeits]

    @property
    def cross_table(self) -> dict[str, dict[str, float]]:
        """`cross_table[a][b]` is a's points a game in the games that b played too."""
        points = defaultdict(list)
        for game in self.games:
            for (name, own), (other, _) in permutations(zip(game.names, game.points, strict=True), 2):
                points[name, other].append(own)
        names = [row.name for row in self.standings]
        return {name: {other: fmean(points[name, other]) for other in names if other != name} for name in names}

    def review(self, number: int) -> Any:
        """Opens `games[number]` on a review board."""
        from vollschaf._widgets import review

        if not -len(self.games) <= number < len(self.games):
            raise IndexError(f"There is no game {number}: they are numbered 0 to {len(self.games) - 1}.")
        return review(self.games[number].game)

    def to_dataframe(self) -> Any:
        """The standings as a pandas data frame, best first."""
        return needs("pandas", "data").DataFrame(self.standings, columns=Standing._fields)

    def to_csv(self, path: str | PathLike[str] | None = None) -> str:
        """The standings as CSV, also written to `path` if there is one."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(Standing._fields)
        for row in self.standings:
            safe = row._replace(name=_no_formula(row.name))
            writer.writerow(round(value, 4) if isinstance(value, float) else value for value in safe)
        if path is not None:
            Path(path).write_text(text.getvalue(), "utf-8-sig", newline="")  # Excel needs the BOM to show umlauts.
        return text.getvalue()

    def __repr__(self) -> str:
        return "\n\n".join(f"{title}\n{_plain_table(rows)}" for title, rows in self._tables())

    def _repr_html_(self) -> str:
        return "".join(_html_table(title, rows) for title, rows in self._tables())

    def _tables(self) -> Iterable[tuple[str, list[list[str]]]]:
        rows = [["Bot", "Rank", "Games", "Won", "Tied", "Lost", "Forfeits", "Points a game", "95% interval"]]
        for row in self.standings:
            counts = row.rank, row.games, row.wins, row.ties, row.losses, row.forfeits
            rows.append([row.name, *map(str, counts), f"{row.mean:.2f}", f"{row.low:.2f} to {row.high:.2f}"])
        yield f"Standings after {len(self.games)} games (seed {self.seed})", rows
        cross = self.cross_table
        rows = [
            [name, *(f"{own[other]:.2f}" if other in own else "–" for other in cross)] for name, own in cross.items()
        ]
        if len(cross) > 2:
            yield "Points a game against each opponent", [["Bot", *cross], *rows]
        if forfeits := self.forfeits:
            times = Counter((forfeit.name, forfeit.reason) for forfeit in forfeits)
            first = {(forfeit.name, forfeit.reason): forfeit for forfeit in reversed(forfeits)}
            rows = [[kind[0], str(count), str(first[kind].game), first[kind].detail] for kind, count in times.items()]
            yield "Forfeits", [["Bot", "Times", "First in game", "What it did"], *rows]


def _no_formula(text: str) -> str:
    """A spreadsheet would run a name such as `=1+1`; after an apostrophe it stays text."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r")) else text


def _plain_table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _html_table(title: str, rows: list[list[str]]) -> str:
    head = "".join(f'<th scope="col">{escape(text)}</th>' for text in rows[0])
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>{"".join(f"<td>{escape(text)}</td>" for text in rest)}</tr>'
        for name, *rest in rows[1:]
    )
    caption = f'<caption style="{_CAPTION_STYLE}">{escape(title)}</caption>'
    # The classes keep MathJax away from a name with dollar signs in it.
    return (
        '<table class="tex2jax_ignore mathjax_ignore" style="margin:0 0 1em">'
        f"{caption}<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )
