"""`grade` checks a class's notebooks against shipped exercises or the teacher's own."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from functools import partial
from typing import Any

from vollschaf._base.checks import real_number
from vollschaf._base.files import FilePath
from vollschaf._base.platform import has_processes
from vollschaf._base.roster import RosterLike
from vollschaf._base.student_code import error_text
from vollschaf._base.tables import Table
from vollschaf._base.text import Words, in_language, joined, valid_language
from vollschaf._base.words import number, place_words
from vollschaf._drawing import Picture
from vollschaf._exercises.checking import EXERCISES, ExerciseLike, named_or_data
from vollschaf._exercises.words import REASON_BLANK
from vollschaf._grading import words
from vollschaf._grading.feedback import Block, Code, Figure, Section
from vollschaf._grading.grades import Column, Grades, Student
from vollschaf._grading.marking import Exercises, Mark, candidates, mark
from vollschaf._hand_ins import words as hand_in_words
from vollschaf._hand_ins.collecting import Submission, collect
from vollschaf._hand_ins.copies import same_as
from vollschaf._hand_ins.flags import SOLUTIONS
from vollschaf._hand_ins.problems import HandInError
from vollschaf._hand_ins.runner import Runner, for_each
from vollschaf._hand_ins.running import Program
from vollschaf._hand_ins.source import cells, count_defs, defines, is_notebook
from vollschaf._hand_ins.words import listed, problem_words

_STATES = ("passed", "wrong", "broken", "blank")
_SECONDS_A_STATEMENT = 5
_SECONDS_TO_LIST_VERSIONS = 20
_MOST_KILLS_AN_EXERCISE = 3


def grade(
    folder: FilePath,
    exercises: ExerciseLike | Iterable[ExerciseLike] | None = None,
    *,
    roster: RosterLike | None = None,
    seconds: float = 60,
    language: str = "en",
    progress: bool = True,
) -> Grades:
    """Returns the grade table for the notebooks in a folder or zip file, with a page of feedback for each student.

    `exercises` are names, your own exercises, or their files. By default they are the shipped ones that half of the
    class have a function for. `roster` is a list of names or a CSV file, and gives everyone on it a row. Each hand-in
    runs in a process of its own, and each exercise gets `seconds`. That guards against mistakes, not attacks.
    """
    language, seconds = valid_language(language), real_number("seconds", seconds, above=0)
    if not has_processes():
        raise RuntimeError(in_language(words.NEEDS_PROCESSES, language))
    chosen = None if exercises is None else _by_name(exercises, language)
    download = collect(folder, chosen or EXERCISES, roster, language)
    submissions = download.submissions
    if not (readable := [each for each in submissions.values() if each.code]):
        causes = [joined([name, *map(problem_words, each.errors[:1])], ": ") for name, each in submissions.items()]
        raise ValueError(in_language(joined([words.NOTHING_READABLE(folder=folder), *causes], "\n"), language))
    if chosen is None:
        common = [
            name for name in EXERCISES if 2 * sum(defines(name, _texts(each)) for each in readable) >= len(readable)
        ]
        chosen = _by_name(common, language)
    runners = {name: _runners(each, chosen, min(seconds, _SECONDS_A_STATEMENT)) for name, each in submissions.items()}
    every_runner = [runner for own in runners.values() for runner in own]
    work, title = partial(_marks, chosen, seconds, language), in_language(hand_in_words.HAND_INS, language)
    marks = dict(zip(runners, for_each(work, list(runners.values()), every_runner, title, progress), strict=True))
    flags = _flags(submissions, marks, chosen)
    students = [_student(name, submissions[name], marks[name], flags[name]) for name in marks]
    columns = [Column("passed", words.PASSED_OF(count=len(chosen))), *(Column(name, name) for name in chosen)]
    summary = _summary(
        list(chosen), [list(marks[name].values()) for name in marks if submissions[name].owners], language
    )
    return Grades(
        [*columns, Column("note", words.LEAGUE_COLUMNS["note"])],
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
        raise ValueError(in_language(words.WHICH_EXERCISES, language))
    if len(chosen) < len(given) or {"name", "passed", "note"} & chosen.keys():
        raise ValueError(in_language(words.EXERCISE_NAMES, language))
    return chosen


def _texts(submission: Submission) -> list[str]:
    return [text for code in submission.code.values() for text in code.values()]


def _runners(submission: Submission, exercises: Exercises, seconds: float) -> list[Runner]:
    """Makes a runner for each file that mentions an exercise. Its process starts only if it is needed."""
    paths = sorted(submission.code, key=lambda path: (bool(SOLUTIONS.search(path)), not is_notebook(path)))
    return [
        Runner(Program(path, cells(submission.code[path]), submission.files), seconds)
        for path in paths
        if any(_mentions(submission.code[path].values(), name) for name in exercises)
    ]


def _mentions(code: Iterable[str], name: str) -> bool:
    return any(re.search(rf"\b{name}\b", text) for text in code)


def _marks(exercises: Exercises, seconds: float, language: str, runners: list[Runner]) -> dict[str, Mark]:
    """A function that later cells may have spoilt gets another try, in a run that ends with its own cell."""
    best = dict.fromkeys(exercises, Mark("blank", in_language(REASON_BLANK, language)))
    for runner in runners:
        for name in exercises:
            if not best[name].passed and _mentions((cell.text for cell in runner.program.cells), name):
                tried = _tries(runner, name, exercises, seconds, language)
                best[name] = max([*tried, best[name]], key=Mark.rank)
        whole = runner.program
        for name in [name for name in exercises if not best[name].is_final]:
            last = max((n for n, cell in enumerate(whole.cells) if defines(name, [cell.text])), default=None)
            if last is not None and whole.cells[last + 1 :]:
                runner.restart(whole._replace(cells=whole.cells[: last + 1]))
                passed = (each for each in _tries(runner, name, exercises, seconds, language) if each.passed)
                best[name] = next(passed, best[name])
        runner.close()
    return best


def _tries(runner: Runner, name: str, exercises: Exercises, seconds: float, language: str) -> list[Mark]:
    """Tries the versions of a function until one passes. One that ends the process or hangs costs only itself."""

    def broken(error: Exception, place: str = "") -> Mark:
        if isinstance(error, CancelledError):
            raise error
        is_late = isinstance(error, TimeoutError)
        why: Words = words.ENDED_ITSELF if isinstance(error, BrokenExecutor) else words.BROKE(error=error_text(error))
        if is_late:
            why = words.OUT_OF_TIME(seconds=number(seconds, "g"))
        elif isinstance(error, HandInError):
            why = problem_words(error)
        return Mark("broken", in_language(why, language), in_language(why, language), place=place, is_final=is_late)

    try:
        listing, marks = runner.call(candidates, name, exercises, language, seconds=_SECONDS_TO_LIST_VERSIONS)
    except Exception as error:
        return [broken(error)]
    kills = 0
    for candidate in listing:
        try:
            found = runner.call(mark, name, candidate, exercises, language, seconds=seconds)
        except Exception as error:
            found, kills = broken(error, candidate.place), kills + 1
        if found.passed or not candidate.helped_by:
            marks.append(found)
        if found.passed or kills >= _MOST_KILLS_AN_EXERCISE:
            break
    return marks


def _flags(
    submissions: dict[str, Submission], marks: dict[str, dict[str, Mark]], exercises: Exercises
) -> dict[str, list[Words]]:
    """Flags are for the teacher to look into. They never change a point."""
    flags: dict[str, list[Words]] = {name: [] for name in marks}
    sources = {name: each.owners for name, each in submissions.items()}
    for exercise in exercises:
        for name, others in same_as({name: own[exercise].shape for name, own in marks.items()}, sources).items():
            flags[name].append(hand_in_words.SAME_CODE(name=exercise, others=listed(others)))
    for name, own in marks.items():
        flags[name] += [words.SHORTCUT(name=key, function=each.shortcut) for key, each in own.items() if each.shortcut]
        foreign = submissions[name].borrowed + [path for path in submissions[name].code if SOLUTIONS.search(path)]
        flags[name] += [words.FOREIGN_FILES(files=listed(foreign))] * bool(foreign)
    return flags


def _student(name: str, submission: Submission, marks: dict[str, Mark], flags: list[Words]) -> Student:
    general: list[Words] = [*map(problem_words, submission.errors)]
    if submission.code and not any(each.text or each.passed for each in marks.values()):
        general.append(words.NOTHING_FOUND(files=listed(list(submission.code))))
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
        remarks.append(hand_in_words.VERSIONS(name=name, count=count, place=place_words(found.place)))
    if found.helped_by:
        remarks.append(words.HELPED(name=name, others=", ".join(found.helped_by)))
    return remarks


def _sections(
    general: list[Words], marks: dict[str, Mark], remarks: dict[str, list[Words]], language: str
) -> Iterator[Section]:
    yield Section(words.LEAGUE_COLUMNS["note"], general)
    for name, found in marks.items():
        blocks: list[Block] = [*remarks[name], Code(found.text) if found.text else words.NOT_FOUND(name=name)]
        yield Section(name, [*blocks, *(Figure(Picture(svg), caption) for svg, caption in found.pictures)])


def _summary(names: list[str], marks: list[list[Mark]], language: str) -> Table:
    """Counts how each exercise went. The one at which most students first failed comes first."""
    first_failures = Counter(next((n for n, each in enumerate(own) if not each.passed), None) for own in marks)
    rows = []
    for index in sorted(range(len(names)), key=lambda index: -first_failures[index]):
        states = Counter(own[index].state for own in marks)
        rows.append([names[index], str(first_failures[index]), *(str(states[state]) for state in _STATES)])
    title = words.ALL_PASSED if rows[0][1] == "0" else words.STOPPED_MOST(name=rows[0][0])
    return Table(
        in_language(title, language), [[in_language(head, language) for head in words.EXERCISE_COLUMNS], *rows]
    )
