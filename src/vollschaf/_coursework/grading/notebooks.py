"""`grade` checks a class's notebooks against shipped exercises or the teacher's own."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from vollschaf._base.checks import real_number
from vollschaf._base.files import FilePath
from vollschaf._base.platform import has_processes
from vollschaf._base.roster import RosterColumns, RosterLike
from vollschaf._base.student_code import place_words
from vollschaf._base.tables import TextTable
from vollschaf._base.text import Words, _, in_language, joined, ngettext, pgettext, valid_language
from vollschaf._coursework.exercises.checking import EXERCISES, ExerciseLike, named_or_data
from vollschaf._coursework.grading.feedback import Block, Code, FeedbackFigure, Rows, Section
from vollschaf._coursework.grading.grades import Column, Grades, Student
from vollschaf._coursework.grading.marking import ClassMarker, Exercises, Mark
from vollschaf._coursework.hand_ins.collecting import Submission, collect
from vollschaf._coursework.hand_ins.copies import same_as
from vollschaf._coursework.hand_ins.flags import SOLUTIONS
from vollschaf._coursework.hand_ins.problems import listed, problem_words
from vollschaf._coursework.hand_ins.runner import HandInRunner, for_each
from vollschaf._coursework.hand_ins.running import Program
from vollschaf._coursework.hand_ins.source import cells, count_defs, defines, is_notebook
from vollschaf._coursework.tournaments.loading import SAME_CODE
from vollschaf._records.pictures import Picture

LEAGUE_COLUMNS = {
    "rank": _("Rank"),
    "best_rank": _("At best"),
    "worst_rank": _("At worst"),
    "games": pgettext("of bots", "Games"),
    "points": _("Points"),
    "mean": _("Points a game"),
    "low": _("95% from"),
    "high": _("95% to"),
    "forfeits": _("Forfeits"),
    "seconds": _("Seconds a move"),
    "note": _("Note"),
}
_STATE_COLUMNS = {
    "passed": _("Passed"),
    "wrong": _("Wrong"),
    "broken": _("Didn't run"),
    "borrowed": _("From the package"),
    "misnamed": _("Under another name"),
    "blank": _("Not written"),
}
_SECONDS_A_STATEMENT = 5


def grade(
    folder: FilePath,
    exercises: ExerciseLike | Iterable[ExerciseLike] | None = None,
    *,
    roster: RosterLike | None = None,
    columns: RosterColumns | None = None,
    encoding: str | None = None,
    seconds: float = 60,
    sandbox: bool = True,
    language: str = "en",
    progress: bool = True,
) -> Grades:
    """Returns the grade table for the notebooks in a folder or zip file, with a page of feedback for each student.

    `exercises` are names, your own exercises, or their files. By default they are the shipped ones that half of the
    class have a function for. `roster` is a list of names or a CSV file, and gives everyone on it a row. If the file's
    headings are not known, name them, as in `columns={"first": "Prénom", "last": "Nom"}`; `encoding` is the file's.

    Each hand-in runs in a process of its own, and each exercise gets `seconds`. A hand-in can use only its own files,
    and no network. `sandbox=False` lifts that.
    """
    language, seconds = valid_language(language), real_number("seconds", seconds, above=0)
    if not has_processes():
        raise RuntimeError(
            in_language(
                _("Grading needs processes, and a browser has none. Use Jupyter on your own computer."), language
            )
        )
    chosen = None if exercises is None else _by_name(exercises, language)
    download = collect(folder, chosen or EXERCISES, roster, language, columns=columns, encoding=encoding)
    submissions = download.submissions
    if not (readable := [each for each in submissions.values() if each.code]):
        causes = [joined([name, *map(problem_words, each.errors[:1])], ": ") for name, each in submissions.items()]
        raise ValueError(
            in_language(
                joined(
                    [_("There is no notebook or Python file that can be read in {folder}.", folder=folder), *causes],
                    "\n",
                ),
                language,
            )
        )
    if chosen is None:
        common = [
            name for name in EXERCISES if 2 * sum(defines(name, _texts(each)) for each in readable) >= len(readable)
        ]
        chosen = _by_name(common, language)
    limit = min(seconds, _SECONDS_A_STATEMENT)
    runners = {name: _runners(each, limit, bool(sandbox)) for name, each in submissions.items()}
    every_runner = [runner for own in runners.values() for runner in own]
    work, title = ClassMarker(chosen, seconds, language).marks, in_language(_("Hand-ins"), language)
    marks = dict(zip(runners, for_each(work, list(runners.values()), every_runner, title, progress), strict=True))
    flags = _flags(submissions, marks, chosen)
    students = [_student(name, submissions[name], marks[name], flags[name]) for name in marks]
    shown = [Column("passed", _("Passed, of {count}", count=len(chosen))), *(Column(name, name) for name in chosen)]
    summary = _summary(list(chosen), submissions, marks, language)
    return Grades(
        [*shown, Column("note", LEAGUE_COLUMNS["note"])],
        students,
        language=language,
        summary=[summary],
        download=download,
        total=("passed", len(chosen)),
    )


def _by_name(exercises: Any, language: str) -> Exercises:
    is_one = isinstance(exercises, str) or not isinstance(exercises, Iterable)
    given = [named_or_data(each, language) for each in ([exercises] if is_one else exercises)]
    chosen = {each if isinstance(each, str) else each["name"]: each for each in given}
    if not chosen:
        raise ValueError(
            in_language(_("Name the exercises to grade: no shipped one is in half of these hand-ins."), language)
        )
    if len(chosen) < len(given) or {"name", "passed", "note"} & chosen.keys():
        raise ValueError(
            in_language(_("Each exercise needs a name of its own, other than name, passed and note."), language)
        )
    return chosen


def _texts(submission: Submission) -> list[str]:
    return [text for code in submission.code.values() for text in code.values()]


def _runners(submission: Submission, seconds: float, sandbox: bool) -> list[HandInRunner]:
    """Makes a runner for each file with code. Its process starts only if it is needed."""
    paths = sorted(submission.code, key=lambda path: (bool(SOLUTIONS.search(path)), not is_notebook(path)))
    return [
        HandInRunner(Program(path, cells(submission.code[path]), submission.files, sandbox=sandbox), seconds)
        for path in paths
    ]


def _flags(
    submissions: dict[str, Submission], marks: dict[str, dict[str, Mark]], exercises: Exercises
) -> dict[str, list[Words]]:
    """Flags are for the teacher to look into. They never change a point."""
    flags: dict[str, list[Words]] = {name: [] for name in marks}
    sources = {name: each.owners for name, each in submissions.items()}
    for exercise in exercises:
        for name, others in same_as({name: own[exercise].shape for name, own in marks.items()}, sources).items():
            flags[name].append(SAME_CODE(name=exercise, others=listed(others)))
    for name, submission in submissions.items():
        if foreign := submission.borrowed + [path for path in submission.code if SOLUTIONS.search(path)]:
            flags[name].append(_("The hand-in uses files that may not be its own: {files}.", files=listed(foreign)))
    return flags


def _student(name: str, submission: Submission, marks: dict[str, Mark], flags: list[Words]) -> Student:
    general: list[Words] = [*map(problem_words, submission.errors)]
    if submission.code and not any(each.text or each.passed for each in marks.values()):
        general.append(_("None of the functions is in: {files}.", files=listed(list(submission.code))))
    remarks = {key: _remarks(key, each, submission) for key, each in marks.items()}
    reasons = [f"{key}: {each.reason}" for key, each in marks.items() if not each.passed and submission.code]
    comment = joined([*general, *reasons, *(remark for own in remarks.values() for remark in own)])
    points = {key: int(each.passed) for key, each in marks.items()}
    note = joined([comment, *submission.notes, *flags])
    values: dict[str, float | Words] = {**points, "passed": sum(points.values()), "note": note}
    return Student(name, values, partial(_sections, general, marks, remarks), comment)


def _remarks(name: str, found: Mark, submission: Submission) -> list[Words]:
    remarks: list[Words] = []
    if found.place and (count := count_defs(name, _texts(submission))) > 1:
        remarks.append(
            _(
                "{name} is defined {count} times, and the best version counts ({place}).",
                name=name,
                count=count,
                place=place_words(found.place),
            )
        )
    if found.helped_by:
        remarks.append(
            _(
                "{name} gets its point because it is right with the model solution of {others}.",
                name=name,
                others=", ".join(found.helped_by),
            )
        )
    return remarks


def _sections(
    general: list[Words], marks: dict[str, Mark], remarks: dict[str, list[Words]], language: str
) -> Iterator[Section]:
    total = ngettext(
        "You have passed {passed} of {count} exercise.",
        "You have passed {passed} of {count} exercises.",
        len(marks),
        passed=sum(each.passed for each in marks.values()),
    )
    points = [[name, int(each.passed)] for name, each in marks.items()]
    yield Section(LEAGUE_COLUMNS["points"], [total, Rows([[_("Exercise"), LEAGUE_COLUMNS["points"]], *points])])
    yield Section(LEAGUE_COLUMNS["note"], general)
    for name, found in marks.items():
        blocks: list[Block] = [
            *remarks[name],
            Code(found.text) if found.text else _("There is no function {name} in what you handed in.", name=name),
        ]
        yield Section(name, [*blocks, *(FeedbackFigure(Picture(svg), caption) for svg, caption in found.pictures)])


def _summary(
    names: list[str], submissions: dict[str, Submission], marks: dict[str, dict[str, Mark]], language: str
) -> TextTable:
    """Counts how each exercise went, among those who handed in. The one at which most first failed comes first."""
    handed_in = [marks[name] for name, each in submissions.items() if each.owners]
    first_failures = Counter(next((name for name in names if not own[name].passed), None) for own in handed_in)
    rows: list[list[object]] = [[_("Exercise"), _("Stopped here"), *_STATE_COLUMNS.values()]]
    for name in sorted(names, key=lambda name: -first_failures[name]):
        states = Counter(own[name].state for own in handed_in)
        rows.append([name, first_failures[name], *(states[state] for state in _STATE_COLUMNS)])
    total = sum(not each.is_in_doubt for each in submissions.values())  # Their work may be counted under another name.
    title = [_("Every exercise passed: {count} of {total}.", count=first_failures[None], total=total)]
    if absent := total - len(handed_in):
        title.append(_("Without a hand-in: {count}.", count=absent))
    return TextTable(in_language(joined(title), language), [[in_language(x, language) for x in row] for row in rows])
