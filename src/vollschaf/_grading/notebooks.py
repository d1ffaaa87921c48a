"""`grade`: a class's notebooks, against shipped or own exercises."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from typing import Any, TypeAlias

from vollschaf._base.checks import real_number
from vollschaf._base.files import FilePath
from vollschaf._base.platform import has_processes
from vollschaf._base.progress import Progress
from vollschaf._base.tables import Table
from vollschaf._base.text import Words, in_language, joined, valid_language
from vollschaf._drawing import Picture
from vollschaf._exercises.checking import EXERCISES, ExerciseLike, named_or_data
from vollschaf._grading import words
from vollschaf._grading.feedback import Block, Code, Figure, Section
from vollschaf._grading.grades import Column, Grades, Student
from vollschaf._grading.marking import Marker
from vollschaf._hand_ins.finding import File, contents, submissions
from vollschaf._hand_ins.problems import HandInError
from vollschaf._hand_ins.source import cells, defines, is_code
from vollschaf._hand_ins.worker import Worker

Mark: TypeAlias = dict[str, Any]

_STATES = ("passed", "wrong", "broken", "blank")


class _HandIn:
    def __init__(self, files: list[File], beside: list[File]) -> None:
        self.code: dict[str, dict[str, str]] = {}
        self.files: dict[str, bytes] = {}
        self.notes: list[Words] = []
        try:
            self.files = contents([file for file in files if is_code(file.path)])
            for path, data in self.files.items():
                try:
                    self.code[path] = cells(path, data)
                except HandInError as error:
                    self.notes.append(words.problem_words(error))
        except HandInError as error:
            self.notes.append(words.problem_words(error))
        with suppress(HandInError):
            self.files = contents(beside) | self.files
        if not self.code and not self.notes:
            self.notes.append(words.NO_NOTEBOOK(files=", ".join(file.path for file in files[:5]) or "–"))

    def defines(self, name: str) -> bool:
        return any(defines(name, code.values()) for code in self.code.values())


def grade(
    folder: FilePath,
    exercises: ExerciseLike | Iterable[ExerciseLike] | None = None,
    *,
    seconds: float = 60,
    language: str = "en",
    progress: bool = True,
) -> Grades:
    """The grade table for the notebooks in a folder or zip file, with a page of feedback for each student.

    `exercises` are names, your own, or their files; by default the shipped ones that half of the class have a function
    for. Each hand-in runs in a process of its own, for at most `seconds`. That guards against mistakes, not attacks.
    """
    language, seconds = valid_language(language), real_number("seconds", seconds, above=0)
    if not has_processes():
        raise RuntimeError("Grading needs processes, and a browser has none. Use Jupyter on your own computer.")
    found = submissions(folder, lambda file: is_code(file.path))
    helpers = [file for each in found.values() if each.loose for file in each.files if file.path.endswith(".py")]
    hand_ins = {name: _HandIn(each.files, helpers if each.loose else []) for name, each in found.items()}
    if not (readable := [each for each in hand_ins.values() if each.code]):
        causes = "".join(f"\n{name}: {in_language(joined(each.notes), 'en')}" for name, each in hand_ins.items())
        raise ValueError(f"There is no notebook or Python file that can be read in {folder}.{causes}")
    given = _chosen(exercises, readable)
    names = [each if isinstance(each, str) else each["name"] for each in given]
    if len(set(names)) < len(names) or {"name", "passed", "note"} & set(names):
        raise ValueError("Each exercise needs a name of its own, other than name, passed and note.")
    marks: dict[str, list[Mark]] = {}
    pool = ThreadPoolExecutor(os.cpu_count(), "vollschaf-grader")
    try:
        with Progress("Hand-ins", len(hand_ins), shown=progress) as bar:
            for name, marked in zip(
                hand_ins, pool.map(partial(_marks, given, seconds, language), hand_ins.values()), strict=True
            ):
                marks[name] = marked
                bar.update(len(marks))
    finally:
        pool.shutdown(cancel_futures=True)
    columns = [Column("passed", words.PASSED_OF(count=len(names))), *(Column(name, name) for name in names)]
    students = (_student(name, hand_ins[name], dict(zip(names, marks[name], strict=True))) for name in marks)
    summary = _summary(names, list(marks.values()), language)
    return Grades(
        [*columns, Column("note", words.LEAGUE_COLUMNS["note"])], students, language=language, summary=[summary]
    )


def _chosen(exercises: Any, hand_ins: list[_HandIn]) -> list[Any]:
    if exercises is None:
        exercises = [name for name in EXERCISES if 2 * sum(each.defines(name) for each in hand_ins) >= len(hand_ins)]
    is_one = isinstance(exercises, str) or not isinstance(exercises, Iterable)
    if not (chosen := [named_or_data(each, "en") for each in ([exercises] if is_one else exercises)]):
        raise ValueError("Name the exercises to grade: no shipped one is in half of these hand-ins.")
    return chosen


def _marks(exercises: list[Any], seconds: float, language: str, hand_in: _HandIn) -> list[Mark]:
    """An exercise that ends the process, or that can't be stopped, costs only itself."""
    marks: list[Mark] = []
    with closing(Worker(Marker, is_hand_in=True, idle_seconds=60)) as worker:
        for given in exercises:
            try:
                marks.append(worker.call("mark", given, hand_in.files, hand_in.code, language, seconds=seconds))
            except (TimeoutError, BrokenExecutor) as error:
                is_late = isinstance(error, TimeoutError)
                why = words.OUT_OF_TIME(seconds=f"{seconds:g}") if is_late else words.ENDED_ITSELF
                marks.append({"state": "broken", "text": in_language(why, language)})
                hand_in.notes += [why] * (not hand_in.notes)
    return marks


def _student(name: str, hand_in: _HandIn, marks: dict[str, Mark]) -> Student:
    points = {exercise: int(mark["state"] == "passed") for exercise, mark in marks.items()}
    notes = hand_in.notes or _unmarked(hand_in, marks)
    values: dict[str, float | Words] = {**points, "passed": sum(points.values()), "note": joined(notes)}
    return Student(name, values, partial(_sections, notes, marks))


def _unmarked(hand_in: _HandIn, marks: dict[str, Mark]) -> list[Words]:
    """In the table, a wrong file or code that can't run would else look like wrong answers."""
    if not any(map(hand_in.defines, marks)):
        return [words.NOTHING_FOUND(files=", ".join(list(hand_in.code)[:5]))]
    broken = [name for name, mark in marks.items() if mark["state"] == "broken"]
    return [words.DID_NOT_RUN(names=", ".join(broken))] if broken else []


def _sections(notes: list[Words], marks: dict[str, Mark], language: str) -> Iterator[Section]:
    yield Section(words.LEAGUE_COLUMNS["note"], notes)
    for name, mark in marks.items():
        blocks: list[Block] = [Code(mark["text"]) if mark.get("text") else words.NOT_FOUND(name=name)]
        blocks += (Figure(Picture(svg), caption) for svg, caption in mark.get("pictures", ()))
        yield Section(name, blocks)


def _summary(names: list[str], marks: list[list[Mark]], language: str) -> Table:
    """The exercise that most have got no further than comes first."""
    first_failures = Counter(
        next((n for n, mark in enumerate(own) if mark["state"] != "passed"), None) for own in marks
    )
    rows = []
    for number in sorted(range(len(names)), key=lambda number: -first_failures[number]):
        states = Counter(own[number]["state"] for own in marks)
        rows.append([names[number], str(first_failures[number]), *(str(states[state]) for state in _STATES)])
    title = words.ALL_PASSED if rows[0][1] == "0" else words.STOPPED_MOST(name=rows[0][0])
    return Table(
        in_language(title, language), [[in_language(head, language) for head in words.EXERCISE_COLUMNS], *rows]
    )
