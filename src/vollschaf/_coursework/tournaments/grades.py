"""Grades and feedback from a tournament."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean

from vollschaf._base.student_code import place_words
from vollschaf._base.text import Text, Words, _, in_language, joined, ngettext, number
from vollschaf._coursework.grading.feedback import Block, Code, FeedbackFigure, Rows, Section
from vollschaf._coursework.grading.grades import Column, Grades, Student
from vollschaf._coursework.grading.notebooks import LEAGUE_COLUMNS
from vollschaf._coursework.hand_ins.problems import problem_words
from vollschaf._coursework.tournaments.entries import Entrants
from vollschaf._coursework.tournaments.faults import Fault
from vollschaf._coursework.tournaments.loading import HandIn
from vollschaf._coursework.tournaments.results import Results
from vollschaf._coursework.tournaments.scoring import Forfeit, GameResult
from vollschaf._coursework.tournaments.statistics import Standing
from vollschaf._engine.coach.explaining import report
from vollschaf._grid.svg import paint_svg
from vollschaf._records import tree_of
from vollschaf._records.pictures import Picture
from vollschaf._rules.scenes import position_scene
from vollschaf._rules.sentences import COLOUR_NAMES, situation

_NODES_A_MOVE = 20_000  # A class has many games to go through. No clock has a say, so the feedback repeats.


def lost_game(result: GameResult, name: str, language: str) -> Section:
    game, seat = result.game, result.names.index(name)
    found = report(game, nodes=_NODES_A_MOVE, player=seat, language=language)
    line = tree_of(game).line()
    for mistake in found.mistakes:
        line[mistake.ply + 1].comment = mistake.text
    return Section(_("A game that it lost"), [_("Your bot played {colour}.", colour=COLOUR_NAMES[seat]), found, game])


_MAX_ERRORS = 4


def league_grades(results: Results, entered: Entrants, win_shares: bool, language: str) -> Grades:
    students = [_player(results, entered, row) for row in results.standings]
    students += (_left_out(entered, name, why) for name, why in results.problems.items())
    most = max((row.games for row in results.standings), default=0) if win_shares else None
    columns = [Column(*column) for column in LEAGUE_COLUMNS.items()]
    return Grades(columns, students, language=language, download=entered.download, total=("points", most))


def _notes_on_name(entered: Entrants, name: str) -> list[Words]:
    submission = entered.download.submissions.get(name) if entered.download else None
    return submission.notes if submission else []


def _left_out(entered: Entrants, name: str, why: str) -> Student:
    reason = problem_words(why)
    values: dict[str, float | Words] = {
        "games": 0,
        "points": 0.0,
        "note": joined([reason, *_notes_on_name(entered, name)]),
    }
    return Student(name, values, lambda __: [Section(_("Your bot could not play"), [reason])], reason)


def _player(results: Results, entered: Entrants, row: Standing) -> Student:
    games = [game for game in results.games if row.name in game.names]
    forfeits = [forfeit for game in games for forfeit in game.forfeits if forfeit.name == row.name]
    seconds = [taken for game in games for taken in game.seconds[game.names.index(row.name)]]
    best, worst = results.rank_ranges[row.name]
    hand_in = entered.hand_ins.get(row.name)
    reasons = [_what_it_did(results, alike) for alike in _kinds(results, forfeits)]
    if not reasons and row.points == 0:
        reasons.append(_("The bot played by the rules, and won no points."))
    comment = joined([*reasons, *(hand_in.notes if hand_in else ())])
    note = joined(
        [
            comment,
            *_notes_on_name(entered, row.name),
            *(hand_in.flag_words(_("The bot uses what isn't its own: {names}.")) if hand_in else ()),
        ]
    )
    values: dict[str, float | Words] = {**row._asdict(), "best_rank": best, "worst_rank": worst, "note": note}
    if seconds:
        values["seconds"] = fmean(seconds)
    return Student(row.name, values, partial(_sections, results, hand_in, row, games, forfeits, seconds), comment)


def _fault(results: Results, forfeit: Forfeit) -> Fault:
    return results.games[forfeit.game].faults[forfeit.name]


def _kinds(results: Results, forfeits: Sequence[Forfeit]) -> list[list[Forfeit]]:
    """Groups the forfeits that have the same cause. The most frequent come first."""
    kinds = defaultdict(list)
    for forfeit in forfeits:
        fault = _fault(results, forfeit)
        kinds[fault.reason, fault.kind, () if fault.reason == "timeout" else fault.lines].append(forfeit)
    return sorted(kinds.values(), key=len, reverse=True)[:_MAX_ERRORS]


def _what_it_did(results: Results, alike: Sequence[Forfeit]) -> Words:
    deed = _fault(results, alike[0]).deed(alike[0].position)
    sentence = _("The bot {deed}.", deed=Text(lambda language: in_language(deed, language).rstrip(".")))
    return joined([sentence, ngettext("That cost it {count} game.", "That cost it {count} games.", count=len(alike))])


def _sections(
    results: Results,
    hand_in: HandIn | None,
    row: Standing,
    games: Sequence[GameResult],
    forfeits: Sequence[Forfeit],
    seconds: Sequence[float],
    language: str,
) -> Iterator[Section]:
    yield Section(_("Results"), list(_results(results, hand_in, row)))
    if seconds:
        times = _(
            "A move took {mean} s on average, and the slowest {most} s.",
            mean=number(fmean(seconds), ".3f"),
            most=number(max(seconds), ".3f"),
        )
        yield Section(_("Time"), [times])
    yield Section(_("Errors"), list(_errors(results, forfeits, language)))
    printed = [output for game in games if (output := game.output[game.names.index(row.name)]).strip()]
    yield Section(
        _("What it printed"),
        [
            ngettext(
                "It printed in {count} game:",
                "It printed in {count} games. This is from the first:",
                count=len(printed),
            ),
            Code(printed[0]),
        ]
        if printed
        else [],
    )
    lost = [game for game in games if row.name not in game.winners and not game.forfeits]
    if lost:
        yield lost_game(min(lost, key=partial(_deficit, row.name)), row.name, language)


def _results(results: Results, hand_in: HandIn | None, row: Standing) -> Iterator[Block]:
    yield _("Your bot got {points} points in {games} games.", points=number(row.points, "g"), games=row.games)
    if hand_in:
        yield joined([_("The bot in {file} played.", file=hand_in.program.main), *hand_in.notes])
        if hand_in.uses:
            yield _("The bot uses what isn't its own: {names}.", names=", ".join(hand_in.uses))
    yield _(
        "Games: {games}. Won: {wins}, tied: {ties}, lost: {losses}.",
        games=row.games,
        wins=row.wins,
        ties=row.ties,
        losses=row.losses,
    )
    yield _(
        "That is {mean} points a game. With other luck it might have been {low} to {high} (the 95% interval).",
        mean=number(row.mean),
        low=number(row.low),
        high=number(row.high),
    )
    best, worst = results.rank_ranges[row.name]
    place = _("It came in place {rank} of {count}.", rank=row.rank, count=len(results.standings))
    yield joined(
        [
            place,
            _("These games can't tell places {best} to {worst} apart for it.", best=best, worst=worst)
            if best < worst
            else "",
        ]
    )
    yield Rows([[_("Opponent"), LEAGUE_COLUMNS["mean"]], *results.cross_table[row.name].items()])


def _errors(results: Results, forfeits: Sequence[Forfeit], language: str) -> Iterator[Block]:
    for alike in _kinds(results, forfeits):
        position, fault = alike[0].position, _fault(results, alike[0])
        yield _what_it_did(results, alike)
        if fault.lines:
            yield Code(in_language(joined([*map(place_words, fault.lines), fault.deed(position)], "\n"), language))
        scene = position_scene(position)
        scene.show_coordinates()
        yield FeedbackFigure(
            Picture(paint_svg(scene, in_language(situation(position), language))),
            _("It was given this position. The line below makes it again, so that you can try your bot on it."),
        )
        yield Code(f"position = vs.Position.parse({position.notation()!r})")


def _deficit(name: str, game: GameResult) -> int:
    """A narrow loss is one that a single better move might have turned."""
    return max(game.scores).pastures - game.scores[game.names.index(name)].pastures
