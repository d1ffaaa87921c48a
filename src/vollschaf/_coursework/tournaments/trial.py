"""Tries a handed-in bot before a tournament: which version plays, and which slow statements it can do without."""

from contextlib import suppress
from typing import NamedTuple

from vollschaf._base.checks import excerpt
from vollschaf._base.student_code import run
from vollschaf._coursework.exercises.answers import read_move
from vollschaf._coursework.hand_ins.copies import Shape, shape_of
from vollschaf._coursework.hand_ins.problems import HandInError
from vollschaf._coursework.hand_ins.runner import HandInRunner
from vollschaf._coursework.hand_ins.running import Program, Workplace
from vollschaf._coursework.hand_ins.source import BOT_NAME
from vollschaf._coursework.hand_ins.worker import WorkerError, WorkerLostError
from vollschaf._coursework.tournaments.fingerprint import fingerprint
from vollschaf._rules import Position

_SECONDS_A_MOVE = 10
_SECONDS_TO_LOOK = 30
_SLOW_STATEMENT = 0.3  # Seconds. Every game runs the hand-in anew, so a slow experiment in it would add up.


class Survey(NamedTuple):
    """What loading a hand-in showed. `places` and `shapes` are by version."""

    places: list[str]
    shapes: list[Shape]
    failures: list[HandInError]
    causes: list[HandInError]  # The failures that leave the bot without something that it uses.
    timed_out: set[int]
    slow: set[int]


def try_bot(runner: HandInRunner) -> tuple[Program, Survey]:
    """Returns the program as it is to play. Raises `HandInError` if there is no bot in it."""
    survey = runner.call(_survey, seconds=_SECONDS_TO_LOOK)
    if isinstance(survey, HandInError):
        raise survey
    skipped, scores = runner.program.skipped | survey.timed_out, [0]
    if len(survey.places) > 1 or survey.causes:
        scores = []
        while len(scores) < len(survey.places) and 2 not in scores:
            scores.append(0)
            with suppress(WorkerLostError):
                scores[-1] = runner.call(_legal_moves_made, len(scores) - 1, seconds=2 * _SECONDS_A_MOVE + 1)
        if survey.causes and not any(scores):
            raise survey.causes[0]
    program = runner.program._replace(skipped=skipped, version=scores.index(max(scores)))
    if survey.slow:
        quicker = program._replace(skipped=skipped | survey.slow)
        with suppress(WorkerLostError, WorkerError):
            states = []
            for candidate in (program, quicker):
                runner.program = candidate
                states.append(runner.call(_state_of_bot, seconds=_SECONDS_TO_LOOK))
            program = quicker if states[0] == states[1] else program
    return program, survey


# The functions below run in the hand-in's process.


def _survey(workplace: Workplace) -> Survey | HandInError:
    if not (versions := workplace.versions(BOT_NAME)):
        if BOT_NAME in workplace.names and not workplace.failures_behind(BOT_NAME):
            return HandInError("not_a_function", value=excerpt(workplace.names[BOT_NAME]))
        return next(iter(workplace.failures_behind(BOT_NAME)), HandInError("no_champion"))
    slow = {number for number, seconds in workplace.seconds.items() if seconds > _SLOW_STATEMENT}
    return Survey(
        [version.place for version in versions],
        [shape_of(workplace.use(version)) for version in versions],
        [failure.error for failure in workplace.failures],
        workplace.failures_behind(BOT_NAME, workplace.use(versions[0])),
        workplace.timed_out,
        slow - workplace.timed_out,
    )


def _legal_moves_made(workplace: Workplace, version: int) -> int:
    """Asks for one move that places a stack, and for one that splits a stack."""
    bot, start = workplace.use(workplace.versions(BOT_NAME)[version]), Position.named("meadow")

    def move_in(position: Position) -> None:
        position.after(read_move(bot(position)))

    positions = start, start.after("@0,0").after("@6,-1")
    return sum(run(move_in, [position], seconds=_SECONDS_A_MOVE).error is None for position in positions)


def _state_of_bot(workplace: Workplace) -> str:
    versions = workplace.versions(BOT_NAME)[workplace.program.version :]
    return fingerprint(workplace.use(versions[0])) if versions else ""
