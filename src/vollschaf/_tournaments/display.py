"""The tables in which results show themselves."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from vollschaf._rules import COLOURS
from vollschaf._tournaments.statistics import SeatResult, different_games
from vollschaf._tournaments.tables import Table

if TYPE_CHECKING:
    from vollschaf._tournaments.results import Results

_MAX_FIELDS = 12
_NOTABLE_COPIES = 0.1


def tables(results: "Results") -> Iterator[Table]:
    """Those that have something to say."""
    makers = _standings, _warnings, _problems, _opponents, _forfeits, _seats, _fields, _output
    return (table for make in makers if len((table := make(results)).rows) > 1)


def _standings(results: "Results") -> Table:
    rows = [["Bot", "Rank", "Could be", "Games", "Won", "Tied", "Lost", "Forfeits", "Points a game", "95% interval"]]
    ranges = results.rank_ranges
    for row in results.standings:
        ranks = " to ".join(map(str, dict.fromkeys(ranges[row.name])))
        counts = row.rank, ranks, row.games, row.wins, row.ties, row.losses, row.forfeits
        rows.append([row.name, *map(str, counts), f"{row.mean:.2f}", f"{row.low:.2f} to {row.high:.2f}"])
    return Table(f"Standings after {len(results.games)} games (seed {results.seed})", rows)


def _warnings(results: "Results") -> Table:
    rows = [["Bot", "Warning"]]
    for row in results.standings:
        different = different_games([game for game in results.games if row.name in game.names])
        if different <= (1 - _NOTABLE_COPIES) * row.games:
            copies = f"Only {different} of its {row.games} games differ, and its interval counts only those."
            rows.append([row.name, f"{copies} Play on more fields."])
    rows += ([name, f"Uses {', '.join(flags)}."] for name, flags in results.flags.items())
    rows += ([name, "This is a hand-in, and not the built-in level."] for name in results._named_like_levels)
    return Table("Warnings", rows)


def _problems(results: "Results") -> Table:
    return Table("Could not play", [["Bot", "Why"], *map(list, results.problems.items())])


def _opponents(results: "Results") -> Table:
    cross = results.cross_table
    others = results._references or list(cross)
    rows = [[name, *(f"{own[other]:.2f}" if other in own else "–" for other in others)] for name, own in cross.items()]
    worth_showing = any(len(own) > 1 for own in cross.values())
    return Table("Points a game against each opponent", [["Bot", *others], *(rows if worth_showing else [])])


def _forfeits(results: "Results") -> Table:
    forfeits = results.forfeits
    times = Counter((forfeit.name, forfeit.reason) for forfeit in forfeits)
    first = {(forfeit.name, forfeit.reason): forfeit for forfeit in reversed(forfeits)}
    rows = [[kind[0], str(count), str(first[kind].game), first[kind].detail] for kind, count in times.items()]
    return Table("Forfeits", [["Bot", "Times", "First in game", "What it did"], *rows])


def _seats(results: "Results") -> Table:
    rows = [["Seat", "Games", "Won", "Tied", "Lost", "Share of wins (95% interval)"]]
    for row in results.by_seat():
        rows.append([COLOURS[row.seat], *map(str, (row.games, row.wins, row.ties, row.losses)), _share(row)])
    return Table("By seat", rows)


def _fields(results: "Results") -> Table:
    fields = [list(seats) for _, seats in groupby(results.by_field(), key=lambda row: row.field)]
    if len(fields) < 2:
        return Table("", [])
    first_games = {game.start: game.number for game in reversed(results.games)}
    shown = sorted(fields, key=lambda seats: -max(row.low for row in seats))[:_MAX_FIELDS]
    rows = [["Field of game", "Games", *COLOURS[: len(fields[0])]]]
    rows += (
        [str(first_games[seats[0].field]), str(seats[0].games), *map(_share, seats)]
        for seats in shown
        if seats[0].field
    )
    part = f" ({len(shown)} of {len(fields)})" if len(shown) < len(fields) else ""
    return Table(f"By field, the most one-sided first{part}", rows, folded=True)


def _share(row: SeatResult) -> str:
    return f"{row.mean:.2f} ({row.low:.2f} to {row.high:.2f})"


def _output(results: "Results") -> Table:
    first: dict[str, list[str]] = {}
    for game in results.games:
        for seat, (name, output) in enumerate(zip(game.names, game.output, strict=True)):
            if output.strip() and name not in first:
                first[name] = [name, f"games[{game.number}].output[{seat}]", " ".join(output.split())[:60]]
    return Table("Printed", [["Bot", "First in", "Beginning"], *first.values()])
