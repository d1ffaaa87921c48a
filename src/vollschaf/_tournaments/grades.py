"""Grades and feedback from a tournament."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean

from vollschaf._base.text import Text, Words, in_language, joined
from vollschaf._base.words import number, place_words
from vollschaf._drawing import Picture, position_scene
from vollschaf._drawing.svg import paint_svg
from vollschaf._grading import words
from vollschaf._grading.feedback import Block, Code, Figure, Rows, Section
from vollschaf._grading.grades import Column, Grades, Student
from vollschaf._hand_ins.words import problem_words
from vollschaf._rules.words import situation
from vollschaf._tournaments.faults import Fault
from vollschaf._tournaments.lost_game import lost_game
from vollschaf._tournaments.results import Results
from vollschaf._tournaments.scoring import Forfeit, GameResult
from vollschaf._tournaments.statistics import Standing
from vollschaf._tournaments.words import THE_BOT

_MAX_ERRORS = 4


def league_grades(results: Results, language: str) -> Grades:
    students = [_player(results, row) for row in results.standings]
    students += (_left_out(results, name, why) for name, why in results.problems.items())
    most = max((row.games for row in results.standings), default=0) if results._win_shares else None
    columns = [Column(*column) for column in words.LEAGUE_COLUMNS.items()]
    return Grades(columns, students, language=language, download=results._download, total=("points", most))


def _notes_on_name(results: Results, name: str) -> list[Words]:
    submission = results._download.submissions.get(name) if results._download else None
    return submission.notes if submission else []


def _left_out(results: Results, name: str, why: str) -> Student:
    reason = problem_words(why)
    values: dict[str, float | Words] = {
        "games": 0,
        "points": 0.0,
        "note": joined([reason, *_notes_on_name(results, name)]),
    }
    return Student(name, values, lambda _: [Section(words.COULD_NOT_PLAY, [reason])], reason)


def _player(results: Results, row: Standing) -> Student:
    games = [game for game in results.games if row.name in game.names]
    forfeits = [forfeit for game in games for forfeit in game.forfeits if forfeit.name == row.name]
    seconds = [taken for game in games for taken in game.seconds[game.names.index(row.name)]]
    best, worst = results.rank_ranges[row.name]
    hand_in = results._hand_ins.get(row.name)
    reasons = [_what_it_did(results, alike) for alike in _kinds(results, forfeits)]
    reasons = reasons or [words.NO_POINTS] * (row.points == 0)
    comment = joined([*reasons, *(hand_in._notes if hand_in else ())])
    note = joined([comment, *_notes_on_name(results, row.name), *(hand_in._flag_words(words.USES) if hand_in else ())])
    values: dict[str, float | Words] = {**row._asdict(), "best_rank": best, "worst_rank": worst, "note": note}
    if seconds:
        values["seconds"] = fmean(seconds)
    return Student(row.name, values, partial(_sections, results, row, games, forfeits, seconds), comment)


def _fault(results: Results, forfeit: Forfeit) -> Fault:
    return results.games[forfeit.game]._faults[forfeit.name]


def _kinds(results: Results, forfeits: Sequence[Forfeit]) -> list[list[Forfeit]]:
    """Groups the forfeits that have the same cause. The most frequent come first."""
    kinds = defaultdict(list)
    for forfeit in forfeits:
        fault = _fault(results, forfeit)
        kinds[fault.reason, fault.kind, () if fault.reason == "timeout" else fault.lines].append(forfeit)
    return sorted(kinds.values(), key=len, reverse=True)[:_MAX_ERRORS]


def _what_it_did(results: Results, alike: Sequence[Forfeit]) -> Words:
    deed = _fault(results, alike[0]).deed(alike[0].position)
    sentence = THE_BOT(deed=Text(lambda language: in_language(deed, language).rstrip(".")))
    return joined([sentence, words.COST_GAMES(count=len(alike))])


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
        times = words.TIMES(mean=number(fmean(seconds), ".3f"), most=number(max(seconds), ".3f"))
        yield Section(words.TIME, [times])
    yield Section(words.ERRORS, list(_errors(results, forfeits, language)))
    printed = [output for game in games if (output := game.output[game.names.index(row.name)]).strip()]
    yield Section(words.OUTPUT, [words.PRINTED(count=len(printed)), Code(printed[0])] if printed else [])
    lost = [game for game in games if row.name not in game.winners and not game.forfeits]
    if lost:
        yield lost_game(min(lost, key=partial(_deficit, row.name)), row.name, language)


def _results(results: Results, row: Standing) -> Iterator[Block]:
    if hand_in := results._hand_ins.get(row.name):
        yield joined([words.PLAYED_FILE(file=hand_in._program.main), *hand_in._notes])
        yield from [words.USES(names=", ".join(hand_in._uses))] * bool(hand_in._uses)
    yield words.RECORD(games=row.games, wins=row.wins, ties=row.ties, losses=row.losses)
    yield words.MEAN(mean=number(row.mean), low=number(row.low), high=number(row.high))
    best, worst = results.rank_ranges[row.name]
    place = words.RANK(rank=row.rank, count=len(results.standings))
    yield joined([place, words.RANK_RANGE(best=best, worst=worst) if best < worst else ""])
    yield Rows([[words.OPPONENT, words.LEAGUE_COLUMNS["mean"]], *results.cross_table[row.name].items()])


def _errors(results: Results, forfeits: Sequence[Forfeit], language: str) -> Iterator[Block]:
    for alike in _kinds(results, forfeits):
        position, fault = alike[0].position, _fault(results, alike[0])
        yield _what_it_did(results, alike)
        if fault.lines:
            yield Code(in_language(joined([*map(place_words, fault.lines), fault.deed(position)], "\n"), language))
        scene = position_scene(position)
        scene.show_coordinates()
        yield Figure(Picture(paint_svg(scene, in_language(situation(position), language))), words.GIVEN)
        yield Code(f"position = vs.Position.parse({position.notation()!r})")


def _deficit(name: str, game: GameResult) -> int:
    """A narrow loss is one that a single better move might have turned."""
    return max(game.scores).pastures - game.scores[game.names.index(name)].pastures
