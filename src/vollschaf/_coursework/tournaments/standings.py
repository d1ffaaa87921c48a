"""The tables that display a tournament's results, and the table of all its moves."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from vollschaf._base.extras import needs
from vollschaf._base.tables import TextTable
from vollschaf._base.text import Words, _, in_language, number, pgettext
from vollschaf._coursework.hand_ins.problems import problem_words
from vollschaf._coursework.tournaments.entries import Entrants
from vollschaf._coursework.tournaments.scoring import GameResult
from vollschaf._coursework.tournaments.statistics import SeatResult, Standing, different_games
from vollschaf._engine.bots import is_level

if TYPE_CHECKING:
    from vollschaf._coursework.tournaments.results import Results

_BOT = _("Bot")
_RECORD = pgettext("of bots", "Games"), _("Won"), _("Tied"), _("Lost")
STANDINGS_COLUMNS = _BOT, _("Rank"), _("Could be"), *_RECORD, _("Forfeits"), _("Points a game"), _("95% interval")
WARNING_COLUMNS = _BOT, _("Warning")
PROBLEM_COLUMNS = _BOT, _("Why")
OPPONENT_COLUMNS = (_BOT,)
FORFEIT_COLUMNS = _BOT, _("Why"), _("Times"), _("First in game"), _("What it did")
REASONS = {"timeout": _("Too slow"), "error": _("Error"), "exit": _("Ended itself"), "illegal": _("No legal move")}
SEAT_COLUMNS = _("Seat"), *_RECORD, _("Share of wins (95% interval)")
SEAT_NAMES = _("red"), _("blue"), _("black"), _("white")
FIELD_COLUMNS = _("Field of game"), pgettext("of bots", "Games")
OUTPUT_COLUMNS = _BOT, _("First in"), _("Beginning")

_COLUMNS = ["game", "ply", "player", "name", "position", "move", "choices", "won", "lead", "points", "forfeited"]


def moves_dataframe(games: Iterable[GameResult]) -> Any:
    return needs("pandas", "data").DataFrame([row for game in games for row in _rows(game)], columns=_COLUMNS)


def _rows(game: GameResult) -> Iterator[list[object]]:
    position, pastures = game.start, [score.pastures for score in game.scores]
    for ply, move in enumerate(game.moves, 1):
        seat = position.to_move or 0
        name, lead = game.names[seat], pastures[seat] - max(pastures[:seat] + pastures[seat + 1 :])
        result = name in game.winners, lead, game.points[seat], bool(game.forfeits)
        yield [game.number, ply, seat, name, position, str(move), len(position.legal_moves()), *result]
        position = position.after(move)


_MAX_FIELDS = 12
_NOTABLE_COPIES = 0.1


class _Draft(NamedTuple):
    title: Words
    columns: Sequence[Words]
    rows: Sequence[Sequence[object]]
    folded: bool = False


def tables(results: "Results", entered: Entrants, language: str) -> Iterator[TextTable]:
    """Yields the tables that have any rows."""
    drafts = [_standings(results), _warnings(results, entered), _problems(results), _opponents(results, entered)]
    drafts += [_forfeits(results), _seats(results), _fields(results), _output(results)]
    for title, columns, rows, folded in drafts:
        if rows:
            worded = [[in_language(value, language) for value in row] for row in (columns, *rows)]
            yield TextTable(in_language(title, language), worded, folded)


def _standings(results: "Results") -> _Draft:
    rows, ranges = [], results.rank_ranges
    for row in results.standings:
        best, worst = ranges[row.name]
        ranks = _("{low} to {high}", low=best, high=worst) if best < worst else best
        counts = row.games, row.wins, row.ties, row.losses, row.forfeits
        rows.append([row.name, row.rank, ranks, *counts, number(row.mean), _interval(row)])
    return _Draft(
        _("Standings after {games} games (seed {seed})", games=len(results.games), seed=results.seed),
        STANDINGS_COLUMNS,
        rows,
    )


def _interval(row: Standing | SeatResult) -> Words:
    return _("{low} to {high}", low=number(row.low), high=number(row.high))


def _warnings(results: "Results", entered: Entrants) -> _Draft:
    rows: list[tuple[str, Words]] = []
    for row in results.standings:
        different = different_games([game for game in results.games if row.name in game.names])
        if different <= (1 - _NOTABLE_COPIES) * row.games:
            rows.append(
                (
                    row.name,
                    _(
                        "Only {different} of its {games} games differ, and its interval counts only those. "
                        "Play on more fields.",
                        different=different,
                        games=row.games,
                    ),
                )
            )
    for name, bot in entered.hand_ins.items():
        rows += ((name, flag) for flag in bot.flag_words(_("Uses {names}.")))
        if is_level(name):
            rows.append((name, _("This is a hand-in, and not the built-in level.")))
    return _Draft(_("Warnings"), WARNING_COLUMNS, rows)


def _problems(results: "Results") -> _Draft:
    rows = [(name, problem_words(why)) for name, why in results.problems.items()]
    return _Draft(_("Could not play"), PROBLEM_COLUMNS, rows)


def _opponents(results: "Results", entered: Entrants) -> _Draft:
    cross = results.cross_table
    others = entered.references or list(cross)
    rows = [[name, *(number(own[other]) if other in own else "–" for other in others)] for name, own in cross.items()]
    worth_showing = any(len(own) > 1 for own in cross.values())
    return _Draft(_("Points a game against each opponent"), [*OPPONENT_COLUMNS, *others], rows if worth_showing else [])


def _forfeits(results: "Results") -> _Draft:
    forfeits = results.forfeits
    times = Counter((forfeit.name, forfeit.reason) for forfeit in forfeits)
    first = {(forfeit.name, forfeit.reason): forfeit for forfeit in reversed(forfeits)}
    rows = [
        (name, REASONS[reason], count, first[name, reason].game, first[name, reason].detail)
        for (name, reason), count in times.items()
    ]
    return _Draft(_("Forfeits"), FORFEIT_COLUMNS, rows)


def _seats(results: "Results") -> _Draft:
    rows = [(SEAT_NAMES[row.seat], row.games, row.wins, row.ties, row.losses, _share(row)) for row in results.by_seat()]
    return _Draft(_("By seat"), SEAT_COLUMNS, rows)


def _fields(results: "Results") -> _Draft:
    fields = [list(seats) for __, seats in groupby(results.by_field(), key=lambda row: row.field)]
    if len(fields) < 2:
        return _Draft(_("By field, the most one-sided first"), [], [])
    first_games = {game.start: game.number for game in reversed(results.games)}
    shown = sorted(fields, key=lambda seats: -max(row.low for row in seats))[:_MAX_FIELDS]
    rows = [(first_games[seats[0].field], seats[0].games, *map(_share, seats)) for seats in shown if seats[0].field]
    title = (
        _("By field, the most one-sided first ({shown} of {count})", shown=len(shown), count=len(fields))
        if len(shown) < len(fields)
        else _("By field, the most one-sided first")
    )
    return _Draft(title, [*FIELD_COLUMNS, *SEAT_NAMES[: len(fields[0])]], rows, folded=True)


def _share(row: SeatResult) -> Words:
    return _("{mean} ({interval})", mean=number(row.mean), interval=_interval(row))


def _output(results: "Results") -> _Draft:
    first: dict[str, list[str]] = {}
    for game in results.games:
        for seat, (name, output) in enumerate(zip(game.names, game.output, strict=True)):
            if output.strip() and name not in first:
                first[name] = [name, f"games[{game.number}].output[{seat}]", " ".join(output.split())[:60]]
    return _Draft(_("Printed"), OUTPUT_COLUMNS, list(first.values()))
