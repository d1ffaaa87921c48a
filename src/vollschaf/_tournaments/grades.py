"""Grades and feedback from a tournament."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean

from vollschaf._base.text import Words, joined
from vollschaf._drawing import draw
from vollschaf._grading import words
from vollschaf._grading.feedback import Block, Code, Figure, Rows, Section
from vollschaf._grading.grades import Column, Grades, Student
from vollschaf._tournaments.lost_game import lost_game
from vollschaf._tournaments.results import Results
from vollschaf._tournaments.scoring import Forfeit, GameResult
from vollschaf._tournaments.statistics import Standing

_MAX_ERRORS = 4


def league_grades(results: Results, language: str) -> Grades:
    students = [_player(results, row) for row in results.standings]
    students += (_left_out(name, why) for name, why in results.problems.items())
    return Grades([Column(*column) for column in words.LEAGUE_COLUMNS.items()], students, language=language)


def _left_out(name: str, why: str) -> Student:
    reason = words.problem_words(why)
    return Student(
        name, {"games": 0, "points": 0.0, "note": reason}, lambda _: [Section(words.COULD_NOT_PLAY, [reason])]
    )


def _player(results: Results, row: Standing) -> Student:
    games = [game for game in results.games if row.name in game.names]
    forfeits = [forfeit for game in games for forfeit in game.forfeits if forfeit.name == row.name]
    seconds = [taken for game in games for taken in game.seconds[game.names.index(row.name)]]
    best, worst = results.rank_ranges[row.name]
    notes = [words.USES(names=", ".join(results.flags[row.name]))] if row.name in results.flags else []
    notes += map(words.FORFEITS.__getitem__, dict.fromkeys(forfeit.reason for forfeit in forfeits))
    values: dict[str, float | Words] = {**row._asdict(), "best_rank": best, "worst_rank": worst, "note": joined(notes)}
    if seconds:
        values["seconds"] = fmean(seconds)
    return Student(row.name, values, partial(_sections, results, row, games, forfeits, seconds))


def _sections(
    results: Results,
    row: Standing,
    games: Sequence[GameResult],
    forfeits: Sequence[Forfeit],
    seconds: Sequence[float],
    language: str,
) -> Iterator[Section]:
    yield Section(words.RESULTS, list(_results(results, row)))
    if seconds:
        times = words.TIMES(mean=words.number(fmean(seconds), 3), most=words.number(max(seconds), 3))
        yield Section(words.TIME, [times])
    yield Section(words.ERRORS, list(_errors(results, forfeits)))
    printed = [output for game in games if (output := game.output[game.names.index(row.name)]).strip()]
    yield Section(words.OUTPUT, [words.PRINTED(count=len(printed)), Code(printed[0])] if printed else [])
    lost = [game for game in games if row.name not in game.winners and not game.forfeits]
    if lost:
        yield lost_game(min(lost, key=partial(_deficit, row.name)), row.name, language)


def _results(results: Results, row: Standing) -> Iterator[Block]:
    if row.name in results._files:
        yield words.PLAYED_FILE(file=results._files[row.name])
    if row.name in results.flags:
        yield words.USES(names=", ".join(results.flags[row.name]))
    yield words.RECORD(games=row.games, wins=row.wins, ties=row.ties, losses=row.losses)
    yield words.MEAN(mean=words.number(row.mean), low=words.number(row.low), high=words.number(row.high))
    best, worst = results.rank_ranges[row.name]
    place = words.RANK(rank=row.rank, count=len(results.standings))
    yield joined([place, words.RANK_RANGE(best=best, worst=worst) if best < worst else ""])
    yield Rows([[words.OPPONENT, words.LEAGUE_COLUMNS["mean"]], *results.cross_table[row.name].items()])


def _errors(results: Results, forfeits: Sequence[Forfeit]) -> Iterator[Block]:
    """One example of each kind, the most frequent first."""
    kinds: dict[tuple[str, tuple[str, ...]], list[Forfeit]] = defaultdict(list)
    for forfeit in forfeits:
        kinds[forfeit.reason, results.games[forfeit.game]._lines[forfeit.name]].append(forfeit)
    for (reason, lines), alike in sorted(kinds.items(), key=lambda kind: -len(kind[1]))[:_MAX_ERRORS]:
        detail = alike[0].detail.removesuffix("".join(f" (in {line})" for line in lines[-1:]))
        yield joined([words.FORFEITS[reason], words.COST_GAMES(count=len(alike))])
        yield Code("\n".join([*lines, detail]))
        yield Figure(draw(alike[0].position, coordinates=True), words.GIVEN)
        yield Code(f"position = vs.Position.parse({alike[0].position.notation()!r})")


def _deficit(name: str, game: GameResult) -> int:
    """A narrow loss is one that a single better move might have turned."""
    return max(game.scores).pastures - game.scores[game.names.index(name)].pastures
