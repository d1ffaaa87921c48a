"""`load_bots` finds a class's bots, and tries each in a process of its own."""

import weakref
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import closing
from random import Random
from threading import Lock
from time import monotonic
from typing import Any

from vollschaf._base.checks import real_number
from vollschaf._base.files import FilePath
from vollschaf._base.roster import RosterLike
from vollschaf._base.student_code import error_text
from vollschaf._base.tables import Table
from vollschaf._base.text import Text, Words, in_language, joined, valid_language
from vollschaf._base.words import place_words
from vollschaf._grading.grades import warning_tables
from vollschaf._hand_ins.choosing import bot_program, not_its_own
from vollschaf._hand_ins.collecting import Download, collect
from vollschaf._hand_ins.copies import same_as
from vollschaf._hand_ins.finding import name_beside
from vollschaf._hand_ins.problems import HandInError, problem
from vollschaf._hand_ins.runner import Runner, for_each
from vollschaf._hand_ins.running import Program
from vollschaf._hand_ins.source import BOT_NAME, count_defs
from vollschaf._hand_ins.words import HAND_INS, SAME_CODE, listed, problem_words
from vollschaf._rules import Move, Position
from vollschaf._tournaments import words
from vollschaf._tournaments.referee import draw_seed
from vollschaf._tournaments.scheduling import new_seat
from vollschaf._tournaments.seats import SECONDS_TO_LOAD, Seat
from vollschaf._tournaments.trial import Survey, try_bot

_SECONDS_KEPT = 600  # This is less than the time for which an idle process lives.


class HandIn:
    """A student's bot. When a board calls it with a position, it asks a process of its own for the move."""

    def __init__(
        self,
        name: str,
        program: Program,
        uses: tuple[str, ...],
        copies: Sequence[str] = (),
        notes: Sequence[Words] = (),
    ) -> None:
        self.__name__, self._program, self._uses, self._copies, self._notes = name, program, uses, copies, notes
        self._flags = (*uses, *(f"same code as {other}" for other in copies))
        self._seat: Seat | None = None
        self._loaded_until = 0.0
        self._lock = Lock()

    def __call__(self, position: Position) -> Move:
        with self._lock:
            if self._seat is None:
                self._seat = new_seat(self._program, SECONDS_TO_LOAD, here=False)
                weakref.finalize(self, self._seat.close)
            seed, answer = draw_seed(Random()), None
            if monotonic() > self._loaded_until:
                answer = self._seat.take(self._program, seed, SECONDS_TO_LOAD).answer
            answer = answer or self._seat.ask(position, seed, SECONDS_TO_LOAD).answer
            self._loaded_until = monotonic() + _SECONDS_KEPT if isinstance(answer, Move) else 0
        if not isinstance(answer, Move):
            raise RuntimeError(f"The bot of {self.__name__} {answer and in_language(answer.detail(position), 'en')}")
        return answer

    def _flag_words(self, uses: Text) -> list[Words]:
        flags: list[Words] = [uses(names=", ".join(self._uses))] * bool(self._uses)
        return flags + [SAME_CODE(name=BOT_NAME, others=listed(list(self._copies)))] * bool(self._copies)

    def __reduce__(self) -> tuple[Any, ...]:
        return HandIn, (self.__name__, self._program, self._uses, self._copies)

    def __repr__(self) -> str:
        return f"<The bot in {self._program.main}>"


class Bots(Mapping[str, Any]):
    """Bots by name. `problems` says why the other hand-ins can't play, and `flags` what to look into."""

    def __init__(self, bots: dict[str, Any], problems: dict[str, str], download: Download, language: str) -> None:
        self._bots, self._download, self._language = bots, download, language
        self.problems = problems
        self.flags = {name: bot._flags for name, bot in bots.items() if isinstance(bot, HandIn) and bot._flags}

    def __getitem__(self, name: str) -> Any:
        return self._bots[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._bots)

    def __len__(self) -> int:
        return len(self._bots)

    def __or__(self, others: Mapping[str, Any]) -> "Bots":
        """`bots | {"easy": "easy"}` replaces no hand-in: a bot whose name is taken gets a number."""
        bots, problems = dict(self._bots), dict(self.problems)
        for name, bot in others.items():
            bots[name_beside(name, {*bots, *problems})] = bot
        for name, why in others.problems.items() if isinstance(others, Bots) else ():
            problems[name_beside(name, {*bots, *problems})] = why
        return Bots(bots, problems, self._download, self._language)

    __ror__ = __or__

    def __repr__(self) -> str:
        return "\n\n".join(table.plain() for table in self._tables())

    def _repr_html_(self) -> str:
        return "".join(table.html() for table in self._tables())

    def _tables(self) -> list[Table]:
        states = {name: [problem_words(why)] for name, why in self.problems.items()}
        for name, bot in self._bots.items():
            states[name] = [words.READY] * (not getattr(bot, "_uses", ()))
            states[name] += [*bot._flag_words(words.READY_BUT), *bot._notes] if isinstance(bot, HandIn) else []
        for name in states.keys() & self._download.submissions.keys():
            states[name] += self._download.submissions[name].notes
        rows = [words.BOTS_COLUMNS, *((name, joined(state)) for name, state in states.items())]
        title = in_language(words.CAN_PLAY(count=len(self), total=len(states)), self._language)
        table = Table(title, [[in_language(text, self._language) for text in row] for row in rows])
        return [*warning_tables(self._download, self._language), table]


def load_bots(
    folder: FilePath,
    *,
    roster: RosterLike | None = None,
    seconds: float = 20,
    language: str = "en",
    progress: bool = True,
) -> Bots:
    """Returns the function `champion` of each hand-in in a folder or zip file, by the student's name.

    A hand-in is a Python file, a notebook, or a folder or zip file with helper modules. Each is run in another process,
    where a statement that fails or takes over `seconds` is left out. The result's `problems` says why the others can't
    play. `roster` is a list of names or a CSV file. Those on it who handed in nothing are among the problems too.
    """
    language, seconds = valid_language(language), real_number("seconds", seconds, above=0, most=SECONDS_TO_LOAD)
    download = collect(folder, [BOT_NAME], roster, language)
    errors, runners, tried = {}, {}, {}
    for name, submission in download.submissions.items():
        try:
            runners[name] = Runner(bot_program(name, submission), seconds)
        except HandInError as error:
            errors[name] = error
    trials = for_each(_tried, list(runners.values()), list(runners.values()), in_language(HAND_INS, language), progress)
    for name, trial in zip(runners, trials, strict=True):
        if isinstance(trial, HandInError):
            errors[name] = trial
        else:
            tried[name] = trial
    shapes = {name: survey.shapes[program.version] for name, (program, survey) in tried.items()}
    copies = same_as(shapes, {name: each.owners for name, each in download.submissions.items()})
    bots = {}
    for name, (program, survey) in tried.items():
        uses = not_its_own(program, download.submissions[name])
        bots[name] = HandIn(name, program, uses, copies.get(name, ()), _notes(program, survey))
    problems: dict[str, str] = {name: problem(errors[name]) for name in download.submissions if name in errors}
    return Bots(bots, problems, download, language)


def _tried(runner: Runner) -> tuple[Program, Survey] | HandInError:
    with closing(runner):
        try:
            return try_bot(runner)
        except CancelledError:
            raise
        except HandInError as error:
            return error
        except Exception as error:
            return HandInError("raises", place=runner.program.main, error=error_text(error))


def _notes(program: Program, survey: Survey) -> list[Words]:
    notes: list[Words] = []
    if (count := count_defs(BOT_NAME, (cell.text for cell in program.cells))) > 1:
        notes.append(words.LATEST_VERSION(count=count, place=place_words(survey.places[program.version])))
    if survey.failures:
        notes.append(words.LEFT_OUT(len(survey.failures), error=problem_words([*survey.causes, *survey.failures][0])))
    return notes
