"""`load_bots` finds a class's bots, and tries each in a process of its own."""

import re
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import PurePosixPath
from random import Random
from threading import Lock
from typing import Any, NamedTuple

from vollschaf._base.checks import real_number
from vollschaf._base.files import FilePath
from vollschaf._base.roster import RosterColumns, RosterLike
from vollschaf._base.student_code import error_text, place_words
from vollschaf._base.tables import TextTable
from vollschaf._base.text import Text, Words, _, in_language, joined, ngettext, valid_language
from vollschaf._coursework.grading.grades import warning_tables
from vollschaf._coursework.hand_ins.collecting import ClassDownload, Submission, collect
from vollschaf._coursework.hand_ins.copies import Shape, same_as
from vollschaf._coursework.hand_ins.finding import name_beside
from vollschaf._coursework.hand_ins.flags import flags
from vollschaf._coursework.hand_ins.problems import HandInError, listed, problem, problem_words
from vollschaf._coursework.hand_ins.runner import NO_ANSWER, HandInRunner, for_each
from vollschaf._coursework.hand_ins.running import Program
from vollschaf._coursework.hand_ins.source import BOT_NAME, cells, count_defs, defines, imported, is_notebook, texts
from vollschaf._coursework.tournaments.referee import draw_seed
from vollschaf._coursework.tournaments.scheduling import new_seat
from vollschaf._coursework.tournaments.seats import SECONDS_TO_LOAD, Seat, printable
from vollschaf._coursework.tournaments.trial import Survey, try_bot
from vollschaf._rules import Move, Position

SAME_CODE = _("{name} is the same as that of {others}, apart from names and comments.")
BOTS_COLUMNS = _("Name"), _("State")


def bot_program(name: str, submission: Submission, *, sandbox: bool = True) -> Program:
    code = submission.code
    imports_it = re.compile(rf"(?m)^\s*from\s.*\simport\s.*\b{BOT_NAME}\b")
    choices = [
        path
        for path, own in code.items()
        if defines(BOT_NAME, own.values()) or any(map(imports_it.search, own.values()))
    ]
    choices = choices or [path for path, own in code.items() if any(f"{BOT_NAME} =" in text for text in own.values())]
    if not choices and (submission.errors or len(code) > 1):
        raise next(iter(submission.errors), HandInError("no_champion"))
    choices = choices or list(code)  # The only file may get its champion in a way that only running it shows.
    modules = imported(text for path in choices for text in code[path].values())
    choices = [path for path in choices if PurePosixPath(path).stem not in modules] or choices
    choices = [path for path in choices if not is_notebook(path)] or choices
    choices = [path for path in choices if PurePosixPath(path).stem.lower() in (name.lower(), BOT_NAME)] or choices
    if len(choices) > 1:
        raise HandInError("several_champions", files=listed(choices))
    return Program(choices[0], cells(code[choices[0]]), submission.files, sandbox=sandbox)


def not_its_own(program: Program, submission: Submission) -> tuple[str, ...]:
    """Names this package's players, the solutions and the classmates' files that the bot or its modules use."""
    found = flags([node for cell in program.cells for node in cell.statements()], BOT_NAME) | set(submission.borrowed)
    reached = [[cell.text for cell in program.cells]]
    modules = {path: data for path, data in program.files.items() if path.endswith(".py") and path != program.main}
    for code in reached:
        names = {
            word for text in code for line in re.findall(r".*\bimport\b.*", text) for word in re.findall(r"\w+", line)
        }
        for path in [path for path in modules if PurePosixPath(path).stem in names]:
            with suppress(HandInError):  # If the bot needs a broken helper, loading it says so.
                (cell,) = cells(texts(path, modules.pop(path)))
                found |= flags(cell.statements())
                reached.append([cell.text])
    return tuple(sorted(found))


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
        self.__name__ = name
        self.program = program
        self.uses = uses
        self.copies = copies
        self.notes = notes
        self.flags = (*uses, *(f"same code as {other}" for other in copies))
        self._seat: Seat | None = None
        self._is_loaded = False
        self._lock = Lock()

    def __call__(self, position: Position) -> Move:
        with self._lock:
            if self._seat is None:
                self._seat = new_seat(self.program, here=False)
                weakref.finalize(self, self._seat.close)
            seed, answer = draw_seed(Random()), None
            if not self._is_loaded:
                answer = self._seat.take(self.program, seed, SECONDS_TO_LOAD).answer
            self._is_loaded = False
            answer = answer or self._seat.ask(position, seed, SECONDS_TO_LOAD).answer
            self._is_loaded = isinstance(answer, Move)
        if not isinstance(answer, Move):
            raise RuntimeError(f"The bot of {self.__name__} {answer and in_language(answer.detail(position), 'en')}")
        return answer

    def flag_words(self, uses: Text) -> list[Words]:
        flags: list[Words] = []
        if self.uses:
            flags.append(uses(names=", ".join(self.uses)))
        if self.copies:
            flags.append(SAME_CODE(name=BOT_NAME, others=listed(list(self.copies))))
        return flags

    def __reduce__(self) -> tuple[Any, ...]:
        return HandIn, (self.__name__, self.program, self.uses, self.copies)

    def __repr__(self) -> str:
        return f"<The bot in {self.program.main}>"


class Bots(Mapping[str, Any]):
    """Bots by name. `problems` says why the other hand-ins can't play, and `flags` what to look into."""

    def __init__(self, bots: dict[str, Any], problems: dict[str, str], download: ClassDownload, language: str) -> None:
        self._bots, self.download, self._language = bots, download, language
        self.problems = problems
        self.flags = {name: bot.flags for name, bot in bots.items() if isinstance(bot, HandIn) and bot.flags}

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
        return Bots(bots, problems, self.download, self._language)

    __ror__ = __or__

    def __repr__(self) -> str:
        return "\n\n".join(table.plain() for table in self._tables())

    def _repr_html_(self) -> str:
        return "".join(table.html() for table in self._tables())

    def _tables(self) -> list[TextTable]:
        states = {name: [problem_words(why)] for name, why in self.problems.items()}
        for name, bot in self._bots.items():
            is_hand_in = isinstance(bot, HandIn)
            states[name] = [] if is_hand_in and bot.uses else [_("Ready.")]
            if is_hand_in:
                states[name] += [*bot.flag_words(_("Ready, but uses {names}.")), *bot.notes]
        for name in states.keys() & self.download.submissions.keys():
            states[name] += self.download.submissions[name].notes
        rows = [BOTS_COLUMNS, *((name, joined(state)) for name, state in states.items())]
        title = in_language(_("{count} of {total} can play", count=len(self), total=len(states)), self._language)
        table = TextTable(title, [[in_language(text, self._language) for text in row] for row in rows])
        return [*warning_tables(self.download, self._language), table]


def load_bots(
    folder: FilePath,
    *,
    roster: RosterLike | None = None,
    columns: RosterColumns | None = None,
    encoding: str | None = None,
    seconds: float = 20,
    sandbox: bool = True,
    language: str = "en",
    progress: bool = True,
) -> Bots:
    """Returns the function `champion` of each hand-in in a folder or zip file, by the student's name.

    A hand-in is a Python file, a notebook, or a folder or zip file with helper modules. Each is run in another process,
    where a statement that fails or takes over `seconds` is left out. The result's `problems` says why the others can't
    play. `roster` is a list of names or a CSV file. Those on it who handed in nothing are among the problems too.
    `columns` and `encoding` say how to read that file, as in `grade`.

    A hand-in can use only its own files, and no network, here and in every game. `sandbox=False` lifts that.
    """
    language, seconds = valid_language(language), real_number("seconds", seconds, above=0, most=SECONDS_TO_LOAD)
    download = collect(folder, [BOT_NAME], roster, language, columns=columns, encoding=encoding)
    errors, runners, tried = {}, {}, {}
    for name, submission in download.submissions.items():
        try:
            runners[name] = HandInRunner(bot_program(name, submission, sandbox=bool(sandbox)), seconds)
        except HandInError as error:
            errors[name] = error
    trials = for_each(
        _tried, list(runners.values()), list(runners.values()), in_language(_("Hand-ins"), language), progress
    )
    for name, trial in zip(runners, trials, strict=True):
        if isinstance(trial, HandInError):
            errors[name] = trial
        else:
            tried[name] = trial
    shapes = {name: trial.shape for name, trial in tried.items()}
    copies = same_as(shapes, {name: each.owners for name, each in download.submissions.items()})
    bots = {}
    for name, (program, __, notes) in tried.items():
        uses = not_its_own(program, download.submissions[name])
        bots[name] = HandIn(name, program, uses, copies.get(name, ()), notes)
    problems: dict[str, str] = {name: problem(errors[name]) for name in download.submissions if name in errors}
    return Bots(bots, problems, download, language)


class _Trial(NamedTuple):
    program: Program
    shape: Shape
    notes: list[Words]


def _tried(runner: HandInRunner) -> _Trial | HandInError:
    """All that the hand-in's process has sent is read here, so that nonsense costs only its own place."""
    with closing(runner):
        try:
            program, survey = try_bot(runner)
            return _Trial(program, survey.shapes[program.version].as_text(), _notes(program, survey))
        except HandInError as error:
            return error
        except NO_ANSWER as error:
            return HandInError("raises", place=runner.program.main, error=error_text(error))


def _notes(program: Program, survey: Survey) -> list[Words]:
    notes: list[Words] = []
    if (count := count_defs(BOT_NAME, (cell.text for cell in program.cells))) > 1:
        notes.append(
            _(
                "champion is defined {count} times, and the latest version that makes legal moves plays ({place}).",
                count=count,
                place=place_words(printable(survey.places[program.version])),
            )
        )
    if survey.failures:
        notes.append(
            ngettext(
                "One statement failed and was left out. {error}",
                "{count} statements failed and were left out. The first: {error}",
                len(survey.failures),
                error=problem_words([*survey.causes, *survey.failures][0]),
            )
        )
    return notes
