"""Checks one student's functions, in a worker process."""

import linecache
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from vollschaf._base.student_code import OutOfTime, error_text, run, student_lines
from vollschaf._base.text import in_language
from vollschaf._exercises.checking import EXERCISES, report_on
from vollschaf._exercises.own import from_data
from vollschaf._exercises.parts import Exercise
from vollschaf._grading import words
from vollschaf._hand_ins.problems import HandInError
from vollschaf._hand_ins.source import defines, pieces

_SECONDS_A_STATEMENT = 5


def mark(exercise: Exercise, code: dict[str, str], language: str) -> dict[str, Any]:
    """Only what the function needs is run, so that a fault elsewhere in the notebook costs nothing."""
    names: dict[str, Any] = {"__name__": "hand_in"}
    troubles = []
    try:
        needed = pieces(code, only_needed=True, wanted=exercise.name)
    except HandInError as error:
        return {"state": "broken", "text": in_language(words.problem_words(error), language)}
    for piece in needed:
        linecache.cache[piece.label] = len(piece.text), None, piece.text.splitlines(keepends=True), piece.label
        for number in piece.kept:
            statement = compile(piece._replace(kept=(number,)).module(), piece.label, "exec", dont_inherit=True)
            if failure := run(exec, (statement, names), seconds=_SECONDS_A_STATEMENT).error:
                what = words.NEVER_ENDS.read(language) if isinstance(failure, OutOfTime) else error_text(failure)
                troubles += [f"{piece.label}: {what}", *student_lines(failure)]
    if not callable(function := names.get(exercise.name)):
        return {"state": "broken" if troubles else "blank", "text": "\n".join(troubles)}
    report = report_on(exercise, function, language)
    state = "passed" if report.passed else "blank" if report._blank else "wrong"
    text = "\n".join([repr(report), *troubles * (not report.passed)])
    return {"state": state, "right": report.right / report.cases, "text": text, "pictures": report._pictures()}


class Marker:
    """Lives in a worker process, whose folder gets a copy of one student's files."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        os.chdir(folder)

    def mark(self, given: Any, files: dict[str, bytes], code: dict[str, dict[str, str]], language: str) -> Any:
        for path, data in files.items():
            with suppress(OSError):  # A name that this system can't have is no module's name either.
                (self._folder / path).parent.mkdir(parents=True, exist_ok=True)
                (self._folder / path).write_bytes(data)
        exercise = EXERCISES[given] if isinstance(given, str) else from_data(given)
        tried = []
        for path, cells in code.items():
            if defines(exercise.name, cells.values()):
                sys.path.insert(0, str((self._folder / path).parent))
                tried.append(mark(exercise, cells, language))
        return max(
            tried,
            key=lambda each: (each["state"] == "passed", each["state"] != "blank", each.get("right", 0)),
            default={"state": "blank"},
        )
