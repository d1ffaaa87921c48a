"""The tables that display a tournament's results."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from vollschaf._base.tables import Table
from vollschaf._base.text import Words, in_language
from vollschaf._base.words import number
from vollschaf._hand_ins.words import problem_words
from vollschaf._tournaments import words
from vollschaf._tournaments.results import Results
from vollschaf._tournaments.statistics import SeatResult, Standing, different_games

_MAX_FIELDS = 12
_NOTABLE_COPIES = 0.1


class _Draft(NamedTuple):
    title: Words
    columns: Sequence[Words]
    rows: Sequence[Sequence[object]]
    folded: bool = False


def tables(results: Results, language: str) -> Iterator[Table]:
    """Yields the tables that have any rows."""
    for make in _standings, _warnings, _problems, _opponents, _forfeits, _seats, _fields, _output:
        title, columns, rows, folded = make(results)
        if rows:
            worded = [[in_language(value, language) for value in row] for row in (columns, *rows)]
            yield Table(in_language(title, language), worded, folded)


def _standings(results: Results) -> _Draft:
    rows, ranges = [], results.rank_ranges
    for row in results.standings:
        best, worst = ranges[row.name]
        ranks = words.RANGE(low=best, high=worst) if best < worst else best
        counts = row.games, row.wins, row.ties, row.losses, row.forfeits
        rows.append([row.name, row.rank, ranks, *counts, number(row.mean), _interval(row)])
    return _Draft(words.STANDINGS(games=len(results.games), seed=results.seed), words.STANDINGS_COLUMNS, rows)


def _interval(row: Standing | SeatResult) -> Words:
    return words.RANGE(low=number(row.low), high=number(row.high))


def _warnings(results: Results) -> _Draft:
    rows: list[tuple[str, Words]] = []
    for row in results.standings:
        different = different_games([game for game in results.games if row.name in game.names])
        if different <= (1 - _NOTABLE_COPIES) * row.games:
            rows.append((row.name, words.COPIES(different=different, games=row.games)))
    for name, bot in results._hand_ins.items():
        rows += ((name, flag) for flag in bot._flag_words(words.USES))
    rows += ((name, words.NOT_THE_LEVEL) for name in results._named_like_levels)
    return _Draft(words.WARNINGS, words.WARNING_COLUMNS, rows)


def _problems(results: Results) -> _Draft:
    rows = [(name, problem_words(why)) for name, why in results.problems.items()]
    return _Draft(words.PROBLEMS, words.PROBLEM_COLUMNS, rows)


def _opponents(results: Results) -> _Draft:
    cross = results.cross_table
    others = results._references or list(cross)
    rows = [[name, *(number(own[other]) if other in own else "–" for other in others)] for name, own in cross.items()]
    worth_showing = any(len(own) > 1 for own in cross.values())
    return _Draft(words.OPPONENTS, [*words.OPPONENT_COLUMNS, *others], rows if worth_showing else [])


def _forfeits(results: Results) -> _Draft:
    forfeits = results.forfeits
    times = Counter((forfeit.name, forfeit.reason) for forfeit in forfeits)
    first = {(forfeit.name, forfeit.reason): forfeit for forfeit in reversed(forfeits)}
    rows = [
        (name, words.REASONS[reason], count, first[name, reason].game, first[name, reason].detail)
        for (name, reason), count in times.items()
    ]
    return _Draft(words.FORFEITS, words.FORFEIT_COLUMNS, rows)


def _seats(results: Results) -> _Draft:
    rows = [
        (words.SEAT_NAMES[row.seat], row.games, row.wins, row.ties, row.losses, _share(row))
        for row in results.by_seat()
    ]
    return _Draft(words.SEATS, words.SEAT_COLUMNS, rows)


def _fields(results: Results) -> _Draft:
    fields = [list(seats) for _, seats in groupby(results.by_field(), key=lambda row: row.field)]
    if len(fields) < 2:
        return _Draft(words.FIELDS, [], [])
    first_games = {game.start: game.number for game in reversed(results.games)}
    shown = sorted(fields, key=lambda seats: -max(row.low for row in seats))[:_MAX_FIELDS]
    rows = [(first_games[seats[0].field], seats[0].games, *map(_share, seats)) for seats in shown if seats[0].field]
    title = words.SOME_FIELDS(shown=len(shown), count=len(fields)) if len(shown) < len(fields) else words.FIELDS
    return _Draft(title, [*words.FIELD_COLUMNS, *words.SEAT_NAMES[: len(fields[0])]], rows, folded=True)


def _share(row: SeatResult) -> Words:
    return words.SHARE(mean=number(row.mean), interval=_interval(row))


def _output(results: Results) -> _Draft:
    first: dict[str, list[str]] = {}
    for game in results.games:
        for seat, (name, output) in enumerate(zip(game.names, game.output, strict=True)):
            if output.strip() and name not in first:
                first[name] = [name, f"games[{game.number}].output[{seat}]", " ".join(output.split())[:60]]
    return _Draft(words.OUTPUT, words.OUTPUT_COLUMNS, list(first.values()))
