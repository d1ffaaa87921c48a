"""Runs in a process of its own, in a folder that holds one student's files: `python -m` this, and a job's file."""

import json
import linecache
import sys
from pathlib import Path
from typing import Any

from vollschaf._base.student_code import OutOfTime, error_text, student_lines
from vollschaf._base.text import in_language
from vollschaf._exercises.attempts import call_guarded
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
            if failure := call_guarded(exec, (statement, names), _SECONDS_A_STATEMENT).error:
                what = words.NEVER_ENDS.read(language) if isinstance(failure, OutOfTime) else error_text(failure)
                troubles += [f"{piece.label}: {what}", *student_lines(failure)]
    if not callable(function := names.get(exercise.name)):
        return {"state": "broken" if troubles else "blank", "text": "\n".join(troubles)}
    report = report_on(exercise, function, language)
    state = "passed" if report.passed else "blank" if report._blank else "wrong"
    text = "\n".join([repr(report), *troubles * (not report.passed)])
    return {"state": state, "right": report.right / report.cases, "text": text, "pictures": report._pictures()}


def main(job_file: Path) -> None:
    """A line for each exercise as soon as it is marked, so that a later crash loses nothing."""
    job = json.loads(job_file.read_text(encoding="utf-8"))
    with job_file.with_suffix(".marks").open("a", encoding="utf-8") as marks:
        for given in job["exercises"]:
            exercise = EXERCISES[given] if isinstance(given, str) else from_data(given)
            tried = []
            for folder, code in job["files"]:
                if defines(exercise.name, code.values()):
                    sys.path.insert(0, folder)
                    tried.append(mark(exercise, code, job["language"]))
            best = max(
                tried,
                key=lambda each: (each["state"] == "passed", each["state"] != "blank", each.get("right", 0)),
                default={"state": "blank"},
            )
            print(json.dumps(best), file=marks, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
